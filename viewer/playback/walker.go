package playback

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
)

// NewWalker returns a live guest who is a desktop player from the start of a run of some rate.
func NewWalker(rate float64) *Guest {
	return &Guest{live: true, rate: rate, walked: [][]interact.Control{nil}}
}

// IsWalker reports whether there is a guest, and they are a desktop player.
func (g *Guest) IsWalker() bool { return g != nil && g.walked != nil }

// Walk gives a walker the inputs of one more step.
func (g *Guest) Walk(inputs []interact.Control) { g.walked = append(g.walked, inputs) }

// takeOver returns the scene that a walker plays in.
func (g *Guest) takeOver(s *scenarios.Scenario) *scenarios.Scenario {
	s, g.Name = s.WithLivePlayer(func(step uint64) []interact.Control {
		if step < uint64(len(g.walked)) {
			return g.walked[step]
		}
		return nil
	})
	return s
}

// Walker returns the walking guest's status at the end of the tape.
func (t *Tape) Walker() (status interact.Status) {
	sim := t.run.Sim()
	for _, id := range sim.Players(nil) {
		if sim.PlayerLabel(id).Name == t.Guest.Name {
			status, _ = sim.Interaction().Status(id)
		}
	}
	return status
}

// Stride returns where a level move takes feet, sliding along static bodies.
func (t *Tape) Stride(feet, move geom.Vec3) geom.Vec3 {
	const radius, hip, skin = 0.25, 0.6, 0.005 // m
	for range 3 {
		walls := physics.Filter{SkipDynamic: true, SkipKinematic: true}
		hit, found := t.run.Sim().World().CastSphere(feet.Add(geom.V(0, hip, 0)), radius, move, move.Len()+skin, walls)
		if !found || hit.Distance == 0 { // one who starts in a wall may walk out of it
			return feet.Add(move)
		}
		gone, away := move.ClampLen(max(hit.Distance-skin, 0)), hit.Normal.Mul(geom.V(1, 0, 1)).Unit()
		feet, move = feet.Add(gone), move.Sub(gone)
		move = move.AddScaled(away, skin/10-move.Dot(away))
	}
	return feet
}

// noteProps fills in what a player is offered, and marks the props in range of a desktop one.
func (c *Cursor) noteProps(p *Player, id claim.PlayerID) {
	const kneel = 0.4 // m by which a downed desktop player's eyes are shown lower
	props, s := c.rerun.Sim().Interaction(), &c.scratch
	if p.Status, _ = props.Status(id); !p.Status.Desktop {
		return
	}
	if p.Widget = props.Widget(id); p.Status.Downed {
		p.Head.Pose.Position.Y -= kneel
		return
	}
	s.nearby = props.Near(s.nearby[:0], id)
	for _, body := range append(s.nearby, p.Widget.Body) {
		c.highlight(body, [...]Highlight{interact.InRange: InRange, interact.Targeted: Targeted}[props.Highlight(id, body)])
	}
}

// Explain returns what the code of a refusal means, in words.
func Explain(p *interact.Prompt) string { return reasons[p.Reason] }
