package hands

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Interaction is what the hands need of package interact, which lies above this one.
//
// It is not promised, and may change in any release.
type Interaction interface {
	// PlayUpTo plays the controls and requests about props up to a time, so that they go in one order
	// with the frames.
	PlayUpTo(time float64)
	// FeedPointers gives desktop players their frames, once all else in the step has been played.
	FeedPointers()
	// BlockedReason returns why a player's hands can grab and use nothing, or "" if they can.
	BlockedReason(player claim.PlayerID) event.Reason
	// Trigger does a body's action for a hand that reaches it, or returns why it cannot. It reports
	// false for a body that has no actions.
	Trigger(holder claim.Holder, body physics.BodyID, time float64) (event.Reason, bool)
}

// Connect gives the system its Interaction, which is made after it.
func (s *System) Connect(interaction Interaction) { s.interaction = interaction }

// Head returns where a player's eyes were last seen, if they ever were.
func (s *System) Head(id claim.PlayerID) (geom.Vec3, bool) {
	if p := s.player(id); p != nil {
		return p.eye.Position, p.eye.Known
	}
	return geom.Vec3{}, false
}

// IsTriggerDown reports whether a hand's trigger is down.
func (s *System) IsTriggerDown(holder claim.Holder) bool {
	p := s.player(holder.Player)
	return p != nil && holder.Hand <= xrinput.Right && p.hands[holder.Hand].triggerDown
}

// CheckReach returns why a hand neither holds, touches nor points at a body, or "" if it does.
func (s *System) CheckReach(holder claim.Holder, body physics.BodyID) event.Reason {
	p := s.player(holder.Player)
	if _, err := s.config.World.Body(body); err != nil || p == nil || holder.Hand > xrinput.Right {
		return event.InvalidTarget
	}
	switch held, _ := s.config.Ledger.Held(holder); {
	case !p.isPlausible(holder.Hand):
		return event.InvalidPose
	case p.unfocused:
		return event.Unavailable
	case held == body:
		return ""
	}
	_, reason := s.finder.reach(p, holder.Hand, body, s.into)
	return reason
}

func (s *System) playInteraction(time float64) {
	if s.interaction != nil {
		s.interaction.PlayUpTo(time)
	}
}

func (s *System) blockedReason(p *player) event.Reason {
	if s.interaction == nil {
		return ""
	}
	return s.interaction.BlockedReason(p.id)
}

// use handles a pull of the trigger on a body that the hand holds or reaches.
func (s *System) use(r *Request, inHand bool, time float64) (reason event.Reason) {
	acts := false
	if s.interaction != nil {
		reason, acts = s.interaction.Trigger(r.Holder, r.Body, time)
	}
	if inHand || !acts {
		s.config.Events.Add(event.Event{Time: time, Type: event.Used, Player: r.Player, Hand: r.Hand, Body: r.Body, Request: r.ID})
	}
	return reason
}
