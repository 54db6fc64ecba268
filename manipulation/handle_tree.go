package manipulation

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/physics"
)

// Only listed handles are worked on. One that is idle leaves the list, and comes
// back when a hand touches it or its parent moves. Riders and carriers are kept
// by index, so that a restore, which makes them anew, has them in the same order.

func byIndex(a, b physics.BodyID) int { return cmp.Compare(a.Index, b.Index) }

// addToParent notes a handle with its parent, which has a record.
func (m *System) addToParent(h *handle) {
	parent := m.record(h.Parent)
	at, _ := slices.BinarySearchFunc(parent.childHandles, h, func(a, b *handle) int { return byIndex(a.body, b.body) })
	parent.childHandles = slices.Insert(parent.childHandles, at, h)
	if at, found := slices.BinarySearchFunc(m.movingParents, h.Parent, byIndex); h.parentMoves && !found {
		m.movingParents = slices.Insert(m.movingParents, at, h.Parent)
	}
}

// removeHandle makes a handle a plain, falling body.
func (m *System) removeHandle(h *handle) {
	m.ReleaseAll(h.body, event.TargetInvalid, 0)
	m.restoreAncestors(h.body, h.body)
	is := func(other *handle) bool { return other == h }
	m.activeHandles = slices.DeleteFunc(m.activeHandles, is)
	if parent := m.record(h.Parent); parent != nil {
		parent.childHandles = slices.DeleteFunc(parent.childHandles, is)
		if !slices.ContainsFunc(parent.childHandles, func(other *handle) bool { return other.parentMoves }) {
			m.movingParents = slices.DeleteFunc(m.movingParents, func(body physics.BodyID) bool { return body == h.Parent })
		}
	}
	if h.Kind == Button {
		m.buttons.count--
	}
	m.record(h.body).handle = nil
	_ = m.World.SetMotion(h.body, physics.Dynamic) // it may be gone
}

// ignoreHandleAncestors stops a handle, and those on it, from pushing whatever carries
// a body. Such a push would never end, since they move along with it.
func (m *System) ignoreHandleAncestors(child, body physics.BodyID) {
	for ancestor := m.parentOf(body); ancestor != (physics.BodyID{}); ancestor = m.parentOf(ancestor) {
		_ = m.World.SetCollision(child, ancestor, false) // if one is gone, there is nothing to set
	}
	for _, h := range m.record(child).childHandles {
		m.ignoreHandleAncestors(h.body, body)
	}
}

// activate has a handle worked on, with those that it carries.
func (m *System) activate(h *handle) {
	if !h.active {
		h.active, m.activeHandles = true, append(m.activeHandles, h)
	}
	for _, child := range m.record(h.body).childHandles {
		m.activate(child)
	}
}

// activateChildren lists the handles whose parents have stirred. One rider speaks for all.
func (m *System) activateChildren() {
	for _, parent := range m.movingParents {
		children := m.record(parent).childHandles
		if m.isParentStill(children[slices.IndexFunc(children, func(h *handle) bool { return h.parentMoves })]) {
			continue
		}
		for _, h := range children {
			m.activate(h)
		}
	}
}

// isIdle reports whether neither a handle nor its parent has anything to do.
func (m *System) isIdle(h *handle) bool {
	busy := h.moving || h.touched || h.wasTouched || h.values() != h.reported || m.record(h.body).hold != nil
	return !busy && (!h.parentMoves || m.isParentStill(h))
}

func (m *System) isParentStill(h *handle) bool {
	if ancestor := m.record(h.Parent).handle; ancestor != nil {
		return m.isIdle(ancestor) && h.mount == m.mountAt(h, 0)
	}
	parent, err := m.World.Body(h.Parent)
	return err == nil && parent.Asleep && h.mountOn(parent.Pose, parent.Scale) == h.mount
}
