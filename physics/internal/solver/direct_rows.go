package solver

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/newton"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// These state the rows of contacts and joints for a direct pass.

// given returns what a constraint's row has given in this substep before the pass.
func (d directPass) given(a accumulator) float64 {
	if d.stage == velocityPass {
		return float64(a.sign * (*a.first + *a.half))
	}
	return float64(a.sign * *a.half)
}

// expected returns what a row came to in the same pass of the last substep. The two passes
// ask for different things, so that is a better guess than what it has given in this one.
func (d directPass) expected(a accumulator) float64 {
	switch {
	case d.stage == velocityPass:
		return float64(2 * a.sign * *a.half)
	case d.substep > 0:
		return float64(a.sign * *a.first)
	default:
		return float64(a.sign * *a.half)
	}
}

// hold makes the last row a rigid one that wants to bring speed to zero.
func (d directPass) hold(r *newton.Row, a accumulator, given, speed float64) {
	r.Given, r.Expected = given, d.expected(a)
	r.Base = geom.Mul(directMemory, given) - geom.Mul(r.Stiffness, speed)
	d.accumulators = append(d.accumulators, a)
}

// apart reports whether a gap is open in the velocity pass, and the position pass did not have to hold it.
func (d directPass) apart(a accumulator, gap float64) bool {
	return d.stage == velocityPass && gap > 0 && a.sign**a.first <= 0
}

// idle reports whether a unilateral row can be left out, since it has given nothing and will give nothing.
func (d directPass) idle(a accumulator, gap float64) bool { return d.apart(a, gap) && d.given(a) <= 0 }

// holdGap makes the last row one that keeps a gap from closing, with the biases that the kernels use.
func (d directPass) holdGap(r *newton.Row, a accumulator, speed, gap, biasRate, maxBias float64) {
	speed += max(gap, 0) / d.timing.substep
	switch {
	case d.apart(a, gap):
		speed = farOff
	case d.stage == positionPass:
		// An overlap that cannot be undone, such as one of a wedged body, must not take endless force.
		bias := min(geom.Mul(max(-gap, 0), biasRate), maxBias)
		r.Optional = geom.Mul(r.Stiffness, bias)
		r.Limit = r.Stiffness / directRigidity * tuning.MaxPushAcceleration * d.timing.substep / 2
		speed -= bias
	}
	d.hold(r, a, max(d.given(a), 0), min(speed, farOff))
}

// farOff, in m/s, is a speed of parting that no solve will overcome.
const farOff = 1e5

func (d directPass) addContact(f *frame, l *link) {
	m, b, lane := &d.Manifolds[l.index], d.contactBlockOf(l), l.place&7
	at := func(impulse int) accumulator { return accumulator{&b.First[impulse][lane], &b.Half[impulse][lane], 1} }
	var points [4]uint8
	firstNormal, count := len(d.Rows), 0
	for i := range m.points() {
		if gap := float64(b.Gap[i][lane]); !d.idle(at(i), gap) {
			r, speed := d.addPoint(m, i)
			d.holdGap(r, at(i), speed, gap, tuning.DirectContactBias, tuning.MaxPushSpeed)
			points[count] = uint8(i)
			count++
		}
	}
	idle := count == 0
	for impulse := rollImpulse; idle && impulse < contactImpulses; impulse++ {
		idle = d.given(at(impulse)) == 0
	}
	if idle {
		return
	}
	for impulse := rollImpulse; impulse < contactImpulses; impulse++ {
		if impulse == slideImpulse && (l.kind == shiftingContacts || l.kind == kinematicContacts) {
			d.shiftCentre(f, l)
		}
		if r, speed := d.addFriction(l, impulse, normalRows{firstNormal, points[:count]}); r != nil {
			d.hold(r, at(impulse), d.given(at(impulse)), speed)
			r.Base += geom.Mul(1-directMemory, r.Given) // friction is bounded, and must not creep
		}
	}
}

// shiftCentre makes the next rows act where a contact's centre has travelled to.
func (d directPass) shiftCentre(f *frame, l *link) {
	m, b, lane := &d.Manifolds[l.index], d.contactBlockOf(l), l.place&7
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
	at := func(impulse int, sign float32) accumulator {
		return accumulator{&b.First[impulse][lane], &b.Half[impulse][lane], sign}
	}
	rows, _ := l.kind.usage()
	for i := range rows {
		if b.Locked[i][lane] != 0 {
			r, speed := d.addRow(f.jointRow(i), newton.Unbounded)
			if d.stage == positionPass {
				speed += of(&b.Bias[i])
			}
			d.hold(r, at(i, 1), d.given(at(i, 1)), speed)
		}
	}

	valueRow := b.valueRow(l)
	value := f.jointRow(valueRow)
	limit := func(direction direction, a accumulator, gap, curvature float64) {
		if gap < unlimited/2 && !d.idle(a, gap) {
			r, speed := d.addRow(direction, newton.Pushing)
			if d.stage == positionPass {
				speed += curvature
			}
			d.holdGap(r, a, speed, gap, of(&b.BiasRate), tuning.MaxJointCorrection)
		}
	}
	limit(value, at(limitImpulse, 1), of(&b.LowGap), of(&b.Bias[valueRow]))
	limit(value.neg(), at(limitImpulse, -1), of(&b.HighGap), -of(&b.Bias[valueRow]))
	if l.kind.hasAngles() {
		limit(f.cone(b, lane), at(coneImpulse, 1), of(&b.ConeGap), 0)
	}
	if l.kind == poweredJoints {
		d.addPower(b, lane, 0, value, of(&b.ValueMass), of(&b.MotorSpeed))
		for i := range 2 * int(b.Swings[lane]) {
			d.addPower(b, lane, 1+i, f.jointRow(4+i), of(&b.SwingMass[i]), 0)
		}
	}
	d.addGeometricStiffness(f, b, l)
}

// addPower adds the spring and the motor of one of a joint's freedoms.
func (d directPass) addPower(b *jointBlock, lane int32, freedom int, direction direction, mass, motorSpeed float64) {
	if b.Stiffness[lane] > 0 {
		a := accumulator{&b.First[springImpulse+freedom][lane], &b.Half[springImpulse+freedom][lane], 1}
		r, speed := d.addRow(direction, newton.Unbounded)
		r.Given = float64(*a.half)
		r.Stiffness = mass * max(float64(b.Damping[lane]), 1e-12)
		r.Base = geom.Mul(-mass*float64(b.Stiffness[lane]), float64(b.Stretch[freedom][lane])) - geom.Mul(r.Stiffness, speed)
		d.accumulators = append(d.accumulators, a)
	}
	if b.MaxMotor[lane] > 0 {
		a := accumulator{&b.First[motorImpulse+freedom][lane], &b.Half[motorImpulse+freedom][lane], 1}
		r, speed := d.addRow(direction, newton.Interval)
		r.Limit = float64(b.MaxMotor[lane])
		d.hold(r, a, float64(*a.half), speed-motorSpeed)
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
	impulse := vecAt(b.Half[:3], lane)
	if b.valueRow(l) == 0 {
		impulse.X += float64(b.Half[limitImpulse][lane])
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
