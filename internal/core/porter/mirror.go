package porter

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/physics"
)

// Put is [System.PickUp] into a given hand, without an event. It reports whether it could.
func (s *System) Put(holder claim.Holder, body physics.BodyID) bool {
	if s.CheckPickUp(holder.Player, body) != "" {
		return false
	}
	t := s.thing(body)
	state, _ := s.m.World.Body(body) // it has been checked
	t.from, t.ignores = state.Pose, state.Ignores
	return s.m.Seize(body, claim.Reservation{Driver: driver, Carrier: holder, BothHands: t.TwoHanded}, 0) == nil &&
		s.m.World.SetLayer(body, state.Layer, ^physics.Layers(0)) == nil
}
