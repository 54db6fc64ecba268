package manipulation_test

import (
	"math"
	"math/rand/v2"
	"os"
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

// A handle's spring starts it swinging, while its parent is struck, tumbles on the floor, and is moved and resized by the host.
func TestSpringKeepsToItsClosedFormHoweverTheParentIsThrownAbout(t *testing.T) {
	const rest, omega = 0.1, 2 * math.Pi
	for seed := range uint64(36) {
		dice := rand.New(rand.NewPCG(seed, 2))
		anyVector := func() geom.Vec3 { return geom.V(dice.NormFloat64(), dice.NormFloat64(), dice.NormFloat64()) }
		r := simtest.NewAt(t, []float64{60, 72, 90, 120}[seed%4])
		parent := r.Add(simtest.Cube(0.8), geom.V(0, 1, 0), func(def *heft.BodyDef) { def.Mass = 5 })
		def := manipulation.Handle{
			Kind: manipulation.HandleKind(seed % 3), Axis: sideways, SecondAxis: geom.V(0, 0, 1), Pivot: geom.V(0, -0.1, 0),
			Parent: parent, Travel: grip.Travel{Hertz: 1, Rest: rest},
		}
		handle := addHandle(r, physics.Box{Size: geom.V(0.03, 0.2, 0.05)}, geom.At(geom.V(0, 1, 0)), def)
		for r.Time() < 2 {
			switch dice.IntN(40) {
			case 0:
				simtest.Must(t, r.World().ApplyImpulseAt(parent, anyVector().Scale(5), r.State(parent).Centre.AddScaled(anyVector(), 0.2)))
			case 1:
				simtest.Must(t, r.World().SetPose(parent, geom.Pose{Position: anyVector().Add(geom.V(0, 5, 0)), Rotation: geom.QuatFromRotationVector(anyVector())}))
				simtest.Must(t, r.World().SetScale(parent, 1+dice.Float64()))
			}
			r.Advance()
			value, scale := rest*(1-math.Cos(omega*r.Time())), r.State(parent).Scale
			want, within := geom.At(sideways.Scale(value)), 0.001
			if def.Kind != manipulation.Slider {
				turn := geom.AxisAngle(sideways, value)
				if def.Kind == manipulation.Joystick {
					turn = turn.Mul(geom.AxisAngle(def.SecondAxis, value))
				}
				want, within = geom.Pose{Position: def.Pivot.Sub(turn.Rotate(def.Pivot)), Rotation: turn}, geom.Radians(0.5)
			}
			local := r.State(parent).Pose.Local(r.State(handle).Pose)
			simtest.About(t, "the value", valueOf(r, handle), value, within)
			simtest.Near(t, "the place on the parent", local.Position.Scale(1/scale), want.Position, 0.001)
			simtest.About(t, "the degrees off", geom.Degrees(local.Rotation.Angle(want.Rotation)), 0, 0.5)
			if t.Failed() {
				t.Fatalf("seed %d, at %v s", seed, r.Time())
			}
		}
	}
}

func TestSleepingHandleFollowsAStaticParentThatTheHostMoves(t *testing.T) {
	r := simtest.New(t)
	cabinet := r.Wall(simtest.Cube(0.5), geom.V(0, 1, 0))
	drawer := addHandle(r, simtest.Cube(0.2), geom.At(geom.V(0, 1, 0.2)), manipulation.Handle{Axis: sideways, Parent: cabinet})
	knob := addHandle(r, simtest.Cube(0.02), geom.At(geom.V(0, 1, 0.32)), manipulation.Handle{Kind: manipulation.Hinge, Axis: sideways, Parent: drawer})
	r.RunTo(1)
	simtest.Must(t, r.World().SetPose(cabinet, geom.Pose{Position: geom.V(5, 1, 0), Rotation: geom.AxisAngle(simtest.Up, math.Pi/2)}))
	r.Advance()
	simtest.Near(t, "the knob", r.State(knob).Centre, geom.V(5.32, 1, 0), 1e-4)
	simtest.Near(t, "its velocity", r.State(knob).Velocity, geom.Vec3{}, 1e-3)
	r.Want(0, event.HandleChanged)
}

func TestImpulseSendsAHandleCoasting(t *testing.T) {
	r := simtest.New(t)
	drawer := addHandle(r, simtest.Cube(0.1), geom.At(simtest.Chest), manipulation.Handle{Axis: sideways, Travel: grip.Travel{Friction: 2}})
	r.RunTo(1)
	simtest.Must(t, r.World().ApplyImpulse(drawer, sideways.Scale(r.State(drawer).Mass)))
	r.RunTo(3)
	if simtest.About(t, "its value", valueOf(r, drawer), 0.25, 0.001); !r.IsAtRest() { // v² ÷ 2f
		t.Error("it has not come to rest")
	}
}

func TestHandPushesAHandleWithItsOwnForceOnly(t *testing.T) {
	for mass, want := range map[float64]float64{20: 0.3, 500: 0.05} {
		r := simtest.New(t)
		at := geom.V(0, 0.3, -0.5)
		ram := addHandle(r, simtest.Cube(0.1), geom.At(at), manipulation.Handle{Axis: sideways})
		r.Add(simtest.Cube(0.8), geom.V(0.5, 0.4, -0.5), func(def *heft.BodyDef) { def.Mass = mass })
		r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Pose.Position, right.Grip = at.AddScaled(sideways, 0.3*min(t, 1)), 1
		})
		r.RunTo(2)
		simtest.About(t, "the ram's value", valueOf(r, ram), want, 0.002)
	}
}

