package text

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// document finds the records of a JSON document of any size: the items of each
// outermost list of objects or lists, or of the lists of frames in those. It holds one record at a time.
type document struct {
	lines  *Lines
	line   int // at which the unread data starts
	key    string
	label  string // that the list's object gives itself, as in "name": "left"
	inList bool
}

// NewDocument reads a JSON document as if each of its records were a line.
func NewDocument(source *Source) *Lines {
	l := NewLines(source)
	l.document, l.Number = &document{lines: l, line: 1}, 1
	l.scanner.Split(l.document.split)
	return l
}

// Key returns the name of the list that a document's latest record is in.
func (l *Lines) Key() string { return l.document.key }

func (d *document) split(data []byte, _ bool) (advance int, record []byte, err error) {
	for advance < len(data) && record == nil {
		rest, length := data[advance:], 1
		switch c := rest[0]; {
		case c == '"':
			if length = valueLength(rest); length > 0 && !d.inList {
				d.noteText(string(rest[1 : length-1]))
			}
		case d.inList && (c == '{' || c == '['):
			if length = valueLength(rest); c == '{' && holdsFrames(rest[:cmp.Or(length, len(rest))]) {
				d.inList, length = false, 1
			} else if length > 0 {
				record = rest[:length]
			}
		case c == '[':
			d.inList = true
		case c == ']':
			d.inList, d.label = false, ""
		}
		d.lines.Number = d.line
		if length == 0 {
			break
		}
		d.line += bytes.Count(rest[:length], []byte("\n"))
		advance += length
	}
	return advance, record, nil
}

func (d *document) noteText(text string) {
	if slices.Contains(tagKeys, strings.ToLower(d.key)) {
		d.label = text
	}
	d.key = text
}

// holdsFrames reports whether an object, which may be unfinished, has a long list of
// objects that tell the time. Then it is a trial or a track, and no frame itself.
func holdsFrames(object []byte) bool {
	const fewest, smallest = 32, 16 // items; bytes in each
	for len(object) > fewest*smallest {
		_, object, _ = bytes.Cut(object, []byte("["))
		var first []byte
		for count := 1; ; count++ {
			object = bytes.TrimLeft(object, ", \t\r\n")
			if len(object) == 0 || object[0] != '{' {
				break
			}
			length := valueLength(object)
			switch {
			case length == 0:
				return false
			case count == 1:
				first = object[:length]
			case count == fewest && tellsTime(first):
				return true
			}
			object = object[length:]
		}
	}
	return false
}

func tellsTime(object []byte) bool {
	object = bytes.ToLower(object)
	return slices.ContainsFunc([]string{"time", "stamp", `"t"`, `"ts"`, `"frame`}, func(key string) bool { return bytes.Contains(object, []byte(key)) })
}

var structural = setOf(`"[]{}\`)

// valueLength returns the length of the string, list or object that data starts
// with, or 0 if it does not end there.
func valueLength(data []byte) int {
	depth, quoted := 0, false
	for i := 0; i < len(data); i++ {
		c := data[i]
		switch {
		case !structural[c]:
			continue
		case c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '[' || c == '{':
			depth++
		default:
			depth--
		}
		if depth == 0 && !quoted {
			return i + 1
		}
	}
	return 0
}

// IsWhole reports whether a line starts with a whole JSON object.
func IsWhole(line []byte) bool { return valueLength(bytes.TrimSpace(line)) > 0 }
