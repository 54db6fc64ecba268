package manipulation_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

var sideways = geom.V(1, 0, 0)

func addHandle(r *simtest.Rig, shape physics.Shape, at geom.Pose, def manipulation.Handle) physics.BodyID {
	r.T.Helper()
	id := r.Add(shape, at.Position, func(body *heft.BodyDef) { body.Rotation = at.Rotation })
	simtest.Must(r.T, r.AddHandle(id, def))
	return id
}

func valueOf(r *simtest.Rig, id physics.BodyID) float64 {
	state, _ := r.Handle(id)
	return state.Values[0]
}

func TestLeverWorksAlikeOnAParentThatMovesInAnyWay(t *testing.T) {
	for seed := range uint64(40) {
		dice := rand.New(rand.NewPCG(seed, 1))
		anyVector := func() geom.Vec3 { return geom.V(dice.NormFloat64(), dice.NormFloat64(), dice.NormFloat64()) }
		turned, velocity, spin := geom.QuatFromRotationVector(anyVector()), anyVector(), anyVector()
		motion := physics.Motion(seed % 2)
		if seed < 3 {
			turned, velocity, spin, motion = geom.AxisAngle(simtest.Up, float64(seed)*math.Pi/2), geom.Vec3{}, geom.Vec3{}, physics.Static
		}
		fall := 0.0
		if motion == physics.Dynamic {
			fall = simtest.Gravity
		}
		parentAt := func(t float64) geom.Pose {
			return geom.Pose{Position: geom.V(0, 50-fall*t*t/2, 0).AddScaled(velocity, t), Rotation: turned.Turned(spin.Scale(t))}
		}
		r := simtest.New(t)
		parent := r.Add(physics.Sphere{Radius: 0.1}, parentAt(0).Position, func(def *heft.BodyDef) {
			def.Motion, def.Rotation, def.Velocity, def.Spin = motion, turned, velocity, spin
			def.Mass = 1e8 // so that the lever and the hand do not take it off that path
		})
		mount := geom.At(geom.V(0.3, 0, 0))
		lever := addHandle(r, physics.Capsule{Radius: 0.02, Length: 0.6}, parentAt(0).Mul(mount), manipulation.Handle{Kind: manipulation.Hinge, Axis: sideways, Parent: parent})
		r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
			arc := geom.AxisAngle(sideways, geom.Radians(30*min(t, 1)))
			right.Pose.Position, right.Grip = parentAt(t).Mul(mount).Apply(arc.Rotate(simtest.Up.Scale(0.3))), 1
			f.Head.Tracked, right.Tracked = false, t < 1.1 // a hand that is lost drags nothing
		})
		r.RunTo(2)
		simtest.About(t, "the lever's degrees", geom.Degrees(valueOf(r, lever)), 30, 0.2)
		want := parentAt(2).Mul(mount).Mul(geom.Pose{Rotation: geom.AxisAngle(sideways, valueOf(r, lever))})
		simtest.Near(t, "its position", r.State(lever).Pose.Position, want.Position, 1e-3)
		simtest.About(t, "its angle off", r.State(lever).Pose.Rotation.Angle(want.Rotation), 0, 1e-3)
	}
}

func TestWheelWindsSmoothlyToItsLimitWithOneHandOrTwo(t *testing.T) {
	for _, both := range []bool{false, true} {
		r := simtest.New(t)
		travel := grip.Travel{Limited: true, High: geom.Radians(900)}
		wheel := addHandle(r, physics.Cylinder{Radius: 0.2, Height: 0.03}, geom.At(simtest.Chest), manipulation.Handle{Kind: manipulation.Hinge, Axis: simtest.Up, Travel: travel})
		r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
			spoke := geom.AxisAngle(simtest.Up, 2*math.Pi*min(t, 3)).Rotate(sideways.Scale(0.2))
			right.Pose.Position, right.Grip = simtest.Chest.Add(spoke), 1
			if both && t >= 0.5 {
				f.Hands[xrinput.Left] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(simtest.Chest.Sub(spoke))), Grip: 1}
			}
		})
		for r.Time() < 3.2 {
			r.Advance()
			simtest.About(t, "the wheel's degrees", geom.Degrees(valueOf(r, wheel)), min(360*r.Time(), 900), 0.01)
		}
		changes := r.Want(225, event.HandleChanged)
		simtest.About(t, "the last value reported", changes[224].Values[0], travel.High, 1e-9)
	}
}

