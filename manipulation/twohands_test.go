package manipulation_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

var barShape = physics.Box{Size: geom.V(0.6, 0.03, 0.03)}

func TestRigidPairTurnsThroughVerticalAndEitherHandMayLeave(t *testing.T) {
	for variant := range 4 {
		r := simtest.New(t)
		bar := r.Add(barShape, simtest.Chest, func(def *heft.BodyDef) { def.Grabbable, def.Grab.Pivot = true, grip.Pivot(variant%2) })
		pair := func(t float64) geom.Pose {
			return geom.Pose{Position: simtest.Chest, Rotation: geom.AxisAngle(geom.V(0, 0, 1), math.Pi/2*min(t, 2))}
		}
		r.Join(func(t float64, f *xrinput.Frame, _ *xrinput.Controller) {
			for side := range f.Hands {
				f.Hands[side] = xrinput.Controller{Device: xrinput.TrackedAt(pair(t).Mul(geom.At(geom.V(0.4*float64(side)-0.2, 0, 0)))), Grip: 1}
			}
			f.Hands[variant/2].Grip = simtest.Closed(t, 0, 2.3)
		})
		for r.Time() < 2.6 {
			r.Advance()
			simtest.Near(t, "the bar", r.State(bar).Centre, simtest.Chest, 1e-4)
			simtest.About(t, "its angle off", r.State(bar).Pose.Rotation.Angle(pair(r.Time()).Rotation), 0, 1e-6)
		}
		r.One(event.GripEnded)
		r.Want(0, event.ObjectThrown)
	}
}

func TestPassBetweenHandsOnOneGripPointMakesNoJump(t *testing.T) {
	r := simtest.New(t)
	bar := r.Add(barShape, simtest.Chest, func(def *heft.BodyDef) { def.Grabbable, def.Grab.Points = true, []grip.Point{{}} })
	left := geom.Pose{Position: simtest.Chest.Add(geom.V(-0.06, 0, 0)), Rotation: geom.AxisAngle(simtest.Up, 0.5)}
	a := r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		f.Hands[xrinput.Left], right.Grip = xrinput.Controller{Device: xrinput.TrackedAt(left), Grip: simtest.Closed(t, 0.3, 9)}, simtest.Closed(t, 0, 0.6)
	})
	r.RunTo(0.6)
	last := r.State(bar).Pose
	simtest.Near(t, "the bar, in both hands,", last.Position, simtest.Chest, 1e-9)
	for r.Time() < 0.8 {
		r.Advance()
		simtest.Near(t, "the bar, a step later,", r.State(bar).Pose.Position, last.Position, 1.5*0.06/9) // the blend's fastest
		last = r.State(bar).Pose
	}
	grips := r.Grips(nil, bar)
	simtest.Near(t, "the grip", grips[0].Pose.Position, left.Position, 1e-9)
	if len(grips) != 1 || grips[0].Player != a.ID || grips[0].Point != 0 || last.Rotation.Angle(left.Rotation) > 1e-9 {
		t.Errorf("the bar is at %v, with the grips %+v", last, grips)
	}
}
