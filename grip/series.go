package grip

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// How many of the newest samples an estimate looks at, for velocity and for
// spin, which changes faster. Older ones only help to find the frame rate.
const window, turnWindow = 16, 12

// rounding is the misfit, in metres, of points that lie on a curve as exactly
// as single precision allows, in which poses cross a network.
const rounding = 5e-7

// series is a path to be differentiated, from its newest point back.
type series struct {
	count int
	time  [window]float64   // seconds, from 0 downwards
	value [window]geom.Vec3 // metres from the newest
}

// chord returns the mean velocity of the step that ends at a point.
func (s *series) chord(age int) geom.Vec3 {
	return s.value[age].Sub(s.value[age+1]).Scale(1 / (s.time[age] - s.time[age+1]))
}

// roughness has a measure of the noise, in metres, for each five points in a row.
type roughness struct {
	count int
	bumps [window - 4]geom.Vec3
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
			r.bumps[age-4] = d3.Sub(third).Scale(span * span * span * (6.0 / 64 / root70))
		}
		first, second, third = d1, d2, d3
	}
	r.count = max(s.count-4, 0)
}

// variance returns that of a point on each axis, from the median, which passes over a kink or an outlier.
func (r *roughness) variance() float64 {
	const (
		chiMedian = 2.366           // of χ² with three degrees of freedom
		usual     = 0.0005 * 0.0005 // for a path too short to tell
	)
	if r.count == 0 {
		return usual
	}
	// The bits of positive numbers sort as they do, and without branches.
	var store [(len(r.bumps) + 1) / 2]uint64
	lowest, half := store[:0], (r.count+1)/2
	for _, bump := range r.bumps[:r.count] {
		bits := math.Float64bits(bump.LenSq())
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
