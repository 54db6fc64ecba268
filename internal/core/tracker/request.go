package tracker

import (
	"errors"
	"fmt"
	"slices"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Request queues a request. Those of equal time are judged in order of arrival.
func (s *System) Request(r hands.Request) error {
	p := s.find(r.Player)
	if p == nil {
		return hands.ErrNoPlayer
	}
	if err := checkRequest(&r); err != nil {
		return err
	}
	waiting := 0
	for i := range s.requests {
		if s.requests[i].Player == r.Player {
			waiting++
		}
	}
	if waiting >= hands.MaxRequests {
		return fmt.Errorf("too many of a player's requests wait to be judged: the limit is %d", hands.MaxRequests)
	}
	r.Time = max(r.Time, s.clock(0))
	at := len(s.requests)
	for at > 0 && s.requests[at-1].Time > r.Time {
		at--
	}
	s.requests = slices.Insert(s.requests, at, r)
	return nil
}

func checkRequest(r *hands.Request) error {
	switch {
	case r.ID == 0:
		return errors.New("a request needs an id above 0")
	case r.Hand > xrinput.Right || r.Verb > hands.Toss:
		return errors.New("a request's hand or verb is unknown")
	case !geom.IsFinite(r.Time) || !(0 <= r.Charge && r.Charge <= 1):
		return errors.New("a request needs a finite time, and a charge from 0 to 1")
	}
	return nil
}

// answer judges a request at a moment of the step ahead.
func (s *System) answer(r *hands.Request, moment float64) {
	p := s.find(r.Player)
	s.catchUp(p, moment)
	reason := event.Superseded
	if h := &p.hands[r.Hand]; r.ID > h.lastRequest {
		h.lastRequest = r.ID
		reason = s.judge(p, r, moment)
	}
	s.reply(r, reason, moment)
}

func (s *System) reply(r *hands.Request, reason event.Reason, moment float64) {
	e := event.Event{Time: moment, Type: event.InteractionRefused, Player: r.Player, Hand: r.Hand, Body: r.Body, Request: r.ID, Reason: reason}
	if reason != "" {
		s.config.Events.Add(e)
	}
	if e.Type = event.RequestAnswered; r.ID != 0 {
		s.config.Events.Add(e)
	}
}

// judge carries a request out, or returns why not. It fills in the request's body.
func (s *System) judge(p *player, r *hands.Request, moment float64) event.Reason {
	held, holds := s.config.Ledger.Held(r.Holder)
	if r.Body == (physics.BodyID{}) {
		if r.Body = held; !holds && (r.Verb == hands.Grab || r.Verb == hands.Use) {
			r.Body = s.finder.focus(p, r.Hand, s.into).Body
		}
	}
	switch {
	case r.Verb == hands.Grab:
		return s.grab(p, r, false, moment)
	case r.Verb == hands.Use && (!holds || held != r.Body):
		if reason := s.checkUse(p, r); reason != "" {
			return reason
		}
	case !holds || held != r.Body:
		return event.NotYours
	}
	switch r.Verb {
	case hands.Use:
		return s.use(r, holds && held == r.Body, moment)
	case hands.Toss:
		s.tossed = grip.Motion{Velocity: p.hands[r.Hand].aim.Forward().Scale(p.settings.TossSpeed * r.Charge)}
		s.letGo(p, r.Hand, s.tossOf, moment)
	default:
		s.letGo(p, r.Hand, nil, moment)
	}
	return ""
}

// checkHand returns why a hand can ask for nothing now, if it cannot.
func (s *System) checkHand(p *player, side xrinput.Hand) event.Reason {
	_, busy := s.config.Ledger.InHand(p.holder(side))
	switch barred := s.barred(p); {
	case barred != "":
		return barred
	case !p.isPlausible(side):
		return event.InvalidPose
	case p.unfocused:
		return event.Unavailable
	case busy:
		return event.HandsFull
	}
	return ""
}

func (s *System) checkUse(p *player, r *hands.Request) event.Reason {
	if _, err := s.config.World.Body(r.Body); err != nil || !s.config.Traits(r.Body).Usable {
		return event.InvalidTarget
	}
	if reason := s.checkHand(p, r.Hand); reason != "" {
		return reason
	}
	_, reason := s.finder.reach(p, r.Hand, r.Body, s.into)
	return reason
}

// grab is the one path by which a hand comes to hold a body. One that the host
// has supplied need not be in reach.
func (s *System) grab(p *player, r *hands.Request, supplied bool, moment float64) event.Reason {
	m := s.config.Manipulator
	grab := m.Grab(r.Body)
	if _, err := s.config.World.Body(r.Body); err != nil || grab == nil {
		return event.InvalidTarget
	}
	if reason := s.checkHand(p, r.Hand); reason != "" && !supplied {
		return reason
	}
	if s.config.Ledger.Check(r.Holder, r.Body, grab.Shared) != nil {
		return event.Occupied
	}
	s.catchUpHolders(r.Body, p, moment)
	reach := p.reach(r.Hand)
	if !supplied {
		var reason event.Reason
		if reach, reason = s.finder.reach(p, r.Hand, r.Body, s.into); reason != "" {
			return reason
		}
		if !m.Fits(r.Body, &reach, s.into) {
			return event.OutOfReach
		}
	}
	if !allows(&p.settings.Filter, s.config.Traits(r.Body)) || s.config.Veto != nil && s.config.Veto(r.Holder, r.Body) {
		return event.Unavailable
	}
	if m.Take(r.Body, &reach, r.ID, s.into) != nil { // the host's hook may have removed it
		return event.InvalidTarget
	}
	p.hands[r.Hand].latched = grab.Toggle || p.settings.Grips == hands.ToggleGrips
	p.figure.letPass(s.config.World, r.Body)
	s.setFocus(p, r.Hand, hands.Focus{}, moment)
	return ""
}
