package text

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"
)

// document finds the records of a JSON document of any size, and holds one at a time. A record is an
// object or a list that is an item of a list, or an object under a numbered key. But an item that
// holds a list of frames itself is a trial or a track, and the records are sought inside it.
type document struct {
	lines *Lines
	line  int // at which the unread data starts

	open       []container // those around the unread data, the outermost first
	key        string      // the latest key
	isValue    bool        // a colon has been read since that key
	unfinished bool        // the unread data starts with a value whose end has not come
	sequence   bool        // the file is the items of a list, without its brackets

	names    []string // the keys and labels of the open containers
	path     string   // those names between dots
	isStale  bool     // the containers have changed since names and path were set
	frameKey string   // the number in the latest record's key, or ""

	plainItems bool   // numbers and strings in a list are records too
	only       string // if not "", records at other paths are passed over
}

type container struct {
	isList bool
	key    string
	label  string // what an object calls itself, as in "name": "left"
}

// NewDocument reads a JSON document as if each of its records were a line.
func NewDocument(source *Source) *Lines {
	l := NewLines(source)
	l.Number = 1
	l.document = &document{lines: l, line: 1}
	l.scanner.Split(l.document.split)
	return l
}

// NewSequence is [NewDocument] for JSON objects that follow each other without a list around them.
func NewSequence(source *Source) *Lines {
	l := NewDocument(source)
	l.document.sequence = true
	return l
}

// NewItems returns a function like [NewDocument] that gives every item of the list at a path, or of all lists for "".
func NewItems(path string) func(*Source) *Lines {
	return func(source *Source) *Lines {
		l := NewDocument(source)
		l.document.plainItems, l.document.only = true, path
		return l
	}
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
		token := data[advance : advance+length]
		d.line += bytes.Count(token, []byte("\n"))
		advance += length
		if isRecord && (d.updatePath() == d.only || d.only == "") {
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
		return max(0, slices.IndexFunc(data, func(c byte) bool { return endsWord[c] })), true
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

func (d *document) updatePath() string {
	if d.isStale {
		d.names = d.names[:0]
		for _, c := range d.open {
			d.names = append(d.names, c.key, c.label)
		}
		d.names = slices.DeleteFunc(d.names, func(name string) bool { return name == "" })
		d.path, d.isStale = strings.Join(d.names, "."), false
	}
	return d.path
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

// LongestLists reads all that [NewItems] gives, and returns the paths of the lists that have the most items.
func LongestLists(items *Lines) (paths []string, err error) {
	counts, most := map[string]int{}, 0
	for _, err = items.Next(); err == nil && len(paths) < MaxColumns; _, err = items.Next() {
		path := items.Path()
		if counts[path]++; counts[path] == 1 {
			paths = append(paths, path)
		}
		most = max(most, counts[path])
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return slices.DeleteFunc(paths, func(path string) bool { return counts[path] < most }), err
}

// Zip reads several lists side by side. Each of its lines is an object with the next item of every list, under the list's path.
func Zip(lists []*Lines) *Lines { return &Lines{Number: 1, source: lists[0].source, zipped: lists} }

func (l *Lines) nextZipped() ([]byte, error) {
	l.line = append(l.line[:0], '{')
	for _, list := range l.zipped {
		item, err := list.Next()
		if l.Number = list.Number; err != nil {
			return nil, err
		}
		l.line = append(append(l.line, '"'), list.Path()...) // it is still escaped as in the file
		l.line = append(append(l.line, `":`...), item...)
		l.line = append(l.line, ',')
	}
	l.line[len(l.line)-1] = '}'
	return l.line, nil
}
