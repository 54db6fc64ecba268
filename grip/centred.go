package grip

import "github.com/heftsim/heft/geom"

// CentredReach is how far, in seconds, a centred fit looks to either side at most.
const CentredReach = 0.1

// CentredFit returns the motion at a time, from the samples on both sides of it,
// which are in order. It is for offline use, as a reference and not as the truth.
// It reports false if either side has fewer than two samples within [CentredReach].
//
// It is the slope of a least-squares quartic through the samples within 45 ms,
// or through the nearest three on each side if that is more.
func CentredFit(samples []Sample, time float64) (Motion, bool) {
	const (
		window = 0.045 // s
		wanted = 3     // samples on each side
		least  = 2
	)
	first := 0
	for first < len(samples) && samples[first].Time < time-instant {
		first++
	}
	last := first
	for last < len(samples) && samples[last].Time <= time+instant {
		last++
	}
	takes := func(taken int, away float64) bool { return away <= window || taken < wanted && away <= CentredReach }
	before, after := 0, 0
	for first > 0 && takes(before, time-samples[first-1].Time) {
		first--
		before++
	}
	for last < len(samples) && takes(after, samples[last].Time-time) {
		last++
		after++
	}
	if min(before, after) < least {
		return Motion{}, false
	}

	var path, turns polynomials
	var turned geom.Vec3
	for i := first; i < last; i++ {
		s := &samples[i]
		turned = turned.Add(samples[max(i-1, first)].Pose.Rotation.TurnTo(s.Pose.Rotation))
		path.add(s.Time-time, s.Pose.Position.Sub(samples[first].Pose.Position))
		turns.add(s.Time-time, turned)
	}
	var m Motion
	slopes := path.slopes()
	for k := 1; k < min(terms, last-first); k++ {
		m = Motion{m.Velocity.AddScaled(path.theta[k], slopes[k]), m.Spin.AddScaled(turns.theta[k], slopes[k])}
	}
	return m.orRest(), m == m.orRest()
}
