// Package extent measures how far shapes reach.
package extent

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Along returns how far a valid shape reaches from its origin in a unit direction.
// For a mesh or a plane, which no moving body has, it is 0.
func Along(shape physics.Shape, direction geom.Vec3) float64 {
	farthest := math.Inf(-1)
	switch s := shape.(type) {
	case physics.Sphere:
		return s.Radius
	case physics.Box:
		return s.Size.Scale(0.5).Dot(direction.Abs())
	case physics.Capsule:
		return s.Radius + geom.Mul(s.Length/2, math.Abs(direction.Y))
	case physics.Cylinder:
		return geom.Mul(s.Radius, geom.V(direction.X, 0, direction.Z).Len()) + geom.Mul(s.Height/2, math.Abs(direction.Y))
	case *physics.Hull:
		for _, face := range s.Faces() {
			for _, corner := range face {
				farthest = max(farthest, corner.Dot(direction))
			}
		}
	case physics.Compound:
		for _, part := range s.Parts {
			farthest = max(farthest, part.Position.Dot(direction)+Along(part.Shape, part.Rotation.Unit().Unrotate(direction)))
		}
	default:
		return 0
	}
	return farthest
}

// Size returns the sides of the least box round a shape, in the shape's axes.
func Size(shape physics.Shape) geom.Vec3 {
	across := func(axis geom.Vec3) float64 { return Along(shape, axis) + Along(shape, axis.Neg()) }
	return geom.V(across(geom.V(1, 0, 0)), across(geom.V(0, 1, 0)), across(geom.V(0, 0, 1)))
}

// Radius returns that of a ball about a shape's origin which holds the shape.
func Radius(shape physics.Shape) float64 {
	either := func(axis geom.Vec3) float64 { return max(Along(shape, axis), Along(shape, axis.Neg())) }
	return geom.V(either(geom.V(1, 0, 0)), either(geom.V(0, 1, 0)), either(geom.V(0, 0, 1))).Len()
}
