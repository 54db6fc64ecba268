package physics

import (
	"fmt"

	"github.com/heftsim/heft/geom"
)

// BodyID names a body. The zero value names none.
type BodyID struct {
	// Index is small and dense, so it can index a host's own slice. A later body
	// may have it again, with another Generation.
	Index      uint32
	Generation uint32
}

// Motion says what moves a body.
type Motion uint8

// Only pairs with a dynamic body in them collide.
const (
	Dynamic   Motion = iota // forces and contacts move it
	Kinematic               // it moves as told, and nothing stops it
	Static                  // it stays put
)

// String returns the name, such as "dynamic".
func (m Motion) String() string {
	if m > Static {
		return fmt.Sprintf("Motion(%d)", uint8(m))
	}
	return [...]string{"dynamic", "kinematic", "static"}[m]
}

// Layers is a set of collision layers: layer n is the bit 1<<n.
type Layers uint32

// Material is how a body's surface behaves. Start from [DefaultMaterial], since a Friction of 0 is ice.
type Material struct {
	// Friction is Coulomb's coefficient (0.6). A pair takes the geometric mean.
	Friction float64
	// Restitution is rebound speed ÷ impact speed, from 0 to 1 (0). A pair takes
	// the larger. Nothing bounces at under Settings.BounceSpeed.
	Restitution float64
	// RollingResistance is resisting torque ÷ (normal force × the rolling shape's
	// radius) (0.01 for spheres, capsules and cylinders, else 0). A pair takes the
	// larger. At 0 a ball rolls for ever.
	RollingResistance float64
}

// DefaultMaterial returns the defaults that [Material] gives in brackets, for a body of that shape.
func DefaultMaterial(shape Shape) Material {
	material := Material{Friction: 0.6}
	switch shape.(type) {
	case Sphere, Capsule, Cylinder:
		material.RollingResistance = 0.01
	}
	return material
}

// Air is what slows a body in flight. All of it is off by default.
type Air struct {
	// Drag is the coefficient C in F = ½·ρ·C·A·v², where A is a quarter of the
	// surface area: 0.47 for a smooth ball.
	Drag float64
	// Magnus is lift coefficient ÷ spin ratio, the C in F = ½·ρ·C·A·r·(ω × v), where
	// r is the radius of a ball of the same area: about 1 for sports balls.
	Magnus float64
	// LinearDamping and AngularDamping, in 1/s, are the c in dv/dt = −c·v.
	LinearDamping, AngularDamping float64
}

// BodyDef describes a new body. Start from [NewBodyDef].
type BodyDef struct {
	Shape  Shape
	Motion Motion
	// Position is that of the shape's origin. A zero Rotation means none.
	Position geom.Vec3
	Rotation geom.Quat
	// Velocity is that of the centre of mass, in m/s. Spin is in rad/s, in world axes.
	// A static body has neither.
	Velocity, Spin geom.Vec3
	// Scale resizes the shape about its origin. 0 means 1.
	Scale float64
	// Mass is in kg at scale 1, and follows the cube of the scale. At 0 it comes
	// from Density, in kg/m³, where 0 means 500.
	Mass, Density float64
	Material
	// ExactMaterial says that a Friction or RollingResistance of 0 means none. NewBodyDef sets it. Without
	// it, 0 means the default, as for Density, so that a literal such as BodyDef{Shape: box} is not ice by mistake.
	ExactMaterial bool
	Air
	// Layer, from 0 to 31, is the layer that the body is in. Two bodies pass
	// through each other if either Ignores the other's layer.
	Layer   uint8
	Ignores Layers
	// Sensor makes a body that stops nothing, and reports the dynamic and
	// kinematic bodies that enter and leave it.
	Sensor bool
}

// NewBodyDef returns a dynamic body of that shape at the origin, with the defaults.
func NewBodyDef(shape Shape) BodyDef {
	return BodyDef{Shape: shape, Rotation: geom.Identity(), Scale: 1, Density: defaultDensity, Material: DefaultMaterial(shape), ExactMaterial: true}
}

// material returns the material that the definition means.
func (def *BodyDef) material() Material {
	material := def.Material
	if !def.ExactMaterial {
		defaults := DefaultMaterial(def.Shape)
		material.Friction = orDefault(material.Friction, defaults.Friction)
		material.RollingResistance = orDefault(material.RollingResistance, defaults.RollingResistance)
	}
	return material
}

const defaultDensity = 500

// BodyState is a body between steps.
type BodyState struct {
	Pose     geom.Pose // of the shape's origin
	Centre   geom.Vec3 // of mass, in the world
	Velocity geom.Vec3 // m/s, of the centre of mass
	Spin     geom.Vec3 // rad/s, in world axes
	Scale    float64
	Mass     float64 // kg when dynamic, at this scale; 0 for a mesh or a plane
	Motion   Motion
	Layer    uint8
	Ignores  Layers
	// Asleep is true for a dynamic body at rest, and for any other that stands still.
	Asleep bool
}

// VelocityAt returns the velocity of the body's material at a point in the world.
func (s BodyState) VelocityAt(point geom.Vec3) geom.Vec3 {
	return s.Velocity.Add(s.Spin.Cross(point.Sub(s.Centre)))
}

func (m Material) check() error {
	return firstError(
		checkRange("friction", m.Friction, 0, 1e6),
		checkRange("restitution", m.Restitution, 0, 1),
		checkRange("rolling resistance", m.RollingResistance, 0, 1e6),
	)
}

func (a Air) check() error {
	return firstError(
		checkRange("drag", a.Drag, 0, 1e6),
		checkRange("magnus", a.Magnus, 0, 1e6),
		checkRange("linear damping", a.LinearDamping, 0, 1e6),
		checkRange("angular damping", a.AngularDamping, 0, 1e6),
	)
}

func checkLayer(layer uint8) error { return checkRange("layer", float64(layer), 0, 31) }
