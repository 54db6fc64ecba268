package collide

import (
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
)

// castRay casts a ray at any shape. A triangle must be all of its mesh.
func castRay(shape *Convex, origin, direction geom.Vec3, limit float64) (distance float64, normal geom.Vec3, found bool) {
	if shape.Kind != Triangle {
		return shape.Ray(origin, direction, limit)
	}
	hit, found := new(MeshSearch).CastSphere(shape.Facet.mesh, origin, direction, 0, limit)
	return hit.Distance, hit.Normal, found
}

// The reference is the general cast, which knows nothing of the kinds of shape.
func TestQuickCastsAndOverlapsAgreeWithTheGeneralOnes(t *testing.T) {
	var c Collider
	var search MeshSearch
	eachPair(150, func(seed int, d dice, shape, probe *Convex) {
		probe.Position = shape.Position.Add(d.vec(2, false))
		direction := shape.Position.Add(d.vec(1, false)).Sub(probe.Position).Unit()
		var got, want Hit
		var found, wanted bool
		overlaps := c.Overlaps(shape, probe)
		switch {
		case probe.Kind != Sphere:
			got, found = c.CastShape(shape, probe, direction, 2)
		case shape.Kind == Triangle:
			got, found = search.CastSphere(shape.Facet.mesh, probe.Position, direction, probe.Radius, 2)
			overlaps = search.OverlapsSphere(shape.Facet.mesh, probe.Position, probe.Radius)
		default:
			got, found = c.CastSphere(shape, probe.Position, direction, probe.Radius, 2)
		}
		want.Distance, want.Normal, want.Point, wanted = c.Cast(shape, probe, direction, 2)
		if found != wanted || found && math.Abs(got.Distance-want.Distance) > 1e-5 ||
			found && probe.Kind == Sphere && (got.Normal.Dist(want.Normal) > 1e-3 || got.Point.Dist(want.Point) > 1e-3) {
			t.Errorf("seed %d, kinds %d and %d: got %v, %+v; want %v, %+v", seed, shape.Kind, probe.Kind, found, got, wanted, want)
		}
		if separation, _ := c.Distance(shape, probe); overlaps != (separation.Gap <= 0) {
			t.Errorf("seed %d, kinds %d and %d: overlapping is %v at a gap of %v", seed, shape.Kind, probe.Kind, overlaps, separation.Gap)
		}
	})
}

func TestAPackedListKeepsItsIndices(t *testing.T) {
	d := newDice(1)
	for width := range 31 {
		indices := make([]int32, 1+d.IntN(40))
		for i := range indices {
			indices[i] = d.Int32N(1 << width)
		}
		list := pack(indices)
		for i, want := range indices {
			if got := list.at(int32(i)); got != want {
				t.Fatalf("index %d of %v came back as %d", i, indices, got)
			}
		}
		for i := range len(indices) - 2 {
			if a, b, c := list.three(int32(i)); [3]int32{a, b, c} != [3]int32(indices[i:]) {
				t.Fatalf("three from index %d of %v came back as %d, %d and %d", i, indices, a, b, c)
			}
		}
	}
}
