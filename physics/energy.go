package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/joint"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Sweeps that have not converged can leave bodies with more energy than they came with,
// mostly just after an impact on something jointed. So the books are checked: a group of
// bodies that pushed on each other, and that nothing drives, gives back what it has gained.

func (b *body) energy(velocity, spin geom.Vec3, rotation geom.Quat) float64 {
	if b.lumpy {
		spin = rotation.Mul(b.principal).Unrotate(spin)
	}
	return geom.Mul(0.5, geom.Mul(b.mass, velocity.LenSq())+spin.Dot(spin.Mul(b.moments)))
}

// gain returns the kinetic energy that a body has won in this step, less the work of forces.
// Its ballast counts, since that is settled only later.
func (b *body) gain() float64 {
	work := geom.Mul(b.mass, b.acceleration.Dot(b.path.Move)) + b.torque.Dot(b.path.Turn)
	return geom.Mul(b.heaviness(), b.energy(b.velocity, b.spin, b.endRotation)-b.energy(b.firstVelocity, b.firstSpin, b.pose.Rotation)) - work
}

// audit checks the groups of the bodies that gained energy while they were pushed.
func (w *World) audit() {
	w.walk.begin()
	for i := range w.workers {
		k := &w.workers[i]
		for _, b := range k.suspects {
			if !w.walk.has(b) {
				w.auditGroup(b)
			}
		}
		k.suspects = k.suspects[:0]
	}
}

func (w *World) auditGroup(first *body) {
	group, anchored, ok := w.closedGroup(first)
	if !ok {
		return
	}
	sortByAge(group)
	var gain, mass, spare float64
	var drift geom.Vec3 // which is left alone if it can be, to keep the momentum
	for _, b := range group {
		inert := b.mass + b.ballast
		gain, mass, drift = gain+b.gain(), mass+inert, drift.AddScaled(b.velocity, inert)
	}
	if gain <= 0 {
		return
	}
	drift = drift.Scale(1 / mass)
	for _, b := range group {
		spare += geom.Mul(b.heaviness(), b.energy(b.velocity.Sub(drift), b.spin, b.endRotation))
	}
	if anchored || gain > spare {
		drift, spare = geom.Vec3{}, spare+geom.Mul(mass/2, drift.LenSq())
	}
	keep := math.Sqrt(1 - min(gain/(spare+math.SmallestNonzeroFloat32), 1))
	for _, b := range group {
		b.velocity, b.spin = drift.Lerp(b.velocity, keep), b.spin.Scale(keep)
	}
}

// closedGroup returns the bodies that pushed on each other in this step, and whether they
// pushed on something fixed. It is not ok if they are too many, or energy can come in.
func (w *World) closedGroup(first *body) (group []*body, anchored, ok bool) {
	walk := &w.walk
	start, jointed := len(walk.bodies), false
	walk.add(first)
	ok = true
	meet := func(other *body) {
		switch {
		case other == nil || other.row == 0:
			anchored = true
		case other.motion == Kinematic:
			anchored, ok = true, ok && other.stride == 0
		case walk.has(other):
			ok = ok && other.walked >= walk.mark+uint64(start)
		default:
			walk.add(other)
		}
	}
	for next := start; next < len(walk.bodies); next++ {
		if len(w.jointSet.Bodies) == 0 && (!ok || len(walk.bodies)-start > tuning.MaxAudited) {
			return nil, false, false // a later walk that runs into this part is not ok either
		}
		b := walk.bodies[next]
		for _, c := range w.contactsOf(b) {
			if c.pushed {
				meet(c.other(b))
			}
		}
		for _, l := range b.joints {
			jointed, ok = true, ok && l.Kind != joint.Drive && l.Hertz == 0 && (l.MotorSpeed == 0 || l.MotorForce == 0)
			meet(l.other(b))
		}
	}
	group = walk.bodies[start:]
	return group, anchored, ok && (jointed || len(group) <= tuning.MaxAudited)
}
