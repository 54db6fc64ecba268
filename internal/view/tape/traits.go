package tape

import "github.com/heftsim/heft/physics"

// Traits are what a scenario says of a body, and what does not change.
type Traits struct {
	physics.Material
	IsSensor, IsGrabbable bool
}

// Traits returns those of the body of a name.
func (t *Tape) Traits(name string) Traits {
	def, _ := t.definition(name) // a part of a solid player has none
	return Traits{Material: def.Material, IsSensor: def.Sensor, IsGrabbable: def.Grabbable}
}

// HasBody reports whether the scenario has or can supply a body of a name.
func (t *Tape) HasBody(name string) bool {
	_, found := t.definition(name)
	return found
}

// IsFloor reports whether a body is an endless plane.
func (c *Cursor) IsFloor(b *Body) bool { return c.Shape(b) == physics.Plane{} }
