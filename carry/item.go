package carry

import (
	"fmt"

	"github.com/heftsim/heft/physics"
)

// Item says how a desktop player carries a body. The zero value takes one hand.
type Item struct {
	// TwoHanded makes the item take both hands. It then cannot be thrown, and stops its carrier from
	// interacting and attacking.
	TwoHanded bool
	// Weight, in kg, counts against the carrier's capacity. Zero means the body's mass.
	Weight float64
	// Fragile gives the item a mark whenever it lands from a throw.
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
	// Things has the item in the right hand, then that in the left. An item in both hands is listed
	// once.
	Things [2]physics.BodyID
	Weight float64 // kg
	// TwoHanded and BlocksAttack are true if they are for any of the items.
	TwoHanded, BlocksAttack bool
}
