package cache

import "unsafe"

//go:noescape
func fetch(p unsafe.Pointer, size uintptr)

//go:noescape
func fetchRows(table unsafe.Pointer, size uintptr, indices *[Batch]int32)

//go:noescape
func fetchColumn(first unsafe.Pointer, size uintptr, indices *[Batch]int32)
