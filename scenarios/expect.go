package scenarios

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

// Check is the verdict on one expectation.
type Check struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Passed bool   `json:"passed"`
	// Message says what was found instead, if it failed.
	Message string `json:"message,omitempty"`
	// Wanted is the entry that failed, and Nearest the event that came closest to it, if any.
	// Both are for a person to read.
	Wanted  string `json:"wanted,omitempty"`
	Nearest string `json:"nearest,omitempty"`
}

// expectation is something that a run must show.
type expectation struct {
	place yamltree.Place
	// text stands for the entry of one that no file has.
	text string
	// wanted is the entry as it was read.
	wanted string
	// step is the one after which it is judged, if timed. Otherwise that is at the end.
	step  uint64
	timed bool
	// judge returns what is wrong, or "".
	judge func(*Run) string
	// nearest, if set, returns the event that best explains a failure, or nil.
	nearest func(*Run) *Event
}

func (r *Run) scheduleChecks() {
	expect := r.scenario.expect
	for i, e := range expect {
		r.checks = append(r.checks, Check{File: e.place.File, Line: e.place.Line, Wanted: e.wanted, Message: "the run ended before its time"})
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
	e, check := &r.scenario.expect[i], &r.checks[i]
	check.Message, check.Wanted, check.Nearest = e.judge(r), "", ""
	if check.Passed = check.Message == ""; check.Passed {
		return
	}
	if check.Wanted = e.wanted; e.nearest != nil {
		if nearest := e.nearest(r); nearest != nil {
			check.Nearest = asEntry(nearest)
		}
	}
}

// judgeState makes the judge of a body or joint, which find looks up.
func judgeState[T any](name string, present bool, cs conditions[T], find func(*Run, string) (T, bool)) func(*Run) string {
	return func(r *Run) string {
		state, found := find(r, name)
		var faults misses
		switch {
		case found && present:
			faults = cs.misses(r, &state)
		case found:
			faults = misses{{text: "it is still there"}}
		case present:
			faults = misses{{text: "it is not there"}}
		}
		if faults == nil {
			return ""
		}
		return fmt.Sprintf("%q at %.6g s: %s", name, r.sim.Time(), faults)
	}
}

// flow writes a mapping's keys and values on one line, however the file has them.
func flow(mapping *node) string {
	var parts []string
	for _, value := range mapping.Values() {
		parts = append(parts, value.Key()+": "+flowValue(value))
	}
	return strings.Join(parts, ", ")
}

func flowValue(n *node) string {
	switch {
	case n.IsEmpty() || !n.OK():
		return "null"
	case n.IsMapping():
		return "{" + flow(n) + "}"
	case !n.IsList():
		return n.Text("")
	}
	var items []string
	for _, item := range n.List() {
		items = append(items, flowValue(item))
	}
	return "[" + strings.Join(items, ", ") + "]"
}
