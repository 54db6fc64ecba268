package hands

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// How hands behave.
const (
	Reach    = 0.15 // m from a hand to the surface of what it can take
	RayReach = 3.0  // m along its ray
	MaxArm   = 5.0  // m from the head to a hand that asks for anything
	LossTime = 0.25 // s from a hand's first untracked frame until it lets go
	// CatchTime is how long, in seconds, a hand that has closed on nothing still catches a body that flies into it.
	CatchTime = 0.15
	// SilenceTime is how long, in seconds, a player may have no frame to play
	// before both hands count as lost.
	SilenceTime = 0.75
)

// How many of one player's frames and requests may wait.
const (
	MaxQueued   = 1 << 16
	MaxRequests = 256
)

// ErrNoPlayer is the error for an id that was never given out, or whose player has left.
var ErrNoPlayer = errors.New("no such player")

// GripMode says what a player's grips and triggers do.
type GripMode uint8

// The modes.
const (
	HoldGrips   GripMode = iota // a hand holds while its grip is closed
	ToggleGrips                 // it holds until the grip has been pressed again, and opens
	NoGrips                     // the buttons do nothing, and the host makes requests
)

// Settings are one player's settings for their hands. The zero value has the defaults, which are
// given in brackets.
type Settings struct {
	// GripCloses and GripOpens are the values of the grip button at which a hand closes and opens (0.8
	// and 0.6). Give both or neither. If they are close together, a wobble of the finger lets go.
	GripCloses, GripOpens float64
	// Solid gives the player a capsule below the head and a small sphere at each
	// hand, which push dynamic bodies (false).
	Solid  bool
	Grips  GripMode
	Filter Filter
	// FocusRate is how many times a second the focus is updated (15).
	FocusRate float64
	// Pointer makes a desktop camera the right hand (false). Each frame's head is
	// that hand's pose, and it reaches only along its ray.
	Pointer bool
	// TossSpeed is the speed of a fully charged [Toss], in m/s (10).
	TossSpeed float64
	// Throw says how the player's throws are computed. If it has a GripOpens, that replaces the one
	// above.
	Throw grip.Profile
}

// Filter says which bodies a player may grab, by their tags.
type Filter struct {
	Only  []string // if given, a body needs one of these
	Never []string // and none of these
}

// Traits are what hands need to know of a body, besides how to hold it. Their list must not be
// changed.
type Traits struct {
	// Tags are words that a player's [Filter] matches, as do actions and mechanics.
	Tags []string
	// Usable lets a free hand focus on it, and use it with the trigger.
	Usable bool
}

// Supply is asked whenever a hand closes, before the hand looks for a body, and is given its pose
// in the world. If it returns a grabbable body, the hand takes that one, wherever it is.
type Supply func(holder claim.Holder, hand geom.Pose) (physics.BodyID, bool)

// Veto is asked last, when a grab is otherwise allowed. If it returns true, the grab is refused as
// unavailable.
type Veto func(holder claim.Holder, body physics.BodyID) bool

// timeEpsilon is the difference, in seconds, below which two times count as equal.
const timeEpsilon = 1e-9

func allows(f *Filter, body Traits) bool {
	has := func(tag string) bool { return slices.Contains(body.Tags, tag) }
	return (len(f.Only) == 0 || slices.ContainsFunc(f.Only, has)) && !slices.ContainsFunc(f.Never, has)
}

func settingsWithDefaults(s Settings) Settings {
	if s.GripCloses == 0 && s.GripOpens == 0 {
		s.GripCloses = xrinput.DefaultGripCloses
		s.GripOpens = xrinput.DefaultGripOpens
	}
	s.GripCloses, s.GripOpens = s.Throw.Thresholds(s.GripCloses, s.GripOpens)
	s.Throw.GainCurve = slices.Clone(s.Throw.GainCurve)
	s.FocusRate = cmp.Or(s.FocusRate, 15)
	s.TossSpeed = cmp.Or(s.TossSpeed, 10)
	s.Filter = Filter{Only: slices.Clone(s.Filter.Only), Never: slices.Clone(s.Filter.Never)}
	return s
}

func checkSettings(s *Settings) error {
	if err := s.Throw.Check(); err != nil {
		return err
	}
	switch {
	case s.Grips > NoGrips:
		return fmt.Errorf("grip mode %d is unknown", s.Grips)
	case !(0 < s.FocusRate && s.FocusRate <= 1e4):
		return errors.New("the focus rate must be more than 0, and at most 10,000 a second")
	case !(0 < s.TossSpeed && s.TossSpeed <= grip.MaxSpeed):
		return fmt.Errorf("the toss speed must be more than 0, and at most %v m/s", grip.MaxSpeed)
	}
	if 0 <= s.GripOpens && s.GripOpens < s.GripCloses && s.GripCloses <= 1 {
		return nil
	}
	return fmt.Errorf("the grip closes at %v and opens at %v; it must close at more than it opens at, and both within 0 to 1",
		s.GripCloses, s.GripOpens)
}
