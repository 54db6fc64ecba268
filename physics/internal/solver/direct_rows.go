package solver

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/newton"
)

// These state the rows of contacts and joints for a direct pass.

func accumulatorOf(first, half []lane, impulse int, at int32) accumulator {
	return accumulator{first: &first[impulse][at&7], half: &half[impulse][at&7], sign: 1}
}

// last returns a row's impulse in the pass before, or for a position pass the mean of the two before.
func (d directPass) last(a accumulator) float64 {
	if d.stage == velocityPass {
		return float64(a.sign * *a.first)
	}
	return float64(a.sign * *a.half)
}

// hold makes the last row a rigid one that wants to bring speed to zero.
func (d directPass) hold(r *newton.Row, a accumulator, last, speed float64) {
	r.Expected = last
	r.Base = geom.Mul(directMemory, last) - geom.Mul(r.Stiffness, speed+a.curvature)
	d.accumulators = append(d.accumulators, a)
}

// apart reports whether a gap is open in the velocity pass, and the position pass did not have
// to hold it. Its row is then left out, or the body would arrive slowed.
func (d directPass) apart(a accumulator, gap float64) bool {
	return d.stage == velocityPass && gap > 0 && d.last(a) <= 0
}

// holdGap makes the last row one that lets an open gap close exactly, and keeps an overlap from growing.
func (d directPass) holdGap(r *newton.Row, a accumulator, speed, gap float64) {
	speed += max(gap, 0) / d.timing.substep
	d.hold(r, a, max(d.last(a), 0), min(speed, farOff))
}

// farOff, in m/s, is a speed of parting that no solve will overcome.
const farOff = 1e5

func (d directPass) addContact(f *frame, l *link) {
	m := &d.Manifolds[l.index]
	b := d.contactBlockOf(l)
	lane := l.place & 7
	at := func(impulse int) accumulator { return accumulatorOf(b.First[:], b.Half[:], impulse, lane) }
	var points [4]uint8
	firstNormal, count := len(d.Rows), 0
	for i := range m.points() {
		if gap := float64(b.Gap[i][lane]); !d.apart(at(i), gap) {
			r, speed := d.addPoint(m, i)
			d.holdGap(r, at(i), speed, gap)
			points[count] = uint8(i)
			count++
		}
	}
	if count == 0 {
		return
	}
	for impulse := rollImpulse; impulse < contactImpulses; impulse++ {
		if impulse == slideImpulse && (l.kind == shiftingContacts || l.kind == kinematicContacts) {
			d.shiftCentre(f, l)
		}
		if r, speed := d.addFriction(l, impulse, normalRows{firstNormal, points[:count]}); r != nil {
			d.hold(r, at(impulse), d.last(at(impulse)), speed)
			r.Base += geom.Mul(1-directMemory, r.Expected) // friction is bounded, and must not creep
		}
	}
}

// shiftCentre makes the next rows act where a contact's centre has travelled to.
func (d directPass) shiftCentre(f *frame, l *link) {
	m := &d.Manifolds[l.index]
	b := d.contactBlockOf(l)
	lane := l.place & 7
	shift := &b.Shift
	if d.stage == positionPass {
		shift = &b.NextShift
	}
	travel := f.axes[1].Scale(float64(shift[0][lane])).AddScaled(f.axes[2], float64(shift[1][lane]))
	f.armA = f.armA.AddScaled(travel, float64(m.ShiftsA))
	f.armB = f.armB.AddScaled(travel, -float64(m.ShiftsB))
	d.addConstraint(f)
}

func (d directPass) addJoint(f *frame, l *link) {
	b, lane := d.jointBlockOf(l), l.place&7
	of := func(field *[8]float32) float64 { return float64(field[lane]) }
	curved := d.curvatureShare(l)
	rows, _ := l.kind.usage()
	for i := range rows {
		if b.Locked[i][lane] != 0 {
			r, speed := d.addRow(f.jointRow(i), newton.Unbounded)
			a := accumulatorOf(b.First[:], b.Half[:], i, lane)
			a.curvature = geom.Mul(curved, of(&b.Bias[i]))
			d.hold(r, a, d.last(a), speed)
		}
	}
	for _, limit := range b.limits(f, l) {
		a := accumulatorOf(b.First[:], b.Half[:], limit.impulse, lane)
		a.sign, a.curvature = limit.sign, geom.Mul(curved, limit.curvature)
		if limit.gap < unlimited/2 && !d.apart(a, limit.gap) {
			r, speed := d.addRow(limit.direction, newton.Pushing)
			d.holdGap(r, a, speed, limit.gap)
		}
	}
	if l.kind == poweredJoints {
		d.addPower(b, lane, 0, f.jointRow(b.valueRow(l)), of(&b.ValueMass), of(&b.MotorSpeed))
		for i := range 2 * int(b.Swings[lane]) {
			d.addPower(b, lane, 1+i, f.jointRow(4+i), of(&b.SwingMass[i]), 0)
		}
	}
	d.addGeometricStiffness(f, b, l)
}

