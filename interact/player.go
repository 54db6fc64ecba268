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

// Settings are one player's settings for props and carrying. The zero value is a tracked player
// with the defaults, which are given in brackets.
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
	// HoldToPress, if not 0, turns every Press and Mash into a Hold of that many seconds, for
	// accessibility.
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
	// Feet and Eye are in the world. For a tracked player they follow the position of the head.
	Feet geom.Vec3
	Eye  geom.Pose
	carry.Load
	// SpeedFactor is the fraction of their walking speed that the load leaves the player.
	SpeedFactor       float64
	Downed, Suspended bool
	// Charge is how far a throw is charged while its key is down, as a fraction from 0 to 1.
	Charge float64
	// Dragging is the body that the pointer drags, if any.
	Dragging physics.BodyID
}

// timeEpsilon, in seconds, and epsilon, in metres, are the differences below which two times or
// lengths count as equal.
const timeEpsilon, epsilon = 1e-9, 1e-9

func settingsWithDefaults(s Settings) Settings {
	s.Tags = slices.Clone(s.Tags)
	s.Detector = detectorWithDefaults(s.Detector)
	s.Choices = cmp.Or(s.Choices, 8)
	s.Key = cmp.Or(s.Key, "E")
	s.ReviveSeconds = cmp.Or(s.ReviveSeconds, 3)
	s.DragAngle = cmp.Or(s.DragAngle, geom.Radians(2))
	s.ClickSeconds = cmp.Or(s.ClickSeconds, 0.3)
	s.AimInterval = cmp.Or(s.AimInterval, 0.1)
	return s
}
