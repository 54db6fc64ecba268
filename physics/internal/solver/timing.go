package solver

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// softness turns a constraint into a stiff, damped spring, so that an error C is corrected
// without shaking (Erin Catto's soft constraints). With m the row's effective mass:
//
//	λ' = impulseScale·λ − massScale·m·(Ċ + biasRate·C)
type softness struct{ biasRate, massScale, impulseScale float32 }

// newSoftness is for a spring whose frequency is a share of the substep rate.
func newSoftness(share, dampingRatio, substep float64) softness {
	turn := geom.Mul(2*math.Pi, share) // ωh
	drag := geom.Mul(2, dampingRatio) + turn
	leak := 1 / (1 + geom.Mul(turn, drag))
	// The position pass holds half of a substep's impulse, so it leaks twice the share of that.
	return softness{float32(turn / drag / substep), float32(1 - leak), float32(1 - geom.Mul(2, leak))}
}

// params are the same in every lane.
type params struct {
	Substep, HalfSubstep, Rate lane // s, s and 1/s
	TimeLeft                   lane // s until the step ends

	BiasRate, MassScale, ImpulseScale lane // the softness of contacts
	MaxBias                           lane // m/s, negative: the fastest push out of an overlap
	MaxJointBias                      lane // m/s or rad/s
}

// timing is all that follows from a batch's number of substeps.
type timing struct {
	substeps      int
	step, substep float64 // s

	// The kernels' parameters differ only in the softness of contacts, which can be
	// stiffer against a body that cannot yield.
	free, anchored                   params
	softJoint, loneJoint, chainJoint softness

	// correctionPeriod is the number of substeps from one correction of a direct solve to the next.
	correctionPeriod int
}

func (t *timing) set(substeps int) {
	if substeps == t.substeps {
		return
	}
	h := t.step / float64(substeps)
	t.substeps, t.substep = substeps, h
	withContacts := func(share float64) params {
		soft := newSoftness(share, tuning.ContactDampingRatio, h)
		return params{
			Substep: every(h), HalfSubstep: every(h / 2), Rate: every(1 / h),
			BiasRate: every(float64(soft.biasRate)), MassScale: every(float64(soft.massScale)), ImpulseScale: every(float64(soft.impulseScale)),
			MaxBias: every(-tuning.MaxPushSpeed), MaxJointBias: every(tuning.MaxJointCorrection),
		}
	}
	t.free = withContacts(tuning.ContactHertzShare)
	t.anchored = withContacts(tuning.AnchoredHertzShare)
	t.softJoint = newSoftness(tuning.JointHertzShare, tuning.JointDampingRatio, h)
	t.correctionPeriod = max(int(1/(tuning.SubstepRate*h)), 1)
	t.chainJoint = softness{float32(min(tuning.ChainJointBias, 0.5/h)), 1, 1}
	t.loneJoint = softness{float32(min(tuning.RigidJointBias, 0.5/h)), 1, 1}
}
