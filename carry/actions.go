package carry

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// HasRoom reports whether a player has a free hand, or two for a large thing.
func (s *System) HasRoom(player claim.PlayerID, twoHanded bool) bool {
	_, fits := s.reservationFor(player, twoHanded)
	return fits
}

// reservationFor returns the reservation that a new thing would have.
func (s *System) reservationFor(player claim.PlayerID, twoHanded bool) (r claim.Reservation, fits bool) {
	free := 0
	for _, side := range bothHands {
		holder := claim.Holder{Player: player, Hand: side}
		if _, busy := s.manipulation.Ledger.InHand(holder); busy {
			continue
		}
		if free++; free == 1 {
			r = claim.Reservation{Driver: driver, Carrier: holder, BothHands: twoHanded}
		}
	}
	return r, free == 2 || free == 1 && !twoHanded
}

// CheckPickUp returns why a player cannot pick a body up, or "" if they can.
func (s *System) CheckPickUp(player claim.PlayerID, body physics.BodyID) event.Reason {
	t := s.record(body)
	if state, err := s.manipulation.World.Body(body); t == nil || err != nil || state.Motion == physics.Static || s.manipulation.IsHandle(body) {
		return event.InvalidTarget
	}
	r, reserved := s.manipulation.Ledger.Reservation(body)
	_, held := s.manipulation.Ledger.PrimaryHand(body)
	switch {
	case r.Carrier.Player == player || s.manipulation.Ledger.IsHeldBy(player, body):
		return event.HandsFull
	case held || reserved && !r.Yields:
		return event.Occupied
	case !s.HasRoom(player, t.TwoHanded):
		return event.HandsFull
	}
	return ""
}

// PickUp puts a body in a player's hands, out of a dock if need be, or says why not.
func (s *System) PickUp(c *Carrier, body physics.BodyID, into float64) event.Reason {
	if reason := s.CheckPickUp(c.ID, body); reason != "" {
		return reason
	}
	t := s.record(body)
	r, _ := s.reservationFor(c.ID, t.TwoHanded)
	report := s.newEvent(r, body, into)
	state, _ := s.manipulation.World.Body(body) // these have been checked
	t.pickUpPose, _ = s.manipulation.PoseAt(body, into)
	t.ignores = state.Ignores
	_ = s.manipulation.ReserveForCarrier(body, r, into)
	_ = s.manipulation.World.SetLayer(body, state.Layer, ^physics.Layers(0))

	item, _ := s.Item(body)
	report.Type, report.Carried, report.Weight, report.TwoHanded = event.ObjectPickedUp, true, item.Weight, item.TwoHanded
	s.manipulation.Events.Add(report)
	return ""
}

func (s *System) newEvent(r claim.Reservation, body physics.BodyID, into float64) event.Event {
	start := float64(s.manipulation.World.Steps()) / s.manipulation.World.Settings().Rate
	return event.Event{Time: start + into, Player: r.Carrier.Player, Hand: r.Carrier.Hand, Body: body}
}

// Carries reports whether a player carries a body.
func (s *System) Carries(player claim.PlayerID, body physics.BodyID) bool {
	r, _ := s.manipulation.Ledger.Reservation(body)
	return r.IsCarried() && r.Carrier.Player == player
}

// Drop frees a body at rest, where there is room for it, if the player carries
// it. Forced says that they did not mean to.
func (s *System) Drop(c *Carrier, body physics.BodyID, forced bool, into float64) {
	if s.Carries(c.ID, body) {
		report := s.release(c, body, geom.Vec3{}, into)
		report.Forced = forced
		s.manipulation.Events.Add(report)
	}
}

// ReleaseSilently takes a body out of a player's hands without an event, for whatever it is inserted into.
func (s *System) ReleaseSilently(c *Carrier, body physics.BodyID, into float64) {
	if s.Carries(c.ID, body) {
		s.release(c, body, geom.Vec3{}, into)
	}
}

// CheckThrow returns why a player cannot throw a body, or "" if they can.
func (s *System) CheckThrow(player claim.PlayerID, body physics.BodyID) event.Reason {
	switch {
	case !s.Carries(player, body):
		return event.NotYours
	case s.record(body).TwoHanded:
		return event.TooHeavy
	}
	return ""
}

