package grip_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
)

func TestFreeHandleFollowsTheClosedForms(t *testing.T) {
	const omega = 2 * math.Pi
	for name, c := range map[string]struct {
		grip.Travel
		want func(t float64) float64
	}{
		"friction":       {grip.Travel{Friction: 2}, func(t float64) float64 { t = min(t, 0.5); return t - t*t }},
		"damping":        {grip.Travel{Damping: 3}, func(t float64) float64 { return (1 - math.Exp(-3*t)) / 3 }},
		"ringing spring": {grip.Travel{Hertz: 1}, func(t float64) float64 { return math.Sin(omega*t) / omega }},
		"damped spring":  {grip.Travel{Hertz: 1, DampingRatio: 1}, func(t float64) float64 { return t * math.Exp(-omega*t) }},
		"limit":          {grip.Travel{Limited: true, High: 0.2, Friction: 1e-9}, func(t float64) float64 { return min(t, 0.2) }},
	} {
		for _, rate := range []float64{10, 90, 1000} {
			p, moving := grip.Course{Speed: 1}, true
			for step := 1.0; step <= 4*rate; step++ {
				if moving = p.Advance(&c.Travel, 1/rate); math.Abs(p.Value-c.want(step/rate)) > 2e-4 {
					t.Fatalf("%s at %v Hz: %v at %v s, want %v", name, rate, p.Value, step/rate, c.want(step/rate))
				}
			}
			if moving != (name == "ringing spring") {
				t.Errorf("%s at %v Hz: moving is %v", name, rate, moving)
			}
		}
	}
}

func TestHandOnTheAxisTwistsAHingeAndOneOffItCranks(t *testing.T) {
	axis := geom.V(0, 1, 0)
	for radius, want := range map[float64]float64{0: 0.3, 0.03: 0.2, 0.05: 0.1} {
		from := geom.At(geom.V(radius, 1, 0))
		to := geom.Pose{Position: geom.AxisAngle(axis, 0.1).Rotate(from.Position), Rotation: geom.AxisAngle(axis, 0.3)}
		if got := grip.TurnAbout(axis, from, to); math.Abs(got-want) > 1e-9 {
			t.Errorf("at %v m it turns by %v, want %v", radius, got, want)
		}
	}
}
