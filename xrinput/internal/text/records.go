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

// ListColumn has the name of the list that a document's record is in.
const ListColumn = "(list)"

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

	list      node
	listNames [2]string // the latest list's key and label
	listTag   []byte    // the one of them that isTag accepts
}

// node is a place in the tree of keys.
type node struct {
	key, path string
	column    int // from 1, or 0 while no plain value has been seen here
	children  []*node
	expected  int // child: records mostly repeat their order
}

// NewRecords reads JSON objects as the rows of a table, whose Names grow as new
// keys show. An object in a list is named by its place or, better, by a value
// such as "left" that isTag accepts.
func NewRecords(lines *Lines, isTag func(value string) bool) *Table {
	return &Table{lines: lines, decimal: '.', records: &records{isTag: isTag, tags: map[string]bool{}}}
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
	t.nameList()
	j.take(',')
	if err = j.End(); errors.Is(err, ErrUnfinished) && t.lines.Unended {
		return ErrCutOff
	}
	return err
}

// nameList adds [ListColumn] to a document's record, if the list that it is in is named after a device.
func (t *Table) nameList() {
	r, d := t.records, t.lines.document
	if d == nil {
		return
	}
	if names := [...]string{d.key, d.label}; names != r.listNames {
		r.listNames, r.list = names, node{path: ListColumn}
		if r.listTag = nil; r.isTag(d.key) {
			r.listTag = []byte(d.key)
		} else if r.isTag(d.label) {
			r.listTag = []byte(d.label)
		}
	}
	if r.listTag != nil {
		t.set(&r.list, r.listTag)
	}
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
	case c == '[' && t.holdsObjects():
		var digits [20]byte
		for i := range j.Items() {
			key := t.tag()
			if key == nil {
				key = strconv.AppendInt(digits[:0], int64(i), 10)
			}
			t.value(t.child(n, key), depth+1)
		}
	case c == '[':
		length := valueLength(j.rest)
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
