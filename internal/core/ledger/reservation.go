package ledger

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

type reserved struct {
	body physics.BodyID
	claim.Reservation
}

// Reserve records a reservation, unless the body has one.
func (l *Ledger) Reserve(body physics.BodyID, r claim.Reservation) error {
	if l.slot(body) != 0 {
		return claim.ErrOccupied
	}
	if err := l.occupy(body, r); err != nil {
		return err
	}
	l.reserved = append(l.reserved, reserved{body, r})
	*l.slots.Use(body.Index) = int32(len(l.reserved))
	return nil
}

func (l *Ledger) slot(body physics.BodyID) int {
	if int(body.Index) >= len(l.slots.Rows()) {
		return 0
	}
	return int(l.slots.Rows()[body.Index])
}

// Reservation returns a body's, if it has one.
func (l *Ledger) Reservation(body physics.BodyID) (claim.Reservation, bool) {
	if slot := l.slot(body); slot != 0 && l.reserved[slot-1].body == body {
		return l.reserved[slot-1].Reservation, true
	}
	return claim.Reservation{}, false
}

// Unreserve ends a body's reservation, if it has one.
func (l *Ledger) Unreserve(body physics.BodyID) {
	if _, found := l.Reservation(body); !found {
		return
	}
	l.vacate(body)
	at := l.slot(body) - 1
	l.reserved, l.slots.Rows()[body.Index] = slices.Delete(l.reserved, at, at+1), 0
	for _, r := range l.reserved[at:] {
		l.slots.Rows()[r.body.Index]--
	}
}

// Reservations returns how many bodies are reserved.
func (l *Ledger) Reservations() int { return len(l.reserved) }

// Reserved returns one of them, counted from the oldest.
func (l *Ledger) Reserved(i int) (physics.BodyID, claim.Reservation) {
	return l.reserved[i].body, l.reserved[i].Reservation
}

func (l *Ledger) codeReservations(c *codec.Coder) {
	all := l.reserved
	codec.Slice(c, &all, func(r *reserved) {
		stored.ID(c, &r.body)
		stored.ID(c, &r.Link)
		c.Text(&r.Driver)
		c.Bool(&r.Yields, &r.BothHands)
		stored.ID(c, &r.Carrier.Player)
		codec.Int(c, &r.Carrier.Hand)
		c.Check(r.Carrier.Hand <= xrinput.Right, "a reservation names a third hand")
		if c.Check(r.body.Index < physics.MaxBodies, "a reservation names no body") && c.Reading() {
			c.Fail(l.Reserve(r.body, r.Reservation))
		}
	})
}
