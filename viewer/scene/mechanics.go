package scene

import (
	"fmt"
	"sort"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/viewer/mesh"
	"github.com/heftsim/heft/viewer/playback"
)

// mechanics draws what shapes do not show: strings, sockets, edges, tips and health.
func (b *Builder) mechanics() {
	for i := range b.cursor.Bodies {
		body := &b.cursor.Bodies[i]
		look := b.appearanceOf(body)
		if !look.HasMechanics {
			continue
		}
		m := b.cursor.Mechanics(body)
		at := func(local geom.Vec3) geom.Vec3 { return body.Pose.Apply(local.Scale(body.Scale)) }
		if m.IsBow {
			b.bowString(body, look, &m)
		}
		if m.IsDock {
			b.socket(geom.Pose{Position: at(m.Dock.Position), Rotation: body.Pose.Rotation.Mul(m.Dock.Rotation)}, &m)
		}
		if m.IsEdge {
			width := max(2, 2*m.Edge.Radius*body.Scale/b.list.View.PixelSize(body.Pose.Position)/b.list.Scale)
			b.list.path(min(width, 40), Faded(Red, 0.25)).line(at(m.Edge.From), at(m.Edge.To))
			b.list.mark(1.2, Red).line(at(m.Edge.From), at(m.Edge.To))
		}
		if m.IsSpear {
			b.list.path(5, Red).dot(at(m.Spear.Tip))
		}
		if m.IsBreakable {
			b.healthBar(body.Centre.AddScaled(up, 1.3*look.radius*body.Scale), m.Health.Points/look.FullHealth)
		}
	}
	b.strikes()
}

// bowString draws the string from the bow's tips to the nocking point.
func (b *Builder) bowString(body *playback.Body, look *appearance, m *playback.Mechanics) {
	ends := mesh.BowTips(look.low.Scale(body.Scale), look.high.Scale(body.Scale), m.Bow.Brace)
	middle, colour := body.Pose.Apply(m.Bow.String), White
	if m.Bow.Arrow != (physics.BodyID{}) {
		colour = Gold
		b.list.caption(middle, fmt.Sprintf("%.0f%% draw", 100*m.Bow.Drawn), Gold)
	}
	for _, end := range ends {
		b.list.path(1.6, colour).line(body.Pose.Apply(end), middle)
	}
}

// socket draws a vacant dock's reach, and a ghost of the held part that would seat in it.
func (b *Builder) socket(pose geom.Pose, m *playback.Mechanics) {
	if m.Dock.Part != (physics.BodyID{}) {
		b.list.mark(5, Green).dot(pose.Position)
		return
	}
	colour := Violet
	if part := b.cursor.BodyByID(m.Dock.Preview); part != nil {
		colour = Green
		for _, p := range b.appearanceOf(part).parts {
			b.list.place(&b.list.Transparent, p, pose, part.Scale, Faded(Green, 0.45))
		}
	}
	b.list.path(1.5, colour).ring(pose.Position, pose.Rotation.Rotate(up), m.Dock.Distance)
	b.list.path(5, colour).dot(pose.Position)
}

func (b *Builder) healthBar(at geom.Vec3, share float64) {
	half := b.list.View.Eye.Rotation.Rotate(geom.V(b.pixels(16, at), 0, 0))
	b.list.path(4, Faded(Red, 0.8)).line(at.Sub(half), at.Add(half))
	b.list.path(4, Green).line(at.Sub(half), at.AddScaled(half, 2*share-1))
}

// strikes marks the latest strikes, each with an arrow in the direction of the blow.
func (b *Builder) strikes() {
	const lasts = 0.8 // s
	const most = 8    // blows
	all, now := b.run.Strikes, b.cursor.Time
	past := all[:sort.Search(len(all), func(i int) bool { return all[i].Time > now })]
	for _, strike := range past[max(0, len(past)-most):] {
		if age := (now - strike.Time) / lasts; age < 1 {
			pen, size := b.list.mark(2, Faded(Amber, 1-age*age)), b.pixels(12, strike.Position)
			pen.ring(strike.Position, strike.Position.Sub(b.list.View.Eye.Position).Unit(), size*(0.6+age))
			pen.arrow(strike.Position.AddScaled(strike.Normal, -3*size), strike.Position)
			b.list.label(strike.Position, 2*size, fmt.Sprintf("%.1f m/s", strike.Speed), Amber)
		}
	}
}
