package grip

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/heftsim/heft/geom"
)

// Limits on a [Profile].
const (
	MinGain        = 0.1
	MaxGain        = 10.0
	MaxLead        = 0.15 // s
	MaxCurvePoints = 16
	MinAimDegrees  = 0.1
	MaxAimDegrees  = 60.0
	MinGripOpens   = 0.01
	MaxGripOpens   = 0.95
)

// defaultAimDegrees is the cone of an aim assist that names none.
const defaultAimDegrees = 15.0

// Profile says how a player's throws are made, or those of one body. The zero value is heft's estimator, with nothing added.
// The defaults are given in brackets.
type Profile struct {
	Estimator Estimator
	// Gain multiplies the body's velocity, and not its spin (1).
	Gain float64
	// GainCurve multiplies it again, by a gain that depends on its speed before any
	// gain. The points rise in speed. The curve is straight between them, and level beyond.
	GainCurve []CurvePoint
	// Lead makes up for a grip that opens so many seconds late. The body gets the
	// flight that it would be on, had it left the hand that much sooner.
	Lead float64
	// AimAssist, from 0 to 1, is the part by which a throw is corrected towards the
	// nearest flight through a target. It helps a throw that is off by up to
	// AimDegrees (15), counting a wrong speed as the same change across the flight
	// would count. It fades over the outer half of that cone.
	AimAssist, AimDegrees float64
	// GripOpens, if not 0, is the value at which the grip opens. See [Profile.Thresholds].
	GripOpens float64
}

// CurvePoint is the gain at a speed, in m/s.
type CurvePoint struct{ Speed, Gain float64 }

// Check returns an error for the first setting that is out of range.
func (p *Profile) Check() error {
	if p.Estimator == Centred {
		return errors.New(`the estimator "centred" needs samples from after the release, so it cannot throw; it is for measuring throws afterwards`)
	}
	if _, err := ParseEstimator(string(cmp.Or(p.Estimator, Heft))); err != nil {
		return err
	}
	if len(p.GainCurve) > MaxCurvePoints {
		return fmt.Errorf("the gain curve has %d points; the limit is %d", len(p.GainCurve), MaxCurvePoints)
	}
	for i, point := range p.GainCurve {
		if err := cmp.Or(within("a speed of the gain curve", point.Speed, 0, MaxSpeed), within("a gain of the gain curve", point.Gain, MinGain, MaxGain)); err != nil {
			return err
		}
		if i > 0 && point.Speed <= p.GainCurve[i-1].Speed {
			return fmt.Errorf("the gain curve's speeds must rise, but %v follows %v", point.Speed, p.GainCurve[i-1].Speed)
		}
	}
	return cmp.Or(
		within("the gain", cmp.Or(p.Gain, 1), MinGain, MaxGain),
		within("the release lead", p.Lead, 0, MaxLead),
		within("the aim assist", p.AimAssist, 0, 1),
		within("the aim assist's cone", cmp.Or(p.AimDegrees, defaultAimDegrees), MinAimDegrees, MaxAimDegrees),
		within("the value at which the grip opens", cmp.Or(p.GripOpens, MinGripOpens), MinGripOpens, MaxGripOpens),
	)
}

func within(what string, value, low, high float64) error {
	if low <= value && value <= high {
		return nil
	}
	return fmt.Errorf("%s is %v; it must be from %v to %v", what, value, low, high)
}

// Thresholds returns the values at which a grip closes and opens, given those that it
// has without the profile. It closes at least 0.05 above GripOpens, so that a wobble is no release.
func (p *Profile) Thresholds(closes, opens float64) (float64, float64) {
	if p.GripOpens == 0 {
		return closes, opens
	}
	return max(closes, min(p.GripOpens+0.05, 1)), p.GripOpens
}

// gainAt returns the product of all the gains, for a speed before them.
func (p *Profile) gainAt(speed float64) float64 {
	curve := 1.0
	for i, to := range p.GainCurve {
		curve = to.Gain
		if speed < to.Speed {
			if i > 0 {
				from := p.GainCurve[i-1]
				curve = geom.Lerp(from.Gain, to.Gain, (speed-from.Speed)/(to.Speed-from.Speed))
			}
			break
		}
	}
	return p.Estimator.Gain() * cmp.Or(p.Gain, 1) * curve
}
