package claim

import (
	"errors"
	"iter"
	"slices"

	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

var errHandsFull = errors.New("the hand already holds something")

// Ledger records every grip and reservation in one Sim. Whatever wants a body asks it, and keeps no
// copy of its answer. It knows nothing of where things are: reach is for package hands to check,
// and motion is for package manipulation. The zero value is empty and ready.
//
// It is not promised, and may change in any release.
type Ledger struct {
	// grips is in order of age. A player has two at most, so a linear search is quickest.
	grips []handOnBody

	reserved []reservedBody // oldest first
	// positions has, by body index, one more than the body's position in reserved, or 0 if it has none.
	positions rewind.Sparse[int32]
	// carried has the hands that reservations name as their carriers, oldest first.
	carried []handOnBody
}

type handOnBody struct {
	holder Holder
	body   physics.BodyID
}

// CheckGrip returns the error that AddGrip would, and changes nothing.
func (l *Ledger) CheckGrip(holder Holder, body physics.BodyID, shared bool) error {
	if _, busy := l.InHand(holder); busy {
		return errHandsFull
	}
	if r, reserved := l.Reservation(body); reserved && !r.Yields {
		return ErrOccupied
	}
	return l.checkPlayers(holder.Player, body, shared)
}

// checkPlayers returns an error if a body's holders leave no room for a player.
func (l *Ledger) checkPlayers(player PlayerID, body physics.BodyID, shared bool) error {
	partner := player
	for _, e := range l.grips {
		if e.body != body || e.holder.Player == player {
			continue
		}
		if !shared || partner != player && partner != e.holder.Player {
			return ErrOccupied
		}
		partner = e.holder.Player
	}
	return nil
}

// AddGrip records that a hand holds a body. Two players may hold one that is shared. If the body
// has a reservation that yields, that ends.
func (l *Ledger) AddGrip(holder Holder, body physics.BodyID, shared bool) error {
	if err := l.CheckGrip(holder, body, shared); err != nil {
		return err
	}
	l.Unreserve(body)
	l.grips = append(l.grips, handOnBody{holder, body})
	return nil
}

// RemoveGrip ends a hand's grip, if it has one.
func (l *Ledger) RemoveGrip(holder Holder) {
	l.grips = slices.DeleteFunc(l.grips, func(e handOnBody) bool { return e.holder == holder })
}

// Held returns the body that a hand holds.
func (l *Ledger) Held(holder Holder) (physics.BodyID, bool) {
	for _, e := range l.grips {
		if e.holder == holder {
			return e.body, true
		}
	}
	return physics.BodyID{}, false
}

// PrimaryHand returns the hand that has held a body longest.
func (l *Ledger) PrimaryHand(body physics.BodyID) (Holder, bool) {
	for _, e := range l.grips {
		if e.body == body {
			return e.holder, true
		}
	}
	return Holder{}, false
}

// IsHeldBy reports whether either hand of a player holds a body.
func (l *Ledger) IsHeldBy(player PlayerID, body physics.BodyID) bool {
	return slices.ContainsFunc(l.grips, func(e handOnBody) bool { return e.body == body && e.holder.Player == player })
}

// Holders appends the hands on a body to dst, in the order that they took it.
func (l *Ledger) Holders(dst []Holder, body physics.BodyID) []Holder {
	for _, e := range l.grips {
		if e.body == body {
			dst = append(dst, e.holder)
		}
	}
	return dst
}

// Grips yields every hand that holds a body, with that body, oldest first. The ledger must not
// change during the loop.
func (l *Ledger) Grips() iter.Seq2[Holder, physics.BodyID] {
	return func(yield func(Holder, physics.BodyID) bool) {
		for _, e := range l.grips {
			if !yield(e.holder, e.body) {
				return
			}
		}
	}
}

// GripAt returns the hand and the body of a grip, counted from the oldest.
func (l *Ledger) GripAt(i int) (Holder, physics.BodyID) {
	return l.grips[i].holder, l.grips[i].body
}

// GripCount returns the number of hands that hold a body.
func (l *Ledger) GripCount() int { return len(l.grips) }

// Code writes or reads the ledger's part of a Sim's snapshot.
func (l *Ledger) Code(c *codec.Coder) {
	var checked Ledger
	codec.Slice(c, &l.grips, func(e *handOnBody) {
		stored.ID(c, &e.holder.Player)
		codec.Int(c, &e.holder.Hand)
		stored.ID(c, &e.body)
		c.Check(e.holder.Hand <= xrinput.Right, "a claim names a third hand")
		c.Fail(checked.AddGrip(e.holder, e.body, true))
	})
	l.codeReservations(c)
}
