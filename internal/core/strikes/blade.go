package strikes

import (
	"cmp"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
)

// rounding keeps a speed or an angle that is meant to be at a limit within it.
const rounding = 1e-6

func withDefaults(e strike.Edge) strike.Edge {
	e.Radius, e.MinSpeed = cmp.Or(e.Radius, 0.02), cmp.Or(e.MinSpeed, 1.2)
	return e
}

type blade struct {
	strike.Edge
	frame geom.Pose // of the capsule in the body's frame, at scale 1

	touching []physics.BodyID // met, and not come clear of
	sweptAt  uint64           // the number of the last step that swept it
}

func (b *blade) build() {
	b.frame = geom.Pose{Position: b.From.Lerp(b.To, 0.5), Rotation: geom.QuatBetween(geom.V(0, 1, 0), b.To.Sub(b.From).Unit())}
}
