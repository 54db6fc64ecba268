package hands

import (
	"math"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Focus is what a free hand points at. It is for display, and proves nothing.
type Focus struct {
	Body  physics.BodyID // zero for nothing
	Point geom.Vec3      // on its surface, in the world
	Far   bool           // found by the ray
	Use   bool           // it is to use, and not to grab
}

// Focus returns a hand's focus as of its last update.
func (s *System) Focus(holder claim.Holder) Focus {
	if p := s.player(holder.Player); p != nil && holder.Hand <= xrinput.Right {
		return p.hands[holder.Hand].focus
	}
	return Focus{}
}

// updateFocus updates a player's focus, if a tick of their rate fell in the last step.
func (s *System) updateFocus(p *player) {
	now := s.clock(0)
	tick := math.Floor(geom.Mul(now+timeEpsilon, p.settings.FocusRate))
	if tick == p.focusTick {
		return
	}
	p.focusTick = tick
	for _, side := range bothHands {
		var focus Focus
		if s.checkHand(p, side) == "" {
			focus = s.finder.focus(p, side, 0)
		}
		s.setFocus(p, side, focus, now)
	}
}

func (s *System) setFocus(p *player, side xrinput.Hand, focus Focus, time float64) {
	was := p.hands[side].focus.Body
	if p.hands[side].focus = focus; was == focus.Body {
		return
	}
	if was != (physics.BodyID{}) {
		s.config.Events.Add(event.Event{Time: time, Type: event.FocusEnded, Player: p.id, Hand: side, Body: was})
	}
	if focus.Body != (physics.BodyID{}) {
		s.config.Events.Add(event.Event{Time: time, Type: event.FocusStarted, Player: p.id, Hand: side, Body: focus.Body})
	}
}
