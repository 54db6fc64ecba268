package heft

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// Request queues what a player asks of a hand. The step that judges it reports
// a request_answered event with its id.
func (s *Sim) Request(r hands.Request) error { return s.hands.Request(r) }

// Focus returns what a free hand pointed at when its focus was last updated.
func (s *Sim) Focus(holder claim.Holder) hands.Focus { return s.hands.Focus(holder) }

// Grab returns how a body is held, with its grip points and the defaults filled
// in, or nil if hands cannot hold it. It must not be changed.
func (s *Sim) Grab(id physics.BodyID) *manipulation.Grab { return s.manipulator.GrabOf(id) }

// SetGrab changes how a body that is not held now can be held. Nil forbids it.
func (s *Sim) SetGrab(id physics.BodyID, grab *manipulation.Grab) error {
	return s.manipulator.SetGrab(id, grab)
}

// Grips appends the place of each hand on a body to dst, the primary one first.
func (s *Sim) Grips(dst []manipulation.Grip, id physics.BodyID) []manipulation.Grip {
	return s.manipulator.Grips(dst, id)
}

// AddHandle makes a body a drawer, door, lever, wheel, joystick or button, at
// value 0 where it is now.
func (s *Sim) AddHandle(id physics.BodyID, def manipulation.Handle) error {
	return s.manipulator.AddHandle(id, def)
}

// Handle returns the state of a body that is a handle.
func (s *Sim) Handle(id physics.BodyID) (manipulation.HandleState, bool) {
	return s.manipulator.Handle(id)
}

// Reservation returns the claim that a driver has on a body, if any.
func (s *Sim) Reservation(id physics.BodyID) (claim.Reservation, bool) {
	return s.ledger.Reservation(id)
}

// Holders appends the hands that hold or carry a body to dst. The first is its primary hand.
func (s *Sim) Holders(dst []claim.Holder, id physics.BodyID) []claim.Holder {
	return s.ledger.Carriers(s.ledger.Holders(dst, id), id)
}

// Drop takes a body out of every hand, at rest. Each grip ends as cancelled, and
// must open before it takes anything again.
func (s *Sim) Drop(id physics.BodyID) {
	s.interaction.Drop(id)
	s.manipulator.ReleaseAll(id, event.Cancelled, s.hands.Into())
}

// Held returns the body that a hand holds or carries.
func (s *Sim) Held(holder claim.Holder) (physics.BodyID, bool) { return s.ledger.InHand(holder) }
