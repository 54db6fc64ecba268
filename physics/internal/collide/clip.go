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
	fa, fb := &c.featureA, &c.featureB
	fa.take(a, normal)
	fb.take(b, normal.Neg())
	// The reference is the face that lies flatter to the contact. Points come from the other.
	reference, other, outward, radius := fa, fb, normal, b.Radius
	if -fb.normal.Dot(normal) > fa.normal.Dot(normal)+1e-6 {
		reference, other, outward, radius = fb, fa, normal.Neg(), a.Radius
	}
	radii := a.Radius + b.Radius
	add := func(point geom.Vec3, height float64) {
		if gap := height - radii; gap <= margin {
			c.points = append(c.points, Point{point.AddScaled(outward, -radius-geom.Mul(gap, 0.5)), gap})
		}
	}
	c.clipped = append(c.clipped[:0], other.points...)
	base := reference.points[0]

	if slant := reference.normal.Dot(outward); slant > 0.3 {
		if len(reference.points) > 2 { // a plane has no sides
			previous := reference.points[len(reference.points)-1]
			for _, corner := range reference.points {
				c.clip(corner, corner.Sub(previous).Cross(outward))
				previous = corner
			}
		}
		for _, point := range c.clipped {
			add(point, point.Sub(base).Dot(reference.normal)/slant)
		}
	} else if len(reference.points) == 2 && len(other.points) == 2 {
		// Two round sides: they touch along a line only where one lies on the other.
		along := reference.points[1].Sub(base)
		c.clip(base, along.Neg())
		c.clip(reference.points[1], along)
		across, curve := along.Cross(outward).Unit(), a.RollingRadius()+b.RollingRadius()
		for _, point := range c.clipped {
			offset := point.Sub(base)
			if aside := offset.Dot(across); math.Abs(aside) < 0.05*curve && math.Abs(along.Unit().Dot(outward)) < 0.1 {
				add(point, offset.AddScaled(along, -offset.Dot(along)/along.LenSq()).Dot(outward)+aside*aside/(curve+curve))
			}
		}
	}
}

// clip cuts away what lies beyond the plane through point (Sutherland and Hodgman).
func (c *Collider) clip(point, outward geom.Vec3) {
	in, out := c.clipped, c.clipBuffer[:0]
	if len(in) == 0 {
		return
	}
	// The allowance keeps a point that is exactly on a mesh's edge in both triangles.
	allowance := geom.Mul(1e-9, math.Abs(outward.X)+math.Abs(outward.Y)+math.Abs(outward.Z))
	previous := in[len(in)-1]
	before := previous.Sub(point).Dot(outward) - allowance
	for i, next := range in {
		after := next.Sub(point).Dot(outward) - allowance
		if (before > 0) != (after > 0) && (i > 0 || len(in) > 2) { // a segment has no closing edge
			out = append(out, previous.Lerp(next, before/(before-after)))
		}
		if after <= 0 {
			out = append(out, next)
		}
		previous, before = next, after
	}
	c.clipped, c.clipBuffer = out, in
}

// take sets f to the feature of c that faces direction and holds its farthest point.
func (f *feature) take(c *Convex, direction geom.Vec3) {
	f.points, f.normal = f.points[:0], geom.Vec3{}
	switch c.Kind {
	case Sphere:
		f.points = append(f.points, c.Position)
	case Plane:
		f.points, f.normal = append(f.points, c.Position), c.Axes.Y
	case Capsule:
		f.addSegment(c.Position, c)
	case Cylinder:
		f.takeFromCylinder(c, direction)
	case Box:
		face := boxFace(c, direction)
		f.points, f.normal = append(f.points, face.corners[:]...), face.normal
	case Polyhedron:
		face := c.Hull.faceTowards(c.Axes.ApplyTransposed(direction))
		for _, corner := range face.corners {
			f.points = append(f.points, c.toWorld(corner.Mul(c.Half)))
		}
		f.normal = c.Axes.Apply(face.normal)
	case Triangle:
		f.points, f.normal = append(f.points, c.Facet.corners[:]...), c.Facet.normal
		if f.normal.Dot(direction) < 0 {
			f.points[0], f.points[1], f.normal = f.points[1], f.points[0], f.normal.Neg()
		}
	}
}

func (f *feature) addSegment(middle geom.Vec3, c *Convex) {
	f.points = append(f.points, middle.AddScaled(c.Axes.Y, -c.Half.Y), middle.AddScaled(c.Axes.Y, c.Half.Y))
}

// takeFromCylinder gives a line on the side, or an octagon in a cap with one
// corner at the farthest point.
func (f *feature) takeFromCylinder(c *Convex, direction geom.Vec3) {
	const diagonal = math.Sqrt2 / 2
	up := direction.Dot(c.Axes.Y)
	out := direction.AddScaled(c.Axes.Y, -up)
	if out.LenSq() < 1e-8 {
		out = c.Axes.X // flat on its cap, where only noise would turn the octagon
	}
	out = out.Unit().Scale(c.Half.X)
	if math.Abs(up) < diagonal {
		f.addSegment(c.Position.Add(out), c)
		return
	}
	f.normal = c.Axes.Y.Scale(math.Copysign(1, up))
	centre := c.Position.AddScaled(f.normal, c.Half.Y)
	for range 8 {
		f.points = append(f.points, centre.Add(out))
		out = out.Add(f.normal.Cross(out)).Scale(diagonal)
	}
}

type quad struct {
	corners [4]geom.Vec3
	normal  geom.Vec3
}

func boxFace(c *Convex, direction geom.Vec3) quad {
	local := c.Axes.ApplyTransposed(direction)
	i := largestAxis(local.Abs())
	j, k, side := (i+1)%3, (i+2)%3, math.Copysign(1, component(local, i))
	normal := c.axis(i).Scale(side)
	centre := c.Position.AddScaled(normal, component(c.Half, i))
	u, v := c.axis(j).Scale(component(c.Half, j)), c.axis(k).Scale(side*component(c.Half, k))
	return quad{[4]geom.Vec3{centre.Add(u).Add(v), centre.Sub(u).Add(v), centre.Sub(u).Sub(v), centre.Add(u).Sub(v)}, normal}
}
