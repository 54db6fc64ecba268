package physics

import "github.com/heftsim/heft/internal/rewind"

// A step changes nothing in a static body but the head of its list of contacts. So the world keeps
// one copy of each, which its savepoints share, and makes another only after an edit. The static
// tree is never copied: a restore takes the bodies that differ out of it, and puts them back.

// staticCopy is a static body between two edits. It does not change while it has users.
type staticCopy struct {
	bodyCopies
	users int // the tables that have it
}

// staticCopies is a table of them, by the index of the body. It has nil for any other index.
type staticCopies struct {
	rows  []*staticCopy
	pages rewind.Pages
}

// statics is the world's own table, with a list of the rows that are out of date.
type statics struct {
	staticCopies
	edited   []uint32
	isEdited []bool // by index
	spare    []*staticCopy
}

// noteEdit must be called, before or after, for any change to a body that may be static.
func (s *statics) noteEdit(b *body) {
	if b != nil && b.motion == Static {
		s.noteRow(b.id.Index)
	}
}

func (s *statics) noteRow(index uint32) {
	if int(index) >= len(s.isEdited) {
		rewind.Resize(&s.isEdited, int(index)+1)
	}
	if !s.isEdited[index] {
		s.isEdited[index] = true
		s.edited = append(s.edited, index)
	}
}

func (s *statics) forgetEdits() {
	for _, index := range s.edited {
		s.isEdited[index] = false
	}
	s.edited = s.edited[:0]
}

func (t *staticCopies) row(index int) *staticCopy {
	if index >= len(t.rows) {
		return nil
	}
	return t.rows[index]
}

// set fills a row of a table, and keeps the copy that was there for reuse if no other table has it.
func (s *statics) set(table *staticCopies, index int, c *staticCopy) {
	old := table.row(index)
	if old == c {
		return
	}
	if index >= len(table.rows) {
		rewind.Resize(&table.rows, index+1)
	}
	table.rows[index] = c
	if c != nil {
		c.users++
	}
	if old == nil {
		return
	}
	old.users--
	if old.users == 0 {
		clear(old.bodies) // A spare must not keep a mesh from the garbage collector.
		clear(old.parts)
		old.reset()
		s.spare = append(s.spare, old)
	}
}

// copyOf returns a new copy of a static body, or nil for nil.
func (s *statics) copyOf(b *body) (c *staticCopy) {
	if b == nil {
		return nil
	}
	if last := len(s.spare) - 1; last >= 0 {
		c, s.spare = s.spare[last], s.spare[:last]
	} else {
		c = new(staticCopy)
	}
	c.add(b)
	c.bodies[0].body.contacts = 0 // Each savepoint keeps the heads by itself.
	return c
}

// staticAt returns the static body that has an index, or nil if there is none.
func (w *World) staticAt(index uint32) *body {
	if int(index) < len(w.bodies.slots) {
		if b := w.bodies.slots[index]; b != nil && b.motion == Static {
			return b
		}
	}
	return nil
}

// saveStatics brings the world's table up to date, and then a savepoint's.
func (w *World) saveStatics(saved *staticCopies) {
	s := &w.broad.statics
	for _, index := range s.edited {
		s.set(&s.staticCopies, int(index), s.copyOf(w.staticAt(index)))
		s.pages.Touch(int(index))
	}
	s.forgetEdits()
	for span := range saved.pages.Follow(&s.pages) {
		for index := span.From; index < span.To; index++ {
			s.set(saved, index, s.row(index))
		}
	}
}

// withdrawStatics begins a restore. It takes over a savepoint's table, lists the static bodies
// that differ from it as edited, and takes those out of their tree.
func (w *World) withdrawStatics(saved *staticCopies) {
	s := &w.broad.statics
	for span := range s.pages.Follow(&saved.pages) {
		for index := span.From; index < span.To; index++ {
			if c := saved.row(index); c != s.row(index) {
				s.set(&s.staticCopies, index, c)
				s.noteRow(uint32(index))
			}
		}
	}
	for _, index := range s.edited {
		if b := w.staticAt(index); b != nil {
			for i := range b.parts {
				w.broad.static.remove(&b.parts[i])
			}
		}
	}
}

// restoreStatics ends a restore. It makes the edited bodies what their copies are.
func (w *World) restoreStatics() {
	s := &w.broad.statics
	for _, index := range s.edited {
		c := s.row(int(index))
		if c == nil {
			continue
		}
		c.restore()
		b := c.bodies[0].address
		b.placeParts() // A mesh keeps its place outside its part.
		for i := range b.parts {
			p := &b.parts[i]
			w.broad.static.add(p, p.bounds)
		}
	}
	s.forgetEdits()
	// A static part's place in this list can shift without an edit, when another part leaves it.
	for i, p := range w.broad.changed {
		p.changedAt = int32(i + 1)
	}
}
