package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tree"
)

// passage is the stretch of a ray inside a convex shape, in the shape's axes.
type passage struct {
	origin, direction geom.Vec3
	tree.Span
	normal geom.Vec3 // where it enters; zero if it starts inside
}

// Ray returns how far a ray with a unit direction goes before it meets c, and the
// normal there. One that starts inside meets it at once.
func (c *Convex) Ray(origin, direction geom.Vec3, limit float64) (distance float64, normal geom.Vec3, hit bool) {
	if c.Kind == Triangle {
		return c.Facet.ray(origin, direction, limit)
	}
	const far = math.MaxFloat64
	x, y, z := geom.V(1, 0, 0), geom.V(0, 1, 0), geom.V(0, 0, 1)
	p := passage{origin: c.toLocal(origin), direction: c.Axes.ApplyTransposed(direction), Span: tree.Span{Exit: limit}}
	switch c.Kind {
	case Sphere:
		p.round(p.origin, p.direction, c.Radius)
	case Box:
		p.slab(x, -c.Half.X, c.Half.X)
		p.slab(y, -c.Half.Y, c.Half.Y)
		p.slab(z, -c.Half.Z, c.Half.Z)
	case Cylinder:
		p.cylinder(c.Half.X, c.Half.Y)
	case Capsule:
		caps := [2]passage{p, p}
		caps[0].round(p.origin.AddScaled(y, c.Half.Y), p.direction, c.Radius)
		caps[1].round(p.origin.AddScaled(y, -c.Half.Y), p.direction, c.Radius)
		p.cylinder(c.Radius, c.Half.Y)
		for _, end := range caps {
			if end.Enter <= end.Exit && (p.Enter > p.Exit || end.Enter < p.Enter) {
				p = end
			}
		}
	case Polyhedron:
		for i := range c.Hull.faces {
			p.slab(c.Hull.faces[i].normal, -far, geom.Mul(c.Hull.faces[i].offset, c.Half.X))
		}
	default:
		p.slab(y, -far, 0)
	}
	if p.normal == (geom.Vec3{}) {
		return 0, direction.Neg(), p.Enter <= p.Exit
	}
	return p.Enter, c.Axes.Apply(p.normal), p.Enter <= p.Exit
}

// slab keeps the stretch between two heights along a unit axis.
func (p *passage) slab(axis geom.Vec3, low, high float64) {
	height, speed := p.origin.Dot(axis), p.direction.Dot(axis)
	if p.Slab(low-height, high-height, speed) {
		p.normal = axis.Scale(-math.Copysign(1, speed))
	}
}

// round keeps the stretch where |origin + t·direction| ≤ radius.
func (p *passage) round(origin, direction geom.Vec3, radius float64) {
	speedSq, nearest := direction.LenSq(), 0.0
	if speedSq > 0 {
		nearest = -origin.Dot(direction) / speedSq
	}
	depthSq := geom.Mul(radius, radius) - origin.AddScaled(direction, nearest).LenSq()
	if depthSq < 0 {
		p.Exit = math.Inf(-1)
	} else if speedSq > 0 {
		half := math.Sqrt(depthSq / speedSq)
		if p.Slab(nearest-half, nearest+half, 1) {
			p.normal = origin.AddScaled(direction, p.Enter).Unit()
		}
	}
}

func (p *passage) cylinder(radius, half float64) {
	level := geom.V(1, 0, 1)
	p.round(p.origin.Mul(level), p.direction.Mul(level), radius)
	p.slab(geom.V(0, 1, 0), -half, half)
}

func (f *Facet) ray(origin, direction geom.Vec3, limit float64) (distance float64, normal geom.Vec3, hit bool) {
	speed := direction.Dot(f.normal)
	if speed == 0 {
		return 0, normal, false
	}
	distance = f.corners[0].Sub(origin).Dot(f.normal) / speed
	hit = distance >= 0 && distance <= limit && f.covers(origin.AddScaled(direction, distance))
	return distance, f.normal.Scale(-math.Copysign(1, speed)), hit
}
