package plain

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/heftsim/heft/xrinput"
)

func TestOnlyAClockAtTheWrongRateIsWarnedOf(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	same := func(seconds float64) float64 { return seconds }
	times := func(factor float64) func(float64) float64 {
		return func(seconds float64) float64 { return 5000 + factor*seconds }
	}
	for name, c := range map[string]struct {
		stamp, arrival func(measured float64) float64
		want           string
		within         float64 // s
	}{
		"milliseconds":        {times(1000), same, "1000 in a second; give it in seconds, not milliseconds", 0.4},
		"microseconds":        {times(1e6), same, "in seconds", 0.1},
		"frames":              {times(90), same, "90 in a second", 3.1},
		"72 Hz counted as 90": {times(0.8), same, "0.8 in a second", 3.1},
		"seconds":             {times(1.001), same, "", 0},
		"jitter":              {same, func(s float64) float64 { return s + 0.15*random.Float64() }, "", 0},
		"stalls of 8 s":       {same, func(s float64) float64 { return max(s, 10*math.Floor(s/10)+8) }, "", 0},
		"a stall of a minute": {same, func(s float64) float64 { return max(s, 60+s/32) }, "", 0},
		"a jump of the clock": {func(s float64) float64 { return s + 1000*math.Floor(s/20) }, same, "", 0},
	} {
		var pace Pace
		var warnings string
		var arrived, warnedAt float64
		for i := range 120 * 90 {
			measured := float64(i) / 90
			arrived = max(arrived, c.arrival(measured))
			now := time.Unix(1, 0).Add(time.Duration(arrived * float64(time.Second)))
			if warning := pace.Observe(Message{frame: &xrinput.Frame{Time: c.stamp(measured)}}, now); warning != "" {
				warnings += warning
				warnedAt = measured
			}
		}
		if !strings.Contains(warnings, c.want) || warnedAt > c.within {
			t.Errorf("%s: at %.2f s, %q", name, warnedAt, warnings)
		}
	}
}
