package trials

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Match returns the rows of each log. It warns of rows without a log, logs without a row, and doubtful names.
//
// A row names a log by its path from the table, or by the end of its path. Failing
// that, case and endings such as .csv.gz do not count; and failing that, a
// path from another machine serves if its end is that of one log and of no other row.
func (t *Table) Match(logs []string) (rows [][]*Row, warnings []string) {
	m := newMatcher(t, logs)
	rows = make([][]*Row, len(logs))
	var withoutLog, ambiguous, moved, withoutRow []string
	for _, row := range t.Rows {
		found, isSure := m.find(row.File)
		for _, log := range found {
			rows[log] = append(rows[log], row)
		}
		switch named := fmt.Sprintf("%s (line %d)", row.File, row.Line); {
		case len(found) == 0:
			withoutLog = append(withoutLog, named)
		case !isSure:
			moved = append(moved, named+" as "+logs[found[0]])
		case len(found) > 1 && row.File != "":
			ambiguous = append(ambiguous, named)
		}
	}
	for i, log := range logs {
		if len(rows[i]) == 0 {
			withoutRow = append(withoutRow, log)
		}
	}
	warn := func(what string, items []string) {
		const most = 5
		if len(items) > most {
			items = append(items[:most], fmt.Sprintf("and %d more", len(items)-most))
		}
		if len(items) > 0 {
			warnings = append(warnings, fmt.Sprintf("%s: %s: %s", t.File, what, strings.Join(items, ", ")))
		}
	}
	warn("no log was given for", withoutLog)
	warn("no row names", withoutRow)
	warn("a name fits several logs, and its row serves them all", ambiguous)
	warn("the folders differ, so only the end of a path was matched", moved)
	return rows, warnings
}

// matcher indexes the logs by every suffix of their paths.
type matcher struct {
	folder       string
	all          []int
	exact, loose map[string][]int
	names        map[string]int // how many of the table's different names have each loose end
}

func newMatcher(t *Table, logs []string) *matcher {
	m := &matcher{folder: absolute(filepath.Dir(t.File)), exact: map[string][]int{}, loose: map[string][]int{}, names: map[string]int{}}
	for i, log := range logs {
		m.all = append(m.all, i)
		path := slashed(absolute(log))
		for _, end := range suffixes(path) {
			m.exact[end] = append(m.exact[end], i)
		}
		for _, end := range suffixes(loosened(path)) {
			m.loose[end] = append(m.loose[end], i)
		}
	}
	var names []string
	for _, row := range t.Rows {
		names = append(names, loosened(slashed(row.File)))
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		for _, end := range suffixes(name) {
			m.names[end]++
		}
	}
	return m
}

func (m *matcher) find(name string) (logs []int, isSure bool) {
	if name == "" {
		return m.all, true
	}
	name = slashed(name)
	beside := slashed(m.folder + "/" + name)
	for _, logs := range [][]int{m.exact[beside], m.exact[name], m.loose[loosened(beside)], m.loose[loosened(name)]} {
		if len(logs) > 0 {
			return logs, true
		}
	}
	for _, end := range suffixes(loosened(name)) {
		if logs := m.loose[end]; len(logs) == 1 && m.names[end] == 1 {
			return logs, false
		}
	}
	return nil, false
}

func absolute(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		return full
	}
	return path
}

// slashed returns a path of any system in one way, without a slash at either end.
func slashed(path string) string {
	return strings.Trim(filepath.ToSlash(filepath.Clean(strings.ReplaceAll(norm.NFC.String(path), `\`, "/"))), "/")
}

// suffixes returns a path, and then what is left as each folder is taken off its start.
func suffixes(path string) (all []string) {
	for more := true; more; _, path, more = strings.Cut(path, "/") {
		all = append(all, path)
	}
	return all
}

// loosened drops case, a log's endings, the * of a recording in several files, and
// the leading zeros that a spreadsheet takes off a name that is a number.
func loosened(path string) string {
	path = strings.TrimSuffix(strings.ToLower(path), ".gz")
	if ending := filepath.Ext(path); slices.Contains(strings.Fields(".csv .tsv .txt .json .jsonl .ndjson .bsor"), ending) {
		path = strings.TrimSuffix(path, ending)
	}
	start := strings.LastIndexByte(path, '/') + 1
	name := path[start:]
	if strings.Contains(name, "*") {
		name = strings.Trim(name, "*_-. ")
	}
	if isDigits(name) {
		name = "0" + strings.TrimLeft(name, "0")
	}
	return path[:start] + name
}
