package hands

import (
	"errors"
	"fmt"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Verb is what a request asks for.
type Verb uint8

// The verbs. All but Grab act on what the hand holds.
const (
	Grab  Verb = iota // take the body
	LetGo             // open, and throw with the hand's own motion
	Use               // as the trigger does; a free hand can use what is usable
	Toss              // throw along the aim ray, at the player's TossSpeed × Charge
)

// Request asks for what a controller's button would do, and can name its target. It is checked as a
// button is, and always gets one request_answered event.
type Request struct {
	// ID comes back in the answer. It must be above 0. A request whose id is not above those of the
	// hand's earlier ones is refused as superseded.
	ID uint32
	claim.Holder
	Verb Verb
	// Body is the target. Zero means whatever the hand holds or points at.
	Body physics.BodyID
	// Time is when the request is decided, after the frames up to then. A time in the past means at
	// once.
	Time float64
	// Charge is the strength of a [Toss], as a fraction from 0 to 1 of the player's TossSpeed. It is
	// not in seconds, as the Charge of an interact.Request is.
	Charge float64
}

// Request queues a request. Those of equal time are decided in order of arrival.
func (s *System) Request(r Request) error {
	p := s.player(r.Player)
	if p == nil {
		return ErrNoPlayer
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
	if waiting >= MaxRequests {
		return fmt.Errorf("too many of a player's requests wait to be judged: the limit is %d", MaxRequests)
	}
	r.Time = max(r.Time, s.clock(0))
	at := len(s.requests)
	for at > 0 && s.requests[at-1].Time > r.Time {
		at--
	}
	s.requests = slices.Insert(s.requests, at, r)
	return nil
}

func checkRequest(r *Request) error {
	switch {
	case r.ID == 0:
		return errors.New("a request needs an id above 0")
	case r.Hand > xrinput.Right || r.Verb > Toss:
		return errors.New("a request's hand or verb is unknown")
	case !geom.IsFinite(r.Time) || !(0 <= r.Charge && r.Charge <= 1):
		return errors.New("a request needs a finite time, and a charge from 0 to 1")
	}
	return nil
}

// answer decides a request at a time within the step ahead, and replies to it.
func (s *System) answer(r *Request, time float64) {
	p := s.player(r.Player)
	s.interpolateTo(p, time)
	reason := event.Superseded
	if h := &p.hands[r.Hand]; r.ID > h.lastRequest {
		h.lastRequest = r.ID
		reason = s.execute(p, r, time)
	}
	s.reply(r, reason, time)
}

// reply reports a refusal, and the answer to a request that has an id.
func (s *System) reply(r *Request, reason event.Reason, time float64) {
	e := event.Event{Time: time, Type: event.InteractionRefused, Player: r.Player, Hand: r.Hand, Body: r.Body, Request: r.ID, Reason: reason}
	if reason != "" {
		s.config.Events.Add(e)
	}
	e.Type = event.RequestAnswered
	if r.ID != 0 {
		s.config.Events.Add(e)
	}
}

// execute carries a request out, or returns why it cannot. If the request names no body, it fills
// one in.
func (s *System) execute(p *player, r *Request, time float64) event.Reason {
	held, holds := s.config.Ledger.Held(r.Holder)
	if r.Body == (physics.BodyID{}) {
		r.Body = held
		if !holds && (r.Verb == Grab || r.Verb == Use) {
			r.Body = s.finder.focus(p, r.Hand, s.into).Body
		}
	}
	switch {
	case r.Verb == Grab:
		return s.grab(p, r, false, time)
	case r.Verb == Use && (!holds || held != r.Body):
		if reason := s.checkUse(p, r); reason != "" {
			return reason
		}
	case !holds || held != r.Body:
		return event.NotYours
	}
	switch r.Verb {
	case Use:
		return s.use(r, holds && held == r.Body, time)
	case Toss:
		s.tossed = grip.Motion{Velocity: p.hands[r.Hand].aim.Forward().Scale(p.settings.TossSpeed * r.Charge)}
		s.letGo(p, r.Hand, s.tossMotion, time)
	default:
		s.letGo(p, r.Hand, nil, time)
	}
	return ""
}

// checkHand returns why a hand cannot grab or use anything now, or "" if it can.
func (s *System) checkHand(p *player, side xrinput.Hand) event.Reason {
	_, busy := s.config.Ledger.InHand(p.holder(side))
	switch blocked := s.blockedReason(p); {
	case blocked != "":
		return blocked
	case !p.isPlausible(side):
		return event.InvalidPose
	case p.unfocused:
		return event.Unavailable
	case busy:
		return event.HandsFull
	}
	return ""
}

func (s *System) checkUse(p *player, r *Request) event.Reason {
	if _, err := s.config.World.Body(r.Body); err != nil || !s.config.Traits(r.Body).Usable {
		return event.InvalidTarget
	}
	if reason := s.checkHand(p, r.Hand); reason != "" {
		return reason
	}
	_, reason := s.finder.reach(p, r.Hand, r.Body, s.into)
	return reason
}

// grab is the one path by which a hand comes to hold a body. A supplied body need not be within
// reach.
func (s *System) grab(p *player, r *Request, supplied bool, time float64) event.Reason {
	m := s.config.Manipulation
	grab := m.GrabOf(r.Body)
	if _, err := s.config.World.Body(r.Body); err != nil || grab == nil {
		return event.InvalidTarget
	}
	if reason := s.checkHand(p, r.Hand); reason != "" && !supplied {
		return reason
	}
	if s.config.Ledger.CheckGrip(r.Holder, r.Body, grab.Shared) != nil {
		return event.Occupied
	}
	s.interpolateHolders(r.Body, p, time)
	reach := p.grabAttempt(r.Hand)
	if !supplied {
		var reason event.Reason
		reach, reason = s.finder.reach(p, r.Hand, r.Body, s.into)
		if reason != "" {
			return reason
		}
		if !m.CanGrip(r.Body, &reach, s.into) {
			return event.OutOfReach
		}
	}
	if !allows(&p.settings.Filter, s.config.Traits(r.Body)) || s.config.Veto != nil && s.config.Veto(r.Holder, r.Body) {
		return event.Unavailable
	}
	if m.StartGrip(r.Body, &reach, r.ID, s.into) != nil { // The host's Veto may have removed the body.
		return event.InvalidTarget
	}
	p.hands[r.Hand].latched = grab.Toggle || p.settings.Grips == ToggleGrips
	p.avatar.ignore(s.config.World, r.Body)
	s.setFocus(p, r.Hand, Focus{}, time)
	return ""
}
