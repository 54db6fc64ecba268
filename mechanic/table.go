package mechanic

import (
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/physics"
)

// Table keeps a mechanic's records by body, at most one for each. Unlike a map it has a fixed
// order, so it can be saved and hashed. The zero value is empty and ready.
type Table[T any] struct{ rows rewind.Sparse[row[T]] }

type row[T any] struct {
	id     physics.BodyID
	record *T
}

// Get returns a body's record, or nil.
func (t *Table[T]) Get(id physics.BodyID) *T {
	if int(id.Index) >= len(t.rows.Rows()) || t.rows.Rows()[id.Index].id != id {
		return nil
	}
	return t.rows.Rows()[id.Index].record
}

// Set gives a body a record, in place of that of any earlier body with its index.
func (t *Table[T]) Set(id physics.BodyID, record *T) {
	*t.rows.Use(id.Index) = row[T]{id, record}
}

// Delete removes a body's record, if it has one.
func (t *Table[T]) Delete(id physics.BodyID) {
	if t.Get(id) != nil {
		t.rows.Rows()[id.Index] = row[T]{}
	}
}

// IsUnused reports whether the table has never had a record, so that a mechanic which is not in use
// can return at once.
func (t *Table[T]) IsUnused() bool { return len(t.rows.Rows()) == 0 }

// Code writes or reads the table, and calls code for each record. Reading replaces all that the
// table had.
func (t *Table[T]) Code(c *Coder, code func(physics.BodyID, *T)) {
	if c.Reading() {
		*t = Table[T]{}
	}
	index := uint32(0)
	t.rows.Code(c, func(r *row[T]) {
		present := r.record != nil
		c.Bool(&present)
		if present {
			if c.Reading() {
				r.record = new(T)
			}
			stored.ID(c, &r.id)
			c.Check(r.id.Index == index, "a record is out of its place")
			code(r.id, r.record)
		}
		index++
	})
}
