package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tree"
)

// triangleCast finds where a sphere or a ray first meets any of some triangles, in closed form.
//
// It works in the ray's own frame, where the ray starts at the origin and runs along +Z. A vertex
// is put into that frame with the same rounding for each triangle that shares it, so no ray slips
// between two triangles (Woop, Benthin and Wald 2013).
type triangleCast struct {
	origin, direction geom.Vec3
	right, up         geom.Vec3 // the frame's X and Y
	radius            float64
	touching          float64 // A triangle this near to the sphere's centre at the start is hit at once.

	found    bool
	distance float64   // of the first hit so far, or else the limit
	normal   geom.Vec3 // from the triangle to the sphere's centre, of any length, on the caller's axes
	standoff float64   // from the point that was hit to the sphere's centre
}

func newTriangleCast(origin, direction geom.Vec3, radius, limit float64) triangleCast {
	// This frame needs no square root (Duff et al. 2017).
	sign := math.Copysign(1, direction.Z)
	k := -1 / (sign + direction.Z)
	xy := geom.Mul(direction.X*direction.Y, k)
	return triangleCast{
		origin: origin, direction: direction, radius: radius, distance: limit,
		right: geom.V(1+geom.Mul(sign*direction.X*direction.X, k), geom.Mul(sign, xy), geom.Mul(-sign, direction.X)),
		up:    geom.V(xy, sign+geom.Mul(direction.Y*direction.Y, k), -direction.Y),
	}
}

// depth returns a point's Z in the ray's frame.
func (t *triangleCast) depth(point *geom.Vec3) float64 { return point.Sub(t.origin).Dot(t.direction) }

// hit keeps a hit, whose normal is given in the ray's frame.
func (t *triangleCast) hit(distance float64, normal geom.Vec3, standoff float64) {
	t.found, t.distance = true, distance
	t.normal = t.right.Scale(normal.X).AddScaled(t.up, normal.Y).AddScaled(t.direction, normal.Z)
	t.standoff = standoff
}

// project returns a point's X and Y in the ray's frame.
func (t *triangleCast) project(point *geom.Vec3) geom.Vec3 {
	x := point.X - t.origin.X
	y := point.Y - t.origin.Y
	z := point.Z - t.origin.Z
	return geom.Vec3{
		X: float64(x*t.right.X) + float64(y*t.right.Y) + float64(z*t.right.Z),
		Y: float64(x*t.up.X) + float64(y*t.up.Y) + float64(z*t.up.Z),
	}
}

// crossXY is twice the signed area between the ray and two points, as seen along the ray.
func crossXY(p, q geom.Vec3) float64 { return geom.Mul(p.X, q.Y) - geom.Mul(p.Y, q.X) }

// tryRay keeps a ray's hit on a triangle, if it is the first so far.
func (t *triangleCast) tryRay(a, b, c *geom.Vec3) {
	const rim = 1e-9 // the share of a triangle by which a ray may pass outside it
	p := t.project(a)
	q := t.project(b)
	r := t.project(c)
	u := crossXY(q, r)
	v := crossXY(r, p)
	w := crossXY(p, q)
	area := u + v + w
	if least := -rim * area * area; tree.Bit(u*area > least)&tree.Bit(v*area > least)&tree.Bit(w*area > least) == 0 {
		return // The areas differ in sign, so the ray passes by; or it sees the triangle edge on.
	}
	normal := b.Sub(*a).Cross(c.Sub(*a))
	speed := t.direction.Dot(normal)
	distance := a.Sub(t.origin).Dot(normal) / speed
	// For a ray that all but lies in the plane, rounding could put that far from the triangle.
	toA := t.depth(a)
	toB := t.depth(b)
	toC := t.depth(c)
	distance = min(max(distance, min(toA, toB, toC)), max(toA, toB, toC))
	if distance >= 0 && distance <= t.distance {
		t.found, t.distance = true, distance
		t.normal = normal.Scale(-math.Copysign(1, speed))
	}
}

