package report

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/heftsim/heft/xrinput"
)

// Inspected is one of many logs: its report, or why it could not be read.
type Inspected struct {
	xrinput.Report
	Err error
}

// Logs writes a row for each log that was read, and lists the others.
func Logs(w io.Writer, logs []Inspected) {
	var rows [][]string
	var notes, bad, others []string
	seconds := 0.0
	for _, log := range logs {
		switch {
		case errors.Is(log.Err, xrinput.ErrNotALog):
			others = append(others, log.Err.Error())
		case log.Err != nil:
			bad = append(bad, log.Err.Error())
		default:
			tracked := func(d xrinput.DeviceReport) string { return fixed(100*float64(d.Tracked)/float64(log.Frames), 0) }
			rows = append(rows, []string{
				log.File, log.Format, fmt.Sprint(log.Frames), fixed(log.Duration, 1), fixed(log.Rate, 1),
				tracked(log.Head), tracked(log.Left), tracked(log.Right), fmt.Sprint(log.Left.Grips + log.Right.Grips), defectCounts(log.Defects),
			})
			seconds += log.Duration
			notes = append(notes, slices.DeleteFunc(slices.Clone(log.Warnings), func(warning string) bool {
				return slices.ContainsFunc(log.Defects, func(d xrinput.Defect) bool { return d.String() == warning })
			})...)
		}
	}
	table(w, []column{{"log", ""}, {"format", ""}, {"frames", " "}, {"length", "s"}, {"rate", "Hz"},
		{"head", "%"}, {"left", "%"}, {"right", "%"}, {"grips", " "}, {"defects", ""}}, rows)
	list(w, "Guessed:", commonGuesses(logs))
	list(w, "Warnings:", notes)
	list(w, "Passed over:", others)
	list(w, "Could not be read:", bad)
	fmt.Fprintf(w, "\n%s read, %.1f minutes in all; %d could not be read, and %d passed over.\n", count(len(rows), "log"), seconds/60, len(bad), len(others))
}

// tally counts things in the order that they first come.
type tally struct {
	names  []string
	counts map[string]int
}

func (t *tally) add(name string, count int) {
	if t.counts == nil {
		t.counts = map[string]int{}
	}
	if t.counts[name] == 0 {
		t.names = append(t.names, name)
	}
	t.counts[name] += count
}

func (t *tally) lines(format func(name string, count int) string) (lines []string) {
	for _, name := range t.names {
		lines = append(lines, format(name, t.counts[name]))
	}
	return lines
}

func defectCounts(defects []xrinput.Defect) string {
	var kinds tally
	for _, d := range defects {
		kinds.add(string(d.Kind), d.Count)
	}
	return strings.Join(kinds.lines(func(kind string, n int) string { return fmt.Sprint(kind, " ", n) }), ", ")
}

// commonGuesses counts the logs that had each guess, without its reasons, so that an odd one stands out.
func commonGuesses(logs []Inspected) []string {
	var guesses tally
	for _, log := range logs {
		for _, guess := range log.Guesses {
			if gist, _, _ := strings.Cut(guess, ", "); log.Err == nil && !strings.HasPrefix(guess, "columns:") {
				guesses.add(gist, 1)
			}
		}
	}
	slices.Sort(guesses.names)
	return guesses.lines(func(gist string, n int) string { return gist + ", in " + count(n, "log") })
}
