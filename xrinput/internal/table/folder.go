package table

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/logfile"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// uxfFolder is where the Unity Experiment Framework keeps a session's tracker tables.
const uxfFolder = "trackers"

func hasTrackers(entries []fs.DirEntry) bool {
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.IsDir() && e.Name() == uxfFolder })
}

// PlanFolder finds the tables of a recording that has a file for each device.
func PlanFolder(p *logfile.Pass, log logfile.Location, m columns.Mapping) (*Set, error) {
	entries, err := fs.ReadDir(log.Folder, ".")
	if err != nil {
		return nil, log.Fail(err)
	}
	if hasTrackers(entries) && log.Pattern == "" {
		trackers, err := fs.Sub(log.Folder, uxfFolder)
		if err != nil {
			return nil, log.Fail(err)
		}
		return PlanFolder(p, logfile.Location{Name: filepath.Join(log.Name, uxfFolder), Folder: trackers}, m)
	}
	r, names := reader{p, m}, logNames(entries, log.Pattern)
	groups := recordingsOf(membersOf(names, m))
	slices.SortStableFunc(groups, func(a, b []member) int { return countDevices(b) - countDevices(a) })
	if len(groups) > 1 && countDevices(groups[1]) >= min(2, countDevices(groups[0])) {
		return nil, log.Whole().Errorf("the folder has several recordings: give one, such as %q", filepath.Join(log.Name, patternOf(groups[0])))
	}
	s := &Set{log: log}
	if len(groups) > 0 {
		if s.plans, err = r.planDevices(log, groups[0]); err != nil {
			return nil, err
		}
	}
	if len(s.plans) == 0 {
		return nil, log.Whole().Errorf("%w: expected Head.csv, LeftHand.csv and RightHand.csv in the folder, or other tables named after their devices; "+
			`give one file, or name them in a --mapping file, as in "right.name: racket"`, row.ErrNotALog)
	}
	for _, name := range names {
		if err := r.planButtonFile(s, log.File(name)); err != nil {
			return nil, err
		}
	}
	if m.Has("events") && s.events == nil {
		return nil, m.Entry("events").At.Errorf("%s has no table %s", log.Name, text.Quote(m.Value("events")))
	}
	return s, nil
}

// planDevices takes the plainest-named table of poses for each device, with its later trials.
func (r reader) planDevices(log logfile.Location, group []member) (plans []*plan, err error) {
	group = slices.Clone(group)
	slices.SortStableFunc(group, func(a, b member) int { return cmp.Or(cmp.Compare(a.device, b.device), cmp.Compare(a.doubt, b.doubt)) })
	var taken [columns.Other]*plan
	var first [columns.Other]member
	for _, f := range group {
		file := source{Location: log.File(f.name)}
		if f.trial > 0 {
			file.trial = strconv.Itoa(f.trial)
		}
		if f.device == columns.Unnamed { // a hand of no side, which sorts last
			f.device = columns.Right
		}
		if t := taken[f.device]; t != nil {
			if withoutTrial(f.name) == withoutTrial(first[f.device].name) && f.trial > first[f.device].trial {
				file.kind = t.files[0].kind
				t.files = append(t.files, file)
			}
			continue
		}
		t, err := r.planMember(file)
		switch {
		case err == nil && t.deviceColumn == "" && (t.layout.Named() == 0 || t.layout.Named() == 1 && t.layout.HasPose(f.device)):
			t.device = f.device
			taken[f.device], first[f.device] = t, f
			plans = append(plans, t)
		case err != nil && !errors.Is(err, row.ErrNotALog) && !errors.Is(err, columns.ErrUnmapped):
			return nil, err
		case err != nil && f.doubt <= 0 && len(group) <= row.DeviceCount: // its name leaves no doubt that it is meant
			return nil, row.Place{File: file.Name}.Ask("which columns have the pose of %s: %v", f.device, errors.Unwrap(err))
		}
	}
	slices.SortStableFunc(plans, func(a, b *plan) int { return cmp.Compare(a.device, b.device) })
	return plans, nil
}

