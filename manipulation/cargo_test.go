package manipulation_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// addTray adds a tray that lies at the hand, on a shelf.
func addTray(r *simtest.Rig, change func(*heft.BodyDef)) physics.BodyID {
	r.Wall(physics.Box{Size: geom.V(1, 0.1, 0.4)}, simtest.Chest.Add(geom.V(0, -0.06, 0)))
	return r.Add(physics.Box{Size: geom.V(0.3, 0.02, 0.3)}, simtest.Chest, func(def *heft.BodyDef) {
		def.Grabbable, def.Mass = true, 0.5
		change(def)
	})
}

func addBlock(r *simtest.Rig, offset geom.Vec3) physics.BodyID {
	return r.Add(simtest.Cube(0.06), simtest.Chest.Add(offset), func(def *heft.BodyDef) { def.Mass = 0.1 })
}

func TestATeleportTakesWhatLiesOnAHeldBodyAndLeavesWhatStandsBesideIt(t *testing.T) {
	for _, physical := range []bool{false, true} {
		r := simtest.New(t)
		tray := addTray(r, func(def *heft.BodyDef) { def.Grab.Physical = physical })
		load := []physics.BodyID{addBlock(r, geom.V(0.05, 0.04, 0)), addBlock(r, geom.V(0.05, 0.1, 0))}
		beside := addBlock(r, geom.V(0.181, 0.02, 0))
		r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
			right.Grip = 1
			f.Origin.Position.X = 5 * simtest.Closed(t, 0.5, 9)
			f.Origin.Rotation = geom.AxisAngle(simtest.Up, math.Pi/2*simtest.Closed(t, 1, 9))
		})
		r.RunTo(2)
		for i, id := range load {
			what := fmt.Sprintf("physical %v: block %d on the tray", physical, i)
			simtest.Near(t, what, r.State(tray).Pose.Unapply(r.State(id).Centre), geom.V(0.05, 0.04+0.06*float64(i), 0), 0.003)
		}
		simtest.Near(t, "the block beside it", r.State(beside).Centre, simtest.Chest.Add(geom.V(0.181, 0.02, 0)), 0.001)
	}
}

func TestCargoStopsShortOfAWallThatItsHolderIsTeleportedThrough(t *testing.T) {
	r := simtest.New(t)
	addTray(r, func(*heft.BodyDef) {})
	block := addBlock(r, geom.V(0, 0.04, 0))
	r.Wall(physics.Box{Size: geom.V(2, 3, 0.02)}, geom.V(5, 1.5, -0.15))
	r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		right.Grip = 1
		f.Origin.Position.X = 5 * simtest.Closed(t, 0.5, 9)
	})
	r.RunTo(2)
	simtest.Near(t, "the block, on the floor before the wall", r.State(block).Centre, geom.V(5.1, 0.03, -0.08), 0.07)
}

func TestABlendToAGripPointTakesItsCargoAlong(t *testing.T) {
	r := simtest.New(t)
	tray := addTray(r, func(def *heft.BodyDef) { def.Grab.Points = []grip.Point{{Pose: geom.At(geom.Vec3{})}} })
	block := addBlock(r, geom.V(0.05, 0.04, 0))
	r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position, right.Grip = simtest.Chest.Add(geom.V(-0.08, 0.13, 0)), simtest.Closed(t, 0.2, 9)
	})
	for r.Time() < 1 {
		r.Advance()
		simtest.Near(t, "the block on the tray", r.State(tray).Pose.Unapply(r.State(block).Centre), geom.V(0.05, 0.04, 0), 0.002)
	}
	simtest.About(t, "the tray's height", r.State(tray).Centre.Y, simtest.Chest.Y+0.13, 1e-9)
}
