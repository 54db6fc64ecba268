package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// feature is the part of a core that faces some way: a point, a segment, or a
// convex polygon that is anticlockwise round its outward normal.
type feature struct {
	points []geom.Vec3
	normal geom.Vec3 // zero unless it is a polygon
}

// clipFeatures adds the points where the facing features of a and b lie over each other.
func (c *Collider) clipFeatures(a, b *Convex, normal geom.Vec3, margin float64) {
	if a.Round() && b.Round() {
		c.touchRound(a, b, normal, margin)
		return
	}
	reference, incident := &c.featureA, &c.featureB
	reference.take(a, normal)
	incident.take(b, normal.Neg())
	// The reference is the face that lies flatter to the contact. Points come from the other.
	outward, radius := normal, b.Radius
	if -incident.normal.Dot(normal) > reference.normal.Dot(normal)+1e-6 {
		reference, incident = incident, reference
		outward, radius = normal.Neg(), a.Radius
	}
	slant := reference.normal.Dot(outward)
	if slant <= 0.3 {
		return
	}
	points := incident.points
	if len(reference.points) > 2 { // A plane has no sides.
		points = c.clip(points, reference.points, outward)
	}
	base, up := reference.points[0], reference.normal.Scale(1/slant)
	for _, point := range points {
		c.addPoint(point, outward, radius, point.Sub(base).Dot(up)-a.Radius-b.Radius, margin)
	}
}

// addPoint adds a point of the manifold if its gap is within margin. It is given on the core
// of the shape that outward points to, whose surface is radius from its core.
func (c *Collider) addPoint(onCore, outward geom.Vec3, radius, gap, margin float64) {
	if gap <= margin {
		c.points = append(c.points, Point{onCore.AddScaled(outward, -radius-geom.Mul(gap, 0.5)), gap})
	}
}

// clip returns the part of a point, segment or polygon that lies over a polygon, seen along
// outward. It cuts away what is beyond each side in turn (Sutherland and Hodgman).
func (c *Collider) clip(points, polygon []geom.Vec3, outward geom.Vec3) []geom.Vec3 {
	from := polygon[len(polygon)-1]
	for _, corner := range polygon {
		side := corner.Sub(from).Cross(outward)
		from = corner
		// The allowance keeps a point that is exactly on a mesh's edge in both triangles.
		limit := geom.Mul(1e-9, math.Abs(side.X)+math.Abs(side.Y)+math.Abs(side.Z))
		var beyond uint64 // Its sign bit is set if any point is.
		for i := range points {
			beyond |= math.Float64bits(limit - points[i].Sub(corner).Dot(side))
		}
		if beyond>>63 == 0 {
			continue
		}

		kept := c.clipBuffer[:0]
		previous := points[len(points)-1]
		before := previous.Sub(corner).Dot(side) - limit
		for i, next := range points {
			after := next.Sub(corner).Dot(side) - limit
			if (before > 0) != (after > 0) && (i > 0 || len(points) > 2) { // A segment has no closing edge.
				kept = append(kept, previous.Lerp(next, before/(before-after)))
			}
			if after <= 0 {
				kept = append(kept, next)
			}
			previous, before = next, after
		}
		c.clipped, c.clipBuffer = kept, c.clipped
		points = kept
		if len(points) == 0 {
			break
		}
	}
	return points
}

// take sets f to the feature of c that faces direction and holds its farthest point.
func (f *feature) take(c *Convex, direction geom.Vec3) {
	f.points, f.normal = f.points[:0], geom.Vec3{}
	switch c.Kind {
	case Sphere:
		f.points = append(f.points, c.Position)
	case Plane:
		f.points = append(f.points, c.Position)
		f.normal = c.Axes.Y
	case Capsule, Cylinder:
		if c.offersCap(direction) {
			f.addCap(c, direction)
		} else {
			f.addSide(c, direction)
		}
	case Box:
		f.addBoxFace(c, direction)
	case Polyhedron:
		face := c.Hull.faceTowards(c.Axes.ApplyTransposed(direction))
		for _, corner := range face.outline {
			f.points = append(f.points, c.Position.Add(c.Axes.Apply(corner.Scale(c.Half.X))))
		}
		f.normal = c.Axes.Apply(face.normal)
	case Triangle:
		f.points = append(f.points, c.Facet.corners[:]...)
		f.normal = c.Facet.normal
		if f.normal.Dot(direction) < 0 {
			f.points[0], f.points[1] = f.points[1], f.points[0]
			f.normal = f.normal.Neg()
		}
	}
}

// addSide adds the line of a capsule's or cylinder's core that faces direction.
func (f *feature) addSide(c *Convex, direction geom.Vec3) {
	middle, arm := c.sideMiddle(direction), c.Axes.Y.Scale(c.Half.Y)
	f.points = append(f.points, middle.Sub(arm), middle.Add(arm))
}

// addCap adds an octagon in the cylinder's cap that faces direction, with one corner at the farthest point.
func (f *feature) addCap(c *Convex, direction geom.Vec3) {
	var face disc
	face.takeCap(c, direction)
	f.normal = face.normal
	u := c.radial(direction).Scale(face.radius)
	v := face.normal.Cross(u)
	uv := u.Add(v).Scale(diagonal)
	vu := v.Sub(u).Scale(diagonal)
	at := face.centre
	f.points = append(f.points, at.Add(u), at.Add(uv), at.Add(v), at.Add(vu), at.Sub(u), at.Sub(uv), at.Sub(v), at.Sub(vu))
}

// addBoxFace adds the face of a box that most nearly faces direction.
func (f *feature) addBoxFace(c *Convex, direction geom.Vec3) {
	local := c.Axes.ApplyTransposed(direction)
	i := largestAxis(local.Abs())
	j, k := (i+1)%3, (i+2)%3
	side := math.Copysign(1, component(local, i))
	f.normal = c.axis(i).Scale(side)
	centre := c.Position.AddScaled(f.normal, component(c.Half, i))
	u := c.axis(j).Scale(component(c.Half, j))
	v := c.axis(k).Scale(side * component(c.Half, k))
	f.points = append(f.points, centre.Add(u).Add(v), centre.Sub(u).Add(v), centre.Sub(u).Sub(v), centre.Add(u).Sub(v))
}
