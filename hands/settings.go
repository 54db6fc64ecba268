package hands

import (
	"fmt"

	"github.com/heftsim/heft/xrinput"
)

// How hands behave.
const (
	Reach      = 0.15 // m from a hand to the surface of what it can take
	RayReach   = 3.0  // m along its ray
	ThrowSpeed = 0.5  // m/s: a slower release is a drop
	LossTime   = 0.25 // s from a hand's first untracked frame until it lets go
	// SilenceTime is how long, in seconds, a player may have no frame to play
	// before both hands count as lost.
	SilenceTime = 0.75
)

// MaxQueued is how many of a player's frames may wait to be played.
const MaxQueued = 1 << 16

// instant, in seconds, is how far apart rounding may put two times that are meant to be equal.
const instant = 1e-9

// Settings are one player's. The zero value has the defaults.
type Settings struct {
	// GripCloses and GripOpens are the values at which a hand closes and opens
	// (0.8 and 0.6). Give both or neither. If they are close, a wobble is a release.
	GripCloses, GripOpens float64
	// Solid gives the player a capsule below the head and a small sphere at each
	// hand, which push dynamic bodies (false).
	Solid bool
}

func (s Settings) withDefaults() Settings {
	if s.GripCloses == 0 && s.GripOpens == 0 {
		s.GripCloses, s.GripOpens = xrinput.GripCloses, xrinput.GripOpens
	}
	return s
}

func (s Settings) check() error {
	if 0 <= s.GripOpens && s.GripOpens < s.GripCloses && s.GripCloses <= 1 {
		return nil
	}
	return fmt.Errorf("the grip closes at %v and opens at %v; it must close at more than it opens at, and both within 0 to 1",
		s.GripCloses, s.GripOpens)
}
