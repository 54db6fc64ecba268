package grip_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
)

// Poses cross a network in single precision. A scripted throw rests, and then goes straight at a rate of its own.
func TestSinglePrecisionChangesNoScriptedThrow(t *testing.T) {
	single := func(x float64) float64 { return float64(float32(x)) }
	for hundredths := 4; hundredths <= 30; hundredths++ {
		for _, speed := range []float64{2, 5, 10} {
			seconds, velocity := float64(hundredths)/100, geom.V(0, 1, -speed)
			var h grip.History
			add := func(time float64) {
				p := geom.V(0, 1.6, 0.4).AddScaled(velocity, max(0, time))
				h.Add(grip.Sample{Time: time, Pose: geom.At(geom.V(single(p.X), single(p.Y), single(p.Z)))})
			}
			for frame := -40.0; frame < 0; frame++ {
				add(frame / 90)
			}
			for frame, frames := 0.0, math.Ceil(seconds*90); frame <= frames; frame++ {
				add(seconds * frame / frames)
			}
			if got := h.Estimate().Velocity; got.Dist(velocity) > 0.001*speed {
				t.Errorf("after %v s at %v, the estimate is %v", seconds, velocity, got)
			}
		}
	}
}
