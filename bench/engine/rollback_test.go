package engine

import (
	"testing"

	"github.com/heftsim/heft/bench/internal/usage"
	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// BenchmarkRollback saves the settled heap, takes a step, and restores it. With static boxes, it
// also moves one of those and adds a ball before each step.
func BenchmarkRollback(b *testing.B) {
	for _, c := range []struct {
		name          string
		ring, statics int
	}{{"heap", 1, 0}, {"heap-in-a-ring-of-8", 8, 0}, {"heap-and-10000-static-boxes", 1, 10_000}} {
		b.Run(c.name, func(b *testing.B) {
			scene := scenes.Heap(10)
			run := start(b, scene, settingsOf(scene))
			var last physics.BodyID
			for i := range c.statics {
				def := physics.NewBodyDef(physics.Box{Size: geom.V(1, 1, 1)})
				def.Motion, def.Position = physics.Static, geom.V(float64(20+i%100*2), 0.5, float64(i/100*2))
				id, err := run.World.AddBody(def)
				check(b, err)
				last = id
			}
			play(b, run, scene.Steps)
			step := func() error {
				if c.statics > 0 {
					check(b, run.World.SetPose(last, geom.At(geom.V(-20, 0.5, 0))))
					ball := physics.NewBodyDef(physics.Sphere{Radius: 0.1})
					ball.Position = geom.V(0, 10, 0)
					_, err := run.World.AddBody(ball)
					check(b, err)
				}
				return run.Step()
			}
			save, restore, err := usage.TimeRollbacks(run.World, make([]physics.Savepoint, c.ring), step, b.Loop)
			check(b, err)
			report(b, 1000*save.Seconds(), "cpu-ms/save")
			report(b, 1000*restore.Seconds(), "cpu-ms/restore")
		})
	}
}
