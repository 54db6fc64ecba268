package manipulation_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func TestHandThatComesBackElsewhereNeitherThrowsNorBatsAPhysicalHold(t *testing.T) {
	for _, opens := range []float64{0.595, 0.615, 0.7} {
		r := simtest.New(t)
		addWeighty(r, physics.Sphere{Radius: 0.04}, simtest.Chest, 0.5)
		r.Wall(simtest.Cube(0.1), simtest.Chest.Add(geom.V(0.25, -0.09, 0)))
		between := r.Thing(physics.Sphere{Radius: 0.04}, simtest.Chest.Add(geom.V(0.25, 0, 0)))
		r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Grip, right.Tracked = simtest.Closed(t, 0, opens), t < 0.5 || t >= 0.58
			right.Pose.Position.X += 0.5 * simtest.Closed(t, 0.58, 9)
		})
		r.RunTo(0.8)
		r.Want(0, event.ObjectThrown)
		simtest.Near(t, "the velocity of the ball between", r.State(between).Velocity, geom.Vec3{}, 0.01)
	}
}

func TestPhysicalThrowFliesAsItsEventSaysAtAnyRate(t *testing.T) {
	for _, rate := range []float64{20, 90, 500} {
		r := simtest.NewAt(t, rate)
		ball := addWeighty(r, physics.Sphere{Radius: 0.04}, simtest.Chest, 0.5)
		r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Grip, right.Pose.Position = simtest.Closed(t, 0, 0.325), simtest.Chest.AddScaled(geom.V(0, 3, -4), t)
		})
		r.RunTo(0.6)
		e := r.One(event.ObjectThrown)
		flown := r.Time() - e.Time
		simtest.Near(t, "the ball", r.State(ball).Centre, e.Position.AddScaled(e.Velocity, flown).AddScaled(simtest.Up, -simtest.Gravity/2*flown*flown), 1e-6)
	}
}

func TestLostHandOfTwoNeitherTwistsNorResizes(t *testing.T) {
	for _, lost := range []xrinput.Hand{xrinput.Left, xrinput.Right} {
		for _, back := range []float64{0.7, math.Inf(1)} {
			r := simtest.New(t)
			box := r.Add(simtest.Cube(0.3), simtest.Chest, func(def *heft.BodyDef) { def.Grabbable, def.Grab.LeastScale, def.Grab.MostScale = true, 0.25, 4 })
			r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
				right.Pose.Position.Y, right.Grip = simtest.Chest.Y+t/2, 1
				f.Hands[xrinput.Left] = *right
				f.Hands[xrinput.Left].Pose.Position.X -= 0.15
				right.Pose.Position.X += 0.15
				f.Hands[lost].Tracked = t < 0.515 || t >= back
			})
			for r.Time() < 1 {
				r.Advance()
				state := r.State(box)
				simtest.Near(t, "the box", state.Centre, simtest.Chest.AddScaled(simtest.Up, r.Time()/2), 1e-6)
				simtest.About(t, "its turn", state.Pose.Rotation.Angle(geom.Identity()), 0, 1e-6)
				simtest.About(t, "its scale", state.Scale, 1, 0.001)
			}
		}
	}
}

func TestDrawerFollowsTheHandThatIsStillSeen(t *testing.T) {
	for _, back := range []float64{0.45, math.Inf(1)} {
		r := simtest.New(t)
		drawer := addHandle(r, simtest.Cube(0.3), geom.At(simtest.Chest), manipulation.Handle{Axis: geom.V(0, 0, 1)})
		r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
			right.Pose.Position.Z, right.Grip = simtest.Chest.Z+min(t, 0.8)/2, 1
			f.Hands[xrinput.Left] = *right
			f.Hands[xrinput.Left].Tracked = t < 0.3 || t >= back
		})
		r.RunTo(1)
		simtest.Near(t, "the drawer", r.State(drawer).Centre, simtest.Chest.Add(geom.V(0, 0, 0.4)), 0.003)
	}
}
