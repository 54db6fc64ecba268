package manipulation_test

import (
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// The wall's near face is at z = −0.5, so a 0.1 m cube touches it at z = −0.45.
var (
	wallShape = physics.Box{Size: geom.V(4, 3, 0.05)}
	wallAt    = geom.V(0, 1.5, -0.525)
)

// push moves the hand forward by a way at a speed, and opens it as it gets there.
func push(way, speed float64, withHead bool) simtest.Gesture {
	return func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position.Z -= speed * t
		right.Grip, f.Head.Tracked = simtest.Closed(t, 0, way/speed), withHead
	}
}

func TestBodyLetGoInOrBeyondAWallReturnsAtRest(t *testing.T) {
	mesh, err := physics.NewMesh([]geom.Vec3{{X: -9, Y: -5, Z: 0.025}, {X: 9, Y: -5, Z: 0.025}, {Y: 9, Z: 0.025}}, [][3]int32{{0, 1, 2}})
	simtest.Must(t, err)
	for _, wall := range []physics.Shape{wallShape, mesh} {
		for _, way := range []float64{0.18, 0.225, 0.29, 0.45, 1.5} {
			for _, speed := range []float64{0.3, 2, 20} {
				for _, withHead := range []bool{true, false} {
					r := simtest.New(t)
					r.Wall(wall, wallAt)
					box := r.Thing(simtest.Cube(0.1), simtest.Chest)
					r.Join(push(way, speed, withHead))
					r.RunTo(way/speed + 1.5)

					dropped := r.One(event.ObjectDropped)
					centreIsIn := way > 0.2 || speed == 20 && dropped.Blocked // The first frame at that speed puts it on the very surface.
					if z := dropped.Position.Z; z < -0.456 || z > -0.45+speed/90 || dropped.Speed > 1e-9 || dropped.Blocked != centreIsIn || r.State(box).Centre.Z < -0.456 {
						t.Errorf("%T, %v m at %v m/s, head %v: let go at z = %v and %v m/s, ends at %v", wall, way, speed, withHead, z, dropped.Speed, r.State(box).Centre)
					}
				}
			}
		}
	}
}

func TestBodyPushedThroughALowWallReturnsButOneLiftedOverStays(t *testing.T) {
	for lift, wantZ := range map[float64]float64{0: -0.45, 0.3: -1.2} {
		r := simtest.New(t)
		r.Wall(physics.Box{Size: geom.V(4, 1.3, 0.05)}, geom.V(0, 0.65, wallAt.Z))
		r.Thing(simtest.Cube(0.1), simtest.Chest)
		r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
			push(0.9, 0.3, true)(t, f, right)
			right.Pose.Position.Y += min(lift, t, max(0, 2.5-t))
		})
		r.RunTo(3.1)
		simtest.About(t, "z", r.One(event.ObjectDropped).Position.Z, wantZ, 0.006)
	}
}

func TestBodySwungThroughAPostIsThrownAsUsual(t *testing.T) {
	r := simtest.New(t)
	r.Wall(physics.Cylinder{Radius: 0.03, Height: 3}, simtest.Chest.Add(geom.V(-0.25, 0, 0)))
	r.Thing(simtest.Cube(0.1), simtest.Chest)
	r.Join(simtest.Toss(geom.V(-2, 0, 0)))
	r.RunTo(0.4)
	simtest.Near(t, "velocity", r.One(event.ObjectThrown).Velocity, geom.V(-2, 0, 0), 1e-6)
}

func TestBodyPulledBackOutOfAWallIsThrownAsUsual(t *testing.T) {
	r := simtest.New(t)
	r.Wall(wallShape, wallAt)
	r.Thing(simtest.Cube(0.1), simtest.Chest)
	r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position.Z -= min(t, 1-t)
		right.Grip = simtest.Closed(t, 0, 1)
	})
	r.RunTo(1.1)
	simtest.Near(t, "velocity", r.One(event.ObjectThrown).Velocity, geom.V(0, 0, 1), 1e-6)
}

func TestWallThatABodyIgnoresDoesNotSendItBack(t *testing.T) {
	r := simtest.New(t)
	r.Add(wallShape, wallAt, func(def *heft.BodyDef) { def.Motion, def.Layer = physics.Static, 3 })
	r.Add(simtest.Cube(0.1), simtest.Chest, func(def *heft.BodyDef) { def.Grabbable, def.Ignores = true, 1<<3 })
	r.Join(push(0.5, 2, true))
	r.RunTo(0.3)
	simtest.About(t, "z", r.One(event.ObjectThrown).Position.Z, -0.8, 1e-9)
}

func TestBodyCarriedOutOfSightUnderATableStaysThere(t *testing.T) {
	r := simtest.New(t)
	r.Wall(physics.Box{Size: geom.V(2, 0.05, 1)}, geom.V(0, 1.35, -0.8))
	r.Thing(simtest.Cube(0.1), simtest.Chest)
	r.Join(push(0.6, 0.4, true))
	r.RunTo(1.6)
	simtest.About(t, "z", r.One(event.ObjectDropped).Position.Z, -0.9, 0.005)
}

func TestTeleportPastAWallBringsTheBodyAlongAtRest(t *testing.T) {
	r := simtest.New(t)
	r.Wall(wallShape, geom.V(0, 1.5, -5))
	inTheWay := r.Add(simtest.Cube(1.5), geom.V(0.2, 0.75, -7), func(*heft.BodyDef) {})
	box := r.Add(simtest.Cube(0.1), simtest.Chest, func(def *heft.BodyDef) { def.Grabbable, def.Mass, def.ReportContacts = true, 1, true })
	r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		f.Origin.Position.Z, right.Grip = -10*simtest.Closed(t, 0.5, 9), simtest.Closed(t, 0, 0.52)
	})
	r.RunTo(0.6)
	dropped := r.One(event.ObjectDropped)
	simtest.Near(t, "the release", dropped.Position, simtest.Chest.Add(geom.V(0, 0, -10)), 1e-9)
	simtest.About(t, "its speed", dropped.Speed, 0, 1e-9)
	simtest.Near(t, "the velocity since", r.State(box).Velocity, simtest.Up.Scale(-simtest.Gravity*0.08), 1e-4)
	simtest.Near(t, "the body in the way", r.State(inTheWay).Centre, geom.V(0.2, 0.75, -7), 0.003)
	r.Want(0, event.ContactBegin)
}

func TestTeleportThatPutsTheHandThroughAWallLetsGoOnTheHeadsSide(t *testing.T) {
	r := simtest.New(t)
	r.Wall(wallShape, geom.V(0, 1.5, -10.2))
	r.Thing(simtest.Cube(0.1), simtest.Chest)
	r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		f.Origin.Position.Z, right.Grip = -10*simtest.Closed(t, 0.5, 9), simtest.Closed(t, 0, 0.7)
	})
	r.RunTo(0.8)
	simtest.About(t, "z", r.One(event.ObjectDropped).Position.Z, -10.125, 0.006)
}
