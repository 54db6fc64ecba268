package report

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/scenarios"
)

// Refusals writes how many requests were refused for each reason, the commonest first.
func Refusals(w io.Writer, result *scenarios.Result) {
	counts := result.Refusals
	if len(counts) == 0 {
		line(w, "%s: no request was refused", result.Name)
		return
	}
	bodies := map[event.Reason][]string{}
	for i := range result.Events {
		if e := &result.Events[i]; e.Type == event.InteractionRefused && e.Body != "" {
			bodies[e.Reason] = append(bodies[e.Reason], e.Body)
		}
	}
	var rows [][]string
	for _, reason := range slices.SortedFunc(maps.Keys(counts), func(a, b event.Reason) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) }) {
		slices.Sort(bodies[reason])
		rows = append(rows, []string{string(reason), strconv.Itoa(counts[reason]), some(slices.Compact(bodies[reason]), 5)})
	}
	table(w, []column{{"refused as", ""}, {"times", ""}, {"bodies", ""}}, rows)
	fmt.Fprintln(w)
}

// Untouched writes the props that nobody touched.
func Untouched(w io.Writer, result *scenarios.Result) {
	if len(result.Untouched) == 0 {
		line(w, "%s: every prop was touched", result.Name)
		return
	}
	line(w, "%s: nobody touched %s", result.Name, strings.Join(result.Untouched, ", "))
}

func some(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// writeActions writes the actions that were completed, and reports whether there were any.
func writeActions(w io.Writer, result *scenarios.Result) bool {
	const most = 40
	var rows [][]string
	for i := range result.Events {
		if e := &result.Events[i]; e.Type == event.PropInteracted {
			rows = append(rows, []string{fixed(e.Time, 2), e.Player, e.Verb, e.Body, fixed(*e.HeldSeconds, 2), e.Other})
		}
	}
	if len(rows) > 0 {
		table(w, []column{{"t", "s"}, {"player", ""}, {"did", ""}, {"to", ""}, {"held", "s"}, {"thing", ""}}, rows[:min(len(rows), most)])
	}
	if len(rows) > most {
		line(w, "and %d more, which --json lists", len(rows)-most)
	}
	return len(rows) > 0
}
