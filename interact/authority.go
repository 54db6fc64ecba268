package interact

import (
	"errors"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/limit"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Request queues a request. A malformed one is queued too, without its contents, so that it gets
// its refusal in turn.
func (s *System) Request(r Request) error {
	if r.ID == 0 {
		return errors.New("a request needs an id above 0")
	}
	e := queuedInput{time: r.Time, player: r.Player, isRequest: true, request: r, refusal: checkRequest(&r)}
	if e.refusal != "" {
		e.time = 0
		e.request = Request{ID: r.ID, Holder: claim.Holder{Player: r.Player, Hand: xrinput.Right}, Body: r.Body}
	}
	return s.enqueue(&e)
}

// checkRequest returns why a request is malformed, or "" if it is not.
func checkRequest(r *Request) event.Reason {
	switch {
	case r.Verb > UseThing || r.Hand > xrinput.Right || len(r.Action) > MaxVerb || r.Use.Kind > ToTile:
		return event.InvalidTarget
	case !geom.IsFinite(r.Time) || !geom.IsFinite(r.Charge) || r.Charge < 0 || !limit.IsPlace(r.Aim) || !isFinite(&r.Use):
		return event.InvalidPose
	}
	return ""
}

// answer decides a request and replies to it. Every request takes this path. A reason that is given
// refuses it at once.
func (s *System) answer(p *player, r *Request, reason event.Reason) {
	if p.settings.Desktop {
		r.Hand = xrinput.Right
	}
	var handler HandlerID
	switch {
	case reason != "":
	case r.Verb == Grab || r.Verb == LetGo:
		reason = s.forwardToHands(r)
		if reason == "" {
			return // The hands will answer it.
		}
	case r.Verb == UseThing:
		r.Body = r.Use.Target
		handler, reason = s.perform(p, r.Use)
	default:
		reason = s.execute(p, r)
	}
	s.reply(p, r, reason, handler)
	if s.Send == nil {
		s.Answered(p.ID, r.ID, handler)
	}
}

func (s *System) reply(p *player, r *Request, reason event.Reason, handler HandlerID) {
	e := event.Event{Type: event.InteractionRefused, Hand: r.Hand, Body: r.Body, Verb: r.Action, Request: r.ID, Reason: reason, Handler: uint32(handler)}
	if reason != "" {
		s.report(p, e)
	}
	e.Type = event.RequestAnswered
	s.report(p, e)
}

// execute carries a request out, or returns why it cannot. If the request names no body, it fills
// one in.
func (s *System) execute(p *player, r *Request) event.Reason {
	switch r.Verb {
	case Stop:
		s.cancel(p)
		return ""
	case Interact, PickUp:
		return s.executeOnProp(p, r)
	}
	isNamed := r.Body != physics.BodyID{}
	if !isNamed {
		r.Body = s.inHand(p)
	}
	if r.Verb == Drop {
		if !s.drop(p, r.Body) && isNamed {
			return event.NotYours
		}
		return ""
	}
	if reason := s.blockedReason(p); reason != "" {
		return reason
	}
	if r.Verb == HandOver {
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

func (s *System) executeOnProp(p *player, r *Request) event.Reason {
	if other := s.player(r.To); other != nil && r.Body == (physics.BodyID{}) {
		r.Body = other.downedBody
	}
	pr, verb := s.prop(r.Body), r.Action
	if pr == nil {
		return event.InvalidTarget
	}
	if r.Verb == PickUp {
		verb = PickUpVerb
	}
	switch choice := s.choiceFor(p, pr, verb); {
	case choice == pickUpChoice:
		if prompt := s.promptFor(p, r.Hand, pr, pickUpChoice); !prompt.Enabled {
			return prompt.Reason
		}
		return s.carry.PickUp(&p.Carrier, r.Body, s.into())
	case choice == noChoice || pr.actions[choice].Local:
		return event.InvalidTarget
	default:
		r.Action = pr.actions[choice].Verb
		return s.startAction(p, r.Hand, pr, choice)
	}
}

// inHand returns what a desktop player's pointer holds, or else the item that they picked up last.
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
		s.Manipulation.Release(p.pointer(), event.Released, nil, s.into())
	case s.carry.Carries(p.ID, body):
		s.carry.Drop(&p.Carrier, body, false, s.into())
	default:
		return false
	}
	return true
}

func (s *System) handOver(p *player, r *Request) event.Reason {
	to := s.player(r.To)
	switch {
	case !s.carry.Carries(p.ID, r.Body):
		return event.NotYours
	case to == nil || !to.settings.Desktop:
		return event.InvalidTarget
	case !p.reaches(to.Chest()):
		return event.OutOfReach
	case s.blockedReason(to) != "":
		return s.blockedReason(to)
	}
	return s.carry.HandOver(p.ID, to.ID, r.Body, s.into())
}
