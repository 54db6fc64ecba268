package playback

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
)

// NewWalker returns a live guest who is a desktop player from the start of a run that takes rate steps a second.
func NewWalker(rate float64) *Guest {
	return &Guest{live: true, rate: rate, controls: [][]interact.Control{nil}}
}

// IsWalker reports whether g is a guest who is a desktop player. g may be nil.
func (g *Guest) IsWalker() bool { return g != nil && g.controls != nil }

// Walk gives a walking guest the controls for one more step.
func (g *Guest) Walk(inputs []interact.Control) { g.controls = append(g.controls, inputs) }

// takeOver returns a copy of the scenario in which the guest controls a desktop player.
func (g *Guest) takeOver(s *scenarios.Scenario) *scenarios.Scenario {
	s, g.Name = s.WithLivePlayer(func(step uint64) []interact.Control {
		if step < uint64(len(g.controls)) {
			return g.controls[step]
		}
		return nil
	})
	return s
}

// WalkerStatus returns the walking guest's status at the latest step.
func (r *Run) WalkerStatus() (status interact.Status) {
	sim := r.seekable.Sim()
	for _, id := range sim.Players(nil) {
		if sim.PlayerLabel(id).Name == r.Guest.Name {
			status, _ = sim.Interaction().Status(id)
		}
	}
	return status
}

// SlideFeet returns where feet end up after a horizontal move, sliding along any static bodies in the way.
func (r *Run) SlideFeet(feet, move geom.Vec3) geom.Vec3 {
	// The walker is a sphere at hip height, which stops a skin short of a wall. These are in metres.
	const radius, hip, skin = 0.25, 0.6, 0.005
	for range 3 {
		walls := physics.Filter{SkipDynamic: true, SkipKinematic: true}
		hit, found := r.seekable.Sim().World().CastSphere(feet.Add(geom.V(0, hip, 0)), radius, move, move.Len()+skin, walls)
		if !found || hit.Distance == 0 { // one who starts in a wall may walk out of it
			return feet.Add(move)
		}
		gone := move.ClampLen(max(hit.Distance-skin, 0))
		away := hit.Normal.Mul(geom.V(1, 0, 1)).Unit()
		feet, move = feet.Add(gone), move.Sub(gone)
		move = move.AddScaled(away, skin/10-move.Dot(away))
	}
	return feet
}

// noteProps fills in a player's status and prompt, and highlights the props in range of a desktop player.
func (c *Cursor) noteProps(p *Player, id claim.PlayerID) {
	const kneel = 0.4 // m by which a downed desktop player's eyes are shown lower
	props, s := c.rerun.Sim().Interaction(), &c.scratch
	p.Status, _ = props.Status(id)
	if !p.Status.Desktop {
		return
	}
	p.Widget = props.Widget(id)
	if p.Status.Downed {
		p.Head.Pose.Position.Y -= kneel
		return
	}
	s.nearby = props.Near(s.nearby[:0], id)
	for _, body := range append(s.nearby, p.Widget.Body) {
		c.highlight(body, [...]Highlight{interact.InRange: InRange, interact.Targeted: Targeted}[props.Highlight(id, body)])
	}
}

// Explain returns why a prompt is disabled, in words.
func Explain(p *interact.Prompt) string { return reasons[p.Reason] }
