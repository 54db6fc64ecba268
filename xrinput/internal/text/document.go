package text

import (
	"bytes"
	"cmp"
	"errors"
	"regexp"
	"slices"
	"strings"
)

// document finds the records of a JSON document of any size, and holds one at a time. A record is an
// object or a list that is an item of a list, or an object under a numbered key. But an item that
// holds a list of frames itself is a trial or a track, and the records are sought inside it.
type document struct {
	lines *Lines
	place // at which the unread data starts

	index Index
	run   *run // that of the latest record

	open       []container // those around the unread data, the outermost first
	key        string      // the latest key
	isValue    bool        // a colon has been read since that key
	unfinished bool        // the unread data starts with a value whose end has not come
	sequence   bool        // the file is the items of a list, without its brackets

	names    []string // the keys and labels of the open containers
	path     string   // those names between dots
	isStale  bool     // the containers have changed since the latest record
	frameKey string   // the number in the latest record's key, or ""

	plainItems bool        // numbers and strings in a list are records too
	wants      func() bool // if set, it says whether the records at the current path are wanted
	isWanted   bool        // its latest answer
}

// place is a point in a document.
type place struct {
	offset int64
	line   int
}

// run is the records that follow each other in one list.
type run struct {
	start int64
	end   place // as far as it has been read
}

// Index has the long runs of one document, by their start. The readers of that document share it, so that each
// can leap over the lists that it does not want. A nil Index stays empty.
type Index map[int64]*run

// The limits that keep an [Index] small.
const shortestRun, mostRuns = 4 << 10, 4096

type container struct {
	isList bool
	key    string
	label  string // what an object calls itself, as in "name": "left"
}

// NewDocument reads a JSON document as if each of its records were a line.
func NewDocument(source *Source) *Lines { return Index(nil).Document(source) }

// Document is [NewDocument] for the document that the index is of.
func (index Index) Document(source *Source) *Lines {
	l := NewLines(source)
	l.Number = 1
	l.document = &document{lines: l, place: place{line: 1}, index: index, isStale: true}
	l.scanner.Split(l.document.split)
	return l
}

// NewSequence is [NewDocument] for JSON objects that follow each other without a list around them.
func NewSequence(source *Source) *Lines {
	l := NewDocument(source)
	l.document.sequence = true
	return l
}

// Items is like [Index.Document], but gives every item of the list at a path, or of all lists for "".
func (index Index) Items(source *Source, path string) *Lines {
	l := index.Document(source)
	l.document.plainItems = true
	l.document.wants = func() bool { return path == "" || path == l.Path() }
	return l
}

// Path returns the keys that lead to the list of a document's latest record, between dots. It is "" for other files.
func (l *Lines) Path() string {
	if l.document == nil {
		return ""
	}
	return l.document.path
}

var (
	errDepth    = errors.New("the JSON is nested deeper than the limit of 32")
	numberedKey = regexp.MustCompile(`^(?i:frame[ _-]?)?(\d[\d.:]*)$`)
)

// split is a [bufio.SplitFunc] that gives records.
func (d *document) split(data []byte, _ bool) (advance int, record []byte, err error) {
	for advance < len(data) && record == nil && len(d.open) <= maxDepth {
		length, isRecord := d.token(data[advance:])
		d.lines.Number = d.line
		if d.unfinished = length == 0; d.unfinished {
			break
		}
		if isRecord && d.isStale {
			d.startRun()
		}
		if isRecord && !d.isWanted && d.run.end.offset > d.offset {
			advance += d.leap(len(data) - advance)
			continue
		}
		token := data[advance : advance+length]
		advance += length
		d.pass(token)
		if isRecord {
			d.extendRun()
		}
		if isRecord && d.isWanted {
			record = token
		}
	}
	if len(d.open) > maxDepth {
		return 0, nil, errDepth
	}
	return advance, record, nil
}

