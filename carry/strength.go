package carry

import (
	"cmp"
	"fmt"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
)

// Strength says how one player carries and throws. The zero value has the defaults, which are given
// in brackets.
type Strength struct {
	// Capacity is the load, in kg, that halves the player's speed (30).
	Capacity float64
	// FullCharge is the number of seconds of charging after which a throw gains no more speed (1).
	FullCharge float64
	// ThrowSpeed is the speed, in m/s, at which a weightless item is thrown at full charge (12).
	ThrowSpeed float64
}

func (s Strength) withDefaults() Strength {
	return Strength{cmp.Or(s.Capacity, 30), cmp.Or(s.FullCharge, 1), cmp.Or(s.ThrowSpeed, 12)}
}

// Check returns what is wrong with the settings, if anything.
func (s Strength) Check() error {
	if s.Capacity >= 0 && s.FullCharge >= 0 && geom.IsFinite(s.Capacity+s.FullCharge) && 0 <= s.ThrowSpeed && s.ThrowSpeed <= grip.MaxSpeed {
		return nil
	}
	return fmt.Errorf("the capacity, full charge and throw speed must be finite and not negative, and that speed at most %v m/s", grip.MaxSpeed)
}

// Charged converts the seconds for which a throw was charged to a fraction of a full charge, from 0
// to 1.
func (s Strength) Charged(seconds float64) float64 {
	return geom.Clamp(seconds/s.withDefaults().FullCharge, 0, 1)
}

// Speed returns the speed, in m/s, of an item of some mass that is thrown after charging for some
// seconds. The work of a throw moves the arm as well as the item:
//
//	v = ThrowSpeed · (¼ + ¾·charged) · √(arm ÷ (arm + mass)), arm = 2 kg
func (s Strength) Speed(mass, seconds float64) float64 {
	const arm, uncharged = 2, 0.25
	return s.withDefaults().ThrowSpeed * geom.Lerp(uncharged, 1, s.Charged(seconds)) * math.Sqrt(arm/(arm+mass))
}

// SpeedFactor returns the fraction of their walking speed that a load, in kg, leaves a player: 1 ÷
// (1 + load ÷ capacity).
func (s Strength) SpeedFactor(load float64) float64 { return 1 / (1 + load/s.withDefaults().Capacity) }
