package grip

import "github.com/heftsim/heft/geom"

const (
	// topSpeed, in m/s, is more than any step can be that is not a teleport.
	topSpeed = 6 * MaxSpeed

	// overshoot bounds a fitted speed by the faster of the last two steps. A
	// true swing gains less in half a frame, but a fit to a rough path may not.
	overshoot = 1.2

	// A path that no fit follows for more than brokenWithin points may hold an
	// outlier. It does, if without one point a fit follows it for mendedTo.
	brokenWithin = 6
	mendedTo     = 8

	// The noise, in metres, that is granted to such a fit. Above the most, a
	// tracker is rough all over, and no one point is to blame.
	leastMendNoise = 4e-5
	mostMendNoise  = 1e-3

	scriptedNoise = 2e-5 // metres: no tracker is as quiet as this
)

// slope returns the velocity at the newest point, for points with some noise.
func (s *series) slope(noise float64) geom.Vec3 {
	last := s.chord(0)
	if last == (geom.Vec3{}) || s.count == 2 {
		return s.localSlope() // no fit could do better, and a hand may stop dead
	}
	best := s.bestFit(noise, keepAll)
	if best.exact {
		return best.slope
	}
	if best.reach <= brokenWithin {
		best = s.withoutOutlier(noise, best)
	}
	if best.reach == 0 {
		return s.localSlope()
	}
	return best.slope.ClampLen(overshoot * max(last.Len(), s.chord(1).Len()))
}

// withoutOutlier returns the fit that leaves out one recent point, if that
// mends the path, or else the fit to the whole.
func (s *series) withoutOutlier(noise float64, whole fit) fit {
	best, outlier := whole, keepAll
	for age := range min(s.count, brokenWithin+1) {
		f := s.bestFit(geom.Clamp(noise, leastMendNoise, mostMendNoise), age)
		if f.reach >= max(mendedTo, whole.reach+3) && f.reach > best.reach {
			best, outlier = f, age
		}
	}
	// The newest point has nothing after it to vouch for it. A measured hand
	// cannot change its whole velocity in one step, but a scripted one can.
	last := s.chord(0)
	if outlier == 0 && noise < scriptedNoise && last.Dist(best.slope) > best.slope.Len() && last.Len() <= MaxSpeed {
		return whole
	}
	return best
}

// localSlope serves where no fit can be checked, because the motion is new,
// rough or sparsely sampled.
//
// The last step gives the velocity half a frame ago. The parabola through three
// points carries that forward, but only as far as the step before shows the same
// acceleration. Flow solvers limit their slopes in the same way.
func (s *series) localSlope() geom.Vec3 {
	const kink = 0.75 // a change of this part of the velocity in one step
	last := s.chord(0)
	if !(last.Len() <= topSpeed) {
		return geom.Vec3{}
	}
	if s.count < 3 {
		return last
	}
	change := last.Sub(s.chord(1))
	if change.LenSq() == 0 || !(change.Len() < kink*last.Len()) {
		return last
	}
	trust := 1.0
	if s.count > 3 {
		trust = geom.Clamp(2*change.Dot(s.chord(1).Sub(s.chord(2)))/change.LenSq(), 0, 1)
	}
	return last.AddScaled(change, trust*s.time[1]/s.time[2])
}
