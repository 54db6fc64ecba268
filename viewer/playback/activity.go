package playback

import (
	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
)

// Activity is a sample of the places where something happens. The first view is framed around them.
type Activity struct {
	scene, players []geom.Vec3
	sampleInterval uint64 // steps between two samples of the players
	ids            []physics.BodyID
}

// addScene adds the corners of the bodies' bounds, but not those of huge static bodies such as a floor.
func (a *Activity) addScene(sim *heft.Sim) {
	const huge = 8    // m of radius
	const most = 4096 // bodies
	a.ids = sim.World().Bodies(a.ids[:0])
	for i := 0; i < len(a.ids); i += 1 + len(a.ids)/most {
		state, _ := sim.World().Body(a.ids[i]) // it has just been listed
		shape, _ := sim.World().Shape(a.ids[i])
		low, high := physics.Bounds(shape)
		if state.Motion == physics.Static && low.Dist(high)*state.Scale > 2*huge {
			continue
		}
		for _, corner := range Corners(low, high) {
			a.scene = append(a.scene, state.Pose.Apply(corner.Scale(state.Scale)))
		}
	}
}

// addStep adds the players' heads and hands, at intervals that grow so that the sample stays small.
func (a *Activity) addStep(run *Run, inputs []scenarios.PlayerInput) {
	const most = 8192
	if len(inputs) == 0 && run.Steps() == uint64(run.Rate) {
		a.addScene(run.source.Sim()) // without hands, the action is where things first go
	}
	a.sampleInterval = max(a.sampleInterval, 4)
	if run.Steps()%a.sampleInterval != 0 {
		return
	}
	for i := range inputs {
		frame := &inputs[i].Frame
		if run.Guest != nil && inputs[i].Name == run.Guest.Name {
			continue
		}
		if head := frame.PlaySpace().Apply(frame.Head.Pose.Position); frame.Head.Tracked {
			a.players = append(a.players, head.Add(geom.V(0, 0.2, 0)), head.Sub(geom.V(0, 1.6, 0)))
		}
		for side := range frame.Hands {
			if hand := &frame.Hands[side]; hand.Tracked {
				a.players = append(a.players, frame.PlaySpace().Apply(hand.Pose.Position))
			}
		}
	}
	if len(a.players) > most {
		kept := a.players[:0]
		for i, point := range a.players {
			if i/4%2 == 0 { // by fours, so that no one device is left out
				kept = append(kept, point)
			}
		}
		a.players, a.sampleInterval = kept, 2*a.sampleInterval
	}
}

// FramingPoints returns the points that the first view should show, and the horizontal direction that most throws take,
// or zero. Only the start of a long throw counts, since the thrower would otherwise be too small to see.
func (h *History) FramingPoints() (points []geom.Vec3, heading geom.Vec3) {
	reach := 1.0 // m
	for _, t := range h.Throws {
		reach += 1.2 * t.Distance / float64(len(h.Throws))
	}
	reach = geom.Clamp(reach, 2, 9)
	points = append(append(points, h.Activity.scene...), h.Activity.players...)
	for _, t := range h.Throws {
		from := t.Path[0].Position
		for i := len(t.Path) - 1; i >= 0; i -= 4 {
			if t.Path[i].Position.Dist(from) < reach {
				points = append(points, t.Path[i].Position)
			}
		}
		way := t.End().Position.Sub(from).Mul(geom.V(1, 0, 1))
		heading = heading.Add(way.ClampLen(reach))
		if way.Len() < reach { // and room for what it knocks over
			points = append(points, t.End().Position.AddScaled(way, 0.15))
		}
	}
	return points, heading
}

// Corners returns the eight corners of the box from low to high.
func Corners(low, high geom.Vec3) (corners [8]geom.Vec3) {
	x := [2]float64{low.X, high.X}
	y := [2]float64{low.Y, high.Y}
	z := [2]float64{low.Z, high.Z}
	for i := range corners {
		corners[i] = geom.V(x[i&1], y[i>>1&1], z[i>>2])
	}
	return corners
}
