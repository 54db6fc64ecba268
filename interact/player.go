package interact

import (
	"cmp"
	"errors"
	"slices"

	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/limit"
	"github.com/heftsim/heft/physics"
)

// Settings are one player's. The zero value is a tracked player with the defaults.
type Settings struct {
	// Desktop makes a player who is placed by [Move] and [Look] controls, can carry, and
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

// Check returns what is wrong with the settings, if anything.
func (s *Settings) Check() error {
	if s.Choices < 0 || !limit.IsPlace(s.Position) {
		return errors.New("the number of choices is negative, or the position is not finite or too far out")
	}
	return cmp.Or(s.Strength.Check(), s.Detector.Check(),
		limit.Within("the time to hold a press", s.HoldToPress, 0, MaxSeconds), limit.Within("the time to revive", s.ReviveSeconds, 0, MaxSeconds),
		limit.Within("the drag angle", s.DragAngle, 0, 3), limit.Within("the time of a click", s.ClickSeconds, 0, MaxSeconds),
		limit.Within("the aim interval", s.AimInterval, 0, MaxSeconds))
}

// The tags that a player has by their state.
const (
	TagCarrying  = "carrying"
	TagTwoHanded = "two_handed"
	TagDowned    = "downed"
)

// Status is a player between steps.
type Status struct {
	Desktop bool
	// Feet and Eye are in the world. A tracked player's follow the head's position.
	Feet geom.Vec3
	Eye  geom.Pose
	carry.Load
	// SpeedFactor is the part of their speed that the load leaves them.
	SpeedFactor       float64
	Downed, Suspended bool
	// Charge is that of the throw key, from 0 to 1, while it is down.
	Charge float64
	// Dragging is the body that the pointer drags, if any.
	Dragging physics.BodyID
}

// timeEpsilon, in seconds, and rounding, in metres, are how far apart rounding may put what is meant to be equal.
const timeEpsilon, epsilon = 1e-9, 1e-9

func settingsWithDefaults(s Settings) Settings {
	s.Tags, s.Detector = slices.Clone(s.Tags), detectorWithDefaults(s.Detector)
	s.Choices, s.Key, s.ReviveSeconds = cmp.Or(s.Choices, 8), cmp.Or(s.Key, "E"), cmp.Or(s.ReviveSeconds, 3)
	s.DragAngle, s.ClickSeconds, s.AimInterval = cmp.Or(s.DragAngle, geom.Radians(2)), cmp.Or(s.ClickSeconds, 0.3), cmp.Or(s.AimInterval, 0.1)
	return s
}
