package newton

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// linearise finds each row's slopes at the present trial.
//
// Sliding friction has no slope along the slide, so the plain Newton step overshoots when a
// body should stop. The slopes therefore use a separate estimate of the impulse's
// direction, as in the primal-dual method of Chan, Golub and Mulet (1999). Where the
// estimate agrees with the slide, they are the true ones.
func (p *Problem) linearise() {
	for i := range p.Rows {
		switch r := &p.Rows[i]; r.Bound {
		case Unbounded:
			r.slope = 1
		case Pushing:
			_, r.slope = r.push(r.trial)
		case Interval:
			r.slope = 1
			if size := math.Abs(r.trial); size >= r.limit {
				r.slope = r.limit / max(size, tiny) * (1 - geom.Mul(geom.Clamp(r.dual, -1, 1), math.Copysign(1, r.trial)))
			}
		case Disc:
			r.lineariseDisc(&p.Rows[i+1])
		default:
		}
	}
}

func (r *Row) lineariseDisc(next *Row) {
	size := math.Sqrt(geom.Mul(r.trial, r.trial) + geom.Mul(next.trial, next.trial))
	if size < r.limit {
		r.slope, next.slope, r.crossSlope = 1, 1, 0
		return
	}
	size = max(size, tiny)
	share, within := r.limit/size, discShare(r.dual, next.dual, 1)/size
	x, y := r.dual*within, next.dual*within
	r.slope = share * (1 - geom.Mul(x, r.trial))
	next.slope = share * (1 - geom.Mul(y, next.trial))
	r.crossSlope = -0.5 * share * (geom.Mul(x, next.trial) + geom.Mul(y, r.trial))
}

// guess changes the first linearisation to that in which every row goes on as it was: one that
// pushed still pushes, and friction that held still holds. Mostly that is right, and the first
// step is the last. A row that only just touches counts as pushing too, so that an impulse can
// pass along a whole line of bodies at once.
func (p *Problem) guess() {
	const (
		held = 0.99 * 0.99
		// A row barely parts, or clearly does, at these speeds in m/s.
		barely, clearly = 1e-4, 0.05
	)
	for i := range p.Rows {
		switch r := &p.Rows[i]; r.Bound {
		case Pushing:
			touching := r.trial > -r.Stiffness*barely
			switch {
			case r.Optional > 0 && r.Given > r.Limit*held:
			case touching || r.Given > 0 && r.trial > -r.Stiffness*clearly:
				r.slope, r.Impulse = 1, r.trial
			}
		case Interval:
			if r.limit > 0 && r.dual*r.dual < held {
				r.slope, r.Impulse = 1, r.trial
			}
		case Disc:
			if next := &p.Rows[i+1]; r.limit > 0 && geom.Mul(r.dual, r.dual)+geom.Mul(next.dual, next.dual) < held {
				r.slope, next.slope, r.crossSlope = 1, 1, 0
				r.Impulse, next.Impulse = r.trial, next.trial
			}
		default:
		}
	}
}

// findStep solves (M + Jᵀ·D·J)·step = Jᵀ·(λ − Given) − M·x, where D is Stiffness times the slopes.
func (p *Problem) findStep() {
	h := &p.hessian
	h.clear()
	for i := range p.bodies {
		b := &p.bodies[i]
		h.setMass(i, b.mass, &b.inertia)
		b.step = Vector{}
		momentum := b.momentum(&b.change)
		b.step.addScaled(&momentum, -1)
	}
	for i := range p.Rows {
		r := &p.Rows[i]
		if impulse := r.Impulse - r.Given; impulse != 0 {
			if r.A != Fixed {
				p.bodies[r.A].step.addScaled(&r.JA, impulse)
			}
			if r.B != Fixed {
				p.bodies[r.B].step.addScaled(&r.JB, impulse)
			}
		}
		switch {
		case r.Bound == Disc:
			h.addDisc(r, &p.Rows[i+1])
		case r.Bound != discSecond && r.slope > 0:
			h.addRow(r.A, r.B, &r.JA, &r.JB, r.slope*r.Stiffness)
		}
	}
	h.factor()
	h.solve(p.bodies)

	for i := range p.Rows {
		r := &p.Rows[i]
		speed := 0.0
		if r.A != Fixed {
			speed = r.JA.dot(&p.bodies[r.A].step)
		}
		if r.B != Fixed {
			speed += r.JB.dot(&p.bodies[r.B].step)
		}
		r.rate = geom.Mul(-r.Stiffness, speed)
	}
}

// addDisc adds a pair of rows with their 2×2 matrix of slopes, as two uncoupled rows.
func (h *sparse) addDisc(first, second *Row) {
	rest := second.slope
	if first.slope > 0 {
		share := first.crossSlope / first.slope
		a, b := first.JA, first.JB
		a.addScaled(&second.JA, share)
		b.addScaled(&second.JB, share)
		h.addRow(first.A, first.B, &a, &b, first.slope*first.Stiffness)
		rest -= geom.Mul(share, first.crossSlope)
	}
	if rest > 0 {
		h.addRow(first.A, first.B, &second.JA, &second.JB, rest*first.Stiffness)
	}
}

// lineSearch returns the share of the step, at most 1, at which the objective is least.
// The objective's derivative only grows along the step, so its root can be bracketed.
func (p *Problem) lineSearch() float64 {
	var constant, inertial float64 // the bodies' part of the derivative is constant + inertial·length
	for i := range p.bodies {
		b := &p.bodies[i]
		momentum := b.momentum(&b.step)
		constant += momentum.dot(&b.change)
		inertial += momentum.dot(&b.step)
	}
	first := constant
	for i := range p.Rows {
		r := &p.Rows[i]
		first += (r.Impulse - r.Given) * r.rate / r.Stiffness
	}

	const tolerance, maxRounds = 1e-2, 24
	low, high, length := 0.0, 1.0, 1.0
	for range maxRounds {
		derivative, curvature := p.rowDerivatives(length)
		derivative += constant + geom.Mul(inertial, length)
		if length == 1 && !(derivative > -tolerance*first) || math.Abs(derivative) < -tolerance*first || !(first < 0) {
			return length
		}
		if derivative > 0 {
			high = length
		} else {
			low = length
		}
		length -= derivative / (curvature + inertial)
		if !(length > low && length < high) {
			length = geom.Mul(low+high, 0.5)
		}
	}
	return high
}

// rowDerivatives returns the first two derivatives of the rows' part of the objective, at a share of the step.
func (p *Problem) rowDerivatives(length float64) (first, second float64) {
	for i := range p.Rows {
		r := &p.Rows[i]
		impulse := r.trial + geom.Mul(r.rate, length)
		bounded, slope := impulse, 0.0
		switch r.Bound {
		case Pushing:
			bounded, slope = r.push(impulse)
		case Interval:
			bounded = geom.Clamp(impulse, -r.limit, r.limit)
		case Disc, discSecond:
			other := &p.Rows[i+1-2*int(r.Bound-Disc)]
			bounded = geom.Mul(impulse, discShare(impulse, other.trial+geom.Mul(other.rate, length), r.limit))
		default:
		}
		speed := r.rate / r.Stiffness
		first += geom.Mul(bounded-r.Given, speed)
		if bounded == impulse || slope > 0 {
			second += geom.Mul(r.rate, speed)
		}
	}
	return first, second
}
