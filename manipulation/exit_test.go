package manipulation_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// bring moves the hand by a way in a second, and opens it 0.3 s later. All the while it also drifts.
func bring(way, drift geom.Vec3) simtest.Gesture {
	return func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position = right.Pose.Position.AddScaled(way, min(t, 1)).AddScaled(drift, t)
		right.Grip = simtest.Closed(t, 0, 1.3)
	}
}

// tiledFloor returns a level mesh of 4 m square, whose triangles are smaller than what is pressed into it.
func tiledFloor(t *testing.T) physics.Shape {
	t.Helper()
	const n = 161
	var corners []geom.Vec3
	var triangles [][3]int32
	for i := range int32(n * n) {
		corners = append(corners, geom.V(float64(i%n)/40-2, 0, float64(i/n)/40-2))
		if i%n > 0 && i/n > 0 {
			triangles = append(triangles, [3]int32{i, i - 1, i - n}, [3]int32{i - 1, i - n - 1, i - n})
		}
	}
	mesh, err := physics.NewMesh(corners, triangles)
	simtest.Must(t, err)
	return mesh
}

func TestBodyLetGoPartlyInASurfaceKeepsItsPlaceAndVelocityAlongIt(t *testing.T) {
	slab := physics.Box{Size: geom.V(4, 1, 4)}
	mesh := tiledFloor(t)
	surfaces := map[string]func(r *simtest.Rig){
		"box":   func(r *simtest.Rig) { r.Wall(slab, geom.V(0, 0.5, 0)) },
		"plane": func(r *simtest.Rig) { r.Wall(physics.Plane{}, geom.V(0, 1, 0)) },
		"mesh":  func(r *simtest.Rig) { r.Wall(mesh, geom.V(0, 1, 0)) },
		"kinematic": func(r *simtest.Rig) {
			r.Add(slab, geom.V(0, 0.5, 0), func(def *heft.BodyDef) { def.Motion = physics.Kinematic })
		},
		"dynamic": func(r *simtest.Rig) { r.Add(slab, geom.V(0, 0.5, 0), withMass(300)) },
	}
	atEachRate(t, func(t *testing.T, rate float64) {
		t.Helper()
		for name, addSurface := range surfaces {
			for _, shape := range []physics.Shape{simtest.Cube(0.1), physics.Sphere{Radius: 0.05}, physics.Cylinder{Radius: 0.04, Height: 0.1}} {
				for _, depth := range []float64{0.008, 0.045} {
					r := simtest.NewAt(t, rate)
					addSurface(r)
					body := r.Thing(shape, simtest.Chest)
					r.Join(bring(geom.V(0, 1.05-depth-simtest.Chest.Y, 0), geom.V(-1, 0, 0)))
					r.RunTo(1.32)
					e := r.One(event.ObjectThrown)
					want := geom.V(simtest.Chest.X-1.3, 1.05, simtest.Chest.Z)
					if e.Position.Dist(want) > 5e-4 || e.Velocity.Dist(geom.V(-1, 0, 0)) > 0.01 || e.Blocked || math.Abs(r.State(body).Centre.Y-1.05) > 0.002 {
						t.Errorf("a %T, %v m into a %s, leaves from %v at %v", shape, depth, name, e.Position, e.Velocity)
					}
				}
			}
		}
	})
}

func TestBodyLetGoInACornerLeavesAllItsWalls(t *testing.T) {
	r := simtest.New(t)
	r.Wall(wallShape, wallAt)
	r.Wall(physics.Box{Size: geom.V(0.1, 3, 4)}, geom.V(0.55, 1.5, 0))
	r.Thing(simtest.Cube(0.1), simtest.Chest)
	r.Join(bring(geom.V(0.46, 0.03, -0.48).Sub(simtest.Chest), geom.Vec3{}))
	r.RunTo(1.4)
	simtest.Near(t, "the release", r.One(event.ObjectDropped).Position, geom.V(0.45, 0.05, -0.45), 2e-4)
}

func TestBallLetGoInAGrooveRisesAlongItsMiddle(t *testing.T) {
	r := simtest.New(t)
	for _, side := range []float64{-1, 1} { // The faces are 20° from upright.
		r.Add(physics.Plane{}, geom.V(simtest.Chest.X, 0.5, 0), func(def *heft.BodyDef) {
			def.Motion = physics.Static
			def.Rotation = geom.AxisAngle(geom.V(0, 0, side), geom.Radians(70))
		})
	}
	r.Thing(physics.Sphere{Radius: 0.05}, simtest.Chest)
	r.Join(bring(geom.V(0, 0.58-simtest.Chest.Y, 0), geom.Vec3{}))
	r.RunTo(1.4)
	simtest.Near(t, "the release", r.One(event.ObjectDropped).Position, geom.V(simtest.Chest.X, 0.5+0.05/geom.Sin(geom.Radians(20)), simtest.Chest.Z), 5e-4)
}

