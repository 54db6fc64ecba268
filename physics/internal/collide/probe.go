package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// CastSphere moves a sphere along a unit direction until it meets a shape that is no triangle, at most by limit.
//
// The sphere's centre cannot get there before it enters the shape with its faces moved out by
// the radius. For most hits that is the answer, and for the rest it is where the search begins.
func (c *Collider) CastSphere(shape *Convex, origin, direction geom.Vec3, radius, limit float64) (hit Hit, found bool) {
	var p passage
	if !shape.pass(&p, origin, direction, radius, limit+Slack) {
		return hit, false
	}
	if p.normal != (geom.Vec3{}) {
		normal := p.normal.Unit()
		if foot := p.origin.AddScaled(p.direction, p.enter).AddScaled(normal, -radius); shape.holds(foot) {
			return Hit{Point: shape.toWorld(foot), Normal: shape.Axes.Apply(normal), Distance: p.enter}, p.enter <= limit
		}
	}
	sphere := Convex{Kind: Sphere, Radius: radius, Position: origin, Axes: shape.Axes}
	return c.castFrom(shape, &sphere, direction, p.enter, limit)
}

// holds reports whether a point on the surface of one of c's faces, extended past its edges, is on c itself.
func (c *Convex) holds(local geom.Vec3) bool {
	const rounding = 1e-9
	switch c.Kind {
	case Box:
		beyond := local.Abs().Sub(c.Half)
		return max(beyond.X, beyond.Y, beyond.Z) < rounding
	case Cylinder:
		return max(math.Abs(local.Y)-c.Half.Y, geom.V(local.X, 0, local.Z).Len()-c.Half.X) < rounding
	case Polyhedron:
		return c.isWithinFaces(local, rounding)
	default:
		return true
	}
}

// isWithinFaces reports whether a point is at most margin above each face of a polyhedron.
func (c *Convex) isWithinFaces(local geom.Vec3, margin float64) bool {
	for i := range c.Hull.faces {
		if f := &c.Hull.faces[i]; local.Dot(f.normal) > geom.Mul(f.offset, c.Half.X)+margin {
			return false
		}
	}
	return true
}

// CastShape moves a probe along a unit direction until it meets a shape, at most by limit.
func (c *Collider) CastShape(shape, probe *Convex, direction geom.Vec3, limit float64) (hit Hit, found bool) {
	if shape.Kind == Triangle {
		return c.castAtTriangle(shape, probe, direction, limit)
	}
	return c.castFrom(shape, probe, direction, 0, limit)
}

// castAtTriangle first looks along the triangle's normal and across its edges, which settles most casts.
func (c *Collider) castAtTriangle(triangle, probe *Convex, direction geom.Vec3, limit float64) (hit Hit, found bool) {
	p := passage{exit: limit + Slack}
	f := triangle.Facet
	normal := f.facing(probe)
	lowest := probe.support(normal.Neg()).AddScaled(normal, -probe.Radius)
	p.below(normal, lowest.Sub(f.corners[0]).Dot(normal)-touchingGap/2, direction.Dot(normal))
	if p.isEmpty() {
		return hit, false
	}
	// The probe's lowest point is the first to reach the plane. If that is inside the triangle, it is the hit.
	if point := lowest.AddScaled(direction, p.enter); p.enter > 0 && f.covers(point) {
		return Hit{Point: point.AddScaled(normal, -touchingGap/2), Normal: normal, Distance: p.enter}, p.enter <= limit
	}
	// Otherwise it must not stay beyond one edge for all of the rest of its way.
	for i, corner := range f.corners {
		out := f.corners[(i+1)%3].Sub(corner).Cross(f.normal).Unit()
		p.below(out, probe.support(out.Neg()).Sub(corner).Dot(out)-probe.Radius-Slack, direction.Dot(out))
		if p.isEmpty() {
			return hit, false
		}
	}
	return c.castFrom(triangle, probe, direction, p.enter, limit)
}

// castFrom is CastShape for a probe that is known to be clear of the shape until it has gone as far as start.
func (c *Collider) castFrom(shape, probe *Convex, direction geom.Vec3, start, limit float64) (hit Hit, found bool) {
	// From a little further back, the gap is wide enough to give a true normal.
	start = max(0, start-100*touchingGap)
	moved := *probe
	moved.Position = probe.Position.AddScaled(direction, start)
	hit.Distance, hit.Normal, hit.Point, found = c.Cast(shape, &moved, direction, limit-start)
	hit.Distance += start
	return hit, found
}

// Overlaps reports whether a probe touches or overlaps a shape.
func (c *Collider) Overlaps(shape, probe *Convex) bool {
	if probe.Kind == Sphere && shape.Kind == Polyhedron {
		// Most spheres are settled by the ball inside the hull, or by one of its faces.
		if shape.middle().Dist(probe.Position) < shape.Thickness()+probe.Radius {
			return true
		}
		if !shape.isWithinFaces(shape.toLocal(probe.Position), probe.Radius+Slack) {
			return false
		}
	}
	return c.Separate(shape, probe, 0).Gap <= 0
}
