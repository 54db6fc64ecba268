// Package newton solves a small set of constraints to convergence, in double precision.
// It serves where Gauss-Seidel iterations are too slow: great ratios of mass, tall stacks,
// and impacts that must pass through several bodies at once.
//
// The unknown is the change x of the bodies' velocities. Each row asks for an impulse that
// depends on it, and the impulses must account for the change:
//
//	λ(x) = project(Base − Stiffness·J·x)
//	M·x = Jᵀ·(λ(x) − Given)
//
// project keeps λ within the row's bounds. While the bounds of friction stand still, the
// second equation says that the gradient of a convex function is zero. Newton's method
// with a line search finds its minimum. This is the primal form of Todorov (2014) and of
// Castro, Permenter and Han (2022); it needs no rank condition, so redundant contacts do no
// harm. A rigid row has a great stiffness and a Base near its last impulse, which makes
// successive solves an augmented Lagrangian method.
package newton

import (
	"math"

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
	Unbounded  Bound = iota
	Pushing          // not negative
	Interval         // within ± the row's limit
	Disc             // this row's impulse and the next one's make a vector no longer than the limit
	discSecond       // that next row
)

// Row is one direction of a constraint between two bodies.
type Row struct {
	A, B      int8   // bodies of the Problem, or Fixed
	JA, JB    Vector // the Jacobian
	Base      float64
	Stiffness float64
	Given     float64 // the impulse that the velocities hold already
	Bound     Bound

	// The limit of an Interval or a Disc is Limit, plus Friction times the impulses of the
	// Normals rows from FirstNormal on.
	Normals     uint8
	FirstNormal int32
	Limit       float64
	Friction    [4]float64
	// Optional is a part of a Pushing row's Base that may take the impulse only as far as Limit.
	Optional float64

	Impulse float64 // the result

	trial     float64 // Base − Stiffness·J·x
	rate      float64 // of trial along the Newton step
	limit     float64
	response  float64 // J·M⁻¹·Jᵀ
	dual      float64 // an estimate of Impulse/limit that is kept apart from x
	predicted float64 // the impulse after the step, if the row were linear
	// The derivative of the impulse by trial; for a Disc, also that of the second row's by this one's.
	slope, crossSlope float64
}

type body struct {
	mass                    float64
	inertia, inverseInertia geom.Mat3
	change, step            Vector
}

// Problem is some bodies and the rows between them. It keeps its memory from one solve to the next.
type Problem struct {
	Rows []Row
	// Iterations counts those of the last solve.
	Iterations int

	bodies  []body
	hessian sparse
}

// Reset removes all bodies and rows.
func (p *Problem) Reset() { p.bodies, p.Rows = p.bodies[:0], p.Rows[:0] }

// AddBody returns the index of a new body. There must be fewer than MaxBodies.
func (p *Problem) AddBody(inverseMass float64, inverseInertia geom.Mat3) int8 {
	p.bodies = append(p.bodies, body{mass: 1 / inverseMass, inertia: invert(&inverseInertia), inverseInertia: inverseInertia})
	return int8(len(p.bodies) - 1)
}

// Scales returns the mass of all the bodies, and a moment of inertia of about that of all of them in a row.
func (p *Problem) Scales() (mass, moment float64) {
	length := 0.0
	for i := range p.bodies {
		b := &p.bodies[i]
		mass += b.mass
		length += math.Sqrt((b.inertia.X.X + b.inertia.Y.Y + b.inertia.Z.Z) / b.mass)
	}
	return mass, geom.Mul(mass*length, length)
}

// Change returns how the last solve changed a body's velocity and spin.
func (p *Problem) Change(body int) (linear, angular geom.Vec3) { return p.bodies[body].change.halves() }

// Response returns the speed along a row that a unit impulse along it makes.
func (p *Problem) Response(r *Row) (response float64) {
	if r.A != Fixed {
		response = p.bodies[r.A].respond(&r.JA)
	}
	if r.B != Fixed {
		response += p.bodies[r.B].respond(&r.JB)
	}
	return response
}

func (b *body) respond(jacobian *Vector) float64 {
	linear, angular := jacobian.halves()
	return linear.LenSq()/b.mass + b.inverseInertia.Apply(angular).Dot(angular)
}

func (b *body) momentum(velocity *Vector) Vector {
	linear, angular := velocity.halves()
	return VectorOf(linear.Scale(b.mass), b.inertia.Apply(angular))
}

const (
	// frictionIterations is for how many iterations the limits of friction follow the
	// normal impulses. They then stand still, since with much friction the two can chase
	// each other for ever (Painlevé's paradox).
	frictionIterations = 12

	// A row has converged when its impulse is right to a share, or its speed to so many m/s.
	relativeTolerance = 1e-3
	speedTolerance    = 1e-5
	// restTolerance, in m/s, is the same for a problem that needs no iteration at all.
	restTolerance = 1e-6
	// frictionLag is the share by which a limit of friction may be behind the normal impulses.
	frictionLag = 0.05
)