// Throw sends a body along a direction, as if charged for so many seconds, or says why not.
func (s *System) Throw(c *Carrier, body physics.BodyID, aim geom.Vec3, seconds, into float64) event.Reason {
	if reason := s.CheckThrow(c.ID, body); reason != "" {
		return reason
	}
	if aim = aim.Unit(); !(aim.LenSq() > 0.5 && seconds >= 0) {
		return event.InvalidPose
	}
	state, _ := s.manipulation.World.Body(body) // it is carried
	report := s.release(c, body, aim.Scale(c.Speed(state.Mass, seconds)), into)
	for _, other := range s.dropSearch.enclosing {
		const passTime = 0.5 // s
		if enclosing, _ := s.manipulation.World.Body(other); enclosing.Motion == physics.Kinematic {
			s.manipulation.LetPass(body, other, passTime)
		}
	}
	if report.Speed >= grip.ThrowSpeed {
		report.Type, report.Charge = event.ObjectThrown, c.Charged(seconds)
	}
	s.manipulation.Events.Add(report)
	return ""
}

// release lets a carried body go, and returns the event of a drop.
func (s *System) release(c *Carrier, body physics.BodyID, velocity geom.Vec3, into float64) event.Event {
	t := s.record(body)
	r, _ := s.manipulation.Ledger.Reservation(body)
	// The body is reserved, so these fail only if it is gone, and the reservation ends even then.
	state, _ := s.manipulation.World.Body(body)
	_ = s.manipulation.World.SetLayer(body, state.Layer, t.ignores)
	wanted := s.poseAt(c, body, r)
	pose := s.dropSearch.find(c, body, wanted, t.pickUpPose)
	_ = s.manipulation.Drive(body, driver, pose, manipulation.Jump)
	_ = s.manipulation.World.SetVelocity(body, geom.Vec3{}, geom.Vec3{})
	_ = s.manipulation.Unreserve(body, driver, grip.Motion{Velocity: velocity}, into)

	report := s.newEvent(r, body, into)
	report.Type, report.Reason = event.ReservationEnded, driver // by which mechanics know that its motion is a player's doing
	s.manipulation.Events.Add(report)
	report.Reason = ""
	report.Type, report.Position, report.Blocked = event.ObjectDropped, pose.Position, pose != wanted
	report.Velocity, report.Speed = velocity, velocity.Len()
	return report
}

// CheckHandOver returns why a player cannot hand a body to another, or "" if they can.
func (s *System) CheckHandOver(from, to claim.PlayerID, body physics.BodyID) event.Reason {
	switch {
	case !s.Carries(from, body):
		return event.NotYours
	case to == from || to == claim.PlayerID{}:
		return event.InvalidTarget
	case !s.HasRoom(to, s.record(body).TwoHanded):
		return event.HandsFull
	}
	return ""
}

// HandOver moves a body to another player's hands, or says why not. It is never free in between.
func (s *System) HandOver(from, to claim.PlayerID, body physics.BodyID, into float64) event.Reason {
	if reason := s.CheckHandOver(from, to, body); reason != "" {
		return reason
	}
	old, _ := s.manipulation.Ledger.Reservation(body)
	r, _ := s.reservationFor(to, old.BothHands)
	s.manipulation.Ledger.Unreserve(body)
	_ = s.manipulation.Reserve(body, r) // it has been checked
	report := s.newEvent(old, body, into)
	report.Type, report.To = event.ObjectHandedOver, to
	s.manipulation.Events.Add(report)
	return ""
}

// ForceCarry is [System.PickUp] into a given hand, without an event. It reports whether it could.
func (s *System) ForceCarry(holder claim.Holder, body physics.BodyID) bool {
	if s.CheckPickUp(holder.Player, body) != "" {
		return false
	}
	t := s.record(body)
	state, _ := s.manipulation.World.Body(body) // it has been checked
	t.pickUpPose, t.ignores = state.Pose, state.Ignores
	return s.manipulation.ReserveForCarrier(body, claim.Reservation{Driver: driver, Carrier: holder, BothHands: t.TwoHanded}, 0) == nil &&
		s.manipulation.World.SetLayer(body, state.Layer, ^physics.Layers(0)) == nil
}
