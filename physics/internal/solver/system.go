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
	includedBodies []int32 // the solver's row for each body of the problem
	includedLinks  []int32

	// These are the stiffnesses of a rigid row: a linear one, and an angular one.
	linear, angular float64

	// These are of the last constraint: the stiffnesses of its rows, and how B moves against A there.
	linearHere, angularHere float64
	relative                motion
	frame                   frame

	// A direct pass keeps these: an accumulator for each row, and which links it has solved.
	accumulators []accumulator
	solved       []bool
}

func (s *Solver) beginSystem() {
	y := &s.system
	for _, row := range y.includedBodies {
		s.members[row].systemIndex = 0
	}
	y.Reset()
	y.includedBodies, y.includedLinks = y.includedBodies[:0], y.includedLinks[:0]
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
	if len(y.includedBodies) == most {
		return false
	}
	b := &s.Bodies[row]
	m.systemIndex = 1 + y.AddBody(float64(b.Mass[0]), (*Vec)(b.Mass[1:4]).Wide(), (*Vec)(b.Mass[4:7]).Wide())
	y.includedBodies = append(y.includedBodies, row)
	return true
}

// gatherSystem grows the system from its bodies, nearest first, along the links that wanted accepts.
func (s *Solver) gatherSystem(most int, wanted func(at int32) bool) {
	y := &s.system
	for next := 0; next < len(y.includedBodies); next++ { //nolint:intrange // the list grows
		row := y.includedBodies[next]
		for at, l := range s.linksOf(row) {
			other := l.other(row)
			if index := int(s.members[other].systemIndex); (index == 0 || index > next) && wanted(at) && s.include(other, most) {
				y.includedLinks = append(y.includedLinks, at)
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

func (m *motion) set(from *Motion) { m.linear, m.angular = from.Linear(), from.Angular() }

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

// frameOf begins a link's constraint. The velocities of the system's frame must be those of its bodies.
func (s *Solver) frameOf(l *link) *frame {
	f := &s.system.frame
	f.a, f.b = s.members[l.a].systemIndex-1, s.members[l.b].systemIndex-1
	if l.kind.isJoint() {
		b := s.jointBlockOf(l)
		f.armA, f.armB = vecAt(b.ArmA[:], l.place), vecAt(b.ArmB[:], l.place)
		for i := range f.axes {
			f.axes[i] = vecAt(b.Axes[3*i:], l.place)
		}
		f.twistAxis = f.axes[0]
		if l.kind.hasAngles() && l.kind != driveJoints {
			f.twistAxis = vecAt(b.TwistAxis[:], l.place)
		}
	} else {
		m := &s.Manifolds[l.index]
		f.armA, f.armB = m.ArmA.Wide(), m.ArmB.Wide()
		f.axes[0], f.axes[1] = m.Normal.Wide(), m.Tangent.Wide()
		f.axes[2] = f.axes[0].Cross(f.axes[1])
	}
	s.system.addConstraint(f)
	return f
}

// mostRigidity bounds a row's stiffness times its response. Past it, the mass of a light body
// would be lost in the rounding of its constraints' stiffness.
const mostRigidity = 1e13

// addConstraint begins one in a frame, for the rows that follow.
func (y *system) addConstraint(f *frame) {
	y.AddConstraint(f.a, f.b, f.armA, f.armB)
	a, b := &f.velocityA, &f.velocityB
	y.relative.linear = b.linear.Add(b.angular.Cross(f.armB)).Sub(a.linear.Add(a.angular.Cross(f.armA)))
	y.relative.angular = b.angular.Sub(a.angular)

	linearA, angularA := y.MostResponses(f.a, f.armA)
	linearB, angularB := y.MostResponses(f.b, f.armB)
	y.linearHere = boundedStiffness(y.linear, linearA+linearB)
	y.angularHere = boundedStiffness(y.angular, angularA+angularB)
}

func boundedStiffness(stiffness, response float64) float64 {
	if stiffness*response > mostRigidity {
		return mostRigidity / response
	}
	return stiffness
}

// direction is that of a row: what a unit impulse on it puts on B, at the end of its arm.
type direction struct {
	axis    geom.Vec3
	angular bool // a torque, and not a force
}

func along(force geom.Vec3) direction  { return direction{force, false} }
func about(torque geom.Vec3) direction { return direction{torque, true} }

func (d direction) neg() direction { return direction{d.axis.Neg(), d.angular} }

// jointRow returns the direction of one of a joint's six rows.
func (f *frame) jointRow(i int) direction {
	switch {
	case i < 3:
		return along(f.axes[i])
	case i == 3:
		return about(f.twistAxis)
	default:
		return about(f.axes[i-3])
	}
}

// valueRow returns the row along which a joint's value grows.
func (b *jointBlock) valueRow(l *link) int {
	if l.kind.hasAngles() && b.ValueAxis[1][l.place&7] != 0 {
		return 3
	}
	return 0
}

// limit is one end of a joint's range, or its cone.
type limit struct {
	direction direction // in which it pushes
	gap       float64   // about unlimited if the joint has no such limit
	curvature float64   // what the position pass adds to the gap's speed
	// Its impulse is kept in the joint's impulse with this index, times sign.
	impulse int
	sign    float32
}

// limits returns those of a link's joint.
func (b *jointBlock) limits(f *frame, l *link) [3]limit {
	lane, row := l.place&7, b.valueRow(l)
	value, curvature := f.jointRow(row), float64(b.Bias[row][lane])
	limits := [3]limit{
		{value, float64(b.LowGap[lane]), curvature, limitImpulse, 1},
		{value.neg(), float64(b.HighGap[lane]), -curvature, limitImpulse, -1},
		{gap: unlimited, impulse: coneImpulse, sign: 1},
	}
	if l.kind.hasAngles() {
		inwards := f.axes[1].Scale(float64(b.ConeAxis[0][lane])).AddScaled(f.axes[2], float64(b.ConeAxis[1][lane]))
		limits[2].direction, limits[2].gap = about(inwards), float64(b.ConeGap[lane])
	}
	return limits
}

// addRow adds a rigid row to the last constraint, and returns it with its present speed. The
// row is valid until the next one is added.
func (y *system) addRow(d direction, bound newton.Bound) (r *newton.Row, speed float64) {
	if d.angular {
		speed = d.axis.Dot(y.relative.angular)
		r = y.AddRow(geom.Vec3{}, d.axis, bound)
		r.Stiffness = y.angularHere
	} else {
		speed = d.axis.Dot(y.relative.linear)
		r = y.AddRow(d.axis, geom.Vec3{}, bound)
		r.Stiffness = y.linearHere
	}
	return r, speed
}

// addPoint does the same for a point of a contact.
func (y *system) addPoint(m *Manifold, point int) (r *newton.Row, speed float64) {
	axes := &y.frame.axes
	torque := axes[1].Scale(float64(m.Lever1[point])).AddScaled(axes[2], float64(m.Lever2[point]))
	speed = axes[0].Dot(y.relative.linear) + torque.Dot(y.relative.angular)
	r = y.AddRow(axes[0], torque, newton.Pushing)
	r.Stiffness = y.linearHere
	return r, speed
}

// normalRows are the rows of some of a contact's points, from the row first on.
type normalRows struct {
	first  int
	points []uint8
}

// addFriction adds the row of one of the five impulses of a contact's friction, with a limit that
// follows its normal rows. It returns nil if the contact has no such friction.
func (s *Solver) addFriction(l *link, impulse int, normals normalRows) (r *newton.Row, speed float64) {
	if s.frictionAt(l, impulse, 0)+s.frictionAt(l, impulse, 1) == 0 {
		return nil, 0
	}
	switch y := &s.system; {
	case impulse < twistImpulse:
		r, speed = y.addRow(about(y.frame.axes[1+impulse-rollImpulse]), newton.Disc)
	case impulse > twistImpulse:
		r, speed = y.addRow(along(y.frame.axes[1+impulse-slideImpulse]), newton.Disc)
	default:
		r, speed = y.addRow(about(y.frame.axes[0]), newton.Interval)
	}
	if impulse != rollImpulse+1 && impulse != slideImpulse+1 { // those share a limit with the row before
		r.FirstNormal, r.Normals = int16(normals.first), uint8(len(normals.points))
		for i, point := range normals.points {
			r.Friction[i] = s.frictionAt(l, impulse, int(point))
		}
	}
	return r, speed
}

// frictionAt returns how much of one of friction's impulses a unit normal impulse at a point allows.
func (s *Solver) frictionAt(l *link, impulse, point int) float32 {
	switch {
	case impulse < twistImpulse:
		return s.Manifolds[l.index].Rolling
	case impulse > twistImpulse:
		return s.Manifolds[l.index].Friction
	default:
		return s.contactBlockOf(l).TwistFriction[point][l.place&7]
	}
}
