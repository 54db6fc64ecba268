package manipulation

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Code writes or reads the system's part of a Sim's snapshot. It comes after the ledger's part, and
// checks that the two agree.
func (m *System) Code(c *codec.Coder) {
	m.records.Code(c, func(rec *record) {
		stored.ID(c, &rec.id)
		if codeOptional(c, &rec.grab) {
			codeGrab(c, rec.grab)
			c.Lack(m.checkCustom(rec.grab.Custom))
		}
		if codeOptional(c, &rec.handle) {
			rec.handle.body = rec.id
			rec.handle.code(c)
		}
		rec.attachment.code(c)
		codeBodies(c, &rec.ignoredAncestors)
		if c.Version() > 1 {
			codeBodies(c, &rec.ignoredNeighbours)
		}
	})
	codec.Slice(c, &m.holds, func(h **hold) {
		if c.Reading() {
			*h = &hold{}
		}
		(*h).code(c)
	})
	if c.Version() == 1 {
		codeBodies(c, new([]physics.BodyID)) // These were the handles that were moving, which are now the awake ones.
	}
	codeBodies(c, &m.blending)
	codec.Slice(c, &m.ignoredPairs, func(p *ignoredPair) {
		stored.ID(c, &p.body)
		stored.ID(c, &p.other)
		c.Float(&p.until)
	})
	codec.Slice(c, &m.partings, func(p *Parting) {
		codeHolder(c, &p.Holder)
		stored.ID(c, &p.Body)
		c.Text((*string)(&p.Reason))
		c.Float(&p.Into)
		c.Vec(&p.Point)
		c.Pose(&p.Link)
		c.Bool(&p.Lost)
	})
	codec.Slice(c, &m.releases, func(r *timedRelease) {
		stored.ID(c, &r.body)
		c.Float(&r.into)
	})
	if c.Reading() && c.Err() == nil {
		m.relinkHolds(c)
		m.relinkHandles(c)
		m.relinkAttached(c)
	}
}

func codeBodies(c *codec.Coder, bodies *[]physics.BodyID) {
	codec.Slice(c, bodies, func(body *physics.BodyID) { stored.ID(c, body) })
}

func (a *attachment) code(c *codec.Coder) {
	stored.ID(c, &a.link)
	if a.link != (physics.BodyID{}) {
		c.Pose(&a.from, &a.to)
		c.Float(&a.blendStart, &a.blendTime)
		if c.Version() > 1 {
			stored.ID(c, &a.weld)
		}
	}
}

// relinkAttached rebuilds the links' lists of attached bodies after reading.
func (m *System) relinkAttached(c *codec.Coder) {
	for i := range m.records.Rows() {
		rec := &m.records.Rows()[i]
		if link := rec.attachment.link; link != (physics.BodyID{}) &&
			c.Check(m.record(rec.id) == rec && rec.handle == nil && m.parentOf(rec.id) == link && m.record(link) != nil, "an attached body has no link") {
			m.addToLink(rec.id)
		}
	}
	for _, body := range m.blending {
		c.Check(m.record(body) != nil && m.record(body).attachment.link != physics.BodyID{}, "a body blends to no place")
	}
}

// codeOptional codes whether a pointer is set, and returns that. Reading makes a new value for it.
func codeOptional[T any](c *codec.Coder, field **T) bool {
	present := *field != nil
	c.Bool(&present)
	if present && c.Reading() {
		*field = new(T)
	}
	return present
}

// relinkHolds connects the holds to their bodies after reading, and checks them against the ledger.
func (m *System) relinkHolds(c *codec.Coder) {
	grips := 0
	for _, h := range m.holds {
		rec := m.record(h.body)
		if !c.Check(rec != nil && rec.grab != nil && rec.hold == nil && len(h.grips) > 0, "a hold has no body or no hand") {
			return
		}
		rec.hold = h
		grips += len(h.grips)
		for i, g := range h.grips {
			body, _ := m.Ledger.Held(g.Holder)
			c.Check(body == h.body && h.gripIndex(g.Holder) == i, "a hold has no claim")
			c.Check(noPoint <= g.point && g.point < len(rec.grab.Points), "a hand is on a grip point that is not there")
		}
	}
	c.Check(grips == m.Ledger.GripCount(), "a claim has no hold")
	for i := range m.Ledger.ReservationCount() {
		body, _ := m.Ledger.ReservationAt(i)
		c.Check(m.record(body) != nil, "a reservation has no body")
	}
}

