package mover

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Code writes or reads the manipulator's part of a Sim's snapshot. It comes
// after the ledger's, and checks that the two agree.
func (m *Manipulator) Code(c *codec.Coder) {
	m.things.Code(c, func(t *thing) {
		stored.ID(c, &t.id)
		if optional(c, &t.grab) {
			codeGrab(c, t.grab)
			c.Lack(m.checkCustom(t.grab.Custom))
		}
		if optional(c, &t.handle) {
			t.handle.body = t.id
			t.handle.code(c)
		}
		t.attachment.code(c)
		codeBodies(c, &t.apart)
	})
	codec.Slice(c, &m.holds, func(h **hold) {
		if c.Reading() {
			*h = &hold{}
		}
		(*h).code(c)
	})
	var listed []physics.BodyID
	for _, h := range m.handles {
		listed = append(listed, h.body)
	}
	codeBodies(c, &listed)
	codeBodies(c, &m.blending)
	codec.Slice(c, &m.passages, func(p *passage) {
		stored.ID(c, &p.body)
		stored.ID(c, &p.other)
		c.Float(&p.until)
	})
	codec.Slice(c, &m.partings, func(p *manipulation.Parting) {
		codeHolder(c, &p.Holder)
		stored.ID(c, &p.Body)
		c.Text((*string)(&p.Reason))
		c.Float(&p.Into)
		c.Vec(&p.Point)
		c.Pose(&p.Link)
		c.Bool(&p.Lost)
	})
	codec.Slice(c, &m.released, func(r *release) {
		stored.ID(c, &r.body)
		c.Float(&r.into)
	})
	if c.Reading() && c.Err() == nil {
		m.linkHolds(c)
		m.linkHandles(c, listed)
		m.linkLoads(c)
	}
}

func codeBodies(c *codec.Coder, bodies *[]physics.BodyID) {
	codec.Slice(c, bodies, func(body *physics.BodyID) { stored.ID(c, body) })
}

func (a *attachment) code(c *codec.Coder) {
	if stored.ID(c, &a.link); a.link != (physics.BodyID{}) {
		c.Pose(&a.from, &a.to)
		c.Float(&a.since, &a.blend)
	}
}

func (m *Manipulator) linkLoads(c *codec.Coder) {
	for i := range m.things.Rows() {
		t := &m.things.Rows()[i]
		if link := t.attachment.link; link != (physics.BodyID{}) &&
			c.Check(m.thing(t.id) == t && t.handle == nil && m.carrier(t.id) == link && m.thing(link) != nil, "an attached body has no link") {
			m.load(t.id)
		}
	}
	for _, body := range m.blending {
		c.Check(m.thing(body) != nil && m.thing(body).attachment.link != physics.BodyID{}, "a body blends to no place")
	}
}

func optional[T any](c *codec.Coder, field **T) bool {
	present := *field != nil
	if c.Bool(&present); present && c.Reading() {
		*field = new(T)
	}
	return present
}

func (m *Manipulator) linkHolds(c *codec.Coder) {
	grasps := 0
	for _, h := range m.holds {
		t := m.thing(h.body)
		if !c.Check(t != nil && t.grab != nil && t.hold == nil && len(h.grasps) > 0, "a hold has no body or no hand") {
			return
		}
		t.hold, grasps = h, grasps+len(h.grasps)
		for i, g := range h.grasps {
			body, _ := m.Ledger.Held(g.Holder)
			c.Check(body == h.body && h.find(g.Holder) == i, "a hold has no claim")
			c.Check(noPoint <= g.point && g.point < len(t.grab.Points), "a hand is on a grip point that is not there")
		}
	}
	c.Check(grasps == m.Ledger.Len(), "a claim has no hold")
	for i := range m.Ledger.Reservations() {
		body, _ := m.Ledger.Reserved(i)
		c.Check(m.thing(body) != nil, "a reservation has no body")
	}
}

