package grip

import "math"

// This file re-implements how VR toolkits, with their default settings, find the velocity of a
// throw. docs/throws.md names the source of each rule, and says where this differs from it.

// instant, in seconds, is how far apart rounding may put two times that are meant to be equal.
const instant = 1e-9

// estimateBy applies an estimator to the samples from an age back. The toolkits take times and poses as they come.
func (h *History) estimateBy(rule Estimator, age int) Motion {
	steps := h.count - 1 - age
	if steps < 1 {
		return Motion{}
	}
	switch rule {
	case Heft, Centred:
		return h.estimateAt(age)
	case Runtime:
		return h.runtime(age)
	case VRExpansion:
		return h.between(age, age+1)
	case Godot:
		return h.meanOverTime(age, min(steps, 5))
	case SteamVR:
		return h.runtimeBefore(age, 0.011)
	case SteamVRShort:
		return Motion{h.mean(age, min(steps, 5)).Velocity, h.mean(age, min(steps, 11)).Spin}
	case SteamVRAdvanced:
		return h.runtimePeak(age, min(steps+1, 10))
	case UltimateXR:
		return h.mean(age, h.stepsWithin(age, 0.15))
	case Unity: // It stops only after it has added the first step that is too old.
		return h.mean(age, min(h.stepsWithin(age, 0.25)+1, steps, 20))
	case Meta:
		return h.consensus(age, min(steps+1, consensusPoses))
	}
	return Motion{}
}

// between returns the mean motion from an older sample to a newer one.
func (h *History) between(newer, older int) Motion {
	from, to := h.back(older), h.back(newer)
	rate := 1 / (to.Time - from.Time)
	return Motion{to.Pose.Position.Sub(from.Pose.Position).Scale(rate), from.Pose.Rotation.TurnTo(to.Pose.Rotation).Scale(rate)}
}

// stepsWithin counts the steps that end at most some seconds before the sample of an age.
func (h *History) stepsWithin(age int, seconds float64) int {
	steps := 1
	for age+steps+1 < h.count && h.back(age).Time-h.back(age+steps).Time <= seconds+instant {
		steps++
	}
	return steps
}

// mean averages the motions of so many steps, each with the same weight.
func (h *History) mean(age, steps int) Motion {
	m := h.between(age, age+1)
	for n := 1; n < steps; n++ {
		m = m.lerp(h.between(age+n, age+n+1), 1/float64(n+1))
	}
	return m
}

// meanOverTime weights each step by its duration, which gives the whole displacement over the whole time.
func (h *History) meanOverTime(age, steps int) Motion {
	m := h.between(age, age+1)
	for n := age + 1; n < age+steps; n++ {
		start := h.back(n + 1).Time
		m = m.lerp(h.between(n, n+1), (h.back(n).Time-start)/(h.back(age).Time-start))
	}
	return m
}

// runtime returns the velocity and spin that the VR runtime gave with a sample. A toolkit always
// has those, but many logs do not keep them, and then the slope of the poses stands in.
func (h *History) runtime(age int) Motion {
	m := h.threePointSlope(age)
	s := h.back(age)
	if s.HasVelocity {
		m.Velocity = s.Velocity
	}
	if s.HasSpin {
		m.Spin = s.Spin
	}
	return m
}

// threePointSlope returns the motion at a sample, from the parabola through it and its two nearest neighbours.
func (h *History) threePointSlope(age int) Motion {
	if h.count < 3 {
		return h.between(0, 1)
	}
	middle := min(max(age, 1), h.count-2)
	older := h.between(middle, middle+1)
	newer := h.between(middle-1, middle)
	// A parabola's slope changes evenly, and each step's mean motion is the slope halfway through it.
	now, first := h.back(age).Time, h.back(middle+1).Time
	part := ((now - first) + (now - h.back(middle).Time)) / (h.back(middle-1).Time - first)
	return older.lerp(newer, part)
}

// runtimeBefore returns the runtime's motion some seconds before a sample.
func (h *History) runtimeBefore(age int, seconds float64) Motion {
	newer, part := h.locate(h.back(0).Time - h.back(age).Time + seconds)
	return h.runtime(newer).lerp(h.runtime(newer+1), part)
}

// runtimePeak averages the runtime's motions in the fastest of so many frames and in the frame before that.
func (h *History) runtimePeak(age, frames int) Motion {
	peak, fastest := age, 0.0
	for n := age; n < age+frames; n++ {
		if square := h.runtime(n).Velocity.LenSq(); square > fastest {
			peak, fastest = n, square
		}
	}
	return h.runtime(peak).lerp(h.runtime(min(peak+1, h.count-1)), 0.5)
}

const consensusPoses = 10

// consensus gives each pair of poses a velocity, and returns the motion of the pair whose velocity
// has the least sum of squared distances to all the others. That is the one nearest to their mean.
func (h *History) consensus(age, poses int) (best Motion) {
	var store [consensusPoses * (consensusPoses - 1) / 2]Motion
	var mean Motion
	pairs := store[:0]
	for newer := range poses {
		for older := newer + 1; older < poses; older++ {
			pair := h.between(age+newer, age+older)
			pairs = append(pairs, pair)
			mean = mean.lerp(pair, 1/float64(len(pairs)))
		}
	}
	least := math.Inf(1)
	for _, m := range pairs {
		if square := m.Velocity.Sub(mean.Velocity).LenSq(); square < least {
			best, least = m, square
		}
	}
	return best
}
