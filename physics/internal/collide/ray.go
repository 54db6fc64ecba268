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
	p := passage{origin: probe.Position, direction: direction, exit: limit + Slack}
	if shape.Kind == Triangle {
		p.pastTriangle(shape, probe)
	}
	if p.isEmpty() {
		return hit, false
	}
	return c.castFrom(shape, probe, direction, p.enter, limit)
}

// pastTriangle keeps the stretch in which a probe overlaps a triangle as seen along the
// triangle's normal, and across each of its edges. Few triangles need a closer look.
func (p *passage) pastTriangle(triangle, probe *Convex) {
	corners := &triangle.Facet.corners
	axes := [4]geom.Vec3{3: triangle.Facet.normal}
	for i := range corners {
		axes[i] = corners[(i+1)%3].Sub(corners[i]).Cross(p.direction).Unit()
	}
	for i := 0; i < len(axes) && !p.isEmpty(); i++ {
		for _, axis := range [2]geom.Vec3{axes[i], axes[i].Neg()} {
			gap := probe.support(axis.Neg()).Sub(triangle.support(axis)).Dot(axis) - probe.Radius
			p.below(axis, gap-Slack, p.direction.Dot(axis))
		}
	}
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
