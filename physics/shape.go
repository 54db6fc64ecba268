package physics

import (
	"errors"
	"math"

	"github.com/heftsim/heft/geom"
)

// A Shape is a [Sphere], [Box], [Capsule], [Cylinder], [*Hull], [Compound],
// [*Mesh] or [Plane]. Lengths are in metres.
//
// Code that handles every shape need not tell them apart: [Support] and [Bounds]
// measure any shape, and [KindOf] and [Dimensions] describe it.
type Shape interface {
	// support is [Support] for this shape.
	support(direction geom.Vec3) float64
	// dimensions is [Dimensions] for this shape.
	dimensions() []float64
}

// A new kind of shape is described in this file. Beyond that, it needs its collision geometry, which
// piece.setShape chooses, its triangles in package viewer/mesh, and its key in scenarios.

// Limits on shapes.
const (
	MaxParts       = 4096      // in a compound, nested ones included
	MaxNesting     = 16        // compounds within compounds
	MaxHullPoints  = 100_000   // given to NewHull
	MaxHullCorners = 256       // corners that a hull keeps
	MaxTriangles   = 2_000_000 // in a mesh
)

// Sphere is centred on its origin.
type Sphere struct{ Radius float64 }

func (s Sphere) dimensions() []float64     { return []float64{s.Radius} }
func (s Sphere) support(geom.Vec3) float64 { return s.Radius }

// Box is centred on its origin. Size has the full lengths of its sides.
type Box struct{ Size geom.Vec3 }

func (b Box) dimensions() []float64 { return []float64{b.Size.X, b.Size.Y, b.Size.Z} }

func (b Box) support(direction geom.Vec3) float64 { return b.Size.Scale(0.5).Dot(direction.Abs()) }

// Capsule lies along Y. Length is between the centres of its caps, and may be 0.
type Capsule struct{ Radius, Length float64 }

func (c Capsule) dimensions() []float64 { return []float64{c.Radius, c.Length} }

func (c Capsule) support(direction geom.Vec3) float64 {
	return c.Radius + geom.Mul(c.Length/2, math.Abs(direction.Y))
}

// Cylinder stands along Y, centred on its origin. It is truly round.
type Cylinder struct{ Radius, Height float64 }

func (c Cylinder) dimensions() []float64 { return []float64{c.Radius, c.Height} }

func (c Cylinder) support(direction geom.Vec3) float64 {
	outward := geom.V(direction.X, 0, direction.Z).Len()
	return geom.Mul(c.Radius, outward) + geom.Mul(c.Height/2, math.Abs(direction.Y))
}

// Plane is endless, and solid below y = 0. Only static bodies can have it.
type Plane struct{}

func (Plane) dimensions() []float64 { return nil }

func (Plane) support(direction geom.Vec3) float64 {
	return Box{Size: geom.V(2*MaxSize, 0, 2*MaxSize)}.support(direction)
}

// Compound is one rigid body of several shapes, which may be compounds too, but
// not meshes or planes. Where parts overlap, their mass counts twice.
type Compound struct{ Parts []Part }

// Part is a shape placed in a [Compound]. A zero Rotation means none.
type Part struct {
	Shape    Shape
	Position geom.Vec3
	Rotation geom.Quat
}

func (Compound) dimensions() []float64 { return nil }

func (c Compound) support(direction geom.Vec3) float64 {
	farthest := math.Inf(-1)
	for _, part := range c.Parts {
		local := part.Rotation.Unit().Unrotate(direction)
		farthest = max(farthest, part.Position.Dot(direction)+part.Shape.support(local))
	}
	return farthest
}

// Support returns how far a shape reaches from its origin along a unit direction. The shape must be
// one that a body can have. A plane counts as a flat square that reaches [MaxSize] each way.
//
// It is not promised, and may change in any release.
func Support(shape Shape, direction geom.Vec3) float64 { return shape.support(direction) }

// Bounds returns the lowest and the highest corner of the smallest box that holds a shape, in the
// shape's own axes. It measures as [Support] does.
//
// It is not promised, and may change in any release.
func Bounds(shape Shape) (low, high geom.Vec3) {
	along := func(x, y, z float64) float64 { return shape.support(geom.V(x, y, z)) }
	low = geom.V(-along(-1, 0, 0), -along(0, -1, 0), -along(0, 0, -1))
	high = geom.V(along(1, 0, 0), along(0, 1, 0), along(0, 0, 1))
	return low, high
}

// Dimensions returns the numbers that a scenario gives a shape: a sphere's radius, a box's three sides,
// or the radius and the length of a capsule or a cylinder. Other shapes have none.
//
// It is not promised, and may change in any release.
func Dimensions(shape Shape) []float64 { return shape.dimensions() }

// ShapeKind tells the types of shapes apart. Snapshots and the wire store its values, so a new kind goes last.
//
// It is not promised, and may change in any release.
type ShapeKind uint8

// The kinds of shapes.
const (
	SphereKind ShapeKind = iota
	BoxKind
	CapsuleKind
	CylinderKind
	PlaneKind
	CompoundKind
	HullKind
	MeshKind
)

// String returns the kind's name, as a scenario spells it.
func (k ShapeKind) String() string {
	names := [...]string{"sphere", "box", "capsule", "cylinder", "plane", "compound", "hull", "mesh"}
	if int(k) >= len(names) {
		return "unknown"
	}
	return names[k]
}

// KindOf returns the kind of a shape. It fails for nil and for any other type that
// satisfies [Shape], such as a pointer to a sphere.
func KindOf(shape Shape) (ShapeKind, error) {
	switch shape.(type) {
	case Sphere:
		return SphereKind, nil
	case Box:
		return BoxKind, nil
	case Capsule:
		return CapsuleKind, nil
	case Cylinder:
		return CylinderKind, nil
	case Plane:
		return PlaneKind, nil
	case Compound:
		return CompoundKind, nil
	case *Hull:
		return HullKind, nil
	case *Mesh:
		return MeshKind, nil
	}
	return 0, unknownShape(shape == nil)
}

// unknownShape returns the error for a shape that is of no kind.
func unknownShape(isNil bool) error {
	if isNil {
		return errors.New("there is no shape")
	}
	return errors.New("a shape must be passed by value, except a hull or a mesh")
}

// FromDimensions makes a shape of this kind from its [Dimensions], for each of which it calls next.
// It fails for a compound, a hull, a mesh and an unknown kind.
func (k ShapeKind) FromDimensions(next func() float64) (Shape, error) {
	switch k {
	case SphereKind:
		return Sphere{Radius: next()}, nil
	case BoxKind:
		return Box{Size: geom.V(next(), next(), next())}, nil
	case CapsuleKind:
		return Capsule{Radius: next(), Length: next()}, nil
	case CylinderKind:
		return Cylinder{Radius: next(), Height: next()}, nil
	case PlaneKind:
		return Plane{}, nil
	}
	return nil, errors.New("a shape is unknown")
}
