package mover

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// Only listed handles are worked on. One that is idle leaves the list, and comes
// back when a hand touches it or its parent moves. Riders and carriers are kept
// by index, so that a restore, which makes them anew, has them in the same order.

func byIndex(a, b physics.BodyID) int { return cmp.Compare(a.Index, b.Index) }

// board notes a handle with its parent, which has a record.
func (m *Manipulator) board(h *handle) {
	parent := m.thing(h.Parent)
	at, _ := slices.BinarySearchFunc(parent.riders, h, func(a, b *handle) int { return byIndex(a.body, b.body) })
	parent.riders = slices.Insert(parent.riders, at, h)
	if at, found := slices.BinarySearchFunc(m.carriers, h.Parent, byIndex); h.rides && !found {
		m.carriers = slices.Insert(m.carriers, at, h.Parent)
	}
}

// unmount makes a handle a plain, falling body.
func (m *Manipulator) unmount(h *handle) {
	m.Free(h.body, event.TargetInvalid, 0)
	m.partFromCarriers(h.body, h.body)
	is := func(other *handle) bool { return other == h }
	m.handles = slices.DeleteFunc(m.handles, is)
	if parent := m.thing(h.Parent); parent != nil {
		parent.riders = slices.DeleteFunc(parent.riders, is)
		if !slices.ContainsFunc(parent.riders, func(other *handle) bool { return other.rides }) {
			m.carriers = slices.DeleteFunc(m.carriers, func(body physics.BodyID) bool { return body == h.Parent })
		}
	}
	if h.Kind == manipulation.Button {
		m.buttons.count--
	}
	m.thing(h.body).handle = nil
	_ = m.World.SetMotion(h.body, physics.Dynamic) // it may be gone
}

// keepOffAncestors stops a handle, and those on it, from pushing whatever carries
// a body. Such a push would never end, since they move along with it.
func (m *Manipulator) keepOffAncestors(rider, body physics.BodyID) {
	for above := m.carrier(body); above != (physics.BodyID{}); above = m.carrier(above) {
		_ = m.World.SetCollision(rider, above, false) // if one is gone, there is nothing to set
	}
	for _, h := range m.thing(rider).riders {
		m.keepOffAncestors(h.body, body)
	}
}

// list has a handle worked on, with those that it carries.
func (m *Manipulator) list(h *handle) {
	if !h.listed {
		h.listed, m.handles = true, append(m.handles, h)
	}
	for _, rider := range m.thing(h.body).riders {
		m.list(rider)
	}
}

// listRiders lists the handles whose parents have stirred. One rider speaks for all.
func (m *Manipulator) listRiders() {
	for _, parent := range m.carriers {
		riders := m.thing(parent).riders
		if m.isParentStill(riders[slices.IndexFunc(riders, func(h *handle) bool { return h.rides })]) {
			continue
		}
		for _, h := range riders {
			m.list(h)
		}
	}
}

// isIdle reports whether neither a handle nor its parent has anything to do.
func (m *Manipulator) isIdle(h *handle) bool {
	busy := h.moving || h.touched || h.wasTouched || h.values() != h.reported || m.thing(h.body).hold != nil
	return !busy && (!h.rides || m.isParentStill(h))
}

func (m *Manipulator) isParentStill(h *handle) bool {
	if above := m.thing(h.Parent).handle; above != nil {
		return m.isIdle(above) && h.mount == m.mountAt(h, 0)
	}
	parent, err := m.World.Body(h.Parent)
	return err == nil && parent.Asleep && h.mountOn(parent.Pose, parent.Scale) == h.mount
}
