// Package text reads the text that logs are made of, as people save it: lines,
// tables and JSON. It knows nothing of poses, and it streams in flat memory.
package text

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
)

// Limits on a file, well above real use.
const (
	MaxLine       = 1 << 20 // bytes
	MaxColumns    = 4096
	maxEmptyLines = 100_000 // in a row
)

// ErrTooLong is the cause for a line past [MaxLine].
var ErrTooLong = fmt.Errorf("the line is longer than the limit of %d bytes", MaxLine)

// Lines reads the lines of a file that are not empty. They may end with LF, CRLF or CR.
type Lines struct {
	// Number is that of the latest line, from 1.
	Number int

	// Unended says that the latest line is the last and has no line end, so
	// it may have been cut off.
	Unended bool

	source   *Source
	scanner  *bufio.Scanner
	document *document // if the "lines" are the records of a JSON document
	zipped   []*Lines  // if they are made of the items of several lists
	line     []byte
	again    bool // Unread has been called
}

// NewLines starts to read a source.
func NewLines(source *Source) *Lines {
	l := &Lines{source: source, scanner: bufio.NewScanner(source)}
	l.scanner.Buffer(make([]byte, 16<<10), MaxLine)
	l.scanner.Split(l.split)
	return l
}

// Truncated reports whether a compressed stream or a JSON document stopped
// early. What it held of an unfinished line is never returned.
func (l *Lines) Truncated() bool {
	return l.source.Truncated || l.document != nil && (len(l.document.open) > 0 || l.document.unfinished)
}

// split is a [bufio.SplitFunc] for lines. A CR ends one by itself, unless an LF follows it or may still do so.
func (l *Lines) split(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexByte(data, '\n')
	if end < 0 {
		end = len(data)
	}
	if cr := bytes.IndexByte(data[:end], '\r'); cr >= 0 {
		mayLeadToLF := string(data[cr:end]) == "\r" || string(data[cr:end]) == "\r\r"
		if !mayLeadToLF || atEOF && end == len(data) {
			end = cr
		}
	}
	switch {
	case end < len(data):
		return end + 1, data[:end], nil
	case !atEOF || len(data) == 0 || l.source.Truncated:
		return 0, nil, nil
	}
	l.Unended = true
	return len(data), bytes.TrimRight(data, "\x00"), nil // a crash can leave zeros at the end
}

// Next returns the next line, which is valid until the next call, or io.EOF.
func (l *Lines) Next() ([]byte, error) {
	if l.again {
		l.again = false
		return l.line, nil
	}
	if l.zipped != nil {
		return l.nextZipped()
	}
	for range maxEmptyLines {
		if l.document == nil {
			l.Number++
		}
		if !l.scanner.Scan() || l.Unended && l.scanner.Err() != nil {
			return nil, l.stop()
		}
		l.line = bytes.TrimPrefix(l.scanner.Bytes(), []byte("\ufeff"))
		if len(bytes.TrimSpace(l.line)) > 0 {
			return l.line, nil
		}
	}
	return nil, fmt.Errorf("more than %d empty lines in a row", maxEmptyLines)
}

// Unread makes Next return the latest line once more.
func (l *Lines) Unread() { l.again = true }

func (l *Lines) stop() error {
	switch err := l.scanner.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return ErrTooLong
	case err != nil:
		return err
	}
	return io.EOF
}

// Quote returns a piece of a file in a form that is safe and short enough for a message.
func Quote[T string | []byte](piece T) string {
	const most = 40
	if len(piece) > most {
		return fmt.Sprintf("%q…", piece[:most])
	}
	return fmt.Sprintf("%q", piece)
}

// QuoteSome is [Quote] for the first few of some names, between commas.
func QuoteSome(names []string) string {
	const most = 12
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, Quote(name))
	}
	if len(names) > most {
		quoted = append(quoted, fmt.Sprintf("and %d more", len(names)-most))
	}
	return strings.Join(quoted, ", ")
}
