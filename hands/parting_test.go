package hands_test

import (
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// throwWithOneHandLost has two hands carry a ball from 0.2 s on. The right one opens at 0.5 s, and the left is lost at some time.
func throwWithOneHandLost(t *testing.T, velocity geom.Vec3, lost float64, physical bool) *simtest.Rig {
	t.Helper()
	r := simtest.New(t)
	r.Add(physics.Sphere{Radius: 0.12}, simtest.Chest.Add(geom.V(-0.12, 0, 0)), func(def *heft.BodyDef) {
		def.Grabbable, def.Grab.Physical, def.Mass = true, physical, 0.6
	})
	r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position = simtest.Chest.AddScaled(velocity, max(t-0.2, 0))
		right.Grip = simtest.Closed(t, 0, 0.5)
		if t < lost {
			f.Hands[xrinput.Left] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(right.Pose.Position.Add(geom.V(-0.24, 0, 0)))), Grip: 1}
		}
	})
	r.RunTo(1)
	return r
}

func TestOneOfTwoHandsIsLostAsTheOtherOpens(t *testing.T) {
	velocity := geom.V(0, 3, -4)
	for _, physical := range []bool{false, true} {
		for _, lost := range []float64{0.3, 0.47, 0.5, 0.52, 0.59} {
			thrown := throwWithOneHandLost(t, velocity, lost, physical).One(event.ObjectThrown)
			simtest.About(t, "the time of the throw", thrown.Time, max(lost, 0.5), 1e-9)
			simtest.Near(t, "its velocity", thrown.Velocity, velocity, 0.01)
		}
	}
}

func TestALostHandKeepsWhatTheOtherDidNotThrow(t *testing.T) {
	for lost, velocity := range map[float64]geom.Vec3{0.47: geom.V(0, 0, -0.3), 0.52: geom.V(0, 0, -0.3), 0.62: geom.V(0, 3, -4)} {
		dropped := throwWithOneHandLost(t, velocity, lost, false).One(event.ObjectDropped)
		simtest.About(t, "the time of the drop", dropped.Time, lost+0.25, 1e-9)
	}
}
