package scenarios

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

// Check is the verdict on one expectation.
type Check struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Passed bool   `json:"passed"`
	// Message says what was found instead, if it failed.
	Message string `json:"message,omitempty"`
}

// expectation is something that a run must show.
type expectation struct {
	place yamltree.Place
	// text stands for the entry of one that no file has.
	text string
	// step is the one after which it is judged, if timed. Otherwise that is at the end.
	step  uint64
	timed bool
	// judge returns what is wrong, or "".
	judge func(*Run) string
}

// condition returns what is wrong with one field of a thing, or "".
type condition[T any] func(*Run, *T) string

type conditions[T any] []condition[T]

func (cs conditions[T]) faults(r *Run, thing *T) (faults []string) {
	for _, c := range cs {
		if fault := c(r, thing); fault != "" {
			faults = append(faults, fault)
		}
	}
	return faults
}

func (r *Run) scheduleChecks() {
	expect := r.scenario.expect
	for i, e := range expect {
		r.checks = append(r.checks, Check{File: e.place.File, Line: e.place.Line, Message: "the run ended before its time"})
		if e.timed {
			r.due = append(r.due, i)
		}
	}
	slices.SortStableFunc(r.due, func(a, b int) int { return cmp.Compare(expect[a].step, expect[b].step) })
}

func (r *Run) checkDue() {
	for len(r.due) > 0 && r.scenario.expect[r.due[0]].step <= r.sim.Steps() {
		r.check(r.due[0])
		r.due = r.due[1:]
	}
}

func (r *Run) finishChecks() []Check {
	for i, e := range r.scenario.expect {
		if !e.timed {
			r.check(i)
		}
	}
	return slices.Clone(r.checks)
}

func (r *Run) check(i int) {
	fault := r.scenario.expect[i].judge(r)
	r.checks[i].Passed, r.checks[i].Message = fault == "", fault
}

// judgeState makes the judge of a body or joint, which find looks up.
func judgeState[T any](name string, present bool, cs conditions[T], find func(*Run, string) (T, bool)) func(*Run) string {
	return func(r *Run) string {
		state, found := find(r, name)
		var faults []string
		switch {
		case found && present:
			faults = cs.faults(r, &state)
		case found:
			faults = []string{"it is still there"}
		case present:
			faults = []string{"it is not there"}
		}
		if faults == nil {
			return ""
		}
		return fmt.Sprintf("%q at %.6g s: %s", name, r.sim.Time(), strings.Join(faults, "; "))
	}
}

// judgeEvents makes the judge of how many events of a type meet some conditions.
func judgeEvents(kind event.Type, least, most int, cs conditions[Event]) func(*Run) string {
	return func(r *Run) string {
		count, nearest, fewest := 0, "", len(cs)+1
		for _, e := range r.events {
			if e.Type != kind {
				continue
			}
			faults := cs.faults(r, &e)
			if isMutual(kind) && faults != nil {
				if swapped := cs.faults(r, new(e.swapped())); len(swapped) < len(faults) {
					faults = swapped
				}
			}
			if faults == nil {
				count++
			} else if len(faults) < fewest {
				nearest, fewest = fmt.Sprintf("; in the nearest, at %.6g s, %s", e.Time, strings.Join(faults, "; ")), len(faults)
			}
		}
		wanted := fmt.Sprintf("%d to %d", least, most)
		switch {
		case least <= count && count <= most:
			return ""
		case least == most:
			wanted = fmt.Sprint(least)
		case most == maxEvents:
			wanted = fmt.Sprint("at least ", least)
		}
		if count > most {
			nearest = ""
		}
		return fmt.Sprintf("%s: expected %s, found %d%s", kind, wanted, count, nearest)
	}
}

// isMutual reports whether either of an event's bodies may be called its body.
func isMutual(kind event.Type) bool {
	return kind == event.ContactBegin || kind == event.ContactEnd || kind == event.Impact
}

func (e Event) swapped() Event {
	e.Body, e.Other = e.Other, e.Body
	if e.Normal != nil {
		e.Normal = &[3]float64{-e.Normal[0], -e.Normal[1], -e.Normal[2]}
	}
	return e
}
