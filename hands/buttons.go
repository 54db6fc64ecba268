package hands

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// handleButtons acts on the changes of the grips and triggers in the last frame. All hands close
// before any opens, so that a body which is passed between hands within one frame is not dropped.
func (s *System) handleButtons(p *player, time float64) {
	if p.settings.Grips == NoGrips {
		return
	}
	closes := p.settings.GripCloses
	opens := p.settings.GripOpens
	for _, side := range bothHands {
		h, c := &p.hands[side], &p.frame.Hands[side]
		if !h.closed && c.Grip >= closes {
			h.closed, h.latched = true, false
			h.catchesUntil = 0
			s.closeHand(p, side, time)
		}
		if !h.triggerDown && c.Trigger >= closes {
			h.triggerDown = true
			s.pullTrigger(p, side, time)
		}
		h.triggerDown = c.Trigger >= closes || h.triggerDown && c.Trigger > opens
	}
	for _, side := range bothHands {
		if h := &p.hands[side]; h.closed && p.frame.Hands[side].Grip <= opens {
			h.closed = false
			if !h.latched {
				s.letGo(p, side, nil, time)
			}
		}
	}
}

// closeHand grabs the supplied body or the one in reach, if there is one. A hand that closes on
// nothing gives no event, and is ready to catch.
func (s *System) closeHand(p *player, side xrinput.Hand, time float64) {
	r := Request{Holder: p.holder(side)}
	if _, busy := s.config.Ledger.Held(r.Holder); busy || p.unfocused {
		return
	}
	supplied := false
	if s.config.Supply != nil && s.blockedReason(p) == "" {
		r.Body, supplied = s.config.Supply(r.Holder, p.hands[side].pose)
		supplied = supplied && s.config.Manipulation.GrabOf(r.Body) != nil
	}
	if !supplied {
		r.Body = s.finder.toGrab(p, side, s.into).Body
	}
	if r.Body != (physics.BodyID{}) {
		s.reply(&r, s.grab(p, &r, supplied, time), time)
	} else if !p.settings.Pointer {
		p.hands[side].catchesUntil = time + CatchTime
	}
}

// pullTrigger uses what a hand holds, or the usable body that it points at.
func (s *System) pullTrigger(p *player, side xrinput.Hand, time float64) {
	r := Request{Holder: p.holder(side), Verb: Use}
	var holds bool
	r.Body, holds = s.config.Ledger.Held(r.Holder)
	if !holds && !p.unfocused {
		if focus := s.finder.focus(p, side, s.into); s.config.Traits(focus.Body).Usable {
			r.Body = focus.Body
		}
	}
	if r.Body != (physics.BodyID{}) {
		s.reply(&r, s.execute(p, &r, time), time)
	}
}

// letGo ends a hand's grip on purpose. The body gets the motion of the toss, or without one the
// hand's own. An untracked hand leaves it at rest.
func (s *System) letGo(p *player, side xrinput.Hand, toss func(claim.Holder) grip.Motion, time float64) {
	holder, m := p.holder(side), s.config.Manipulation
	body, holds := s.config.Ledger.Held(holder)
	if !holds {
		return
	}
	s.interpolateHolders(body, p, time)
	switch {
	case !p.frame.Hands[side].Tracked:
		m.Release(holder, event.Released, nil, s.into)
	case toss != nil:
		m.Release(holder, event.Released, toss, s.into)
	default:
		s.releaseLostPartner(p, side, body, time)
		m.Throw(holder, s.throwSource, s.into)
	}
}

// release ends a hand's grip, if it has one, and leaves the body at rest.
func (s *System) release(p *player, side xrinput.Hand, reason event.Reason, time float64) {
	s.config.Manipulation.Release(p.holder(side), reason, nil, time-s.clock(0))
}

func (s *System) releaseBoth(p *player, reason event.Reason, time float64) {
	for _, side := range bothHands {
		s.release(p, side, reason, time)
	}
}

// interpolateHolders brings the other players who hold a shared body up to a time, so that a hand
// which comes or goes finds them where they are then.
func (s *System) interpolateHolders(body physics.BodyID, except *player, time float64) {
	for holder, held := range s.config.Ledger.Grips() {
		if held == body && holder.Player != except.id {
			s.interpolateTo(s.player(holder.Player), time)
		}
	}
}
