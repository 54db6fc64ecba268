package extent_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/extent"
	"github.com/heftsim/heft/physics"
)

func TestReachIsWhereAFarWallWouldTouch(t *testing.T) {
	hull, err := physics.NewHull([]geom.Vec3{{X: 1}, {Y: 2}, {Z: -0.5}, {X: -0.3, Z: 0.4}})
	if err != nil {
		t.Fatal(err)
	}
	shapes := []physics.Shape{physics.Sphere{Radius: 0.3}, physics.Box{Size: geom.V(1, 2, 3)}, physics.Capsule{Radius: 0.2, Length: 1}, physics.Cylinder{Radius: 0.5, Height: 0.4}, hull}
	shapes = append(shapes, physics.Compound{Parts: []physics.Part{{Shape: shapes[2], Position: geom.V(1, 0, 0), Rotation: geom.AxisAngle(geom.V(1, 1, 0), 1)}, {Shape: hull}}})
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 60 {
		shape, direction := shapes[i%len(shapes)], geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit()
		world, _ := physics.NewWorld(physics.DefaultSettings())
		body, _ := world.AddBody(physics.NewBodyDef(shape))
		wall, _ := world.AddBody(physics.BodyDef{Shape: physics.Plane{}, Motion: physics.Static, Position: direction.Scale(5), Rotation: geom.QuatBetween(geom.V(0, -1, 0), direction)})
		gap, err := world.Gap(body, wall, 10)
		if got := extent.Along(shape, direction); err != nil || math.Abs(got+gap-5) > 1e-6 || got > extent.Radius(shape) {
			t.Errorf("%T reaches %v along %v, with a gap of %v: %v", shape, got, direction, gap, err)
		}
	}
}
