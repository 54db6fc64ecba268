package physics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func TestSupportIsWhereAFarWallWouldTouch(t *testing.T) {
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
		if got := physics.Support(shape, direction); err != nil || math.Abs(got+gap-5) > 1e-6 {
			t.Errorf("%T reaches %v along %v, with a gap of %v: %v", shape, got, direction, gap, err)
		}
	}
}

func TestBoundsAreTheSmallestBox(t *testing.T) {
	mesh, err := physics.NewMesh([]geom.Vec3{{X: 1, Y: 2, Z: 3}, {X: 4, Y: 2, Z: 3}, {X: 1, Y: 5, Z: -6}}, [][3]int32{{0, 1, 2}})
	if err != nil {
		t.Fatal(err)
	}
	lying := physics.Part{Shape: physics.Capsule{Radius: 1, Length: 4}, Position: geom.V(0, 5, 0), Rotation: geom.AxisAngle(geom.V(0, 0, 1), math.Pi/2)}
	for _, c := range []struct {
		shape     physics.Shape
		low, high geom.Vec3
	}{
		{physics.Cylinder{Radius: 1, Height: 6}, geom.V(-1, -3, -1), geom.V(1, 3, 1)},
		{physics.Compound{Parts: []physics.Part{lying}}, geom.V(-3, 4, -1), geom.V(3, 6, 1)},
		{mesh, geom.V(1, 2, -6), geom.V(4, 5, 3)},
		{physics.Plane{}, geom.V(-physics.MaxSize, 0, -physics.MaxSize), geom.V(physics.MaxSize, 0, physics.MaxSize)},
	} {
		if low, high := physics.Bounds(c.shape); low.Dist(c.low) > 1e-9 || high.Dist(c.high) > 1e-9 {
			t.Errorf("%T reaches from %v to %v, want %v to %v", c.shape, low, high, c.low, c.high)
		}
	}
}

func TestAShapeIsMadeAgainFromItsKindAndDimensions(t *testing.T) {
	for _, shape := range []physics.Shape{
		physics.Sphere{Radius: 1}, physics.Box{Size: geom.V(1, 2, 3)}, physics.Capsule{Radius: 1, Length: 2}, physics.Cylinder{Radius: 1, Height: 2}, physics.Plane{},
	} {
		kind, err := physics.KindOf(shape)
		if err != nil {
			t.Fatal(err)
		}
		used := 0
		again, err := kind.FromDimensions(func() float64 {
			used++
			return physics.Dimensions(shape)[used-1]
		})
		if again != shape || err != nil {
			t.Errorf("a %v, %+v, has become %+v (%v)", kind, shape, again, err)
		}
	}
	if shape, err := (physics.MeshKind + 1).FromDimensions(nil); err == nil {
		t.Errorf("an unknown kind makes %+v", shape)
	}
}
