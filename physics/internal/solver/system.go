package solver

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/newton"
)

// MaxDirectBodies is the most bodies in an island that is solved directly.
const MaxDirectBodies = newton.MaxBodies

// system states some of a batch's constraints as a problem for package newton. It reads
// their geometry from the manifolds and from the blocks that the kernels have prepared.
type system struct {
	newton.Problem
	bodies []int32 // the solver's row for each body of the problem
	links  []int32

	// These are the stiffnesses of a rigid row: a linear one, and an angular one.
	linear, angular float64

	// A direct pass keeps these: an accumulator for each row, and which links it has solved.
	accumulators []accumulator
	solved       []bool
}

func (s *Solver) beginSystem() {
	y := &s.system
	for _, row := range y.bodies {
		s.members[row].systemIndex = 0
	}
	y.Reset()
	y.bodies, y.links = y.bodies[:0], y.links[:0]
}

// endSystem leaves no trace in the members, whose rows may be others' in the next step.
func (s *Solver) endSystem() { s.beginSystem() }

// include adds a body to the system, unless it is there already or cannot be pushed. It
// reports false if that would take the system past so many bodies.
func (s *Solver) include(row int32, most int) bool {
	y, m := &s.system, &s.members[row]
	if m.batch == 0 || m.systemIndex != 0 {
		return true
	}
	if len(y.bodies) == most {
		return false
	}
	b := &s.Bodies[row]
	m.systemIndex = 1 + y.AddBody(float64(b.Mass[0]), b.inverseInertia())
	y.bodies = append(y.bodies, row)
	return true
}

// gatherSystem grows the system from its bodies, nearest first, along the links that wanted accepts.
func (s *Solver) gatherSystem(most int, wanted func(at int32) bool) {
	y := &s.system
	for next := 0; next < len(y.bodies); next++ { //nolint:intrange // the list grows
		row := y.bodies[next]
		for at, l := range s.linksOf(row) {
			other := l.other(row)
			if index := int(s.members[other].systemIndex); (index == 0 || index > next) && wanted(at) && s.include(other, most) {
				y.links = append(y.links, at)
			}
		}
	}
}

// setRigidity makes rigid rows so many times as stiff as all the bodies are heavy. A solve
// leaves the reciprocal of that, as a share, of each row's speed.
func (y *system) setRigidity(times float64) {
	mass, moment := y.Scales()
	y.linear, y.angular = times*mass, times*moment
}

// motion is a linear and an angular vector in double precision.
type motion struct{ linear, angular geom.Vec3 }

func (m *Motion) wide() motion { return motion{m.Linear(), m.Angular()} }

func (m motion) addScaled(other motion, s float64) motion {
	return motion{m.linear.AddScaled(other.linear, s), m.angular.AddScaled(other.angular, s)}
}

// frame is where a constraint acts, and how its bodies move.
type frame struct {
	a, b                 int8 // in the problem
	armA, armB           geom.Vec3
	axes                 [3]geom.Vec3
	twistAxis            geom.Vec3
	velocityA, velocityB motion
}

func (s *Solver) frameOf(l *link, velocityA, velocityB motion) frame {
	f := frame{a: s.members[l.a].systemIndex - 1, b: s.members[l.b].systemIndex - 1, velocityA: velocityA, velocityB: velocityB}
	if !l.kind.isJoint() {
		m := &s.Manifolds[l.index]
		f.armA, f.armB = m.ArmA.Wide(), m.ArmB.Wide()
		f.axes[0], f.axes[1] = m.Normal.Wide(), m.Tangent.Wide()
		f.axes[2] = f.axes[0].Cross(f.axes[1])
		return f
	}
	b := s.jointBlockOf(l)
	f.armA, f.armB = vecAt(b.ArmA[:], l.place), vecAt(b.ArmB[:], l.place)
	for i := range f.axes {
		f.axes[i] = vecAt(b.Axes[3*i:], l.place)
	}
	if l.kind.hasAngles() {
		f.twistAxis = vecAt(b.TwistAxis[:], l.place)
	}
	return f
}

