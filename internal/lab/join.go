package lab

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/heftsim/heft/internal/lab/trials"
)

func hasRelease(row *trials.Row) bool { return row.Release != nil }

// marksAll reports whether there are rows, and each has a release.
func marksAll(rows []*trials.Row) bool {
	return len(rows) > 0 && !slices.ContainsFunc(rows, func(row *trials.Row) bool { return !hasRelease(row) })
}

// markedRows returns the rows whose releases are to be played: the trials table's if it gives any, else the session's.
func (log *Log) markedRows() []*trials.Row {
	if log.Session == nil || slices.ContainsFunc(log.Rows, hasRelease) {
		return log.Rows
	}
	return log.Session.Rows
}

// isMarkedBy reports whether a row of the session's results, which may be nil, has a release that is played.
func (log *Log) isMarkedBy(result *trials.Row) bool {
	return result != nil && hasRelease(result) && !slices.ContainsFunc(log.Rows, hasRelease)
}

// join gives a replay's throws their rows of the tables, and lists each row and trial that is left without a throw.
func (rec *Recording) join(r *replay) {
	throws := rec.pairWithRows(rec.pairWithSession(r.throws))
	for i, t := range throws {
		t.Number = i + 1
		if t.Row == nil && t.Note == "" && len(rec.Rows) > 0 {
			t.Note = "no row of the trials table is about this throw"
		} else if t.Row != nil {
			t.Trial = cmp.Or(t.Trial, t.Row.Trial)
		}
	}
	rec.Throws, rec.Trials = throws, r.feeder.trials
	rec.addUnusedRows(r)
	rec.addEmptyTrials(r)
	if len(rec.Throws) == 0 && len(rec.Missing) == 0 {
		rec.Missing = []MissingThrow{{Note: r.whyNoThrow("", &rec.Report)}}
	}
}

// pairWithSession gives each throw its row of the session's results. Where that row marks
// the trial's release, it returns only the throw that was made there.
func (rec *Recording) pairWithSession(throws []*Throw) (kept []*Throw) {
	for _, t := range throws {
		t.Result = rec.Session.Row(t.Trial)
		if t.Row == t.Result {
			t.Row = nil // The marker put it there.
		}
		if t.MarkedByTable || !rec.isMarkedBy(t.Result) {
			kept = append(kept, t)
		}
	}
	return kept
}

