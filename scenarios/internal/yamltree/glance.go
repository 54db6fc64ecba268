package yamltree

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Glance holds a reader's own limits. They are checked on a large document before it is
// parsed, while refusing it is still cheap. The reader must check them again itself.
type Glance struct {
	// Lists limits the lists under certain keys, at any depth.
	Lists map[string]ListLimit
	// Greatest names the keys whose greatest number, at any depth, is wanted.
	Greatest []string
	// Look gets a mapping of the numbers at the top level, and a list of those greatest ones.
	// A fault that it records ends the reading.
	Look func(top *Node, greatest []*Node)
}

// ListLimit is the most items that a list may have, and the message for more, with a %d for that.
type ListLimit struct {
	Most   int
	Format string
}

// sighting is a number that the survey has passed.
type sighting struct {
	key, text string
	value     float64
	at        int
}

// noteNumber keeps the value that starts here, if it is a number that the glance wants.
func (s *survey) noteNumber() {
	isTop := len(s.levels) == 1
	if s.owner == "" || !isTop && !slices.Contains(s.glance.Greatest, s.owner) {
		return
	}
	text := s.text[s.at:]
	if end := strings.IndexAny(text, "\n#,}"); end >= 0 {
		text = text[:end]
	}
	text = strings.TrimSpace(text)
	value, err := strconv.ParseFloat(text, 64)
	switch seen := (sighting{s.owner, text, value, s.at}); {
	case err != nil:
	case isTop:
		s.top = append(s.top, seen)
	case value > s.greatest[s.owner].value:
		s.greatest[s.owner] = seen
	}
}

// limitList checks the list that has just gained an item.
func (s *survey) limitList() {
	if limit, found := s.glance.Lists[s.listKey()]; found {
		s.limit(s.levels[len(s.levels)-1].items, limit.Most, limit.Format)
	}
}

func (d *Document) look(s *survey) {
	node := func(seen sighting) *Node {
		return &Node{Place: d.placeOfByte(s.text, seen.at), doc: d, kind: scalar, key: seen.key, text: seen.text}
	}
	top := &Node{Place: d.placeOf(nil), doc: d, kind: mapping}
	for _, seen := range s.top {
		top.children = append(top.children, node(seen))
	}
	var greatest []*Node
	for _, key := range slices.Sorted(maps.Keys(s.greatest)) {
		greatest = append(greatest, node(s.greatest[key]))
	}
	s.glance.Look(top, greatest)
}
