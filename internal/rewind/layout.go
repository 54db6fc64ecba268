package rewind

import (
	"fmt"
	"reflect"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

// layout describes one type to a Log, and stores the Log's copies of the values of that type.
type layout struct {
	typ   reflect.Type
	size  uintptr
	links []link

	store reflect.Value // a slice of the type, which only grows
	used  int           // how many of the store's values are in use

	// windows are slices of the type. They share their headers with views, so setting a view
	// aims a window at any memory without an allocation.
	windows [2]reflect.Value
	views   [2][]byte
}

// link is a field, at any depth in a value, that needs more than a copy of its bytes.
type link struct {
	kind   linkKind
	offset uintptr
	target *layout // the layout of what a pointer or a slice leads to, or else of the field itself
}

type linkKind uint8

const (
	pointerLink linkKind = iota
	sliceLink
	skippedLink // a field that has the tag `rewind:"-"`
	tableLink   // a Paged or a Sparse
)

func (l *Log) layoutOf(t reflect.Type) *layout {
	if known := l.byType[t]; known != nil {
		return known
	}
	made := l.newLayout(t)
	l.byType[t] = made
	l.findLinks(made, t, 0)
	return made
}

// newLayout returns a layout without links.
func (l *Log) newLayout(t reflect.Type) *layout {
	made := &layout{typ: t, size: t.Size(), store: reflect.New(reflect.SliceOf(t)).Elem()}
	for i := range made.windows {
		made.windows[i] = reflect.NewAt(made.store.Type(), unsafe.Pointer(&made.views[i])).Elem()
	}
	l.layouts = append(l.layouts, made)
	return made
}

// findLinks adds the links in a field of type t to a layout.
func (l *Log) findLinks(owner *layout, t reflect.Type, offset uintptr) {
	add := func(kind linkKind, offset uintptr, target *layout) {
		owner.links = append(owner.links, link{kind, offset, target})
	}
	switch kind := t.Kind(); {
	case kind == reflect.Pointer && t != l.foreign:
		add(pointerLink, offset, l.layoutOf(t.Elem()))
	case kind == reflect.Slice:
		add(sliceLink, offset, l.layoutOf(t.Elem()))
	case kind == reflect.Array:
		for i := range uintptr(t.Len()) {
			l.findLinks(owner, t.Elem(), offset+i*t.Elem().Size())
		}
	case kind == reflect.Map:
		panic(fmt.Sprintf(`rewind: a field of type %v cannot be copied, so it needs the tag rewind:"-"`, t))
	case reflect.PointerTo(t).Implements(reflect.TypeFor[table]()):
		add(tableLink, offset, l.newLayout(t))
	case kind == reflect.Struct && !isDefinition(t):
		for field := range t.Fields() {
			if field.Tag.Get("rewind") == "-" {
				add(skippedLink, offset+field.Offset, l.newLayout(field.Type))
			} else {
				l.findLinks(owner, field.Type, offset+field.Offset)
			}
		}
	}
}

// reserve makes room in the store for count more values, and returns the index of the first.
func (y *layout) reserve(count int) (first int) {
	first = y.used
	y.used += count
	if more := y.used - y.store.Len(); more > 0 {
		y.store.Grow(more)
		y.store.SetLen(y.store.Cap())
	}
	return first
}

// stored returns the address of a value in the store.
func (y *layout) stored(index int) unsafe.Pointer {
	return unsafe.Add(y.store.UnsafePointer(), uintptr(index)*y.size)
}

// copyValues copies so many values. It goes through package reflect, which tells the garbage collector of their pointers.
func (y *layout) copyValues(to, from unsafe.Pointer, count int) {
	y.views[0] = unsafe.Slice((*byte)(to), count)
	y.views[1] = unsafe.Slice((*byte)(from), count)
	reflect.Copy(y.windows[0], y.windows[1])
}

// isDefinition reports whether a struct is exported together with all its fields, as settings are.
func isDefinition(t reflect.Type) bool {
	for field := range t.Fields() {
		if !field.IsExported() {
			return false
		}
	}
	first, _ := utf8.DecodeRuneInString(t.Name())
	return unicode.IsUpper(first)
}
