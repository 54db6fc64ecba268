package grip

import "github.com/heftsim/heft/geom"

const (
	// topSpeed, in m/s, is more than any step can be that is not a teleport.
	topSpeed = 6 * MaxSpeed

	// Bounds on a point's variance, in m².
	leastVariance    = 1e-6 * 1e-6
	scriptedVariance = 2e-5 * 2e-5   // no tracker is as quiet as this
	whiteVariance    = 0.002 * 0.002 // beyond this, roughness is no white noise, and does not average out
	mostVariance     = 0.003 * 0.003 // of any tracker
)

// slope returns the velocity at the newest point, for points with some variance.
func (s *series) slope(variance float64) geom.Vec3 {
	// overshoot bounds the speed by the faster of the last two steps. A true
	// swing gains less in half a frame, but a filter on a rough path may not.
	const overshoot = 1.2

	last := s.chord(0)
	if s.count == 2 {
		return unlessTeleport(last)
	}
	if slope, ok := s.exactSlope(); ok {
		return slope
	}
	if slope, ok := s.steadySlope(variance); ok {
		return slope
	}
	slope, skipped := s.filtered(variance)

	// The newest point has nothing after it to vouch for it. A measured hand cannot
	// stop dead or change its whole velocity in one step, but a scripted one can.
	if skipped&1 != 0 && variance < scriptedVariance && last.Dist(slope) >= slope.Len() && last.Len() <= MaxSpeed {
		return last
	}
	return unlessTeleport(slope.ClampLen(overshoot * max(last.Len(), s.chord(1).Len())))
}

func unlessTeleport(velocity geom.Vec3) geom.Vec3 {
	if velocity.Len() <= topSpeed {
		return velocity
	}
	return geom.Vec3{}
}

// exactSlope serves if the newest three points are exactly on a line, or four on a parabola.
func (s *series) exactSlope() (geom.Vec3, bool) {
	last, before := s.chord(0), s.chord(1)
	bend := last.Sub(before).Scale(-1 / s.time[2]) // half the acceleration
	misfit := geom.Mul(s.time[1], s.time[2])       // m, for each m/s² of bend
	if bend.Len()*misfit < rounding {
		return last, true
	}
	if s.count < 4 {
		return geom.Vec3{}, false
	}
	earlier := before.Sub(s.chord(2)).Scale(1 / (s.time[1] - s.time[3]))
	return last.AddScaled(bend, -s.time[1]), bend.Dist(earlier)*misfit < rounding
}

// steadySlope serves if the whole window is a line and white noise, as for a hand at rest.
func (s *series) steadySlope(variance float64) (geom.Vec3, bool) {
	const (
		fewest = 8
		white  = 1.3 // von Neumann's ratio, Σ(Δe)²/Σe², is about 2 for noise and near 0 for a curve
	)
	most := min(6*variance, whiteVariance) // the variance is only an estimate
	oldest, middle := s.count-1, s.count/2
	bow := s.value[middle].AddScaled(s.value[oldest], -s.time[middle]/s.time[oldest])
	if s.count < fewest || bow.LenSq() > 25*most { // swings end here
		return geom.Vec3{}, false
	}
	var meanTime, spread, misfit, wobble float64
	var mean, slope, last geom.Vec3
	for age := range s.count {
		meanTime, mean = meanTime+s.time[age], mean.Add(s.value[age])
	}
	meanTime, mean = meanTime/float64(s.count), mean.Scale(1/float64(s.count))
	for age := range s.count {
		t := s.time[age] - meanTime
		spread, slope = spread+geom.Mul(t, t), slope.AddScaled(s.value[age], t)
	}
	slope = slope.Scale(1 / spread)
	for age := range s.count {
		e := s.value[age].Sub(mean).AddScaled(slope, meanTime-s.time[age])
		if misfit += e.LenSq(); age > 0 {
			wobble += e.Sub(last).LenSq()
		}
		last = e
	}
	return slope, misfit <= 3*float64(s.count-2)*most && wobble >= white*misfit
}

// filtered runs the filter up to the newest point, and returns its velocity and the set of ages that it left out.
//
// If a point is far from where the filter expects it, that one or the one before
// may be a stray. If the filter gets well past it without either, that is left
// out. Otherwise the path has a jump or a kink there, and the filter starts anew.
func (s *series) filtered(variance float64) (slope geom.Vec3, skipped uint32) {
	from := s.oldest()
	p := s.filter(from, 0, variance)
	for p.stuckAt != unstuck {
		stuck := p.stuckAt
		stray, without := stuck, s.filter(from, skipped|1<<stuck, variance)
		isSettled := stuck > 0 && without.stuckAt == unstuck && without.surprise < plausible
		if !isSettled && stuck+2 < from {
			if other := s.filter(from, skipped|2<<stuck, variance); other.isBetter(&without) {
				stray, without = stuck+1, other
			}
		}
		if without.stuckAt == unstuck || without.stuckAt < stuck-2 {
			p, skipped = without, skipped|1<<stray
		} else {
			from, skipped = stuck, 0
			p = s.filter(from, 0, variance)
		}
	}
	return p.velocity, skipped
}
