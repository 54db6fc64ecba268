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
	since   float64
	from    geom.Vec3 // the centre of mass at the release
}

// updateFlights starts and ends flights by what hands have done ahead of the world's step.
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
			if state, err := s.world.Body(e.Body); err == nil { // it is as it left the hand, or was when the step began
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

// reportContacts turns the world's events, of a step that began at start, into the Sim's.
func (s *Sim) reportContacts(start float64) {
	contacts := s.world.Events()
	for i := range contacts {
		contact := &contacts[i]
		report := event.Event{Time: start + contact.Time, Type: contactTypes[contact.Kind], Body: contact.B, Other: contact.A}
		if contact.Kind.IsFault() {
			report.Body, report.Other = contact.A, contact.B
			s.pending.Add(report)
			continue
		}
		if contact.Kind == physics.SensorEnter || contact.Kind == physics.SensorExit {
			s.pending.Add(report)
			continue
		}
		if contact.Kind != physics.ContactEnd {
			s.land(contact.A, contact.B, contact.PoseA, report.Time)
			s.land(contact.B, contact.A, contact.PoseB, report.Time)
		}

		report.Position, report.Normal = contact.Point, contact.Normal.Neg()
		report.Speed, report.Impulse = contact.Speed, contact.Impulse
		asksA, asksB := s.reportsContacts(contact.A), s.reportsContacts(contact.B)
		if asksA && !asksB {
			report.Body, report.Other, report.Normal = contact.A, contact.B, contact.Normal
		}
		if asksA || asksB {
			s.pending.Add(report)
		}
	}
}

func (s *Sim) reportsContacts(id physics.BodyID) bool {
	b := s.body(id)
	return b != nil && b.reportContacts
}

// land ends a body's flight, if it has one, at a touch.
func (s *Sim) land(id, other physics.BodyID, pose geom.Pose, time float64) {
	b := s.body(id)
	if b == nil || !b.flight.active {
		return
	}
	if _, caught := s.ledger.Reservation(id); caught { // as by a dock
		s.bodies.Edit(id.Index).flight = flight{}
		return
	}
	state, _ := s.world.Body(id) // it has just touched something
	centre := pose.Apply(state.Pose.Unapply(state.Centre))
	way := centre.Sub(b.flight.from)
	way.Y = 0
	s.pending.Add(event.Event{
		Time: max(time, b.flight.since), Type: event.ObjectLanded,
		Player: b.flight.thrower.Player, Hand: b.flight.thrower.Hand,
		Body: id, Other: other, Position: centre, Distance: way.Len(),
	})
	s.manipulator.Brace(other)
	s.interaction.Landed(s.pending[len(s.pending)-1])
	s.bodies.Edit(id.Index).flight = flight{}
}