func codeGrab(c *codec.Coder, g *Grab) {
	c.Bool(&g.Physical, &g.Shared, &g.Toggle)
	c.Float(&g.Force, &g.Torque, &g.Stiffness, &g.BreakDistance, &g.LeastScale, &g.MostScale, &g.Blend, &g.Pull)
	c.Text(&g.Custom)
	codec.Int(c, &g.Pivot)
	codec.Int(c, &g.PointRule)
	// A flag in the far rule says that a throw profile follows. A grab without one has the bytes that it always had.
	const hasThrow FarRule = 8
	far := g.FarRule
	if g.Throw != nil {
		far |= hasThrow
	}
	codec.Int(c, &far)
	if c.Reading() {
		g.FarRule = far &^ hasThrow
		if far&hasThrow != 0 {
			g.Throw = &grip.Profile{}
		}
	}
	if g.Throw != nil {
		stored.Profile(c, g.Throw)
	}
	codec.Slice(c, &g.Points, func(p *grip.Point) {
		c.Pose(&p.Pose)
		c.Vec(&p.Shaft)
		c.Bool(&p.KeepOffset)
		codec.Int(c, &p.Side)
	})
	c.Fail(g.Check())
}

func (h *hold) code(c *codec.Coder) {
	stored.ID(c, &h.body)
	stored.ID(c, &h.drive)
	codec.Int(c, &h.move)
	c.Pose(&h.target, &h.pose, &h.clearPose, &h.driveTarget)
	c.Vec(&h.centre, &h.anchor, &h.pair.Span)
	c.Float(&h.time, &h.scale, &h.clearScale, &h.bracedUntil, &h.partedAt)
	c.Bool(&h.hasClearPose, &h.inWall, &h.hasParted)
	if h.hasParted {
		stored.Parting(c, &h.parting)
	}
	c.Quat(&h.pair.Rotation)
	c.Quat(&h.pair.Wrists)
	c.Quat(&h.pair.Twist)
	c.Quat(&h.pair.Error)
	codec.Int(c, &h.pair.Rule)
	codec.Slice(c, &h.grips, func(g *handGrip) {
		codeHolder(c, &g.Holder)
		c.Pose(&g.Pose, &g.from.Anchor, &g.to.Anchor, &g.goal, &g.local)
		c.Vec(&g.Eye.Position, &g.farPoint)
		c.Float(&g.posedAt, &g.blendStart, &g.blendTime, &g.shaftFraction, &g.RegainedAt)
		c.Bool(&g.Eye.Known, &g.Lost, &g.hasGoal, &g.superseded)
		codec.Int(c, &g.point)
		if c.Version() == 1 {
			g.FrameTime = g.posedAt
		} else {
			c.Float(&g.FrameTime, &g.reached)
		}
	})
	h.route.Code(c)
	if c.Version() == 1 {
		h.wait.lag = noShift
	} else if h.drive != (physics.JointID{}) {
		c.Pose(&h.wait.lag)
		c.Float(&h.wait.idle)
	}
}

func codeHolder(c *codec.Coder, holder *claim.Holder) {
	stored.ID(c, &holder.Player)
	codec.Int(c, &holder.Hand)
	c.Check(holder.Hand <= xrinput.Right, "a hold names a third hand")
}

// MigrateRiders follows the reading of a version 1 snapshot and its world. All attached bodies were
// kinematic then, and had no joints.
func (m *System) MigrateRiders() {
	for i := range m.records.Rows() {
		if rec := &m.records.Rows()[i]; rec.attachment.link == (physics.BodyID{}) {
			m.seatRiders(rec.id)
		}
	}
}
