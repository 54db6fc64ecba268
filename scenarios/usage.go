package scenarios

import (
	"maps"
	"slices"

	"github.com/heftsim/heft/event"
)

// Usage sums up what players were refused, and what they left alone.
type Usage struct {
	// Refusals counts the refused interactions by their reason.
	Refusals map[event.Reason]int `json:"refusals"`
	// Untouched lists the scene's props, handles and grabbable bodies that nobody used, took or began an action on.
	Untouched []string `json:"untouched"`
}

// tally counts a run's [Usage] as its events happen, since it may not keep them.
type tally struct {
	refusals  map[event.Reason]int
	untouched map[string]bool
}

func newTally(s *Scenario) *tally {
	t := &tally{refusals: map[event.Reason]int{}, untouched: map[string]bool{}}
	for i := range s.bodies {
		if b := &s.bodies[i]; b.prop != nil || b.handle != nil || b.def.Grabbable || b.def.Usable {
			t.untouched[b.def.Name] = true
		}
	}
	return t
}

func (t *tally) add(e *Event) {
	switch e.Type {
	case event.InteractionRefused:
		t.refusals[e.Reason]++
	case event.PropInteracted, event.ActionStarted, event.ObjectPickedUp, event.GripStarted, event.Used, event.ButtonPressed:
		delete(t.untouched, e.Body)
	}
}

func (t *tally) usage() Usage {
	return Usage{Refusals: maps.Clone(t.refusals), Untouched: append([]string{}, slices.Sorted(maps.Keys(t.untouched))...)}
}
