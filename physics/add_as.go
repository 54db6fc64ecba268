package physics

import (
	"errors"
	"slices"
)

// AddBodyAs is [World.AddBody] under an id that another world gave out, so that a copy of that world
// can call its bodies by the same ids. The id's index must be free here.
func (w *World) AddBodyAs(id BodyID, def BodyDef) (BodyID, error) {
	r := &w.bodies
	if id.Index >= MaxBodies || id.Generation%2 == 0 || int(id.Index) < len(r.slots) && r.slots[id.Index] != nil {
		return BodyID{}, errors.New("no world gives out that id, or its index is in use")
	}
	for int(id.Index) >= len(r.slots) {
		r.addSlot()
	}
	if last := len(r.free) - 1; r.free[last] != id.Index {
		r.free[slices.Index(r.free, id.Index)], r.free[last] = r.free[last], id.Index
	}
	r.generations[id.Index] = id.Generation - 1
	r.pages.Touch(int(id.Index))
	return w.AddBody(def)
}
