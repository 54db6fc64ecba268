package grip

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// leverArm, in metres, turns angles into lengths, so that spin is estimated as
// velocity is and within the same tolerances.
const leverArm = 0.1

// Estimate returns the hand's motion at the newest sample, uncapped. With
// fewer than two samples, or none just before the newest, it is zero.
//
// It runs a Kalman filter, which models a swing, over the newest samples. How far back
// that looks depends on their noise. On a path too rough for the filter, the last
// three steps decide instead. The result is exact for constant velocity, acceleration
// and spin. Samples before a gap, a jump or a kink are not used, outliers are left out,
// and jitter in the time stamps is removed. The device's own velocity and spin are taken
// only if they agree with the poses.
func (h *History) Estimate() Motion { return h.estimateBy(Heft, 0) }

// estimateAt is Estimate without the samples that are newer than an age. At least two are left.
func (h *History) estimateAt(first int) Motion {
	var c clock
	c.read(h, first)
	if c.count < 2 {
		return Motion{}
	}
	s := series{count: min(c.count, window)}
	origin := h.back(first).Pose.Position
	for age := range s.count {
		s.time[age], s.value[age] = c.time[age], h.back(first+age).Pose.Position.Sub(origin)
	}
	var device deviceRates
	for age := 0; age < min(s.count, len(device.rates)) && h.back(first+age).HasVelocity; age++ {
		device.rates[age], device.count = h.back(first+age).Velocity, age+1
	}
	m := Motion{Velocity: s.rate(s.dejitter(&c), whiteOrRough, &device)}

	// Turns are summed step by step, so that a spin never wraps round.
	s.count, device.count = min(s.count, spinWindow), 0
	for age := 1; age < s.count; age++ {
		s.value[age] = s.value[age-1].AddScaled(turnBetween(&h.back(first+age-1).Pose.Rotation, &h.back(first+age).Pose.Rotation), leverArm)
	}
	for age := 0; age < min(s.count, len(device.rates)) && h.back(first+age).HasSpin; age++ {
		device.rates[age], device.count = h.back(first+age).Spin.Scale(leverArm), age+1
	}
	var rough roughness
	s.measure(&s.time, &rough)
	m.Spin = s.rate(rough.variance(), whiteNoise, &device).Scale(1 / leverArm)
	return m.orRest()
}

// turnBetween is [geom.Quat.TurnTo], but quicker for the small turn of one frame.
func turnBetween(from, to *geom.Quat) geom.Vec3 {
	if *from == *to {
		return geom.Vec3{}
	}
	q := to.Mul(from.Inverse())
	tangent := q.Vec().Scale(1 / q.W) // of half the angle
	x := tangent.LenSq()
	if !(x < 0.04) {
		return q.RotationVector()
	}
	// A Padé approximant of 2·atan(√x)/√x, good to 1e-13 here.
	above := 2 + geom.Mul(x, 100.0/39+geom.Mul(x, 566.0/715+geom.Mul(x, 512.0/15015)))
	below := 1 + geom.Mul(x, 21.0/13+geom.Mul(x, 105.0/143+geom.Mul(x, 35.0/429)))
	return tangent.Scale(above / below)
}

// deviceRates are the velocities or spins that a device itself reported for the newest points of a series.
type deviceRates struct {
	rates [6]geom.Vec3
	count int
}

// rate returns the device's newest figure if the series confirms it, or else the series' own slope.
//
// A device has inertial sensors, so its figure is the better one when it is
// right. But some lag by frames, or are in other axes. So the figures must
// integrate to the path, to within its noise, at each of the newest points.
func (s *series) rate(variance float64, noise trackerNoise, device *deviceRates) geom.Vec3 {
	const (
		deviations = 5    // of the noise on one axis: twice the usual distance between two noisy points
		drift      = 0.01 // of the distance, to allow for the errors of the device and of the trapezium rule
		disagree   = 0.1  // of the speed
	)
	own := s.slope(variance, noise)
	if device.count < 2 {
		return own
	}
	tolerance := geom.Mul(deviations, math.Sqrt(min(variance, maxVariance)))
	var travelled geom.Vec3
	for age := 1; age < device.count; age++ {
		travelled = travelled.AddScaled(device.rates[age-1].Add(device.rates[age]), (s.time[age]-s.time[age-1])/2)
		if travelled.Dist(s.value[age]) > tolerance+geom.Mul(drift, travelled.Len()) {
			return own
		}
	}
	if device.rates[0].Dist(own) > geom.Mul(disagree, own.Len())-tolerance/s.time[1] {
		return own
	}
	return device.rates[0]
}
