package strike

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// velocityCache has the bodies' velocities from before physics, since an impact changes them. It is
// good for one step, so snapshots leave it out.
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

// save notes the velocities of the bodies that are awake.
func (s *velocityCache) save(m *mechanic.Tools) {
	for _, body := range m.Stirred() {
		state, _ := m.World().Body(body) // A body that is gone counts as still.
		*s.byIndex.Use(body.Index) = bodyVelocity{state.Centre, state.Velocity, state.Spin}
		s.saved = append(s.saved, body)
	}
}

// velocityAt returns the velocity that a body had at a point, at a time within the step.
func (s *velocityCache) velocityAt(body physics.BodyID, point geom.Vec3, into float64) geom.Vec3 {
	if int(body.Index) >= len(s.byIndex.Rows()) {
		return geom.Vec3{}
	}
	was := &s.byIndex.Rows()[body.Index]
	return was.velocity.Add(was.spin.Cross(point.Sub(was.centre.AddScaled(was.velocity, into))))
}
