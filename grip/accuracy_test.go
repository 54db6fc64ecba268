package grip_test

import (
	"slices"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/arm"
)

// tracker is how a synthetic throw is recorded.
type tracker struct {
	rate    float64 // or 0 for 72, 90 and 120 Hz in turn
	noise   float64 // metres
	jitter  float64 // seconds of error in each time stamp
	outlier float64 // metres by which one of the last five poses is off
	dropped bool    // one of the last five frames before the release is missing
	device  bool    // the device gives its own velocity and spin,
	lag     float64 // this many frames late
}

// record returns the history at a throw's release, and the truth.
func (tr tracker) record(throw arm.Throw, dice *arm.Dice, trial int) (*grip.History, arm.State) {
	rate := tr.rate
	if rate == 0 {
		rate = []float64{72, 90, 120}[trial%3]
	}
	h := new(grip.History)
	for age := 40; age >= 0; age-- {
		if tr.dropped && age == 1+trial%5 {
			continue
		}
		time := throw.Release - float64(age)/rate
		s := grip.Sample{Time: time + dice.Normal(tr.jitter), Pose: dice.Shake(throw.At(time).Pose, tr.noise)}
		if age == trial%5 {
			s.Pose.Position = s.Pose.Position.AddScaled(geom.V(dice.Normal(1), dice.Normal(1), dice.Normal(1)).Unit(), tr.outlier)
		}
		if tr.device {
			late := throw.At(time - tr.lag/rate)
			s.Velocity, s.Spin, s.HasVelocity, s.HasSpin = late.Velocity, late.Spin, true, true
		}
		h.Add(s)
	}
	return h, throw.At(throw.Release)
}

// errors returns the median and 95th percentile of the errors in velocity, and the same for spin, in percent.
func (tr tracker) errors(style func(*arm.Dice) arm.Throw) (velocity, spin [2]float64) {
	const trials = 600
	dice := arm.NewDice(7)
	var velocities, spins []float64
	for trial := range trials {
		h, truth := tr.record(style(dice), dice, trial)
		m := h.Estimate()
		velocities = append(velocities, 100*m.Velocity.Dist(truth.Velocity)/truth.Velocity.Len())
		spins = append(spins, 100*m.Spin.Dist(truth.Spin)/truth.Spin.Len())
	}
	quantiles := func(errs []float64) [2]float64 {
		slices.Sort(errs)
		return [2]float64{errs[trials/2], errs[trials*95/100]}
	}
	return quantiles(velocities), quantiles(spins)
}

// The limits are the median and the 95th percentile, in percent. Run with -v for the figures.
func TestAccuracyOnModelArms(t *testing.T) {
	for _, c := range []struct {
		name           string
		tracker        tracker
		velocity, spin [2]float64
	}{
		{"no noise", tracker{}, [2]float64{1.5, 4}, [2]float64{1.5, 6}},
		{"0.3 mm", tracker{noise: 0.0003}, [2]float64{2.5, 6}, [2]float64{8, 20}},
		{"1 mm", tracker{noise: 0.001}, [2]float64{5, 10}, [2]float64{15, 35}},
		{"jittery clock", tracker{noise: 0.0003, jitter: 0.0005}, [2]float64{2.5, 6}, [2]float64{8, 20}},
		{"dropped frame", tracker{noise: 0.0003, dropped: true}, [2]float64{3, 7}, [2]float64{9, 22}},
		{"30 mm outlier", tracker{noise: 0.0003, outlier: 0.03}, [2]float64{3.5, 12}, [2]float64{8, 20}},
		{"36 Hz", tracker{noise: 0.0003, rate: 36}, [2]float64{10, 20}, [2]float64{12, 35}},
		{"honest device", tracker{noise: 0.0003, device: true}, [2]float64{0.01, 3}, [2]float64{0.01, 10}},
		{"device two frames late", tracker{noise: 0.0003, device: true, lag: 2}, [2]float64{2.5, 6}, [2]float64{8, 20}},
	} {
		t.Run(c.name, func(t *testing.T) {
			for _, style := range []struct {
				name  string
				throw func(*arm.Dice) arm.Throw
			}{{"straight", arm.Straight}, {"whip", arm.Whip}} {
				velocity, spin := c.tracker.errors(style.throw)
				t.Logf("%s: velocity %.1f, spin %.1f", style.name, velocity, spin)
				for i := range velocity {
					if velocity[i] > c.velocity[i] || spin[i] > c.spin[i] {
						t.Fatalf("want at most %v and %v", c.velocity, c.spin)
					}
				}
			}
		})
	}
}

func BenchmarkEstimate(b *testing.B) {
	dice := arm.NewDice(1)
	var histories [64]*grip.History
	for i := range histories {
		histories[i], _ = tracker{noise: 0.0003}.record(arm.Straight(dice), dice, i)
	}
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		histories[i%len(histories)].Estimate()
	}
}
