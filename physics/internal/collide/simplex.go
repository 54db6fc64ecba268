package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// This file finds the point of GJK's simplex that is nearest to the origin.

// vertexSet has a bit for each vertex of a simplex.
type vertexSet uint8

// keep drops the vertices that are not in a set.
func (d *difference) keep(used vertexSet) {
	for i := d.count - 1; used != 1<<(d.count&7)-1; i-- {
		if used>>(i&3)&1 == 0 {
			d.count--
			d.vertices[i&3] = d.vertices[d.count&3]
			used = (used | 1<<(i&3)) &^ (1 << (d.count & 3))
		}
	}
}

// nearest returns the simplex's nearest point to the origin, and the vertices that span it.
func (d *difference) nearest() (geom.Vec3, vertexSet) {
	v := &d.vertices
	switch d.count {
	case 1:
		return v[0].at, 1
	case 2:
		return nearestOnEdge(v[0].at, v[1].at, 1, 2)
	case 3:
		return nearestOnTriangle(v[0].at, v[1].at, v[2].at, 1, 2, 4)
	}
	// The last vertex has brought the simplex nearer, so only the faces at it are tried.
	apex := v[3].at
	best := geom.Vec3{}
	used := vertexSet(15)
	least := math.Inf(1)
	volume := v[0].at.Sub(apex).Cross(v[1].at.Sub(apex)).Dot(v[2].at.Sub(apex))
	for i, j := 2, 0; j < 3; i, j = j, j+1 {
		p, q := v[i&3].at, v[j].at
		if p.Sub(apex).Cross(q.Sub(apex)).Dot(apex)*volume < 0 {
			continue // The origin is on the inner side of this face.
		}
		if point, set := nearestOnTriangle(apex, p, q, 8, 1<<(i&3), 1<<j); point.LenSq() < least {
			best = point
			used = set
			least = point.LenSq()
		}
	}
	return best, used
}

func nearestOnEdge(p, q geom.Vec3, bitP, bitQ vertexSet) (geom.Vec3, vertexSet) {
	edge := q.Sub(p)
	along, lengthSq := -p.Dot(edge), edge.LenSq()
	switch {
	case along <= 0:
		return p, bitP
	case along >= lengthSq:
		return q, bitQ
	}
	// This form is at right angles to the edge however near the origin is.
	return edge.Cross(p.Cross(edge)).Scale(1 / lengthSq), bitP | bitQ
}

func nearestOnTriangle(p, q, r geom.Vec3, bitP, bitQ, bitR vertexSet) (geom.Vec3, vertexSet) {
	pq, pr := q.Sub(p), r.Sub(p)
	normal := pq.Cross(pr)
	areaSq := normal.LenSq()
	// These are the barycentric coordinates of the origin's foot, times areaSq.
	turned := p.Cross(normal)
	weightQ, weightR := pr.Dot(turned), -pq.Dot(turned)
	weightP := areaSq - weightQ - weightR
	sliver := areaSq <= 1e-24*pq.LenSq()*pr.LenSq()
	if weightP >= 0 && weightQ >= 0 && weightR >= 0 && !sliver {
		return normal.Scale(normal.Dot(p) / areaSq), bitP | bitQ | bitR
	}
	// The nearest point is on an edge that the foot lies beyond.
	best := p
	used := bitP
	least := math.Inf(1)
	if weightR < 0 || sliver {
		best, used = nearestOnEdge(p, q, bitP, bitQ)
		least = best.LenSq()
	}
	if weightQ < 0 || sliver {
		if point, set := nearestOnEdge(p, r, bitP, bitR); point.LenSq() < least {
			best = point
			used = set
			least = point.LenSq()
		}
	}
	if weightP < 0 || sliver {
		if point, set := nearestOnEdge(q, r, bitQ, bitR); point.LenSq() < least {
			best, used = point, set
		}
	}
	return best, used
}

// witness returns the point of A that makes the simplex's nearest point, from A's position.
func (d *difference) witness() geom.Vec3 {
	p, q := &d.vertices[0], &d.vertices[1]
	switch d.count {
	case 1:
		return p.armA
	case 2:
		edge := q.at.Sub(p.at)
		return p.armA.Lerp(q.armA, -p.at.Dot(edge)/edge.LenSq())
	default:
		arm, _ := footOn(p, q, &d.vertices[2])
		return arm
	}
}

// footOn drops the origin onto a triangle's plane. It returns the point of A that makes
// the foot, from A's position, and whether the foot is inside the triangle.
func footOn(p, q, r *vertex) (armA geom.Vec3, inside bool) {
	pq, pr := q.at.Sub(p.at), r.at.Sub(p.at)
	normal := pq.Cross(pr)
	areaSq := normal.LenSq()
	if areaSq <= 1e-24*pq.LenSq()*pr.LenSq() {
		return p.armA, false
	}
	turned := p.at.Cross(normal).Scale(1 / areaSq)
	u, v := pr.Dot(turned), -pq.Dot(turned)
	return p.armA.AddScaled(q.armA.Sub(p.armA), u).AddScaled(r.armA.Sub(p.armA), v), u >= 0 && v >= 0 && u+v <= 1
}