func (m *Manipulator) linkHandles(c *codec.Coder, listed []physics.BodyID) {
	for i := range m.things.Rows() {
		t := &m.things.Rows()[i]
		c.Check(t.id == physics.BodyID{} && t.handle == nil || m.thing(t.id) == t, "a body is out of its place")
		if h := t.handle; h != nil {
			c.Check(h.Parent == physics.BodyID{} && !h.rides || m.thing(h.Parent) != nil, "a handle has no parent")
			if h.Kind == manipulation.Button {
				m.buttons.count++
			}
		}
		steps := 0
		for body := t.id; body != (physics.BodyID{}) && c.Check(steps <= len(m.things.Rows()), "parents form a loop"); steps++ {
			body = m.carrier(body)
		}
	}
	for _, body := range listed {
		if c.Check(m.IsHandle(body), "a handle is missing") {
			m.list(m.thing(body).handle)
		}
	}
	for i := range m.things.Rows() { // last, or listing would take in the riders
		if h := m.things.Rows()[i].handle; h != nil && h.Parent != (physics.BodyID{}) && c.Err() == nil {
			m.board(h)
		}
	}
}

func codeGrab(c *codec.Coder, g *manipulation.Grab) {
	c.Bool(&g.Physical, &g.Shared, &g.Toggle)
	c.Float(&g.Force, &g.Torque, &g.Stiffness, &g.BreakDistance, &g.LeastScale, &g.MostScale, &g.Blend, &g.Pull)
	c.Text(&g.Custom)
	codec.Int(c, &g.Pivot)
	codec.Int(c, &g.PointRule)
	codec.Int(c, &g.FarRule)
	codec.Slice(c, &g.Points, func(p *grip.Point) {
		c.Pose(&p.Pose)
		c.Vec(&p.Shaft)
		c.Bool(&p.KeepOffset)
		codec.Int(c, &p.Side)
	})
	c.Fail(g.Check())
}

func (h *handle) code(c *codec.Coder) {
	codec.Int(c, &h.Kind)
	stored.ID(c, &h.Parent)
	c.Vec(&h.Axis, &h.SecondAxis, &h.Pivot)
	c.Float(&h.Low, &h.High, &h.Friction, &h.Damping, &h.Hertz, &h.DampingRatio, &h.Rest, &h.Snap)
	codec.Slice(c, &h.Detents, func(d *float64) { c.Float(d) })
	c.Bool(&h.Limited, &h.rides, &h.moving, &h.touched, &h.wasTouched, &h.pressed)
	c.Fail(h.Check())

	c.Pose(&h.rest, &h.mount.Pose)
	c.Float(&h.parentScale, &h.ownScale, &h.mount.growth, &h.time)
	for i := range h.at {
		c.Float(&h.at[i].Value, &h.at[i].Speed, &h.at[i].Slack, &h.reported[i])
		c.Bool(&h.at[i].Seating)
	}
	codeHolder(c, &h.presser)
}

func (h *hold) code(c *codec.Coder) {
	stored.ID(c, &h.body)
	stored.ID(c, &h.drive)
	codec.Int(c, &h.move)
	c.Pose(&h.target, &h.pose, &h.refuge, &h.pulled)
	c.Vec(&h.centre, &h.anchor, &h.pair.Span)
	c.Float(&h.time, &h.scale, &h.refugeScale, &h.braced, &h.partedAt)
	if c.Bool(&h.hasRefuge, &h.inWall, &h.hasParted); h.hasParted {
		stored.Parting(c, &h.parting)
	}
	c.Quat(&h.pair.Rotation)
	c.Quat(&h.pair.Wrists)
	c.Quat(&h.pair.Twist)
	c.Quat(&h.pair.Error)
	codec.Int(c, &h.pair.Rule)
	codec.Slice(c, &h.grasps, func(g *grasp) {
		codeHolder(c, &g.Holder)
		c.Pose(&g.Pose, &g.from.Anchor, &g.to.Anchor, &g.goal, &g.local)
		c.Vec(&g.Eye.Position, &g.ray)
		c.Float(&g.seen, &g.since, &g.blend, &g.part, &g.BackAt)
		c.Bool(&g.Eye.Known, &g.Lost, &g.seeks, &g.covered)
		codec.Int(c, &g.point)
	})
}

func codeHolder(c *codec.Coder, holder *claim.Holder) {
	stored.ID(c, &holder.Player)
	codec.Int(c, &holder.Hand)
	c.Check(holder.Hand <= xrinput.Right, "a hold names a third hand")
}
