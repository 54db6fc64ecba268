package tracker

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// pressButtons acts on the edges of the last frame's grips and triggers. Hands
// close before they open, so that a pass within one frame drops nothing.
func (s *System) pressButtons(p *player, moment float64) {
	if p.settings.Grips == hands.NoGrips {
		return
	}
	closes, opens := p.settings.GripCloses, p.settings.GripOpens
	for _, side := range bothHands {
		h, c := &p.hands[side], &p.frame.Hands[side]
		if !h.closed && c.Grip >= closes {
			h.closed, h.latched = true, false
			s.close(p, side, moment)
		}
		if !h.pulled && c.Trigger >= closes {
			h.pulled = true
			s.pull(p, side, moment)
		}
		h.pulled = c.Trigger >= closes || h.pulled && c.Trigger > opens
	}
	for _, side := range bothHands {
		if h := &p.hands[side]; h.closed && p.frame.Hands[side].Grip <= opens {
			if h.closed = false; !h.latched {
				s.letGo(p, side, nil, moment)
			}
		}
	}
}

// close lets a hand that has just closed take what it can. Closing on nothing asks for nothing.
func (s *System) close(p *player, side xrinput.Hand, moment float64) {
	r := hands.Request{Holder: p.holder(side)}
	if _, busy := s.config.Ledger.Held(r.Holder); busy || p.unfocused {
		return
	}
	supplied := false
	if s.config.Supply != nil && s.barred(p) == "" {
		r.Body, supplied = s.config.Supply(r.Holder, p.hands[side].pose)
		supplied = supplied && s.config.Manipulator.Grab(r.Body) != nil
	}
	if !supplied {
		r.Body = s.finder.toGrab(p, side, s.into).Body
	}
	if r.Body != (physics.BodyID{}) {
		s.reply(&r, s.grab(p, &r, supplied, moment), moment)
	}
}

// pull uses what a hand holds, or the usable body that it points at.
func (s *System) pull(p *player, side xrinput.Hand, moment float64) {
	r := hands.Request{Holder: p.holder(side), Verb: hands.Use}
	var holds bool
	if r.Body, holds = s.config.Ledger.Held(r.Holder); !holds && !p.unfocused {
		if focus := s.finder.focus(p, side, s.into); s.config.Traits(focus.Body).Usable {
			r.Body = focus.Body
		}
	}
	if r.Body != (physics.BodyID{}) {
		s.reply(&r, s.judge(p, &r, moment), moment)
	}
}

// letGo ends a hand's hold on purpose, with the hand's own swing unless there is
// a toss. A hand that is not seen has no motion to give.
func (s *System) letGo(p *player, side xrinput.Hand, toss func(claim.Holder) grip.Motion, moment float64) {
	holder, m := p.holder(side), s.config.Manipulator
	body, holds := s.config.Ledger.Held(holder)
	if !holds {
		return
	}
	switch s.catchUpHolders(body, p, moment); {
	case !p.frame.Hands[side].Tracked:
		m.Release(holder, event.Released, nil, s.into)
	case toss != nil:
		m.Release(holder, event.Released, toss, s.into)
	default:
		m.Throw(holder, s.swingOf, s.into)
	}
}

// release ends a hand's hold, if it has one, at rest.
func (s *System) release(p *player, side xrinput.Hand, reason event.Reason, moment float64) {
	s.config.Manipulator.Release(p.holder(side), reason, nil, moment-s.clock(0))
}

func (s *System) cancel(p *player, reason event.Reason, moment float64) {
	for _, side := range bothHands {
		s.release(p, side, reason, moment)
	}
}

// catchUpHolders brings the other players on a shared body to a moment, so that
// a hand which comes or goes finds all the rest where they are then.
func (s *System) catchUpHolders(body physics.BodyID, but *player, moment float64) {
	for holder, held := range s.config.Ledger.All() {
		if held == body && holder.Player != but.id {
			s.catchUp(s.find(holder.Player), moment)
		}
	}
}
