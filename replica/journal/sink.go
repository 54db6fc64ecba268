package journal

import (
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
)

const (
	// maxCause is the most bytes of text in which a recording says why it stopped.
	maxCause = 100
	// maxGivenUp is how many whole records a full disk may cost, to make room for that text.
	maxGivenUp = 2
)

// sink writes records, and knows where the last few of them end.
type sink struct {
	w       io.Writer
	written int64
	ends    []boundary // the oldest first
}

// boundary is the end of a record that was written whole.
type boundary struct {
	offset   int64
	checksum uint32
}

// truncater is a writer that can take back what it has written, as a file can.
type truncater interface {
	io.Seeker
	Truncate(size int64) error
}

// write writes data. Its complete records start at the given offset.
func (s *sink) write(data []byte, at int) error {
	n, err := s.w.Write(data)
	for at+recordStart <= n {
		at += recordStart + int(binary.LittleEndian.Uint32(data[at:])) + recordEnd
		if at > n {
			break
		}
		if len(s.ends) > maxGivenUp {
			s.ends = slices.Delete(s.ends, 0, 1)
		}
		s.ends = append(s.ends, boundary{s.written + int64(at), binary.LittleEndian.Uint32(data[at-recordEnd:])})
	}
	s.written += int64(n)
	return err
}

// stop ends the recording with a record that gives the cause. A full disk takes no more bytes, so that record
// replaces the one that was written in part or, if that leaves too little room, the whole ones before it.
// If nothing helps, the recording stays cut.
func (s *sink) stop(cause error) {
	entry := appendBlob([]byte{tagStopped}, []byte(brief(cause)))
	for _, end := range slices.Backward(s.ends) {
		if !s.rewind(end.offset) {
			return
		}
		record, _ := appendRecord(nil, entry, end.checksum)
		n, err := s.w.Write(record)
		s.written += int64(n)
		if err == nil {
			return
		}
	}
}

// rewind takes back all that was written after an offset, and reports whether it could.
func (s *sink) rewind(offset int64) bool {
	if offset == s.written {
		return true
	}
	file, ok := s.w.(truncater)
	if !ok {
		return false
	}
	size, err := file.Seek(offset-s.written, io.SeekCurrent)
	s.written = offset
	return err == nil && file.Truncate(size) == nil
}

// brief returns the text of the innermost error, which has no paths of the host's machine.
func brief(err error) string {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	text := err.Error()
	return strings.ToValidUTF8(text[:min(len(text), maxCause)], "")
}
