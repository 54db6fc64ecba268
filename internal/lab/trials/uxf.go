package trials

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/heftsim/heft/internal/text/spelling"
)

// The Unity Experiment Framework (UXF) saves each session in a folder, with a table of results that has a row for
// each trial. The poses are in that folder or in its folder "trackers", in a file for each tracker and trial.
const (
	sessionFile    = "trial_results.csv"
	trackersFolder = "trackers"
)

var (
	trialInName  = regexp.MustCompile(`_T(\d+)\.\w+(\.gz)?$`)
	fileLocation = regexp.MustCompile(`_location_\d+$`) // UXF adds such a column for each file that a trial saved.
)

// SessionPath returns where the results of the UXF session that a log belongs to are, or "" if there are none.
func SessionPath(log string) string {
	folder := log
	if info, err := os.Stat(log); err != nil || !info.IsDir() {
		if !strings.Contains(log, "*") && !trialInName.MatchString(log) {
			return ""
		}
		folder = filepath.Dir(log)
	}
	if strings.EqualFold(filepath.Base(absolute(folder)), trackersFolder) {
		folder = filepath.Join(folder, "..")
	}
	path := filepath.Join(folder, sessionFile)
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	return path
}

// TrialInName returns the trial that UXF's name for a file gives, or "".
func TrialInName(log string) string {
	if match := trialInName.FindStringSubmatch(log); match != nil {
		return Key(match[1])
	}
	return ""
}

// LoadSession reads the results of a UXF session. Its targets are in the coordinates of the session's logs.
//
// Nobody wrote this table for heft, so every column passes through. One that is named like a target or
// a release is also used as that, if all its cells can be. If they cannot, the table has a warning.
func LoadSession(path string) (*Table, error) {
	t, err := load(path, sessionRoles)
	if err != nil {
		unusable := err
		if t, err = load(path, []role{trialRole}); err != nil {
			return nil, err
		}
		t.Warnings = []string{fmt.Sprintf("%v; so its targets and releases are not used", unusable)}
	}
	t.Rows = slices.DeleteFunc(t.Rows, func(row *Row) bool { return row.Trial == "" })
	t.Columns = slices.DeleteFunc(slices.Clone(t.Columns), fileLocation.MatchString)
	t.findReleaseClock()
	t.index()
	return t, nil
}

var sessionRoles = []role{trialRole, handRole, uprightRole, releaseRole, stampRole, targetRole, targetX, targetY, targetZ, facingX, facingY, facingZ}

// findReleaseClock decides whether the releases are on Unity's clock, as UXF's own times are, or count from
// each trial's start. All must lie within their trials on just one of the two clocks. Otherwise none is used.
func (t *Table) findReleaseClock() {
	startColumn, endColumn := t.columnLike("start_time"), t.columnLike("end_time")
	fitsUnity, fitsTrial := true, true
	var marked []*Row
	for _, row := range t.Rows {
		if row.Release != nil && *row.Release <= 0 { // A script leaves this in a trial without a release.
			row.Release = nil
		}
		if row.Release == nil || row.OnLogClock {
			continue
		}
		marked = append(marked, row)
		start, errStart := parseNumber(row.Cell(startColumn))
		end, errEnd := parseNumber(row.Cell(endColumn))
		if errStart == nil && errEnd == nil {
			fitsUnity = fitsUnity && start <= *row.Release && *row.Release <= end
			fitsTrial = fitsTrial && *row.Release <= end-start
		}
	}
	for _, row := range marked {
		row.OnLogClock = fitsUnity
		if fitsUnity == fitsTrial {
			row.Release = nil
		}
	}
	if len(marked) > 0 && fitsUnity == fitsTrial {
		t.Warnings = append(t.Warnings, t.File+": its releases are not used, since start_time and end_time do not show which clock they are on: give them with --trials")
	}
}

// columnLike returns the column whose name differs from another only in case and punctuation, or "".
func (t *Table) columnLike(name string) string {
	if at := indexLike(t.Columns, name); at >= 0 {
		return t.Columns[at]
	}
	return ""
}

func indexLike(names []string, name string) int {
	return slices.IndexFunc(names, func(other string) bool { return spelling.Key(other) == spelling.Key(name) })
}

// Only returns the table with just the rows of one trial.
func (t *Table) Only(trial string) *Table {
	only := *t
	only.Rows = slices.DeleteFunc(slices.Clone(t.Rows), func(row *Row) bool { return Key(row.Trial) != Key(trial) })
	only.index()
	return &only
}

func (t *Table) index() {
	t.byTrial = map[string]*Row{}
	for _, row := range t.Rows {
		t.byTrial[Key(row.Trial)] = row
	}
}

// Row returns a session's row for a trial. It is nil if there is none, or the table is nil.
func (t *Table) Row(trial string) *Row {
	if t == nil {
		return nil
	}
	return t.byTrial[Key(trial)]
}
