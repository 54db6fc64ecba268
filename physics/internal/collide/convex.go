// Package collide is the geometry of convex shapes: how far apart two are, where
// they touch, when moving ones will, and what they weigh. It keeps no state
// between calls: a caller that wants a quick start keeps a [Cache].
package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tree"
)

// Kind tells convex shapes apart.
type Kind uint8

// Of two shapes, only the first can be a Triangle or a Plane.
const (
	Sphere Kind = iota
	Capsule
	Box
	Cylinder
	Polyhedron
	Triangle
	Plane
)

// Convex is a placed shape: a core, and all that is within Radius of it. A
// sphere's core is a point and a capsule's a segment.
type Convex struct {
	Position geom.Vec3
	Axes     geom.Mat3
	// Half is half the core's size on its own axes. For a polyhedron each of the
	// three is its scale.
	Half   geom.Vec3
	Radius float64
	Kind   Kind
	Hull   *Hull  // of a polyhedron
	Facet  *Facet // of a triangle
}

// Place moves the shape to a pose.
func (c *Convex) Place(pose geom.Pose) { c.PlaceAt(pose.Position, pose.Rotation) }

// PlaceAt is Place for a pose in two parts. Go keeps those in registers, but copies a whole
// pose or matrix through memory, which stalls the CPU if it has only just been written.
func (c *Convex) PlaceAt(position geom.Vec3, rotation geom.Quat) {
	c.Position = position
	axes := rotation.Mat()
	c.Axes.X = axes.X
	c.Axes.Y = axes.Y
	c.Axes.Z = axes.Z
}

// Scaled returns the shape resized about its origin.
func (c Convex) Scaled(scale float64) Convex {
	c.Half, c.Radius = c.Half.Scale(scale), geom.Mul(c.Radius, scale)
	return c
}

// Thickness is the radius of a ball that fits inside.
func (c *Convex) Thickness() float64 {
	switch c.Kind {
	case Polyhedron:
		return geom.Mul(c.Hull.thickness, c.Half.X)
	case Plane:
		return 1e9
	default:
		return c.Radius + min(c.Half.X, c.Half.Y, c.Half.Z)
	}
}

// Reach is the farthest that the core gets from a point given in its own axes.
func (c *Convex) Reach(from geom.Vec3) float64 {
	switch c.Kind {
	case Polyhedron:
		reach := 0.0
		for _, corner := range c.Hull.corners {
			reach = max(reach, corner.Mul(c.Half).Dist(from))
		}
		return reach
	case Cylinder:
		return geom.V(geom.V(from.X, 0, from.Z).Len()+c.Half.X, math.Abs(from.Y)+c.Half.Y, 0).Len()
	default:
		return from.Abs().Add(c.Half).Len()
	}
}

// RollingRadius is the lever of rolling resistance.
func (c *Convex) RollingRadius() float64 {
	if c.Kind == Cylinder {
		return c.Half.X
	}
	return c.Thickness()
}

// Round reports whether the shape can roll smoothly.
func (c *Convex) Round() bool { return c.Kind <= Capsule || c.Kind == Cylinder }

func (c *Convex) toWorld(local geom.Vec3) geom.Vec3 { return c.Position.Add(c.Axes.Apply(local)) }

func (c *Convex) toLocal(point geom.Vec3) geom.Vec3 {
	return c.Axes.ApplyTransposed(point.Sub(c.Position))
}

// middle returns a point well inside the shape.
func (c *Convex) middle() geom.Vec3 { return c.Position.Add(c.middleArm()) }

// middleArm is middle, measured from the shape's position.
func (c *Convex) middleArm() geom.Vec3 {
	switch c.Kind {
	case Polyhedron:
		return c.Axes.Apply(c.Hull.mass.Centre.Scale(c.Half.X))
	case Triangle:
		p := &c.Facet.corners
		return p[0].Add(p[1]).Add(p[2]).Scale(1.0 / 3).Sub(c.Position)
	default:
		return geom.Vec3{}
	}
}

// Bounds returns the least box round a sphere, capsule, box, cylinder or polyhedron.
func (c *Convex) Bounds() tree.Box {
	low, high := c.Extremes()
	return tree.Box{Min: low, Max: high}
}

// Extremes returns the two corners of Bounds. Go keeps vectors in registers, but not boxes.
func (c *Convex) Extremes() (low, high geom.Vec3) {
	m := &c.Axes
	extent := geom.V(c.Radius, c.Radius, c.Radius)
	switch c.Kind {
	case Sphere: // Its radius is all.
	case Capsule:
		extent = extent.AddScaled(m.Y.Abs(), c.Half.Y)
	case Cylinder:
		rim := m.X.Mul(m.X).Add(m.Z.Mul(m.Z))
		rim = geom.V(math.Sqrt(rim.X), math.Sqrt(rim.Y), math.Sqrt(rim.Z))
		extent = rim.Scale(c.Half.X).AddScaled(m.Y.Abs(), c.Half.Y)
	case Polyhedron:
		low.X, high.X = c.Hull.span(geom.V(m.X.X, m.Y.X, m.Z.X))
		low.Y, high.Y = c.Hull.span(geom.V(m.X.Y, m.Y.Y, m.Z.Y))
		low.Z, high.Z = c.Hull.span(geom.V(m.X.Z, m.Y.Z, m.Z.Z))
		return c.Position.AddScaled(low, c.Half.X), c.Position.AddScaled(high, c.Half.X)
	default:
		extent = boxExtent(m, c.Half)
	}
	return c.Position.Sub(extent), c.Position.Add(extent)
}

// boxExtent returns how far a box with these axes reaches along the world's.
func boxExtent(axes *geom.Mat3, half geom.Vec3) geom.Vec3 {
	return axes.X.Abs().Scale(half.X).AddScaled(axes.Y.Abs(), half.Y).AddScaled(axes.Z.Abs(), half.Z)
}

// Sinks reports whether a box reaches below the plane c.
func (c *Convex) Sinks(box *tree.Box) bool {
	up := c.Axes.Y
	return box.Centre().Sub(c.Position).Dot(up) <= box.Extent().Dot(up.Abs())
}
