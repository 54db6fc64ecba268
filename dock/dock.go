package dock

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// MaxDistance is the most, in metres, that a dock can reach.
const MaxDistance = 100

const defaultSpeed = 2 // m/s

// Dock is a socket on a body, which is called its support. Defaults are in brackets.
type Dock struct {
	// Position and Rotation are those of a seated part's origin, in the support's frame. A zero rotation means none.
	Position geom.Vec3
	Rotation geom.Quat
	// Accepts lists tags. A part needs at least one of them.
	Accepts []string
	// Distance (0.12 m) and Angle (35°, in radians) are how far a part may be from the seated pose, and
	// still be taken.
	Distance, Angle float64
	// Speed is the most at which a part may move relative to the dock, and still be taken (2 m/s).
	Speed float64
	// Blend is how long a part takes to move into the seated pose (0.1 s).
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
	case !(0 <= d.Speed && d.Speed <= physics.MaxSpeed):
		return fmt.Errorf("a dock's speed must be from 0 to %v m/s", physics.MaxSpeed)
	case !(0 <= d.Blend && d.Blend <= manipulation.MaxSeconds):
		return fmt.Errorf("a dock's blend must be from 0 to %v s", manipulation.MaxSeconds)
	}
	return nil
}

// State is a dock between steps. Its tags must not be changed.
type State struct {
	Dock
	// Part is the part that is docked, if any. Preview is a held part that would dock if it were let
	// go.
	Part, Preview physics.BodyID
}

func withDefaults(d Dock) Dock {
	d.Distance = cmp.Or(d.Distance, 0.12)
	d.Angle = cmp.Or(d.Angle, geom.Radians(35))
	d.Speed = cmp.Or(d.Speed, defaultSpeed)
	d.Blend = cmp.Or(d.Blend, 0.1)
	d.Rotation = d.Rotation.Unit()
	d.Accepts = slices.Clone(d.Accepts)
	return d
}
