package hands

import (
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/stored"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Code writes or reads the system's part of a Sim's snapshot. It comes after
// the ledger's and the manipulator's, and checks that all three agree.
func (s *System) Code(c *codec.Coder) {
	codec.Slice(c, &s.players, func(p **player) {
		if c.Reading() {
			*p = &player{}
		}
		(*p).code(c)
		c.Check(s.find((*p).id) == *p, "a player is there twice")
	})
	if c.Err() != nil {
		return
	}
	bodies := 0
	for holder, body := range s.config.Ledger.All() {
		c.Check(s.Has(holder.Player), "a claim has no player")
		c.Check(s.config.Manipulator.Holds(body), "a claim has no hold")
		if _, steers := s.config.Ledger.Steered(holder); steers {
			bodies++
		}
	}
	c.Check(bodies == s.config.Manipulator.Len(), "a hold has no claim")
}

func (p *player) code(c *codec.Coder) {
	stored.ID(c, &p.id)
	c.Float(&p.settings.GripCloses, &p.settings.GripOpens, &p.heardAt, &p.posedAt)
	c.Fail(p.settings.check())
	c.Bool(&p.settings.Solid, &p.unfocused, &p.eye.Known)
	c.Vec(&p.eye.Position)
	codeFrame(c, &p.frame)
	p.queue.code(c)
	for _, side := range bothHands {
		h := &p.hands[side]
		c.Pose(&h.pose)
		c.Bool(&h.closed)
		c.Float(&h.seenAt, &h.lostAt)
		codeHistory(c, &h.history)
	}
	for i := range p.figure.parts {
		stored.ID(c, &p.figure.parts[i])
	}
	codec.Slice(c, &p.figure.passing, func(body *physics.BodyID) { stored.ID(c, body) })
}

func (q *queue) code(c *codec.Coder) {
	waiting := q.frames[q.first:]
	codec.Slice(c, &waiting, func(f *xrinput.Frame) { codeFrame(c, f) })
	if c.Reading() {
		*q = newQueue()
		for i := range waiting {
			c.Fail(q.push(&waiting[i]))
		}
	}
	c.Float(&q.latest)
}

func codeHistory(c *codec.Coder, history *grip.History) {
	data, err := history.AppendBinary(nil)
	c.Fail(err)
	if c.Bytes(&data); c.Reading() {
		c.Fail(history.UnmarshalBinary(data))
	}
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
	c.Vec(&d.Velocity, &d.Spin)
}
