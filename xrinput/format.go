package xrinput

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"slices"

	"github.com/heftsim/heft/xrinput/internal/text"
)

// format is what a kind of log says of itself.
type format struct {
	name   string
	axes   Axes
	length LengthUnit
	time   TimeUnit

	// foreign logs are recordings of real people, and leave their conventions
	// unsaid. A log in heft's format may be scripted, and move as no arm can.
	foreign bool

	// grip is the format's own source of grips, or "" if each log must be searched for one.
	grip GripSource
}

// decoder is the first stage: it gives a log's rows in the log's own units and axes.
type decoder interface {
	stage
	format() format
}

// location is where a log can be read from, twice.
type location struct {
	name string                    // for messages
	open func() (io.Reader, error) // a file, from its start; or else
	dir  fs.FS                     // a folder
}

// pass is one reading of a log, from its start.
type pass struct {
	options Options
	files   []io.Closer
	findings
}

// decode finds a log's format from its content.
func (p *pass) decode(log location) (decoder, error) {
	if log.dir != nil {
		return newCafeDecoder(p, log)
	}
	file, err := p.openText(log.name, log.open)
	if err != nil {
		return nil, err
	}
	whole := place{file: log.name}
	first, err := file.Next()
	switch {
	case errors.Is(err, io.EOF) && file.Truncated:
		return nil, whole.fail(errors.New("the gzip stream is cut off before its first line"))
	case errors.Is(err, io.EOF):
		return nil, whole.fail(errors.New("the file is empty"))
	case err != nil:
		return nil, file.fail(err)
	case bytes.IndexByte(first, 0) >= 0:
		return nil, whole.fail(errors.New("not a pose log: the file is binary, or UTF-16 without a byte order mark"))
	}
	file.Unread()
	if bytes.HasPrefix(bytes.TrimSpace(first), []byte("{")) {
		return newHeftDecoder(p, file)
	}

	table, err := text.NewTable(file.Lines, append(catalogueMarks(), cafeClock)...)
	switch {
	case errors.Is(err, text.ErrNoHeader):
		return nil, place{log.name, 1}.fail(errors.New(`not a pose log that heft knows: expected JSON Lines that start with {"heft_log":1}, ` +
			"or a table with columns such as delta_time_ms and head_pos_x"))
	case err != nil:
		return nil, file.fail(err)
	case table.Has(cafeClock):
		return nil, whole.fail(errors.New("this is one table of a cafe recording: give the folder that holds it"))
	}
	return newCatalogueDecoder(p, file, table)
}

// textFile is a file of a log, open for reading.
type textFile struct {
	*text.Lines
	name string
}

func (p *pass) openText(name string, open func() (io.Reader, error)) (textFile, error) {
	file, err := open()
	if err != nil {
		return textFile{}, fileError(name, err)
	}
	lines, err := text.NewLines(file)
	if err != nil {
		return textFile{}, fileError(name, err)
	}
	return textFile{lines, name}, nil
}

func (f textFile) here() place          { return place{f.name, f.Number} }
func (f textFile) fail(err error) error { return f.here().fail(err) }

// stop turns what ended the reading of a file into io.EOF or an [*Error]. A
// cut-off last line is only a warning.
func (p *pass) stop(file textFile, err error) error {
	switch {
	case errors.Is(err, text.ErrCutOff):
		p.note(CutOff, "", file.here(), p.now)
		return io.EOF
	case errors.Is(err, io.EOF):
		return io.EOF
	}
	return file.fail(err)
}

// readPoseCells parses the cells of one pose, and reports whether all are there.
// A lost device has none. One that has only some is lost too, with a fault.
func readPoseCells(table *text.Table, columns []int, values []float64, fault *DefectKind) (whole bool, err error) {
	switch empties := table.Empties(columns); {
	case empties == len(columns):
		return false, nil
	case empties == 0:
		err = table.Numbers(columns, values)
		return err == nil, err
	case slices.ContainsFunc(columns, table.MayBeCut):
		return false, text.ErrCutOff
	}
	*fault = Incomplete
	return false, nil
}

func (p *pass) close() error {
	var errs []error
	for _, file := range p.files {
		errs = append(errs, file.Close())
	}
	p.files = nil
	return errors.Join(errs...)
}

// fileError names the file once, where the system's error would do so again.
func fileError(name string, err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return &Error{File: name, Err: err}
}
