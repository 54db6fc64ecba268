package mesh

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// support returns how far the vertices of some parts reach along a direction, placed as the shaders place them.
func support(parts []Part, direction geom.Vec3) float64 {
	farthest := math.Inf(-1)
	for _, part := range parts {
		for _, v := range part.Mesh.Vertices {
			local := vector(v.Position).Mul(part.Size).Add(geom.V(0, part.Stretch*float64(v.End), 0))
			farthest = max(farthest, part.Pose.Position.Add(part.Pose.Rotation.Unit().Rotate(local)).Dot(direction))
		}
	}
	return farthest
}

func TestEveryShapeIsDrawnWhereItCollides(t *testing.T) {
	points := []geom.Vec3{{X: 1}, {Y: 2}, {Z: -0.5}, {X: -0.3, Z: 0.4}}
	hull, hullErr := physics.NewHull(points)
	surface, surfaceErr := physics.NewMesh(points, [][3]int32{{0, 1, 2}, {0, 1, 3}, {1, 2, 3}})
	if hullErr != nil || surfaceErr != nil {
		t.Fatal(hullErr, surfaceErr)
	}
	capsule := physics.Capsule{Radius: 0.2, Length: 1}
	turn := geom.AxisAngle(geom.V(1, 1, 0), 1)
	inner := physics.Compound{Parts: []physics.Part{{Shape: capsule, Position: geom.V(1, 0, 0), Rotation: turn}, {Shape: hull}}}
	nested := physics.Compound{Parts: []physics.Part{{Shape: inner, Position: geom.V(0, 0, 2), Rotation: turn}}}

	cache := Cache{MaxTriangles: 2}
	random := rand.New(rand.NewPCG(1, 1))
	for _, shape := range []physics.Shape{
		physics.Sphere{Radius: 0.3}, physics.Box{Size: geom.V(1, 2, 3)}, capsule, physics.Cylinder{Radius: 0.5, Height: 0.4}, hull, surface, nested,
	} {
		parts := cache.Parts(shape)
		if again := cache.Parts(shape); again[0].Mesh != parts[0].Mesh {
			t.Errorf("%T is meshed twice", shape)
		}
		for range 20 {
			direction := geom.V(random.NormFloat64(), random.NormFloat64(), random.NormFloat64()).Unit()
			// The facets of a round shape lie a little inside it.
			if drawn, want := support(parts, direction), physics.Support(shape, direction); drawn > want+1e-6 || drawn < want-0.005 {
				t.Errorf("%T is drawn out to %v along %v, but reaches %v", shape, drawn, direction, want)
			}
		}
	}
}
