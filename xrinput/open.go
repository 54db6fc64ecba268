package xrinput

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// Open opens a log: a file, or a folder where a format has several files.
func Open(path string, options Options) (*Reader, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fileError(path, err)
	}
	return openFile(file, path, func() (fs.FS, error) { return os.DirFS(path), nil }, options)
}

// OpenFS is [Open] in a file system.
func OpenFS(fsys fs.FS, name string, options Options) (*Reader, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, fileError(name, err)
	}
	return openFile(file, name, func() (fs.FS, error) { return fs.Sub(fsys, name) }, options)
}

func openFile(file fs.File, name string, asFolder func() (fs.FS, error), options Options) (r *Reader, err error) {
	defer func() {
		if err != nil {
			_ = file.Close() // the first error is the one to report
		} else {
			r.files = append(r.files, file)
		}
	}()
	info, err := file.Stat()
	if err != nil {
		return nil, fileError(name, err)
	}
	if !info.IsDir() {
		return NewReader(file, name, options)
	}
	dir, err := asFolder()
	if err != nil {
		return nil, fileError(name, err)
	}
	return newReader(location{name: name, dir: dir}, options)
}

// NewReader reads a log of one file from a stream, which it does not close. The
// name is for messages.
//
// The start of a log is read twice, and so is all of a log that must be searched
// for a grip. If the stream cannot seek, up to 256 MiB are kept for that.
func NewReader(r io.Reader, name string, options Options) (*Reader, error) {
	stream := &twice{source: r}
	if seeker, ok := r.(io.Seeker); ok {
		if start, err := seeker.Seek(0, io.SeekCurrent); err == nil { // a pipe is a file, but fails here
			stream.seeker, stream.start = seeker, start
		}
	}
	return newReader(location{name: name, open: stream.open}, options)
}

// twice lets a stream be read a second time.
type twice struct {
	source io.Reader
	opened bool

	seeker io.Seeker // if the source has one that works
	start  int64

	kept bytes.Buffer // otherwise, all that the first reading took
}

func (t *twice) open() (io.Reader, error) {
	first := !t.opened
	t.opened = true
	switch {
	case t.seeker != nil:
		_, err := t.seeker.Seek(t.start, io.SeekStart)
		return t.source, err
	case first:
		return io.TeeReader(io.LimitReader(t.source, maxRewind), &t.kept), nil
	case t.kept.Len() == maxRewind:
		return nil, fmt.Errorf("no grip or head in the first %d MiB of a stream: read it from a file, or give --grip", maxRewind>>20)
	}
	return io.MultiReader(&t.kept, t.source), nil
}
