package heft_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

var sideways = geom.V(1, 0, 0)

func (r *rig) handle(shape physics.Shape, at geom.Pose, def manipulation.Handle) physics.BodyID {
	r.t.Helper()
	id := r.add(shape, at.Position, func(body *heft.BodyDef) { body.Rotation = at.Rotation })
	must(r.t, r.AddHandle(id, def))
	return id
}

func (r *rig) value(id physics.BodyID) float64 {
	state, _ := r.Handle(id)
	return state.Values[0]
}

func TestLeverWorksAlikeOnAParentThatMovesInAnyWay(t *testing.T) {
	for seed := range uint64(40) {
		dice := rand.New(rand.NewPCG(seed, 1))
		anyVector := func() geom.Vec3 { return geom.V(dice.NormFloat64(), dice.NormFloat64(), dice.NormFloat64()) }
		turned, velocity, spin, fall := geom.QuatFromRotationVector(anyVector()), anyVector(), anyVector(), 0.0
		motion := physics.Motion(seed % 2)
		if seed < 3 {
			turned, velocity, spin, motion = geom.AxisAngle(up, float64(seed)*math.Pi/2), geom.Vec3{}, geom.Vec3{}, physics.Static
		} else if motion == physics.Dynamic {
			fall = gravity
		}
		parentAt := func(t float64) geom.Pose {
			return geom.Pose{Position: geom.V(0, 50-fall*t*t/2, 0).AddScaled(velocity, t), Rotation: turned.Turned(spin.Scale(t))}
		}
		r := newRig(t)
		parent := r.add(physics.Sphere{Radius: 0.1}, parentAt(0).Position, func(def *heft.BodyDef) {
			def.Motion, def.Rotation, def.Velocity, def.Spin = motion, turned, velocity, spin
		})
		mount := geom.At(geom.V(0.3, 0, 0))
		lever := r.handle(physics.Capsule{Radius: 0.02, Length: 0.6}, parentAt(0).Mul(mount), manipulation.Handle{Kind: manipulation.Hinge, Axis: sideways, Parent: parent})
		r.join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
			arc := geom.AxisAngle(sideways, geom.Radians(30*min(t, 1)))
			right.Pose.Position, right.Grip = parentAt(t).Mul(mount).Apply(arc.Rotate(up.Scale(0.3))), 1
			f.Head.Tracked, right.Tracked = false, t < 1.1 // a hand that is lost drags nothing
		})
		r.runTo(2)
		about(t, "the lever's degrees", geom.Degrees(r.value(lever)), 30, 0.2)
		want := parentAt(2).Mul(mount).Mul(geom.Pose{Rotation: geom.AxisAngle(sideways, r.value(lever))})
		near(t, "its position", r.state(lever).Pose.Position, want.Position, 1e-5)
		about(t, "its angle off", r.state(lever).Pose.Rotation.Angle(want.Rotation), 0, 1e-5)
	}
}

func TestWheelWindsSmoothlyToItsLimitWithOneHandOrTwo(t *testing.T) {
	for _, both := range []bool{false, true} {
		r := newRig(t)
		travel := grip.Travel{Limited: true, High: geom.Radians(900)}
		wheel := r.handle(physics.Cylinder{Radius: 0.2, Height: 0.03}, geom.At(chest), manipulation.Handle{Kind: manipulation.Hinge, Axis: up, Travel: travel})
		r.join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
			spoke := geom.AxisAngle(up, 2*math.Pi*min(t, 3)).Rotate(sideways.Scale(0.2))
			right.Pose.Position, right.Grip = chest.Add(spoke), 1
			if both && t >= 0.5 {
				f.Hands[xrinput.Left] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(chest.Sub(spoke))), Grip: 1}
			}
		})
		for r.Time() < 3.2 {
			r.step()
			about(t, "the wheel's degrees", geom.Degrees(r.value(wheel)), min(360*r.Time(), 900), 0.01)
		}
		changes := r.want(225, event.HandleChanged)
		about(t, "the last value reported", changes[224].Values[0], travel.High, 1e-9)
	}
}