// token reads the record, string or single character that data starts with. Its length is 0 if more data is needed.
func (d *document) token(data []byte) (length int, isRecord bool) {
	inList := len(d.open) == 0 && d.sequence || len(d.open) > 0 && d.open[len(d.open)-1].isList
	switch c := data[0]; {
	case c == '"':
		if length = ValueLength(data); length > 0 && !inList {
			d.noteString(string(data[1 : length-1]))
		}
		return length, inList && d.plainItems
	case c == '{' || c == '[':
		if d.frameKey = ""; !inList && c == '{' {
			if found := numberedKey.FindStringSubmatch(d.key); found != nil {
				d.frameKey = found[1]
			}
		}
		if inList || d.frameKey != "" {
			if length = ValueLength(data); !holdsFrames(data[:cmp.Or(length, len(data))]) {
				return length, true
			}
		}
		d.open = append(d.open, container{isList: c == '[', key: d.key})
		d.key = ""
		d.isValue, d.isStale = false, true
	case c == '}' || c == ']':
		d.open = d.open[:max(0, len(d.open)-1)]
		d.key, d.isStale = "", true
	case c == ':' || c == ',':
		d.isValue = c == ':'
	case inList && d.plainItems && !endsWord[c]:
		for length < len(data) && !endsWord[data[length]] {
			length++
		}
		return length % len(data), true // a word that fills the data may go on
	case inList && !d.plainItems:
		for length = 1; length < len(data) && !structural[data[length]]; {
			length++
		}
		return length, false
	}
	return 1, false
}

func (d *document) noteString(text string) {
	if !d.isValue {
		d.key = text
	} else if len(d.open) > 0 && slices.Contains(tagKeys, strings.ToLower(d.key)) {
		d.open[len(d.open)-1].label, d.isStale = text, true
	}
}

// startRun is called at the first record of a run.
func (d *document) startRun() {
	d.names = d.names[:0]
	for _, c := range d.open {
		d.names = append(d.names, c.key, c.label)
	}
	d.names = slices.DeleteFunc(d.names, func(name string) bool { return name == "" })
	d.path, d.isStale = strings.Join(d.names, "."), false
	d.isWanted = d.wants == nil || d.wants()
	if d.run = d.index[d.offset]; d.run == nil {
		d.run = &run{d.offset, d.place}
	}
}

// extendRun is called at the end of each record.
func (d *document) extendRun() {
	r := d.run
	if d.offset <= r.end.offset {
		return
	}
	turnsLong := r.end.offset-r.start < shortestRun && d.offset-r.start >= shortestRun
	if turnsLong && d.index != nil && len(d.index) < mostRuns {
		d.index[r.start] = r
	}
	r.end = d.place
}

// pass moves on past a token.
func (d *document) pass(token []byte) {
	d.offset += int64(len(token))
	if len(token) > 1 {
		d.line += bytes.Count(token, []byte("\n"))
	} else if token[0] == '\n' {
		d.line++
	}
}

// leap goes to the known end of the run, and returns how many of some buffered bytes that passes.
func (d *document) leap(buffered int) int {
	distance := d.run.end.offset - d.offset
	d.place = d.run.end
	if distance <= int64(buffered) {
		return int(distance)
	}
	d.lines.source.skip(distance - int64(buffered))
	return buffered
}

// holdsFrames reports whether a value, which may be unfinished, has a long list of objects that tell the time.
func holdsFrames(value []byte) bool {
	const fewestItems, smallestItem = 32, 16 // bytes
	for len(value) > fewestItems*smallestItem {
		_, value, _ = bytes.Cut(value, []byte("["))
		var first []byte
		for count := 1; ; count++ {
			value = bytes.TrimLeft(value, ", \t\r\n")
			if len(value) == 0 || value[0] != '{' {
				break
			}
			length := ValueLength(value)
			switch {
			case length == 0:
				return false
			case count == 1:
				first = value[:length]
			case count == fewestItems && tellsTime(first):
				return true
			}
			value = value[length:]
		}
	}
	return false
}

func tellsTime(object []byte) bool {
	object = bytes.ToLower(object)
	return slices.ContainsFunc([]string{"time", "stamp", `"t"`, `"ts"`, `"frame`}, func(key string) bool { return bytes.Contains(object, []byte(key)) })
}

var structural = setOf(`"[]{}\`)

// ValueLength returns the length of the string, list or object that data starts
// with, or 0 if it does not end there.
func ValueLength(data []byte) int {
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
