package grip

import "math"

// instant, in seconds, is how far apart rounding may put two times that are meant to be equal.
const instant = 1e-9

// byRule applies an estimator to the samples from an age back. The toolkits take times and poses as they come.
func (h *History) byRule(rule Estimator, age int) Motion {
	steps := h.count - 1 - age
	if steps < 1 {
		return Motion{}
	}
	switch rule {
	case Heft, Centred:
		return h.estimateAt(age)
	case VRExpansion:
		return h.between(age, age+1)
	case Godot, SteamVR:
		return h.mean(age, min(steps, 5), math.Inf(1))
	case SteamVRAdvanced:
		return h.fastest(age, min(steps, 10))
	case UltimateXR:
		return h.mean(age, steps, 0.15)
	case Unity:
		return h.mean(age, min(steps, 20), 0.25)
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

// mean averages the last step, and those before it that begin within some seconds.
func (h *History) mean(age, steps int, seconds float64) Motion {
	m := h.between(age, age+1)
	for n := 1; n < steps && h.back(age).Time-h.back(age+n+1).Time <= seconds+instant; n++ {
		m = m.lerp(h.between(age+n, age+n+1), 1/float64(n+1))
	}
	return m
}

func (h *History) fastest(age, steps int) Motion {
	best := h.between(age, age+1)
	for n := 1; n < steps; n++ {
		if m := h.between(age+n, age+n+1); m.Velocity.LenSq() > best.Velocity.LenSq() {
			best = m
		}
	}
	return best
}

const consensusPoses = 10

// consensus gives each pair of poses a velocity, and returns the motion of the
// pair whose velocity is nearest to all the others, by the sum of distances.
func (h *History) consensus(age, poses int) (best Motion) {
	var store [consensusPoses * (consensusPoses - 1) / 2]Motion
	pairs := store[:0]
	for newer := range poses {
		for older := newer + 1; older < poses; older++ {
			pairs = append(pairs, h.between(age+newer, age+older))
		}
	}
	least := math.Inf(1)
	for _, m := range pairs {
		sum := 0.0
		for i := range pairs {
			sum += m.Velocity.Dist(pairs[i].Velocity)
		}
		if sum < least {
			best, least = m, sum
		}
	}
	return best
}
