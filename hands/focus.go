package hands

import (
	"math"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Focus is what a free hand points at, and so would grab or use. It is only for display: a grab is
// checked afresh.
type Focus struct {
	Body  physics.BodyID // zero if there is none
	Point geom.Vec3      // on the body's surface, in the world
	Far   bool           // the body was found by the hand's ray, and is not within its reach
	Use   bool           // the body can be used, but not grabbed
}

// Focus returns a hand's focus as of its last update.
func (s *System) Focus(holder claim.Holder) Focus {
	if p := s.player(holder.Player); p != nil && holder.Hand <= xrinput.Right {
		return p.hands[holder.Hand].focus
	}
	return Focus{}
}

// updateFocus updates the focus of a player's hands, as often as their FocusRate says.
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

// setFocus gives a hand a focus, and reports a change of body.
func (s *System) setFocus(p *player, side xrinput.Hand, focus Focus, time float64) {
	was := p.hands[side].focus.Body
	p.hands[side].focus = focus
	if was == focus.Body {
		return
	}
	if was != (physics.BodyID{}) {
		s.config.Events.Add(event.Event{Time: time, Type: event.FocusEnded, Player: p.id, Hand: side, Body: was})
	}
	if focus.Body != (physics.BodyID{}) {
		s.config.Events.Add(event.Event{Time: time, Type: event.FocusStarted, Player: p.id, Hand: side, Body: focus.Body})
	}
}