// curvatureShare returns how much of a joint's Bias a pass heeds. With no rate of correction that
// is only the curvature, which the position pass needs. It comes from the spins that the substep
// began with, so it fades out where those turn a body too far to be trusted.
func (d directPass) curvatureShare(l *link) float64 {
	if d.stage == velocityPass {
		return 0
	}
	spinSquare := max(d.Bodies[l.a].Start.Angular().LenSq(), d.Bodies[l.b].Start.Angular().LenSq())
	excess := spinSquare * (d.timing.substep / trustedTurn) * (d.timing.substep / trustedTurn)
	return 1 / (1 + geom.Mul(excess*excess, excess))
}

// trustedTurn is the turn in a substep, in rad, at which half of the curvature is left.
const trustedTurn = 0.4

// addDrive adds the impulses that a drive's kernel has found in this pass.
func (d directPass) addDrive(f *frame, l *link) {
	b, lane := d.jointBlockOf(l), l.place&7
	for i := range 6 {
		r, _ := d.addRow(f.jointRow(i), newton.Unbounded)
		r.Stiffness, r.Base = 0, float64(b.First[i][lane])
		if d.stage == velocityPass {
			r.Base = geom.Mul(2, float64(b.Half[i][lane])) - r.Base
		}
		d.accumulators = append(d.accumulators, accumulator{})
	}
}

// addPower adds the spring and the motor of one of a joint's freedoms.
func (d directPass) addPower(b *jointBlock, lane int32, freedom int, direction direction, mass, motorSpeed float64) {
	if b.Stiffness[lane] > 0 {
		a := accumulatorOf(b.First[:], b.Half[:], springImpulse+freedom, lane)
		r, speed := d.addRow(direction, newton.Unbounded)
		r.Stiffness = mass * max(float64(b.Damping[lane]), 1e-12)
		r.Base = geom.Mul(-mass*float64(b.Stiffness[lane]), float64(b.Stretch[freedom][lane])) - geom.Mul(r.Stiffness, speed)
		d.accumulators = append(d.accumulators, a)
	}
	if b.MaxMotor[lane] > 0 {
		a := accumulatorOf(b.First[:], b.Half[:], motorImpulse+freedom, lane)
		r, speed := d.addRow(direction, newton.Interval)
		r.Limit = float64(b.MaxMotor[lane])
		d.hold(r, a, d.last(a), speed-motorSpeed)
	}
}

// addGeometricStiffness keeps a light link under great tension from whipping.
//
// A force F at an arm r resists the body's turning with the stiffness F·r, and a rope of
// length ℓ resists its ends' swinging with F/ℓ. A substep treats that explicitly, which is
// stable only while stiffness·h² is less than a few times the inertia. The substeps are
// chosen so that it is, but a chain that snaps taut can take any force. So the part that is
// over is treated implicitly, which damps it (Tournier et al. 2015; Andrews et al. 2017).
func (d directPass) addGeometricStiffness(f *frame, b *jointBlock, l *link) {
	lane := l.place & 7
	last := &b.Half
	if d.stage == velocityPass {
		last = &b.First
	}
	impulse := vecAt(last[:3], lane)
	if b.valueRow(l) == 0 {
		impulse.X += float64(last[limitImpulse][lane])
	}
	force := f.axes[0].Scale(impulse.X).AddScaled(f.axes[1], impulse.Y).AddScaled(f.axes[2], impulse.Z)
	if force == (geom.Vec3{}) {
		return
	}
	pull := geom.Mul(force.Len(), d.timing.substep) // F·h²/2
	if b.Radial[lane] != 0 {
		stiffness := 2 * pull / max(d.joints[l.index].separation.Len(), 1e-6)
		for _, axis := range acrossOf(force) {
			response := d.Response(f.a, f.armA, axis, geom.Vec3{}) + d.Response(f.b, f.armB, axis, geom.Vec3{})
			d.addDamper(along(axis), stiffness, response)
		}
	}
	d.dampTurning(f.a, &f.velocityA, force, geom.Mul(pull, f.armA.Len()))
	d.dampTurning(f.b, &f.velocityB, force, geom.Mul(pull, f.armB.Len()))
}

// explicitStiffness is the most that a stiffness times its response is left to the substep.
const explicitStiffness = 0.25

// dampTurning adds a body's geometric stiffness about the two axes across a force.
func (d directPass) dampTurning(body int8, velocity *motion, force geom.Vec3, stiffness float64) {
	if _, most := d.MostResponses(body, geom.Vec3{}); stiffness*most <= explicitStiffness {
		return
	}
	d.addConstraint(&frame{a: newton.Fixed, b: body, velocityB: *velocity})
	for _, axis := range acrossOf(force) {
		d.addDamper(about(axis), stiffness, d.Response(body, geom.Vec3{}, geom.Vec3{}, axis))
	}
}

// addDamper adds a row for the part of a stiffness that the substep cannot take, if there is any.
func (d directPass) addDamper(direction direction, stiffness, response float64) {
	if excess := stiffness - explicitStiffness/response; excess > 0 {
		r, speed := d.addRow(direction, newton.Unbounded)
		r.Stiffness = geom.Mul(0.5, excess)
		r.Base = geom.Mul(-r.Stiffness, speed)
		d.accumulators = append(d.accumulators, accumulator{})
	}
}

// acrossOf returns two unit vectors at right angles to a vector and to each other.
func acrossOf(v geom.Vec3) [2]geom.Vec3 {
	across := v.Perpendicular()
	return [2]geom.Vec3{across, v.Unit().Cross(across)}
}
