package collide

import (
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
)

// sheet returns a mesh of 4 × 4 unit quads round the origin, at the given heights.
func sheet(height func(x float64) float64) *PlacedMesh {
	var vertices []geom.Vec3
	var triangles [][3]int32
	for at := range int32(25) {
		x, z := float64(at/5-2), float64(at%5-2)
		vertices = append(vertices, geom.V(x, height(x), z))
		if x < 2 && z < 2 {
			triangles = append(triangles, [3]int32{at, at + 1, at + 5}, [3]int32{at + 1, at + 5, at + 6})
		}
	}
	return &PlacedMesh{Mesh: NewMesh(vertices, triangles), Axes: geom.Identity().Mat(), Scale: 1}
}

func flat(float64) float64 { return 0 }

func TestOnlyRimsAndCreasesAreBreaks(t *testing.T) {
	mesh := sheet(func(x float64) float64 { return max(x, 0.1*x*x) })
	for v := range int32(25) {
		at := mesh.vertex(v)
		if want := math.Abs(at.X) == 2 || math.Abs(at.Z) == 2 || at.X == 0; mesh.breaks.has(v) != want {
			t.Errorf("the vertex at %v is a break: %v, want %v", at, !want, want)
		}
	}
}

func TestARodInASeamIsAsDeepAsItsEnd(t *testing.T) {
	var c Collider
	var f Facet
	mesh := sheet(flat)
	for seed := range 200 {
		d := newDice(seed)
		rod := &Convex{Kind: Box, Half: geom.V(0.002, 0.2, 0.002)}
		over := geom.V(0, d.between(0.18, 0.199), float64(seed%2)*d.between(-0.9, 0.9)).Add(d.vec(0.003, false).Mul(geom.V(1, 0, 1)))
		rod.Place(geom.Pose{Position: over, Rotation: geom.QuatFromRotationVector(d.vec(0.01, false))})
		depth, least := extent(rod, geom.V(0, -1, 0)), math.Inf(1)
		for triangle := range int32(mesh.TriangleCount()) {
			least = min(least, c.Separate(f.Load(mesh, triangle), rod, 1).Gap)
		}
		if math.Abs(least+depth) > 1e-9 {
			t.Errorf("seed %d: the least gap is %v, want %v", seed, least, -depth)
		}
	}
}

func TestAPlankThatTipsOverARimIsPushedOnlyFromBelow(t *testing.T) {
	var c Collider
	var f Facet
	mesh := sheet(flat)
	for seed := range 500 {
		d := newDice(seed)
		const sunk = 1e-4
		tip := geom.AxisAngle(geom.V(0, 0, 1), -d.between(0.05, 1.4))
		plank := &Convex{Kind: Box, Half: geom.V(0.4, 0.01, 0.05)}
		plank.Place(geom.Pose{
			Position: geom.V(2, 0, d.between(-0.1, 0.1)).Add(tip.Rotate(geom.V(d.between(0, 0.3), 0.01-sunk, 0))),
			Rotation: tip.Mul(geom.AxisAngle(geom.V(0, 1, 0), d.between(-0.5, 0.5))),
		})
		for triangle := range int32(mesh.TriangleCount()) {
			var m Manifold
			shape := f.Load(mesh, triangle)
			if s := c.Separate(shape, plank, 1); s.Gap < 0.004 {
				c.Touch(shape, plank, &s, 0.004, &m)
			}
			for _, p := range m.Points[:m.Count] {
				if m.Normal.Y < 0 || p.Gap < -5*sunk {
					t.Errorf("seed %d: triangle %d has a gap of %v along %.3f", seed, triangle, p.Gap, m.Normal)
				}
			}
		}
	}
}