func TestDoorPushesBodiesAndStopsThem(t *testing.T) {
	r := simtest.New(t)
	at := geom.V(0, 0.5, -1)
	door := addHandle(r, physics.Box{Size: geom.V(1, 1, 0.04)}, geom.At(at), manipulation.Handle{Kind: manipulation.Slider, Axis: geom.V(0, 0, 1)})
	ball := r.Add(physics.Sphere{Radius: 0.05}, geom.V(0, 0.8, -2), func(def *heft.BodyDef) { def.Velocity.Z = 20 })
	crate := r.Add(simtest.Cube(0.2), geom.V(0, 0.1, -0.8), func(*heft.BodyDef) {})
	r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position, right.Grip = at.Add(geom.V(0, 0, 0.3*geom.Clamp(t-1, 0, 1))), simtest.Closed(t, 0, 2.2)
	})
	r.RunTo(4)
	simtest.About(t, "the door's value", valueOf(r, door), 0.3, 1e-9)
	simtest.About(t, "the crate's z", r.State(crate).Centre.Z, -0.58, 0.02)
	if z := r.State(ball).Centre.Z; z > -0.76 {
		t.Errorf("the ball is at z = %v", z)
	}
}

func TestTeleportLetsGoOfAHandleWithoutMovingIt(t *testing.T) {
	r := simtest.New(t)
	drawer := addHandle(r, simtest.Cube(0.1), geom.At(simtest.Chest), manipulation.Handle{Axis: sideways})
	r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		f.Origin.Position.X, right.Grip = 3*simtest.Closed(t, 0.5, 9), 1
	})
	r.RunTo(1)
	if ended := r.One(event.GripEnded); ended.Reason != event.Cancelled || valueOf(r, drawer) != 0 || !r.IsAtRest() {
		t.Errorf("it ended as %+v, at the value %v", ended, valueOf(r, drawer))
	}
}

func TestKnobOnADoorDoesNotPushTheCabinetThatCarriesBoth(t *testing.T) {
	r := simtest.New(t)
	at := geom.V(0, 0.25, -1)
	cabinet, door := r.Thing(simtest.Cube(0.5), at), r.Thing(simtest.Cube(0.1), at.AddScaled(sideways, 0.25))
	addHandle(r, simtest.Cube(0.1), geom.At(at.AddScaled(sideways, 0.27)), manipulation.Handle{Axis: simtest.Up, Parent: door})
	simtest.Must(t, r.AddHandle(door, manipulation.Handle{Axis: simtest.Up, Parent: cabinet}))
	r.RunTo(2)
	if simtest.Near(t, "the cabinet", r.State(cabinet).Centre, at, 0.001); !r.IsAtRest() {
		t.Error("it has not come to rest")
	}
}

func TestButtonFollowsASlowHandDownAndUp(t *testing.T) {
	r := simtest.New(t)
	travel := grip.Travel{Limited: true, High: 0.02, Hertz: 20, DampingRatio: 1}
	button := addHandle(r, simtest.Cube(0.04), geom.At(simtest.Chest), manipulation.Handle{Kind: manipulation.Button, Axis: simtest.Up.Neg(), Travel: travel})
	depth := func(t float64) float64 { return 0.03*min(t, 2-t) - 0.005 }
	r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position.Y += 0.02 + manipulation.PressRadius - depth(t)
	})
	for r.Time() < 2 {
		r.Advance()
		simtest.About(t, "the button's value", valueOf(r, button), geom.Clamp(depth(r.Time()), travel.Low, travel.High), 3e-4)
	}
	r.One(event.ButtonPressed)
	r.One(event.ButtonReleased)
}

func TestHandleLoopsAreRefused(t *testing.T) {
	r := simtest.New(t)
	a := r.Thing(simtest.Cube(0.1), simtest.Chest)
	b := addHandle(r, simtest.Cube(0.1), geom.At(simtest.Chest), manipulation.Handle{Axis: simtest.Up, Parent: a})
	if err := r.AddHandle(a, manipulation.Handle{Axis: simtest.Up, Parent: b}); err == nil {
		t.Error("two handles are each other's parents")
	}
}

func TestLateFramesDoNotSpeedUpWhatAHandleHits(t *testing.T) {
	for _, late := range []int{1, 6} {
		r := simtest.New(t)
		at := geom.V(0, 0.06, -0.5)
		ram := addHandle(r, simtest.Cube(0.1), geom.At(at), manipulation.Handle{Axis: sideways})
		ball := r.Add(physics.Sphere{Radius: 0.05}, geom.V(0.5, 0.05, -0.5), func(*heft.BodyDef) {})
		hand := simtest.Actor{Gesture: func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Pose.Position, right.Grip = at.AddScaled(sideways, min(t, 0.8)), 1
		}}
		player, err := r.AddPlayer(heft.PlayerDef{})
		simtest.Must(t, err)
		fastest, fed := 0.0, 0
		for step := 1; step <= 180; step++ {
			for ; fed <= step && (step%late == 0 || step < 9); fed++ {
				simtest.Must(t, r.Feed(player, new(hand.Frame(float64(fed)/90))))
			}
			r.Step()
			fastest = max(fastest, r.State(ball).Velocity.Len())
		}
		simtest.About(t, "the ball's greatest speed", fastest, 1.2, 0.3)
		simtest.About(t, "the ram's value", valueOf(r, ram), 0.8, 1e-6)
	}
}
