package hands

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// grab lets a hand that has just closed take what it can.
func (s *System) grab(p *player, side xrinput.Hand, moment float64) {
	body, found := s.target(p, side)
	if !found {
		return
	}
	holder := p.holder(side)
	report := event.Event{Time: moment, Type: event.GripStarted, Player: p.id, Hand: side, Body: body}
	_, wasHeld := s.config.Ledger.First(body)
	if s.config.Ledger.Take(holder, body) != nil { // a hand that was open is free
		report.Type, report.Reason = event.InteractionRefused, event.Occupied
		s.config.Events.Add(report)
		return
	}
	if wasHeld {
		s.config.Events.Add(report)
		return
	}
	if s.config.Manipulator.Attach(body, p.hands[side].pose, s.into) != nil {
		s.config.Ledger.Release(holder)
		report.Type, report.Reason = event.InteractionRefused, event.InvalidTarget
		s.config.Events.Add(report)
		return
	}
	s.config.Events.Add(report)
	p.figure.letPass(s.config.World, body)
	state, _ := s.config.World.Body(body) // it has just been attached
	report.Type, report.Weight = event.ObjectPickedUp, state.Mass
	s.config.Events.Add(report)
}

func (s *System) target(p *player, side xrinput.Hand) (physics.BodyID, bool) {
	hand := p.hands[side].pose
	if s.config.Supply != nil {
		if body, given := s.config.Supply(p.holder(side), hand); given && s.config.Grabbable(body) {
			return body, true
		}
	}
	eye := hand.Position
	if p.eye.Known {
		eye = p.eye.Position
	}
	if body, found := s.finder.near(hand.Position, eye, s.into); found {
		return body, true
	}
	return s.finder.along(p.frame.Origin.Mul(p.frame.Hands[side].AimPose()), eye, &p.figure)
}

// release ends a hand's hold, if it has one. Only the reason Released throws.
func (s *System) release(p *player, side xrinput.Hand, reason event.Reason, moment float64) {
	holder := p.holder(side)
	body, holds := s.config.Ledger.Held(holder)
	if !holds {
		return
	}
	s.config.Ledger.Release(holder)
	report := event.Event{Time: moment, Type: event.GripEnded, Player: p.id, Hand: side, Body: body, Reason: reason}
	s.config.Events.Add(report)

	into := moment - s.clock(0)
	if heir, held := s.config.Ledger.First(body); held {
		// This fails only if the body is gone, and then the heir is freed next.
		_ = s.config.Manipulator.Attach(body, p.hands[heir.Hand].pose, into)
		return
	}
	var motion grip.Motion
	if reason == event.Released {
		motion = p.hands[side].history.Estimate()
	}
	launch := s.config.Manipulator.Release(body, motion, p.eye, into)
	report.Type, report.Reason, report.Forced = event.ObjectDropped, "", reason != event.Released
	report.Position, report.Velocity, report.Spin = launch.Pose.Position, launch.Velocity, launch.Spin
	report.Blocked = launch.Blocked
	if report.Speed = launch.Velocity.Len(); report.Speed >= ThrowSpeed-instant {
		report.Type = event.ObjectThrown
	}
	s.config.Events.Add(report)
}

func (s *System) cancel(p *player, reason event.Reason, moment float64) {
	for _, side := range bothHands {
		s.release(p, side, reason, moment)
	}
}

// Free takes a body out of every hand, at rest. Each grip ends for the given
// reason, which must not be event.Released.
func (s *System) Free(body physics.BodyID, reason event.Reason) {
	for {
		holder, held := s.config.Ledger.First(body)
		if !held {
			return
		}
		s.release(s.find(holder.Player), holder.Hand, reason, s.now())
	}
}

// freeRemoved ends the holds on bodies that were removed from the world directly.
func (s *System) freeRemoved() {
	for _, p := range s.players {
		for _, side := range bothHands {
			body, holds := s.config.Ledger.Held(claim.Holder{Player: p.id, Hand: side})
			if !holds {
				continue
			}
			if _, err := s.config.World.Body(body); err != nil {
				s.Free(body, event.TargetInvalid)
			}
		}
	}
}
