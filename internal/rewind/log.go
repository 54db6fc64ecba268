package rewind

import (
	"reflect"
	"unsafe"
)

// Log has a copy of a struct, and of all that its pointers and slices lead to. Since it finds them
// by their types, a new field needs no new code. These are copied as they stand, and not followed:
//
//   - functions, interfaces and strings;
//   - the fields of an exported struct that has only exported fields.
//     Those are definitions, which may be replaced but must not be changed through their slices.
//
// A field with the tag `rewind:"-"` is left as it is by a restore. A map must have that tag. Such a
// field, like a [Paged] or a [Sparse], must not be in an element of a slice.
type Log struct {
	root    reflect.Value
	foreign reflect.Type
	byType  map[reflect.Type]*layout
	layouts []*layout

	copies  []block
	skipped []block // Their places in the stores hold the live values during a restore.
	seen    map[object]struct{}

	tables      []table
	tableCopies map[table]any
}

// block is consecutive values of one type in memory, and the place of their copies in their layout's store.
type block struct {
	object
	first, count int
}

type object struct {
	address unsafe.Pointer
	layout  *layout
}

// table is a field that saves and restores itself, in a copy that the Log keeps for it.
type table interface {
	save(l *Log)
	restore(l *Log)
}

// NewLog returns an empty log for the struct that root points to. It never follows a pointer of
// the type that foreign has.
func NewLog(root, foreign any) *Log {
	return &Log{
		root: reflect.ValueOf(root), foreign: reflect.TypeOf(foreign),
		byType: map[reflect.Type]*layout{}, seen: map[object]struct{}{}, tableCopies: map[table]any{},
	}
}

// Save copies the state, in place of what the log held. It allocates only where there is more than ever before.
func (l *Log) Save() {
	for _, y := range l.layouts {
		y.used = 0
	}
	l.copies, l.skipped = l.copies[:0], l.skipped[:0]
	l.tables = l.tables[:0]
	clear(l.seen)
	l.savePointee(object{l.root.UnsafePointer(), l.layoutOf(l.root.Type().Elem())})
}

// Restore puts back what Save copied.
func (l *Log) Restore() {
	for _, r := range l.skipped {
		r.copyOut()
	}
	for _, r := range l.copies {
		r.copyBack()
	}
	for _, r := range l.skipped {
		r.copyBack()
	}
	for _, t := range l.tables {
		t.restore(l)
	}
}

func newBlock(o object, count int) block { return block{o, o.layout.reserve(count), count} }

func (r block) copyOut()  { r.layout.copyValues(r.layout.stored(r.first), r.address, r.count) }
func (r block) copyBack() { r.layout.copyValues(r.address, r.layout.stored(r.first), r.count) }

// isNew reports whether this save meets an object for the first time.
func (l *Log) isNew(o object) bool {
	before := len(l.seen)
	l.seen[o] = struct{}{}
	return len(l.seen) > before
}

func (l *Log) savePointee(o object) {
	// An object without links cannot be in a loop, and to copy it twice costs less than to check.
	if o.address != nil && (len(o.layout.links) == 0 || l.isNew(o)) {
		l.saveBlock(o, 1)
	}
}

func (l *Log) saveBlock(o object, count int) {
	if count == 0 || o.layout.size == 0 {
		return
	}
	r := newBlock(o, count)
	r.copyOut()
	l.copies = append(l.copies, r)
	for i := 0; i < count && len(o.layout.links) > 0; i++ {
		l.follow(object{unsafe.Add(o.address, uintptr(i)*o.layout.size), o.layout})
	}
}

// follow saves what the links of one value lead to.
func (l *Log) follow(o object) {
	for _, k := range o.layout.links {
		field := object{unsafe.Add(o.address, k.offset), k.target}
		switch k.kind {
		case pointerLink:
			l.savePointee(object{*(*unsafe.Pointer)(field.address), k.target})
		case sliceLink:
			if list := *(*[]byte)(field.address); len(list) > 0 { // All slices have the same header.
				l.saveBlock(object{unsafe.Pointer(&list[0]), k.target}, len(list))
			}
		case skippedLink:
			l.skipped = append(l.skipped, newBlock(field, 1))
		case tableLink:
			l.skipped = append(l.skipped, newBlock(field, 1))
			t, _ := reflect.TypeAssert[table](reflect.NewAt(k.target.typ, field.address))
			l.tables = append(l.tables, t)
			t.save(l)
		}
	}
}

// copyOf returns the copy that a log keeps for a table.
func copyOf[M any](l *Log, t table) *M {
	memory, known := l.tableCopies[t].(*M)
	if !known {
		memory = new(M)
		l.tableCopies[t] = memory
	}
	return memory
}
