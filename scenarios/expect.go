package scenarios

import (
	"cmp"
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
	// text describes an expectation that is in no file, such as that of a room's recording.
	text string
	// wanted is the entry as it was read.
	wanted string
	// If timed, it is judged after so many steps. Otherwise it is judged at the end.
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
	check.Message = e.judge(r)
	check.Wanted = ""
	check.Nearest = ""
	check.Passed = check.Message == ""
	if check.Passed {
		return
	}
	check.Wanted = e.wanted
	if e.nearest != nil {
		if nearest := e.nearest(r); nearest != nil {
			check.Nearest = asEntry(nearest)
		}
	}
}

// oneLine writes a mapping's keys and values on one line, however the file has them.
func oneLine(mapping *node) string {
	var parts []string
	for _, value := range mapping.Values() {
		parts = append(parts, value.Key()+": "+oneLineValue(value))
	}
	return strings.Join(parts, ", ")
}

func oneLineValue(n *node) string {
	switch {
	case n.IsEmpty() || !n.OK():
		return "null"
	case n.IsMapping():
		return "{" + oneLine(n) + "}"
	case !n.IsList():
		return n.Text("")
	}
	var items []string
	for _, item := range n.List() {
		items = append(items, oneLineValue(item))
	}
	return "[" + strings.Join(items, ", ") + "]"
}
