package interact

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Distances, in metres.
const (
	EyeHeight = 1.6
	// Reach is from a desktop player's chest, 1 m above the feet, to a prop's reach point.
	Reach = 1.8
	// Tolerance is what the authority adds to Reach, since it sees players late.
	Tolerance = 0.5
	// Range is how near a prop must be to be highlighted, or focused at all.
	Range = 3.5
)

// RangeInterval is how often, in seconds, the props in range are listed afresh.
const RangeInterval = 0.25

// Limits.
const (
	MaxActions = 64  // of a prop
	MaxVerb    = 64  // bytes
	MaxQueued  = 256 // of a player's inputs and requests that wait, and as many drops again
	maxSeconds = 1e9
	maxLength  = 100 // m: of a detector
)

// The tags that a player has by their state.
const (
	TagCarrying  = "carrying"
	TagTwoHanded = "two_handed"
	TagDowned    = "downed"
)

// The verbs that the system itself offers.
const (
	PickUpVerb = "pick_up"
	ReviveVerb = "revive"
)

// instant, in seconds, and rounding, in metres, are how far apart rounding may put what is meant to be equal.
const instant, rounding = 1e-9, 1e-9

// Settings are one player's. The zero value is a tracked player with the defaults.
type Settings struct {
	// Desktop makes a player who is placed by [Move] and [Look] inputs, can carry, and
	// whose pointer is their right hand. They start at Position, facing −Z.
	Desktop  bool
	Position geom.Vec3
	// Tags are words that actions require or exclude.
	Tags []string
	carry.Strength
	Detector Detector
	// Choices is the most actions of a prop that the player is offered at once (8).
	Choices int
	// Key is the interact key's name in the [Widget] ("E").
	Key string
	// HoldToPress, if not 0, turns every Press and Mash into a Hold of so many seconds.
	HoldToPress float64
	// ReviveSeconds is how long it takes to revive this player (3).
	ReviveSeconds float64
	// A press on something draggable is a drag once the pointer has turned by DragAngle
	// (2°, in radians), or a click if it is released within ClickSeconds (0.3).
	DragAngle, ClickSeconds float64
	// AimInterval is the seconds between the repeats of an [Aim] (0.1).
	AimInterval float64
}

func (s Settings) withDefaults() Settings {
	s.Tags, s.Detector = slices.Clone(s.Tags), s.Detector.withDefaults()
	s.Choices, s.Key, s.ReviveSeconds = cmp.Or(s.Choices, 8), cmp.Or(s.Key, "E"), cmp.Or(s.ReviveSeconds, 3)
	s.DragAngle, s.ClickSeconds, s.AimInterval = cmp.Or(s.DragAngle, geom.Radians(2)), cmp.Or(s.ClickSeconds, 0.3), cmp.Or(s.AimInterval, 0.1)
	return s
}

// Check returns what is wrong with the settings, if anything.
func (s *Settings) Check() error {
	if s.Choices < 0 || !isPlace(s.Position) {
		return errors.New("the number of choices is negative, or the position is not finite or too far out")
	}
	return cmp.Or(s.Strength.Check(), s.Detector.check(),
		within("the time to hold a press", s.HoldToPress, maxSeconds), within("the time to revive", s.ReviveSeconds, maxSeconds),
		within("the drag angle", s.DragAngle, 3), within("the time of a click", s.ClickSeconds, maxSeconds),
		within("the aim interval", s.AimInterval, maxSeconds))
}

func isPlace(p geom.Vec3) bool { return p.Len() <= physics.MaxDistance/4 }

func within(what string, value, most float64) error {
	if 0 <= value && value <= most {
		return nil
	}
	return fmt.Errorf("%s is %v; it must be from 0 to %v", what, value, most)
}
