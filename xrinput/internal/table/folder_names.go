package table

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/heftsim/heft/internal/text/spelling"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/logfile"
)

// member is a file whose name says that it holds one device.
type member struct {
	name   string
	device columns.Device
	doubt  int
	rest   string // the name's other words: those of one recording are the same
	trial  int    // 0 if the name numbers none
}

// uxfName matches the end of a tracker table's name in the Unity Experiment Framework, and its trial.
var uxfName = regexp.MustCompile(`(?i)_T(\d{3,})$`)

// IsUXFName reports whether a file is named as the Unity Experiment Framework names a trial's table.
func IsUXFName(file string) bool { return uxfName.MatchString(stemOf(file)) }

func withoutTrial(name string) string { return uxfName.ReplaceAllString(stemOf(name), "") }

// stemOf returns a file's name without its folder and endings.
func stemOf(file string) string { return logfile.Stem(filepath.Base(file)) }

// isLogName reports whether a file's name leaves open that it is a log.
func isLogName(name string) bool {
	endings := []string{".csv", ".tsv", ".txt", ".log", ".dat", ".json", ".jsonl", ".ndjson", ".bsor"}
	name = strings.TrimSuffix(strings.ToLower(name), ".gz")
	return !strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "~$") && slices.Contains(endings, path.Ext(name))
}

// membersOf returns the files that are named after a device, in the order of their trials.
func membersOf(names []string, m columns.Mapping) (members []member) {
	for _, name := range names {
		f, stem := member{name: name}, stemOf(name)
		if found := uxfName.FindStringSubmatch(stem); found != nil {
			f.trial, _ = strconv.Atoi(found[1]) // too many digits give the last trial
			stem = strings.TrimSuffix(stem, found[0])
			if object, _, cut := strings.Cut(strings.ToLower(stem), "_movement"); cut {
				stem = stem[:min(len(object), len(stem))]
			}
		}
		if f.device, f.doubt, f.rest = m.DeviceOf(stem); f.device <= columns.Unnamed && !columns.IsGrabLog(stem) && spelling.Key(stem) != spelling.Key(m.Value("events")) {
			members = append(members, f)
		}
	}
	slices.SortStableFunc(members, func(a, b member) int { return cmp.Compare(a.trial, b.trial) })
	return members
}

// recordingsOf sorts files into recordings. If no device has two, they are all one.
func recordingsOf(members []member) (groups [][]member) {
	var rests [columns.Other]string
	var seen [columns.Other]bool
	single := true
	for _, f := range members {
		single = single && (!seen[f.device] || rests[f.device] == f.rest)
		seen[f.device], rests[f.device] = true, f.rest
	}
	index := map[string]int{}
	for _, f := range members {
		if single {
			f.rest = ""
		}
		if _, known := index[f.rest]; !known {
			index[f.rest], groups = len(groups), append(groups, nil)
		}
		groups[index[f.rest]] = append(groups[index[f.rest]], f)
	}
	return groups
}

func countDevices(group []member) (count int) {
	for device := range columns.Unnamed + 1 {
		if slices.ContainsFunc(group, func(f member) bool { return f.device == device }) {
			count++
		}
	}
	return count
}

// patternOf returns a pattern for the files of one recording.
func patternOf(group []member) string {
	prefix, suffix := group[0].name, group[0].name
	for _, f := range group {
		for !strings.HasPrefix(f.name, prefix) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	for _, f := range group {
		for !strings.HasSuffix(f.name[len(prefix):], suffix) {
			suffix = suffix[1:]
		}
	}
	return prefix + "*" + suffix
}

// logNames returns the files that may be logs. In a pattern, a star is any text and all else stands for itself.
func logNames(entries []fs.DirEntry, pattern string) (names []string) {
	prefix, _, _ := strings.Cut(pattern, "*")
	escaped := strings.NewReplacer(`\`, `\\`, "?", `\?`, "[", `\[`).Replace(cmp.Or(pattern, "*"))
	for _, entry := range entries {
		name, kind := entry.Name(), entry.Type()
		if !strings.HasPrefix(name, prefix) || !kind.IsRegular() && kind != fs.ModeSymlink {
			continue
		}
		if matched, _ := path.Match(escaped, name); matched && isLogName(name) { // it cannot fail, as all is escaped
			names = append(names, name)
		}
	}
	return names
}
