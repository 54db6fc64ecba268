package playback

import (
	"math"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
)

// Cursor goes to any time on a tape, by restoring a checkpoint and stepping from there.
type Cursor struct {
	// Moment is the world at the time last sought. Each seek overwrites it.
	Moment

	tape  *Tape
	rerun *scenarios.Rerun
	// The poses of the present step and, if hasEarlier, of the one before.
	present, earlier poses
	hasEarlier       bool
	scratch          scratch
}

// NewCursor returns a cursor at the start of a tape.
func NewCursor(t *Tape) (c *Cursor, err error) {
	c = &Cursor{tape: t}
	if t.live == nil {
		if c.rerun, err = t.run.Rerun(t.checkpoints[0]); err != nil {
			return nil, err
		}
	}
	if err := c.visit(t.first); err != nil {
		return nil, err
	}
	c.present.take(&c.Moment)
	return c, nil
}

// Seek goes to a time, or as near as the tape reaches. Between two steps, poses are
// blended, so that slow motion is smooth; all else is that of the later step.
func (c *Cursor) Seek(seconds float64) error {
	seconds = geom.Clamp(seconds, c.tape.Start(), c.tape.Duration())
	step := c.tape.StepAt(seconds)
	back := float64(step) - seconds*c.tape.Rate // of a step
	between := back > 1e-6
	if step != c.Step || between && !c.hasEarlier {
		if err := c.goTo(step); err != nil {
			return err
		}
	}
	c.Time = seconds
	if between {
		c.present.blend(&c.Moment, &c.earlier, back)
	} else {
		c.present.blend(&c.Moment, nil, 0)
	}
	return nil
}

// goTo stops at the step before on its way, for the earlier poses.
func (c *Cursor) goTo(step uint64) error {
	c.hasEarlier = step > c.tape.first
	if c.hasEarlier && step == c.Step+1 {
		c.earlier, c.present = c.present, c.earlier
	} else if c.hasEarlier {
		if err := c.visit(step - 1); err != nil {
			return err
		}
		c.earlier.take(&c.Moment)
	}
	if err := c.visit(step); err != nil {
		return err
	}
	c.present.take(&c.Moment)
	return nil
}

// visit makes the moment that of a step.
func (c *Cursor) visit(step uint64) error {
	if c.tape.live != nil {
		c.show(step)
		return nil
	}
	if err := c.simulateTo(step); err != nil {
		return err
	}
	c.capture()
	return nil
}

// sim is at the cursor's step, but for a live room's, which is the client's and at the present.
func (c *Cursor) sim() *heft.Sim {
	if c.tape.live != nil {
		return c.tape.live.Sim()
	}
	return c.rerun.Sim()
}

func (c *Cursor) simulateTo(step uint64) (err error) {
	// Restoring costs as much as some steps, so playing on never does it.
	const worthRestoring = 16
	sim := c.rerun.Sim()
	if from := c.tape.checkpointBefore(step); step < sim.Steps() || from.Steps > sim.Steps()+worthRestoring {
		err = c.rerun.Restore(from)
	}
	for err == nil && sim.Steps() < step {
		err = c.rerun.Step()
	}
	return err
}

// Hash sums up the simulation's state at the cursor's step.
func (c *Cursor) Hash() uint64 { return c.sim().Hash() }

// Hit returns the first body on a ray, sensors aside, and the point where it is met.
func (c *Cursor) Hit(origin, direction geom.Vec3) (*Body, geom.Vec3) {
	hit, _ := c.sim().World().CastRay(origin, direction, math.Inf(1), physics.Filter{})
	body := c.BodyByID(hit.Body)
	if now, _ := c.sim().World().Body(hit.Body); body != nil && body.seen != nil && now.Pose.Position.Dist(body.Pose.Position) > Reach {
		return nil, hit.Point // it was elsewhere at this moment
	}
	return body, hit.Point
}

