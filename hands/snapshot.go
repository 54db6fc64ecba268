package hands

import (
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Code writes or reads the system's part of a Sim's snapshot. It comes after
// the ledger's, and checks that the two agree.
func (s *System) Code(c *codec.Coder) {
	codec.Slice(c, &s.players, func(p **player) {
		if c.Reading() {
			*p = &player{}
		}
		(*p).code(c)
		c.Check(s.player((*p).id) == *p, "a player is there twice")
	})
	codec.Slice(c, &s.requests, func(r *Request) {
		stored.ID(c, &r.Player)
		stored.ID(c, &r.Body)
		codec.Int(c, &r.ID)
		codec.Int(c, &r.Hand)
		codec.Int(c, &r.Verb)
		c.Float(&r.Time, &r.Charge)
		c.Fail(checkRequest(r))
		c.Check(s.HasPlayer(r.Player), "a request has no player")
	})
	for holder := range s.config.Ledger.Grips() {
		c.Check(s.HasPlayer(holder.Player), "a claim has no player")
	}
}

func (p *player) code(c *codec.Coder) {
	stored.ID(c, &p.id)
	c.Float(&p.settings.GripCloses, &p.settings.GripOpens, &p.playedAt, &p.posedAt, &p.focusTick, &p.settings.FocusRate, &p.settings.TossSpeed)
	codec.Int(c, &p.settings.Grips)
	codec.Slice(c, &p.settings.Filter.Only, c.Text)
	codec.Slice(c, &p.settings.Filter.Never, c.Text)
	stored.Profile(c, &p.settings.Throw)
	c.Fail(checkSettings(&p.settings))
	c.Bool(&p.settings.Solid, &p.settings.Pointer, &p.unfocused, &p.eye.Known)
	c.Vec(&p.eye.Position)
	codeFrame(c, &p.frame)
	p.queue.code(c)
	for _, side := range bothHands {
		h := &p.hands[side]
		c.Pose(&h.pose, &h.aim)
		c.Vec(&h.sweptFrom, &h.focus.Point)
		c.Bool(&h.closed, &h.triggerDown, &h.latched, &h.focus.Far, &h.focus.Use)
		stored.ID(c, &h.focus.Body)
		codec.Int(c, &h.lastRequest)
		c.Float(&h.seenAt, &h.lostAt, &h.regainedAt)
		stored.History(c, &h.history)
	}
	for i := range p.avatar.parts {
		stored.ID(c, &p.avatar.parts[i])
		p.avatar.routes[i].Code(c)
	}
	if c.Version() == 1 {
		p.movedTo = p.posedAt
	} else {
		c.Float(&p.movedTo, &p.hands[xrinput.Left].catchesUntil, &p.hands[xrinput.Right].catchesUntil)
	}
	codec.Slice(c, &p.avatar.ignored, func(body *physics.BodyID) { stored.ID(c, body) })
}

func (q *frameQueue) code(c *codec.Coder) {
	waiting := q.frames[q.first:]
	codec.Slice(c, &waiting, func(f *xrinput.Frame) { codeFrame(c, f) })
	if c.Reading() {
		*q = newFrameQueue()
		for i := range waiting {
			c.Fail(q.push(&waiting[i]))
		}
	}
	c.Float(&q.latest)
}

func codeFrame(c *codec.Coder, f *xrinput.Frame) {
	c.Float(&f.Time)
	c.Pose(&f.Origin)
	codec.Int(c, &f.Event)
	codeDevice(c, &f.Head)
	for _, side := range bothHands {
		hand := &f.Hands[side]
		codeDevice(c, &hand.Device)
		c.Pose(&hand.Aim)
		c.Bool(&hand.HasAim)
		c.Float(&hand.Grip, &hand.Trigger)
	}
}

func codeDevice(c *codec.Coder, d *xrinput.Device) {
	c.Pose(&d.Pose)
	c.Bool(&d.Valid, &d.Tracked, &d.Jumped, &d.HasVelocity, &d.HasSpin)
	if c.Version() > 1 {
		c.Bool(&d.Inferred)
	}
	c.Vec(&d.Velocity, &d.Spin)
}
