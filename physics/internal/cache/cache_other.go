//go:build !amd64

package cache

import "unsafe"

func fetch(unsafe.Pointer, uintptr) {}

func fetchRows(unsafe.Pointer, uintptr, *[Batch]int32) {}

func fetchColumn(unsafe.Pointer, uintptr, *[Batch]int32) {}
