package carry

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// HasRoom reports whether a player has a free hand, or two for a two-handed item.
func (s *System) HasRoom(player claim.PlayerID, twoHanded bool) bool {
	_, fits := s.reservationFor(player, twoHanded)
	return fits
}

// reservationFor returns the reservation that a new item would have in a player's hands, and
// whether they have room.
func (s *System) reservationFor(player claim.PlayerID, twoHanded bool) (r claim.Reservation, fits bool) {
	free := 0
	for _, side := range bothHands {
		holder := claim.Holder{Player: player, Hand: side}
		if _, busy := s.manipulation.Ledger.InHand(holder); busy {
			continue
		}
		free++
		if free == 1 {
			r = claim.Reservation{Driver: driver, Carrier: holder, BothHands: twoHanded}
		}
	}
	return r, free == 2 || free == 1 && !twoHanded
}

// CheckPickUp returns why a player cannot pick a body up, or "" if they can.
func (s *System) CheckPickUp(player claim.PlayerID, body physics.BodyID) event.Reason {
	rec := s.record(body)
	if state, err := s.manipulation.World.Body(body); rec == nil || err != nil || state.Motion == physics.Static || s.manipulation.IsHandle(body) {
		return event.InvalidTarget
	}
	r, reserved := s.manipulation.Ledger.Reservation(body)
	_, held := s.manipulation.Ledger.PrimaryHand(body)
	switch {
	case r.Carrier.Player == player || s.manipulation.Ledger.IsHeldBy(player, body):
		return event.HandsFull
	case held || reserved && !r.Yields:
		return event.Occupied
	case !s.HasRoom(player, rec.TwoHanded):
		return event.HandsFull
	}
	return ""
}

// PickUp puts a body in a player's hands, or returns why it cannot. A reservation that yields ends.
func (s *System) PickUp(c *Carrier, body physics.BodyID, into float64) event.Reason {
	if reason := s.CheckPickUp(c.ID, body); reason != "" {
		return reason
	}
	rec := s.record(body)
	r, _ := s.reservationFor(c.ID, rec.TwoHanded)
	e := s.newEvent(r, body, into)
	state, _ := s.manipulation.World.Body(body) // The check above has found the body, so these calls cannot fail.
	rec.pickUpPose, _ = s.manipulation.PoseAt(body, into)
	rec.ignores = state.Ignores
	_ = s.manipulation.ReserveForCarrier(body, r, into)
	_ = s.manipulation.World.SetLayer(body, state.Layer, ^physics.Layers(0))

	item, _ := s.Item(body)
	e.Type = event.ObjectPickedUp
	e.Carried = true
	e.Weight = item.Weight
	e.TwoHanded = item.TwoHanded
	s.manipulation.Events.Add(e)
	return ""
}

func (s *System) newEvent(r claim.Reservation, body physics.BodyID, into float64) event.Event {
	return event.Event{Time: s.manipulation.Time(into), Player: r.Carrier.Player, Hand: r.Carrier.Hand, Body: body}
}

// Carries reports whether a player carries a body.
func (s *System) Carries(player claim.PlayerID, body physics.BodyID) bool {
	r, _ := s.manipulation.Ledger.Reservation(body)
	return r.IsCarried() && r.Carrier.Player == player
}

// Drop frees a body at rest, at the nearest place where there is room, if the player carries it.
// forced says that they did not mean to drop it.
func (s *System) Drop(c *Carrier, body physics.BodyID, forced bool, into float64) {
	if s.Carries(c.ID, body) {
		e := s.release(c, body, geom.Vec3{}, into)
		e.Forced = forced
		s.manipulation.Events.Add(e)
	}
}

// ReleaseSilently takes a body out of a player's hands without the event of a drop, because it is
// being inserted into a prop.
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

// Throw throws a body along a direction, as if charged for some seconds, or returns why it cannot.
func (s *System) Throw(c *Carrier, body physics.BodyID, aim geom.Vec3, seconds, into float64) event.Reason {
	if reason := s.CheckThrow(c.ID, body); reason != "" {
		return reason
	}
	aim = aim.Unit()
	if !(aim.LenSq() > 0.5 && seconds >= 0) {
		return event.InvalidPose
	}
	e := s.release(c, body, aim.Scale(c.Speed(s.manipulation.PieceMass(body), seconds)), into)
	for _, other := range s.dropSearch.enclosing {
		const passTime = 0.5 // s
		if enclosing, _ := s.manipulation.World.Body(other); enclosing.Motion == physics.Kinematic {
			s.manipulation.LetPass(body, other, passTime)
		}
	}
	if e.Speed >= grip.ThrowSpeed {
		e.Type = event.ObjectThrown
		e.Charge = c.Charged(seconds)
	}
	s.manipulation.Events.Add(e)
	return ""
}

// release lets a carried body go with a velocity. It returns the event of a drop, for the caller to
// amend and report.
func (s *System) release(c *Carrier, body physics.BodyID, velocity geom.Vec3, into float64) event.Event {
	rec := s.record(body)
	r, _ := s.manipulation.Ledger.Reservation(body)
	// The body is reserved, so these fail only if it is gone, and the reservation ends even then.
	state, _ := s.manipulation.World.Body(body)
	_ = s.manipulation.World.SetLayer(body, state.Layer, rec.ignores)
	wanted := s.poseAt(c, body, r)
	pose := s.dropSearch.find(c, body, wanted, rec.pickUpPose)
	_ = s.manipulation.Drive(body, driver, pose, manipulation.Jump)
	_ = s.manipulation.World.SetVelocity(body, geom.Vec3{}, geom.Vec3{})
	_ = s.manipulation.Unreserve(body, driver, grip.Motion{Velocity: velocity}, into)

	e := s.newEvent(r, body, into)
	e.Type = event.ReservationEnded
	e.Reason = driver // This tells mechanics that a player gave the body its motion.
	s.manipulation.Events.Add(e)
	e.Reason = ""
	e.Type = event.ObjectDropped
	e.Position = pose.Position
	e.Blocked = pose != wanted
	e.Velocity = velocity
	e.Speed = velocity.Len()
	return e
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

// HandOver moves a body to another player's hands, or returns why it cannot. The body is never free
// in between.
func (s *System) HandOver(from, to claim.PlayerID, body physics.BodyID, into float64) event.Reason {
	if reason := s.CheckHandOver(from, to, body); reason != "" {
		return reason
	}
	old, _ := s.manipulation.Ledger.Reservation(body)
	r, _ := s.reservationFor(to, old.BothHands)
	s.manipulation.Ledger.Unreserve(body)
	_ = s.manipulation.Reserve(body, r) // The body has been checked.
	e := s.newEvent(old, body, into)
	e.Type = event.ObjectHandedOver
	e.To = to
	s.manipulation.Events.Add(e)
	return ""
}

// ForceCarry is [System.PickUp] into a given hand, without an event. It reports whether it could. A
// replica uses it to follow its authority.
func (s *System) ForceCarry(holder claim.Holder, body physics.BodyID) bool {
	if s.CheckPickUp(holder.Player, body) != "" {
		return false
	}
	rec := s.record(body)
	state, _ := s.manipulation.World.Body(body) // The body has been checked.
	rec.pickUpPose = state.Pose
	rec.ignores = state.Ignores
	return s.manipulation.ReserveForCarrier(body, claim.Reservation{Driver: driver, Carrier: holder, BothHands: rec.TwoHanded}, 0) == nil &&
		s.manipulation.World.SetLayer(body, state.Layer, ^physics.Layers(0)) == nil
}
