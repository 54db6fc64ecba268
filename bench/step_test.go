package bench

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/scenes"
	"github.com/heftsim/heft/physics"
)

func build(b *testing.B, scene scenes.Scene, settings physics.Settings) *physics.World {
	b.Helper()
	world, err := scene.Build(settings)
	if err != nil {
		b.Fatal(err)
	}
	return world
}

func play(world *physics.World) {
	for range scenes.Steps {
		world.Step()
	}
}

// timeScene reports the wall time of a step, and returns it in milliseconds. Each
// iteration plays the whole scene anew, since its early and late steps differ.
func timeScene(b *testing.B, scene scenes.Scene, settings physics.Settings) float64 {
	b.Helper()
	for b.Loop() {
		b.StopTimer()
		world := build(b, scene, settings)
		runtime.GC()
		b.StartTimer()
		play(world)
	}
	ms := 1000 * b.Elapsed().Seconds() / float64(b.N*scenes.Steps)
	b.ReportMetric(0, "ns/op") // leaves it out
	b.ReportMetric(ms, "ms/step")
	return ms
}

// BenchmarkScene compares the default kernels, which are AVX2 where the CPU has it, with the portable ones.
func BenchmarkScene(b *testing.B) {
	portable := scenes.Awake()
	portable.Portable = true
	for _, scene := range scenes.All() {
		b.Run(scene.Name+"/default", func(b *testing.B) { timeScene(b, scene, scenes.Awake()) })
		b.Run(scene.Name+"/portable", func(b *testing.B) { timeScene(b, scene, portable) })
	}
}

func BenchmarkWorkers(b *testing.B) {
	for _, workers := range []int{1, 2} {
		settings := scenes.Awake()
		settings.Workers = workers
		b.Run(fmt.Sprint("heap/", workers), func(b *testing.B) { timeScene(b, scenes.Heap(10), settings) })
	}
}

// tenfold sets ten copies of a scene on its one floor, too far apart to meet.
func tenfold(scene scenes.Scene) scenes.Scene {
	const spacing = 18
	all := scenes.Scene{Name: scene.Name, Bodies: []physics.BodyDef{scene.Bodies[0]}}
	for i := range 10 {
		moved := scene.Moved(geom.V(float64(i%5-2), 0, float64(i/5)).Scale(spacing))
		all.Bodies = append(all.Bodies, moved.Bodies[1:]...)
	}
	return all
}

// BenchmarkSize grows a scene in two ways. Ten copies are ten times the work. One
// wide heap is more than that, since fewer of its bodies can roll clear of the rest.
func BenchmarkSize(b *testing.B) {
	for _, ofWidth := range []func(int) scenes.Scene{scenes.Columns, scenes.Heap} {
		for _, size := range []struct {
			name  string
			scene scenes.Scene
		}{{"1000", ofWidth(10)}, {"10x1000", tenfold(ofWidth(10))}, {"10240", ofWidth(32)}} {
			b.Run(size.scene.Name+"/"+size.name, func(b *testing.B) {
				ms := timeScene(b, size.scene, scenes.Awake())
				b.ReportMetric(1000*ms/float64(len(size.scene.Bodies)-1), "µs/body")
			})
		}
	}
}

// BenchmarkAsleep times a step of 10,000 bodies that have come to rest by themselves.
func BenchmarkAsleep(b *testing.B) {
	world := build(b, tenfold(scenes.Columns(10)), physics.DefaultSettings())
	for world.AwakeCount() > 0 {
		if world.Steps() == 6*scenes.Steps {
			b.Fatalf("%d bodies are still awake after %d steps", world.AwakeCount(), world.Steps())
		}
		world.Step()
	}
	for b.Loop() {
		world.Step()
	}
}
