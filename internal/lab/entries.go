package lab

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/internal/lab/trials"
)

// Labels say which trial a throw belongs to, and what the tables know of it.
type Labels struct {
	Trial  string
	Row    *trials.Row // of the trials table, or nil
	Result *trials.Row // of a UXF session's own results, or nil
}

// Cell returns the text in a column of the tables, or "". The trials table comes first.
func (l *Labels) Cell(column string) string { return cmp.Or(l.Row.Cell(column), l.Result.Cell(column)) }

// MissingThrow is a trial, a row of a table or a whole log in which no throw was found.
type MissingThrow struct {
	Labels
	Note string // says why
}

// Describe returns the note, after the path of the log and the trial.
func (m *MissingThrow) Describe(path string) string {
	if m.Trial != "" {
		path += ", trial " + m.Trial
	}
	return path + ": " + m.Note
}

// Entry is a throw or a missing throw, as the results list it.
type Entry struct {
	Labels
	Note string
	// Throw is nil for a missing throw. Otherwise Measures has one for each estimator.
	Throw    *Throw
	Measures []Measure
}

// Entries returns a log's throws and missing throws, in the order of its trials. There is always at least one.
func (m *Measured) Entries() (entries []Entry) {
	if m.Err != nil {
		return m.unreadEntries()
	}
	for i, t := range m.Throws {
		entries = append(entries, Entry{t.Labels, t.Note, t, m.Measures[i]})
	}
	place := map[string]int{}
	for i, trial := range slices.Backward(m.Trials) {
		place[trial] = i
	}
	// A trial that the log does not have is placed by its name.
	isAfter := func(a, b string) bool {
		placeA, hasA := place[a]
		placeB, hasB := place[b]
		if hasA && hasB {
			return placeA > placeB
		}
		return compareValues(a, b) > 0
	}
	for _, missing := range m.Missing {
		at := len(entries)
		for at > 0 && isAfter(entries[at-1].Trial, missing.Trial) {
			at--
		}
		entries = slices.Insert(entries, at, Entry{Labels: missing.Labels, Note: missing.Note})
	}
	return entries
}

// unreadEntries gives the error of a log that could not be read to each trial that the tables know it to have.
func (m *Measured) unreadEntries() (entries []Entry) {
	listed := map[*trials.Row]bool{}
	for _, row := range m.Rows {
		if row.File != "" {
			result := m.Session.Row(row.Trial)
			listed[result] = true
			entries = append(entries, Entry{Labels: Labels{row.Trial, row, result}, Note: m.Err.Error()})
		}
	}
	if m.Session != nil {
		for _, result := range m.Session.Rows {
			if !listed[result] {
				entries = append(entries, Entry{Labels: Labels{Trial: result.Trial, Result: result}, Note: m.Err.Error()})
			}
		}
	}
	if len(entries) == 0 {
		return []Entry{{Note: m.Err.Error()}}
	}
	return entries
}
