package carry

import (
	"cmp"
	"fmt"
	"math"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Item says how a body is carried. The zero value is a small thing.
type Item struct {
	// TwoHanded takes both hands. It blocks interacting and attacking, and cannot be thrown.
	TwoHanded bool
	// Weight, in kg, counts against the carrier's capacity (the body's mass).
	Weight float64
	// Fragile gets a mark whenever it lands from a throw.
	Fragile bool
	// BlocksAttack stops its carrier from attacking.
	BlocksAttack bool
}

// Check returns what is wrong with the settings, if anything.
func (i *Item) Check() error {
	if !(0 <= i.Weight && i.Weight <= physics.MaxMass) {
		return fmt.Errorf("the weight is %v; it must be from 0 to %v", i.Weight, physics.MaxMass)
	}
	return nil
}

// Strength is how one player carries and throws. The zero value has the defaults.
type Strength struct {
	// Capacity is the load, in kg, that halves the player's speed (30).
	Capacity float64
	// FullCharge is how many seconds a throw gains speed for (1).
	FullCharge float64
	// ThrowSpeed is that of a weightless thing at full charge, in m/s (12).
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

// Charged returns the part of a full charge, from 0 to 1, that so many seconds give.
func (s Strength) Charged(seconds float64) float64 {
	return geom.Clamp(seconds/s.withDefaults().FullCharge, 0, 1)
}

// Speed returns that of a throw, in m/s. The work of a throw moves the arm as well as the thing:
//
//	v = ThrowSpeed · (¼ + ¾·charged) · √(arm ÷ (arm + mass)), arm = 2 kg
func (s Strength) Speed(mass, seconds float64) float64 {
	const arm, uncharged = 2, 0.25
	return s.withDefaults().ThrowSpeed * geom.Lerp(uncharged, 1, s.Charged(seconds)) * math.Sqrt(arm/(arm+mass))
}

// SpeedFactor returns the part of their speed that a load leaves a player: 1 ÷ (1 + load ÷ capacity).
func (s Strength) SpeedFactor(load float64) float64 { return 1 / (1 + load/s.withDefaults().Capacity) }

// ChestHeight is that of the point, in metres above the feet, which things are carried round.
const ChestHeight = 1.0

// Carrier is a player as they stand now.
type Carrier struct {
	ID claim.PlayerID
	// Stance has the feet, and a turn about +Y alone.
	Stance geom.Pose
	Strength
}

// Chest returns the point ChestHeight above the feet.
func (c *Carrier) Chest() geom.Vec3 { return c.Stance.Position.Add(geom.V(0, ChestHeight, 0)) }

// socket returns where the centre of mass of a carried thing is.
func (c *Carrier) socket(r claim.Reservation) geom.Vec3 {
	switch {
	case r.BothHands:
		return c.Stance.Apply(geom.V(0, 1, -0.6))
	case r.Carrier.Hand == xrinput.Left:
		return c.Stance.Apply(geom.V(-0.25, 1.3, -0.55))
	}
	return c.Stance.Apply(geom.V(0.25, 1.3, -0.55))
}