func TestHandleWhoseJointIsRemovedFallsAndLandsOnItsFrame(t *testing.T) {
	r := simtest.New(t)
	r.Wall(simtest.Cube(1), geom.V(0, 0.5, 0))
	lever := addHandle(r, simtest.Cube(0.1), geom.At(geom.V(0, 1.051, 0)), manipulation.Handle{Axis: sideways})
	r.RunTo(1)
	joint, _ := r.World().MountOf(lever)
	simtest.Must(t, r.World().RemoveJoint(joint))
	r.RunTo(2)
	if simtest.Near(t, "the lever", r.State(lever).Centre, geom.V(0, 1.05, 0), 5e-4); r.Tools().IsHandle(lever) {
		t.Error("it is still a handle")
	}
}

// The first release saved this snapshot, and the figures are what that release made of it a second later. It has a drawer
// that coasts in a frame, a wheel past its first turn, a joystick on a turntable with a button on top, and a held lever on a cart.
func TestVersion1HandlesGoOnAsTheyDid(t *testing.T) {
	data, err := os.ReadFile("testdata/handles-v1.bin")
	simtest.Must(t, err)
	var sim, copied heft.Sim
	simtest.Must(t, sim.UnmarshalBinary(data))
	sim.Step()
	data, err = sim.MarshalBinary()
	simtest.Must(t, err)
	simtest.Must(t, copied.UnmarshalBinary(data))
	for sim.Steps() < 135 {
		sim.Step()
		copied.Step()
	}
	if sim.Hash() != copied.Hash() {
		t.Error("a snapshot of the migrated handles goes on differently")
	}
	for name, want := range map[string]struct {
		values   [2]float64
		position geom.Vec3
	}{
		"drawer": {[2]float64{0.45}, geom.V(0, 1, -0.05)},
		"wheel":  {[2]float64{22.34971}, geom.V(1, 1, -0.5)},
		"stick":  {[2]float64{0.34877, 0.34877}, geom.V(1.9394, 1.1383, -0.0411)},
		"button": {[2]float64{}, geom.V(1.9969, 1.2708, -0.0815)},
		"lever":  {[2]float64{0.5236}, geom.V(3, 0.3799, 0.075)},
	} {
		id, _ := sim.BodyNamed(name)
		handle, _ := sim.Handle(id)
		body, _ := sim.World().Body(id)
		simtest.About(t, name+"'s value", handle.Values[0], want.values[0], 1e-4)
		simtest.About(t, name+"'s second value", handle.Values[1], want.values[1], 1e-4)
		simtest.Near(t, name, body.Pose.Position, want.position, 0.001)
		if body.Motion != physics.Dynamic {
			t.Errorf("%s is %v", name, body.Motion)
		}
	}
}