func (r reader) planMember(file source) (t *plan, err error) {
	if file.kind, _, err = r.Sniff(file.Location); err != nil {
		return nil, err
	}
	if !file.kind.IsTable() {
		return nil, file.Whole().Errorf("%w of one device: give the file itself", row.ErrNotALog)
	}
	return r.planTable(file)
}

// planButtonFile adds a file to the set if it is the mapping's table of events, or a table of grabs.
func (r reader) planButtonFile(s *Set, at logfile.Location) (err error) {
	stem, file := stemOf(at.Name), source{Location: at}
	kind, isHeader := eventFile, func(names []string) (may, sure bool) { return len(names) > 1, false }
	switch {
	case s.events != nil:
		return nil
	case r.mapping.Has("events"):
		if columns.Index([]string{stem, filepath.Base(at.Name)}, r.mapping.Value("events")) < 0 {
			return nil
		}
		if file.kind, _, err = r.Sniff(at); err != nil {
			return err
		}
	case columns.IsGrabLog(stem):
		kind, r.mapping = grabFile, grabMapping
		isHeader = func(names []string) (may, sure bool) { return columns.Index(names, "hand") >= 0, false }
	default:
		if columns.IsButtonLog(stem) {
			s.buttonFiles = append(s.buttonFiles, file)
		}
		return nil
	}
	t, err := r.readSample(file, isHeader)
	if kind == grabFile && errors.Is(err, row.ErrNotALog) {
		r.Warn(at.Whole(), `the table has no column "hand", so it is not read as grabs`)
		return nil
	} else if err != nil {
		return err
	}
	if kind == eventFile {
		_ = t.findDeviceColumn() // without one, the mapping's keys say whose each button is
	}
	s.events = t.forEachHand(kind)
	return nil
}

// Find lists the logs in a folder and those below it. It returns a folder, or a pattern, for a recording of several files.
func Find(folder string, mappingIn func(folder string) columns.Mapping) (logs []string) {
	entries, err := os.ReadDir(folder)
	if err != nil || hasTrackers(entries) && len(Find(filepath.Join(folder, uxfFolder), mappingIn)) > 0 {
		return []string{folder} // a UXF session's other tables are its results and settings
	}
	m, names := mappingIn(folder), logNames(entries, "")
	groups := slices.DeleteFunc(recordingsOf(membersOf(names, m)), func(group []member) bool {
		return countDevices(group) < 2 && group[0].trial == 0 || isWhole(folder, group[0].name, m)
	})
	used := map[string]bool{}
	for _, group := range groups {
		for _, f := range group {
			used[f.name] = true
		}
		if len(groups) == 1 {
			logs = append(logs, folder)
		} else {
			logs = append(logs, filepath.Join(folder, patternOf(group)))
		}
	}
	for _, name := range names {
		// Beside a recording, other tables are about it: eyes, props and grabs.
		if !used[name] && (len(groups) == 0 || isWhole(folder, name, m)) {
			logs = append(logs, filepath.Join(folder, name))
		}
	}
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && entry.Name() != "__MACOSX" {
			logs = append(logs, Find(filepath.Join(folder, entry.Name()), mappingIn)...)
		}
	}
	return logs
}

// isWhole reports whether a file is a log by itself, and not one device's table.
func isWhole(folder, name string, m columns.Mapping) bool {
	r := reader{&logfile.Pass{}, m}
	defer r.Close()
	file := logfile.Location{Name: folder, Folder: os.DirFS(folder)}.File(name)
	kind, _, err := r.Sniff(file)
	if err != nil || !kind.IsTable() {
		return err == nil
	}
	t, err := r.planTable(source{Location: file, kind: kind})
	return err == nil && (t.layout.Named() > 1 || t.deviceColumn != "")
}
