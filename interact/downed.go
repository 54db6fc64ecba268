package interact

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// A downed player is a capsule of these sizes, in metres, that collides with nothing.
const (
	downedRadius = 0.3
	downedLength = 0.7
	reviveWeight = 1000 // so high that a downed player wins the focus over any prop beside them
)

// knockDown makes a player drop everything, and puts a prop in their place whose action revives
// them.
func (s *System) knockDown(p *player) {
	if p.downed {
		return
	}
	s.followHead(p)
	p.downed = true
	s.dropAll(p)

	def := physics.NewBodyDef(physics.Capsule{Radius: downedRadius, Length: downedLength})
	def.Motion = physics.Kinematic
	def.Position = p.downedPosition()
	def.Ignores = ^physics.Layers(0)
	p.downedBody, _ = s.World.AddBody(def) // If the world is full, only the host can revive the player.
	revive := Action{Verb: ReviveVerb, Kind: Hold, Seconds: p.settings.ReviveSeconds, Weight: reviveWeight}
	if s.SetProp(p.downedBody, Prop{Title: "teammate", Actions: []Action{revive}}) == nil {
		s.prop(p.downedBody).downedPlayer = p.ID
	}
	s.report(p, event.Event{Type: event.PlayerDowned, Hand: xrinput.Right, Body: p.downedBody})
}

func (p *player) downedPosition() geom.Vec3 {
	return p.Feet.Position.Add(geom.V(0, downedRadius+downedLength/2, 0))
}

// moveTo places a player's feet. The body of a downed player who has not moved is left alone, so
// that it can sleep.
func (s *System) moveTo(p *player, feet geom.Vec3) {
	moves := feet != p.Feet.Position
	p.Feet.Position = feet
	p.placed = true
	if p.downed && moves {
		_ = s.World.SetPose(p.downedBody, geom.At(p.downedPosition())) // The host may have removed it.
	}
}

func (s *System) revive(p *player) {
	if p.downed {
		s.report(p, event.Event{Type: event.PlayerRevived, Hand: xrinput.Right, Body: p.downedBody})
		s.removeDownedBody(p)
	}
}

func (s *System) removeDownedBody(p *player) {
	s.removeBody(p.downedBody)
	if s.exists(p.downedBody) {
		s.Remove(p.downedBody)
	}
	p.downed = false
	p.downedBody = physics.BodyID{}
}

// Owner returns the downed player whom a body stands in for.
func (s *System) Owner(body physics.BodyID) (claim.PlayerID, bool) {
	if pr := s.prop(body); pr != nil {
		return pr.downedPlayer, pr.downedPlayer != claim.PlayerID{}
	}
	return claim.PlayerID{}, false
}
