package manipulation

import (
	"cmp"
	"iter"
	"slices"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// byIndex orders bodies by index. Lists of children and parents are kept in this order, so that a
// restore rebuilds them exactly.
func byIndex(a, b physics.BodyID) int { return cmp.Compare(a.Index, b.Index) }

// addToParent enters a handle in its parent's list. The parent must have a record.
func (m *System) addToParent(h *handle) {
	parent := m.record(h.Parent)
	at, _ := slices.BinarySearchFunc(parent.childHandles, h, func(a, b *handle) int { return byIndex(a.body, b.body) })
	parent.childHandles = slices.Insert(parent.childHandles, at, h)
}

// removeHandle turns a handle back into a plain dynamic body.
func (m *System) removeHandle(h *handle) {
	m.ReleaseAll(h.body, event.TargetInvalid, 0)
	m.restoreAncestors(h.body, h.body)
	for _, body := range h.frame {
		m.ignoredPairs = append(m.ignoredPairs, ignoredPair{body: h.body, other: body})
	}
	if parent := m.record(h.Parent); parent != nil {
		parent.childHandles = slices.DeleteFunc(parent.childHandles, func(other *handle) bool { return other == h })
	}
	if h.Kind == Button {
		m.buttons.count--
	}
	m.record(h.body).handle = nil
	_ = m.World.RemoveJoint(h.joint) // It may have gone with one of its bodies.
}

// ignoreHandleAncestors stops a handle, and the handles on it, from colliding with all that body
// rides. They move along with those, so a push would never end.
func (m *System) ignoreHandleAncestors(child, body physics.BodyID) {
	for ancestor := m.parentOf(body); ancestor != (physics.BodyID{}); ancestor = m.parentOf(ancestor) {
		_ = m.World.SetCollision(child, ancestor, false) // If either is gone, there is nothing to set.
	}
	for _, h := range m.record(child).childHandles {
		m.ignoreHandleAncestors(h.body, body)
	}
}

// Relatives yields the bodies that a body rides, but for static ones, and then that body and all that ride it.
func (m *System) Relatives(body physics.BodyID) iter.Seq[physics.BodyID] {
	return func(yield func(physics.BodyID) bool) {
		for ancestor := m.parentOf(body); ancestor != (physics.BodyID{}); ancestor = m.parentOf(ancestor) {
			if state, _ := m.World.Body(ancestor); state.Motion != physics.Static && !yield(ancestor) {
				return
			}
		}
		m.walkRiders(body, yield)
	}
}

func (m *System) walkRiders(body physics.BodyID, yield func(physics.BodyID) bool) bool {
	if !yield(body) {
		return false
	}
	for child := range m.children(body) {
		if !m.walkRiders(child, yield) {
			return false
		}
	}
	return true
}

// findFrame stops a new handle from colliding with what it is set into: the static bodies, kinematic ones and
// other handles that it touches, that lie at its hinge as a jamb does, or that a button sinks into.
func (m *System) findFrame(h *handle) {
	const (
		touching   = 0.002 // m
		jambRadius = 0.03  // m
	)
	h.hasFrame = true
	reach := touching
	if h.Kind == Button {
		reach = min(h.High, cargoReach)
	}
	near, _ := m.World.Overlap(m.cargo.near[:0], m.boundingProbe(h.body, reach), physics.Filter{}) // An invalid probe finds nothing.
	near = slices.DeleteFunc(near, func(other physics.BodyID) bool {
		gap, _ := m.World.Gap(h.body, other, 2*reach)
		return gap > reach
	})
	if !h.slides() {
		hinge := physics.Probe{Shape: unitBall, Pose: geom.At(h.mount.Apply(h.Pivot)), Scale: jambRadius}
		near, _ = m.World.Overlap(near, hinge, physics.Filter{SkipDynamic: true})
	}
	m.cargo.near = near
	for _, other := range near {
		isFixture := m.IsHandle(other) || !m.IsLoose(other) && !m.isHeld(other) && !m.isReserved(other)
		if isFixture && !m.liesOn(h, other) && m.disableCollision(h.body, other) {
			h.frame = append(h.frame, other)
		}
	}
}

// liesOn reports whether a handle that falls has a body under it, and clear of it, as a lid has its chest.
func (m *System) liesOn(h *handle, other physics.BodyID) bool {
	if gap, _ := m.World.Gap(h.body, other, 1); !h.Falls || gap < -wallSlop {
		return false
	}
	state, _ := m.World.Body(h.body) // It has a gap, so it is there.
	below, _ := m.World.CastRay(state.Centre, m.World.Settings().Gravity, physics.MaxSize, physics.Filter{Except: h.body, SkipDynamic: true})
	return below.Body == other
}
