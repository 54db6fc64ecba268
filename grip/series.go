package grip

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
)

// series is a path to be differentiated, from its newest point back.
type series struct {
	count int
	time  [capacity]float64   // seconds, from 0 downwards
	value [capacity]geom.Vec3 // metres from the newest
}

// chord returns the mean velocity of the step that ends at a point.
func (s *series) chord(age int) geom.Vec3 {
	return s.value[age].Sub(s.value[age+1]).Scale(1 / (s.time[age] - s.time[age+1]))
}

// period returns the median time between points.
func (s *series) period() float64 {
	var steps [capacity]float64
	for age := range s.count - 1 {
		steps[age] = s.time[age] - s.time[age+1]
	}
	return lowMedian(steps[:s.count-1])
}

func lowMedian(values []float64) float64 {
	slices.Sort(values)
	return values[(len(values)-1)/2]
}

// endAtGap drops the points before the latest long gap, in which anything may have happened.
func (s *series) endAtGap() {
	const (
		seconds = 0.1
		periods = 3
	)
	long := max(seconds, periods*s.period())
	for age := range s.count - 1 {
		if s.time[age]-s.time[age+1] > long {
			s.count = age + 1
			return
		}
	}
}

// snapClock moves the times onto an even grid, if the path is smoother there.
// A headset measures on a steady beat, but a game often stamps each pose a
// little late, and at 10 m/s a millisecond is a centimetre.
func (s *series) snapClock() {
	const judged = 10 // points
	if s.count < terms+2 {
		return
	}
	// Number the frames, leaving room for dropped ones, and regress time on number.
	period, count := s.period(), float64(s.count)
	snapped := *s
	var sumN, sumT, sumNN, sumNT float64
	for age := 1; age < s.count; age++ {
		n := snapped.time[age-1] - max(1, math.Floor((s.time[age-1]-s.time[age])/period+0.35))
		snapped.time[age] = n
		sumN, sumT = sumN+n, sumT+s.time[age]
		sumNN, sumNT = sumNN+geom.Mul(n, n), sumNT+geom.Mul(n, s.time[age])
	}
	period = (geom.Mul(count, sumNT) - geom.Mul(sumN, sumT)) / (geom.Mul(count, sumNN) - geom.Mul(sumN, sumN))

	var asLogged, onGrid polynomials
	for age := range s.count {
		snapped.time[age] *= period
		if age < judged {
			asLogged.add(s.time[age], s.value[age])
			onGrid.add(snapped.time[age], s.value[age])
		}
	}
	if onGrid.residual < asLogged.residual/2 {
		*s = snapped
	}
}

// noise estimates the deviation of a point on each axis, in metres.
//
// The fifth divided difference of six points, Σ wᵢ·xᵢ with wᵢ = 1/Π(tᵢ − tⱼ),
// is nearly blind to smooth motion, and has the variance σ²·Σ wᵢ² on each axis.
// Its median passes over a kink or an outlier.
func (s *series) noise() float64 {
	const (
		span      = 6
		chiMedian = 2.366  // of χ² with three degrees of freedom
		usual     = 0.0005 // metres, for a path too short to tell
		most      = 0.003
	)
	var squares [capacity]float64
	count := s.count - span + 1
	if count < 1 {
		return usual
	}
	for first := range count {
		var difference geom.Vec3
		gain := 0.0
		for i := first; i < first+span; i++ {
			product := 1.0
			for j := first; j < first+span; j++ {
				if j != i {
					product *= s.time[i] - s.time[j]
				}
			}
			weight := 1 / product
			difference = difference.AddScaled(s.value[i], weight)
			gain += geom.Mul(weight, weight)
		}
		squares[first] = difference.LenSq() / gain
	}
	return min(most, math.Sqrt(lowMedian(squares[:count])/chiMedian))
}
