package dock

import (
	"errors"
	"fmt"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// MaxDistance is the most, in metres, that a dock can reach.
const MaxDistance = 100

// Dock is a socket on a body, its support. Defaults are in brackets.
type Dock struct {
	// Position and Rotation are those of a seated part's origin, in the support's frame. A zero rotation means none.
	Position geom.Vec3
	Rotation geom.Quat
	// Accepts has the tags of which a part needs one.
	Accepts []string
	// Distance (0.12 m) and Angle (35°, in radians) are how far from there a part may be.
	Distance, Angle float64
	// Blend is how long it takes to seat (0.1 s).
	Blend float64
}

// Check returns what is wrong with the settings, if anything.
func (d *Dock) Check() error {
	switch {
	case len(d.Accepts) == 0:
		return errors.New("a dock must accept at least one tag")
	case !(d.Position.Len()+d.Rotation.Dot(d.Rotation) <= physics.MaxSize):
		return errors.New("a dock's pose is not finite, or too far out")
	case !(0 <= d.Distance && d.Distance <= MaxDistance):
		return fmt.Errorf("a dock's distance must be from 0 to %v m", MaxDistance)
	case !(0 <= d.Angle && d.Angle <= math.Pi+1e-9):
		return errors.New("a dock's angle must be from 0 to 180°")
	case !(0 <= d.Blend && d.Blend <= manipulation.MaxSeconds):
		return fmt.Errorf("a dock's blend must be from 0 to %v s", manipulation.MaxSeconds)
	}
	return nil
}

// State is a dock between steps. Its tags must not be changed.
type State struct {
	Dock
	// Part is the one that is docked, and Preview a held one that would be if it were let go.
	Part, Preview physics.BodyID
}
