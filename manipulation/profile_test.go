package manipulation_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func throwingWith(p grip.Profile) heft.PlayerDef {
	return heft.PlayerDef{Settings: hands.Settings{Throw: p}}
}

func TestAProfileSetsWhereTheGripOpens(t *testing.T) {
	for opens, want := range map[float64]float64{0: 0.41, 0.2: 0.81, 0.9: 0.11} {
		r := simtest.New(t)
		r.Hovering(simtest.Chest)
		r.JoinAs(throwingWith(grip.Profile{GripOpens: opens}), func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Grip = geom.Clamp(1.005-t, 0, 1)
		})
		r.RunTo(1)
		simtest.About(t, "the time of the release", r.One(event.GripEnded).Time, want, 1e-9)
	}
}

// The wrists do not turn, so only the pair's parting knows of the spin.
func TestAProfileAndAPartingSurviveASnapshot(t *testing.T) {
	const spin, lastOpens = 4.0, 0.36
	along := func(t float64) geom.Vec3 { return geom.V(math.Cos(spin*t), math.Sin(spin*t), 0) }
	var thrown [2]event.Event
	for restores := range thrown {
		r := simtest.New(t)
		r.Thing(physics.Box{Size: geom.V(0.6, 0.03, 0.03)}, simtest.Chest)
		profile := grip.Profile{Estimator: grip.UnityShipped, GainCurve: []grip.CurvePoint{{Gain: 2}}, Lead: 0.02}
		r.JoinAs(throwingWith(profile), func(t float64, f *xrinput.Frame, _ *xrinput.Controller) {
			for side := range f.Hands {
				at := simtest.Chest.AddScaled(along(t), 0.4*float64(side)-0.2).Add(geom.V(0, 0, -2*t))
				f.Hands[side] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(at)), Grip: simtest.Closed(t, 0, lastOpens-0.06*float64(side))}
			}
		})
		if r.RunTo(0.33); restores == 1 {
			saved, err := r.MarshalBinary()
			simtest.Must(t, err)
			simtest.Must(t, r.UnmarshalBinary(saved))
		}
		r.RunTo(0.5)
		thrown[restores] = r.One(event.ObjectThrown)
	}
	simtest.About(t, "the speed forward", -thrown[1].Velocity.Z, 2*1.5*2, 1e-6)
	simtest.About(t, "the spin", thrown[1].Spin.Z, spin, 0.15*spin)
	if thrown[0] != thrown[1] {
		t.Errorf("a restore turns %+v into %+v", thrown[0], thrown[1])
	}
}

func TestAProfileIsInTheHash(t *testing.T) {
	seen := map[uint64]bool{}
	for _, p := range []grip.Profile{
		{}, {Estimator: grip.Meta}, {Gain: 2}, {GainCurve: []grip.CurvePoint{{Gain: 2}}}, {Lead: 0.1}, {AimAssist: 1}, {AimDegrees: 5}, {GripOpens: 0.3},
	} {
		r := simtest.New(t)
		_, err := r.AddPlayer(throwingWith(p))
		if simtest.Must(t, err); seen[r.Hash()] {
			t.Errorf("%+v has an earlier profile's hash", p)
		}
		seen[r.Hash()] = true
	}
}

func TestALeadMovesNoBodyIntoAWall(t *testing.T) {
	r := simtest.New(t)
	r.Wall(physics.Box{Size: geom.V(9, 1.15, 9)}, geom.V(0, simtest.Chest.Y-0.045-0.575, 0)) // 5 mm under the ball
	r.Hovering(simtest.Chest)
	r.JoinAs(throwingWith(grip.Profile{Lead: 0.1}), simtest.Toss(geom.V(2, 0, 0)))
	r.RunTo(0.4)
	simtest.Near(t, "the place of the throw", r.One(event.ObjectThrown).Position, simtest.Chest.Add(geom.V(0.66, 0, 0)), 1e-9)
}
