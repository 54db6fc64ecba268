package panels

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/viewer/playback"
	"github.com/heftsim/heft/viewer/scene"
)

// drawInspector draws the facts about a body at the bottom of a box, and cuts that space from the box.
func (p *Panels) drawInspector(room *box, body *playback.Body) {
	const line, title = 18, 32
	facts := p.factsOf(body)
	b := room.cutBottom(min(title+line*float64(len(facts))+8, room.h-80))
	p.fill(b.cutTop(1), raisedColour)
	b = b.inset(14, 0)
	top := b.cutTop(title)
	top.cutRight(p.write(p.stateOf(body), small.flushRight(), top) + 8)
	p.write(body.Name, heading.withColour(scene.Blue), top)
	for i := 0; i < len(facts) && b.h >= line; i++ {
		row := b.cutTop(line)
		p.write(facts[i][0], small, row.cutLeft(62))
		p.write(facts[i][1], style{size: 12, colour: textColour}, row)
	}
}

func (p *Panels) stateOf(body *playback.Body) string {
	switch holders := p.session.Cursor.Holders(body.ID); {
	case holders != nil:
		return "held by " + strings.Join(holders, ", ")
	case p.session.Cursor.Attachment(body) != "":
		return p.session.Cursor.Attachment(body)
	case body.Motion != physics.Dynamic:
		return body.Motion.String()
	case body.Asleep:
		return "dynamic, asleep"
	}
	return "dynamic, awake"
}

func (p *Panels) factsOf(body *playback.Body) (facts [][2]string) {
	add := func(name, format string, args ...any) {
		facts = append(facts, [2]string{name, fmt.Sprintf(format, args...)})
	}
	properties := p.session.Cursor.Properties(body)
	add("shape", "%s", describeShape(properties.Shape))
	if body.Scale != 1 {
		add("scale", "%.3g", body.Scale)
	}
	add("position", "%s m", triple(body.Pose.Position, 3))
	add("rotation", "%s °", triple(body.Pose.Rotation.RotationVector().Scale(geom.Degrees(1)), 1))
	if body.Motion != physics.Static {
		add("velocity", "%s m/s", triple(body.Velocity, 2))
		add("spin", "%s rad/s", triple(body.Spin, 2))
		add("speed", "%.2f m/s", body.Velocity.Len())
		add("mass", "%.4g kg", body.Mass)
	}
	add("surface", "friction %.2g, bounce %.2g", properties.Friction, properties.Restitution)
	if properties.IsGrabbable {
		add("grab", "hands can take it")
	} else {
		add("grab", "hands cannot take it")
	}
	if h, found := p.session.Cursor.Handle(body); found && h.Turns {
		add("handle", "%.1f °", geom.Degrees(h.Value))
	} else if found {
		add("handle", "%.3f m", h.Value)
	}
	m := p.session.Cursor.Mechanics(body)
	if m.IsBow {
		add("bow", "%.0f%% drawn, %.3g m/s at full", 100*m.Bow.Drawn, m.Bow.Speed)
	}
	if m.IsDock {
		add("dock", "accepts %s", strings.Join(m.Dock.Accepts, ", "))
	}
	if m.IsBreakable {
		add("health", "%.3g of %.3g", m.Health.Points, properties.FullHealth)
	}
	if t := scene.LastThrow(p.run, body.Name, p.session.Time); t != nil && t.Landed {
		add("throw", "%.2f m/s, went %.2f m", t.Speed, t.Distance)
	}
	return facts
}

// triple formats a vector, without a minus sign on a zero.
func triple(v geom.Vec3, decimals int) string {
	unit := math.Pow10(decimals)
	tidy := func(x float64) float64 { return math.Round(x*unit)/unit + 0 }
	return fmt.Sprintf("%.*f,  %.*f,  %.*f", decimals, tidy(v.X), decimals, tidy(v.Y), decimals, tidy(v.Z))
}

// describeShape returns a shape's kind and dimensions, as in "box 1 × 2 × 3".
func describeShape(shape physics.Shape) string {
	if compound, isCompound := shape.(physics.Compound); isCompound {
		return fmt.Sprintf("compound of %d", len(compound.Parts))
	}
	var sizes []string
	for _, size := range physics.Dimensions(shape) {
		sizes = append(sizes, fmt.Sprintf("%.3g", size))
	}
	kind, _ := physics.KindOf(shape) // A body's shape has been checked.
	switch kind {
	case physics.SphereKind:
		return "sphere, radius " + sizes[0]
	case physics.BoxKind:
		return "box " + strings.Join(sizes, " × ")
	}
	return strings.TrimSpace(kind.String() + " " + strings.Join(sizes, ", "))
}

// drawCost shows what the steps of the last second took when they were first simulated.
func (p *Panels) drawCost(b box) {
	const bars = 30
	cursor := p.session.Cursor
	p.fill(b.cutTop(1), raisedColour)
	b = b.inset(14, 8)
	step, second := cursor.Step, uint64(p.run.Rate)
	if p.session.Playing {
		step -= step % (second/4 + 1) // figures that change at every frame cannot be read
	}
	costs := p.run.Costs(step-min(step, second), step)
	var most float32
	var peaks [bars]float32
	for i, cost := range costs {
		bar := i * bars / len(costs)
		most, peaks[bar] = max(most, cost), max(peaks[bar], cost)
	}
	chart := b.cutRight(2*bars).inset(0, 3)
	for i, peak := range peaks {
		height := 1 + (chart.h-1)*float64(peak/max(most, 1))
		p.fill(box{chart.x + 2*float64(i), chart.bottom() - height, 1, height}, faintColour)
	}
	text := "no step yet"
	if p.run.IsLive() {
		text = "the server does the steps"
	} else if len(costs) > 0 {
		median := slices.Sorted(slices.Values(costs))[len(costs)/2]
		text = fmt.Sprintf("step %s, at most %s", microseconds(median), microseconds(most))
	}
	p.write(text, small.withColour(textColour), b.cutTop(b.h/2))
	p.write(fmt.Sprintf("%d of %d awake, %d draw calls", cursor.Awake, len(cursor.Bodies), p.DrawCalls), small, b)
}

func microseconds(count float32) string {
	if count >= 1000 {
		return fmt.Sprintf("%.2f ms", count/1000)
	}
	return fmt.Sprintf("%.1f µs", count)
}
