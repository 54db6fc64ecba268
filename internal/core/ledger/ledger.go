package ledger

import (
	"errors"
	"iter"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/internal/rewind"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

var errHandsFull = errors.New("the hand already holds something")

// Ledger records the claims. The zero value is empty and ready.
type Ledger struct {
	claims []entry // oldest first; there are two a player at most, so a scan is quickest

	reserved []reserved           // oldest first
	slots    rewind.Sparse[int32] // by body index: its place in reserved, from 1
	carried  []entry              // the hands that reservations name, oldest first
}

type entry struct {
	holder claim.Holder
	body   physics.BodyID
}

// Check returns the error that Take would, and changes nothing.
func (l *Ledger) Check(holder claim.Holder, body physics.BodyID, shared bool) error {
	if _, busy := l.InHand(holder); busy {
		return errHandsFull
	}
	if r, reserved := l.Reservation(body); reserved && !r.Yields {
		return claim.ErrOccupied
	}
	return l.checkPlayers(holder.Player, body, shared)
}

func (l *Ledger) checkPlayers(player claim.PlayerID, body physics.BodyID, shared bool) error {
	partner := player
	for _, e := range l.claims {
		if e.body != body || e.holder.Player == player {
			continue
		}
		if !shared || partner != player && partner != e.holder.Player {
			return claim.ErrOccupied
		}
		partner = e.holder.Player
	}
	return nil
}

// Take records that a hand holds a body. A shared one may have two players. A
// reservation that yields ends.
func (l *Ledger) Take(holder claim.Holder, body physics.BodyID, shared bool) error {
	if err := l.Check(holder, body, shared); err != nil {
		return err
	}
	l.Unreserve(body)
	l.claims = append(l.claims, entry{holder, body})
	return nil
}

// Release ends a hand's claim, if it has one.
func (l *Ledger) Release(holder claim.Holder) {
	l.claims = slices.DeleteFunc(l.claims, func(e entry) bool { return e.holder == holder })
}

// Held returns the body that a hand holds.
func (l *Ledger) Held(holder claim.Holder) (physics.BodyID, bool) {
	for _, e := range l.claims {
		if e.holder == holder {
			return e.body, true
		}
	}
	return physics.BodyID{}, false
}

// First returns the hand that has held a body longest: its primary hand.
func (l *Ledger) First(body physics.BodyID) (claim.Holder, bool) {
	for _, e := range l.claims {
		if e.body == body {
			return e.holder, true
		}
	}
	return claim.Holder{}, false
}

// Has reports whether either hand of a player is on a body.
func (l *Ledger) Has(player claim.PlayerID, body physics.BodyID) bool {
	return slices.ContainsFunc(l.claims, func(e entry) bool { return e.body == body && e.holder.Player == player })
}

// Holders appends the hands on a body to dst, in the order that they took it.
func (l *Ledger) Holders(dst []claim.Holder, body physics.BodyID) []claim.Holder {
	for _, e := range l.claims {
		if e.body == body {
			dst = append(dst, e.holder)
		}
	}
	return dst
}

// All yields every claim, oldest first. The ledger must not change meanwhile.
func (l *Ledger) All() iter.Seq2[claim.Holder, physics.BodyID] {
	return func(yield func(claim.Holder, physics.BodyID) bool) {
		for _, e := range l.claims {
			if !yield(e.holder, e.body) {
				return
			}
		}
	}
}

// Claim returns one of them, counted from the oldest.
func (l *Ledger) Claim(i int) (claim.Holder, physics.BodyID) {
	return l.claims[i].holder, l.claims[i].body
}

// Len returns the number of claims.
func (l *Ledger) Len() int { return len(l.claims) }

// Code writes or reads the ledger's part of a Sim's snapshot.
func (l *Ledger) Code(c *codec.Coder) {
	var checked Ledger
	codec.Slice(c, &l.claims, func(e *entry) {
		stored.ID(c, &e.holder.Player)
		codec.Int(c, &e.holder.Hand)
		stored.ID(c, &e.body)
		c.Check(e.holder.Hand <= xrinput.Right, "a claim names a third hand")
		c.Fail(checked.Take(e.holder, e.body, true))
	})
	l.codeReservations(c)
}
