package strike

import (
	"fmt"

	"github.com/heftsim/heft/geom"
)

// StickSpeed is the least speed, in m/s, at which a tip sticks.
const StickSpeed = 2

// Spear is a point that sticks in what it hits. It points away from its body's centre of mass.
type Spear struct {
	// Tip is in the body's frame.
	Tip geom.Vec3
	// Depth is how far it goes in, along the shaft (0.15 m).
	Depth float64
}

// Check returns what is wrong with the settings, if anything.
func (s *Spear) Check() error {
	if !(s.Tip.Len() <= MaxLength && 0 <= s.Depth && s.Depth <= MaxLength) {
		return fmt.Errorf("a spear's tip must be within %v m of the body's origin, and its depth from 0 to that", MaxLength)
	}
	return nil
}
