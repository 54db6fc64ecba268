package solver

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/newton"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// correction undoes a share of the errors of an island that is solved directly. It moves the
// bodies and leaves their speeds alone, which is known as post-stabilisation or split impulses.
// The move d is the least, weighted by mass, for which
//
//	J·d = −share·C on a locked row, and
//	J·d ≥ −share·C on a row that overlaps, while the gaps that are open do not close past zero.
//
// It is solved for as the velocity d/h, with h the substep, so that its rows are those of a pass.
type correction struct{ directPass }

// An error is left alone up to these, in m and in rad.
const (
	linearSlop  = 2e-7
	angularSlop = 2e-6
)

// mostCorrectionTurn, in rad, is the most that one correction turns a body, since it takes the arms as straight lines.
const mostCorrectionTurn = 0.1

// solve follows the position pass, of whose bodies the system must still consist.
func (c correction) solve() {
	if c.substep%c.timing.correctionPeriod != 0 {
		return
	}
	worst := c.worstError()
	if worst == 0 {
		return
	}
	c.RemoveConstraints()
	for _, at := range c.includedLinks {
		l := &c.batch.links[at]
		if l.kind == driveJoints {
			continue
		}
		c.frame.velocityA.set(&c.Bodies[l.a].Velocity)
		c.frame.velocityB.set(&c.Bodies[l.b].Velocity)
		if f := c.frameOf(l); l.kind.isJoint() {
			c.addJoint(f, l)
		} else {
			c.addContact(l)
		}
	}
	// A taut chain can be shortened, to first order, by spinning a light link without end. Inertia
	// in proportion to the error stands for the second order, as in the Levenberg-Marquardt method.
	c.AddInertia(worst)
	c.solveWithinBudget()
	c.move()
}

// worstError returns the greatest error, in m, or 0 if all are within their slop.
func (c correction) worstError() (worst float64) {
	note := func(err float32, angular bool) {
		switch size := math.Abs(float64(err)); {
		case !angular && size > linearSlop:
			worst = max(worst, size)
		case angular && size > angularSlop:
			worst = max(worst, linearSlop)
		}
	}
	for _, at := range c.includedLinks {
		l := &c.batch.links[at]
		lane := l.place & 7
		switch {
		case l.kind == driveJoints:
		case l.kind.isJoint():
			b := c.jointBlockOf(l)
			rows, _ := l.kind.usage()
			for i := range rows {
				note(b.Error[i][lane]*b.Locked[i][lane], i >= 3)
			}
			note(min(b.LowGap[lane], b.HighGap[lane], 0), b.valueRow(l) >= 3)
			if l.kind.hasAngles() {
				note(min(b.ConeGap[lane], 0), true)
			}
		default:
			gaps := &c.contactBlockOf(l).Gap
			note(min(gaps[0][lane], gaps[1][lane], gaps[2][lane], gaps[3][lane], 0), false)
		}
	}
	return worst
}

// speedFor returns the speed at which one substep undoes as much of an error as a rate and a greatest speed do between two corrections.
func (c correction) speedFor(err, rate, most float64) float64 {
	period := float64(c.timing.correctionPeriod)
	return geom.Mul(geom.Clamp(err*min(rate, 1/(period*c.timing.substep)), -most, most), period)
}

// holdGap makes a row push an overlap out, or keep a gap from closing. speed is that of the position pass.
func (c correction) holdGap(r *newton.Row, speed, gap, rate, most float64) {
	speed += max(gap, 0) / c.timing.substep
	speed = max(speed, 0) + c.speedFor(min(gap, 0), rate, most)
	r.Base = geom.Mul(-r.Stiffness, min(speed, farOff))
}

func (c correction) addContact(l *link) {
	m := &c.Manifolds[l.index]
	b := c.contactBlockOf(l)
	lane := l.place & 7
	for i := range m.points() {
		r, speed := c.addPoint(m, i)
		c.holdGap(r, speed, float64(b.Gap[i][lane]), tuning.ContactCorrectionRate, tuning.MaxPushSpeed)
	}
}

func (c correction) addJoint(f *frame, l *link) {
	b, lane := c.jointBlockOf(l), l.place&7
	rows, _ := l.kind.usage()
	for i := range rows {
		if b.Locked[i][lane] != 0 {
			r, _ := c.addRow(f.jointRow(i), newton.Unbounded)
			r.Base = geom.Mul(-r.Stiffness, c.speedFor(float64(b.Error[i][lane]), tuning.JointCorrectionRate, tuning.MaxJointCorrection))
		}
	}
	for _, limit := range b.limits(f, l) {
		if limit.gap < unlimited/2 {
			r, speed := c.addRow(limit.direction, newton.Pushing)
			c.holdGap(r, speed+limit.curvature, limit.gap, tuning.JointCorrectionRate, tuning.MaxJointCorrection)
		}
	}
}

// move applies the result. If that is too far for any body, as in a wedge, all of it is scaled down.
func (c correction) move() {
	h := c.timing.substep
	mostSpeed := 2 * tuning.MaxJointCorrection * float64(c.timing.correctionPeriod)
	excess := 1.0
	for i := range c.includedBodies {
		linear, angular := c.Change(i)
		excess = max(excess, linear.Len()/mostSpeed, angular.Len()*h/mostCorrectionTurn)
	}
	for i, row := range c.includedBodies {
		linear, angular := c.Change(i)
		turn := angular.Scale(h / excess)
		c.Bodies[row].Moved.add(linear.Scale(h/excess), turn)
		if c.members[row].rotor != 0 {
			c.turnRotor(row, geom.QuatFromRotationVector(turn))
		}
	}
	for _, at := range c.includedLinks {
		if l := &c.batch.links[at]; !l.kind.isJoint() && c.pushes(l) {
			c.contactBlockOf(l).markPushed(l.place & 7)
		}
	}
}

// pushes reports whether the correction has moved either body of a contact.
func (c correction) pushes(l *link) bool {
	for _, row := range [2]int32{l.a, l.b} {
		if index := c.members[row].systemIndex; index != 0 {
			if linear, _ := c.Change(int(index - 1)); linear != (geom.Vec3{}) {
				return true
			}
		}
	}
	return false
}