func TestDoorPushesBodiesAndStopsThem(t *testing.T) {
	r := newRig(t)
	at := geom.V(0, 0.5, -1)
	door := r.handle(physics.Box{Size: geom.V(1, 1, 0.04)}, geom.At(at), manipulation.Handle{Kind: manipulation.Slider, Axis: geom.V(0, 0, 1)})
	ball := r.add(physics.Sphere{Radius: 0.05}, geom.V(0, 0.8, -2), func(def *heft.BodyDef) { def.Velocity.Z = 20 })
	crate := r.add(cube(0.2), geom.V(0, 0.1, -0.8), func(*heft.BodyDef) {})
	r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position, right.Grip = at.Add(geom.V(0, 0, 0.3*geom.Clamp(t-1, 0, 1))), closed(t, 0, 2.2)
	})
	r.runTo(4)
	about(t, "the door's value", r.value(door), 0.3, 1e-9)
	about(t, "the crate's z", r.state(crate).Centre.Z, -0.58, 0.02)
	if z := r.state(ball).Centre.Z; z > -0.76 {
		t.Errorf("the ball is at z = %v", z)
	}
}

func TestTeleportLetsGoOfAHandleWithoutMovingIt(t *testing.T) {
	r := newRig(t)
	drawer := r.handle(cube(0.1), geom.At(chest), manipulation.Handle{Axis: sideways})
	r.join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		f.Origin.Position.X, right.Grip = 3*closed(t, 0.5, 9), 1
	})
	r.runTo(1)
	if ended := r.one(event.GripEnded); ended.Reason != event.Cancelled || r.value(drawer) != 0 || !r.IsAtRest() {
		t.Errorf("it ended as %+v, at the value %v", ended, r.value(drawer))
	}
}

func TestKnobOnADoorDoesNotPushTheCabinetThatCarriesBoth(t *testing.T) {
	r := newRig(t)
	at := geom.V(0, 0.25, -1)
	cabinet, door := r.thing(cube(0.5), at), r.thing(cube(0.1), at.AddScaled(sideways, 0.25))
	r.handle(cube(0.1), geom.At(at.AddScaled(sideways, 0.27)), manipulation.Handle{Axis: up, Parent: door})
	must(t, r.AddHandle(door, manipulation.Handle{Axis: up, Parent: cabinet}))
	r.runTo(2)
	if near(t, "the cabinet", r.state(cabinet).Centre, at, 0.001); !r.IsAtRest() {
		t.Error("it has not come to rest")
	}
}

func TestButtonFollowsASlowHandDownAndUp(t *testing.T) {
	r := newRig(t)
	travel := grip.Travel{Limited: true, High: 0.02, Hertz: 20, DampingRatio: 1}
	button := r.handle(cube(0.04), geom.At(chest), manipulation.Handle{Kind: manipulation.Button, Axis: up.Neg(), Travel: travel})
	depth := func(t float64) float64 { return 0.03*min(t, 2-t) - 0.005 }
	r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position.Y += 0.02 + manipulation.PressRadius - depth(t)
	})
	for r.Time() < 2 {
		r.step()
		about(t, "the button's value", r.value(button), geom.Clamp(depth(r.Time()), travel.Low, travel.High), 3e-4)
	}
	r.one(event.ButtonPressed)
	r.one(event.ButtonReleased)
}

func TestHandleLoopsAreRefused(t *testing.T) {
	r := newRig(t)
	a := r.thing(cube(0.1), chest)
	b := r.handle(cube(0.1), geom.At(chest), manipulation.Handle{Axis: up, Parent: a})
	if err := r.AddHandle(a, manipulation.Handle{Axis: up, Parent: b}); err == nil {
		t.Error("two handles are each other's parents")
	}
}
