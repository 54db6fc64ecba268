package ledger

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Carried returns the body that a hand carries: one that is reserved with it as the carrier.
func (l *Ledger) Carried(holder claim.Holder) (physics.BodyID, bool) {
	for _, e := range l.carried {
		if e.holder == holder {
			return e.body, true
		}
	}
	return physics.BodyID{}, false
}

// LastCarried returns the body that a player took last, of those that they carry.
func (l *Ledger) LastCarried(player claim.PlayerID) (physics.BodyID, bool) {
	for _, e := range slices.Backward(l.carried) {
		if e.holder.Player == player {
			return e.body, true
		}
	}
	return physics.BodyID{}, false
}

// Carriers appends the hands that carry a body to dst.
func (l *Ledger) Carriers(dst []claim.Holder, body physics.BodyID) []claim.Holder {
	for _, e := range l.carried {
		if e.body == body {
			dst = append(dst, e.holder)
		}
	}
	return dst
}

// InHand returns the body that a hand holds or carries.
func (l *Ledger) InHand(holder claim.Holder) (physics.BodyID, bool) {
	if body, holds := l.Held(holder); holds {
		return body, true
	}
	return l.Carried(holder)
}

// occupy takes the hands that a reservation names, if any.
func (l *Ledger) occupy(body physics.BodyID, r claim.Reservation) error {
	if !r.IsCarried() {
		return nil
	}
	needed := []claim.Holder{r.Carrier, {Player: r.Carrier.Player, Hand: xrinput.Left + xrinput.Right - r.Carrier.Hand}}
	if !r.BothHands {
		needed = needed[:1]
	}
	for _, holder := range needed {
		if _, busy := l.InHand(holder); busy {
			return errHandsFull
		}
	}
	for _, holder := range needed {
		l.carried = append(l.carried, entry{holder, body})
	}
	return nil
}

func (l *Ledger) vacate(body physics.BodyID) {
	l.carried = slices.DeleteFunc(l.carried, func(e entry) bool { return e.body == body })
}
