package server

import (
	"cmp"
	"fmt"
	"time"

	"github.com/heftsim/heft"
)

// Limits bound what clients can ask of a server. A zero field has the default that is given here.
type Limits struct {
	// Rooms is the most rooms that are open at once (64).
	Rooms int
	// Players and Watchers are the most of each in one room (16 each).
	Players, Watchers int
	// MessageBytes is the size of the largest message from a client (4096).
	MessageBytes int
	// MessageRate and ByteRate are what a client may send in a second (500 and 256 KiB). It may save up two seconds' worth.
	MessageRate, ByteRate int
	// Silence is how long a client may send nothing, or read nothing, before it is dropped (10 s).
	Silence time.Duration
	// Linger is how long an empty room is kept for its players' return (1 min), unless a new room needs its place.
	Linger time.Duration
}

func (l Limits) withDefaults() (Limits, error) {
	if min(l.Rooms, l.Players, l.Watchers, l.MessageBytes, l.MessageRate, l.ByteRate) < 0 || min(l.Silence, l.Linger) < 0 {
		return l, fmt.Errorf("a limit is negative: %+v", l)
	}
	if l.Players > heft.MaxPlayers {
		return l, fmt.Errorf("a room holds at most %d players, not %d", heft.MaxPlayers, l.Players)
	}
	return Limits{
		Rooms:        cmp.Or(l.Rooms, 64),
		Players:      cmp.Or(l.Players, 16),
		Watchers:     cmp.Or(l.Watchers, 16),
		MessageBytes: cmp.Or(l.MessageBytes, 4096),
		MessageRate:  cmp.Or(l.MessageRate, 500),
		ByteRate:     cmp.Or(l.ByteRate, 256<<10),
		Silence:      cmp.Or(l.Silence, 10*time.Second),
		Linger:       cmp.Or(l.Linger, time.Minute),
	}, nil
}

// sockets returns the most connections that a listener holds: one for each seat, and some that have yet to be
// admitted.
func (l Limits) sockets() int { return l.Rooms*(l.Players+l.Watchers) + 1024 }
