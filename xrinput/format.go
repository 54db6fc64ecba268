package xrinput

import (
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/heftsim/heft/xrinput/internal/text"
)

// conventions are what a log's numbers mean. One that is "" is not yet known.
type conventions struct {
	axes        Axes
	length      LengthUnit
	time        TimeUnit
	angle, spin AngleUnit
	quaternion  QuaternionOrder
	euler       string // the axes that Euler angles turn about, the outermost first
}

var ownConventions = conventions{axes: OpenXR, length: Metres, time: Seconds}

// format is what is known of a log before its poses are read.
type format struct {
	name string
	conventions
	sureOfAxes bool // two signs in its data agree

	// foreign logs are recordings of real people, and leave their conventions
	// unsaid. Any other log, or a scripted one, may move as no arm can.
	foreign, scripted bool

	// grip is the format's own source of grips, or "" if each log must be searched for one.
	grip GripSource

	rate     float64 // frames a second, if times only count frames
	interval float64 // seconds between the first frames, or 0
	headless bool

	placeholders placeholders
}

// recording is a log whose format has been found.
type recording struct {
	format format
	tables *tableSet // if its conventions are to be checked against its data

	// rows starts a pass. They come in the log's own units and axes.
	rows func(*pass) (stage, error)

	cursors int // how often a pass opens a file, if more than once
}

// location is where a log can be read from, as often as needed.
type location struct {
	name string                        // for messages
	open func() (io.ReadCloser, error) // a file, from its start; or else
	dir  fs.FS                         // a folder,
	glob string                        // of which only some files may count

	// last, if set, is told that the next so many openings are the last.
	last func(openings int)
}

// pass is one reading of a log, from its start.
type pass struct {
	options Options
	files   []io.Closer
	findings
}

func (p *pass) openSource(log location) (*text.Source, io.Closer, error) {
	file, err := log.open()
	if err != nil {
		return nil, nil, fileError(log.name, err)
	}
	p.files = append(p.files, file)
	source, err := text.NewSource(file)
	if err != nil {
		return nil, nil, fileError(log.name, err)
	}
	return source, file, nil
}

// textFile is a file of a log, open for reading.
type textFile struct {
	*text.Lines
	name   string
	closer io.Closer
}

func (p *pass) openText(log location, split func(*text.Source) *text.Lines) (textFile, error) {
	source, closer, err := p.openSource(log)
	if err != nil {
		return textFile{}, err
	}
	return textFile{split(source), log.name, closer}, nil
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

// release closes one file early, since a recording may have thousands.
func (p *pass) release(file textFile) {
	for i, open := range p.files {
		if open == file.closer {
			_ = open.Close() // it was only read
			p.files = append(p.files[:i], p.files[i+1:]...)
			return
		}
	}
}

func (p *pass) close() error {
	var errs []error
	for _, file := range p.files {
		errs = append(errs, file.Close())
	}
	p.files = nil
	return errors.Join(errs...)
}

// label bounds and trims a name that a log gives, and makes it valid UTF-8.
func label(name string) string {
	return strings.TrimSpace(strings.ToValidUTF8(name[:min(len(name), maxLabel)], "\ufffd"))
}
