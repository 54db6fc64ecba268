package grip

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// An estimate looks at this many of the newest samples for the velocity, and at fewer for
// the spin, which changes faster. Older samples only help to find the frame rate.
const window, spinWindow = 16, 12

// rounding is the residual, in metres, below which points count as lying exactly on a curve.
// It allows for single precision, in which poses cross a network.
const rounding = 5e-7

// series is a path to be differentiated, from its newest point back.
type series struct {
	count int
	time  [window]float64   // seconds, from 0 downwards
	value [window]geom.Vec3 // metres from the newest
}

// stepVelocity returns the mean velocity of the step that ends at a point.
func (s *series) stepVelocity(age int) geom.Vec3 {
	return s.value[age].Sub(s.value[age+1]).Scale(1 / (s.time[age] - s.time[age+1]))
}

// roughness has the scaled fourth difference, in metres, of each five points in a row.
type roughness struct {
	count       int
	differences [window - 4]geom.Vec3
}

// measure takes the fourth divided differences of the path on some times. They are
// nearly blind to smooth motion. On an even clock each is scaled to
// (x₀ − 4x₁ + 6x₂ − 4x₃ + x₄)/√70, whose variance is that of one point.
func (s *series) measure(time *[window]float64, r *roughness) {
	const root70 = 8.366600265340756
	var first, second, third geom.Vec3 // the lower differences that end at the last point
	for age := 1; age < s.count; age++ {
		d1 := s.value[age].Sub(s.value[age-1]).Scale(1 / (time[age] - time[age-1]))
		d2 := d1.Sub(first).Scale(1 / (time[age] - time[max(age-2, 0)]))
		d3 := d2.Sub(second).Scale(1 / (time[age] - time[max(age-3, 0)]))
		if age >= 4 {
			span := time[age-4] - time[age]
			r.differences[age-4] = d3.Sub(third).Scale(span * span * span * (6.0 / 64 / root70))
		}
		first = d1
		second = d2
		third = d3
	}
	r.count = max(s.count-4, 0)
}

// variance returns the variance of a point's noise on each axis. It uses the median difference, which a kink or an outlier does not move.
func (r *roughness) variance() float64 {
	const (
		chiMedian = 2.366           // of χ² with three degrees of freedom
		usual     = 0.0005 * 0.0005 // for a path too short to tell
	)
	if r.count == 0 {
		return usual
	}
	// This is an insertion sort of the lower half. It compares bits, which have the order of positive numbers and need no branches.
	var store [(len(r.differences) + 1) / 2]uint64
	lowest, half := store[:0], (r.count+1)/2
	for _, difference := range r.differences[:r.count] {
		bits := math.Float64bits(difference.LenSq())
		for i, low := range lowest {
			lowest[i], bits = min(low, bits), max(low, bits)
		}
		if len(lowest) < half {
			lowest = lowest[:len(lowest)+1]
			lowest[len(lowest)-1] = bits
		}
	}
	return math.Float64frombits(lowest[half-1]) / chiMedian
}
