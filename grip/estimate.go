package grip

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// lever, in metres, turns angles into lengths, so that spin is estimated as
// velocity is and within the same tolerances.
const lever = 0.1

// Estimate returns the hand's motion at the newest sample, uncapped. With
// fewer than two samples, or none just before the newest, it is zero.
//
// It fits a polynomial to the newest samples and takes its slope. The degree
// and the number of samples follow the noise that the samples show. The result
// is exact for constant velocity, acceleration and spin. No fit reaches across
// a gap, a jump or a kink, one stray sample is left out, and a jittery clock is
// snapped to its frames. The device's own figures are taken only if they agree
// with the poses.
func (h *History) Estimate() Motion {
	if h.count < 2 {
		return Motion{}
	}
	newest := h.back(0)
	path := series{count: h.count}
	for age := range h.count {
		s := h.back(age)
		path.time[age], path.value[age] = s.Time-newest.Time, s.Pose.Position.Sub(newest.Pose.Position)
	}
	if path.endAtGap(); path.count < 2 {
		return Motion{}
	}
	path.snapClock()

	// Turns are summed step by step, so that a spin never wraps round.
	turns := series{count: path.count, time: path.time}
	for age := 1; age < turns.count; age++ {
		if from, to := h.back(age-1).Pose.Rotation, h.back(age).Pose.Rotation; from == to {
			turns.value[age] = turns.value[age-1]
		} else {
			turns.value[age] = turns.value[age-1].AddScaled(from.TurnTo(to), lever)
		}
	}

	var velocities, spins claims
	for age := range min(path.count, len(velocities.rates)) {
		s := h.back(age)
		velocities.add(age, s.Velocity, s.HasVelocity)
		spins.add(age, s.Spin.Scale(lever), s.HasSpin)
	}
	m := Motion{path.rate(&velocities), turns.rate(&spins).Scale(1 / lever)}
	if !m.Velocity.IsFinite() || !m.Spin.IsFinite() { // times or places beyond all scale
		return Motion{}
	}
	return m
}

// claims are a device's own figures for the newest points of a series.
type claims struct {
	rates [6]geom.Vec3
	count int
}

func (c *claims) add(age int, rate geom.Vec3, has bool) {
	if has && age == c.count {
		c.rates[age] = rate
		c.count++
	}
}

// rate returns the device's figure if the series bears it out, or else the fitted one.
//
// A device has inertial sensors, so its figure is the better one when it is
// honest. But some trail by frames, or are in other axes. So the figures must
// add up to the path, to within its noise, at each of the newest points.
func (s *series) rate(device *claims) geom.Vec3 {
	const (
		deviations = 5    // of the noise on one axis: twice the usual distance between two noisy points
		drift      = 0.01 // of the distance, for the device's own error and the trapezium rule's
		disagree   = 0.1  // of the fitted speed
	)
	noise := s.noise()
	fitted := s.slope(noise)
	if device.count < 2 {
		return fitted
	}
	var travelled geom.Vec3
	for age := 1; age < device.count; age++ {
		travelled = travelled.AddScaled(device.rates[age-1].Add(device.rates[age]), (s.time[age]-s.time[age-1])/2)
		if travelled.Dist(s.value[age]) > geom.Mul(deviations, noise)+geom.Mul(drift, travelled.Len()) {
			return fitted
		}
	}
	if device.rates[0].Dist(fitted) > geom.Mul(disagree, fitted.Len())+geom.Mul(deviations, noise/math.Abs(s.time[1])) {
		return fitted
	}
	return device.rates[0]
}
