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

// Properties is what never changes about a body.
type Properties struct {
	physics.Material
	Shape                          physics.Shape // at scale 1
	IsFloor, IsSensor, IsGrabbable bool
	HasMechanics                   bool
	FullHealth                     float64
	GripPoints                     []grip.Point
}

// Properties returns the properties of one of the moment's bodies.
func (c *Cursor) Properties(b *Body) Properties {
	if b.observed != nil {
		return *b.observed.properties
	}
	sim := c.rerun.Sim()
	def, found := c.run.bodyDef(b.Name)
	if !found { // a fragment, a part of a player, or a body of a snapshot
		def, _ = sim.BodyDef(b.ID)
	}
	shape, _ := sim.World().Shape(b.ID)
	properties := Properties{Material: def.Material, Shape: shape, IsFloor: shape == physics.Plane{}, IsSensor: def.Sensor}
	properties.HasMechanics = def.Mechanics != heft.Mechanics{}
	if def.Health != nil {
		properties.FullHealth = cmp.Or(def.Health.Points, strike.DefaultPoints)
	}
	if grab := sim.Grab(b.ID); grab != nil {
		properties.IsGrabbable, properties.GripPoints = true, grab.Points
	}
	return properties
}

// HasFloor reports whether the world has an endless floor, which is always its first body.
func (c *Cursor) HasFloor() bool { return len(c.Bodies) > 0 && c.Properties(&c.Bodies[0]).IsFloor }

// HasBody reports whether the scenario has a body with a name, or can spawn one. It is always true for a room.
func (r *Run) HasBody(name string) bool {
	if r.IsRoom() {
		return true
	}
	_, found := r.bodyDef(name)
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
	if b.observed != nil {
		h.Values[0] = b.observed.value
	}
	return Handle{
		Pivot: b.Pose.Apply(h.Pivot.Scale(b.Scale)), Axis: b.Pose.Rotation.Rotate(h.Axis), Value: h.Values[0],
		Turns: h.Kind == manipulation.Hinge || h.Kind == manipulation.Joystick,
		Limit: physics.Limit{Enabled: h.Limited, Low: h.Low, High: h.High},
	}, found
}
