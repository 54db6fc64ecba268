package interact

import (
	"errors"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/internal/limit"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// code writes or reads the system's part of a Sim's snapshot. It comes after those
// of the ledger and the hands, and checks that they agree.
func (s *System) code(c *codec.Coder) {
	s.carry.Code(c)
	c.Float(&s.now)
	props := slices.DeleteFunc(slices.Clone(s.props.Rows()), func(pr *prop) bool { return pr == nil })
	codec.Slice(c, &props, func(pr **prop) {
		if c.Reading() {
			*pr = &prop{}
		}
		(*pr).code(c)
		index := int((*pr).body.Index)
		if c.Reading() && c.Check(index >= len(s.props.Rows()) && index < physics.MaxBodies && limit.IsPlace((*pr).point.Scale(0.125)), "a prop is out of its place") {
			if s.Spawn == nil && (*pr).hasAction(func(a *action) bool { return a.Gives != "" }) {
				c.Lack(errors.New("a prop gives things, but the host has supplied no Spawn"))
			}
			s.register(*pr)
		}
	})
	codec.Slice(c, &s.players, func(p **player) {
		if c.Reading() {
			*p = &player{}
		}
		(*p).code(c)
		c.Check(s.player((*p).ID) == *p && s.Hands.HasPlayer((*p).ID), "a player is there twice, or has no hands")
	})
	codec.Slice(c, &s.queue, func(e *queuedInput) {
		e.code(c)
		c.Check(s.player(e.player) != nil, "a control or request has no player")
	})
	for i := 0; i < len(s.players) && c.Reading() && c.Err() == nil; i++ {
		s.relink(c, s.players[i])
	}
}

// CodeTitles writes or reads the props' titles. Like names, they are in snapshots but not in the
// hash.
func (s *System) CodeTitles(c *codec.Coder) {
	for _, pr := range s.props.Rows() {
		if pr != nil {
			c.Text(&pr.title)
		}
	}
}

// relink checks all that a restored player refers to, and counts them among the runners of their
// action.
func (s *System) relink(c *codec.Coder, p *player) {
	has := func(body physics.BodyID, action int) bool {
		pr := s.prop(body)
		return pr != nil && 0 <= action && action < len(pr.actions)
	}
	if p.run.isActive() && c.Check(has(p.run.body, p.run.action), "a player is at an action that is not there") {
		s.prop(p.run.body).actions[p.run.action].runners++
	}
	f := &p.focus
	c.Check(f.body == physics.BodyID{} && len(f.choices) == 0 || s.prop(f.body) != nil, "a focus has no prop")
	c.Check(f.selected == noChoice || slices.Contains(f.choices, f.selected), "a selection is not listed")
	for _, choice := range f.choices {
		c.Check(choice == pickUpChoice || has(f.body, choice), "a choice is not there")
	}
	for _, body := range p.near {
		c.Check(s.prop(body) != nil, "a prop in range is not there")
	}
	for _, v := range p.visits {
		c.Check(has(v.body, v.action), "a visit has no action")
	}
	for above, steps := p, 0; above.leader != (claim.PlayerID{}); steps++ {
		above = s.player(above.leader)
		if !c.Check(above != nil && steps < len(s.players), "a leader is missing, or in a loop") {
			return
		}
	}
}

func codeBodies(c *codec.Coder, fields ...*physics.BodyID) {
	for _, field := range fields {
		stored.ID(c, field)
	}
}

func codeInts[T codec.Integer](c *codec.Coder, fields ...*T) {
	for _, field := range fields {
		codec.Int(c, field)
	}
}

func (pr *prop) code(c *codec.Coder) {
	stored.ID(c, &pr.body)
	stored.ID(c, &pr.downedPlayer)
	c.Vec(&pr.reachPoint, &pr.point)
	codeRef := func(r *Ref) {
		stored.ID(c, &r.Body)
		c.Text(&r.Verb)
	}
	codec.Slice(c, &pr.actions, func(a *action) {
		for _, text := range [...]*string{&a.Verb, &a.Gives, (*string)(&a.imposed), (*string)(&a.reported)} {
			c.Text(text)
		}
		for _, tags := range [...]*[]string{&a.Requires, &a.Excludes, &a.Inserts} {
			codec.Slice(c, tags, c.Text)
		}
		codec.Int(c, &a.Kind)
		codeInts(c, &a.Presses, &a.Slots)
		c.Float(&a.Seconds, &a.Gap, &a.Cooldown, &a.Weight, &a.coolUntil, &a.pausedAt)
		c.Bool(&a.Once, &a.NoCycle, &a.Local, &a.GivesLarge, &a.done)
		c.Vec(&a.Point)
		codec.Slice(c, &a.After, codeRef)
		codec.Slice(c, &a.waitsFor, codeRef)
		c.Fail(a.Check())
		c.Check(canBeImposed(a.imposed), "an action's state is unknown")
	})
}

func codeSettings(c *codec.Coder, s *Settings) {
	d := &s.Detector
	c.Bool(&s.Desktop, &d.SeeThrough)
	c.Vec(&s.Position, &d.Size)
	c.Text(&s.Key)
	c.Float(&s.Capacity, &s.FullCharge, &s.ThrowSpeed, &s.HoldToPress, &s.ReviveSeconds, &s.DragAngle, &s.ClickSeconds, &s.AimInterval)
	c.Float(&d.Length, &d.Radius, &d.Angle, &d.Interval)
	codec.Int(c, &s.Choices)
	codec.Int(c, &d.Kind)
	codec.Slice(c, &s.Tags, c.Text)
	codec.Slice(c, &d.Ignore, func(body *physics.BodyID) { stored.ID(c, body) })
	c.Fail(s.Check())
}

func (p *player) code(c *codec.Coder) {
	r := &p.run
	f := &p.focus
	k := &p.keys
	cl := &p.click
	stored.ID(c, &p.ID)
	stored.ID(c, &p.leader)
	codeSettings(c, &p.settings)
	p.Strength = p.settings.Strength
	c.Pose(&p.Feet)
	c.Quat(&p.look)
	c.Bool(&p.placed, &p.downed, &p.suspended, &r.byTrigger, &f.cycled, &k.holds, &k.gripping, &k.charging)
	c.Float(&p.nearDue, &r.since, &r.due, &f.due, &k.chargedFrom, &cl.since)
	c.Vec(&p.nearFrom, &f.point, &k.cursorOrigin, &k.cursorDirection, &cl.point, &cl.direction)
	codeBodies(c, &p.downedBody, &r.body, &f.body, &k.acting, &cl.body)
	codeInts(c, &r.action, &r.presses, &f.selected)
	codeInts(c, &p.lastRequest, &cl.intent, &cl.repeat)
	codec.Int(c, &r.hand)
	codec.Int(c, &r.kind)
	codec.Int(c, &k.grippedAt)
	codec.Int(c, &cl.phase)
	c.Check(r.hand <= xrinput.Right && limit.IsPlace(p.Feet.Position.Scale(0.125)), "a player has a third hand, or is outside the world")
	codec.Slice(c, &f.choices, func(choice *int) { codec.Int(c, choice) })
	codec.Slice(c, &p.near, func(body *physics.BodyID) { stored.ID(c, body) })
	codec.Slice(c, &p.visits, func(v *visit) {
		stored.ID(c, &v.body)
		codec.Int(c, &v.action)
	})
	codec.Slice(c, &p.predictions, func(made *prediction) {
		codec.Int(c, &made.request)
		codec.Int(c, &made.handler)
		codeUse(c, &made.use)
	})
}

func codeUse(c *codec.Coder, u *Use) {
	codec.Int(c, &u.Kind)
	stored.ID(c, &u.Player)
	codeBodies(c, &u.Item, &u.Target)
	c.Vec(&u.Point, &u.Direction)
	codeInts(c, &u.Slot, &u.Tile)
	codeInts(c, &u.Intent, &u.Repeat)
}

func (e *queuedInput) code(c *codec.Coder) {
	stored.ID(c, &e.player)
	c.Float(&e.time)
	c.Bool(&e.isRequest)
	if !e.isRequest {
		in := &e.control
		in.Player = e.player
		codec.Int(c, &in.Kind)
		codec.Int(c, &in.Intent)
		c.Vec(&in.Point, &in.Direction)
		c.Bool(&in.Back, &in.Alt, &in.Throwing)
		c.Fail(checkControl(in))
		return
	}
	r := &e.request
	r.Player = e.player
	codec.Int(c, &r.ID)
	codec.Int(c, &r.Hand)
	codec.Int(c, &r.Verb)
	stored.ID(c, &r.Body)
	stored.ID(c, &r.To)
	c.Text(&r.Action)
	c.Text((*string)(&e.refusal))
	c.Vec(&r.Aim)
	c.Float(&r.Charge)
	codeUse(c, &r.Use)
	c.Check(checkRequest(r) == "", "a request is malformed")
}
