package mechanic

import (
	"errors"
	"iter"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// ErrNotReserved is the error for a mechanic that poses or gives back what is not its own.
var ErrNotReserved = manipulation.ErrNotReserved

var errCarrier = errors.New("a mechanic's reservation cannot name a carrier")

// Reservation returns a body's reservation, if it has one.
func (m *Tools) Reservation(body physics.BodyID) (claim.Reservation, bool) {
	return m.system.Ledger.Reservation(body)
}

// Reservations yields each reserved body with its reservation, oldest first. No reservation may end
// during the loop.
func (m *Tools) Reservations() iter.Seq2[physics.BodyID, claim.Reservation] {
	return func(yield func(physics.BodyID, claim.Reservation) bool) {
		ledger := m.system.Ledger
		for i := range ledger.ReservationCount() {
			if !yield(ledger.ReservationAt(i)) {
				return
			}
		}
	}
}

// Reserve claims a body for a mechanic and makes it kinematic, so that the mechanic can pose it.
// Hands that hold it keep their grips, but no longer move it, and when they open it neither drops
// nor flies.
func (m *Tools) Reserve(body physics.BodyID, r claim.Reservation) error {
	if r.IsCarried() {
		return errCarrier
	}
	return m.system.Reserve(body, r)
}

// Attach reserves a body that nobody holds, and has it ride the reservation's link from now on. Its
// pose local is in the link's frame at scale 1, and it takes blend seconds to get there. The two are then one
// rigid piece, which has the momentum of both if both were dynamic. The body
// collides with nothing that it rides. The attachment ends with the reservation, or when the
// mechanic poses the body itself.
func (m *Tools) Attach(body physics.BodyID, r claim.Reservation, local geom.Pose, blend float64) error {
	if r.IsCarried() {
		return errCarrier
	}
	return m.system.Attach(body, r, local, blend)
}

// Drive has a body arrive at a pose by the end of the step ahead. The named driver must have
// reserved it.
func (m *Tools) Drive(body physics.BodyID, driver string, pose geom.Pose, how manipulation.Move) error {
	return m.system.Drive(body, driver, pose, how)
}

// Parting returns how the last hand left a reserved body in this step, if it did. A bow shoots from
// that moment.
func (m *Tools) Parting(body physics.BodyID) (manipulation.Parting, bool) {
	return m.system.Parting(body)
}

// Unreserve ends a reservation at a time within the step ahead. If hands hold the body, it blends
// back into them. Otherwise it flies on with the given motion.
func (m *Tools) Unreserve(body physics.BodyID, driver string, motion grip.Motion, into float64) error {
	return m.system.Unreserve(body, driver, motion, into)
}

// LetPass stops a body from colliding with another, and with all that rides the other, for some
// seconds and then until they are clear of each other. Their own collision filters are kept.
func (m *Tools) LetPass(body, other physics.BodyID, seconds float64) {
	m.system.LetPass(body, other, seconds)
}
