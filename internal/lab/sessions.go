package lab

import (
	"cmp"
	"fmt"
	"os"
	"slices"

	"github.com/heftsim/heft/internal/lab/trials"
)

// joinSessions gives each log that is of a UXF session the results of that session, and returns warnings about those.
func (s *Study) joinSessions(logs []Log) (warnings []string) {
	tables := map[string]*trials.Table{}
	for i := range logs {
		path := trials.SessionPath(logs[i].Path)
		if path == "" || s.Trials != nil && isSameFile(path, s.Trials.File) {
			continue
		}
		table, isLoaded := tables[path]
		if !isLoaded {
			var err error
			if table, err = trials.LoadSession(path); err != nil {
				warnings = append(warnings, fmt.Sprintf("%v; so it is not joined", err))
			} else {
				warnings = append(warnings, table.Warnings...)
			}
			tables[path] = table
		}
		if trial := cmp.Or(s.Options.Log.Trial, trials.TrialInName(logs[i].Path)); trial != "" && table != nil {
			table = table.Only(trial)
		}
		logs[i].Session = table
	}
	return warnings
}

// HasTargets reports whether anything could give the throws of some logs a target: the study, its trials table or a session's results.
func (s *Study) HasTargets(paths []string) bool {
	if s.Target != nil || s.Trials != nil {
		return true
	}
	logs := make([]Log, len(paths))
	for i, path := range paths {
		logs[i].Path = path
	}
	s.joinSessions(logs)
	return slices.ContainsFunc(logs, func(log Log) bool {
		return log.Session != nil && slices.ContainsFunc(log.Session.Rows, func(row *trials.Row) bool { return row.Target != nil })
	})
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// tableColumns returns the columns that pass through, from the trials table and then from the sessions, each once.
func (s *Study) tableColumns(logs []Log) (columns []string) {
	if s.Trials != nil {
		columns = slices.Clone(s.Trials.Columns)
	}
	for _, log := range logs {
		if log.Session == nil {
			continue
		}
		for _, column := range log.Session.Columns {
			if !slices.Contains(columns, column) {
				columns = append(columns, column)
			}
		}
	}
	return columns
}