// Pick returns the body that a click along a ray means, or nil. Something small
// that the ray passes within an angle of wins over whatever is behind it.
func (c *Cursor) Pick(origin, direction geom.Vec3, radians float64) (*Body, geom.Vec3) {
	picked, point := c.Hit(origin, direction)
	if picked != nil && picked.Motion != physics.Static {
		return picked, point
	}
	limit := math.Inf(1)
	if picked != nil {
		limit = point.Dist(origin)
	}
	for i := range c.Bodies {
		b := &c.Bodies[i]
		way := b.Pose.Position.Sub(origin)
		if angle := way.Angle(direction); b.Motion != physics.Static && angle < radians && way.Len() < limit*1.02 {
			picked, point, radians = b, b.Pose.Position, angle
		}
	}
	return picked, point
}

// Hidden counts the moving bodies, contacts and heads that static bodies hide from an eye. Of many, it samples some.
func (c *Cursor) Hidden(eye geom.Vec3) (count int) {
	const most = 200
	look := func(at geom.Vec3) {
		if _, hit := c.sim().World().CastRay(eye, at.Sub(eye), at.Dist(eye), physics.Filter{SkipDynamic: true, SkipKinematic: true}); hit {
			count++
		}
	}
	for i := 0; i < len(c.Bodies); i += 1 + len(c.Bodies)/most {
		if c.Bodies[i].Motion != physics.Static {
			look(c.Bodies[i].Centre)
		}
	}
	for i, contacts := 0, c.Contacts(); i < len(contacts); i += 1 + len(contacts)/most {
		look(contacts[i].Point.Add(geom.V(0, 0.01, 0))) // or a ramp might be seen from beneath
	}
	for i := range c.Players {
		if head := &c.Players[i].Head; head.Seen {
			look(head.Pose.Position)
		}
	}
	return count
}

// Contacts returns every place where bodies touch. The next call reuses the slice.
func (c *Cursor) Contacts() []physics.Contact {
	if c.tape.live != nil { // a spectator is not told
		return nil
	}
	c.scratch.contacts = c.sim().World().Contacts(c.scratch.contacts[:0])
	return c.scratch.contacts
}

// poses are those of a moment's bodies and devices at the end of one step.
type poses struct {
	ids     []physics.BodyID
	bodies  []geom.Pose
	devices []Device
}

func (p *poses) take(m *Moment) {
	p.ids, p.bodies, p.devices = p.ids[:0], p.bodies[:0], p.devices[:0]
	for i := range m.Bodies {
		p.ids, p.bodies = append(p.ids, m.Bodies[i].ID), append(p.bodies, m.Bodies[i].Pose)
	}
	for i := range m.Players {
		for _, device := range m.Players[i].devices() {
			p.devices = append(p.devices, *device)
		}
	}
}

// blend gives a moment these poses, taken a part of the way back to earlier ones, if any.
func (p *poses) blend(m *Moment, earlier *poses, back float64) {
	for i := range m.Bodies {
		b := &m.Bodies[i]
		b.Pose = p.bodies[i]
		if earlier != nil && !b.Asleep && i < len(earlier.ids) && earlier.ids[i] == b.ID {
			b.Pose = mix(b.Pose, earlier.bodies[i], back)
		}
	}
	for i := range m.Players {
		for j, device := range m.Players[i].devices() {
			n := 3*i + j
			*device = p.devices[n]
			if earlier != nil && len(earlier.devices) == len(p.devices) && earlier.devices[n].Tracked && device.Tracked {
				device.Pose = mix(device.Pose, earlier.devices[n].Pose, back)
			}
		}
	}
}

// mix blends rotations along the chord, which within one step is as good as the arc, and much quicker.
func mix(a, b geom.Pose, part float64) geom.Pose {
	p, q, keep := a.Rotation, b.Rotation, 1-part
	take := math.Copysign(part, p.Dot(q))
	rotation := geom.Quat{X: keep*p.X + take*q.X, Y: keep*p.Y + take*q.Y, Z: keep*p.Z + take*q.Z, W: keep*p.W + take*q.W}
	return geom.Pose{Position: a.Position.Lerp(b.Position, part), Rotation: rotation.Unit()}
}
