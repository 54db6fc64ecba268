package cache

import "unsafe"

//go:noescape
func fetch(p unsafe.Pointer, size uintptr)

//go:noescape
func fetchRows(table unsafe.Pointer, size uintptr, indices *[Batch]int32)
