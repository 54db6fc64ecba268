// Package usage measures the CPU time and the memory of the process. Other programs disturb
// CPU time less than wall time. It counts all threads, and so includes the garbage collector.
package usage

import (
	"runtime"
	"time"
)

// CPUOf returns the CPU time that a piece of work takes.
func CPUOf(work func() error) (time.Duration, error) {
	start := CPU()
	err := work()
	return CPU() - start, err
}

// LiveBytes collects garbage, and returns the size of what is left on the heap.
func LiveBytes() float64 {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

// KeptBy returns the bytes of heap that a newly built value keeps alive.
func KeptBy(build func() (any, error)) (float64, error) {
	before := LiveBytes()
	value, err := build()
	kept := LiveBytes() - before
	runtime.KeepAlive(value)
	runtime.KeepAlive(build) // What it refers to was counted before, so it must count after.
	return kept, err
}
