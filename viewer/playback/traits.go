package playback

import (
	"cmp"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
)

// Traits are what does not change about a body.
type Traits struct {
	physics.Material
	Shape                          physics.Shape // at scale 1
	IsFloor, IsSensor, IsGrabbable bool
	HasMechanics                   bool
	FullHealth                     float64
	GripPoints                     []grip.Point
}

// Traits returns those of one of the moment's bodies.
func (c *Cursor) Traits(b *Body) Traits {
	if b.seen != nil {
		return *b.seen.traits
	}
	sim := c.rerun.Sim()
	def, found := c.tape.definition(b.Name)
	if !found { // a fragment, a part of a player, or a body of a snapshot
		def, _ = sim.BodyDef(b.ID)
	}
	shape, _ := sim.World().Shape(b.ID)
	traits := Traits{Material: def.Material, Shape: shape, IsFloor: shape == physics.Plane{}, IsSensor: def.Sensor}
	traits.HasMechanics = def.Mechanics != heft.Mechanics{}
	if def.Health != nil {
		traits.FullHealth = cmp.Or(def.Health.Points, strike.DefaultPoints)
	}
	if grab := sim.Grab(b.ID); grab != nil {
		traits.IsGrabbable, traits.GripPoints = true, grab.Points
	}
	return traits
}

// HasFloor reports whether the world has an endless floor, which is always its first body.
func (c *Cursor) HasFloor() bool { return len(c.Bodies) > 0 && c.Traits(&c.Bodies[0]).IsFloor }

// HasBody reports whether the scenario has or can supply a body of a name.
func (t *Tape) HasBody(name string) bool {
	if t.IsRoom() {
		return true
	}
	_, found := t.definition(name)
	return found
}

// Handle is a drawer, door, lever, joystick or button at a moment.
type Handle struct {
	Pivot, Axis geom.Vec3 // in the world
	Turns       bool
	Value       float64 // m or rad
	Limit       physics.Limit
}

// Handle returns the state of a body that is a handle.
func (c *Cursor) Handle(b *Body) (Handle, bool) {
	h, found := c.sim().Handle(b.ID)
	if b.seen != nil {
		h.Values[0] = b.seen.value
	}
	return Handle{
		Pivot: b.Pose.Apply(h.Pivot.Scale(b.Scale)), Axis: b.Pose.Rotation.Rotate(h.Axis), Value: h.Values[0],
		Turns: h.Kind == manipulation.Hinge || h.Kind == manipulation.Joystick,
		Limit: physics.Limit{Enabled: h.Limited, Low: h.Low, High: h.High},
	}, found
}
