package arm

import (
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
)

// Tracker is how a synthetic throw is recorded. The zero value has no fault.
type Tracker struct {
	Rate    float64 // or 0 for 72, 90 and 120 Hz in turn
	Noise   float64 // metres, as for [Dice.Shake]
	Jitter  float64 // seconds by which each time stamp is wrong
	Uneven  float64 // seconds by which each sample is truly early or late
	Outlier float64 // metres by which one of the last five poses is off, the newest among them
	Dropped bool    // one of the five frames before the release is missing
	Device  bool    // the device gives its own velocity and spin,
	Lag     float64 // this many frames late
	Late    float64 // seconds by which the grip opens after the release that was meant
}

// Record returns the samples of a throw up to its release, and then so many more.
// The number of the trial picks the rate, and the frame of any fault.
func (tr Tracker) Record(throw Throw, dice *Dice, trial, more int) (samples []grip.Sample) {
	rate := tr.Rate
	if rate == 0 {
		rate = []float64{72, 90, 120}[trial%3]
	}
	normal := func(deviation float64) float64 {
		if deviation == 0 {
			return 0
		}
		return dice.Normal(deviation)
	}
	for age := max(40, int(0.3*rate)); age >= -more; age-- {
		if tr.Dropped && age == 1+trial%5 {
			continue
		}
		time := throw.Release + tr.Late - float64(age)/rate
		if age != 0 {
			time += normal(tr.Uneven)
		}
		s := grip.Sample{Time: time + normal(tr.Jitter), Pose: dice.Shake(throw.At(time).Pose, tr.Noise)}
		if age == trial%5 {
			s.Pose.Position = s.Pose.Position.AddScaled(geom.V(dice.Normal(1), dice.Normal(1), dice.Normal(1)).Unit(), tr.Outlier)
		}
		if tr.Device {
			late := throw.At(time - tr.Lag/rate)
			s.Velocity, s.HasVelocity = late.Velocity, true
			s.Spin, s.HasSpin = late.Spin, true
		}
		samples = append(samples, s)
	}
	return samples
}

// History returns what a game has of a throw at its release.
func (tr Tracker) History(throw Throw, dice *Dice, trial int) *grip.History {
	h := new(grip.History)
	for _, s := range tr.Record(throw, dice, trial, 0) {
		h.Add(s)
	}
	return h
}

// Spread is the median and the 95th percentile of some errors.
type Spread struct{ Median, P95 float64 }

// SpreadOf returns the spread of some errors, and sorts them.
func SpreadOf(errors []float64) Spread {
	slices.Sort(errors)
	return Spread{errors[len(errors)/2], errors[len(errors)*95/100]}
}

// Errors returns how far each estimator is from the true velocity and spin, in percent, over the same seeded throws.
func (tr Tracker) Errors(style Style, trials int, estimators ...grip.Estimator) (velocity, spin []Spread) {
	dice := NewDice(7)
	velocities := make([][]float64, len(estimators))
	spins := make([][]float64, len(estimators))
	for trial := range trials {
		throw := style.Throw(dice)
		h, truth := tr.History(throw, dice, trial), throw.At(throw.Release)
		for i, e := range estimators {
			m := e.Estimate(h, 0)
			velocities[i] = append(velocities[i], 100*m.Velocity.Dist(truth.Velocity)/truth.Velocity.Len())
			spins[i] = append(spins[i], 100*m.Spin.Dist(truth.Spin)/truth.Spin.Len())
		}
	}
	for i := range estimators {
		velocity = append(velocity, SpreadOf(velocities[i]))
		spin = append(spin, SpreadOf(spins[i]))
	}
	return velocity, spin
}
