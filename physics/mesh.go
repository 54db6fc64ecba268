package physics

import (
	"errors"
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
)

// Mesh is a surface of triangles, for static bodies. Both sides of a triangle
// collide, so winding does not matter, and a closed mesh is hollow. Make one
// with [NewMesh] or [ReadOBJ].
type Mesh struct{ surface *collide.Mesh }

// NewMesh makes a mesh from triangles that index vertices. Triangles without
// area are left out.
func NewMesh(vertices []geom.Vec3, triangles [][3]int32) (*Mesh, error) {
	if len(triangles) > MaxTriangles {
		return nil, fmt.Errorf("mesh has %d triangles; the limit is %d", len(triangles), MaxTriangles)
	}
	for i, vertex := range vertices {
		if err := checkVector("it", vertex, MaxDistance); err != nil {
			return nil, fmt.Errorf("mesh vertex %d: %w", i, err)
		}
	}
	for i, triangle := range triangles {
		for _, corner := range triangle {
			if corner < 0 || int(corner) >= len(vertices) {
				return nil, fmt.Errorf("mesh triangle %d uses vertex %d, but there are %d", i, corner, len(vertices))
			}
		}
	}
	surface := collide.NewMesh(vertices, triangles)
	if surface.TriangleCount() == 0 {
		return nil, errors.New("mesh has no triangle with an area")
	}
	return &Mesh{surface}, nil
}

// Triangles returns a copy of the mesh, as [NewMesh] takes it.
func (m *Mesh) Triangles() (vertices []geom.Vec3, triangles [][3]int32) {
	if m == nil || m.surface == nil {
		return nil, nil
	}
	return m.surface.Triangles()
}

func (*Mesh) dimensions() []float64 { return nil }

func (m *Mesh) support(direction geom.Vec3) float64 { return m.surface.Support(direction) }
