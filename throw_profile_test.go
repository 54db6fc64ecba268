package heft_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func throwingWith(p grip.Profile) heft.PlayerDef {
	return heft.PlayerDef{Settings: hands.Settings{Throw: p}}
}

func TestAProfileSetsWhereTheGripOpens(t *testing.T) {
	for opens, want := range map[float64]float64{0: 0.41, 0.2: 0.81, 0.9: 0.11} {
		r := newRig(t)
		r.hovering(chest)
		r.joinAs(throwingWith(grip.Profile{GripOpens: opens}), func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Grip = geom.Clamp(1.005-t, 0, 1)
		})
		r.runTo(1)
		about(t, "the time of the release", r.one(event.GripEnded).Time, want, 1e-9)
	}
}

// The wrists do not turn, so only the pair's parting knows of the spin.
func TestAProfileAndAPartingSurviveASnapshot(t *testing.T) {
	const spin, lastOpens = 4.0, 0.36
	along := func(t float64) geom.Vec3 { return geom.V(math.Cos(spin*t), math.Sin(spin*t), 0) }
	var thrown [2]event.Event
	for restores := range thrown {
		r := newRig(t)
		r.thing(physics.Box{Size: geom.V(0.6, 0.03, 0.03)}, chest)
		profile := grip.Profile{Estimator: grip.UnityShipped, GainCurve: []grip.CurvePoint{{Gain: 2}}, Lead: 0.02}
		r.joinAs(throwingWith(profile), func(t float64, f *xrinput.Frame, _ *xrinput.Controller) {
			for side := range f.Hands {
				at := chest.AddScaled(along(t), 0.4*float64(side)-0.2).Add(geom.V(0, 0, -2*t))
				f.Hands[side] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(at)), Grip: closed(t, 0, lastOpens-0.06*float64(side))}
			}
		})
		if r.runTo(0.33); restores == 1 {
			saved, err := r.MarshalBinary()
			must(t, err)
			must(t, r.UnmarshalBinary(saved))
		}
		r.runTo(0.5)
		thrown[restores] = r.one(event.ObjectThrown)
	}
	about(t, "the speed forward", -thrown[1].Velocity.Z, 2*1.5*2, 1e-6)
	about(t, "the spin", thrown[1].Spin.Z, spin, 0.15*spin)
	if thrown[0] != thrown[1] {
		t.Errorf("a restore turns %+v into %+v", thrown[0], thrown[1])
	}
}

func TestAProfileIsInTheHash(t *testing.T) {
	seen := map[uint64]bool{}
	for _, p := range []grip.Profile{
		{}, {Estimator: grip.Meta}, {Gain: 2}, {GainCurve: []grip.CurvePoint{{Gain: 2}}}, {Lead: 0.1}, {AimAssist: 1}, {AimDegrees: 5}, {GripOpens: 0.3},
	} {
		r := newRig(t)
		_, err := r.AddPlayer(throwingWith(p))
		if must(t, err); seen[r.Hash()] {
			t.Errorf("%+v has an earlier profile's hash", p)
		}
		seen[r.Hash()] = true
	}
}

func TestALeadMovesNoBodyIntoAWall(t *testing.T) {
	r := newRig(t)
	r.wall(physics.Box{Size: geom.V(9, 1.15, 9)}, geom.V(0, chest.Y-0.045-0.575, 0)) // 5 mm under the ball
	r.hovering(chest)
	r.joinAs(throwingWith(grip.Profile{Lead: 0.1}), toss(geom.V(2, 0, 0)))
	r.runTo(0.4)
	near(t, "the place of the throw", r.one(event.ObjectThrown).Position, chest.Add(geom.V(0.66, 0, 0)), 1e-9)
}
