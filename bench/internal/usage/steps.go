package usage

import (
	"math"
	"time"
)

// TimeSteps calls step so many times, and returns the CPU time of each call.
func TimeSteps(count int, step func() error) ([]time.Duration, error) {
	times := make([]time.Duration, count)
	last := CPU()
	for i := range times {
		if err := step(); err != nil {
			return nil, err
		}
		now := CPU()
		times[i] = now - last
		last = now
	}
	return times, nil
}

// Plays has the time of each step, for one or more plays of the same scene.
// A busy machine can only add to a time, so the least of several is the best estimate.
type Plays [][]time.Duration

// MeanStep returns the mean step of the fastest play, in milliseconds.
func (p Plays) MeanStep() float64 {
	least := time.Duration(math.MaxInt64)
	for _, play := range p {
		var sum time.Duration
		for _, step := range play {
			sum += step
		}
		least = min(least, sum)
	}
	return 1000 * least.Seconds() / float64(len(p[0]))
}

// WorstStep returns the slowest step in milliseconds, where each step counts with its least time.
func (p Plays) WorstStep() float64 {
	var worst time.Duration
	for i, least := range p[0] {
		for _, play := range p {
			least = min(least, play[i])
		}
		worst = max(worst, least)
	}
	return 1000 * worst.Seconds()
}
