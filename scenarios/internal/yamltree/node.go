package yamltree

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/heftsim/heft/internal/text/spelling"
)

type kind uint8

const (
	empty kind = iota
	scalar
	list
	mapping
)

// Node is one value of a document.
type Node struct {
	Place

	doc      *Document
	kind     kind
	text     string
	children []*Node

	key      string // under which it stands in a mapping
	keyPlace Place

	size, height int // with aliases written out
}

// Failf records a fault at this value, unless the document has one already.
func (n *Node) Failf(format string, args ...any) { n.failAt(n.Place, format, args...) }

func (n *Node) failAt(place Place, format string, args ...any) {
	if n.doc.err == nil {
		n.doc.err = place.Errorf(format, args...)
	}
}

// About calls read, and names a subject at the end of any fault that this finds.
func (n *Node) About(subject string, read func()) {
	wasOK := n.doc.err == nil
	read()
	if wasOK && n.doc.err != nil {
		n.doc.err = fmt.Errorf("%w (%s)", n.doc.err, subject)
	}
}

// OK reports whether the value is there and the document has no fault so far.
func (n *Node) OK() bool { return n != nil && n.doc.err == nil }

// IsList reports whether the value is a list.
func (n *Node) IsList() bool { return n != nil && n.kind == list }

// IsMapping reports whether the value is a mapping.
func (n *Node) IsMapping() bool { return n != nil && n.kind == mapping }

// IsEmpty reports whether the value is absent, blank or null.
func (n *Node) IsEmpty() bool { return n == nil || n.kind == empty }

// Key returns the key under which the value stands.
func (n *Node) Key() string { return n.key }

// Want records that the value is not what it must be, such as "a number".
func (n *Node) Want(what string) {
	name := n.key
	if name == "" {
		name = "this"
	}
	n.Failf("%s must be %s, not %s", name, what, n.describe())
}

func (n *Node) describe() string {
	switch n.kind {
	case scalar:
		return fmt.Sprintf("%.40q", n.text)
	case list:
		return fmt.Sprintf("a list of %d", len(n.children))
	case mapping:
		return "a mapping"
	default:
		return "empty"
	}
}

// Get returns the value under a key of a mapping, or nil.
func (n *Node) Get(key string) *Node {
	if !n.IsMapping() {
		return nil
	}
	for _, child := range n.children {
		if child.key == key {
			return child
		}
	}
	return nil
}

// Need is Get for a key that must be there. The owner is for the message: "a body".
func (n *Node) Need(key, owner string) *Node {
	value := n.Get(key)
	if value == nil && n != nil {
		n.Failf("%s needs the key %q", owner, key)
	}
	return value
}

// Keys checks that the value is empty, or a mapping with no keys but those known.
func (n *Node) Keys(known ...string) {
	if !n.IsEmpty() && n.kind != mapping {
		n.Want("a mapping with keys such as " + strings.Join(known[:min(len(known), 3)], ", "))
	}
	for _, child := range n.Values() {
		if slices.Contains(known, child.key) || !n.OK() {
			continue
		}
		hint := spelling.Hint(child.key, known)
		if _, err := strconv.Atoi(child.key); err == nil && child.kind == empty {
			hint = "write decimals with a point, not a comma"
		}
		n.failAt(child.keyPlace, "unknown key %q: %s", child.key, hint)
	}
}

// Values returns the values of a mapping, in order.
func (n *Node) Values() []*Node {
	if !n.IsMapping() {
		return nil
	}
	return n.children
}

// List returns the items of a list. An empty value has none.
func (n *Node) List() []*Node {
	if n.IsEmpty() {
		return nil
	}
	if n.kind != list {
		n.Want("a list")
		return nil
	}
	return n.children
}

// Text returns a scalar as it was written, which must not be blank.
func (n *Node) Text(fallback string) string {
	if n == nil {
		return fallback
	}
	if n.kind != scalar || n.text == "" {
		n.Want("a word or name")
		return fallback
	}
	return n.text
}

// Choice returns the index of the value among some words.
func (n *Node) Choice(fallback int, words ...string) int {
	if n == nil {
		return fallback
	}
	index := slices.Index(words, n.Text(""))
	if index < 0 {
		n.Want("one of " + strings.Join(words, ", "))
		return fallback
	}
	return index
}

// Bool returns true or false.
func (n *Node) Bool(fallback bool) bool {
	if n == nil {
		return fallback
	}
	value, known := flags[strings.ToLower(n.text)]
	if !known {
		n.Want("true or false")
		return fallback
	}
	return value
}

var flags = map[string]bool{"true": true, "yes": true, "on": true, "false": false, "no": false, "off": false}

// IsFlag reports whether the value is one that [Node.Bool] reads.
func (n *Node) IsFlag() bool {
	if n == nil {
		return false
	}
	_, known := flags[strings.ToLower(n.text)]
	return known
}

// Number returns a finite number.
func (n *Node) Number(fallback float64) float64 {
	if n == nil {
		return fallback
	}
	value, err := strconv.ParseFloat(n.text, 64)
	switch {
	case errors.Is(err, strconv.ErrSyntax) && strings.Contains(n.text, ","):
		n.Want("a number, with a decimal point and no comma")
	case err != nil || math.IsNaN(value) || math.IsInf(value, 0):
		n.Want("a finite number")
	default:
		return value
	}
	return fallback
}

// Between returns a number from low to high.
func (n *Node) Between(fallback, low, high float64) float64 {
	value := n.Number(fallback)
	switch {
	case n == nil:
	case value < low:
		n.Want(fmt.Sprintf("at least %v", low))
	case value > high:
		n.Want(fmt.Sprintf("at most %v", high))
	default:
		return value
	}
	return fallback
}

// Positive returns a number above zero.
func (n *Node) Positive(fallback float64) float64 {
	value := n.Number(fallback)
	if n != nil && value <= 0 {
		n.Want("more than 0")
		return fallback
	}
	return value
}

// Int returns a whole number from low to high.
func (n *Node) Int(fallback, low, high int) int {
	value := n.Between(float64(fallback), float64(low), float64(high))
	if value != math.Trunc(value) {
		n.Want("a whole number")
	}
	return int(value)
}

// Numbers returns a list of numbers that stand for the given names, such as
// x, y and z. An absent or faulty value gives zeros.
func (n *Node) Numbers(names ...string) []float64 {
	values := make([]float64, len(names))
	if n == nil {
		return values
	}
	if n.kind != list || len(n.children) != len(names) {
		n.Want("[" + strings.Join(names, ", ") + "]")
		return values
	}
	for i, child := range n.children {
		named := *child
		named.key = strings.TrimPrefix(n.key+": "+names[i], ": ")
		values[i] = named.Number(0)
	}
	return values
}

// Refuse records a fault at the first of some keys that a mapping has. The cause
// follows the key's name: "is not supported".
func (n *Node) Refuse(cause string, keys ...string) {
	for _, child := range n.Values() {
		if slices.Contains(keys, child.key) {
			n.failAt(child.keyPlace, "the key %q %s", child.key, cause)
		}
	}
}

// Over returns a mapping with its own keys, and those of a base that it lacks.
// Every value keeps its own place in the file.
func (n *Node) Over(base *Node) *Node {
	joined := *n
	joined.kind = mapping
	joined.children = slices.Clone(n.Values())
	for _, value := range base.Values() {
		if n.Get(value.key) == nil {
			joined.children = append(joined.children, value)
		}
	}
	return &joined
}
