// Package logfile opens the files of a log, as often as the reader needs them, and tells
// their kinds apart by their first bytes.
package logfile

import (
	"errors"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// Location is where a log can be read from: a file or a folder.
type Location struct {
	Name string // for messages

	Open func() (io.ReadCloser, error) // opens a file at its start

	Folder  fs.FS
	Pattern string // if not "", only the folder's files that match it count

	// LastOpenings, if set, is told how often the file will still be opened.
	LastOpenings func(count int)
}

// File returns the location of a file in the folder.
func (l Location) File(name string) Location {
	return Location{Name: filepath.Join(l.Name, name), Open: func() (io.ReadCloser, error) { return l.Folder.Open(name) }}
}

// Whole returns the place that stands for the whole log.
func (l Location) Whole() row.Place { return row.Place{File: l.Name} }

// Fail names the file once, where an error of the operating system would name it again.
func (l Location) Fail(err error) error {
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return l.Whole().Fail(err)
}

// Pass is one reading of a log from its start. It owns the files that it opens.
type Pass struct {
	row.Findings
	files []*File
}

// File is an open file of a log. Lines is nil if it was opened for its bytes.
type File struct {
	*text.Lines
	Source *text.Source
	Name   string
	closer io.Closer
}

// Open opens a file, unzips and decodes it, and divides it into lines or records if split is not nil.
func (p *Pass) Open(at Location, split func(*text.Source) *text.Lines) (*File, error) {
	bytes, err := at.Open()
	if err != nil {
		return nil, at.Fail(err)
	}
	file := &File{Name: at.Name, closer: bytes}
	p.files = append(p.files, file)
	if file.Source, err = text.NewSource(bytes); err != nil {
		return nil, at.Fail(err)
	}
	if split != nil {
		file.Lines = split(file.Source)
	}
	return file, nil
}

// Here returns the place of the latest line.
func (f *File) Here() row.Place { return row.Place{File: f.Name, Line: f.Number} }

// Stop turns what ended the reading of a file into io.EOF or an error with its place.
// A last line that is cut off is only a defect.
func (p *Pass) Stop(file *File, err error) error {
	switch {
	case errors.Is(err, text.ErrCutOff):
		p.Note(row.CutOff, "", file.Here(), p.Now)
		return io.EOF
	case errors.Is(err, io.EOF):
		return io.EOF
	}
	return file.Here().Fail(err)
}

// Release closes one file early, since a recording may have thousands.
func (p *Pass) Release(file *File) {
	if i := slices.Index(p.files, file); i >= 0 {
		_ = file.closer.Close() // it was only read
		p.files = slices.Delete(p.files, i, i+1)
	}
}

// Close closes all files that are still open. The pass may then open others.
func (p *Pass) Close() {
	for len(p.files) > 0 {
		p.Release(p.files[0])
	}
}

// Stem returns a file's name or path without its ending, and without a ".gz" after that.
func Stem(name string) string {
	if strings.EqualFold(filepath.Ext(name), ".gz") {
		name = name[:len(name)-len(".gz")]
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}
