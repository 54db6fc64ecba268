package physics

import "github.com/heftsim/heft/geom"

// A Shape is a [Sphere], [Box], [Capsule], [Cylinder], [*Hull], [Compound],
// [*Mesh] or [Plane].
type Shape interface{ isShape() }

// Sphere is centred on its origin.
type Sphere struct{ Radius float64 }

// Box is centred on its origin. Size has its full sides.
type Box struct{ Size geom.Vec3 }

// Capsule lies along Y. Length is between the centres of its caps, and may be 0.
type Capsule struct{ Radius, Length float64 }

// Cylinder stands along Y, centred on its origin. It is truly round.
type Cylinder struct{ Radius, Height float64 }

// Plane is endless, and solid below y = 0. Only static bodies can have it.
type Plane struct{}

// Compound is one rigid body of several shapes, which may be compounds too, but
// not meshes or planes. Where parts overlap, their mass counts twice.
type Compound struct{ Parts []Part }

// Part is a shape placed in a [Compound]. A zero Rotation means none.
type Part struct {
	Shape    Shape
	Position geom.Vec3
	Rotation geom.Quat
}

// Limits on shapes.
const (
	MaxParts       = 4096      // in a compound, nested ones included
	MaxNesting     = 16        // compounds within compounds
	MaxHullPoints  = 100_000   // given to NewHull
	MaxHullCorners = 256       // corners that a hull keeps
	MaxTriangles   = 2_000_000 // in a mesh
)

func (Sphere) isShape()   {}
func (Box) isShape()      {}
func (Capsule) isShape()  {}
func (Cylinder) isShape() {}
func (Plane) isShape()    {}
func (Compound) isShape() {}
func (*Hull) isShape()    {}
func (*Mesh) isShape()    {}
