package claim

import (
	"errors"

	"github.com/heftsim/heft/physics"
)

// Reservation is a mechanic's claim on a body, such as a bow's on the arrow that it draws. Hands
// that hold the body keep their grips, but do not move it.
type Reservation struct {
	// Driver names the mechanic. Only it may pose the body, or give it back.
	Driver string
	// Link is the body that it is reserved for, if any, such as the bow. Removing the link ends the
	// reservation.
	Link physics.BodyID
	// Yields lets a hand take the body, which ends the reservation.
	Yields bool
	// Carrier is the hand of the desktop player who carries the body, if any, and BothHands says that
	// it takes their other hand too. Only the Sim sets these two: a mechanic's reservation has neither.
	Carrier   Holder
	BothHands bool
}

// IsCarried reports whether the reservation is that of a desktop player who carries the body.
func (r Reservation) IsCarried() bool { return r.Carrier.Player != PlayerID{} }

// ErrOccupied is the error for reserving a body that is reserved already.
var ErrOccupied = errors.New("another player or a driver has the body")
