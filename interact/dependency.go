package interact

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heftsim/heft/physics"
)

// resolveDependencies works out what a new prop's actions wait for, and refuses cycles. An action
// may wait for one of a body that is not yet a prop.
func (s *System) resolveDependencies(pr *prop) error {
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
			if _, err := s.World.Body(ref.Body); err != nil || other != nil && other.actionIndex(ref.Verb) == noChoice {
				return fmt.Errorf("action %q comes after %q: %w", a.Verb, ref.Verb, ErrNoAction)
			}
			if other == nil || !other.actions[other.actionIndex(ref.Verb)].done {
				a.waitsFor = append(a.waitsFor, *ref)
			}
		}
	}
	search := cycleSearch{System: s, added: pr}
	for i := range pr.actions {
		if a := &pr.actions[i]; len(a.After) > 0 && search.findsCycle(Ref{Body: pr.body, Verb: a.Verb}) {
			return fmt.Errorf("actions wait for each other in a loop: %s", strings.Join(search.path, " after "))
		}
	}
	return nil
}

// cycleSearch is a depth-first search through the actions' dependencies, as they will be once a
// prop is added.
type cycleSearch struct {
	*System
	added *prop
	open  map[Ref]bool // has the actions that were visited, and is true for those on the path
	path  []string
}

func (l *cycleSearch) findsCycle(ref Ref) bool {
	if onPath, seen := l.open[ref]; seen {
		if onPath {
			l.path = append(l.path, ref.Verb)
		}
		return onPath
	}
	a := l.action(ref)
	if ref.Body == l.added.body {
		a = nil
		if l.added.actionIndex(ref.Verb) != noChoice {
			a = &l.added.actions[l.added.actionIndex(ref.Verb)]
		}
	}
	if a == nil {
		return false
	}
	if l.open == nil {
		l.open = map[Ref]bool{}
	}
	l.open[ref] = true
	l.path = append(l.path, ref.Verb)
	if slices.ContainsFunc(a.After, l.findsCycle) {
		return true
	}
	l.open[ref] = false
	l.path = l.path[:len(l.path)-1]
	return false
}

// unlockDependents wakes the actions that waited for one which has been completed.
func (s *System) unlockDependents(done Ref) {
	s.waiting = slices.DeleteFunc(s.waiting, func(pr *prop) bool {
		for i := range pr.actions {
			pr.actions[i].waitsFor = without(pr.actions[i].waitsFor, done)
		}
		s.reportStates(pr)
		return !pr.hasAction(func(a *action) bool { return len(a.waitsFor) > 0 })
	})
}
