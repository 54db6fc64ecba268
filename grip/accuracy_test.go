package grip_test

import (
	"testing"

	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab/arm"
)

// some returns the first few arms, or in a short run only one.
func some(count int) []arm.Style {
	if testing.Short() {
		count = 1
	}
	return arm.Styles()[:count]
}

func spread(median, p95 float64) arm.Spread { return arm.Spread{Median: median, P95: p95} }

func isWithin(got, limit arm.Spread) bool { return got.Median <= limit.Median && got.P95 <= limit.P95 }

func TestEveryArmIsWithinTheTarget(t *testing.T) {
	for name, tracker := range map[string]arm.Tracker{
		"0.3 mm":                 {Noise: 0.0003},
		"wrong time stamps":      {Noise: 0.0003, Jitter: 0.0005},
		"uneven frames":          {Noise: 0.0003, Uneven: 0.001},
		"device one frame late":  {Noise: 0.0003, Device: true, Lag: 1},
		"device two frames late": {Noise: 0.0003, Device: true, Lag: 2},
	} {
		for _, style := range some(len(arm.Styles())) {
			if velocity, _ := tracker.Errors(style, 600, grip.Heft); !isWithin(velocity[0], spread(2.5, 6)) {
				t.Errorf("%s, %s: the error is %.1f%%", name, style.Name, velocity[0])
			}
		}
	}
}

func TestEveryToolkitIsFurtherFromTheTruth(t *testing.T) {
	for name, tracker := range map[string]arm.Tracker{
		"1 mm":                    {Noise: 0.001},
		"wrong time stamps":       {Noise: 0.0003, Jitter: 0.001},
		"uneven frames":           {Noise: 0.0003, Uneven: 0.001},
		"uneven and wrong stamps": {Noise: 0.0003, Uneven: 0.0005, Jitter: 0.0005},
		"a dropped frame":         {Noise: 0.0003, Dropped: true},
	} {
		for _, style := range some(len(arm.Styles())) {
			velocity, _ := tracker.Errors(style, 300, grip.Estimators()...)
			for i, e := range grip.Estimators() {
				if !isWithin(velocity[0], velocity[i]) {
					t.Errorf("%s, %s: the error is %.1f%%, and %s's is %.1f%%", name, style.Name, velocity[0], e, velocity[i])
				}
			}
		}
	}
}

// The limits are in percent, for the two overarm throws. bench/ prints the figures for all.
func TestAccuracyUnderEachFault(t *testing.T) {
	for _, c := range []struct {
		name           string
		tracker        arm.Tracker
		velocity, spin arm.Spread
	}{
		{"no noise", arm.Tracker{}, spread(0.3, 1), spread(0.3, 1)},
		{"0.3 mm", arm.Tracker{Noise: 0.0003}, spread(1.8, 3.5), spread(4, 9)},
		{"1 mm", arm.Tracker{Noise: 0.001}, spread(4, 7.5), spread(11, 25)},
		{"jittery clock", arm.Tracker{Noise: 0.0003, Jitter: 0.0005}, spread(1.8, 3.5), spread(4, 9)},
		{"dropped frame", arm.Tracker{Noise: 0.0003, Dropped: true}, spread(2, 4), spread(4, 9)},
		{"30 mm outlier", arm.Tracker{Noise: 0.0003, Outlier: 0.03}, spread(2.5, 8), spread(4, 9)},
		{"36 Hz", arm.Tracker{Noise: 0.0003, Rate: 36}, spread(3, 7), spread(5, 10)},
		{"1000 Hz", arm.Tracker{Noise: 0.0003, Rate: 1000}, spread(1.8, 3.5), spread(5.5, 13)},
		{"honest device", arm.Tracker{Noise: 0.0003, Device: true}, spread(0.01, 3), spread(0.01, 9)},
	} {
		for _, style := range some(2) {
			velocity, spin := c.tracker.Errors(style, 600, grip.Heft)
			if !isWithin(velocity[0], c.velocity) || !isWithin(spin[0], c.spin) {
				t.Errorf("%s, %s: %.1f and %.1f, want at most %v and %v", c.name, style.Name, velocity[0], spin[0], c.velocity, c.spin)
			}
		}
	}
}
