package bench

import (
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/scenes"
	"github.com/heftsim/heft/physics"
)

// A sightline runs from head height to a target near the ground.
type sightline struct{ eye, target geom.Vec3 }

func (s sightline) direction() geom.Vec3 { return s.target.Sub(s.eye) }

// sightlines returns so many that the branch predictor cannot learn them.
func sightlines() []sightline {
	random := rand.New(rand.NewPCG(1, 2))
	within := func(reach, height float64) geom.Vec3 {
		return geom.V(geom.Lerp(-reach, reach, random.Float64()), height, geom.Lerp(-reach, reach, random.Float64()))
	}
	lines := make([]sightline, 4096)
	for i := range lines {
		lines[i] = sightline{within(4, 2), within(1.5, 0.1)}
	}
	return lines
}

// BenchmarkQuery asks among the 1,000 cubes of a fallen heap, and of a mesh of 100,000 triangles.
func BenchmarkQuery(b *testing.B) {
	heap := build(b, scenes.Heap(10), scenes.Awake())
	play(heap)
	b.Run("heap", func(b *testing.B) { timeQueries(b, heap) })

	ground := physics.NewBodyDef(readOBJ(b, hillsOBJ()))
	ground.Motion = physics.Static
	hills := build(b, scenes.Scene{Bodies: []physics.BodyDef{ground}}, scenes.Awake())
	b.Run("mesh", func(b *testing.B) { timeQueries(b, hills) })
}

func timeQueries(b *testing.B, world *physics.World) {
	b.Helper()
	const reach = 20
	var (
		box   physics.Shape = physics.Box{Size: geom.V(0.2, 0.2, 0.2)}
		all   physics.Filter
		found []physics.BodyID
	)
	timeQuery(b, "ray", func(s sightline) (bool, error) {
		_, hit := world.CastRay(s.eye, s.direction(), reach, all)
		return hit, nil
	})
	timeQuery(b, "sphere-cast", func(s sightline) (bool, error) {
		_, hit := world.CastSphere(s.eye, 0.05, s.direction(), reach, all)
		return hit, nil
	})
	timeQuery(b, "box-cast", func(s sightline) (bool, error) {
		_, hit, err := world.CastShape(physics.Probe{Shape: box, Pose: geom.At(s.eye)}, s.direction(), reach, all)
		return hit, err
	})
	timeQuery(b, "box-overlap", func(s sightline) (hit bool, err error) {
		found, err = world.Overlap(found[:0], physics.Probe{Shape: box, Pose: geom.At(s.target)}, all)
		return len(found) > 0, err
	})
}

// timeQuery also reports how often a query finds something, since misses are cheap.
func timeQuery(b *testing.B, name string, query func(sightline) (bool, error)) {
	b.Helper()
	b.Run(name, func(b *testing.B) {
		b.ReportAllocs()
		lines, hits := sightlines(), 0
		for i := 0; b.Loop(); i++ {
			hit, err := query(lines[i%len(lines)])
			if err != nil {
				b.Fatal(err)
			}
			if hit {
				hits++
			}
		}
		b.ReportMetric(100*float64(hits)/float64(b.N), "%hit")
	})
}
