package strikes

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// motions has how bodies moved before physics, which an impact changes. It holds
// for one step, so snapshots leave it out.
type motions struct {
	byIndex rewind.Sparse[motion]
	noted   []physics.BodyID
}

type motion struct{ centre, velocity, spin geom.Vec3 }

func (s *motions) forget() {
	for _, body := range s.noted {
		s.byIndex.Rows()[body.Index] = motion{}
	}
	s.noted = s.noted[:0]
}

// note takes down the bodies that stir.
func (s *motions) note(m *mechanic.Tools) {
	for _, body := range m.Stirred() {
		state, _ := m.World().Body(body) // one that is gone stands still
		*s.byIndex.Use(body.Index), s.noted = motion{state.Centre, state.Velocity, state.Spin}, append(s.noted, body)
	}
}

// velocityAt returns that of a body at a point, so many seconds into the step.
func (s *motions) velocityAt(body physics.BodyID, point geom.Vec3, into float64) geom.Vec3 {
	if int(body.Index) >= len(s.byIndex.Rows()) {
		return geom.Vec3{}
	}
	was := &s.byIndex.Rows()[body.Index]
	return was.velocity.Add(was.spin.Cross(point.Sub(was.centre.AddScaled(was.velocity, into))))
}
