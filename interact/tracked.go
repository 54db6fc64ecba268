package interact

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// BlockedReason returns why a player can ask for nothing but a drop, if that is so.
func (s *System) BlockedReason(id claim.PlayerID) event.Reason {
	if p := s.player(id); p != nil {
		return s.blockedReason(p)
	}
	return ""
}

// Trigger does a prop's first action for a tracked hand whose trigger was pulled. The hands call
// it. A Hold lasts while the trigger is down and the hand reaches the prop.
func (s *System) Trigger(holder claim.Holder, body physics.BodyID, time float64) (event.Reason, bool) {
	s.advanceTo(time)
	p, pr := s.player(holder.Player), s.prop(body)
	if p == nil || pr == nil || len(pr.actions) == 0 {
		return "", false
	}
	choice := p.run.action
	if p.run.body != body {
		choice = s.firstAction(p, pr, s.Hands.Focus(holder).Point)
	}
	if choice == noChoice {
		return "", true
	}
	reason := s.startAction(p, holder.Hand, pr, choice)
	if reason == "" && p.run.body == body && p.run.kind == Hold {
		p.run.byTrigger = s.Hands.IsTriggerDown(holder)
	}
	return reason, true
}

func (s *System) firstAction(p *player, pr *prop, seen geom.Vec3) int {
	for _, c := range s.rankChoices(p, pr, seen) {
		if c.index != pickUpChoice && pr.actions[c.index].Kind.NeedsKey() {
			return c.index
		}
	}
	return noChoice
}

// followHead puts a tracked player's feet under their head.
func (s *System) followHead(p *player) {
	if head, known := s.Hands.Head(p.ID); known && !p.settings.Desktop {
		s.moveTo(p, head.Sub(geom.V(0, EyeHeight, 0)))
	}
}
