package bench

import (
	"runtime"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/bench/internal/usage"
	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// playedRoom is the VR room in a Sim. Tracked players take the place of the scene's kinematic
// hands, and hold the same things in physical holds.
type playedRoom struct {
	*heft.Sim
	scene   scenes.Scene
	bodies  []physics.BodyID
	players []claim.PlayerID
}

func newPlayedRoom(scene scenes.Scene) (*playedRoom, error) {
	sim, err := heft.New(heft.DefaultSettings())
	if err != nil {
		return nil, err
	}
	r := &playedRoom{Sim: sim, scene: scene}
	for _, body := range scene.Bodies[:len(scene.Bodies)-len(scene.Hands)] {
		def := heft.NewBodyDef(body.Shape)
		def.BodyDef = body
		def.Grabbable = body.Motion == physics.Dynamic
		def.Grab.Physical = def.Grabbable
		id, err := sim.AddBody(def)
		if err != nil {
			return nil, err
		}
		r.bodies = append(r.bodies, id)
	}
	for _, joint := range scene.Joints[:len(scene.Joints)-len(scene.Hands)] {
		joint.A, joint.B = r.bodies[joint.BodyA], r.bodies[joint.BodyB]
		if _, err := sim.World().AddJoint(joint.JointDef); err != nil {
			return nil, err
		}
	}
	for range len(scene.Hands) / 2 {
		id, err := sim.AddPlayer(heft.PlayerDef{})
		if err != nil {
			return nil, err
		}
		r.players = append(r.players, id)
	}
	for range scene.WarmUp {
		if err := r.step(); err != nil {
			return nil, err
		}
	}
	return r, nil
}

func (r *playedRoom) step() error {
	next := int(r.Steps()) + 1
	for i, id := range r.players {
		hands := r.scene.Hands[2*i:]
		head := hands[0].Start.Lerp(hands[1].Start, 0.5)
		head.Y = 1.6
		frame := xrinput.Frame{Time: float64(next) / 90, Head: xrinput.TrackedAt(geom.At(head))}
		for side := range frame.Hands {
			frame.Hands[side] = xrinput.Controller{Device: xrinput.TrackedAt(hands[side].Pose(next - r.scene.WarmUp)), Grip: 1}
		}
		if err := r.Feed(id, &frame); err != nil {
			return err
		}
	}
	r.Step()
	return nil
}

// BenchmarkVRRoom times whole steps of a Sim, with feeding the frames. It fails if a hand lets go.
func BenchmarkVRRoom(b *testing.B) {
	scene := scenes.VRRoom(1)
	var times usage.Plays
	var r *playedRoom
	for b.Loop() {
		var err error
		if r, err = newPlayedRoom(scene); err != nil {
			b.Fatal(err)
		}
		runtime.GC()
		steps, err := usage.TimeSteps(scene.Steps, r.step)
		if err != nil {
			b.Fatal(err)
		}
		times = append(times, steps)
	}
	for i, hand := range scene.Hands {
		if len(r.Holders(nil, r.bodies[hand.Held])) != 1 {
			b.Errorf("hand %d does not hold body %d", i, hand.Held)
		}
	}
	b.ReportMetric(0, "ns/op") // This leaves the wall time out.
	b.ReportMetric(times.MeanStep(), "cpu-ms/step")
	b.ReportMetric(times.WorstStep(), "cpu-ms/worst-step")
	b.ReportMetric(float64(r.World().AwakeCount()), "awake")
}
