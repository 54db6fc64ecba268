package grip

import "github.com/heftsim/heft/geom"

// This file is a Kalman filter of a hand's position p, velocity v, acceleration a and jerk j.
// Only the position is measured. The three axes are filtered alike, and share one covariance.
//
// The process model is that of a swinging limb, whose acceleration oscillates:
//
//	a″ = −ω²·a + white noise
//
// Its constants were fitted to model arms and to real recordings.
const (
	// The squared frequency is ω² = baseFrequency + turnFrequency·|a|²/(|v|² + slowSpeed). On a circle
	// |a|/|v| is the rate of turn, and a speed that rises and falls doubles that.
	baseFrequency = 180.0 // 1/s²
	turnFrequency = 3.75
	slowSpeed     = 7.0 // (m/s)²

	// The process noise has the spectral density baseNoise + accelerationNoise·|a|²·whip, in m²/s⁷, where
	// whip = min(1 + |a|²/whipAcceleration, maxWhip). That factor is for a whip of the forearm, which is
	// brief as well as hard. Without its bound, an outlier at the filter's start would feed on itself.
	baseNoise         = 2e4
	accelerationNoise = 2000.0
	whipAcceleration  = 5e4 // (m/s²)²
	maxWhip           = 3.0

	// These are the prior variances of the acceleration and of the jerk.
	priorAcceleration = 70.0 * 70
	priorJerk         = 1200.0 * 1200

	// An innovation is how far a point lies from its prediction. Its square, divided by its variance, is
	// the normalised innovation squared (NIS), which averages 3. A point whose NIS is past the gate is rejected.
	// A hard real throw grows rough as it speeds up. So the gate widens with the recent average of the NIS,
	// and once that average is above calmNIS, the variance of the acceleration is inflated.
	gate         = 60.0
	calmNIS      = 5.0
	newestWeight = 0.3 // of a point in a recent average
	inflation    = 1.2
)

// noneRejected is the age of the rejected point in a run that accepted them all.
const noneRejected = -1

// filterRun is the outcome of one run of the filter, which stops at the first point that it rejects.
type filterRun struct {
	velocity   geom.Vec3 // at the newest point, if the run got there
	rejectedAt int       // the age of the rejected point
	nis        float64   // summed over the run

	// These are squared innovations, each divided by its step's squared duration, so in (m/s)².
	innovation         float64 // the recent average over the accepted points
	rejectedInnovation float64 // that of the rejected point
}

// isBetter reports whether a run got further than another, or as far with less NIS.
func (r *filterRun) isBetter(than *filterRun) bool {
	return r.rejectedAt < than.rejectedAt || r.rejectedAt == than.rejectedAt && r.nis < than.nis
}

// state is a position on one axis, and its first three derivatives.
type state struct{ p, v, a, j float64 }

// transition is the process model over one step: a change of the jerk, and then motion at that jerk.
type transition struct {
	jerkGain  float64 // −ω²·h: the jerk that each m/s² of acceleration adds
	h, h2, h3 float64 // the step's duration h, h²/2 and h³/6
}

// integrate returns a state after the step, at a constant jerk.
func (t *transition) integrate(x state) state {
	return state{
		x.p + float64(t.h*x.v) + (float64(t.h2*x.a) + float64(t.h3*x.j)),
		x.v + float64(t.h*x.a) + float64(t.h2*x.j),
		x.a + float64(t.h*x.j),
		x.j,
	}
}

// covariance is the upper triangle of a state's covariance matrix.
type covariance struct{ pp, pv, pa, pj, vv, va, vj, aa, aj, jj float64 }

// predict takes the covariance through a step that adds some process noise to the jerk's variance.
func (c *covariance) predict(t *transition, processNoise float64) {
	aj := c.aj + float64(t.jerkGain*c.aa)
	c.jj += float64(t.jerkGain*(c.aj+aj)) + processNoise
	pj := c.pj + float64(t.jerkGain*c.pa)
	vj := c.vj + float64(t.jerkGain*c.va)

	// This is F·C·Fᵀ. Each column is integrated, and then each row of the result.
	p := t.integrate(state{c.pp, c.pv, c.pa, pj})
	v := t.integrate(state{c.pv, c.vv, c.va, vj})
	a := t.integrate(state{c.pa, c.va, c.aa, aj})
	j := t.integrate(state{pj, vj, aj, c.jj})
	rowP := t.integrate(state{p.p, v.p, a.p, j.p})
	rowV := t.integrate(state{0, v.v, a.v, j.v})
	*c = covariance{
		pp: rowP.p, pv: rowP.v, pa: rowP.a, pj: j.p,
		vv: rowV.v, va: rowV.a, vj: j.v,
		aa: a.a + float64(t.h*j.a), aj: j.a,
		jj: c.jj,
	}
}

// update takes in a position whose innovation has the variance 1/weight, and returns the Kalman gain.
func (c *covariance) update(weight float64) (gain state) {
	gain = state{c.pp * weight, c.pv * weight, c.pa * weight, c.pj * weight}
	c.jj -= float64(gain.j * c.pj)
	c.aj -= float64(gain.j * c.pa)
	c.aa -= float64(gain.a * c.pa)
	c.vj -= float64(gain.j * c.pv)
	c.va -= float64(gain.a * c.pv)
	c.vv -= float64(gain.v * c.pv)
	rest := 1 - float64(gain.p)
	c.pp = float64(c.pp * rest)
	c.pv = float64(c.pv * rest)
	c.pa = float64(c.pa * rest)
	c.pj = float64(c.pj * rest)
	return gain
}

