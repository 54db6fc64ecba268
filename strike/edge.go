package strike

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Limits on an [Edge] and a [Spear], in metres.
const (
	MinLength = 0.001
	MaxLength = 100
)

// Edge is the part of a weapon that strikes: a capsule in its body's frame. Defaults are in brackets.
type Edge struct {
	From, To geom.Vec3
	// Radius is in metres (0.02).
	Radius float64
	// MinSpeed is the least closing speed of a strike (1.2 m/s).
	MinSpeed float64
}

// Check returns what is wrong with the settings, if anything.
func (e *Edge) Check() error {
	switch {
	case !(max(e.From.Len(), e.To.Len()) <= MaxLength):
		return fmt.Errorf("an edge's ends must be within %v m of the body's origin", MaxLength)
	case e.From.Dist(e.To) < MinLength:
		return errors.New("an edge needs a length, but its ends are under 1 mm apart")
	case e.Radius != 0 && !(MinLength <= e.Radius && e.Radius <= MaxLength):
		return fmt.Errorf("an edge's radius must be from %v to %v m", MinLength, MaxLength)
	case !(0 <= e.MinSpeed && e.MinSpeed <= physics.MaxSpeed):
		return fmt.Errorf("an edge's least speed must be from 0 to %v m/s", physics.MaxSpeed)
	}
	return nil
}

func edgeWithDefaults(e Edge) Edge {
	e.Radius = cmp.Or(e.Radius, 0.02)
	e.MinSpeed = cmp.Or(e.MinSpeed, 1.2)
	return e
}
