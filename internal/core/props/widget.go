package props

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Highlight returns a body's, for a player.
func (s *System) Highlight(id claim.PlayerID, body physics.BodyID) interact.Highlight {
	p := s.find(id)
	switch {
	case p == nil || s.prop(body) == nil || s.carry.IsCarried(body):
		return interact.Unmarked
	case p.focus.body == body:
		return interact.Targeted
	}
	if _, near := slices.BinarySearchFunc(p.near, body, byIndex); near {
		return interact.InRange
	}
	return interact.Unmarked
}

// Near appends the props in range of a player to dst.
func (s *System) Near(dst []physics.BodyID, id claim.PlayerID) []physics.BodyID {
	if p := s.find(id); p != nil {
		return append(dst, p.near...)
	}
	return dst
}

// Widget returns a player's.
func (s *System) Widget(id claim.PlayerID) (w interact.Widget) {
	p := s.find(id)
	if p == nil || s.isSuspended(p) {
		return w
	}
	if f, pr := &p.focus, s.prop(p.focus.body); f.selected != none {
		w = interact.Widget{Highlight: interact.Targeted, Body: pr.body, Point: pr.point, Prompt: s.offer(p, xrinput.Right, pr, f.selected)}
		w.Choice, w.Choices = slices.Index(f.choices, f.selected)+1, len(f.choices)
		if w.Kind.NeedsKey() {
			w.Key = p.settings.Key
		}
		if progress, _ := s.Progress(id); progress.Body == pr.body {
			w.Progress = progress.Part
		}
		return w
	}
	for _, body := range p.near {
		pr := s.prop(body)
		if !s.carry.IsCarried(body) && (w.Highlight == interact.Unmarked || pr.point.Dist(p.Chest()) < w.Point.Dist(p.Chest())) {
			w = interact.Widget{Highlight: interact.InRange, Body: body, Point: pr.point}
		}
	}
	return w
}
