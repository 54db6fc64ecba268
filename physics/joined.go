package physics

import "github.com/heftsim/heft/physics/internal/solver"

// JoinedMass returns the mass, in kg, of a body and of those that [World.Joined] lists. anchored says that a joint
// other than a drive ties any of them to the world, to a static body, or to a kinematic one of unlimited
// [Strength]. The mass of a missing body is 0.
func (w *World) JoinedMass(id BodyID) (mass float64, anchored bool) {
	joined, anchored := w.walkJoined(id)
	for _, b := range joined {
		mass += b.shownMass()
	}
	return mass, anchored
}

// Joined appends to dst the dynamic bodies that joints connect to a body, directly or by way of each other.
func (w *World) Joined(dst []BodyID, id BodyID) []BodyID {
	joined, _ := w.walkJoined(id)
	for _, b := range joined {
		if b.id != id {
			dst = append(dst, b.id)
		}
	}
	return dst
}

// walkJoined returns a body and the dynamic ones that are joined to it, in the walk's memory.
func (w *World) walkJoined(id BodyID) (joined []*body, anchored bool) {
	first, err := w.body(id)
	if err != nil {
		return nil, false
	}
	w.walk.begin()
	w.walk.add(first)
	for at := 0; at < len(w.walk.bodies); at++ { //nolint:intrange // the list grows
		b := w.walk.bodies[at]
		for _, l := range b.joints {
			switch other := l.other(b); {
			case other == first || other != nil && other.proxied:
			case other.dynamic():
				w.walk.add(other)
			case l.Kind != solver.Drive:
				anchored = true
			}
		}
	}
	return w.walk.bodies, anchored
}
