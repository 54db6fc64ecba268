package logfile

import (
	"errors"
	"io"
)

// FromStream returns a location whose every opening starts where the stream is now.
// If the stream cannot seek, its start is kept in memory for that.
func FromStream(r io.Reader, name string) Location {
	if file, ok := r.(interface {
		io.ReaderAt
		io.Seeker
	}); ok {
		if start, err := file.Seek(0, io.SeekCurrent); err == nil { // a pipe is a file too, but fails here
			return Location{Name: name, Open: func() (io.ReadCloser, error) {
				return section{io.NewSectionReader(file, start, 1<<62)}, nil
			}}
		}
	}
	s := &spool{source: r}
	return Location{Name: name, Open: s.open, LastOpenings: func(count int) { s.draining = count <= 1 }}
}

// section is one opening of a file that stays open.
type section struct{ *io.SectionReader }

func (section) Close() error { return nil }

const maxRewind = 256 << 20 // bytes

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
