package interact

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Highlight says how a renderer should mark a prop for a player.
type Highlight uint8

// The highlights.
const (
	Unmarked Highlight = iota
	InRange
	Targeted
)

// Widget describes the one prompt that a desktop player's screen should show.
type Widget struct {
	// Highlight is Unmarked if the widget is hidden. It is InRange if only Body and Point are set, to
	// draw attention to the nearest prop, and Targeted if all the fields are.
	Highlight Highlight
	Body      physics.BodyID
	Point     geom.Vec3 // the prop's reach point, in the world

	Prompt
	// Key is the name of the key to press, or empty for an action that needs none.
	Key string
	// Choice is the number of the selected action, from 1 up to Choices.
	Choice, Choices int
	// Progress is from 0 to 1.
	Progress float64
}

// Counter returns such text as "1 of 3", or "" if there is nothing to cycle through.
func (w *Widget) Counter() string {
	if w.Choices < 2 {
		return ""
	}
	return fmt.Sprintf("%d of %d", w.Choice, w.Choices)
}

// Highlight returns how a renderer should mark a prop for a player.
func (s *System) Highlight(id claim.PlayerID, body physics.BodyID) Highlight {
	p := s.player(id)
	switch {
	case p == nil || s.prop(body) == nil || s.carry.IsCarried(body):
		return Unmarked
	case p.focus.body == body:
		return Targeted
	}
	if _, near := slices.BinarySearchFunc(p.near, body, byIndex); near {
		return InRange
	}
	return Unmarked
}

// Near appends the props in range of a player to dst.
func (s *System) Near(dst []physics.BodyID, id claim.PlayerID) []physics.BodyID {
	if p := s.player(id); p != nil {
		return append(dst, p.near...)
	}
	return dst
}

// Widget returns the prompt that a desktop player should be shown now.
func (s *System) Widget(id claim.PlayerID) (w Widget) {
	p := s.player(id)
	if p == nil || s.isSuspended(p) {
		return w
	}
	if f, pr := &p.focus, s.prop(p.focus.body); f.selected != noChoice {
		w = Widget{Highlight: Targeted, Body: pr.body, Point: pr.point, Prompt: s.promptFor(p, xrinput.Right, pr, f.selected)}
		w.Choice = slices.Index(f.choices, f.selected) + 1
		w.Choices = len(f.choices)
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
		if !s.carry.IsCarried(body) && (w.Highlight == Unmarked || pr.point.Dist(p.Chest()) < w.Point.Dist(p.Chest())) {
			w = Widget{Highlight: InRange, Body: body, Point: pr.point}
		}
	}
	return w
}
