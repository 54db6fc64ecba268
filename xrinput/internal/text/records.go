package text

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
)

const (
	maxDepth = 32
	maxPath  = 1024 // bytes
)

// The columns that a JSON document's records get besides their own.
const (
	// ListColumn has the device that the record's list is named after, or else the list's path.
	ListColumn = "(list)"
	// KeyColumn has the number in the record's key, where each frame has a key.
	KeyColumn = "(key)"
)

// tagKeys are the keys by which an object in a list may say what it is.
var tagKeys = []string{"handedness", "hand", "side", "role", "device", "node", "name", "type", "id", "label"}

// records turns nested JSON into rows. A column's name is the path to a value,
// such as "right.pose.position.x"; a list of plain values is one cell.
type records struct {
	json  JSON
	root  node
	nodes int
	isTag func(value string) bool
	tags  map[string]bool // isTag's answers

	header []string // names for the items of a record that is a list

	list, key node
	listName  []byte // the latest record's cell in ListColumn
}

// node is a place in the tree of keys.
type node struct {
	key, path string
	column    int // from 1, or 0 while no plain value has been seen here
	children  []*node
	expected  int // the child to try first, since records mostly repeat the order of their keys
}

// NewRecords reads JSON objects as the rows of a table, whose Names grow as new
// keys show. An object in a list is named by its place or, better, by a value
// such as "left" that isTag accepts. The items of a record that is a list are named by the header, or by their places.
func NewRecords(lines *Lines, header []string, isTag func(value string) bool) *Table {
	r := &records{header: header, isTag: isTag, tags: map[string]bool{}}
	r.list.path, r.key.path = ListColumn, KeyColumn
	t := &Table{lines: lines, decimal: '.', records: r}
	if lines.document != nil {
		lines.document.wants = t.wantsList
	}
	return t
}

// Expect gives a table of records its first columns, before any is read.
func (t *Table) Expect(names []string) {
	t.Names, t.cells = slices.Clone(names), make([][]byte, len(names))
}

func (t *Table) nextRecord() error {
	line, err := t.lines.Next()
	if errors.Is(err, io.EOF) && t.lines.Truncated() {
		return ErrCutOff
	} else if err != nil {
		return err
	}
	clear(t.cells)
	j := &t.records.json
	j.Start(line)
	if c := j.peek(); c != '{' && t.lines.document == nil {
		j.expected("an object")
	}
	t.value(&t.records.root, 0)
	if t.records.listName != nil {
		t.set(&t.records.list, t.records.listName)
	}
	if d := t.lines.document; d != nil && d.frameKey != "" {
		t.set(&t.records.key, []byte(d.frameKey))
	}
	j.take(',')
	if err = j.End(); errors.Is(err, ErrUnfinished) && t.lines.Unended {
		return ErrCutOff
	}
	return err
}

// wantsList names the list that a document has come to, and reports whether SkipList lets it be read.
func (t *Table) wantsList() bool {
	r, path := t.records, t.lines.Path()
	if path != "" || r.listName != nil {
		r.listName = []byte(path)
	}
	for _, name := range t.lines.document.names {
		if r.isTag(name) { // the innermost such name wins
			r.listName = []byte(name)
		}
	}
	return t.SkipList == nil || !t.SkipList(string(r.listName), path)
}

func (t *Table) value(n *node, depth int) {
	j := &t.records.json
	switch c := j.peek(); {
	case depth > maxDepth:
		j.Fail(fmt.Errorf("the JSON is nested deeper than the limit of %d", maxDepth))
	case c == '{':
		for key := range j.Keys() {
			t.value(t.child(n, key), depth+1)
		}
	case c == '[' && (depth == 0 || t.holdsObjects()):
		var digits [20]byte
		for i := range j.Items() {
			key := t.tag()
			if header := t.records.header; depth == 0 && i < len(header) {
				key = []byte(header[i])
			} else if key == nil {
				key = strconv.AppendInt(digits[:0], int64(i), 10)
			}
			t.value(t.child(n, key), depth+1)
		}
	case c == '[':
		length := ValueLength(j.rest)
		if length == 0 {
			j.Fail(ErrUnfinished)
		} else if length > len("[]") {
			t.set(n, j.rest[:length])
		}
		j.rest = j.rest[length:]
	case c == '"':
		t.set(n, j.Text())
	default:
		t.set(n, j.word("a value"))
	}
}

func (t *Table) holdsObjects() bool {
	ahead := JSON{rest: t.records.json.rest[1:]}
	return ahead.peek() == '{'
}

// tag looks ahead into an object for the value that names it.
func (t *Table) tag() []byte {
	r := t.records
	ahead := JSON{rest: r.json.rest}
	if ahead.peek() != '{' {
		return nil
	}
	for key := range ahead.Keys() {
		if ahead.peek() != '"' || !slices.ContainsFunc(tagKeys, func(k string) bool { return IsWord(key, k) }) {
			ahead.Skip()
			continue
		}
		value := ahead.Text()
		is, known := r.tags[string(value)]
		if !known && len(value) < maxPath {
			if is = r.isTag(string(value)); len(r.tags) < MaxColumns {
				r.tags[string(value)] = is
			}
		}
		if is {
			return value
		}
	}
	return nil
}

func (t *Table) child(n *node, key []byte) *node {
	for range n.children {
		if n.expected == len(n.children) {
			n.expected = 0
		}
		child := n.children[n.expected]
		if n.expected++; child.key == string(key) {
			return child
		}
	}
	child := &node{key: string(key), path: string(key)}
	if n.path != "" {
		child.path = n.path + "." + child.key
	}
	if t.records.nodes++; t.records.nodes > MaxColumns || len(child.path) > maxPath {
		t.records.json.Fail(fmt.Errorf("the records pass the limit of %d different keys, or of %d bytes in a key", MaxColumns, maxPath))
		return n
	}
	n.children = append(n.children, child)
	return child
}

func (t *Table) set(n *node, cell []byte) {
	if n.column == 0 {
		if n.column = slices.Index(t.Names, n.path) + 1; n.column == 0 {
			t.Names, t.cells = append(t.Names, n.path), append(t.cells, nil)
			n.column = len(t.cells)
		}
	}
	t.cells[n.column-1] = cell
}
