package carry

import (
	"fmt"

	"github.com/heftsim/heft/physics"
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

// Load sums up what a player carries.
type Load struct {
	// Things has the right hand's, then the left's. One in both hands is there once.
	Things [2]physics.BodyID
	Weight float64 // kg
	// TwoHanded and BlocksAttack hold if they do for any of the things.
	TwoHanded, BlocksAttack bool
}
