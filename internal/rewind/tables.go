package rewind

import (
	"reflect"
	"unsafe"

	"github.com/heftsim/heft/internal/codec"
)

// Paged is a table of which few rows change at a time. A [Log] copies only the pages that have
// changed, and does not follow what a row points to. The zero value is empty.
type Paged[T any] struct {
	rows  []T
	pages Pages
}

// Rows returns the table, which must be changed only through Edit.
func (p *Paged[T]) Rows() []T { return p.rows }

// Edit returns a row that is about to be changed. The table grows to have it.
func (p *Paged[T]) Edit(index uint32) *T {
	for int(index) >= len(p.rows) {
		p.pages.Touch(len(p.rows))
		p.rows = append(p.rows, *new(T))
	}
	p.pages.Touch(int(index))
	return &p.rows[index]
}

// Code writes the table, or reads into an empty one.
func (p *Paged[T]) Code(c *codec.Coder, row func(*T)) {
	codec.Slice(c, &p.rows, row)
	for i := 0; i < len(p.rows) && c.Reading(); i++ {
		p.pages.Touch(i)
	}
}

func (p *Paged[T]) save(l *Log)    { copyOf[Paged[T]](l, p).copyFrom(p) }
func (p *Paged[T]) restore(l *Log) { p.copyFrom(copyOf[Paged[T]](l, p)) }

func (p *Paged[T]) copyFrom(source *Paged[T]) {
	for span := range p.pages.Follow(&source.pages) {
		CopySpan(&p.rows, source.rows, span)
	}
}

// Sparse is a table of which many rows may never be used. A [Log] copies only those that have
// been, with all that they point to. The zero value is empty.
type Sparse[T any] struct {
	rows   []T // All that are not used are zero, up to its capacity.
	used   []uint32
	isUsed []bool // by index
}

// Rows returns the table. A row may be changed only if Use has been called for it.
func (s *Sparse[T]) Rows() []T { return s.rows }

// Use returns a row, which may be changed from now on. The table grows to have it.
func (s *Sparse[T]) Use(index uint32) *T {
	if int(index) >= len(s.rows) {
		Resize(&s.rows, int(index)+1)
	}
	if int(index) >= len(s.isUsed) {
		Resize(&s.isUsed, int(index)+1)
	}
	if !s.isUsed[index] {
		s.isUsed[index] = true
		s.used = append(s.used, index)
	}
	return &s.rows[index]
}

// Code writes the table, or reads into an empty one.
func (s *Sparse[T]) Code(c *codec.Coder, row func(*T)) {
	codec.Slice(c, &s.rows, row)
	for i := 0; i < len(s.rows) && c.Reading(); i++ {
		if !reflect.ValueOf(&s.rows[i]).Elem().IsZero() {
			s.Use(uint32(i))
		}
	}
}

// sparseCopy has the rows of a Sparse that are in use.
type sparseCopy[T any] struct {
	length int
	used   []uint32
	rows   []T
}

func (s *Sparse[T]) save(l *Log) {
	saved, layout := copyOf[sparseCopy[T]](l, s), l.layoutOf(reflect.TypeFor[T]())
	saved.length = len(s.rows)
	Copy(&saved.used, s.used)
	Resize(&saved.rows, len(s.used))
	for i, index := range s.used {
		saved.rows[i] = s.rows[index]
		l.follow(object{unsafe.Pointer(&s.rows[index]), layout})
	}
}

func (s *Sparse[T]) restore(l *Log) {
	saved := copyOf[sparseCopy[T]](l, s)
	for _, index := range s.used {
		s.rows[index], s.isUsed[index] = *new(T), false
	}
	s.rows = s.rows[:saved.length] // Its capacity never shrinks.
	Copy(&s.used, saved.used)
	for i, index := range s.used {
		s.rows[index], s.isUsed[index] = saved.rows[i], true
	}
}
