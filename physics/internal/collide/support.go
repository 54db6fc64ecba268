package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// A support point is the point of a core that lies farthest along a direction. Each has
// a cornerID, by which it can be found again after the shape has moved.

// cornerID names a point of a core: a corner, an end of a segment, or a place on a
// cylinder's rim. Every value names some point of every core, so a stale or damaged one
// can cost time but cannot give a wrong result.
type cornerID uint16

// boxCorners has the corners of a box of half size 1. Bits 0, 1 and 2 of the index are
// the sign bits of X, Y and Z.
var boxCorners = [8]geom.Vec3{
	{X: 1, Y: 1, Z: 1}, {X: -1, Y: 1, Z: 1}, {X: 1, Y: -1, Z: 1}, {X: -1, Y: -1, Z: 1},
	{X: 1, Y: 1, Z: -1}, {X: -1, Y: 1, Z: -1}, {X: 1, Y: -1, Z: -1}, {X: -1, Y: -1, Z: -1},
}

// The cornerID of a place on a rim has the sign bits of Y and Z, and X ÷ (|X| + |Z|) in
// the bits below them. That is exact to a quarter of a milliradian.
const (
	rimSignY = 15
	rimSignZ = 14
	rimSteps = 1<<(rimSignZ-1) - 1 // in a quarter of a turn
)

func signBit(x float64) cornerID { return cornerID(math.Float64bits(x) >> 63) }

// signOf returns −1 if the lowest bit is set, and otherwise 1.
func signOf(bit cornerID) float64 { return boxCorners[bit&1].X }

// support returns the core's farthest point along a direction of any length.
func (c *Convex) support(direction geom.Vec3) geom.Vec3 {
	arm, _ := c.supportArm(direction)
	return c.Position.Add(arm)
}

// supportArm is support, measured from the shape's position. It also names the point.
func (c *Convex) supportArm(direction geom.Vec3) (geom.Vec3, cornerID) {
	switch c.Kind {
	case Sphere, Plane:
		return geom.Vec3{}, 0
	case Capsule:
		id := signBit(c.Axes.Y.Dot(direction))
		return c.Axes.Y.Scale(signOf(id) * c.Half.Y), id
	case Triangle:
		id := farthest(c.Facet.corners[:], direction)
		return c.Facet.corners[id].Sub(c.Position), cornerID(id)
	case Box:
		id := boxCornerID(c.Axes.ApplyTransposed(direction))
		return c.Axes.Apply(boxCorners[id&7].Mul(c.Half)), id
	case Cylinder:
		local := c.Axes.ApplyTransposed(direction)
		lenSq := geom.Mul(local.X, local.X) + geom.Mul(local.Z, local.Z)
		if !(lenSq > 1e-200) {
			local.X, local.Z = 1, 0 // The whole cap is equally far.
			lenSq = 1
		}
		scale := c.Half.X / math.Sqrt(lenSq)
		height := signOf(signBit(local.Y)) * c.Half.Y
		return c.Axes.Apply(geom.V(local.X*scale, height, local.Z*scale)), rimID(local)
	default:
		id := c.Hull.farthestCorner(c.Axes.ApplyTransposed(direction))
		return c.Axes.Apply(c.Hull.corners[id].Scale(c.Half.X)), id
	}
}

// cornerArm returns the point that id names, measured from the shape's position.
func (c *Convex) cornerArm(id cornerID) geom.Vec3 {
	switch c.Kind {
	case Sphere, Plane:
		return geom.Vec3{}
	case Capsule:
		return c.Axes.Y.Scale(signOf(id) * c.Half.Y)
	case Triangle:
		return c.Facet.corners[id%3].Sub(c.Position)
	case Box:
		return c.Axes.Apply(boxCorners[id&7].Mul(c.Half))
	case Cylinder:
		return c.rimDirection(id).Scale(c.Half.X).AddScaled(c.Axes.Y, signOf(id>>rimSignY)*c.Half.Y)
	default:
		if int(id) >= len(c.Hull.corners) {
			id = 0
		}
		return c.Axes.Apply(c.Hull.corners[id].Scale(c.Half.X))
	}
}

// boxCornerID names the corner of a box that lies farthest along a direction in its own axes.
func boxCornerID(local geom.Vec3) cornerID {
	return signBit(local.X) | signBit(local.Y)<<1 | signBit(local.Z)<<2
}

// rimID names the place on a cylinder's rim that lies farthest along a direction in its
// own axes, which must not be parallel to Y.
func rimID(local geom.Vec3) cornerID {
	share := local.X / (math.Abs(local.X) + math.Abs(local.Z))
	step := int32(geom.Mul(share, rimSteps) + (rimSteps + 0.5))
	return signBit(local.Y)<<rimSignY | signBit(local.Z)<<rimSignZ | cornerID(step)
}

// rimDirection returns the unit vector from a cylinder's axis to a place on its rim.
func (c *Convex) rimDirection(id cornerID) geom.Vec3 {
	x := float64(int32(id&(1<<rimSignZ-1)) - rimSteps)
	z := signOf(id>>rimSignZ) * (rimSteps - math.Abs(x))
	scale := 1 / math.Sqrt(geom.Mul(x, x)+geom.Mul(z, z))
	return c.Axes.X.Scale(x).AddScaled(c.Axes.Z, z).Scale(scale)
}

// farthest returns the index of the point that lies farthest along a direction.
func farthest(points []geom.Vec3, direction geom.Vec3) int {
	best, most := 0, math.Inf(-1)
	for i := range points {
		if height := points[i].Dot(direction); height > most {
			best, most = i, height
		}
	}
	return best
}
