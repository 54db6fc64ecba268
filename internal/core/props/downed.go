package props

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// A downed player kneels, as a capsule that stops nothing.
const (
	figureRadius = 0.3
	figureLength = 0.7
	reviveWeight = 1000 // so that they win over any furniture beside them
)

// down makes a player drop everything, and puts a prop in their place that revives them.
func (s *System) down(p *player) {
	if p.downed {
		return
	}
	s.followHead(p)
	p.downed = true
	s.dropAll(p)

	def := physics.NewBodyDef(physics.Capsule{Radius: figureRadius, Length: figureLength})
	def.Motion, def.Position, def.Ignores = physics.Kinematic, p.figurePlace(), ^physics.Layers(0)
	p.figure, _ = s.World.AddBody(def) // in a full world, only the host can revive them
	revive := interact.Action{Verb: interact.ReviveVerb, Kind: interact.Hold, Seconds: p.settings.ReviveSeconds, Weight: reviveWeight}
	if s.SetProp(p.figure, interact.Prop{Title: "teammate", Actions: []interact.Action{revive}}) == nil {
		s.prop(p.figure).revives = p.ID
	}
	s.report(p, event.Event{Type: event.PlayerDowned, Hand: xrinput.Right, Body: p.figure})
}

func (p *player) figurePlace() geom.Vec3 {
	return p.Stance.Position.Add(geom.V(0, figureRadius+figureLength/2, 0))
}

// moveTo places a player's feet. The figure of one who keeps still is left to sleep.
func (s *System) moveTo(p *player, feet geom.Vec3) {
	moves := feet != p.Stance.Position
	if p.Stance.Position, p.placed = feet, true; p.downed && moves {
		_ = s.World.SetPose(p.figure, geom.At(p.figurePlace())) // the host may have removed it
	}
}

func (s *System) revive(p *player) {
	if p.downed {
		s.report(p, event.Event{Type: event.PlayerRevived, Hand: xrinput.Right, Body: p.figure})
		s.removeFigure(p)
	}
}

func (s *System) removeFigure(p *player) {
	if s.Forget(p.figure); s.exists(p.figure) {
		s.Remove(p.figure)
	}
	p.downed, p.figure = false, physics.BodyID{}
}

// Owner returns the downed player whom a body stands for.
func (s *System) Owner(body physics.BodyID) (claim.PlayerID, bool) {
	if pr := s.prop(body); pr != nil {
		return pr.revives, pr.revives != claim.PlayerID{}
	}
	return claim.PlayerID{}, false
}
