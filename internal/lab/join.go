package lab

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft/internal/lab/trials"
)

// join gives a replay's throws their rows of the trials table, and notes each row that is left over.
func (rec *Recording) join(r *replay) {
	used, groups := map[*trials.Row]bool{}, map[string][]*Throw{}
	isPerTrial := slices.ContainsFunc(rec.Rows, func(row *trials.Row) bool { return row.Trial != "" })
	for _, t := range r.throws {
		group := ""
		if isPerTrial {
			group = t.Trial
		}
		groups[group] = append(groups[group], t)
	}
	unwanted := map[*Throw]bool{}
	for trial, throws := range groups {
		rows := rec.rowsAbout(trial)
		free := slices.DeleteFunc(slices.Clone(rows), func(row *trials.Row) bool { return row.Release != nil })
		throws = slices.DeleteFunc(throws, func(t *Throw) bool { return t.Timed })
		for i, t := range throws {
			unwanted[t] = len(rows) > 0 && len(free) == 0 // the table says when all its throws were
			t.Row, t.Note = choose(free, throws, i)
		}
	}
	for _, t := range r.throws {
		if !unwanted[t] {
			rec.Throws, used[t.Row] = append(rec.Throws, t), true
			t.Number = len(rec.Throws)
		}
		if t.Row == nil && t.Note == "" && len(rec.Rows) > 0 {
			t.Note = "no row of the trials table is about this throw"
		}
	}

	for _, row := range rec.Rows {
		isSeen := row.Trial == "" || slices.ContainsFunc(r.feed.trials, func(trial string) bool { return isAbout(row, trial) })
		if !used[row] && (isSeen || row.File != "") {
			rec.Misses = append(rec.Misses, Miss{row, r.whyMissed(row, rec, isSeen || len(r.feed.trials) == 0)})
		}
	}
	if len(rec.Throws) == 0 && len(rec.Misses) == 0 {
		rec.Misses = []Miss{{Note: r.whyNoThrow(&rec.Report)}}
	}
}

// rowsAbout returns the rows that name a trial or, if there are none, those that name no trial.
func (rec *Recording) rowsAbout(trial string) []*trials.Row {
	var named, general []*trials.Row
	for _, row := range rec.Rows {
		if row.Trial != "" && isAbout(row, trial) {
			named = append(named, row)
		} else if row.Trial == "" {
			general = append(general, row)
		}
	}
	if len(named) > 0 {
		return named
	}
	return general
}

// choose finds the row of one of some throws: by its number, as the only one, by its hand, or by its turn.
func choose(rows []*trials.Row, throws []*Throw, i int) (row *trials.Row, note string) {
	var open, handed []*trials.Row
	for _, row := range rows {
		switch row.Throw {
		case i + 1:
			return row, ""
		case 0:
			if open = append(open, row); row.Hand == throws[i].Hand.String() {
				handed = append(handed, row)
			}
		}
	}
	switch {
	case len(open) == 0:
		return nil, ""
	case len(open) == 1:
		return open[0], ""
	case len(handed) == 1:
		return handed[0], ""
	case len(open) == len(throws):
		return open[i], ""
	}
	return nil, fmt.Sprintf("%d rows of the trials table cannot be paired with %d throws: give a column release, trial or throw", len(open), len(throws))
}

func (r *replay) whyMissed(row *trials.Row, rec *Recording, hasTrial bool) string {
	switch isWaiting := slices.Contains(r.feed.cues.waiting, row); {
	case !hasTrial:
		return fmt.Sprintf("no throw: the log has no trial %q", row.Trial)
	case isWaiting && row.Stamped:
		return fmt.Sprintf("no throw: the log's clock never passes the release_timestamp %v", *row.Release)
	case isWaiting:
		return fmt.Sprintf("no throw: the release at %v s is outside the log or trial; it counts from the first frame, and release_timestamp on the log's own clock", *row.Release)
	case row.Release != nil:
		return fmt.Sprintf("no throw: at the release at %v s, the hand was slower than 0.5 m/s, untracked or empty", *row.Release)
	case len(rec.Throws) == 0:
		return r.whyNoThrow(&rec.Report)
	}
	return fmt.Sprintf("no throw: none is paired with line %d of the trials table", row.Line)
}
