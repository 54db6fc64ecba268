package replica

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/internal/wire"
)

// The wire format's version and limits.
const (
	Version   = wire.Version
	MaxPacket = wire.MaxPacket // bytes
	MaxBodies = wire.MaxBodies // in a world at once
)

// RemoteBit is set in the id that the Sim sees of a peer's request about a prop, so
// that it differs from those that the Sim numbers itself. Peers never see it.
const RemoteBit = 1 << 31

// RateLimited is the answer to a request beyond [Config].RequestRate.
const RateLimited event.Reason = "rate_limited"

// These errors say why a peer must be dropped, or a client must stop. Test for them with [errors.Is].
var (
	ErrMalformed = errors.New("malformed message")
	ErrVersion   = wire.ErrVersion
	ErrSilent    = errors.New("the client has gone silent")
	ErrBehind    = errors.New("the client is too far behind")
	ErrFlooding  = errors.New("the client sends too much")
	ErrClosed    = errors.New("the peer has been closed")
)

// malformed wraps an error in ErrMalformed, unless it is nil or about the version.
func malformed(cause error) error {
	if cause == nil || errors.Is(cause, ErrVersion) {
		return cause
	}
	return fmt.Errorf("%w: %w", ErrMalformed, cause)
}

// instant, in seconds, is how far apart rounding may put two times that are meant to be equal.
const instant = 1e-9

// Config has the settings of an [Authority]. The zero value has the defaults, which are given in brackets.
type Config struct {
	// SnapshotRate is how many snapshots are sent a second (30). At most one is sent a step.
	SnapshotRate float64
	// Buffer is how many seconds inputs wait, to even out jitter and a lost packet (0.07).
	Buffer float64
	// Timeout is how many seconds a peer may be silent, or acknowledge no reliable data (10).
	Timeout float64
	// RequestRate (30) is how many requests and keys a peer may send a second, and how many presses of a grip or a
	// trigger take effect. FrameRate (1,000) is how many inputs of all kinds it may send a second. Twice as many may
	// come in a burst.
	RequestRate, FrameRate float64

	// A hand counts as untracked if it is over Arm from the head (2 m), the head if it is over
	// Roam from the origin (10 m), and either if it has gone faster than HandSpeed (50 m/s).
	Arm, Roam, HandSpeed float64
	// Speed is how fast an origin or a desktop player may move (10 m/s). Up to a second's distance can be saved up.
	// Infinity lifts this limit, and the three above.
	Speed float64
	// Move, if set, judges moves in place of Speed. It returns where the player then stands: the move's To allows it,
	// and its From vetoes it.
	Move func(Move) geom.Pose

	// Greeting is data of the host's own, which every client gets from [Client.Greeting].
	Greeting []byte
	// Note, if set, returns data of the host's own about a body, which clients get in [Body].Note. It is called
	// whenever the body is described to them.
	Note func(physics.BodyID) []byte
}

// Move is a client's request to move its play space or, for a desktop player, their feet. Feet have no rotation.
type Move struct {
	Player   claim.PlayerID
	From, To geom.Pose
	// Seconds is how long the player has stood at From.
	Seconds float64
}

// complete fills in the defaults, and checks the rest.
func (c *Config) complete() error {
	const most = 1e6
	for _, s := range []struct {
		name            string
		field           *float64
		fallback, limit float64
	}{
		{"SnapshotRate", &c.SnapshotRate, 30, most}, {"Buffer", &c.Buffer, 0.07, 1}, {"Timeout", &c.Timeout, 10, math.Inf(1)},
		{"RequestRate", &c.RequestRate, 30, most}, {"FrameRate", &c.FrameRate, 1000, most},
		{"Arm", &c.Arm, 2, math.Inf(1)}, {"Roam", &c.Roam, 10, math.Inf(1)},
		{"HandSpeed", &c.HandSpeed, 50, math.Inf(1)}, {"Speed", &c.Speed, 10, math.Inf(1)},
	} {
		*s.field = cmp.Or(*s.field, s.fallback)
		if !(0 < *s.field && *s.field <= s.limit) {
			return fmt.Errorf("%s is %v; it must be more than 0, and at most %v", s.name, *s.field, s.limit)
		}
	}
	return nil
}
