// Package newton solves a small set of constraints to convergence, in double precision.
// It serves where Gauss-Seidel iterations are too slow: great ratios of mass, tall stacks,
// and impacts that must pass through several bodies at once.
//
// The unknown is the change x of the bodies' velocities. Each row asks for an impulse that
// depends on it, and the impulses must account for the change:
//
//	λ(x) = project(Base − Stiffness·J·x)
//	M·x = Jᵀ·λ(x)
//
// project keeps λ within the row's bounds. While the bounds of friction stand still, the
// second equation says that the gradient of a convex function is zero. Newton's method
// with a line search finds its minimum. This is the primal form of Todorov (2014) and of
// Castro, Permenter and Han (2022); it needs no rank condition, so redundant contacts do no
// harm. A rigid row has a great stiffness and a Base near its last impulse, which makes
// successive solves an augmented Lagrangian method.
//
// problem.go states a problem, bound.go has the projections and their slopes, step.go makes a
// Newton step and searches along it, and sparse.go and block.go factor its matrix.
package newton

import (
	"math"

	"github.com/heftsim/heft/geom"
)

const (
	// frictionIterations is for how many iterations the limits of friction follow the
	// normal impulses. They then stand still, since with much friction the two can chase
	// each other for ever (Painlevé's paradox).
	frictionIterations = 12
	// frictionLag is the share by which a limit of friction may be behind the normal impulses.
	frictionLag = 0.05
	// The limits also stand still once following them has changed no speed by settledSpeed, in m/s.
	settledSpeed = 1e-4
	// shortStep is a share of the Newton step that tells too little of the normal impulses to follow them.
	shortStep = 0.1

	// A row has converged when its impulse is right to a share, or its speed to so many m/s.
	normalTolerance   = 1e-3
	frictionTolerance = 1e-2
	speedTolerance    = 1e-5
	// restTolerance, in m/s, is the same for a problem that needs no iteration at all.
	restTolerance = 1e-6
)

// Solve reports whether it converged within so many iterations. If it did not, the changes of
// velocity still keep momentum and do no harm (see shorten), and the impulses roughly account for them.
func (p *Problem) Solve(maxIterations int) (converged bool) {
	p.Iterations = 0
	p.start()
	if p.solvedAlready() {
		for i := range p.Rows {
			p.Rows[i].Impulse = 0
		}
		return true
	}
	converged = p.iterate(maxIterations)
	p.finish()
	if !converged {
		p.shorten()
	}
	return converged
}

func (p *Problem) iterate(maxIterations int) bool {
	followed := false // the limits of friction have just changed
	for p.Iterations < maxIterations {
		p.Iterations++
		length := 1.0
		if p.Iterations == 1 {
			p.guess()
			p.findFirstStep()
		} else {
			p.linearise()
			p.findStep()
			length = p.lineSearch()
		}
		p.advance(length)
		if !geom.IsFinite(p.bodies[0].change.linear().LenSq()) {
			return false // the caller sees the overflow in the changes
		}
		converged := p.converged()
		settled := converged && followed && p.stepIsSlight()
		mayFollow := p.Iterations <= min(frictionIterations, maxIterations/2) && length >= shortStep
		followed = mayFollow && !settled && p.limitsLag()
		if followed {
			p.setLimits()
		} else if converged {
			return true
		}
	}
	return false
}

// start sets up x = 0.
func (p *Problem) start() {
	for i := range p.bodies {
		p.bodies[i].change = vector{}
	}
	bounded, pushing := p.bounded[:0], p.pushing[:0]
	p.intervals, p.discs = p.intervals[:0], p.discs[:0]
	second := false // of a disc
	for i := range p.Rows {
		r := &p.Rows[i]
		r.trial, r.Impulse = r.Base, r.Base
		r.applied, r.response = 0, 0
		switch r.bound {
		case Unbounded:
			continue
		case Pushing:
			r.Impulse, _ = push(r.trial)
			pushing = append(pushing, r)
		case Interval:
			p.intervals = append(p.intervals, r)
		case Disc:
			if second {
				p.discs = append(p.discs, (*disc)(p.Rows[i-1:]))
			}
			second = !second
		}
		bounded = append(bounded, r)
	}
	p.bounded, p.pushing = bounded, pushing
	p.setLimits()
}

// solvedAlready reports whether the problem needs no impulses.
func (p *Problem) solvedAlready() bool {
	for i := range p.Rows {
		r := &p.Rows[i]
		change := math.Abs(r.Impulse)
		if change == 0 || r.Impulse == r.trial && change < restTolerance*r.Stiffness {
			continue
		}
		if !p.slower(r, change, restTolerance) {
			return false
		}
	}
	return true
}

