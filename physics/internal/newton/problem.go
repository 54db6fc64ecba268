package newton

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
)

// MaxBodies is the most bodies in a Problem. A set of them fits in the bits of one word.
const MaxBodies = 64

// Fixed stands for a body that no impulse moves.
const Fixed = -1

// Bound is the kind of limit on a row's impulse.
type Bound uint8

// The bounds.
const (
	Unbounded Bound = iota
	Pushing         // not negative
	Interval        // within ± the row's limit
	Disc            // these come in pairs, whose impulses make a vector no longer than the limit
)

// Row is one direction of a constraint.
type Row struct {
	Base      float64
	Stiffness float64
	Expected  float64 // a guess at the impulse, which only the first iteration uses

	// The limit of an Interval or a Disc is Limit, plus Friction times the impulses of the
	// Normals rows from FirstNormal on. The second row of a Disc has the first's limit and Stiffness.
	Limit       float64
	Friction    [4]float32
	FirstNormal int16
	Normals     uint8

	bound      Bound
	constraint int32

	Impulse float64 // the result

	direction vector  // what a unit impulse puts on B, at the end of its arm; A gets the opposite
	response  float64 // J·M⁻¹·Jᵀ, or 0 until it is needed

	// Only a row with a bound uses the rest.
	trial     float64 // Base − Stiffness·J·x, of which Impulse is the projection
	applied   float64 // the impulse that accounts for x: M·x = Jᵀ·applied
	speed     float64 // J·step
	predicted float64 // the impulse after the whole step, if the row were linear
	limit     float64
	dual      float64 // an estimate of Impulse/limit that is kept apart from x
	// The derivative of the impulse by trial; for a Disc, also that of the second row's by this one's.
	slope, crossSlope float64
}

// constraint is the rows from first to end, which act between the ends of two arms. Their
// impulses and stiffnesses are summed there, and then taken to the bodies all at once.
type constraint struct {
	a, b               int8
	bounded, unbounded bool // it has such rows
	first, end         int32
	armA, armB         geom.Vec3
}

type body struct {
	mass, inverseMass       float64
	inertia, inverseInertia symmetric
	sizeSquare              float64 // the trace of the inertia, over the mass
	change, step            vector
}

// Problem is some bodies and the constraints between them. It keeps its memory from one solve to the next.
type Problem struct {
	Rows []Row
	// Iterations counts those of the last solve.
	Iterations int

	bodies      []body
	constraints []constraint
	hessian     sparse
	sums        rowSums // zero between constraints
	still       vector  // the motion of a Fixed body

	// These list the rows with bounds: all of them, and each kind.
	bounded, pushing, intervals []*Row
	discs                       []*disc
}

// Reset removes all bodies and constraints.
func (p *Problem) Reset() {
	p.bodies = p.bodies[:0]
	p.RemoveConstraints()
}

// RemoveConstraints keeps the bodies.
func (p *Problem) RemoveConstraints() { p.constraints, p.Rows = p.constraints[:0], p.Rows[:0] }

// extend adds an element to a list, and returns it with whatever its memory held.
func extend[T any](list *[]T) *T {
	n := len(*list)
	if n == cap(*list) {
		*list = slices.Grow(*list, 1)
	}
	*list = (*list)[:n+1]
	return &(*list)[n]
}

// AddBody returns the index of a new body. There must be fewer than MaxBodies.
// The inverse inertia is given as its diagonal, and its entries xy, xz and yz.
func (p *Problem) AddBody(inverseMass float64, diagonal, offDiagonal geom.Vec3) int8 {
	b := extend(&p.bodies)
	b.mass, b.inverseMass = 1/inverseMass, inverseMass
	b.inverseInertia.diagonal, b.inverseInertia.off = diagonal, offDiagonal
	b.inertia.setInverse(&b.inverseInertia)
	b.sizeSquare = geom.Mul(b.inertia.trace(), inverseMass)
	return int8(len(p.bodies) - 1)
}

// AddConstraint begins one between two bodies, of which one may be Fixed. The arms are from their centres of mass.
func (p *Problem) AddConstraint(a, b int8, armA, armB geom.Vec3) {
	c := extend(&p.constraints)
	c.a, c.b = a, b
	c.first, c.end = int32(len(p.Rows)), int32(len(p.Rows))
	c.armA, c.armB = armA, armB
}

