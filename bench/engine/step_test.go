package engine

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/heftsim/heft/bench/internal/usage"
	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// timeScene plays the whole scene anew in each iteration, since its early and late steps
// differ. It returns the mean step in milliseconds, and the last run.
func timeScene(b *testing.B, scene scenes.Scene) (ms float64, run *scenes.Run) {
	b.Helper()
	var times usage.Plays
	for b.Loop() {
		run = start(b, scene, settingsOf(scene))
		runtime.GC()
		steps, err := usage.TimeSteps(scene.Steps, run.Step)
		check(b, err)
		times = append(times, steps)
	}
	report(b, times.MeanStep(), "cpu-ms/step")
	report(b, times.WorstStep(), "cpu-ms/worst-step")
	return times.MeanStep(), run
}

// BenchmarkScene times each scene, and measures how well contacts and joints hold at its end.
func BenchmarkScene(b *testing.B) {
	for _, recipe := range scenes.Catalogue() {
		b.Run(recipe.Name, func(b *testing.B) {
			scene := recipe.Scene(*seed)
			_, run := timeScene(b, scene)
			poses, err := run.Poses()
			check(b, err)
			overlap, err := scene.DeepestOverlap(poses)
			check(b, err)
			report(b, 1000*overlap, "mm-overlap")
			if len(scene.Joints) > 0 {
				report(b, 1000*scene.WidestJoint(poses), "mm-widest-joint")
			}
		})
	}
}

// BenchmarkWorkers reports wall time, since more workers use more CPU time to save it.
func BenchmarkWorkers(b *testing.B) {
	for _, workers := range []int{1, 2} {
		b.Run(fmt.Sprint("heap/", workers), func(b *testing.B) {
			scene := scenes.Heap(10)
			settings := settingsOf(scene)
			settings.Workers = workers
			for b.Loop() {
				b.StopTimer()
				run := start(b, scene, settings)
				b.StartTimer()
				play(b, run, scene.Steps)
			}
			report(b, 1000*b.Elapsed().Seconds()/float64(b.N*scene.Steps), "ms/step")
		})
	}
}

// tenfold sets ten copies of a scene on its one floor, too far apart to meet.
func tenfold(scene scenes.Scene) scenes.Scene {
	const spacing = 18
	all := scenes.Scene{Name: scene.Name, Bodies: []physics.BodyDef{scene.Bodies[0]}, Steps: scene.Steps}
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
				ms, _ := timeScene(b, size.scene)
				report(b, 1000*ms/float64(len(size.scene.Bodies)-1), "cpu-µs/body")
			})
		}
	}
}

// BenchmarkAsleep times a step of 10,000 bodies that have come to rest by themselves.
func BenchmarkAsleep(b *testing.B) {
	world := start(b, tenfold(scenes.Columns(10)), physics.DefaultSettings()).World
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
