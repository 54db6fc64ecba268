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
	vertices [3]int32 // the mesh's indices of the corners
}

// Load makes f a triangle of the mesh, and returns it as a shape.
func (f *Facet) Load(mesh *PlacedMesh, triangle int32) *Convex {
	f.vertices = mesh.cornersOf(triangle)
	for i, v := range f.vertices {
		f.corners[i] = mesh.toWorld(mesh.vertex(v))
	}
	f.normal = f.corners[1].Sub(f.corners[0]).Cross(f.corners[2].Sub(f.corners[0])).Unit()
	f.mesh = mesh
	f.triangle = triangle
	f.Position = f.corners[0]
	if f.Facet != f {
		f.Kind = Triangle
		f.Facet = f
	}
	return &f.Convex
}

// facing returns the normal of the side that other is on.
func (f *Facet) facing(other *Convex) geom.Vec3 {
	return f.normal.Scale(math.Copysign(1, other.middle().Sub(f.corners[0]).Dot(f.normal)))
}

// covers reports whether a point is over the triangle, its edges included.
func (f *Facet) covers(point geom.Vec3) bool { return f.coversBy(point, 0) }

// coversBy reports whether a point is over the triangle, and at least so far inside its edges.
func (f *Facet) coversBy(point geom.Vec3, inset float64) bool {
	previous := f.corners[2]
	for _, corner := range f.corners {
		edge := corner.Sub(previous)
		inside := point.Sub(corner).Dot(f.normal.Cross(edge))
		// The allowance keeps a point that is exactly on an edge in both triangles.
		if inside*math.Abs(inside) < (geom.Mul(inset, inset)-1e-18)*edge.LenSq() {
			return false
		}
		previous = corner
	}
	return true
}

// verdict is what to do with the normal that a lone triangle gives.
type verdict uint8

const (
	keepNormal       verdict = iota
	useFace                  // The surface goes on about level, so the edge is not there to be hit.
	leaveToNeighbour         // The contact is round a corner or along a rim, on another triangle.
	inCrease                 // A neighbour rises steeply, and the shape is between the two.
)

// judge cures the bumps at inner edges. A normal that leans out over an edge or a corner is real
// only if the surface falls away there at least as much: no neighbour may rise above the plane of
// the contact.
func (f *Facet) judge(s *Separation, b *Convex) verdict {
	const (
		level  = 1e-4 // These are sines of angles.
		sharp  = 0.5
		nearly = 0.05
	)
	lean := s.Normal.Dot(f.normal)
	if math.Abs(lean) > 1-level*level/2 {
		return keepNormal
	}
	m := f.mesh
	normal, face := m.Axes.ApplyTransposed(s.Normal), m.Axes.ApplyTransposed(f.normal)
	// A normal that is nearly along a rim needs a small correction, and the face would be a large one.
	enough := level / 2
	if math.Abs(lean) < 0.7 {
		enough = 0.25
	}
	sideways := s.Gap < 0 && math.Abs(lean) < 0.7

	// The contact is at the highest corner, or along an edge that is level with it.
	own := &f.vertices
	top := own[farthest(f.corners[:], s.Normal)]
	apex, partner := m.vertex(top), int32(-1)
	var along geom.Vec3
	for _, v := range own {
		edge := m.vertex(v).Sub(apex)
		if drop := edge.Dot(normal); v != top && drop*drop < 100*level*level*edge.LenSq() {
			partner = v
			along = edge.Unit()
		}
	}

	result := keepNormal
	for t := range m.fan(top) {
		if t == f.triangle {
			continue
		}
		corners := m.cornersOf(t)
		if partner >= 0 && corners[0] != partner && corners[1] != partner && corners[2] != partner {
			continue
		}
		for _, v := range corners {
			if v == own[0] || v == own[1] || v == own[2] {
				continue
			}
			wing := m.vertex(v).Sub(apex)
			wing = wing.AddScaled(along, -wing.Dot(along))
			rise := wing.Dot(normal)
			if rise <= 0 && !sideways {
				continue
			}
			length := wing.Len()
			steep := math.Abs(wing.Dot(face)) >= sharp*length
			switch {
			case !steep && rise > enough*length:
				return useFace
			case steep && (sideways || s.Gap < 0 && rise > nearly*length) && f.sharesCrease(corners, v, b.middle()):
				return inCrease
			case steep && rise > nearly*length || !steep && rise > level/2*length:
				result = leaveToNeighbour
			}
		}
	}
	return result
}

// planeOf returns a point of another triangle, and its unit normal on the side of this one.
func (f *Facet) planeOf(corners [3]int32) (base, normal geom.Vec3) {
	m := f.mesh
	base = m.toWorld(m.vertex(corners[0]))
	normal = m.toWorld(m.vertex(corners[1])).Sub(base).Cross(m.toWorld(m.vertex(corners[2])).Sub(base)).Unit()
	centre := f.corners[0].Add(f.corners[1]).Add(f.corners[2]).Scale(1.0 / 3)
	return base, normal.Scale(math.Copysign(1, centre.Sub(base).Dot(normal)))
}

// heightOf returns how far a point is from the triangle's plane, along its normal.
func (f *Facet) heightOf(point geom.Vec3) float64 { return point.Sub(f.corners[0]).Dot(f.normal) }

// sharesCrease reports whether a point is in the angle between the triangle and a neighbour, of
// whose corners wing is one that they do not share.
func (f *Facet) sharesCrease(neighbour [3]int32, wing int32, point geom.Vec3) bool {
	base, inward := f.planeOf(neighbour)
	return point.Sub(base).Dot(inward) > 0 && f.heightOf(point)*f.heightOf(f.mesh.toWorld(f.mesh.vertex(wing))) > 0
}

// hidden reports whether a shape reaches a point of the face only because it has sunk, by under depth, into
// a neighbour that stands between them. So the top of a table hides the inside of its sides.
func (f *Facet) hidden(point, normal geom.Vec3, depth float64, b *Convex) bool {
	m, nearest := f.mesh, 0
	for i, corner := range f.corners {
		if corner.Sub(point).LenSq() < f.corners[nearest].Sub(point).LenSq() {
			nearest = i
		}
	}
	// The middle of a plank that tips over the table is below the top, but its far end is not.
	middle := b.middle()
	inner := middle.Lerp(b.support(normal), 0.6)
	apex, local := f.vertices[nearest], m.Axes.ApplyTransposed(normal)
	for t := range m.fan(apex) {
		corners := m.cornersOf(t)
		rises := func(v int32) bool {
			wing := m.vertex(v).Sub(m.vertex(apex))
			rise := wing.Dot(local)
			return rise > 0 && rise*rise > 0.1*wing.LenSq()
		}
		if !slices.ContainsFunc(corners[:], rises) {
			continue
		}
		base, inward := f.planeOf(corners)
		if point.Sub(base).Dot(inward) < depth && min(middle.Sub(base).Dot(inward), inner.Sub(base).Dot(inward)) < 0 {
			return true
		}
	}
	return false
}
