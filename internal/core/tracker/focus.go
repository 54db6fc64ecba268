package tracker

import (
	"math"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Focus returns a hand's focus as of its last update.
func (s *System) Focus(holder claim.Holder) hands.Focus {
	if p := s.find(holder.Player); p != nil && holder.Hand <= xrinput.Right {
		return p.hands[holder.Hand].focus
	}
	return hands.Focus{}
}

// refocus updates a player's focus, if a tick of their rate fell in the last step.
func (s *System) refocus(p *player) {
	now := s.clock(0)
	tick := math.Floor(geom.Mul(now+instant, p.settings.FocusRate))
	if tick == p.focusTick {
		return
	}
	p.focusTick = tick
	for _, side := range bothHands {
		var focus hands.Focus
		if s.checkHand(p, side) == "" {
			focus = s.finder.focus(p, side, 0)
		}
		s.setFocus(p, side, focus, now)
	}
}

func (s *System) setFocus(p *player, side xrinput.Hand, focus hands.Focus, moment float64) {
	was := p.hands[side].focus.Body
	if p.hands[side].focus = focus; was == focus.Body {
		return
	}
	if was != (physics.BodyID{}) {
		s.config.Events.Add(event.Event{Time: moment, Type: event.FocusEnded, Player: p.id, Hand: side, Body: was})
	}
	if focus.Body != (physics.BodyID{}) {
		s.config.Events.Add(event.Event{Time: moment, Type: event.FocusStarted, Player: p.id, Hand: side, Body: focus.Body})
	}
}