// filter runs the filter from the point of an age to the newest. It leaves out the points whose
// ages are bits of outliers. The variance is that of a point's noise on each axis.
func (s *series) filter(from int, outliers uint32, variance float64) (run filterRun) {
	noise := geom.Clamp(variance, minVariance, maxWhiteVariance)
	limit := geom.Mul(gate/maxWhiteVariance, geom.Clamp(variance, maxWhiteVariance, maxVariance))

	// The first two points give the position and the velocity.
	h := s.time[from-1] - s.time[from]
	position, velocity := s.value[from-1], s.stepVelocity(from-1)
	axes := [3]state{{p: position.X, v: velocity.X}, {p: position.Y, v: velocity.Y}, {p: position.Z, v: velocity.Z}}
	c := covariance{
		pp: noise, pv: noise / h, vv: 2*noise/(h*h) + geom.Mul(priorAcceleration/4, h*h),
		va: geom.Mul(priorAcceleration/2, h), aa: priorAcceleration, jj: priorJerk,
	}
	var speedSq, accelerationSq, recentNIS float64
	for age := from - 2; age >= 0; age-- {
		h = s.time[age] - s.time[age+1]
		hSq := geom.Mul(h, h)
		step := transition{-h * (baseFrequency + turnFrequency*accelerationSq/(speedSq+slowSpeed)), h, hSq * 0.5, hSq * h * (1.0 / 6)}
		if step.jerkGain*h < -1 { // No swing is faster than its samples can show.
			step.jerkGain = -1 / h
		}
		if recentNIS > calmNIS {
			c.aa += inflation * (recentNIS - calmNIS) * noise / (hSq * hSq)
		}
		whip := min(1+geom.Mul(accelerationSq, 1/whipAcceleration), maxWhip)
		c.predict(&step, geom.Mul(h, baseNoise+geom.Mul(accelerationNoise*accelerationSq, whip)))

		weight := 0.0
		if outliers>>uint(age)&1 == 0 {
			weight = 1 / (c.pp + noise)
		}
		gain := c.update(weight)
		measured := s.value[age].Array()
		innovationSq := 0.0
		speedSq, accelerationSq = 0, 0
		for i := range axes {
			x := axes[i]
			x.j += float64(step.jerkGain * x.a)
			x = step.integrate(x)
			e := measured[i] - x.p
			x = state{x.p + float64(gain.p*e), x.v + float64(gain.v*e), x.a + float64(gain.a*e), x.j + float64(gain.j*e)}
			axes[i] = x
			innovationSq += float64(e * e)
			speedSq += float64(x.v * x.v)
			accelerationSq += float64(x.a * x.a)
		}

		nis := geom.Mul(innovationSq, weight)
		if nis > limit && nis*3 > limit*recentNIS {
			return filterRun{rejectedAt: age, nis: run.nis + limit, rejectedInnovation: innovationSq / hSq}
		}
		run.nis += nis
		recentNIS = geom.Lerp(recentNIS, min(nis, gate), newestWeight)
		if weight > 0 {
			run.innovation = geom.Lerp(run.innovation, innovationSq/hSq, newestWeight)
		}
	}
	run.velocity = geom.V(axes[0].v, axes[1].v, axes[2].v)
	run.rejectedAt = noneRejected
	return run
}

// filterStart returns the age at which the filter starts. The points before it would add next to nothing.
func (s *series) filterStart() int { return min(s.count, max(10, s.count-4)) - 1 }

// filterRobustly runs the filter up to the newest point. It returns the last run, and the ages that it left out as bits.
// The run's rejectedInnovation is the largest that any run met among the newest five points.
//
// If the filter rejects a point, that one or the one before may be an outlier. If the filter gets well past
// it without one of them, that one is left out. Otherwise the path has a jump or a kink there, and the filter restarts.
func (s *series) filterRobustly(variance float64) (run filterRun, outliers uint32) {
	const (
		plausibleNIS = 40 // A run with less than this needs no better explanation. Ten points average 30.
		newest       = 5
	)
	from := s.filterStart()
	largest := 0.0
	for run = s.filter(from, 0, variance); run.rejectedAt != noneRejected; {
		rejected := run.rejectedAt
		if rejected < newest {
			largest = max(largest, run.rejectedInnovation)
		}
		outlier := rejected
		run = s.filter(from, outliers|1<<rejected, variance)
		isExplained := rejected > 0 && run.rejectedAt == noneRejected && run.nis < plausibleNIS
		if !isExplained && rejected+2 < from {
			if other := s.filter(from, outliers|2<<rejected, variance); other.isBetter(&run) {
				outlier, run = rejected+1, other
			}
		}
		if run.rejectedAt == noneRejected || run.rejectedAt < rejected-2 {
			outliers |= 1 << outlier
		} else {
			from, outliers = rejected, 0
			run = s.filter(from, 0, variance)
		}
	}
	run.rejectedInnovation = largest
	return run, outliers
}
