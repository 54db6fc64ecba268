package bow_test

import (
	"slices"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/bow"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/playtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// The recording has no buttons. Both grips close at its start, and the string hand's opens at the held draw.
func TestRealArcherNocksDrawsAndShoots(t *testing.T) {
	frames := playtest.Recording(t, "catalogue/archery.csv")
	release := slices.IndexFunc(frames, func(f xrinput.Frame) bool { return f.Time >= 9.5 })
	for i := range frames {
		frames[i].Hands[xrinput.Left].Grip, frames[i].Hands[xrinput.Right].Grip = 1, 0
		if i < release {
			frames[i].Hands[xrinput.Right].Grip = 1
		}
	}
	way := frames[release].Hands[xrinput.Left].Pose.Position.Sub(frames[release].Hands[xrinput.Right].Pose.Position)
	want := way.Unit().Scale(22 * min(1, (way.Len()-0.15)/0.55))

	for _, rate := range []float64{30, 90, 144} {
		settings := heft.DefaultSettings()
		settings.Rate = rate
		sim, err := heft.New(settings)
		playtest.Must(t, err)
		add := func(size geom.Vec3, pose geom.Pose, mechanics heft.Mechanics) physics.BodyID {
			def := heft.NewBodyDef(physics.Box{Size: size})
			def.Position, def.Rotation, def.Motion, def.Grabbable, def.Mechanics = pose.Position, pose.Rotation, physics.Kinematic, true, mechanics
			id, err := sim.AddBody(def)
			playtest.Must(t, err)
			return id
		}
		hands := &frames[0].Hands
		add(geom.V(0.04, 1.2, 0.04), hands[xrinput.Left].Pose, heft.Mechanics{Bow: &bow.Bow{}})
		add(geom.V(0.01, 0.01, 0.75), hands[xrinput.Right].Pose.Mul(geom.At(geom.V(0, 0, -0.375))), heft.Mechanics{Arrow: true})
		target := add(geom.V(1, 1, 0.2), geom.At(frames[release].Hands[xrinput.Left].Pose.Position.AddScaled(way.Unit(), 5)), heft.Mechanics{})

		events := playtest.Replay(t, sim, frames, 10)
		nocks, shots, hits := events[event.Nocked], events[event.Shot], events[event.Embedded]
		if len(nocks) != 1 || len(shots) != 1 || len(hits) != 1 || hits[0].Other != target {
			t.Fatalf("at %v steps a second: nocked %+v, shot %+v, embedded %+v", rate, nocks, shots, hits)
		}
		if shots[0].Velocity.Dist(want) > 1e-9 {
			t.Errorf("at %v steps a second it leaves at %v, want %v", rate, shots[0].Velocity, want)
		}
		t.Logf("%v steps a second: nocked at %.2f s, shot at %.1f%% and %.2f m/s", rate, nocks[0].Time, 100*shots[0].Draw, shots[0].Speed)
	}
}
