package xrinput

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/heftsim/heft/xrinput/internal/columns"
)

// uxfFolder is where the Unity Experiment Framework keeps a session's tracker tables.
const uxfFolder = "trackers"

func hasTrackers(entries []fs.DirEntry) bool {
	return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.IsDir() && e.Name() == uxfFolder })
}

func (log location) file(name string) location {
	return location{name: filepath.Join(log.name, name), open: func() (io.ReadCloser, error) { return log.dir.Open(name) }}
}

// detectFolder finds the tables of a recording that has one for each device.
func (p *pass) detectFolder(log location) (*recording, error) {
	entries, err := fs.ReadDir(log.dir, ".")
	if err != nil {
		return nil, fileError(log.name, err)
	}
	names := logNames(entries, log.glob)
	if hasTrackers(entries) && log.glob == "" {
		trackers, err := fs.Sub(log.dir, uxfFolder)
		if err != nil {
			return nil, fileError(log.name, err)
		}
		return p.detectFolder(location{name: filepath.Join(log.name, uxfFolder), dir: trackers})
	}
	folder := place{file: log.name}
	groups := recordingsOf(membersOf(names, p.mapping()))
	slices.SortStableFunc(groups, func(a, b []member) int { return countDevices(b) - countDevices(a) })
	if len(groups) > 1 && countDevices(groups[1]) >= min(2, countDevices(groups[0])) {
		return nil, folder.fail(fmt.Errorf("the folder has several recordings: give one, such as %q", filepath.Join(log.name, patternOf(groups[0]))))
	}
	set := &tableSet{}
	for _, group := range groups[:min(1, len(groups))] {
		if set.plans, err = p.planDevices(log, group); err != nil {
			return nil, err
		}
	}
	if len(set.plans) == 0 {
		return nil, folder.fail(fmt.Errorf("%w: expected Head.csv, LeftHand.csv and RightHand.csv in the folder, or other tables named after their devices; "+
			`give one file, or name them in a --mapping file, as in "right.name: racket"`, ErrNotALog))
	}
	for _, name := range names {
		if columns.IsGrabLog(stemOf(name)) && set.grabs == nil {
			if set.grabs, err = p.planGrabs(log.file(name)); err != nil {
				return nil, err
			}
		}
	}
	found, err := p.tableRecording(set)
	if err == nil && set.grabs == nil && found.format.grip == GripButton && p.options.Grip == "" {
		p.guess("grip: nothing is held, as a " + found.format.name + " recording has no table of grabs when nothing was picked up (--grip)")
	}
	return found, err
}

// planDevices takes the plainest-named table of poses for each device, with its later trials.
func (p *pass) planDevices(log location, group []member) (plans []*tablePlan, err error) {
	group = slices.Clone(group)
	slices.SortStableFunc(group, func(a, b member) int { return cmp.Or(cmp.Compare(a.device, b.device), cmp.Compare(a.doubt, b.doubt)) })
	var taken [columns.Other]*tablePlan
	var first [columns.Other]member
	for _, f := range group {
		file := tableFile{location: log.file(f.name)}
		if f.trial > 0 {
			file.trial = strconv.Itoa(f.trial)
		}
		if f.device == columns.Unnamed { // a hand of no side, which sorts last
			f.device = columns.Right
		}
		if plan := taken[f.device]; plan != nil {
			if withoutTrial(f.name) == withoutTrial(first[f.device].name) && f.trial > first[f.device].trial {
				file.kind = plan.files[0].kind
				plan.files = append(plan.files, file)
			}
			continue
		}
		plan, err := p.planMember(file)
		switch {
		case err == nil && plan.deviceColumn == "" && (plan.layout.Named() == 0 || plan.layout.Named() == 1 && plan.layout.HasPose(f.device)):
			plan.device, plan.recording, taken[f.device], first[f.device] = f.device, log.name, plan, f
			plans = append(plans, plan)
		case err != nil && !errors.Is(err, ErrNotALog):
			return nil, err
		case err != nil && f.doubt == 0 && len(group) <= deviceCount:
			p.warnings = append(p.warnings, err.Error())
		}
	}
	slices.SortStableFunc(plans, func(a, b *tablePlan) int { return cmp.Compare(a.device, b.device) })
	return plans, nil
}

func withoutTrial(name string) string { return uxfName.ReplaceAllString(stemOf(name), "") }

func (p *pass) planMember(file tableFile) (plan *tablePlan, err error) {
	if file.kind, err = p.sniff(file.location); err != nil {
		return nil, err
	}
	if file.kind > jsonFile {
		return nil, place{file: file.name}.fail(fmt.Errorf("%w of one device: give the file itself", ErrNotALog))
	}
	return p.planTable(file)
}

// planGrabs returns nil if the file is no table of grabs.
func (p *pass) planGrabs(file location) (*tablePlan, error) {
	plan, err := (&pass{}).sample(tableFile{location: file}, isGrabHeader)
	if errors.Is(err, ErrNotALog) {
		p.warn(place{file: file.name}, `the table has no column "hand", so it is not read as grabs`)
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	plan.layout = &columns.Layout{Trial: -1, Event: -1}
	return plan, nil
}
