package playback

import (
	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
)

// Action is a sample of the places where something happens, for the first view.
type Action struct {
	scene, players []geom.Vec3
	stride         uint64 // steps between two samples of the players
	ids            []physics.BodyID
}

// addScene notes the extent of the bodies, but for huge ones such as a floor.
func (a *Action) addScene(sim *heft.Sim) {
	const huge, most = 8, 4096 // m of radius; bodies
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

func (a *Action) addStep(t *Tape, inputs []scenarios.PlayerInput) {
	const most = 8192
	if len(inputs) == 0 && t.Steps() == uint64(t.Rate) {
		a.addScene(t.source.Sim()) // without hands, the action is where things first go
	}
	if a.stride = max(a.stride, 4); t.Steps()%a.stride != 0 {
		return
	}
	for i := range inputs {
		frame := &inputs[i].Frame
		if t.Guest != nil && inputs[i].Name == t.Guest.Name {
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
		a.players, a.stride = kept, 2*a.stride
	}
}

// Sights returns points that a first view should hold, and the level direction
// that throws mostly take, or zero. A long throw counts only near its thrower, who
// would otherwise be too small to see.
func (r *Record) Sights() (points []geom.Vec3, heading geom.Vec3) {
	reach := 1.0 // m
	for _, t := range r.Throws {
		reach += 1.2 * t.Distance / float64(len(r.Throws))
	}
	reach = geom.Clamp(reach, 2, 9)
	points = append(append(points, r.Action.scene...), r.Action.players...)
	for _, t := range r.Throws {
		from := t.Path[0].Position
		for i := len(t.Path) - 1; i >= 0; i -= 4 {
			if t.Path[i].Position.Dist(from) < reach {
				points = append(points, t.Path[i].Position)
			}
		}
		way := t.End().Position.Sub(from).Mul(geom.V(1, 0, 1))
		if heading = heading.Add(way.ClampLen(reach)); way.Len() < reach { // and room for what it knocks over
			points = append(points, t.End().Position.AddScaled(way, 0.15))
		}
	}
	return points, heading
}

// Corners returns the corners of a box.
func Corners(low, high geom.Vec3) (corners [8]geom.Vec3) {
	x, y, z := [2]float64{low.X, high.X}, [2]float64{low.Y, high.Y}, [2]float64{low.Z, high.Z}
	for i := range corners {
		corners[i] = geom.V(x[i&1], y[i>>1&1], z[i>>2])
	}
	return corners
}
