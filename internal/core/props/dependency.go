package props

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
)

// link works out what a new prop's actions wait for, and refuses loops. An
// action may wait for one of a body that is yet to be made a prop.
func (s *System) link(pr *prop) error {
	for i := range pr.actions {
		a := &pr.actions[i]
		for j := range a.After {
			ref := &a.After[j]
			if ref.Body == (physics.BodyID{}) {
				ref.Body = pr.body
			}
			other := s.prop(ref.Body)
			if ref.Body == pr.body {
				other = pr
			}
			if _, err := s.World.Body(ref.Body); err != nil || other != nil && other.find(ref.Verb) == none {
				return fmt.Errorf("action %q comes after %q: %w", a.Verb, ref.Verb, interact.ErrNoAction)
			}
			if other == nil || !other.actions[other.find(ref.Verb)].done {
				a.waitsFor = append(a.waitsFor, *ref)
			}
		}
	}
	search := loopSearch{System: s, fresh: pr}
	for i := range pr.actions {
		if a := &pr.actions[i]; len(a.After) > 0 && search.finds(interact.Ref{Body: pr.body, Verb: a.Verb}) {
			return fmt.Errorf("actions wait for each other in a loop: %s", strings.Join(search.path, " after "))
		}
	}
	return nil
}

// loopSearch goes depth first through the dependencies, with a new prop in its place.
type loopSearch struct {
	*System
	fresh *prop
	open  map[interact.Ref]bool // true while it is on the path
	path  []string
}

func (l *loopSearch) finds(ref interact.Ref) bool {
	if onPath, seen := l.open[ref]; seen {
		if onPath {
			l.path = append(l.path, ref.Verb)
		}
		return onPath
	}
	a := l.action(ref)
	if ref.Body == l.fresh.body {
		if a = nil; l.fresh.find(ref.Verb) != none {
			a = &l.fresh.actions[l.fresh.find(ref.Verb)]
		}
	}
	if a == nil {
		return false
	}
	if l.open == nil {
		l.open = map[interact.Ref]bool{}
	}
	l.open[ref], l.path = true, append(l.path, ref.Verb)
	if slices.ContainsFunc(a.After, l.finds) {
		return true
	}
	l.open[ref], l.path = false, l.path[:len(l.path)-1]
	return false
}

// unlock wakes the actions that waited for one which has been completed.
func (s *System) unlock(done interact.Ref) {
	s.waiting = slices.DeleteFunc(s.waiting, func(pr *prop) bool {
		for i := range pr.actions {
			pr.actions[i].waitsFor = without(pr.actions[i].waitsFor, done)
		}
		s.reportStates(pr)
		return !pr.has(func(a *action) bool { return len(a.waitsFor) > 0 })
	})
}
