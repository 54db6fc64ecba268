package strike

import (
	"errors"
	"fmt"

	"github.com/heftsim/heft/physics"
)

// Limits on a [Health].
const (
	MaxPoints    = 1e15
	MaxFragments = 64
)

// DefaultPoints are those of a [Health] that gives none.
const DefaultPoints = 10

// Health lets a body be destroyed. A strike or a hard impact takes a point for each
// m/s of its closing speed. Defaults are in brackets.
type Health struct {
	// Points is how many points the body has left (10).
	Points float64
	// HardSpeed is the least closing speed of an impact that harms it (3 m/s).
	HardSpeed float64
	// Fragments is the number of pieces that the body breaks into (0).
	Fragments int
}

// Check returns what is wrong with the settings for a body of some shape, if anything.
func (h *Health) Check(shape physics.Shape) error {
	_, isMesh := shape.(*physics.Mesh)
	_, isPlane := shape.(physics.Plane)
	switch {
	case !(0 <= h.Points && h.Points <= MaxPoints && 0 <= h.HardSpeed && h.HardSpeed <= physics.MaxSpeed):
		return fmt.Errorf("health must be from 0 to %v points, and its hard speed from 0 to %v m/s", MaxPoints, physics.MaxSpeed)
	case h.Fragments < 0 || h.Fragments > MaxFragments:
		return fmt.Errorf("there can be from 0 to %d fragments", MaxFragments)
	case h.Fragments > 0 && (isMesh || isPlane):
		return errors.New("a mesh or a plane has no volume to break into fragments")
	}
	return nil
}
