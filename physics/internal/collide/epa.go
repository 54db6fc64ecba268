package collide

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
)

// When cores overlap, the origin is inside B − A, and the least move that parts them
// reaches that set's surface. Van den Bergen's expanding polytope algorithm (EPA) finds it
// by pushing out whichever face is nearest. For a resting contact the first face is the
// one that was found a moment before, and it only needs confirming.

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
	epaRounds = 96
	epaFlat   = 1e-11 // m: a point this near a face is on it
)

// penetration measures overlapping cores, from a simplex that holds or touches the origin.
func (p *polytope) penetration(d *difference, precision float64, s *Separation) {
	if d.count == 4 && d.confirmBase(precision, s) {
		return
	}
	if normal, flat := p.start(d); flat {
		*s = Separation{Normal: normal, onA: d.a.Position.Add(d.witness())}
		return
	}
	s.Gap = math.Inf(-1)
	var found polytopeFace
	for round := 0; round < epaRounds && len(p.faces) > 0; round++ {
		nearest := &p.faces[0]
		for i := range p.faces {
			if p.faces[i].distance < nearest.distance {
				nearest = &p.faces[i]
			}
		}
		found = *nearest
		next := p.addExtreme(d, found.normal)
		depth := next.Dot(found.normal)
		settled := depth-found.distance < precision
		if settled || -depth > s.Gap {
			s.Gap, s.Normal = -depth, found.normal.Neg()
		}
		if settled || !p.expand(next, found.distance-precision) {
			break
		}
	}
	p.witness(d, &found, precision, s)
}

// confirmBase reports whether the first three vertices of a tetrahedron round the origin
// are its nearest face, and are on the surface of B − A. If so it fills in s.
func (d *difference) confirmBase(precision float64, s *Separation) bool {
	v := &d.vertices
	normal := v[1].at.Sub(v[0].at).Cross(v[2].at.Sub(v[0].at)).Unit()
	depth, apex := normal.Dot(v[0].at), v[3].at
	if !(normal.Dot(apex) < 0) {
		return false
	}
	for i, j := 2, 0; j < 3; i, j = j, j+1 {
		side := v[i&3].at.Sub(apex).Cross(v[j].at.Sub(apex))
		if height := side.Dot(apex); height*height <= depth*depth*side.LenSq() {
			return false
		}
	}
	var next vertex
	d.extreme(normal, &next)
	if next.at.Dot(normal)-depth >= precision {
		return false
	}
	s.Gap, s.Normal = -next.at.Dot(normal), normal.Neg()
	d.overlapAt(&v[0], &v[1], &v[2], s)
	return true
}

// overlapAt sets the deepest point and the cache of s from a face of B − A. It reports
// whether the origin's foot is inside that face.
func (d *difference) overlapAt(p, q, r *vertex, s *Separation) bool {
	armA, inside := footOn(p, q, r)
	s.onA = d.a.Position.Add(armA)
	s.Cache.Corners[0] = p.corners
	s.Cache.Corners[1] = q.corners
	s.Cache.Corners[2] = r.corners
	s.Cache.State = 3 | cachedOverlap
	return inside
}

// witness completes s from the nearest face. A flat side may be cut into several faces, of
// which only one holds the origin's foot.
func (p *polytope) witness(d *difference, nearest *polytopeFace, precision float64, s *Separation) {
	holdsFoot := func(f *polytopeFace) bool {
		return d.overlapAt(&p.vertices[f.corners[0]], &p.vertices[f.corners[1]], &p.vertices[f.corners[2]], s)
	}
	if holdsFoot(nearest) {
		return
	}
	for i := range p.faces {
		f := &p.faces[i]
		if f.distance < nearest.distance+precision && f.normal.Dot(nearest.normal) > 0.9999 && holdsFoot(f) {
			return
		}
	}
	holdsFoot(nearest)
}

// addExtreme adds the point of B − A that lies farthest along direction to the vertices.
func (p *polytope) addExtreme(d *difference, direction geom.Vec3) geom.Vec3 {
	p.vertices = append(p.vertices, vertex{})
	v := &p.vertices[len(p.vertices)-1]
	d.extreme(direction, v)
	return v.at
}

// start grows the simplex into a tetrahedron. If B − A has no volume it returns a
// direction in which it is flat instead.
func (p *polytope) start(d *difference) (normal geom.Vec3, flat bool) {
	up := geom.V(0, 1, 0)
	p.vertices = append(p.vertices[:0], d.vertices[:d.count]...)
	p.faces = p.faces[:0]
	for len(p.vertices) < 4 {
		v := p.vertices
		switch len(v) {
		case 1:
			normal = up
		case 2:
			normal = v[1].at.Sub(v[0].at).Perpendicular()
		default:
			normal = v[1].at.Sub(v[0].at).Cross(v[2].at.Sub(v[0].at)).Unit()
		}
		if normal == (geom.Vec3{}) {
			return up, true
		}
		var opposite vertex
		d.extreme(normal.Neg(), &opposite)
		above := p.addExtreme(d, normal).Sub(v[0].at).Dot(normal)
		below := v[0].at.Sub(opposite.at).Dot(normal)
		if max(above, below) < coresTouch {
			return normal, true
		}
		if below > above {
			p.vertices[len(v)] = opposite
		}
	}
	v := p.vertices
	if v[1].at.Sub(v[0].at).Cross(v[2].at.Sub(v[0].at)).Dot(v[3].at.Sub(v[0].at)) > 0 {
		v[1], v[2] = v[2], v[1]
	}
	return up, !p.addFace(0, 1, 2) || !p.addFace(0, 3, 1) || !p.addFace(1, 3, 2) || !p.addFace(2, 3, 0)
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

// expand replaces the faces that the last vertex, at apex, can see by a cone from their rim
// to it. The polytope only grows, so no new face can be nearer to the origin than least.
func (p *polytope) expand(apex geom.Vec3, least float64) bool {
	p.rim = p.rim[:0]
	for i := len(p.faces) - 1; i >= 0; i-- {
		if f := &p.faces[i]; f.normal.Dot(apex)-f.distance > epaFlat {
			p.removeFace(i)
		}
	}
	kept, tip := len(p.faces), int32(len(p.vertices)-1)
	for i := 0; i < len(p.rim); i++ {
		edge := p.rim[i]
		if p.addFace(edge[0], edge[1], tip) && p.faces[len(p.faces)-1].distance >= least {
			continue
		}
		// The apex is in line with this edge, and rounding has turned the face inside out.
		// The cone is built again without the face that lies across the edge.
		p.faces = p.faces[:kept]
		across := slices.IndexFunc(p.faces, func(f polytopeFace) bool {
			return slices.Contains(f.corners[:], edge[0]) && slices.Contains(f.corners[:], edge[1])
		})
		if across < 0 {
			return false
		}
		p.removeFace(across)
		kept, i = kept-1, -1
	}
	return len(p.rim) > 0 && len(p.rim) <= len(p.vertices) // Any more, and the surface is torn.
}

// removeFace makes a face part of the hole whose outline is p.rim.
func (p *polytope) removeFace(i int) {
	last := len(p.faces) - 1
	p.rim = addToRim(p.rim, p.faces[i].corners)
	p.faces[i] = p.faces[last]
	p.faces = p.faces[:last]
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
