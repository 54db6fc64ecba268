package grip

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// The Kalman filter takes a tracker's error for white noise in the position. A real tracker also corrects
// its pose in small jumps that stay, so its error lies in the steps. The filter extrapolates such a jump, and
// then does worse than the last step alone. This file has the estimate for such rough paths.
//
// Its constants were fitted to real recordings and model arms, and tested on others. See docs/throws.md.

// blendWithSteps returns a weighted mean of the filter's velocity and [series.slopeOfSteps].
//
// The filter counts for more the smaller its innovations are beside the speed. It also counts for more if it
// has rejected a point that lay far beyond its usual innovation, since the steps include that point.
func (s *series) blendWithSteps(run *filterRun, variance float64) geom.Vec3 {
	const (
		tolerance  = 0.017 // s/m: the two count alike where innovation² = tolerance·speed³
		grossRatio = 80    // They also count alike at a rejected innovation whose square is this many times the usual.
		noiseShare = 4     // A run that is too short to have shown its innovations still has those of the noise.
	)
	steps := s.slopeOfSteps()
	speedSq := min(run.velocity.LenSq(), steps.LenSq())
	innovation := run.innovation + noiseShare*max(variance, minVariance)/(s.time[1]*s.time[1])
	odds := (geom.Mul(tolerance*speedSq, math.Sqrt(speedSq)) + geom.Mul(run.rejectedInnovation, 1.0/grossRatio)) / innovation
	return run.velocity.Lerp(steps, 1/(1+geom.Mul(odds, odds)))
}

// slopeOfSteps returns the velocity at the newest point from the last three steps. If the hand's
// acceleration has held from step to step, it extrapolates them. If that has changed at random, it averages them.
func (s *series) slopeOfSteps() geom.Vec3 {
	const (
		extrapolation = 1.35   // of the trend; it is over 1 since the mean below holds it back
		smoothing     = 0.0086 // s: the last two steps count alike in the mean if a step is this long
		shrinkage     = 0.97   // Noise makes a vector longer on average.
	)
	third := min(2, s.count-2)
	last := s.stepVelocity(0)
	duration := -s.time[1]
	// A step's velocity is that of its middle, so the newest point lies half a step beyond the last one's.
	ahead := duration / (s.time[1] - s.time[third] - s.time[third+1])
	trend := last.AddScaled(last.Sub(s.stepVelocity(third)), extrapolation*ahead)
	mean := last.Lerp(s.stepVelocity(1), smoothing*smoothing/(smoothing*smoothing+geom.Mul(duration, duration)))
	return mean.Scale(shrinkage).Lerp(trend, s.persistence())
}

// persistence returns, from 0 to 1, how well the acceleration has held over the last few steps.
//
// Any three steps have two changes of velocity. Their sum is mostly signal, and their difference is
// mostly noise, so the result has the form of a Wiener gain: signal ÷ (signal + noise).
func (s *series) persistence() float64 {
	const (
		triples      = 8
		noiseWeight  = 5.8
		newestFactor = 3.4 // The newest difference counts this many times, since it is what would be extrapolated.
	)
	var signal, noise float64
	newer, middle := s.stepVelocity(0), s.stepVelocity(1)
	weight := newestFactor
	for age := 2; age < min(s.count-1, triples+2); age++ {
		older := s.stepVelocity(age)
		signal += newer.Sub(older).LenSq()
		noise += geom.Mul(weight, newer.Add(older).AddScaled(middle, -2).LenSq())
		newer, middle = middle, older
		weight = 1
	}
	if signal == 0 {
		return 0
	}
	return signal / (signal + geom.Mul(noiseWeight, noise))
}
