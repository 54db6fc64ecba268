package text

import (
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"

	"github.com/heftsim/heft/internal/text/charset"
)

// Real logs expand 3 to 20 times. A small file may expand as it likes.
const (
	maxExpansion  = 200
	freeExpansion = 64 << 20 // bytes
)

// peekSize is how many bytes of its start a source can show, for its format to be known by.
const peekSize = 8 << 10

// Source is the bytes of a file, unzipped, and in UTF-8 if they were UTF-16.
type Source struct {
	*bufio.Reader

	// Truncated says that the compressed stream stopped early.
	Truncated bool

	file io.ReadSeeker // if the bytes are those of one, unchanged
}

// NewSource starts to read r.
func NewSource(r io.Reader) (*Source, error) {
	s := &Source{Reader: bufio.NewReaderSize(r, peekSize)}
	s.file, _ = r.(io.ReadSeeker)
	if s.StartsWith("\x1f\x8b") {
		z := &unzipper{packed: counter{source: s.Reader}, truncated: &s.Truncated}
		var err error
		if z.source, err = gzip.NewReader(&z.packed); err != nil {
			return nil, fmt.Errorf("damaged gzip: %w", err)
		}
		s.Reader, s.file = bufio.NewReaderSize(z, peekSize), nil
	}
	if s.StartsWith("\xff\xfe") || s.StartsWith("\xfe\xff") { // any other bytes would only be copied
		s.Reader, s.file = bufio.NewReaderSize(charset.NewReader(s.Reader), peekSize), nil
	}
	return s, nil
}

// StartsWith reports whether the next bytes are these.
func (s *Source) StartsWith(prefix string) bool {
	start, _ := s.Peek(len(prefix)) // a failing source fails again when it is read
	return string(start) == prefix
}

// skip passes over some bytes, without reading them if it can.
func (s *Source) skip(count int64) {
	if s.file != nil {
		if _, err := s.file.Seek(count-int64(s.Buffered()), io.SeekCurrent); err == nil {
			s.Reset(s.file)
			return
		}
	}
	_, _ = io.CopyN(io.Discard, s, count) // a failing source fails again when it is read
}

type counter struct {
	source io.Reader
	count  int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.source.Read(p)
	c.count += int64(n)
	return n, err
}

// unzipper reads a gzip stream, and takes an early end as the end.
type unzipper struct {
	source    io.Reader
	packed    counter
	expanded  int64
	truncated *bool
}

func (z *unzipper) Read(p []byte) (int, error) {
	n, err := z.source.Read(p)
	z.expanded += int64(n)
	switch {
	case z.expanded > freeExpansion && z.expanded > maxExpansion*z.packed.count:
		err = fmt.Errorf("the gzip stream expands by more than the limit of %d times", maxExpansion)
	case errors.Is(err, io.ErrUnexpectedEOF):
		*z.truncated, err = true, io.EOF
	case err != nil && !errors.Is(err, io.EOF):
		err = fmt.Errorf("damaged gzip: %w", err)
	}
	return n, err
}
