package heft_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func TestHandThatComesBackElsewhereNeitherThrowsNorBatsAPhysicalHold(t *testing.T) {
	for _, opens := range []float64{0.595, 0.615, 0.7} {
		r := newRig(t)
		r.weighty(physics.Sphere{Radius: 0.04}, chest, 0.5)
		r.wall(cube(0.1), chest.Add(geom.V(0.25, -0.09, 0)))
		between := r.thing(physics.Sphere{Radius: 0.04}, chest.Add(geom.V(0.25, 0, 0)))
		r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Grip, right.Tracked = closed(t, 0, opens), t < 0.5 || t >= 0.58
			right.Pose.Position.X += 0.5 * closed(t, 0.58, 9)
		})
		r.runTo(0.8)
		r.want(0, event.ObjectThrown)
		near(t, "the velocity of the ball between", r.state(between).Velocity, geom.Vec3{}, 0.01)
	}
}

func TestPhysicalThrowFliesAsItsEventSaysAtAnyRate(t *testing.T) {
	for _, rate := range []float64{20, 90, 500} {
		r := newRigAt(t, rate)
		ball := r.weighty(physics.Sphere{Radius: 0.04}, chest, 0.5)
		r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Grip, right.Pose.Position = closed(t, 0, 0.325), chest.AddScaled(geom.V(0, 3, -4), t)
		})
		r.runTo(0.6)
		e := r.one(event.ObjectThrown)
		flown := r.Time() - e.Time
		near(t, "the ball", r.state(ball).Centre, e.Position.AddScaled(e.Velocity, flown).AddScaled(up, -gravity/2*flown*flown), 1e-6)
	}
}

func TestLostHandOfTwoNeitherTwistsNorResizes(t *testing.T) {
	for _, lost := range []xrinput.Hand{xrinput.Left, xrinput.Right} {
		for _, back := range []float64{0.7, math.Inf(1)} {
			r := newRig(t)
			box := r.add(cube(0.3), chest, func(def *heft.BodyDef) { def.Grabbable, def.Grab.LeastScale, def.Grab.MostScale = true, 0.25, 4 })
			r.join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
				right.Pose.Position.Y, right.Grip = chest.Y+t/2, 1
				f.Hands[xrinput.Left] = *right
				f.Hands[xrinput.Left].Pose.Position.X -= 0.15
				right.Pose.Position.X += 0.15
				f.Hands[lost].Tracked = t < 0.515 || t >= back
			})
			for r.Time() < 1 {
				r.step()
				state := r.state(box)
				near(t, "the box", state.Centre, chest.AddScaled(up, r.Time()/2), 1e-6)
				about(t, "its turn", state.Pose.Rotation.Angle(geom.Identity()), 0, 1e-6)
				about(t, "its scale", state.Scale, 1, 0.001)
			}
		}
	}
}

func TestDrawerFollowsTheHandThatIsStillSeen(t *testing.T) {
	for _, back := range []float64{0.45, math.Inf(1)} {
		r := newRig(t)
		drawer := r.handle(cube(0.3), geom.At(chest), manipulation.Handle{Axis: geom.V(0, 0, 1)})
		r.join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
			right.Pose.Position.Z, right.Grip = chest.Z+min(t, 0.8)/2, 1
			f.Hands[xrinput.Left] = *right
			f.Hands[xrinput.Left].Tracked = t < 0.3 || t >= back
		})
		r.runTo(1)
		near(t, "the drawer", r.state(drawer).Centre, chest.Add(geom.V(0, 0, 0.4)), 0.003)
	}
}
