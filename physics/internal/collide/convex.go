// Package collide is the geometry of convex shapes: how far apart two are, where
// they touch, when moving ones will, and what they weigh. It keeps no state
// between calls.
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
func (c *Convex) Place(pose geom.Pose) { c.Position, c.Axes = pose.Position, pose.Rotation.Mat() }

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

// support returns the core's farthest point along a direction of any length.
func (c *Convex) support(direction geom.Vec3) geom.Vec3 {
	switch c.Kind {
	case Sphere, Plane:
		return c.Position
	case Capsule:
		return c.Position.AddScaled(c.Axes.Y, math.Copysign(c.Half.Y, c.Axes.Y.Dot(direction)))
	case Triangle:
		return c.Facet.corners[farthest(c.Facet.corners[:], direction)]
	default:
		return c.toWorld(c.localSupport(c.Axes.ApplyTransposed(direction)))
	}
}

func (c *Convex) localSupport(d geom.Vec3) geom.Vec3 {
	switch c.Kind {
	case Polyhedron:
		return c.Hull.corners[farthest(c.Hull.corners, d)].Mul(c.Half)
	case Cylinder:
		rim := geom.V(d.X, 0, d.Z).Unit().Scale(c.Half.X)
		return geom.V(rim.X, math.Copysign(c.Half.Y, d.Y), rim.Z)
	default:
		return geom.V(math.Copysign(c.Half.X, d.X), math.Copysign(c.Half.Y, d.Y), math.Copysign(c.Half.Z, d.Z))
	}
}

func farthest(points []geom.Vec3, direction geom.Vec3) int {
	best, most := 0, math.Inf(-1)
	for i := range points {
		if height := points[i].Dot(direction); height > most {
			best, most = i, height
		}
	}
	return best
}

func (c *Convex) toWorld(local geom.Vec3) geom.Vec3 { return c.Position.Add(c.Axes.Apply(local)) }

func (c *Convex) toLocal(point geom.Vec3) geom.Vec3 {
	return c.Axes.ApplyTransposed(point.Sub(c.Position))
}

// middle returns a point well inside the shape.
func (c *Convex) middle() geom.Vec3 {
	if c.Kind == Polyhedron {
		return c.toWorld(c.Hull.mass.Centre.Mul(c.Half))
	}
	return c.Position
}

// Bounds returns the least box round a shape that is not a plane.
func (c *Convex) Bounds() tree.Box {
	if c.Kind <= Box {
		return boxBounds(c.Position, &c.Axes, c.Half).Grown(c.Radius)
	}
	x, y, z := geom.V(1, 0, 0), geom.V(0, 1, 0), geom.V(0, 0, 1)
	return tree.Box{
		Min: geom.V(c.support(x.Neg()).X, c.support(y.Neg()).Y, c.support(z.Neg()).Z),
		Max: geom.V(c.support(x).X, c.support(y).Y, c.support(z).Z),
	}
}

func boxBounds(centre geom.Vec3, axes *geom.Mat3, half geom.Vec3) tree.Box {
	return tree.Around(centre, axes.X.Abs().Scale(half.X).AddScaled(axes.Y.Abs(), half.Y).AddScaled(axes.Z.Abs(), half.Z))
}

// Sinks reports whether a box reaches below the plane c.
func (c *Convex) Sinks(box *tree.Box) bool {
	up := c.Axes.Y
	return box.Centre().Sub(c.Position).Dot(up) <= box.Extent().Dot(up.Abs())
}