// trySphere is tryRay for a sphere.
func (t *triangleCast) trySphere(first, second, third *geom.Vec3) {
	a := t.project(first)
	b := t.project(second)
	c := t.project(third)
	reach := t.touching
	if !spans(a.X, b.X, c.X, -reach, reach) || !spans(a.Y, b.Y, c.Y, -reach, reach) {
		return
	}
	a.Z = t.depth(first)
	b.Z = t.depth(second)
	c.Z = t.depth(third)
	if !spans(a.Z, b.Z, c.Z, -reach, t.distance+reach) {
		return
	}
	face := b.Sub(a).Cross(c.Sub(a)).Unit()
	side := math.Copysign(1, -a.Dot(face))
	normal := face.Scale(side) // faces the sphere
	if height := -a.Dot(normal); height > reach {
		// The sphere meets the triangle's plane no later than any part of the triangle.
		distance := (height - t.radius) / -normal.Z
		if normal.Z >= 0 || distance > t.distance {
			return
		}
		if point := geom.V(0, 0, distance); isOver(a.Sub(point), b.Sub(point), c.Sub(point), face) {
			t.hit(distance, normal, t.radius)
			return
		}
	} else if nearest, touches := nearestWithin(a, b, c, reach); touches {
		standoff := nearest.Len()
		if standoff > 1e-9*reach {
			normal = nearest.Neg()
		}
		if !t.found || t.distance > 0 || standoff < t.standoff {
			t.hit(0, normal, standoff)
		}
		return
	}
	t.tryEdge(a, b)
	t.tryEdge(b, c)
	t.tryEdge(c, a)
}

// tryEdge tries the edge from p to q, and the corner p, for a sphere that starts clear of them.
func (t *triangleCast) tryEdge(p, q geom.Vec3) {
	radiusSq, edge := geom.Mul(t.radius, t.radius), q.Sub(p)
	seenSq := geom.Mul(edge.X, edge.X) + geom.Mul(edge.Y, edge.Y) // the edge's length as seen along the ray, squared
	area := crossXY(p, edge)
	room := geom.Mul(radiusSq, seenSq) - geom.Mul(area, area)
	if room < 0 {
		return // The sphere passes the edge's whole line.
	}
	if lengthSq := edge.LenSq(); seenSq > 1e-20*lengthSq {
		across := geom.Mul(p.X, edge.X) + geom.Mul(p.Y, edge.Y)
		distance := p.Z - (geom.Mul(across, edge.Z)+math.Sqrt(room*lengthSq))/seenSq
		if distance > t.distance {
			return
		}
		centre := geom.V(0, 0, distance).Sub(p)
		if along := centre.Dot(edge); distance >= 0 && along >= 0 && along <= lengthSq {
			t.hit(distance, centre.AddScaled(edge, -along/lengthSq), t.radius)
			return
		}
	}
	if depthSq := radiusSq - geom.Mul(p.X, p.X) - geom.Mul(p.Y, p.Y); depthSq >= 0 {
		if distance := p.Z - math.Sqrt(depthSq); distance >= 0 && distance <= t.distance {
			t.hit(distance, geom.V(0, 0, distance).Sub(p), t.radius)
		}
	}
}

// isOver reports whether the origin lies over a triangle whose corners go anticlockwise round face.
func isOver(a, b, c, face geom.Vec3) bool {
	return a.Cross(b.Sub(a)).Dot(face) >= 0 && b.Cross(c.Sub(b)).Dot(face) >= 0 && c.Cross(a.Sub(c)).Dot(face) >= 0
}

// nearestWithin returns the point of a triangle that is nearest to the origin, if that is within reach.
func nearestWithin(a, b, c geom.Vec3, reach float64) (nearest geom.Vec3, found bool) {
	reachSq := reach * reach
	face := b.Sub(a).Cross(c.Sub(a))
	height, areaSq := a.Dot(face), face.LenSq()
	if height*height > reachSq*areaSq {
		return nearest, false
	}
	if isOver(a, b, c, face) && areaSq > 0 {
		return face.Scale(height / areaSq), true
	}
	nearest = nearestOnSide(a, b)
	if other := nearestOnSide(b, c); other.LenSq() < nearest.LenSq() {
		nearest = other
	}
	if other := nearestOnSide(c, a); other.LenSq() < nearest.LenSq() {
		nearest = other
	}
	return nearest, nearest.LenSq() <= reachSq
}

// nearestOnSide returns the point from p to q that is nearest to the origin.
func nearestOnSide(p, q geom.Vec3) geom.Vec3 {
	side := q.Sub(p)
	return p.AddScaled(side, min(max(-p.Dot(side)/side.LenSq(), 0), 1))
}
