package xrinput

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Find lists the logs in a folder and those below it, as paths for [Open]. It
// reads little of them, so some may prove to be [ErrNotALog]. A folder that
// cannot be read is listed too, so that opening it says why.
func Find(folder string, options Options) []string {
	var logs []string
	entries, err := os.ReadDir(folder)
	if err != nil {
		return []string{folder}
	}
	if hasTrackers(entries) { // the session's other tables are its results and settings
		if len(Find(filepath.Join(folder, uxfFolder), options)) > 0 {
			return []string{folder}
		}
	}
	names := logNames(entries, "")
	groups := recordingsOf(membersOf(names, (&pass{options: options}).mapping()))
	groups = slices.DeleteFunc(groups, func(group []member) bool {
		return countDevices(group) < 2 && group[0].trial == 0 || isWhole(folder, group[0].name, options)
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
		if !used[name] && (len(groups) == 0 || isWhole(folder, name, options)) {
			logs = append(logs, filepath.Join(folder, name))
		}
	}
	for _, entry := range entries {
		if entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") && entry.Name() != "__MACOSX" {
			logs = append(logs, Find(filepath.Join(folder, entry.Name()), options)...)
		}
	}
	return logs
}

// isWhole reports whether a file is a log by itself, and not one device's table.
func isWhole(folder, name string, options Options) bool {
	p := pass{options: options}
	defer p.close() //nolint:errcheck // it was only read
	file := location{name: folder, dir: os.DirFS(folder)}.file(name)
	kind, err := p.sniff(file)
	if err != nil || kind > jsonFile {
		return err == nil
	}
	plan, err := p.planTable(tableFile{location: file, kind: kind})
	return err == nil && (plan.layout.Named() > 1 || plan.deviceColumn != "")
}
