package report

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/scenarios"
)

// Run writes a scenario's verdict. In detail, its holds and bodies come first.
func Run(w io.Writer, result *scenarios.Result, detail bool) {
	if detail {
		if writeHolds(w, result) {
			fmt.Fprintln(w)
		}
		if writeActions(w, result) {
			fmt.Fprintln(w)
		}
		if writeMechanicEvents(w, result.Events) {
			fmt.Fprintln(w)
		}
		writeBodies(w, result.Bodies)
	}
	met := 0
	for _, check := range result.Checks {
		if check.Passed {
			met++
		}
	}
	verdict, checks := "ok  ", "nothing expected"
	if !result.Passed() {
		verdict = "FAIL"
	}
	if len(result.Checks) > 0 {
		checks = fmt.Sprintf("%d of %s met", met, count(len(result.Checks), "expectation"))
	}
	line(w, "%s  %s: %s; %s, %.2f s, hash %s", verdict, result.Name, checks, count(int(result.Steps), "step"), result.Time, result.Hash)
}

// Failure describes an expectation that failed: its place, and a line each for what
// was wanted, what was found and the nearest event.
func Failure(check scenarios.Check) string {
	if check.Line == 0 { // A room's recording has no line, since it expects only to replay as it was recorded.
		return headline(check)
	}
	text := Plain(fmt.Sprint(check.File, ":", check.Line, ":"))
	for _, part := range [][2]string{{"wanted:", check.Wanted}, {"got:", check.Message}, {"nearest:", check.Nearest}} {
		if part[1] != "" {
			text += fmt.Sprintf("\n%-8s %s", part[0], Plain(part[1]))
		}
	}
	return text
}

// headline is a failure on one line.
func headline(check scenarios.Check) string {
	if check.Line == 0 {
		return Plain(check.File + ": " + check.Message)
	}
	return Plain(fmt.Sprintf("%s:%d: %s", check.File, check.Line, check.Message))
}

func writeBodies(w io.Writer, bodies map[string]scenarios.Body) {
	const most = 20
	if len(bodies) == 0 {
		return
	}
	var rows [][]string
	for _, name := range slices.Sorted(maps.Keys(bodies))[:min(len(bodies), most)] {
		b, state := bodies[name], "awake"
		switch {
		case len(b.HeldBy) > 0:
			state = "held by " + strings.Join(b.HeldBy, ", ")
		case b.DockedTo != "":
			state = "docked to " + b.DockedTo
		case b.StuckIn != "":
			state = "stuck in " + b.StuckIn
		case b.Asleep:
			state = "at rest"
		}
		p, speed := b.Position, geom.Vec3FromArray(b.Velocity).Len()
		rows = append(rows, []string{name, fixed(p[0], 3), fixed(p[1], 3), fixed(p[2], 3), fixed(speed, 2), state})
	}
	table(w, []column{{"body", ""}, {"x", "m"}, {"y", "m"}, {"z", "m"}, {"speed", "m/s"}, {"at the end", ""}}, rows)
	if len(bodies) > most {
		line(w, "and %d more, which --json lists", len(bodies)-most)
	}
	fmt.Fprintln(w)
}

// Tally writes how several scenarios went.
func Tally(w io.Writer, passed, failed, bad int) {
	text := fmt.Sprintf("%s: %d passed, %d failed", count(passed+failed+bad, "scenario"), passed, failed)
	if bad > 0 {
		text += fmt.Sprintf(", %d could not be run", bad)
	}
	line(w, "%s", text)
}

// Scenarios lists scenarios with their descriptions.
func Scenarios(w io.Writer, all []*scenarios.Scenario) {
	rows := make([][]string, len(all))
	for i, s := range all {
		rows[i] = []string{s.Name, s.Description}
	}
	table(w, make([]column, 2), rows)
}
