package physics

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/physics/internal/solver"
)

// version1 reads past the fields that only version 1 of a snapshot has. They were working
// state of the solver of that release, and say nothing about the bodies or the joints.
type version1 struct{ *codec.Coder }

// version1JointImpulses is how many numbers a joint's warm start had. Its rows were other
// ones, so a joint starts cold.
const version1JointImpulses = 22

func (v version1) skipInt() (value int64) {
	if v.Version() == 1 {
		codec.Int(v.Coder, &value)
	}
	return value
}

func (v version1) skipFloats(count int) {
	for i := 0; i < count && v.Version() == 1; i++ {
		v.Float(new(float64))
	}
}

// skipBodyRef skips a flag, and a body's id if the flag is set.
func (v version1) skipBodyRef() {
	if v.skipInt() != 0 {
		new(BodyID).code(v.Coder)
	}
}

// migrateManifold turns the impulses of one substep, which version 1 stored, into forces.
func (w *World) migrateManifold(m *solver.Manifold) {
	rate := float64(w.leastSubsteps) / w.dt
	for _, impulses := range [][]float32{m.NormalForce[:], m.FrictionForce[:]} {
		for i, impulse := range impulses {
			impulses[i] = float32(geom.Clamp(float64(impulse)*rate, -maxSetting*maxSetting, maxSetting*maxSetting))
		}
	}
}
