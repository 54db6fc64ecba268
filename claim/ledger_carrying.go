package claim

import (
	"slices"

	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Carried returns the body that a hand carries, which is one whose reservation names it as the
// carrier.
func (l *Ledger) Carried(holder Holder) (physics.BodyID, bool) {
	for _, e := range l.carried {
		if e.holder == holder {
			return e.body, true
		}
	}
	return physics.BodyID{}, false
}

// LastCarried returns the body that a player took last, of those that they carry.
func (l *Ledger) LastCarried(player PlayerID) (physics.BodyID, bool) {
	for _, e := range slices.Backward(l.carried) {
		if e.holder.Player == player {
			return e.body, true
		}
	}
	return physics.BodyID{}, false
}

// Carriers appends the hands that carry a body to dst.
func (l *Ledger) Carriers(dst []Holder, body physics.BodyID) []Holder {
	for _, e := range l.carried {
		if e.body == body {
			dst = append(dst, e.holder)
		}
	}
	return dst
}

// InHand returns the body that a hand holds or carries.
func (l *Ledger) InHand(holder Holder) (physics.BodyID, bool) {
	if body, holds := l.Held(holder); holds {
		return body, true
	}
	return l.Carried(holder)
}

// occupyHands records the hands that a reservation names as its carrier, if any. It is an error if
// one is full.
func (l *Ledger) occupyHands(body physics.BodyID, r Reservation) error {
	if !r.IsCarried() {
		return nil
	}
	needed := []Holder{r.Carrier, {Player: r.Carrier.Player, Hand: xrinput.Left + xrinput.Right - r.Carrier.Hand}}
	if !r.BothHands {
		needed = needed[:1]
	}
	for _, holder := range needed {
		if _, busy := l.InHand(holder); busy {
			return errHandsFull
		}
	}
	for _, holder := range needed {
		l.carried = append(l.carried, handOnBody{holder, body})
	}
	return nil
}

func (l *Ledger) freeHands(body physics.BodyID) {
	l.carried = slices.DeleteFunc(l.carried, func(e handOnBody) bool { return e.body == body })
}
