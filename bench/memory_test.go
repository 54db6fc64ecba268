package bench

import (
	"runtime"
	"testing"

	"github.com/heftsim/heft/internal/scenes"
	"github.com/heftsim/heft/physics"
)

func memoryStats() (stats runtime.MemStats) {
	runtime.ReadMemStats(&stats)
	return stats
}

func liveBytes() float64 {
	runtime.GC()
	return float64(memoryStats().HeapAlloc)
}

// allocationsInPlay returns a mean that is not rounded down, as allocs/op is.
func allocationsInPlay(world *physics.World) float64 {
	before := memoryStats().Mallocs
	play(world)
	return float64(memoryStats().Mallocs-before) / scenes.Steps
}

// BenchmarkMemory counts allocations while a scene plays and its buffers grow, and
// in as many warm steps after that. It then weighs all that the world keeps.
func BenchmarkMemory(b *testing.B) {
	for _, scene := range scenes.All() {
		b.Run(scene.Name, func(b *testing.B) { measureMemory(b, scene, scenes.Awake()) })
	}
	shared := scenes.Awake()
	shared.Workers = 2
	b.Run("heap-2-workers", func(b *testing.B) { measureMemory(b, scenes.Heap(10), shared) })
}

func measureMemory(b *testing.B, scene scenes.Scene, settings physics.Settings) {
	b.Helper()
	var cold, warm, kept float64
	for b.Loop() {
		before := liveBytes()
		world := build(b, scene, settings)
		cold += allocationsInPlay(world)
		warm += allocationsInPlay(world)
		kept += liveBytes() - before
		runtime.KeepAlive(world)
	}
	b.ReportMetric(0, "ns/op") // leaves it out
	b.ReportMetric(cold/float64(b.N), "allocs/cold-step")
	b.ReportMetric(warm/float64(b.N), "allocs/warm-step")
	b.ReportMetric(kept/float64(b.N*len(scene.Bodies)), "B/body")
}
