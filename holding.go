package heft

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// Request queues what a player asks of a hand. The step that judges it reports
// a request_answered event with its id.
func (s *Sim) Request(r hands.Request) error { return s.ready().hands.Request(r) }

// Focus returns what a free hand pointed at when its focus was last updated.
func (s *Sim) Focus(holder claim.Holder) hands.Focus { return s.ready().hands.Focus(holder) }

// Grab returns how a body is held, with its grip points and the defaults filled
// in, or nil if hands cannot hold it. It must not be changed.
func (s *Sim) Grab(id physics.BodyID) *manipulation.Grab { return s.ready().manipulator.GrabOf(id) }

// SetGrab changes how a body that is not held now can be held. Nil forbids it.
func (s *Sim) SetGrab(id physics.BodyID, grab *manipulation.Grab) error {
	return s.ready().manipulator.SetGrab(id, grab)
}

// Grips appends the place of each hand on a body to dst, the primary one first.
func (s *Sim) Grips(dst []manipulation.Grip, id physics.BodyID) []manipulation.Grip {
	return s.ready().manipulator.Grips(dst, id)
}

// AddHandle makes a body a drawer, door, lever, wheel, joystick or button, at
// value 0 where it is now.
func (s *Sim) AddHandle(id physics.BodyID, def manipulation.Handle) error {
	return s.ready().manipulator.AddHandle(id, def)
}

// Handle returns the state of a body that is a handle.
func (s *Sim) Handle(id physics.BodyID) (manipulation.HandleState, bool) {
	return s.ready().manipulator.Handle(id)
}

// Reservation returns the claim that a driver has on a body, if any.
func (s *Sim) Reservation(id physics.BodyID) (claim.Reservation, bool) {
	return s.ready().ledger.Reservation(id)
}

// Holders appends the hands that hold or carry a body to dst. The first is its primary hand.
func (s *Sim) Holders(dst []claim.Holder, id physics.BodyID) []claim.Holder {
	s.ready()
	return s.ledger.Carriers(s.ledger.Holders(dst, id), id)
}

// Drop takes a body out of every hand, at rest. Each grip ends as cancelled, and
// must open before it takes anything again.
func (s *Sim) Drop(id physics.BodyID) {
	s.ready()
	s.interaction.Drop(id)
	s.manipulator.ReleaseAll(id, event.Cancelled, s.hands.Into())
}

// Held returns the body that a hand holds or carries.
func (s *Sim) Held(holder claim.Holder) (physics.BodyID, bool) {
	return s.ready().ledger.InHand(holder)
}

// TargetTag is the tag of the bodies that aim assist aims at, by their centres.
const TargetTag = "target"

// History returns a copy of a hand's latest samples, in the world.
func (s *Sim) History(holder claim.Holder) grip.History { return s.ready().hands.History(holder) }

func (s *Sim) targets(dst []geom.Vec3, thrown physics.BodyID) []geom.Vec3 {
	for i := range s.bodies.Rows() {
		if b := &s.bodies.Rows()[i]; b.id != thrown && slices.Contains(b.traits.Tags, TargetTag) {
			if state, err := s.world.Body(b.id); err == nil {
				dst = append(dst, state.Centre)
			}
		}
	}
	return dst
}

// supply lets a mechanic, or else the host, put a body in a hand that closes.
func (s *Sim) supply(holder claim.Holder, hand geom.Pose) (physics.BodyID, bool) {
	_, tracked := s.hands.Hand(holder)
	for i := range s.mechanics {
		if supply := s.mechanics[i].Supply; supply != nil && tracked {
			if id, found := supply(s.tools, holder, hand); found {
				return id, true
			}
		}
	}
	if s.settings.Supply == nil {
		return physics.BodyID{}, false
	}
	return s.settings.Supply(holder, hand)
}

// handTraits returns a body's traits as the hands see them: a body with actions is usable too.
func (s *state) handTraits(id physics.BodyID) hands.Traits {
	traits := s.traits(id)
	traits.Usable = traits.Usable || s.interaction.HasActions(id)
	return traits
}
