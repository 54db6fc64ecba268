package scenes

import (
	"math/rand/v2"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// random draws numbers with exact arithmetic only, so that they are the same on every CPU.
type random struct{ source *rand.Rand }

func newRandom(seed uint64) random { return random{rand.New(rand.NewPCG(seed, 0))} }

func (r random) between(low, high float64) float64 { return geom.Lerp(low, high, r.source.Float64()) }

func (r random) within(reach float64) float64 { return r.between(-reach, reach) }

func (r random) inCube(reach float64) geom.Vec3 {
	return geom.V(r.within(reach), r.within(reach), r.within(reach))
}

func (r random) oneOf(shapes []physics.Shape) physics.Shape {
	return shapes[r.source.IntN(len(shapes))]
}

// direction is uniform on the sphere, since points outside the ball are drawn again.
func (r random) direction() geom.Vec3 {
	for {
		if v := r.inCube(1); v.LenSq() <= 1 {
			return v.Unit()
		}
	}
}

// rotation is uniform among rotations, by the same method in four dimensions.
func (r random) rotation() geom.Quat {
	for {
		if q := (geom.Quat{X: r.within(1), Y: r.within(1), Z: r.within(1), W: r.within(1)}); q.Dot(q) <= 1 {
			return q.Unit()
		}
	}
}
