package strike

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// velocityCache has how bodies moved before physics, which an impact changes. It holds
// for one step, so snapshots leave it out.
type velocityCache struct {
	byIndex rewind.Sparse[bodyVelocity]
	saved   []physics.BodyID
}

type bodyVelocity struct{ centre, velocity, spin geom.Vec3 }

func (s *velocityCache) reset() {
	for _, body := range s.saved {
		s.byIndex.Rows()[body.Index] = bodyVelocity{}
	}
	s.saved = s.saved[:0]
}

// save takes down the bodies that stir.
func (s *velocityCache) save(m *mechanic.Tools) {
	for _, body := range m.Stirred() {
		state, _ := m.World().Body(body) // one that is gone stands still
		*s.byIndex.Use(body.Index), s.saved = bodyVelocity{state.Centre, state.Velocity, state.Spin}, append(s.saved, body)
	}
}

// velocityAt returns that of a body at a point, so many seconds into the step.
func (s *velocityCache) velocityAt(body physics.BodyID, point geom.Vec3, into float64) geom.Vec3 {
	if int(body.Index) >= len(s.byIndex.Rows()) {
		return geom.Vec3{}
	}
	was := &s.byIndex.Rows()[body.Index]
	return was.velocity.Add(was.spin.Cross(point.Sub(was.centre.AddScaled(was.velocity, into))))
}
