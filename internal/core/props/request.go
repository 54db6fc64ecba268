package props

import (
	"errors"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/internal/limit"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Request queues a request. Those of equal time are judged in order of arrival. One
// that is refused changes nothing. There is an error only if no answer could be addressed or kept.
func (s *System) Request(r interact.Request) error {
	if r.ID == 0 {
		return errors.New("a request needs an id above 0")
	}
	e := entry{time: r.Time, player: r.Player, isRequest: true, request: r, fault: faultOf(&r)}
	if e.fault != "" {
		e.time, e.request = 0, interact.Request{ID: r.ID, Holder: claim.Holder{Player: r.Player, Hand: xrinput.Right}, Body: r.Body}
	}
	return s.enqueue(&e)
}

// faultOf returns why a request makes no sense, if it does not.
func faultOf(r *interact.Request) event.Reason {
	switch {
	case r.Verb > interact.UseThing || r.Hand > xrinput.Right || len(r.Action) > interact.MaxVerb || r.Use.Kind > interact.ToTile:
		return event.InvalidTarget
	case !geom.IsFinite(r.Time) || !geom.IsFinite(r.Charge) || r.Charge < 0 || !limit.IsPlace(r.Aim) || !isFinite(&r.Use):
		return event.InvalidPose
	}
	return ""
}

// answer is the one path that a request takes.
func (s *System) answer(p *player, r *interact.Request, reason event.Reason) {
	if p.settings.Desktop {
		r.Hand = xrinput.Right
	}
	var handler interact.HandlerID
	switch {
	case reason != "":
	case r.Verb == interact.Grab || r.Verb == interact.LetGo:
		if reason = s.askHands(r); reason == "" {
			return // the hands answer
		}
	case r.Verb == interact.UseThing:
		r.Body = r.Use.Target
		handler, reason = s.perform(p, r.Use)
	default:
		reason = s.judge(p, r)
	}
	s.reply(p, r, reason, handler)
	if s.Send == nil {
		s.Answered(p.ID, r.ID, handler)
	}
}

func (s *System) reply(p *player, r *interact.Request, reason event.Reason, handler interact.HandlerID) {
	e := event.Event{Type: event.InteractionRefused, Hand: r.Hand, Body: r.Body, Verb: r.Action, Request: r.ID, Reason: reason, Handler: uint32(handler)}
	if reason != "" {
		s.report(p, e)
	}
	e.Type = event.RequestAnswered
	s.report(p, e)
}

// judge carries a request out, or returns why not. It fills in the request's body.
func (s *System) judge(p *player, r *interact.Request) event.Reason {
	switch r.Verb {
	case interact.Stop:
		s.cancel(p)
		return ""
	case interact.Interact, interact.PickUp:
		return s.judgeProp(p, r)
	}
	isNamed := r.Body != physics.BodyID{}
	if !isNamed {
		r.Body = s.inHand(p)
	}
	if r.Verb == interact.Drop {
		if !s.drop(p, r.Body) && isNamed {
			return event.NotYours
		}
		return ""
	}
	if reason := s.barred(p); reason != "" {
		return reason
	}
	if r.Verb == interact.HandOver {
		return s.handOver(p, r)
	}
	if r.Aim == (geom.Vec3{}) {
		r.Aim = p.eye().Forward()
	}
	if s.pointerHolds(p, r.Body) {
		return s.tossHeld(p, r)
	}
	return s.carry.Throw(&p.Carrier, r.Body, r.Aim, r.Charge, s.into())
}

func (s *System) judgeProp(p *player, r *interact.Request) event.Reason {
	if other := s.find(r.To); other != nil && r.Body == (physics.BodyID{}) {
		r.Body = other.figure
	}
	pr, verb := s.prop(r.Body), r.Action
	if pr == nil {
		return event.InvalidTarget
	}
	if r.Verb == interact.PickUp {
		verb = interact.PickUpVerb
	}
	switch choice := s.resolve(p, pr, verb); {
	case choice == pickUp:
		if prompt := s.offer(p, r.Hand, pr, pickUp); !prompt.Enabled {
			return prompt.Reason
		}
		return s.carry.PickUp(&p.Carrier, r.Body, s.into())
	case choice == none || pr.actions[choice].Local:
		return event.InvalidTarget
	default:
		r.Action = pr.actions[choice].Verb
		return s.act(p, r.Hand, pr, choice)
	}
}

// inHand returns what a desktop player's pointer holds, or else what they took last.
func (s *System) inHand(p *player) physics.BodyID {
	body, holds := s.Ledger.Held(p.pointer())
	if !holds {
		body, _ = s.Ledger.LastCarried(p.ID)
	}
	return body
}

// drop frees a body at rest, and reports whether it was the player's.
func (s *System) drop(p *player, body physics.BodyID) bool {
	switch {
	case s.pointerHolds(p, body):
		p.keys.gripping = false
		s.Manipulator.Release(p.pointer(), event.Released, nil, s.into())
	case s.carry.Carries(p.ID, body):
		s.carry.Drop(&p.Carrier, body, false, s.into())
	default:
		return false
	}
	return true
}

func (s *System) handOver(p *player, r *interact.Request) event.Reason {
	to := s.find(r.To)
	switch {
	case !s.carry.Carries(p.ID, r.Body):
		return event.NotYours
	case to == nil || !to.settings.Desktop:
		return event.InvalidTarget
	case !p.reaches(to.Chest()):
		return event.OutOfReach
	case s.barred(to) != "":
		return s.barred(to)
	}
	return s.carry.HandOver(p.ID, to.ID, r.Body, s.into())
}
