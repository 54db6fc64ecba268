package manipulation_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func addWeighty(r *simtest.Rig, shape physics.Shape, at geom.Vec3, mass float64) physics.BodyID {
	return r.Add(shape, at, func(def *heft.BodyDef) { def.Grabbable, def.Grab.Physical, def.Mass = true, true, mass })
}

// trail carries a cube sideways at 1 m/s, from a standing start. It returns the
// cube's greatest distance from its place, and its offset at the end.
func trail(t *testing.T, rate, mass float64, both bool) (worst float64, last geom.Vec3) {
	t.Helper()
	r := simtest.NewAt(t, rate)
	box := addWeighty(r, simtest.Cube(0.2), simtest.Chest, mass)
	r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position.X, right.Grip = simtest.Chest.X+t, 1
		if both {
			f.Hands[xrinput.Left] = *right
			f.Hands[xrinput.Left].Pose.Position.X -= 0.1
			right.Pose.Position.X += 0.1
		}
	})
	for r.Time() < 1.5 {
		r.Advance()
		last = r.State(box).Centre.Sub(simtest.Chest.Add(geom.V(r.Time(), 0, 0)))
		worst = max(worst, last.Len())
	}
	r.Want(0, event.GripEnded)
	t.Logf("%v Hz, %v kg, both hands %v: at worst %.4f m, and then %.4f", rate, mass, both, worst, last)
	return worst, last
}

func TestLightBodyKeepsUpAndHeavyOneLagsAndSags(t *testing.T) {
	for _, rate := range []float64{30, 90, 240} {
		worst, _ := trail(t, rate, 0.5, false)
		simtest.About(t, "the light body's distance", worst, 0, 0.01)
		_, one := trail(t, rate, 20, false)
		_, two := trail(t, rate, 20, true)
		simtest.About(t, "the sag in one hand", one.Y, -20*simtest.Gravity/4000, 0.002)
		simtest.About(t, "the sag in two", two.Y, -20*simtest.Gravity/8000, 0.002)
		if !(one.X < -0.05 && two.X < -0.01 && two.X > one.X/2) {
			t.Errorf("it lags by %v m in one hand, and %v m in two", -one.X, -two.X)
		}
	}
}

func TestBodyTooHeavyForTheWristDroopsAndComesToRest(t *testing.T) {
	r := simtest.New(t)
	box := addWeighty(r, simtest.Cube(0.4), simtest.Chest.Add(geom.V(0.2, 0, 0)), 20)
	r.Join(simtest.Squeeze)
	r.RunTo(4)
	state := r.State(box)
	simtest.About(t, "its spin", state.Spin.Len(), 0, 0.02)
	simtest.About(t, "its lever", state.Pose.Rotation.Rotate(geom.V(0.2, 0, 0)).X, 20/(20*simtest.Gravity), 0.01) // m·g·x is the wrist's torque
}

func TestWallStopsAPhysicalHoldWithoutJitter(t *testing.T) {
	for _, mass := range []float64{0.02, 0.5, 5, 20} {
		for _, offset := range []geom.Vec3{{}, {X: 0.03, Y: 0.02, Z: 0.05}} {
			r := simtest.New(t)
			r.Wall(wallShape, wallAt)
			box := addWeighty(r, simtest.Cube(0.1), simtest.Chest, mass)
			r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
				right.Pose.Position, right.Grip = simtest.Chest.Add(offset).Add(geom.V(0, 0, -min(t, 0.5))), 1
			})
			r.RunTo(1.2)
			first, wander := r.State(box).Centre, 0.0
			for range 90 {
				r.Advance()
				wander = max(wander, r.State(box).Centre.Dist(first))
			}
			t.Logf("%v kg, held at %v: z = %.4f, wanders %.2g m", mass, offset, first.Z, wander)
			simtest.About(t, "z", first.Z, -0.45, 0.005)
			simtest.About(t, "its wander", wander, 0, 0.0005)
		}
	}
}

func TestPhysicalHoldLetGoThroughAWallStaysOnThisSide(t *testing.T) {
	for _, way := range []float64{0.165, 0.2, 0.5} {
		for _, speed := range []float64{0.3, 1} {
			r := simtest.New(t)
			r.Wall(wallShape, wallAt)
			box := addWeighty(r, simtest.Cube(0.1), simtest.Chest, 1)
			r.Join(push(way, speed, true))
			r.RunTo(way/speed + 0.1)
			simtest.About(t, "its speed", r.One(event.ObjectDropped).Speed, 0, 0.3)
			simtest.About(t, "z", r.State(box).Centre.Z, -0.45, 0.03)
		}
	}
}

func TestPhysicalHoldBreaksAMetreBehindWithoutAThrow(t *testing.T) {
	r := simtest.New(t)
	r.Wall(wallShape, wallAt)
	addWeighty(r, simtest.Cube(0.1), simtest.Chest, 1)
	r.Join(push(2, 1, true))
	r.RunTo(2.5)
	simtest.About(t, "the time", r.One(event.GripEnded).Time, 1.15, 0.02)
	r.WantForcedDrop(r.One(event.GripEnded).Time, event.Cancelled)
}