// pairWithRows gives each throw its row of the trials table. Where the table marks every
// release of a log or trial, it returns only the throws that were made at those.
func (rec *Recording) pairWithRows(throws []*Throw) []*Throw {
	isPerTrial := slices.ContainsFunc(rec.Rows, func(row *trials.Row) bool { return row.Trial != "" })
	unpaired := map[string][]*Throw{}
	for _, t := range throws {
		trial := ""
		if isPerTrial {
			trial = t.Trial
		}
		if t.Row == nil {
			unpaired[trial] = append(unpaired[trial], t)
		}
	}
	unwanted := map[*Throw]bool{}
	for trial, group := range unpaired {
		rows := rec.rowsAbout(trial)
		unmarked := slices.DeleteFunc(slices.Clone(rows), hasRelease)
		for i, t := range group {
			unwanted[t] = marksAll(rows)
			t.Row, t.Note = chooseRow(unmarked, group, i)
		}
	}
	return slices.DeleteFunc(throws, func(t *Throw) bool { return unwanted[t] })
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

// chooseRow finds the row of one of some throws: by its number, as the only one, by its hand, or by its turn.
func chooseRow(rows []*trials.Row, throws []*Throw, i int) (row *trials.Row, note string) {
	var unnumbered, sameHand []*trials.Row
	for _, row := range rows {
		if row.Throw == i+1 {
			return row, ""
		}
		if row.Throw == 0 {
			unnumbered = append(unnumbered, row)
			if row.Hand == throws[i].Hand.String() {
				sameHand = append(sameHand, row)
			}
		}
	}
	switch {
	case len(unnumbered) == 0:
		return nil, ""
	case len(unnumbered) == 1:
		return unnumbered[0], ""
	case len(sameHand) == 1:
		return sameHand[0], ""
	case len(unnumbered) == len(throws):
		return unnumbered[i], ""
	}
	return nil, fmt.Sprintf("%d rows of the trials table cannot be paired with %d throws: give a column release, trial or throw", len(unnumbered), len(throws))
}

// addUnusedRows lists the rows of the trials table that are about this log, and found no throw.
func (rec *Recording) addUnusedRows(r *replay) {
	used := map[*trials.Row]bool{}
	for _, t := range rec.Throws {
		used[t.Row] = true
	}
	for _, row := range rec.Rows {
		at := slices.IndexFunc(rec.Trials, func(trial string) bool { return isAbout(row, trial) })
		missing := MissingThrow{Labels: Labels{Trial: row.Trial, Row: row, Result: rec.Session.Row(row.Trial)}}
		switch {
		case used[row]:
			continue
		case row.Trial == "" && len(rec.Trials) > 0 && len(rec.Throws) == 0 && len(rec.Rows) == 1 && row.Release == nil:
			continue // This row serves every trial, and each of those is listed.
		case row.Trial != "" && at >= 0:
			missing.Trial = rec.Trials[at]
			missing.Note = r.whyUnused(row, missing.Trial, rec)
		case row.Trial == "" || row.File != "" && len(rec.Trials) == 0:
			missing.Note = r.whyUnused(row, "", rec)
		case row.File == "":
			continue // The trial is in another log.
		default:
			missing.Note = noSuchTrial(row.Trial)
		}
		rec.Missing = append(rec.Missing, missing)
	}
}

// addEmptyTrials lists the trials of the log and of its session that have no row so far.
func (rec *Recording) addEmptyTrials(r *replay) {
	listed := map[string]bool{}
	for _, t := range rec.Throws {
		listed[trials.Key(t.Trial)] = true
	}
	for _, missing := range rec.Missing {
		listed[trials.Key(missing.Trial)] = true
	}
	add := func(trial, note string) {
		if listed[trials.Key(trial)] {
			return
		}
		listed[trials.Key(trial)] = true
		labels := Labels{Trial: trial, Result: rec.Session.Row(trial)}
		if rows := rec.rowsAbout(trial); len(rows) == 1 && !hasRelease(rows[0]) {
			labels.Row = rows[0]
		}
		rec.Missing = append(rec.Missing, MissingThrow{labels, note})
	}
	for _, trial := range rec.Trials {
		add(trial, r.whyEmpty(trial, rec))
	}
	if rec.Session != nil {
		for _, result := range rec.Session.Rows {
			add(result.Trial, noSuchTrial(result.Trial))
		}
	}
}

// whyEmpty says why a trial that no row of the trials table names has no throw.
func (r *replay) whyEmpty(trial string, rec *Recording) string {
	if result := rec.Session.Row(trial); rec.isMarkedBy(result) {
		return r.whyUnused(result, trial, rec)
	} else if marksAll(rec.rowsAbout(trial)) {
		return "no throw: the trials table marks no release in this trial"
	}
	return r.whyNoThrow(trial, &rec.Report)
}

func noSuchTrial(name string) string { return fmt.Sprintf("no throw: the log has no trial %q", name) }

// whyUnused says why a row about a trial, or about the whole log if that is "", found no throw.
func (r *replay) whyUnused(row *trials.Row, trial string, rec *Recording) string {
	switch isPending := slices.Contains(r.feeder.marker.pending, row); {
	case isPending && row.OnLogClock:
		return fmt.Sprintf("no throw: the log's clock never passes the release_timestamp %v", *row.Release)
	case isPending:
		return fmt.Sprintf("no throw: the release at %v s is outside the log or trial; it counts from the first frame, and release_timestamp on the log's own clock", *row.Release)
	case row.Release != nil:
		return fmt.Sprintf("no throw: at the release at %v s, the hand was slower than 0.5 m/s, untracked or empty", *row.Release)
	case !slices.ContainsFunc(rec.Throws, func(t *Throw) bool { return trial == "" || t.Trial == trial }):
		return r.whyNoThrow(trial, &rec.Report)
	}
	return fmt.Sprintf("no throw: none is paired with line %d of the trials table", row.Line)
}
