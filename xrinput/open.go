package xrinput

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Open opens a log: a file, or a folder where a recording has several files. If
// a folder has several recordings, a pattern such as "study/p07_*.csv" picks one.
func Open(path string, options Options) (*Reader, error) {
	file, err := os.Open(path)
	if dir, glob := filepath.Split(path); err != nil && strings.Contains(glob, "*") {
		dir = filepath.Clean(dir)
		r, err := newReader(location{name: dir, dir: os.DirFS(dir), glob: glob}, options)
		if err == nil {
			r.name = path
		}
		return r, err
	} else if err != nil {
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
// name is for messages, and names the device of a table that has only one.
//
// The start of a log is read several times, and so is all of a log that must be
// searched for a grip. If the stream cannot seek, up to 256 MiB are kept for that.
func NewReader(r io.Reader, name string, options Options) (*Reader, error) {
	if file, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	}); ok {
		if start, err := file.Seek(0, io.SeekCurrent); err == nil { // a pipe is a file, but fails here
			return newReader(location{name: name, open: func() (io.ReadCloser, error) {
				return io.NopCloser(io.NewSectionReader(file, start, 1<<62)), nil
			}}, options)
		}
	}
	s := &spool{source: r}
	return newReader(location{name: name, open: s.open, last: func(openings int) { s.draining = openings <= 1 }}, options)
}

var errRewind = errors.New("more than the limit of 256 MiB of a stream would have to be read twice: read it from a file, or give --grip")

// spool keeps what a stream has given, so that it can be read again.
type spool struct {
	source   io.Reader
	err      error    // that ended it
	blocks   [][]byte // all but the last are full
	size     int
	draining bool // the last reader has come, so no more need be kept
}

const spoolBlock = 64 << 10

func (s *spool) open() (io.ReadCloser, error) {
	if errors.Is(s.err, errRewind) {
		return nil, s.err
	}
	return io.NopCloser(&spoolReader{spool: s}), nil
}

type spoolReader struct {
	*spool
	at int
}

func (r *spoolReader) Read(p []byte) (n int, err error) {
	switch {
	case r.at < r.size:
	case r.err != nil:
		return 0, r.err
	case r.draining:
		r.blocks = nil
		return r.source.Read(p)
	default:
		if r.fill(); r.at == r.size {
			return 0, r.err
		}
	}
	n = copy(p, r.blocks[r.at/spoolBlock][r.at%spoolBlock:])
	r.at += n
	return n, nil
}

func (s *spool) fill() {
	if s.size >= maxRewind {
		s.err = errRewind
		return
	}
	if s.size == len(s.blocks)*spoolBlock {
		s.blocks = append(s.blocks, make([]byte, 0, spoolBlock))
	}
	last := &s.blocks[len(s.blocks)-1]
	var n int
	n, s.err = s.source.Read((*last)[len(*last):spoolBlock])
	*last, s.size = (*last)[:len(*last)+n], s.size+n
}