func TestHeavyBodyIsThrownSlowerThanTheHandAndALightOneAsFast(t *testing.T) {
	for mass, want := range map[float64][2]float64{0.145: {5.99, 6.01}, 20: {0.5, 4}} {
		r := simtest.New(t)
		addWeighty(r, simtest.Cube(0.1), simtest.Chest, mass)
		r.Join(push(0.9, 6, true))
		r.RunTo(0.2)
		if speed := r.One(event.ObjectThrown).Speed; speed < want[0] || speed > want[1] {
			t.Errorf("%v kg leaves at %v m/s, want %v", mass, speed, want)
		}
	}
}

func TestTeleportBringsAPhysicalHoldAlongWithinItsSolidHolder(t *testing.T) {
	r := simtest.New(t)
	r.Wall(wallShape, geom.V(0, 1.5, -5))
	box := addWeighty(r, simtest.Cube(0.1), simtest.Chest, 1)
	r.JoinAs(heft.PlayerDef{Settings: hands.Settings{Solid: true}}, func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		f.Origin.Position.Z, right.Grip = -10*simtest.Closed(t, 0.5, 9), simtest.Closed(t, 0, 0.52)
	})
	r.RunTo(0.45)
	before := r.State(box).Centre
	r.RunTo(0.6)
	dropped := r.One(event.ObjectDropped)
	simtest.Near(t, "the release", dropped.Position, before.Add(geom.V(0, 0, -10)), 0.001)
	simtest.About(t, "its speed", dropped.Speed, 0, 0.05)
}

func TestHoldersFeelImpacts(t *testing.T) {
	for _, physical := range []bool{false, true} {
		r := simtest.New(t)
		r.Wall(wallShape, wallAt)
		r.Add(simtest.Cube(0.1), simtest.Chest, func(def *heft.BodyDef) { def.Grabbable, def.Grab.Physical = true, physical })
		r.Join(push(0.25, 2, true))
		r.RunTo(0.12)
		cue := r.Want(2, event.Haptic)[1]
		if simtest.About(t, "the strength", cue.Strength, 0.4, 0.05); cue.Reason != event.CueImpact || cue.Hand != xrinput.Right || cue.Duration == 0 {
			t.Errorf("physical: %v; the cue is %+v", physical, cue)
		}
	}
}

func TestALightHandleCarriesAWeightOnARope(t *testing.T) {
	for _, kg := range [][2]float64{{0.02, 2}, {0.1, 10}, {0.05, 0.3}} {
		r := simtest.NewAt(t, 90)
		below := simtest.Chest.Add(geom.V(0, -0.5, 0))
		handle := addWeighty(r, physics.Sphere{Radius: 0.02}, simtest.Chest, kg[0])
		weight := r.Add(physics.Sphere{Radius: 0.04}, below, func(def *heft.BodyDef) { def.Mass = kg[1] })
		rope := physics.JointDef{Kind: physics.Distance, A: handle, B: weight, Anchor: simtest.Chest, AnchorB: below}
		rope.Limit = physics.Limit{Enabled: true, High: 0.5}
		if _, err := r.World().AddJoint(rope); err != nil {
			t.Fatal(err)
		}
		r.Join(func(_ float64, _ *xrinput.Frame, right *xrinput.Controller) { right.Grip = 1 })
		for r.Time() < 2 {
			r.Advance()
		}
		const stiffness = 4000
		sag, want := simtest.Chest.Y-r.State(handle).Centre.Y, (kg[0]+kg[1])*9.81/stiffness
		if sag < 0.9*want || sag > 1.1*want {
			t.Errorf("%g kg that carries %g kg sags by %.4f m, want %.4f", kg[0], kg[1], sag, want)
		}
	}
}

func TestAHeldRodThatIsDraggedOverATableDoesNotRollInTheHand(t *testing.T) {
	for _, rod := range []physics.Shape{physics.Capsule{Radius: 0.004, Length: 0.7}, physics.Cylinder{Radius: 0.004, Height: 0.17}} {
		r := simtest.NewAt(t, 90)
		r.Add(physics.Box{Size: geom.V(3, 0.04, 3)}, simtest.Chest.Add(geom.V(0, -0.42, 0)), func(def *heft.BodyDef) { def.Motion = physics.Static })
		id := r.Add(rod, simtest.Chest, func(def *heft.BodyDef) {
			def.Grabbable, def.Grab.Physical, def.Mass = true, true, 0.02
			def.Rotation = geom.AxisAngle(geom.V(1, 0, 0), 1.4)
		})
		r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
			right.Pose.Position, right.Grip = simtest.Chest.Add(geom.V(0.3*math.Sin(4*t), -0.45*min(t, 1), 0)), 1
		})
		spin, depth := 0.0, 0.0
		for r.Time() < 3 {
			r.Advance()
			spin = max(spin, r.State(id).Spin.Len())
			for _, c := range r.World().Contacts(nil) {
				depth = max(depth, c.Depth)
			}
		}
		if spin > 30 || depth > 0.002 || len(r.Holders(nil, id)) == 0 {
			t.Errorf("%T: spun at %.0f rad/s and sank by %.4f m, with %d holders at the end", rod, spin, depth, len(r.Holders(nil, id)))
		}
	}
}
