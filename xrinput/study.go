package xrinput

import (
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/formats"
	"github.com/heftsim/heft/xrinput/internal/infer"
	"github.com/heftsim/heft/xrinput/internal/logfile"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/table"
)

// Find lists the logs in a folder and those below it, as paths for [Open]. It
// reads little of them, so some may prove to be [ErrNotALog]. A folder that
// cannot be read is listed too, so that opening it says why.
func Find(folder string, options Options) []string {
	return table.Find(folder, func(folder string) (beside columns.Mapping) {
		if options.Mapping == nil {
			beside, _ = mappingBeside(folder, true) // a fault is left for Open to report
		}
		return options.asMapping().Over(beside)
	})
}

// Alike returns the options with which to [Open] each of some logs, so that tables with the same columns are read alike.
// A short log may not show its conventions alone, and then takes those that another is sure of. If two are sure of
// different ones, Open fails with [ErrUnclear].
//
// It reads the header of each log, and the first poses of a few. A fault is left for Open to report.
func Alike(paths []string, options Options) []Options {
	all := slices.Repeat([]Options{options}, len(paths))
	if len(paths) < 2 || options.Check() != nil {
		return all
	}
	groups := map[string][]int{}
	for i, path := range paths {
		withTable(path, options, func(log *formats.Log) {
			key := fmt.Sprint(slices.Sorted(slices.Values(log.Tables.Names())), log.Format.Name)
			groups[key] = append(groups[key], i)
		})
	}
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		if group := groups[key]; len(group) > 1 {
			study := consult(paths, group, options)
			for _, i := range group {
				all[i].study = study
			}
		}
	}
	return all
}

// consult settles up to 16 logs of a group, evenly chosen, and then as many others as it takes to answer their questions.
func consult(paths []string, group []int, options Options) *infer.Study {
	const witnesses = 16
	study := &infer.Study{}
	var questions []infer.Question
	stride := (len(group) + witnesses - 1) / witnesses
	for first := 0; first < stride && (first == 0 || !study.Answers(questions)); first++ {
		for n := first; n < len(group); n += stride {
			withTable(paths[group[n]], options, func(log *formats.Log) {
				if settings, err := infer.Settle(log, nil, &row.Findings{}); err == nil {
					study.Add(paths[group[n]], settings)
					questions = append(questions, settings.Questions...)
				}
			})
		}
	}
	return study
}

// withTable calls use if a path is a table that can be read again and again, as a pipe cannot.
func withTable(path string, options Options, use func(*formats.Log)) {
	if info, err := os.Stat(path); err == nil && !info.IsDir() && !info.Mode().IsRegular() {
		return
	}
	in, err := openPath(path, options)
	if err != nil {
		return
	}
	defer in.close()
	if log, err := in.detect(&logfile.Pass{}, options); err == nil && log.Tables != nil && !log.Format.Own {
		use(log)
	}
}
