package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// The distance between two convex cores is that from the origin to the set B − A.
// Gilbert, Johnson and Keerthi's method closes in on it with a simplex of that set.

// vertex is a point of B − A, with the point of A that made it.
type vertex struct{ at, onA geom.Vec3 }

// extreme returns the point of B − A that lies farthest along direction.
func extreme(a, b *Convex, direction geom.Vec3) vertex {
	onA := a.support(direction.Neg())
	return vertex{b.support(direction).Sub(onA), onA}
}

func (v vertex) lerp(u vertex, t float64) vertex {
	return vertex{v.at.Lerp(u.at, t), v.onA.Lerp(u.onA, t)}
}

type simplex struct {
	vertices [4]vertex
	count    int
	nearest  vertex // to the origin
}

const (
	coresTouch   = 1e-8  // m: any nearer, and rounding decides the direction between them
	gjkPrecision = 1e-10 // m
	gjkRounds    = 48    // polyhedra need under ten; cylinders converge linearly
)

// separateAny works for any two shapes but a plane.
func (c *Collider) separateAny(a, b *Convex, enough float64) Separation {
	radii := a.Radius + b.Radius
	first := extreme(a, b, a.Position.Sub(b.Position))
	s := simplex{vertices: [4]vertex{first}, count: 1, nearest: first}
	best := Separation{Gap: math.Inf(-1)}
	for range gjkRounds {
		distance := s.nearest.at.Len()
		if distance < coresTouch {
			best.Gap = math.Inf(-1)
			break
		}
		normal := s.direction(distance)
		next := extreme(a, b, normal.Neg())
		if gap := next.at.Dot(normal); gap > best.Gap {
			best.Gap, best.Normal = gap, normal
		}
		best.onA = s.nearest.onA
		if distance-best.Gap < gjkPrecision || best.Gap-radii > enough {
			break
		}
		grown := s.with(next)
		if grown.nearest.at.LenSq() >= s.nearest.at.LenSq() {
			break // rounding allows no more progress
		}
		s = grown
	}
	if best.Gap <= 0 {
		best = c.polytope.penetration(a, b, &s)
	}
	best.Gap -= radii
	return best
}

// direction returns the unit vector to the nearest point. Close to a triangle, its
// normal is far more exact than that point.
func (s *simplex) direction(distance float64) geom.Vec3 {
	normal := s.nearest.at.Scale(1 / distance)
	if s.count == 3 {
		p := &s.vertices
		face := p[1].at.Sub(p[0].at).Cross(p[2].at.Sub(p[0].at)).Unit()
		if along := face.Dot(normal); math.Abs(along) > 0.99 {
			return face.Scale(math.Copysign(1, along))
		}
	}
	return normal
}

// with returns the least simplex that holds the nearest point once v is added.
// v brings the simplex nearer, so only the parts that include v are tried.
func (s *simplex) with(v vertex) simplex {
	p := &s.vertices
	switch s.count {
	case 1:
		return nearestOnEdge(v, p[0])
	case 2:
		return nearestOnTriangle(v, p[0], p[1])
	}
	best, inside := simplex{}, true
	for i := range 3 {
		b, c, opposite := p[i], p[(i+1)%3], p[(i+2)%3]
		normal := b.at.Sub(v.at).Cross(c.at.Sub(v.at))
		if normal.Dot(v.at)*normal.Dot(opposite.at.Sub(v.at)) < 0 {
			continue // the origin is on the inner side of this face
		}
		if face := nearestOnTriangle(v, b, c); inside || face.nearest.at.LenSq() < best.nearest.at.LenSq() {
			best, inside = face, false
		}
	}
	if inside {
		return simplex{vertices: [4]vertex{p[0], p[1], p[2], v}, count: 4}
	}
	return best
}

func nearestOnEdge(a, b vertex) simplex {
	edge := b.at.Sub(a.at)
	along, length := -a.at.Dot(edge), edge.LenSq()
	switch {
	case along <= 0:
		return simplex{vertices: [4]vertex{a}, count: 1, nearest: a}
	case along >= length:
		return simplex{vertices: [4]vertex{b}, count: 1, nearest: b}
	}
	return simplex{vertices: [4]vertex{a, b}, count: 2, nearest: a.lerp(b, along/length)}
}

func nearestOnTriangle(a, b, c vertex) simplex {
	if foot, inside := project(a, b, c); inside {
		return simplex{vertices: [4]vertex{a, b, c}, count: 3, nearest: foot}
	}
	ab, ac := nearestOnEdge(a, b), nearestOnEdge(a, c)
	if ac.nearest.at.LenSq() < ab.nearest.at.LenSq() {
		return ac
	}
	return ab
}

// project drops the origin onto a triangle's plane, and reports whether it lands inside.
func project(a, b, c vertex) (foot vertex, inside bool) {
	ab, ac := b.at.Sub(a.at), c.at.Sub(a.at)
	normal := ab.Cross(ac)
	area := normal.LenSq()
	if area <= 1e-24*ab.LenSq()*ac.LenSq() {
		return a, false
	}
	u, v := ac.Cross(a.at).Dot(normal)/area, a.at.Cross(ab).Dot(normal)/area
	return vertex{
		at:  normal.Scale(normal.Dot(a.at) / area),
		onA: a.onA.AddScaled(b.onA.Sub(a.onA), u).AddScaled(c.onA.Sub(a.onA), v),
	}, u >= 0 && v >= 0 && u+v <= 1
}
