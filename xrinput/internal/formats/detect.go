// Package formats finds a log's format from its content, and decodes those that are no tables.
// What is known of each format is a built-in mapping, in builtin.go.
package formats

import (
	"bytes"
	"slices"

	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/logfile"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/table"
)

// Log is a log whose format has been found.
type Log struct {
	Name   string
	Format *Format

	// Mapping has all that the user has said, over what is known of the format.
	Mapping columns.Mapping

	// Beside is the file of the mapping that lay beside the log, or "" if none was used.
	Beside string

	// Tables is nil if the log is no table.
	Tables *table.Set

	// Rows starts a pass. The rows come in the log's own units and axes.
	Rows func(*logfile.Pass) (row.Stream, error)
}

// Detect finds a log's format and, for a table, its columns. Given is what the user has said.
// Beside is a mapping that lies beside the log. It holds only for a table that heft did not write.
func Detect(p *logfile.Pass, at logfile.Location, given, beside columns.Mapping) (log *Log, err error) {
	defer p.Close()
	log = &Log{Name: at.Name, Mapping: given}
	var kind logfile.Kind
	var start []byte
	if at.Folder == nil {
		if kind, start, err = p.Sniff(at); err != nil {
			return nil, err
		}
	}
	switch kind {
	case logfile.Heft:
		log.setFormat(&heft)
		log.Rows = func(p *logfile.Pass) (row.Stream, error) { return newHeftStream(p, at) }
	case logfile.BSOR:
		log.setFormat(&bsor)
		log.Rows = func(p *logfile.Pass) (row.Stream, error) { return newBSORDecoder(p, at) }
	case logfile.IWER:
		log.setFormat(&iwer)
		log.Rows, err = iwerRows(p, at)
	default:
		if beside != nil && !bytes.Contains(start, []byte(table.OwnClock)) {
			log.Mapping, log.Beside = given.Over(beside), beside[0].At.File
			p.Guess("mapping: %s, as it lies beside the log (--mapping)", log.Beside)
		}
		err = log.planTables(p, at, kind, start)
	}
	return log, err
}

func (l *Log) planTables(p *logfile.Pass, at logfile.Location, kind logfile.Kind, start []byte) (err error) {
	if i := slices.IndexFunc(byStart, func(f Format) bool { return f.start.Match(start) }); i >= 0 {
		l.setFormat(&byStart[i])
		l.Mapping = l.Mapping.Over(l.Format.fromTitle(start))
	}
	if at.Folder != nil {
		l.Tables, err = table.PlanFolder(p, at, l.Mapping)
	} else {
		l.Tables, err = table.PlanFile(p, at, kind, l.Mapping)
	}
	if err != nil {
		return err
	}
	if l.Format == nil {
		l.setFormat(formatByColumns(l.Tables))
	}
	l.Rows = l.Tables.Rows
	return l.Tables.Prepare(p, l.Mapping, l.Format.HasKnownColumns())
}

func (l *Log) setFormat(f *Format) {
	l.Format = f
	l.Mapping = l.Mapping.Over(builtIn(f.mapping))
}
