package heft

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// flight is a throw that has not landed.
type flight struct {
	active  bool
	thrower claim.Holder
	since   float64   // the time of the release
	from    geom.Vec3 // the centre of mass at the release
}

// updateFlights starts a flight for each body that was thrown in the step ahead, and ends that of
// each body that was picked up.
func (s *Sim) updateFlights() {
	for i := range s.pending {
		e := &s.pending[i]
		if s.body(e.Body) == nil {
			continue
		}
		switch e.Type {
		case event.ObjectPickedUp:
			s.bodies.Edit(e.Body.Index).flight = flight{}
		case event.ObjectThrown:
			if state, err := s.world.Body(e.Body); err == nil { // Only the offset of its centre of mass is taken from this state.
				from := e.Position.Add(state.Centre.Sub(state.Pose.Position))
				s.bodies.Edit(e.Body.Index).flight = flight{true, claim.Holder{Player: e.Player, Hand: e.Hand}, e.Time, from}
			}
		}
	}
}

var contactTypes = [...]event.Type{
	physics.ContactBegin: event.ContactBegin,
	physics.ContactEnd:   event.ContactEnd,
	physics.Impact:       event.Impact,
	physics.SensorEnter:  event.SensorEnter,
	physics.SensorExit:   event.SensorExit,
	physics.Overflow:     event.Overflow,
	physics.Crowded:      event.Crowded,
}

// reportContacts turns the world's events into the Sim's, and lands thrown bodies. The step began
// at the time start.
func (s *Sim) reportContacts(start float64) {
	contacts := s.world.Events()
	for i := range contacts {
		contact := &contacts[i]
		e := event.Event{Time: start + contact.Time, Type: contactTypes[contact.Kind], Body: contact.B, Other: contact.A}
		if contact.Kind.IsFault() {
			e.Body = contact.A
			e.Other = contact.B
			s.pending.Add(e)
			continue
		}
		if contact.Kind == physics.SensorEnter || contact.Kind == physics.SensorExit {
			s.pending.Add(e)
			continue
		}
		if contact.Kind != physics.ContactEnd {
			s.land(contact.A, contact.B, contact.PoseA, e.Time)
			s.land(contact.B, contact.A, contact.PoseB, e.Time)
		}

		e.Position = contact.Point
		e.Normal = contact.Normal.Neg()
		e.Speed = contact.Speed
		e.Impulse = contact.Impulse
		wantsA := s.reportsContacts(contact.A)
		wantsB := s.reportsContacts(contact.B)
		if wantsA && !wantsB {
			e.Body = contact.A
			e.Other = contact.B
			e.Normal = contact.Normal
		}
		if wantsA || wantsB {
			s.pending.Add(e)
		}
	}
}

func (s *Sim) reportsContacts(id physics.BodyID) bool {
	b := s.body(id)
	return b != nil && b.reportContacts
}

// land ends a body's flight, if it has one, at a contact with another body. A body also lands by way of its riders.
func (s *Sim) land(id, other physics.BodyID, pose geom.Pose, time float64) {
	if root := s.manipulation.PieceRoot(id); root != id {
		rider, _ := s.world.Body(id) // It has just had a contact, so it is there.
		carrier, _ := s.world.Body(root)
		s.land(root, other, pose.Mul(rider.Pose.Local(carrier.Pose)), time)
	}
	b := s.body(id)
	if b == nil || !b.flight.active {
		return
	}
	if _, caught := s.ledger.Reservation(id); caught { // A mechanic has caught it, so it does not land.
		s.bodies.Edit(id.Index).flight = flight{}
		return
	}
	state, _ := s.world.Body(id) // It has just had a contact, so it is there.
	centre := pose.Apply(state.Pose.Unapply(state.Centre))
	travel := centre.Sub(b.flight.from)
	travel.Y = 0
	s.pending.Add(event.Event{
		Time: max(time, b.flight.since), Type: event.ObjectLanded,
		Player: b.flight.thrower.Player, Hand: b.flight.thrower.Hand,
		Body: id, Other: other, Position: centre, Distance: travel.Len(),
	})
	s.manipulation.Brace(s.manipulation.PieceRoot(other))
	s.interaction.Landed(s.pending[len(s.pending)-1])
	s.bodies.Edit(id.Index).flight = flight{}
}
