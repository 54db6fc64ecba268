package claim

import (
	"slices"

	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

type reservedBody struct {
	body physics.BodyID
	Reservation
}

// Reserve records a reservation, unless the body has one.
func (l *Ledger) Reserve(body physics.BodyID, r Reservation) error {
	if l.position(body) != 0 {
		return ErrOccupied
	}
	if err := l.occupyHands(body, r); err != nil {
		return err
	}
	l.reserved = append(l.reserved, reservedBody{body, r})
	*l.positions.Use(body.Index) = int32(len(l.reserved))
	return nil
}

func (l *Ledger) position(body physics.BodyID) int {
	if int(body.Index) >= len(l.positions.Rows()) {
		return 0
	}
	return int(l.positions.Rows()[body.Index])
}

// Reservation returns a body's reservation, if it has one.
func (l *Ledger) Reservation(body physics.BodyID) (Reservation, bool) {
	if position := l.position(body); position != 0 && l.reserved[position-1].body == body {
		return l.reserved[position-1].Reservation, true
	}
	return Reservation{}, false
}

// Unreserve ends a body's reservation, if it has one.
func (l *Ledger) Unreserve(body physics.BodyID) {
	if _, found := l.Reservation(body); !found {
		return
	}
	l.freeHands(body)
	at := l.position(body) - 1
	l.reserved = slices.Delete(l.reserved, at, at+1)
	l.positions.Rows()[body.Index] = 0
	for _, r := range l.reserved[at:] {
		l.positions.Rows()[r.body.Index]--
	}
}

// ReservationCount returns how many bodies are reserved.
func (l *Ledger) ReservationCount() int { return len(l.reserved) }

// ReservationAt returns a reservation with its body, counted from the oldest.
func (l *Ledger) ReservationAt(i int) (physics.BodyID, Reservation) {
	return l.reserved[i].body, l.reserved[i].Reservation
}

func (l *Ledger) codeReservations(c *codec.Coder) {
	all := l.reserved
	codec.Slice(c, &all, func(r *reservedBody) {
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
