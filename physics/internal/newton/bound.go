package newton

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// trialAt and appliedAt return those of a row at a share of the Newton step.
func (r *Row) trialAt(length float64) float64 { return r.trial - float64(r.Stiffness*r.speed*length) }

func (r *Row) appliedAt(length float64) float64 {
	return r.predicted + float64((r.applied-r.predicted)*(1-length))
}

// push returns a Pushing row's impulse for a trial, and its slope there.
func push(trial float64) (impulse, slope float64) {
	if trial <= 0 {
		return 0, 0
	}
	return trial, 1
}

// Sliding friction has no slope along the slide, so the plain Newton step overshoots when a
// body should stop. The slopes therefore use a separate estimate of the impulse's
// direction, as in the primal-dual method of Chan, Golub and Mulet (1999). Where the
// estimate agrees with the slide, they are the true ones.

// tiny keeps a divisor from being 0.
const tiny = 1e-100

func (r *Row) setDual(impulse float64) { r.dual = geom.Clamp(impulse/(r.limit+tiny), -1, 1) }

// lineariseInterval finds the slope at the present trial.
func (r *Row) lineariseInterval() {
	r.slope = 1
	if size := math.Abs(r.trial); size >= r.limit {
		r.slope = r.limit * (1 - geom.Mul(r.dual, math.Copysign(1, r.trial))) / (size + tiny)
	}
}

// disc is the two rows of a Disc.
type disc [2]Row

func lengthSquare(x, y float64) float64 { return float64(x*x) + float64(y*y) }

// shareWithin returns the factor that brings a vector within a length.
func shareWithin(x, y, limit float64) float64 {
	if limit == 0 {
		return 0
	}
	if square := lengthSquare(x, y); square > limit*limit {
		return limit / math.Sqrt(square)
	}
	return 1
}

// project sets the impulses from the trials.
func (d *disc) project() {
	share := shareWithin(d[0].trial, d[1].trial, d[0].limit)
	d[0].Impulse, d[1].Impulse = d[0].trial*share, d[1].trial*share
}

func (d *disc) setDuals(x, y float64) {
	scale := 1 / (d[0].limit + tiny)
	if square := lengthSquare(x, y); square > d[0].limit*d[0].limit {
		scale = 1 / math.Sqrt(square)
	}
	d[0].dual, d[1].dual = x*scale, y*scale
}

func (d *disc) setSlopes(first, second, cross float64) {
	d[0].slope, d[1].slope = first, second
	d[0].crossSlope = cross
}

// linearise finds the slopes at the present trials.
func (d *disc) linearise() {
	limit, square := d[0].limit, lengthSquare(d[0].trial, d[1].trial)
	switch {
	case limit == 0:
		d.setSlopes(0, 0, 0)
	case square <= limit*limit:
		d.setSlopes(1, 1, 0)
	default:
		inverse := 1 / math.Sqrt(square)
		share := limit * inverse
		x, y := d[0].trial*inverse, d[1].trial*inverse
		cross := geom.Mul(d[0].dual, y) + geom.Mul(d[1].dual, x)
		d.setSlopes(share*(1-geom.Mul(d[0].dual, x)), share*(1-geom.Mul(d[1].dual, y)), -0.5*share*cross)
	}
}

func (p *Problem) linearise() {
	for _, r := range p.pushing {
		_, r.slope = push(r.trial)
	}
	for _, r := range p.intervals {
		r.lineariseInterval()
	}
	for _, d := range p.discs {
		d.linearise()
	}
}

// guess makes the first linearisation, in which every row does what is Expected: one that
// pushed still pushes, and friction that held still holds. Mostly that is right, and the first step is
// the last. A row that only just touches counts as pushing too, so that an impulse can pass
// along a whole line of bodies at once.
func (p *Problem) guess() {
	// A row barely parts, or clearly does, at these speeds in m/s.
	const barely, clearly = 1e-5, 1
	p.expectLimits()
	for _, r := range p.pushing {
		_, r.slope = push(r.trial)
		if r.trial > -r.Stiffness*barely || r.Expected > 0 && r.trial > -r.Stiffness*clearly {
			r.slope, r.Impulse = 1, r.trial
		}
	}
	for _, r := range p.intervals {
		if p.held(r, r.Expected*r.Expected, math.Abs(r.trial)) {
			r.slope, r.Impulse = 1, r.trial
		} else {
			r.setDual(r.Expected)
			r.lineariseInterval()
		}
	}
	for _, d := range p.discs {
		if p.held(&d[0], lengthSquare(d[0].Expected, d[1].Expected), math.Abs(d[0].trial)+math.Abs(d[1].trial)) {
			d.setSlopes(1, 1, 0)
			d[0].Impulse, d[1].Impulse = d[0].trial, d[1].trial
		} else {
			d.setDuals(d[0].Expected, d[1].Expected)
			d.linearise()
		}
	}
}

// expectLimits sets the limits of friction from the Expected normal impulses.
func (p *Problem) expectLimits() {
	for _, r := range p.pushing {
		r.applied = r.Expected
	}
	p.setLimits()
	for _, r := range p.pushing {
		r.applied = 0
	}
}

// held reports whether friction was clearly within its limit, which may have lagged, and could stop its present slide.
func (p *Problem) held(r *Row, expectedSquare, trial float64) bool {
	const within = 1 - 2*frictionLag
	return expectedSquare < within*within*r.limit*r.limit && (trial < r.limit || trial < 2*r.Stiffness*r.limit*p.rowResponse(r))
}
