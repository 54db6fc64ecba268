package engine

import (
	"runtime"
	"testing"

	"github.com/heftsim/heft/bench/internal/usage"
	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/physics"
)

func memoryStats() (stats runtime.MemStats) {
	runtime.ReadMemStats(&stats)
	return stats
}

// allocationsInPlay returns a mean that is not rounded down, as allocs/op is.
func allocationsInPlay(b *testing.B, run *scenes.Run, steps int) float64 {
	b.Helper()
	before := memoryStats().Mallocs
	play(b, run, steps)
	return float64(memoryStats().Mallocs-before) / float64(steps)
}

// BenchmarkMemory counts allocations while a scene plays and its buffers grow, and
// in as many warm steps after that. It then weighs all that the world keeps.
func BenchmarkMemory(b *testing.B) {
	for _, recipe := range scenes.Catalogue() {
		b.Run(recipe.Name, func(b *testing.B) {
			scene := recipe.Scene(*seed)
			measureMemory(b, scene, settingsOf(scene))
		})
	}
	shared := scenes.Awake()
	shared.Workers = 2
	b.Run("heap-2-workers", func(b *testing.B) { measureMemory(b, scenes.Heap(10), shared) })
}

func measureMemory(b *testing.B, scene scenes.Scene, settings physics.Settings) {
	b.Helper()
	var cold, warm, kept float64
	for b.Loop() {
		before := usage.LiveBytes()
		run := start(b, scene, settings)
		cold += allocationsInPlay(b, run, scene.Steps)
		warm += allocationsInPlay(b, run, scene.Steps)
		kept += usage.LiveBytes() - before
		runtime.KeepAlive(run)
	}
	report(b, cold/float64(b.N), "allocs/cold-step")
	report(b, warm/float64(b.N), "allocs/warm-step")
	report(b, kept/float64(b.N*len(scene.Bodies)), "B/body")
}
