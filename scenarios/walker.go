package scenarios

import (
	"slices"

	"github.com/heftsim/heft/interact"
)

// WithWalker returns the scene, without its expectations, with a desktop player who
// is played live: its first one, without their script, or else a new one at the
// origin. It also returns their name. walk gives the inputs of the step after so
// many, and must give the same whenever it is asked again.
func (backstage) WithWalker(s *Scenario, walk func(step uint64) []interact.Control) (*Scenario, string) {
	scene := *s
	scene.players, scene.expect, scene.replay = slices.Clone(s.players), nil, nil
	at := slices.IndexFunc(s.players, func(p player) bool { return p.def.Interaction.Desktop })
	if at < 0 {
		p := player{place: s.place}
		p.def.Name, p.def.Interaction.Desktop = freeName("you", func(name string) bool { return slices.Contains(s.PlayerNames(), name) }), true
		at, scene.players = len(s.players), append(scene.players, p)
	}
	p := &scene.players[at]
	p.walk, p.deeds, p.net, p.join, p.leave = walk, nil, nil, 0, never
	return &scene, p.def.Name
}