// AddRow adds to the last constraint a row whose unit impulse puts a force and a torque on B.
// The row needs a Stiffness, and is valid until the next one is added.
func (p *Problem) AddRow(force, torque geom.Vec3, bound Bound) *Row {
	r := extend(&p.Rows)
	r.bound, r.constraint = bound, int32(len(p.constraints)-1)
	r.direction.set(force, torque)
	r.Base, r.Expected = 0, 0
	r.Limit, r.Normals = 0, 0
	p.constraints[r.constraint].end++
	return r
}

// Scales returns the mass of all the bodies, and a moment of inertia of about that of all of them in a row.
func (p *Problem) Scales() (mass, moment float64) {
	length := 0.0
	for i := range p.bodies {
		b := &p.bodies[i]
		mass += b.mass
		length += math.Sqrt(b.sizeSquare)
	}
	return mass, geom.Mul(mass*length, length)
}

// AddInertia gives each body as much more inertia, about every axis, as all the bodies' mass has
// at a distance from the axis that is the geometric mean of length and the body's own size.
func (p *Problem) AddInertia(length float64) {
	mass, _ := p.Scales()
	for i := range p.bodies {
		b := &p.bodies[i]
		moment := geom.Mul(mass*length, math.Sqrt(b.sizeSquare))
		b.inertia.diagonal = b.inertia.diagonal.Add(geom.V(moment, moment, moment))
		b.inverseInertia.setInverse(&b.inertia)
	}
}

// MostResponses returns about the greatest Response of a body at the end of an arm, to a unit
// force near there and to a unit torque.
func (p *Problem) MostResponses(body int8, arm geom.Vec3) (linear, angular float64) {
	if body == Fixed {
		return 0, 0
	}
	b := &p.bodies[body]
	angular = b.inverseInertia.trace()
	return geom.Mul(angular, arm.LenSq()+b.sizeSquare), angular
}

// KineticEnergy returns that of a body at a velocity and a spin.
func (p *Problem) KineticEnergy(body int, velocity, spin geom.Vec3) float64 {
	b := &p.bodies[body]
	return geom.Mul(0.5, geom.Mul(b.mass, velocity.LenSq())+b.inertia.quadratic(spin))
}

// Change returns how the last solve changed a body's velocity and spin.
func (p *Problem) Change(body int) (linear, angular geom.Vec3) {
	change := &p.bodies[body].change
	return change.linear(), change.angular()
}

func (p *Problem) changeOf(body int8) *vector {
	if body == Fixed {
		return &p.still
	}
	return &p.bodies[body].change
}

func (p *Problem) stepOf(body int8) *vector {
	if body == Fixed {
		return &p.still
	}
	return &p.bodies[body].step
}

// relative returns how the end of B's arm moves against that of A's.
func (c *constraint) relative(a, b *vector) (velocity, spin geom.Vec3) {
	velocity = b.linear().Add(b.angular().Cross(c.armB)).Sub(a.linear().Add(a.angular().Cross(c.armA)))
	return velocity, b.angular().Sub(a.angular())
}

// Response returns the speed that a unit impulse on a body makes along itself, at the end of an arm.
func (p *Problem) Response(body int8, arm, force, torque geom.Vec3) float64 {
	if body == Fixed {
		return 0
	}
	b := &p.bodies[body]
	torque = torque.Add(arm.Cross(force))
	return geom.Mul(force.LenSq(), b.inverseMass) + b.inverseInertia.quadratic(torque)
}

// rowResponse returns J·M⁻¹·Jᵀ.
func (p *Problem) rowResponse(r *Row) float64 {
	if r.response == 0 {
		c := &p.constraints[r.constraint]
		force, torque := r.direction.linear(), r.direction.angular()
		r.response = p.Response(c.a, c.armA, force, torque) + p.Response(c.b, c.armB, force, torque)
	}
	return r.response
}

// slower reports whether an impulse along a row would make less than a speed, in m/s, if nothing
// held its bodies. For a pure torque, that is the speed at their radius of gyration.
func (p *Problem) slower(r *Row, impulse, speed float64) bool {
	along := impulse * p.rowResponse(r)
	if r.direction.linear() != (geom.Vec3{}) {
		return along < speed
	}
	c, inverseMass := &p.constraints[r.constraint], 0.0
	if c.a != Fixed {
		inverseMass = p.bodies[c.a].inverseMass
	}
	if c.b != Fixed {
		inverseMass += p.bodies[c.b].inverseMass
	}
	return along*impulse*inverseMass < speed*speed
}