// along and about are directions of a row: what a unit impulse on it puts on B, at its arm.
func along(force geom.Vec3) motion  { return motion{linear: force} }
func about(torque geom.Vec3) motion { return motion{angular: torque} }

// point returns the direction of a contact's point.
func (f *frame) point(m *Manifold, i int) motion {
	return motion{f.axes[0], f.axes[1].Scale(float64(m.Lever1[i])).AddScaled(f.axes[2], float64(m.Lever2[i]))}
}

// jointRow returns the direction of one of a joint's six rows.
func (f *frame) jointRow(i int) motion {
	switch {
	case i < 3:
		return along(f.axes[i])
	case i == 3:
		return about(f.twistAxis)
	default:
		return about(f.axes[i-3])
	}
}

// value returns the direction in which a joint's value grows.
func (f *frame) value(b *jointBlock, l *link) (direction motion, row int) {
	if l.kind.hasAngles() && b.ValueAxis[1][l.place&7] != 0 {
		row = 3
	}
	return f.jointRow(row), row
}

// cone returns the direction away from the wall of a joint's cone.
func (f *frame) cone(b *jointBlock, at int32) motion {
	return about(f.axes[1].Scale(float64(b.ConeAxis[0][at&7])).AddScaled(f.axes[2], float64(b.ConeAxis[1][at&7])))
}

func (m motion) neg() motion { return motion{m.linear.Neg(), m.angular.Neg()} }

// addRow adds a row in a direction, and returns it with its present speed. The row is
// valid until the next one is added.
func (y *system) addRow(f *frame, direction motion, bound newton.Bound) (r *newton.Row, speed float64) {
	torqueA := f.armA.Cross(direction.linear).Add(direction.angular)
	torqueB := f.armB.Cross(direction.linear).Add(direction.angular)
	y.Rows = append(y.Rows, newton.Row{})
	r = &y.Rows[len(y.Rows)-1]
	r.A, r.B, r.Bound = f.a, f.b, bound
	r.JA = newton.VectorOf(direction.linear.Neg(), torqueA.Neg())
	r.JB = newton.VectorOf(direction.linear, torqueB)
	r.Stiffness = y.linear
	if direction.linear == (geom.Vec3{}) {
		r.Stiffness = y.angular
	}
	speed = direction.linear.Dot(f.velocityB.linear.Sub(f.velocityA.linear))
	return r, speed + torqueB.Dot(f.velocityB.angular) - torqueA.Dot(f.velocityA.angular)
}

// frictionRow is one of the five rows of a contact's friction.
type frictionRow struct {
	*newton.Row
	impulse int // which of the contact's it is
	speed   float64
}

// addFriction adds the rows of a contact's friction, and calls set with each. Their limits
// follow the rows from firstNormal on, which are those of the listed points.
func (s *Solver) addFriction(f *frame, l *link, firstNormal int, points []uint8, set func(frictionRow)) {
	y := &s.system
	for impulse := rollImpulse; impulse < contactImpulses; impulse++ {
		if s.frictionAt(l, impulse, 0)+s.frictionAt(l, impulse, 1) == 0 {
			continue
		}
		direction, bound := about(f.axes[0]), newton.Interval
		switch {
		case impulse < twistImpulse:
			direction, bound = about(f.axes[1+impulse-rollImpulse]), newton.Disc
		case impulse > twistImpulse:
			direction, bound = along(f.axes[1+impulse-slideImpulse]), newton.Disc
		}
		r, speed := y.addRow(f, direction, bound)
		r.FirstNormal, r.Normals = int32(firstNormal), uint8(len(points))
		for i, point := range points {
			r.Friction[i] = s.frictionAt(l, impulse, int(point))
		}
		set(frictionRow{r, impulse, speed})
	}
}

// frictionAt returns how much of one of friction's impulses a unit normal impulse at a point allows.
func (s *Solver) frictionAt(l *link, impulse, point int) float64 {
	switch m := &s.Manifolds[l.index]; {
	case impulse < twistImpulse:
		return float64(m.Rolling)
	case impulse > twistImpulse:
		return float64(m.Friction)
	default:
		return float64(s.contactBlockOf(l).TwistFriction[point][l.place&7])
	}
}
