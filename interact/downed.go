package interact

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// A downed player kneels, as a capsule that stops nothing.
const (
	downedRadius = 0.3
	downedLength = 0.7
	reviveWeight = 1000 // so that they win over any furniture beside them
)

// knockDown makes a player drop everything, and puts a prop in their place that revives them.
func (s *System) knockDown(p *player) {
	if p.downed {
		return
	}
	s.followHead(p)
	p.downed = true
	s.dropAll(p)

	def := physics.NewBodyDef(physics.Capsule{Radius: downedRadius, Length: downedLength})
	def.Motion, def.Position, def.Ignores = physics.Kinematic, p.downedPosition(), ^physics.Layers(0)
	p.downedBody, _ = s.World.AddBody(def) // in a full world, only the host can revive them
	revive := Action{Verb: ReviveVerb, Kind: Hold, Seconds: p.settings.ReviveSeconds, Weight: reviveWeight}
	if s.SetProp(p.downedBody, Prop{Title: "teammate", Actions: []Action{revive}}) == nil {
		s.prop(p.downedBody).downedPlayer = p.ID
	}
	s.report(p, event.Event{Type: event.PlayerDowned, Hand: xrinput.Right, Body: p.downedBody})
}

func (p *player) downedPosition() geom.Vec3 {
	return p.Feet.Position.Add(geom.V(0, downedRadius+downedLength/2, 0))
}

// moveTo places a player's feet. The figure of one who keeps still is left to sleep.
func (s *System) moveTo(p *player, feet geom.Vec3) {
	moves := feet != p.Feet.Position
	if p.Feet.Position, p.placed = feet, true; p.downed && moves {
		_ = s.World.SetPose(p.downedBody, geom.At(p.downedPosition())) // the host may have removed it
	}
}

func (s *System) revive(p *player) {
	if p.downed {
		s.report(p, event.Event{Type: event.PlayerRevived, Hand: xrinput.Right, Body: p.downedBody})
		s.removeDownedBody(p)
	}
}

func (s *System) removeDownedBody(p *player) {
	if s.removeBody(p.downedBody); s.exists(p.downedBody) {
		s.Remove(p.downedBody)
	}
	p.downed, p.downedBody = false, physics.BodyID{}
}

// Owner returns the downed player whom a body stands for.
func (s *System) Owner(body physics.BodyID) (claim.PlayerID, bool) {
	if pr := s.prop(body); pr != nil {
		return pr.downedPlayer, pr.downedPlayer != claim.PlayerID{}
	}
	return claim.PlayerID{}, false
}
