package heft_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

var barShape = physics.Box{Size: geom.V(0.6, 0.03, 0.03)}

func TestRigidPairTurnsThroughVerticalAndEitherHandMayLeave(t *testing.T) {
	for variant := range 4 {
		r := newRig(t)
		bar := r.add(barShape, chest, func(def *heft.BodyDef) { def.Grabbable, def.Grab.Pivot = true, grip.Pivot(variant%2) })
		pair := func(t float64) geom.Pose {
			return geom.Pose{Position: chest, Rotation: geom.AxisAngle(geom.V(0, 0, 1), math.Pi/2*min(t, 2))}
		}
		r.join(func(t float64, f *xrinput.Frame, _ *xrinput.Controller) {
			for side := range f.Hands {
				f.Hands[side] = xrinput.Controller{Device: xrinput.TrackedAt(pair(t).Mul(geom.At(geom.V(0.4*float64(side)-0.2, 0, 0)))), Grip: 1}
			}
			f.Hands[variant/2].Grip = closed(t, 0, 2.3)
		})
		for r.Time() < 2.6 {
			r.step()
			near(t, "the bar", r.state(bar).Centre, chest, 1e-4)
			about(t, "its angle off", r.state(bar).Pose.Rotation.Angle(pair(r.Time()).Rotation), 0, 1e-6)
		}
		r.one(event.GripEnded)
		r.want(0, event.ObjectThrown)
	}
}

func TestPassBetweenHandsOnOneGripPointMakesNoJump(t *testing.T) {
	r := newRig(t)
	bar := r.add(barShape, chest, func(def *heft.BodyDef) { def.Grabbable, def.Grab.Points = true, []grip.Point{{}} })
	left := geom.Pose{Position: chest.Add(geom.V(-0.06, 0, 0)), Rotation: geom.AxisAngle(up, 0.5)}
	a := r.join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		f.Hands[xrinput.Left], right.Grip = xrinput.Controller{Device: xrinput.TrackedAt(left), Grip: closed(t, 0.3, 9)}, closed(t, 0, 0.6)
	})
	r.runTo(0.6)
	last := r.state(bar).Pose
	near(t, "the bar, in both hands,", last.Position, chest, 1e-9)
	for r.Time() < 0.8 {
		r.step()
		near(t, "the bar, a step later,", r.state(bar).Pose.Position, last.Position, 1.5*0.06/9) // the blend's fastest
		last = r.state(bar).Pose
	}
	grips := r.Grips(nil, bar)
	near(t, "the grip", grips[0].Pose.Position, left.Position, 1e-9)
	if len(grips) != 1 || grips[0].Player != a.id || grips[0].Point != 0 || last.Rotation.Angle(left.Rotation) > 1e-9 {
		t.Errorf("the bar is at %v, with the grips %+v", last, grips)
	}
}
