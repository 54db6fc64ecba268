package mover

import (
	"iter"
	"slices"

	"github.com/heftsim/heft/physics"
)

// passage is a pair that goes through each other for now, and is to collide again.
type passage struct {
	body, other physics.BodyID
	until       float64 // the earliest end
}

// LetPass lets a body go through another, and all that rides that one, for so
// many seconds and then until they are clear. Their own filters are kept.
func (m *Manipulator) LetPass(body, other physics.BodyID, seconds float64) {
	if m.takeApart(body, other) {
		m.passages = append(m.passages, passage{body, other, m.Time(seconds)})
	}
	for rider := range m.ridersOf(other) {
		m.LetPass(body, rider, seconds)
	}
}

// Passing yields each body that goes through another until they are clear, with that other.
func (m *Manipulator) Passing(yield func(body, other physics.BodyID) bool) {
	for _, p := range m.passages {
		if !yield(p.body, p.other) {
			return
		}
	}
}

// ridersOf yields the handles and attached bodies that are right on a body.
func (m *Manipulator) ridersOf(body physics.BodyID) iter.Seq[physics.BodyID] {
	return func(yield func(physics.BodyID) bool) {
		t := m.thing(body)
		if t == nil {
			return
		}
		for _, load := range t.loads {
			if !yield(load) {
				return
			}
		}
		for _, h := range t.riders {
			if !yield(h.body) {
				return
			}
		}
	}
}

// takeApart stops two bodies from colliding, and reports whether that is now the caller's to undo.
func (m *Manipulator) takeApart(body, other physics.BodyID) bool {
	at := slices.IndexFunc(m.passages, func(p passage) bool {
		return p.body == body && p.other == other || p.body == other && p.other == body
	})
	if at >= 0 {
		m.passages = slices.Delete(m.passages, at, at+1)
		return true
	}
	return m.World.Collides(body, other) && m.World.SetCollision(body, other, false) == nil
}

// keepOffCarriers stops a body, and all on it, from pushing what carries it. A
// static carrier cannot be pushed, and stays a wall for the hand that takes the body.
func (m *Manipulator) keepOffCarriers(body physics.BodyID) {
	t := m.thing(body)
	for above := m.carrier(body); above != (physics.BodyID{}); above = m.carrier(above) {
		if state, _ := m.World.Body(above); state.Motion != physics.Static && m.takeApart(body, above) {
			t.apart = append(t.apart, above)
		}
	}
	for rider := range m.ridersOf(body) {
		m.keepOffCarriers(rider)
	}
}

// partFromCarriers lets a body, and all on it, collide again with what carried top, once they are clear.
func (m *Manipulator) partFromCarriers(body, top physics.BodyID) {
	t := m.thing(body)
	t.apart = slices.DeleteFunc(t.apart, func(above physics.BodyID) bool {
		stays := m.Rides(above, top)
		if !stays {
			m.passages = append(m.passages, passage{body: body, other: above})
		}
		return !stays
	})
	for rider := range m.ridersOf(body) {
		m.partFromCarriers(rider, top)
	}
}

// endPassages lets the pairs that have come clear collide again.
func (m *Manipulator) endPassages() {
	const heldClearance = 0.02 // m: a hand that draws something out is not steady
	m.passages = slices.DeleteFunc(m.passages, func(p passage) bool {
		if m.Time(0) < p.until {
			return false
		}
		clearance := -skin
		if _, held := m.Ledger.First(m.Root(p.body)); held {
			clearance = heldClearance
		}
		if gap, err := m.World.Gap(p.body, p.other, 2*heldClearance); err == nil && gap < clearance {
			return false
		}
		_ = m.World.SetCollision(p.body, p.other, true) // if one is gone, there is nothing to set
		return true
	})
}
