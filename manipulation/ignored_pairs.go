package manipulation

import (
	"iter"
	"slices"

	"github.com/heftsim/heft/physics"
)

// ignoredPair is a pair that goes through each other for now, and is to collide again.
type ignoredPair struct {
	body, other physics.BodyID
	until       float64 // the earliest end
}

// LetPass lets a body go through another, and all that rides that one, for so
// many seconds and then until they are clear. Their own filters are kept.
func (m *System) LetPass(body, other physics.BodyID, seconds float64) {
	if m.disableCollision(body, other) {
		m.ignoredPairs = append(m.ignoredPairs, ignoredPair{body, other, m.Time(seconds)})
	}
	for child := range m.children(other) {
		m.LetPass(body, child, seconds)
	}
}

// IgnoredPairs yields each body that goes through another until they are clear, with that other.
func (m *System) IgnoredPairs(yield func(body, other physics.BodyID) bool) {
	for _, p := range m.ignoredPairs {
		if !yield(p.body, p.other) {
			return
		}
	}
}

// children yields the handles and attached bodies that are right on a body.
func (m *System) children(body physics.BodyID) iter.Seq[physics.BodyID] {
	return func(yield func(physics.BodyID) bool) {
		t := m.record(body)
		if t == nil {
			return
		}
		for _, child := range t.attached {
			if !yield(child) {
				return
			}
		}
		for _, h := range t.childHandles {
			if !yield(h.body) {
				return
			}
		}
	}
}

// disableCollision stops two bodies from colliding, and reports whether that is now the caller's to undo.
func (m *System) disableCollision(body, other physics.BodyID) bool {
	at := slices.IndexFunc(m.ignoredPairs, func(p ignoredPair) bool {
		return p.body == body && p.other == other || p.body == other && p.other == body
	})
	if at >= 0 {
		m.ignoredPairs = slices.Delete(m.ignoredPairs, at, at+1)
		return true
	}
	return m.World.Collides(body, other) && m.World.SetCollision(body, other, false) == nil
}

// ignoreAncestors stops a body, and all on it, from pushing what carries it. A
// static carrier cannot be pushed, and stays a wall for the hand that takes the body.
func (m *System) ignoreAncestors(body physics.BodyID) {
	t := m.record(body)
	for ancestor := m.parentOf(body); ancestor != (physics.BodyID{}); ancestor = m.parentOf(ancestor) {
		if state, _ := m.World.Body(ancestor); state.Motion != physics.Static && m.disableCollision(body, ancestor) {
			t.ignoredAncestors = append(t.ignoredAncestors, ancestor)
		}
	}
	for child := range m.children(body) {
		m.ignoreAncestors(child)
	}
}

// restoreAncestors lets a body, and all on it, collide again with what carried top, once they are clear.
func (m *System) restoreAncestors(body, top physics.BodyID) {
	t := m.record(body)
	t.ignoredAncestors = slices.DeleteFunc(t.ignoredAncestors, func(ancestor physics.BodyID) bool {
		stays := m.Rides(ancestor, top)
		if !stays {
			m.ignoredPairs = append(m.ignoredPairs, ignoredPair{body: body, other: ancestor})
		}
		return !stays
	})
	for child := range m.children(body) {
		m.restoreAncestors(child, top)
	}
}

// restoreClearPairs lets the pairs that have come clear collide again.
func (m *System) restoreClearPairs() {
	const heldClearance = 0.02 // m: a hand that draws something out is not steady
	m.ignoredPairs = slices.DeleteFunc(m.ignoredPairs, func(p ignoredPair) bool {
		if m.Time(0) < p.until {
			return false
		}
		clearance := -wallSlop
		if _, held := m.Ledger.PrimaryHand(m.Root(p.body)); held {
			clearance = heldClearance
		}
		if gap, err := m.World.Gap(p.body, p.other, 2*heldClearance); err == nil && gap < clearance {
			return false
		}
		_ = m.World.SetCollision(p.body, p.other, true) // if one is gone, there is nothing to set
		return true
	})
}
