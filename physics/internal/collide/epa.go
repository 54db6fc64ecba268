package collide

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
)

// When cores overlap, the origin is inside B − A, and the least move that parts
// them reaches that set's surface. Van den Bergen's expanding polytope finds it by
// pushing out whichever face is nearest.

type polytope struct {
	vertices []vertex
	faces    []polytopeFace
	rim      [][2]int32
}

type polytopeFace struct {
	corners  [3]int32
	normal   geom.Vec3 // outward
	distance float64   // from the origin
}

const (
	epaPrecision = 1e-7 // m
	epaRounds    = 96
	epaFlat      = 1e-11 // m: a point this near a face is on it
)

// penetration measures overlapping cores, from a simplex that holds or touches the origin.
func (p *polytope) penetration(a, b *Convex, s *simplex) Separation {
	if normal, flat := p.start(a, b, s); flat {
		return Separation{Normal: normal, onA: s.nearest.onA}
	}
	best := Separation{Gap: math.Inf(-1)}
	var found polytopeFace
	for round := 0; round < epaRounds && len(p.faces) > 0; round++ {
		nearest := &p.faces[0]
		for i := range p.faces {
			if p.faces[i].distance < nearest.distance {
				nearest = &p.faces[i]
			}
		}
		next := extreme(a, b, nearest.normal)
		depth := next.at.Dot(nearest.normal)
		if -depth > best.Gap {
			best.Gap, best.Normal = -depth, nearest.normal.Neg()
		}
		found = *nearest
		if -best.Gap-nearest.distance < epaPrecision || !p.expand(next) {
			break
		}
	}
	best.onA = p.witness(&found)
	return best
}

// witness returns the point of A under the origin's foot on the nearest face. A flat
// side may be cut into several faces, of which only one holds the foot.
func (p *polytope) witness(nearest *polytopeFace) geom.Vec3 {
	footOn := func(f *polytopeFace) (vertex, bool) {
		return project(p.vertices[f.corners[0]], p.vertices[f.corners[1]], p.vertices[f.corners[2]])
	}
	foot, inside := footOn(nearest)
	for i := 0; i < len(p.faces) && !inside; i++ {
		if f := &p.faces[i]; f.distance < nearest.distance+epaPrecision && f.normal.Dot(nearest.normal) > 0.9999 {
			if other, ok := footOn(f); ok {
				return other.onA
			}
		}
	}
	return foot.onA
}

// start grows the simplex into a tetrahedron. If B − A has no volume it returns a
// direction in which it is flat instead.
func (p *polytope) start(a, b *Convex, s *simplex) (normal geom.Vec3, flat bool) {
	p.vertices, p.faces = append(p.vertices[:0], s.vertices[:s.count]...), p.faces[:0]
	for len(p.vertices) < 4 {
		v := p.vertices
		switch len(v) {
		case 1:
			normal = geom.V(0, 1, 0)
		case 2:
			normal = v[1].at.Sub(v[0].at).Perpendicular()
		default:
			normal = v[1].at.Sub(v[0].at).Cross(v[2].at.Sub(v[0].at)).Unit()
		}
		next, other := extreme(a, b, normal), extreme(a, b, normal.Neg())
		up, down := next.at.Sub(v[0].at).Dot(normal), v[0].at.Sub(other.at).Dot(normal)
		if max(up, down) < coresTouch {
			if normal == (geom.Vec3{}) {
				normal = geom.V(0, 1, 0)
			}
			return normal, true
		}
		if down > up {
			next = other
		}
		p.vertices = append(p.vertices, next)
	}
	v := p.vertices
	if v[1].at.Sub(v[0].at).Cross(v[2].at.Sub(v[0].at)).Dot(v[3].at.Sub(v[0].at)) > 0 {
		v[1], v[2] = v[2], v[1]
	}
	if !p.addFace(0, 1, 2) || !p.addFace(0, 3, 1) || !p.addFace(1, 3, 2) || !p.addFace(2, 3, 0) {
		return geom.V(0, 1, 0), true
	}
	return normal, false
}

func (p *polytope) addFace(i, j, k int32) bool {
	at := p.vertices[i].at
	normal := p.vertices[j].at.Sub(at).Cross(p.vertices[k].at.Sub(at)).Unit()
	if normal == (geom.Vec3{}) {
		return false
	}
	p.faces = append(p.faces, polytopeFace{[3]int32{i, j, k}, normal, normal.Dot(at)})
	return true
}

// expand replaces the faces that v can see by a cone from their rim to v.
func (p *polytope) expand(v vertex) bool {
	p.rim = p.rim[:0]
	kept := p.faces[:0]
	for _, f := range p.faces {
		if f.normal.Dot(v.at)-f.distance > epaFlat {
			p.rim = addToRim(p.rim, f.corners)
		} else {
			kept = append(kept, f)
		}
	}
	p.faces, p.vertices = kept, append(p.vertices, v)
	if len(p.rim) > len(p.vertices) {
		return false // rounding has torn the surface
	}
	for _, edge := range p.rim {
		if !p.addFace(edge[0], edge[1], int32(len(p.vertices)-1)) {
			return false
		}
	}
	return true
}

// addToRim adds a triangle to the patch whose outline is rim. Shared edges cancel.
func addToRim(rim [][2]int32, corners [3]int32) [][2]int32 {
	for i, from := range corners {
		to := corners[(i+1)%3]
		if twin := slices.Index(rim, [2]int32{to, from}); twin >= 0 {
			rim[twin] = rim[len(rim)-1]
			rim = rim[:len(rim)-1]
		} else {
			rim = append(rim, [2]int32{from, to})
		}
	}
	return rim
}
