package obj

import (
	"slices"

	"github.com/heftsim/heft/geom"
)

// triangulate cuts ears off a polygon. A plain fan would roof over the notch of a
// concave one, such as a wall with a doorway.
func (m *Model) triangulate(face []int32) {
	var normal geom.Vec3
	first := m.Vertices[face[0]]
	for i := 2; i < len(face); i++ {
		normal = normal.Add(m.Vertices[face[i-1]].Sub(first).Cross(m.Vertices[face[i]].Sub(first)))
	}
	// After a whole round without an ear the polygon crosses itself, and any cut will do.
	for tip, misses := 1, 0; len(face) > 3; tip %= len(face) {
		ear := [3]int32{face[(tip+len(face)-1)%len(face)], face[tip], face[(tip+1)%len(face)]}
		if misses <= len(face) {
			if !m.isEar(ear, face, normal) {
				tip, misses = tip+1, misses+1
				continue
			}
			misses = 0
		}
		m.Triangles, face = append(m.Triangles, ear), slices.Delete(face, tip, tip+1)
	}
	m.Triangles = append(m.Triangles, [3]int32(face))
}

// isEar reports whether a triangle turns the polygon's way and holds none of its other corners.
func (m *Model) isEar(ear [3]int32, face []int32, normal geom.Vec3) bool {
	a, b, c := m.Vertices[ear[0]], m.Vertices[ear[1]], m.Vertices[ear[2]]
	turn := func(p, q, r geom.Vec3) float64 { return q.Sub(p).Cross(r.Sub(p)).Dot(normal) }
	return turn(a, b, c) > 0 && !slices.ContainsFunc(face, func(corner int32) bool {
		p := m.Vertices[corner]
		return p != a && p != b && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0
	})
}
