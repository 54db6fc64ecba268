package claim

import (
	"errors"

	"github.com/heftsim/heft/physics"
)

// Reservation is a mechanic's claim on a body: a bow's on an arrow, or a dock's
// on a part. Hands that are on the body stay on it, but do not move it.
type Reservation struct {
	// Driver names the mechanic. Only it may pose the body, or give it back.
	Driver string
	// Link is the body that it is reserved for, if any. Removing that ends the reservation.
	Link physics.BodyID
	// Yields lets a hand take the body, which ends the reservation.
	Yields bool
	// Carrier is the hand of a player who carries the body, if any. BothHands adds their
	// other one. Only the Sim sets them: a mechanic's reservation has neither.
	Carrier   Holder
	BothHands bool
}

// IsCarried reports whether the reservation is a player's, who carries the body.
func (r Reservation) IsCarried() bool { return r.Carrier.Player != PlayerID{} }

// ErrOccupied is the error for reserving a body that is reserved already.
var ErrOccupied = errors.New("another player or a driver has the body")