func TestBodyLetGoLowInASafeDoesNotLeaveThroughTheFloor(t *testing.T) {
	r := simtest.New(t)
	safe := r.Add(simtest.Cube(0.8), geom.V(0, 0.4, -1), withMass(500))
	r.Thing(simtest.Cube(0.1), simtest.Chest)
	r.Join(bring(geom.V(0.1, 0.06, -1).Sub(simtest.Chest), geom.Vec3{}))
	r.RunTo(2)
	simtest.Near(t, "the release", r.One(event.ObjectDropped).Position, geom.V(0.45, 0.06, -1), 0.003)
	simtest.Near(t, "the safe", r.State(safe).Centre, geom.V(0, 0.4, -1), 0.003)
}

func TestTrayLetGoInATableRisesWithItsRiderAndItsLoad(t *testing.T) {
	r := simtest.New(t)
	r.Wall(physics.Box{Size: geom.V(2, 1, 2)}, geom.V(0, 0.5, 0))
	tray := r.Thing(physics.Box{Size: geom.V(0.4, 0.01, 0.4)}, simtest.Chest)
	addRider(r, tray, physics.Box{Size: geom.V(0.3, 0.1, 0.3)}, 0.2, geom.At(geom.V(0, -0.055, 0)))
	coin := r.Add(physics.Box{Size: geom.V(0.03, 0.004, 0.03)}, simtest.Chest.Add(geom.V(0.18, 0.007, 0.18)), withMass(0.01))
	r.Join(bring(geom.V(0, 1.065-simtest.Chest.Y, 0), geom.Vec3{}))
	r.RunTo(2)
	simtest.About(t, "the tray's height", r.One(event.ObjectDropped).Position.Y, 1.105, 2e-4)
	simtest.Near(t, "the coin", r.State(tray).Pose.Unapply(r.State(coin).Centre), geom.V(0.18, 0.007, 0.18), 0.002)
}

func TestPaddleLetGoAsItHitsABallKeepsItsSpeed(t *testing.T) {
	r := weightlessAt(t, 90)
	r.Thing(simtest.Cube(0.1), simtest.Chest)
	r.Add(physics.Sphere{Radius: 0.05}, simtest.Chest.Add(geom.V(0, 0, -2.05)), withMass(0.01))
	r.Join(simtest.Toss(geom.V(0, 0, -6)))
	r.RunTo(0.4)
	simtest.Near(t, "the throw", r.One(event.ObjectThrown).Velocity, geom.V(0, 0, -6), 1e-6)
}

// The reference tries 400 directions, in steps of 2 mm.
func TestExitIsClearAndAsShortAsASlowSearchFinds(t *testing.T) {
	moved := 0
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 20))
		direction := func() geom.Vec3 {
			return geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit()
		}
		r := weightlessAt(t, 90)
		goal := simtest.Chest.Add(geom.V(0, 0, -1))
		for range 3 {
			r.Add(simtest.Cube(0.2), goal.AddScaled(direction().Add(geom.V(0, 0, -1)).Unit(), 0.17), func(def *heft.BodyDef) {
				def.Motion = physics.Static
				def.Rotation = geom.AxisAngle(direction(), 1)
			})
		}
		shape := []physics.Shape{simtest.Cube(0.15), physics.Capsule{Radius: 0.03, Length: 0.3}, physics.Cylinder{Radius: 0.1, Height: 0.1}}[seed%3]
		r.Thing(shape, simtest.Chest)
		r.Join(bring(geom.V(0, 0, -1), geom.Vec3{}))
		r.RunTo(1.32)
		e := r.One(event.ObjectDropped)
		depthAt := func(at geom.Vec3) float64 {
			found, err := r.World().Penetration(physics.Probe{Shape: shape, Pose: geom.At(at)}, physics.Filter{SkipDynamic: true})
			simtest.Must(t, err)
			return found.Depth
		}
		if depthAt(goal) <= 0.005 || e.Blocked {
			continue
		}
		moved++
		shortest := 0.5
		for range 400 {
			way := direction()
			for shortest > 0.002 && depthAt(goal.AddScaled(way, shortest-0.002)) == 0 {
				shortest -= 0.002
			}
		}
		if depthAt(e.Position) > 1e-4 || e.Position.Dist(goal) > 1.1*shortest {
			t.Errorf("seed %d: it moves %v m, not %v, and is still %v m deep", seed, e.Position.Dist(goal), shortest, depthAt(e.Position))
		}
	}
	if moved < 40 {
		t.Errorf("only %d were moved out", moved)
	}
}
