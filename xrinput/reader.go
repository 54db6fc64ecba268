package xrinput

import (
	"errors"
	"io"
	"io/fs"
)

// Reader streams the cleaned frames of one log. It is a [Source]. Its errors,
// other than io.EOF and those of [Options.Validate], are of type [*Error].
type Reader struct{ report Report }

// Open opens a log: a file, or a folder where a format has several files.
func Open(path string, options Options) (*Reader, error) {
	return nil, &Error{File: path, Err: errors.ErrUnsupported}
}

// OpenFS is [Open] in a file system.
func OpenFS(fsys fs.FS, name string, options Options) (*Reader, error) { return Open(name, options) }

// NewReader reads a log of one file from a stream. The name is for messages.
func NewReader(r io.Reader, name string, options Options) (*Reader, error) {
	return Open(name, options)
}

// Next returns the next frame, or io.EOF after the last. The first has time 0.
func (r *Reader) Next() (Frame, error) { return Frame{}, io.EOF }

// Report describes the frames read so far. It is whole once Next has returned io.EOF.
func (r *Reader) Report() Report { return r.report }

// Close closes the files that the reader opened.
func (r *Reader) Close() error { return nil }
