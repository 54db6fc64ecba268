package manipulation

import (
	"iter"
	"slices"

	"github.com/heftsim/heft/physics"
)

// ignoredPair is two bodies that do not collide for now, and will again once they are clear of each
// other.
type ignoredPair struct {
	body, other physics.BodyID
	until       float64 // the earliest time at which they may collide again
}

// LetPass stops a body from colliding with another for a while, as mechanic.Tools.LetPass
// describes.
func (m *System) LetPass(body, other physics.BodyID, seconds float64) {
	for member := range m.Piece(body) {
		if m.disableCollision(member, other) {
			m.ignoredPairs = append(m.ignoredPairs, ignoredPair{member, other, m.Time(seconds)})
		}
	}
	for child := range m.children(other) {
		m.LetPass(body, child, seconds)
	}
}

// IgnoredPairs yields each pair of bodies that will not collide until they are clear of each other.
func (m *System) IgnoredPairs(yield func(body, other physics.BodyID) bool) {
	for _, p := range m.ignoredPairs {
		if !yield(p.body, p.other) {
			return
		}
	}
}

// children yields the attached bodies and the handles that ride a body directly.
func (m *System) children(body physics.BodyID) iter.Seq[physics.BodyID] {
	return func(yield func(physics.BodyID) bool) {
		rec := m.record(body)
		if rec == nil {
			return
		}
		for _, child := range rec.attached {
			if !yield(child) {
				return
			}
		}
		for _, h := range rec.childHandles {
			if !yield(h.body) {
				return
			}
		}
	}
}

// disableCollision stops two bodies from colliding, and reports whether the caller must enable that
// again later. It need not if the host had disabled it.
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

// ignoreAncestors stops a body, and all that rides it, from colliding with what it rides. A static
// ancestor is left out: it cannot be pushed, and must stay a wall for the hand that takes the body.
func (m *System) ignoreAncestors(body physics.BodyID) {
	rec := m.record(body)
	for ancestor := m.parentOf(body); ancestor != (physics.BodyID{}); ancestor = m.parentOf(ancestor) {
		if state, _ := m.World.Body(ancestor); state.Motion != physics.Static && m.disableCollision(body, ancestor) {
			rec.ignoredAncestors = append(rec.ignoredAncestors, ancestor)
		}
	}
	for child := range m.children(body) {
		m.ignoreAncestors(child)
	}
}

// restoreAncestors lets a body, and all that rides it, collide again with the former ancestors of
// top, once they are clear.
func (m *System) restoreAncestors(body, top physics.BodyID) {
	rec := m.record(body)
	rec.ignoredAncestors = slices.DeleteFunc(rec.ignoredAncestors, func(ancestor physics.BodyID) bool {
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

// neighbourFinder finds the riders of one piece that touch each other, as arrows do in a quiver.
type neighbourFinder struct {
	body, root physics.BodyID
	filter     physics.Filter // made once, so that asking allocates nothing
	found      []physics.BodyID
}

func (f *neighbourFinder) init(m *System) {
	f.filter.SkipStatic = true
	f.filter.Accept = func(other physics.BodyID) bool {
		return m.PieceRoot(other) == f.root && m.World.Collides(f.body, other)
	}
}

// ignoreNeighbours stops an attached body from colliding with the others of its piece that it touches.
// The rest cannot reach it, since the piece is rigid.
func (m *System) ignoreNeighbours(rec *record) {
	f := &m.neighbours
	f.body = rec.id
	f.root = m.PieceRoot(rec.id)
	f.found, _ = m.World.Overlap(f.found[:0], m.probe(rec.id), f.filter) // A body that is gone has no neighbours.
	for _, other := range f.found {
		if m.disableCollision(rec.id, other) {
			rec.ignoredNeighbours = append(rec.ignoredNeighbours, other)
		}
	}
}

// restoreNeighbours lets the members of two pieces that have just parted collide again, once they are clear.
func (m *System) restoreNeighbours(first, second physics.BodyID) {
	for _, root := range [...]physics.BodyID{first, second} {
		for member := range m.Piece(root) {
			rec := m.record(member)
			rec.ignoredNeighbours = slices.DeleteFunc(rec.ignoredNeighbours, func(other physics.BodyID) bool {
				parted := m.PieceRoot(other) != root
				if parted {
					m.ignoredPairs = append(m.ignoredPairs, ignoredPair{body: member, other: other})
				}
				return parted
			})
		}
	}
}

// restoreClearPairs lets the ignored pairs that have come clear collide again.
func (m *System) restoreClearPairs() {
	const heldClearance = 0.02 // m: a hand that draws something out is not steady
	m.ignoredPairs = slices.DeleteFunc(m.ignoredPairs, func(p ignoredPair) bool {
		if m.Time(0) < p.until {
			return false
		}
		clearance := -wallSlop
		if m.isHeld(m.Root(p.body)) || m.isHeld(m.Root(p.other)) && m.isAttached(p.body) {
			clearance = heldClearance
		}
		if gap, err := m.World.Gap(p.body, p.other, 2*heldClearance); err == nil && gap < clearance {
			return false
		}
		_ = m.World.SetCollision(p.body, p.other, true) // If either is gone, there is nothing to set.
		return true
	})
}
