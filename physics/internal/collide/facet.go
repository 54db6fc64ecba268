package collide

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
)

// Facet is one triangle of a mesh, in the world.
type Facet struct {
	Convex
	corners  [3]geom.Vec3
	normal   geom.Vec3
	mesh     *PlacedMesh
	triangle int32
}

// Load makes f a triangle of the mesh, and returns it as a shape.
func (f *Facet) Load(mesh *PlacedMesh, triangle int32) *Convex {
	for i, v := range mesh.cornersOf(triangle) {
		f.corners[i] = mesh.toWorld(mesh.vertex(v))
	}
	f.normal = f.corners[1].Sub(f.corners[0]).Cross(f.corners[2].Sub(f.corners[0])).Unit()
	f.mesh, f.triangle = mesh, triangle
	f.Convex = Convex{Kind: Triangle, Position: f.corners[0], Facet: f}
	return &f.Convex
}

// facing returns the normal of the side that other is on.
func (f *Facet) facing(other *Convex) geom.Vec3 {
	return f.normal.Scale(math.Copysign(1, other.middle().Sub(f.corners[0]).Dot(f.normal)))
}

// HasNormal reports whether a unit vector is that of either side.
func (f *Facet) HasNormal(normal geom.Vec3) bool { return math.Abs(normal.Dot(f.normal)) > 1-1e-8 }

// covers reports whether a point is over the triangle, its edges included.
func (f *Facet) covers(point geom.Vec3) bool {
	for i, corner := range f.corners {
		edge := f.corners[(i+1)%3].Sub(corner)
		if out := point.Sub(corner).Dot(edge.Cross(f.normal)); out > 0 && out*out > 1e-18*edge.LenSq() {
			return false
		}
	}
	return true
}

// verdict is what to do with the normal that a lone triangle gives.
type verdict uint8

const (
	keepNormal       verdict = iota
	useFace                  // the surface goes on, level or rising: the edge is not there to be hit
	leaveToNeighbour         // the contact is round a corner, on another triangle
)

// judge cures the bumps at inner edges. A normal that leans out over an edge or a
// corner is real only if the surface falls away there at least as much: no
// neighbour may rise above the plane of the contact.
func (f *Facet) judge(s *Separation) verdict {
	const (
		level  = 1e-4 // sines of angles
		sharp  = 0.5
		nearly = 0.05
	)
	m := f.mesh
	normal, face := m.Axes.ApplyTransposed(s.Normal), m.Axes.ApplyTransposed(f.normal)
	lean := normal.Dot(face)
	if math.Abs(lean) > 1-level*level/2 {
		return keepNormal
	}
	face = face.Scale(math.Copysign(1, lean))

	// The contact is at the highest corner, or along an edge that is level with it.
	own := m.cornersOf(f.triangle)
	top := farthest(f.corners[:], s.Normal)
	apex, partner := m.vertex(own[top]), int32(-1)
	for _, v := range own {
		if v != own[top] && m.vertex(v).Sub(apex).Unit().Dot(normal) > -10*level {
			partner = v
		}
	}
	var along geom.Vec3
	if partner >= 0 {
		along = m.vertex(partner).Sub(apex).Unit()
	}

	result := keepNormal
	for t := range m.fan(own[top]) {
		corners := m.cornersOf(t)
		if t == f.triangle || partner >= 0 && !slices.Contains(corners[:], partner) {
			continue
		}
		for _, v := range corners {
			if slices.Contains(own[:], v) {
				continue
			}
			wing := m.vertex(v).Sub(apex)
			wing = wing.AddScaled(along, -wing.Dot(along)).Unit()
			switch rise := wing.Dot(normal); {
			case rise > level/2 && math.Abs(wing.Dot(face)) < sharp:
				return useFace
			case rise > nearly:
				result = leaveToNeighbour
			}
		}
	}
	return result
}
