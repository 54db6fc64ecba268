package engine

import (
	"testing"

	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

var probeBox physics.Shape = physics.Box{Size: geom.V(0.2, 0.2, 0.2)}

func castBoxes(world *physics.World, queries []scenes.Query) (found int, err error) {
	for _, q := range queries {
		_, hit, err := world.CastShape(physics.Probe{Shape: probeBox, Pose: geom.At(q.Start)}, q.Direction, scenes.QueryReach, physics.Filter{})
		if err != nil {
			return 0, err
		}
		if hit {
			found++
		}
	}
	return found, nil
}

// BenchmarkQuery asks of a mesh and among 10,000 bodies, after one step. It also reports
// how many bodies a query finds, since misses are cheap.
func BenchmarkQuery(b *testing.B) {
	kinds := append(scenes.QueryKinds(), scenes.QueryKind{Name: "box-cast", Ask: castBoxes})
	for _, w := range []scenes.QueryWorld{scenes.MeshQueries(*seed), scenes.BodyQueries(*seed)} {
		for _, kind := range kinds {
			b.Run(w.Name+"/"+kind.Name, func(b *testing.B) { timeQueries(b, w, kind) })
		}
	}
}

func timeQueries(b *testing.B, w scenes.QueryWorld, kind scenes.QueryKind) {
	b.Helper()
	run := start(b, w.Scene, settingsOf(w.Scene))
	play(b, run, w.Steps)
	var spent least
	var found int
	for b.Loop() {
		spent.time(b, func() (err error) {
			found, err = kind.Ask(run.World, w.Queries)
			return err
		})
	}
	count := float64(len(w.Queries))
	report(b, 1000*spent.ms()/count, "cpu-µs/query")
	report(b, float64(found)/count, "found/query")
}