// advance takes a share of the Newton step.
func (p *Problem) advance(length float64) {
	for i := range p.bodies {
		b := &p.bodies[i]
		b.change.addLinear(b.step.linear().Scale(length))
		b.change.addAngular(b.step.angular().Scale(length))
	}
	for _, r := range p.bounded {
		r.trial, r.applied = r.trialAt(length), r.appliedAt(length)
	}
	for _, r := range p.pushing {
		r.Impulse, _ = push(r.trial)
	}
	for _, r := range p.intervals {
		r.Impulse = geom.Clamp(r.trial, -r.limit, r.limit)
		r.setDual(r.predicted)
	}
	for _, d := range p.discs {
		d.project()
		d.setDuals(d[0].predicted, d[1].predicted)
	}
}

// converged reports whether every row asks for the impulse that accounts for x.
func (p *Problem) converged() bool {
	for _, r := range p.pushing {
		if !p.near(r, r.Impulse, r.applied, geom.Mul(normalTolerance, r.Impulse)) {
			return false
		}
	}
	for _, r := range p.intervals {
		if !p.near(r, r.Impulse, r.applied, geom.Mul(frictionTolerance, r.limit)) {
			return false
		}
	}
	for _, d := range p.discs {
		tolerance := geom.Mul(frictionTolerance, d[0].limit)
		if !p.near(&d[0], d[0].Impulse, d[0].applied, tolerance) || !p.near(&d[1], d[1].Impulse, d[1].applied, tolerance) {
			return false
		}
	}
	return true
}

// near reports whether two impulses on a row are within a tolerance, or all but so.
func (p *Problem) near(r *Row, a, b, tolerance float64) bool {
	excess := math.Abs(a-b) - tolerance
	return excess <= 0 || p.slower(r, excess, speedTolerance)
}

func (p *Problem) stepIsSlight() bool {
	for _, r := range p.bounded {
		if math.Abs(r.speed) >= settledSpeed {
			return false
		}
	}
	return true
}

// limitsLag reports whether the normal impulses have changed so much that the limits of friction must follow.
func (p *Problem) limitsLag() bool {
	for _, d := range p.discs {
		if p.lags(&d[0], lengthSquare(d[0].trial, d[1].trial)) {
			return true
		}
	}
	for _, r := range p.intervals {
		if p.lags(r, r.trial*r.trial) {
			return true
		}
	}
	return false
}

func (p *Problem) lags(r *Row, trialSquare float64) bool {
	limit := p.limitOf(r)
	if trialSquare < limit*limit && trialSquare < r.limit*r.limit {
		return false // it holds under either limit
	}
	return !p.near(r, limit, r.limit, geom.Mul(frictionLag, limit))
}

// limitOf follows the applied normal impulses. Those that the rows ask for are far too great
// until they have converged.
func (p *Problem) limitOf(r *Row) float64 {
	limit := r.Limit
	for n := range int(r.Normals) {
		if normal := p.Rows[int(r.FirstNormal)+n].applied; normal > 0 {
			limit += geom.Mul(float64(r.Friction[n]), normal)
		}
	}
	return limit
}

func (p *Problem) setLimits() {
	for _, r := range p.intervals {
		r.limit = p.limitOf(r)
		r.Impulse = geom.Clamp(r.trial, -r.limit, r.limit)
	}
	for _, d := range p.discs {
		d[0].limit = p.limitOf(&d[0])
		d.project()
	}
}

// finish sets the impulses to those that account for x.
func (p *Problem) finish() {
	for i := range p.constraints {
		c := &p.constraints[i]
		if !c.unbounded {
			continue
		}
		rows := p.Rows[c.first:c.end]
		velocity, spin := c.relative(p.changeOf(c.a), p.changeOf(c.b))
		for j := range rows {
			if r := &rows[j]; r.bound == Unbounded {
				r.Impulse = r.Base - geom.Mul(r.Stiffness, r.direction.dot(velocity, spin))
			}
		}
	}
	for _, r := range p.bounded {
		r.Impulse = r.applied
	}
	for _, r := range p.pushing {
		r.Impulse = max(r.applied, 0)
	}
}

// shorten is for a solve that has not converged. Its iterates can be far worse than no impulses at
// all, so they are scaled by the share s ≤ 1 at which the dual problem's objective is least:
//
//	s²/2·(xᵀ·M·x + Σ λ²/Stiffness) − s·Σ λ·Base/Stiffness
func (p *Problem) shorten() {
	slope, curvature := 0.0, 0.0
	for i := range p.bodies {
		linear, angular := p.Change(i)
		curvature += geom.Mul(2, p.KineticEnergy(i, linear, angular))
	}
	for i := range p.Rows {
		if r := &p.Rows[i]; r.Stiffness > 0 {
			slope += r.Impulse * r.Base / r.Stiffness
			curvature += r.Impulse * r.Impulse / r.Stiffness
		}
	}
	share := geom.Clamp(slope/(curvature+tiny), 0, 1)
	for i := range p.bodies {
		change := &p.bodies[i].change
		change.set(change.linear().Scale(share), change.angular().Scale(share))
	}
	for i := range p.Rows {
		p.Rows[i].Impulse *= share
	}
}
