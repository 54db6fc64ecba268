package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// Hit is where a cast first meets a shape. Point is on that shape, and Normal points out of it.
type Hit struct {
	Point, Normal geom.Vec3
	Distance      float64
}

// touchingGap, in metres, is how near to a shape a cast must start to meet it at once.
const touchingGap = 1e-7

// passage is the stretch of a ray inside a convex shape, on the shape's axes. It is empty if enter > exit.
type passage struct {
	origin, direction geom.Vec3
	enter, exit       float64
	normal            geom.Vec3 // where it enters, of any length; zero if it starts inside
}

func (p *passage) isEmpty() bool { return p.enter > p.exit }

// Ray returns how far a ray with a unit direction goes before it meets c, which is no triangle,
// and the normal there. One that starts inside meets it at once.
func (c *Convex) Ray(origin, direction geom.Vec3, limit float64) (distance float64, normal geom.Vec3, hit bool) {
	var p passage
	if !c.pass(&p, origin, direction, 0, limit) {
		return 0, normal, false
	}
	if p.normal == (geom.Vec3{}) {
		return 0, direction.Neg(), true
	}
	return p.enter, c.Axes.Apply(p.normal.Unit()), true
}

// pass finds a ray's passage through c with each of its faces moved out by margin, and reports whether it has one.
func (c *Convex) pass(p *passage, origin, direction geom.Vec3, margin, limit float64) bool {
	p.origin, p.direction = c.toLocal(origin), c.Axes.ApplyTransposed(direction)
	p.exit = limit
	switch c.Kind {
	case Sphere:
		p.round(p.origin, p.direction, c.Radius+margin)
	case Box:
		p.slab(geom.V(1, 0, 0), p.origin.X, p.direction.X, c.Half.X+margin)
		p.slab(geom.V(0, 1, 0), p.origin.Y, p.direction.Y, c.Half.Y+margin)
		p.slab(geom.V(0, 0, 1), p.origin.Z, p.direction.Z, c.Half.Z+margin)
	case Cylinder:
		p.tube(c.Half.X + margin)
		p.slab(geom.V(0, 1, 0), p.origin.Y, p.direction.Y, c.Half.Y+margin)
	case Capsule:
		p.capsule(c.Radius+margin, c.Half.Y)
	case Polyhedron:
		p.hull(c.Hull, c.Half.X, margin)
	default:
		p.below(geom.V(0, 1, 0), p.origin.Y-margin, p.direction.Y)
	}
	return !p.isEmpty()
}

// below keeps the stretch below a plane, given the ray's height over it and how fast that grows.
func (p *passage) below(normal geom.Vec3, height, speed float64) {
	switch crossing := -height / speed; {
	case speed > 0:
		p.exit = min(p.exit, crossing)
	case speed < 0 && crossing > p.enter:
		p.enter, p.normal = crossing, normal
	case speed == 0 && height > 0:
		p.exit = -1
	}
}

// slab keeps the stretch where the height along an axis is within ±half.
func (p *passage) slab(axis geom.Vec3, height, speed, half float64) {
	if speed == 0 {
		if math.Abs(height) > half {
			p.exit = -1
		}
		return
	}
	half = math.Copysign(half, speed)
	p.exit = min(p.exit, (half-height)/speed)
	if enter := (-half - height) / speed; enter > p.enter {
		p.enter, p.normal = enter, axis.Scale(-half)
	}
}

func (p *passage) hull(h *Hull, scale, margin float64) {
	for i := 0; i < len(h.faces) && !p.isEmpty(); i++ {
		f := &h.faces[i]
		p.below(f.normal, p.origin.Dot(f.normal)-geom.Mul(f.offset, scale)-margin, p.direction.Dot(f.normal))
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
		p.exit = -1
	} else if speedSq > 0 {
		half := math.Sqrt(depthSq / speedSq)
		p.exit = min(p.exit, nearest+half)
		if enter := nearest - half; enter > p.enter {
			p.enter, p.normal = enter, origin.AddScaled(direction, enter)
			if p.normal == (geom.Vec3{}) {
				p.normal = direction.Neg() // The ray comes from so far that rounding has swallowed the radius.
			}
		}
	}
}

// tube keeps the stretch within radius of the Y axis.
func (p *passage) tube(radius float64) {
	p.round(geom.V(p.origin.X, 0, p.origin.Z), geom.V(p.direction.X, 0, p.direction.Z), radius)
}

// capsule finds only where the ray enters. A ray that enters the endless tube beyond one end can meet only that end's cap first.
func (p *passage) capsule(radius, half float64) {
	limit := p.exit
	p.tube(radius)
	height := p.origin.Y + geom.Mul(p.direction.Y, p.enter)
	if p.isEmpty() || math.Abs(height) <= half {
		return
	}
	p.enter, p.exit = 0, limit
	p.normal = geom.Vec3{}
	p.round(geom.V(p.origin.X, p.origin.Y-math.Copysign(half, height), p.origin.Z), p.direction, radius)
}
