// Package cache asks the CPU for memory that a loop is about to need. In a world too
// large for its cache, waiting for that memory is most of what such a loop costs.
package cache

import "unsafe"

// Fetch starts loading what p points to.
func Fetch[T any](p *T) { fetch(unsafe.Pointer(p), unsafe.Sizeof(*p)) }

// Batch is how many rows a loop should ask for at a time.
const Batch = 8

// FetchRows starts loading the rows of table that a loop over indices needs a few
// batches after position at.
func FetchRows[T any](table []T, indices []int32, at int) {
	if at += 2 * Batch; at+Batch <= len(indices) {
		fetchRows(unsafe.Pointer(unsafe.SliceData(table)), unsafe.Sizeof(table[0]), (*[Batch]int32)(indices[at:]))
	}
}

// FetchColumn is FetchRows for the cache line at one field of each row. first is that field of the table's first row.
func FetchColumn[T, F any](table []T, first *F, indices []int32, at int) {
	if at += 2 * Batch; at+Batch <= len(indices) {
		fetchColumn(unsafe.Pointer(first), unsafe.Sizeof(table[0]), (*[Batch]int32)(indices[at:]))
	}
}
