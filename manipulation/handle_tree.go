package manipulation

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/event"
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
	if at, found := slices.BinarySearchFunc(m.movingParents, h.Parent, byIndex); h.parentMoves && !found {
		m.movingParents = slices.Insert(m.movingParents, at, h.Parent)
	}
}

// removeHandle turns a handle back into a plain dynamic body.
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
	_ = m.World.SetMotion(h.body, physics.Dynamic) // The body may be gone.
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

// activate adds a handle, and the handles on it, to those that a step works on.
func (m *System) activate(h *handle) {
	if !h.active {
		h.active, m.activeHandles = true, append(m.activeHandles, h)
	}
	for _, child := range m.record(h.body).childHandles {
		m.activate(child)
	}
}

// activateChildren activates the handles whose parents have moved. One child of each parent is
// enough to tell.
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