// Solve reports whether it converged within so many iterations. If it did not, the changes of velocity still keep
// momentum and are the best that it found, but the impulses mean nothing.
func (p *Problem) Solve(maxIterations int) bool {
	p.Iterations = 0
	if p.start() {
		for i := range p.Rows {
			p.Rows[i].Impulse = p.Rows[i].Given
		}
		return true
	}
	p.hessian.analyse(len(p.bodies), p.Rows)
	for p.Iterations < maxIterations {
		p.Iterations++
		p.linearise()
		guessing := p.Iterations == 1
		if guessing {
			p.guess()
		}
		p.findStep()
		length := 1.0
		if !guessing {
			length = p.lineSearch()
		}
		if !geom.IsFinite(p.bodies[0].step.dot(&p.bodies[0].step)) {
			p.bodies[0].change = p.bodies[0].step // so that the caller sees the overflow
			return false
		}
		p.advance(length)
		p.project()
		converged := length == 1 && p.converged()
		if p.Iterations <= min(frictionIterations, maxIterations/2) && p.limitsLag() {
			p.setLimits()
			p.project()
		} else if converged {
			return true
		}
	}
	return false
}

// start sets up x = 0, and reports whether the given impulses solve the problem already.
func (p *Problem) start() (solved bool) {
	for i := range p.bodies {
		p.bodies[i].change = Vector{}
	}
	for i := range p.Rows {
		r := &p.Rows[i]
		r.trial, r.Impulse, r.response = r.Base, r.Given, p.Response(r)
		if r.Bound == Disc {
			p.Rows[i+1].Bound = discSecond
		}
	}
	p.setLimits()
	for i := range p.Rows {
		if r := &p.Rows[i]; r.Bound >= Interval {
			r.dual = r.Given / max(r.limit, tiny)
		}
	}
	p.project()
	solved = true
	for i := range p.Rows {
		r := &p.Rows[i]
		compliance := r.response
		if r.Impulse == r.trial {
			compliance = min(compliance, 1/r.Stiffness)
		}
		solved = solved && math.Abs(r.Impulse-r.Given)*compliance < restTolerance
	}
	return solved
}

// tiny keeps a divisor from being 0.
const tiny = 1e-100

// limitsLag reports whether the normal impulses have changed so much that the limits of friction must follow.
func (p *Problem) limitsLag() bool {
	for i := range p.Rows {
		if r := &p.Rows[i]; r.Normals > 0 && r.Bound != discSecond {
			limit := p.limitOf(r)
			if r.Impulse == r.trial && math.Abs(r.Impulse) < limit/2 && limit > r.limit {
				continue // it holds, and would hold all the more
			}
			if (math.Abs(limit-r.limit)-geom.Mul(frictionLag, limit))*r.response > speedTolerance {
				return true
			}
		}
	}
	return false
}

func (p *Problem) limitOf(r *Row) float64 {
	limit := r.Limit
	for n := range int32(r.Normals) {
		limit += geom.Mul(r.Friction[n], p.Rows[r.FirstNormal+n].Impulse)
	}
	return limit
}

func (p *Problem) setLimits() {
	for i := range p.Rows {
		switch r := &p.Rows[i]; r.Bound {
		case Interval, Disc:
			r.limit = p.limitOf(r)
		case discSecond:
			r.limit = p.Rows[i-1].limit
		default:
		}
	}
}

// project sets each row's impulse from its trial.
func (p *Problem) project() {
	for i := range p.Rows {
		switch r := &p.Rows[i]; r.Bound {
		case Unbounded:
			r.Impulse = r.trial
		case Pushing:
			r.Impulse, _ = r.push(r.trial)
		case Interval:
			r.Impulse = geom.Clamp(r.trial, -r.limit, r.limit)
		case Disc:
			next := &p.Rows[i+1]
			share := discShare(r.trial, next.trial, r.limit)
			r.Impulse, next.Impulse = geom.Mul(r.trial, share), geom.Mul(next.trial, share)
		default:
		}
	}
}

// push returns a Pushing row's impulse for a trial, and its slope there.
func (r *Row) push(trial float64) (impulse, slope float64) {
	switch {
	case trial <= 0:
		return 0, 0
	case trial <= r.Limit:
		return trial, 1
	case trial < r.Limit+r.Optional:
		return r.Limit, 0
	default:
		return trial - r.Optional, 1
	}
}

// discShare returns the factor that brings a vector within a length.
func discShare(x, y, limit float64) float64 {
	if square := geom.Mul(x, x) + geom.Mul(y, y); square > geom.Mul(limit, limit) {
		return limit / math.Sqrt(square)
	}
	return 1
}

// advance takes a share of the Newton step.
func (p *Problem) advance(length float64) {
	for i := range p.bodies {
		p.bodies[i].change.addScaled(&p.bodies[i].step, length)
	}
	for i := range p.Rows {
		r := &p.Rows[i]
		r.trial += geom.Mul(r.rate, length)
		change := geom.Mul(r.slope, r.rate)
		switch r.Bound {
		case Disc:
			change += geom.Mul(r.crossSlope, p.Rows[i+1].rate)
		case discSecond:
			change += geom.Mul(p.Rows[i-1].crossSlope, p.Rows[i-1].rate)
		default:
		}
		r.predicted = r.Impulse + geom.Mul(change, length)
		if r.Bound >= Interval {
			r.dual = r.predicted / max(r.limit, tiny)
		}
	}
}

// converged reports whether every row was as good as linear over a whole Newton step. The
// step has then ended at the minimum.
func (p *Problem) converged() bool {
	for i := range p.Rows {
		r := &p.Rows[i]
		size := math.Abs(r.Impulse)
		if r.Bound >= Disc {
			size = min(r.limit, math.Abs(r.Impulse)+math.Abs(p.Rows[i+1-2*int(r.Bound-Disc)].Impulse))
		}
		if !((math.Abs(r.Impulse-r.predicted)-geom.Mul(relativeTolerance, size))*r.response < speedTolerance) {
			return false
		}
	}
	return true
}
