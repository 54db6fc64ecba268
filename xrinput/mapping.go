package xrinput

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/infer"
	"github.com/heftsim/heft/xrinput/internal/logfile"
)

// Mapping says how to read a table: what its columns mean, and what its conventions are. Readers may share one.
type Mapping struct{ entries columns.Mapping }

// ReadMapping reads a mapping file: lines of "key: value", as in YAML.
//
//	rate: 90
//	trial: Throw
//	right:
//	  position: [RacketX, RacketY, RacketZ]
//	  release: State=Released
//
// docs/pose-logs.md lists the keys. The name is for messages.
func ReadMapping(r io.Reader, name string) (*Mapping, error) {
	entries, err := columns.ReadMapping(r, name)
	if err != nil {
		return nil, exported(err)
	}
	return &Mapping{entries}, nil
}

// mappingBeside reads the mapping that [Open] finds for a log, or returns nil if there is none.
func mappingBeside(log string, isFolder bool) (columns.Mapping, error) {
	const foldersAbove = 3 // from a study's folder to its participant, session and trackers
	folder := filepath.Clean(log)
	paths := []string{folder + ".map"}
	if !isFolder {
		folder, paths[0] = filepath.Dir(log), logfile.Stem(log)+".map"
	}
	for range 1 + foldersAbove {
		paths = append(paths, filepath.Join(folder, "heft.map"))
		folder = filepath.Join(folder, "..")
	}
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || path == log {
			continue
		}
		file, err := os.Open(path)
		if err != nil {
			return nil, logfile.Location{Name: path}.Fail(err)
		}
		defer file.Close() //nolint:errcheck // it was only read
		return columns.ReadMapping(file, path)
	}
	return nil, nil
}

// DraftMapping returns the text of a mapping file that reads a table as [Open] would. Each point that the data
// leaves open is marked with a comment that starts with "OPEN", above the lines to choose from. The error is
// that of a log that cannot be read at all, or that is no table.
//
// It is not promised, and may change in any release.
func DraftMapping(path string, options Options) (draft string, isOpen bool, err error) {
	in, err := openPath(path, options)
	if err != nil {
		return "", false, exported(err)
	}
	defer in.close()
	var pass logfile.Pass
	log, fault := in.detect(&pass, options)
	if log == nil {
		return "", false, exported(fault)
	} else if fault == nil && (log.Tables == nil || log.Format.Own) {
		return "", false, &Error{File: path, Err: fmt.Errorf("a log in the format %s needs no mapping", log.Format.Name)}
	}
	settings := &infer.Settings{}
	if fault == nil {
		if settled, err := infer.Settle(log, options.study, &pass.Findings); err != nil {
			fault = err
		} else {
			settings = settled
		}
	}
	lines := []string{"# A mapping from heft inspect. Save it as heft.map beside the logs, or give it with --mapping."}
	comment := func(text string) string { return "# " + strings.Join(strings.Fields(text), " ") }
	entries := slices.DeleteFunc(slices.Clone(log.Mapping), func(e columns.Entry) bool { return e.BuiltIn })
	if log.Tables != nil {
		entries = entries.Over(log.Tables.Entries())
	}
	for _, e := range entries {
		lines = append(lines, e.String())
	}
	for _, c := range settings.Choices {
		lines = append(lines, c.Key+": "+c.Value+"  "+comment(c.Why))
	}
	for _, q := range settings.Questions {
		lines = append(lines, "", comment("OPEN: the data cannot tell "+q.String()))
		for _, answer := range q.Answers {
			lines = append(lines, comment(q.Key+": "+answer))
		}
	}
	if fault != nil {
		lines = append(lines, "", comment("OPEN: "+fault.Error()))
	}
	return strings.Join(lines, "\n") + "\n", fault != nil || len(settings.Questions) > 0, nil
}
