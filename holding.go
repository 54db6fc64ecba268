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

// Request queues a player's request to grab, let go, use or toss. The step that decides it reports
// a request_answered event with the request's id.
func (s *Sim) Request(r hands.Request) error { return s.ready().hands.Request(r) }

// Focus returns what a free hand pointed at when its focus was last updated.
func (s *Sim) Focus(holder claim.Holder) hands.Focus { return s.ready().hands.Focus(holder) }

// Grab returns the settings by which hands hold a body, with the defaults filled in, or nil if they
// cannot hold it. The settings must not be changed.
func (s *Sim) Grab(id physics.BodyID) *manipulation.Grab { return s.ready().manipulation.GrabOf(id) }

// SetGrab replaces the settings by which hands hold a body, or with nil stops them from grabbing
// it. It is an error if the body is being held.
func (s *Sim) SetGrab(id physics.BodyID, grab *manipulation.Grab) error {
	return s.ready().manipulation.SetGrab(id, grab)
}

// Grips appends the place of each hand on a body to dst, the primary one first.
func (s *Sim) Grips(dst []manipulation.Grip, id physics.BodyID) []manipulation.Grip {
	return s.ready().manipulation.Grips(dst, id)
}

// AddHandle makes a body a drawer, door, lever, wheel, joystick or button. Its present pose is the
// one at value 0.
func (s *Sim) AddHandle(id physics.BodyID, def manipulation.Handle) error {
	return s.ready().manipulation.AddHandle(id, def)
}

// Handle returns the state of a body that is a handle.
func (s *Sim) Handle(id physics.BodyID) (manipulation.HandleState, bool) {
	return s.ready().manipulation.Handle(id)
}

// Reservation returns the claim that a mechanic or a carrying player has on a body, if there is
// one.
func (s *Sim) Reservation(id physics.BodyID) (claim.Reservation, bool) {
	return s.ready().ledger.Reservation(id)
}

// Holders appends the hands that hold or carry a body to dst. The first is its primary hand.
func (s *Sim) Holders(dst []claim.Holder, id physics.BodyID) []claim.Holder {
	s.ready()
	return s.ledger.Carriers(s.ledger.Holders(dst, id), id)
}

// Drop takes a body out of every hand, and leaves it at rest. Each grip ends as cancelled, and that
// hand must open before it can grab again.
func (s *Sim) Drop(id physics.BodyID) {
	s.ready()
	s.interaction.Drop(id)
	s.manipulation.ReleaseAll(id, event.Cancelled, s.hands.Into())
}

// Held returns the body that a hand holds or carries.
func (s *Sim) Held(holder claim.Holder) (physics.BodyID, bool) {
	return s.ready().ledger.InHand(holder)
}

// TargetTag is the tag of the bodies that aim assist aims at, by their centres.
const TargetTag = "target"

// History returns a copy of a hand's latest samples, in world axes. Throws are estimated from
// these.
func (s *Sim) History(holder claim.Holder) grip.History { return s.ready().hands.History(holder) }

// targets appends to dst the centres of the bodies that aim assist may send a thrown body to.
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
