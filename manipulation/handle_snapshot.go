package manipulation

import (
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/physics"
)

func (h *handle) code(c *codec.Coder) {
	codec.Int(c, &h.Kind)
	stored.ID(c, &h.Parent)
	c.Vec(&h.Axis, &h.SecondAxis, &h.Pivot)
	c.Float(&h.Low, &h.High, &h.Friction, &h.Damping, &h.Hertz, &h.DampingRatio, &h.Rest, &h.Snap)
	codec.Slice(c, &h.Detents, func(d *float64) { c.Float(d) })
	c.Bool(&h.Limited, &h.Falls, &h.moving, &h.touched, &h.wasTouched, &h.pressed)
	c.Fail(h.Check())

	c.Pose(&h.rest, &h.mount.Pose)
	c.Float(&h.parentScale, &h.ownScale, &h.mount.scaleRatio, &h.time)
	for i := range h.course {
		c.Float(&h.course[i].Value, &h.course[i].Speed, &h.course[i].Slack, &h.reported[i])
		c.Bool(&h.course[i].Settling)
	}
	codeHolder(c, &h.presser)
	if c.Version() == 1 {
		h.Falls = false // Its place had whether the parent could move.
		h.values = h.goal()
		return
	}

	stored.ID(c, &h.joint)
	stored.ID(c, &h.pull)
	codeBodies(c, &h.frame)
	c.Bool(&h.hasFrame, &h.carrier.kinematic, &h.pushed, &h.handled, &h.wasHandled)
	c.Vec(&h.carrier.Velocity, &h.carrier.Spin)
	for i := range h.values {
		c.Float(&h.values[i], &h.origin[i], &h.dragged[i])
	}
	c.Check(h.joint != physics.JointID{}, "a handle has no joint")
}

// relinkHandles rebuilds the lists of handles after reading, and checks that no parents form a loop.
func (m *System) relinkHandles(c *codec.Coder) {
	for i := range m.records.Rows() {
		rec := &m.records.Rows()[i]
		c.Check(rec.id == physics.BodyID{} && rec.handle == nil || m.record(rec.id) == rec, "a body is out of its place")
		if h := rec.handle; h != nil {
			if h.Parent != (physics.BodyID{}) && c.Check(m.record(h.Parent) != nil, "a handle has no parent") {
				m.addToParent(h)
			}
			if h.Kind == Button {
				m.buttons.count++
			}
		}
		steps := 0
		for body := rec.id; body != (physics.BodyID{}) && c.Check(steps <= len(m.records.Rows()), "parents form a loop"); steps++ {
			body = m.parentOf(body)
		}
	}
}

// MigrateHandles puts the handles of a version 1 snapshot, which were kinematic, on joints. It comes once the
// world has been restored too.
func (m *System) MigrateHandles() {
	for i := range m.records.Rows() {
		rec := &m.records.Rows()[i]
		if h := rec.handle; h != nil && h.joint == (physics.JointID{}) {
			if m.joinHandle(h) != nil { // The host had removed its body or its parent from the world directly.
				m.removeHandle(h)
			} else if rec.hold != nil {
				m.addPull(rec)
			}
		}
	}
}
