package playback

import (
	"math"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios"
)

// Cursor shows a [Run] at any time. It gets there by restoring a checkpoint and stepping on from it.
type Cursor struct {
	// Moment is the world at the time last sought. Each seek overwrites it.
	Moment

	run   *Run
	rerun *scenarios.Rerun
	// The poses of the present step and, if hasPrevious, of the one before.
	current, previous poses
	hasPrevious       bool
	scratch           scratch
}

// NewCursor returns a cursor at the start of a run.
func NewCursor(run *Run) (c *Cursor, err error) {
	c = &Cursor{run: run}
	if run.live == nil {
		if c.rerun, err = run.seekable.Rerun(run.checkpoints[0]); err != nil {
			return nil, err
		}
	}
	if err := c.loadStep(run.firstStep); err != nil {
		return nil, err
	}
	c.current.copyFrom(&c.Moment)
	return c, nil
}

// Seek moves the cursor to a time, or as near to it as the run reaches. Between two steps, poses are interpolated, so
// that slow motion is smooth. Everything else is as it is after the later step.
func (c *Cursor) Seek(seconds float64) error {
	seconds = geom.Clamp(seconds, c.run.Start(), c.run.Duration())
	step := c.run.StepAt(seconds)
	back := float64(step) - seconds*c.run.Rate // of a step
	between := back > 1e-6
	if step != c.Step || between && !c.hasPrevious {
		if err := c.goTo(step); err != nil {
			return err
		}
	}
	c.Time = seconds
	if between {
		c.current.blend(&c.Moment, &c.previous, back)
	} else {
		c.current.blend(&c.Moment, nil, 0)
	}
	return nil
}

// goTo loads a step, and keeps the poses of the step before it for interpolation.
func (c *Cursor) goTo(step uint64) error {
	c.hasPrevious = step > c.run.firstStep
	if c.hasPrevious && step == c.Step+1 {
		c.previous, c.current = c.current, c.previous
	} else if c.hasPrevious {
		if err := c.loadStep(step - 1); err != nil {
			return err
		}
		c.previous.copyFrom(&c.Moment)
	}
	if err := c.loadStep(step); err != nil {
		return err
	}
	c.current.copyFrom(&c.Moment)
	return nil
}

// loadStep fills in the Moment from a step.
func (c *Cursor) loadStep(step uint64) error {
	if c.run.live != nil {
		c.loadLiveFrame(step)
		return nil
	}
	if err := c.simulateTo(step); err != nil {
		return err
	}
	c.capture()
	return nil
}

// sim returns the simulation at the cursor's step. For a live room it is the client's, which is always at the present.
func (c *Cursor) sim() *heft.Sim {
	if c.run.live != nil {
		return c.run.live.Sim()
	}
	return c.rerun.Sim()
}

func (c *Cursor) simulateTo(step uint64) (err error) {
	// Restoring costs as much as some steps, so playing on never does it.
	const worthRestoring = 16
	sim := c.rerun.Sim()
	if from := c.run.checkpointBefore(step); step < sim.Steps() || from.Steps > sim.Steps()+worthRestoring {
		err = c.rerun.Restore(from)
	}
	for err == nil && sim.Steps() < step {
		err = c.rerun.Step()
	}
	return err
}

// Hash returns the hash of the simulation's state at the cursor's step.
func (c *Cursor) Hash() uint64 { return c.sim().Hash() }

// Hit returns the first body that a ray hits, or nil, and the point of the hit. Rays pass through sensors.
func (c *Cursor) Hit(origin, direction geom.Vec3) (*Body, geom.Vec3) {
	hit, _ := c.sim().World().CastRay(origin, direction, math.Inf(1), physics.Filter{})
	body := c.BodyByID(hit.Body)
	if now, _ := c.sim().World().Body(hit.Body); body != nil && body.observed != nil && now.Pose.Position.Dist(body.Pose.Position) > Reach {
		return nil, hit.Point // it was elsewhere at this moment
	}
	return body, hit.Point
}

// Pick returns the body that a click along a ray selects, or nil, and a point on it. A moving body whose origin is
// within the given angle of the ray is preferred to a static body behind it, so that small things can be clicked.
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
			picked = b
			point = b.Pose.Position
			radians = angle
		}
	}
	return picked, point
}

// CountHidden counts the moving bodies, contacts and heads that static bodies hide from an eye. If there are many, it
// counts among a sample.
func (c *Cursor) CountHidden(eye geom.Vec3) (count int) {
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
	if c.run.live != nil { // a spectator is not told
		return nil
	}
	c.scratch.contacts = c.sim().World().Contacts(c.scratch.contacts[:0])
	return c.scratch.contacts
}

// poses holds the poses of a moment's bodies and devices at the end of one step.
type poses struct {
	ids     []physics.BodyID
	bodies  []geom.Pose
	devices []Device
}

func (p *poses) copyFrom(m *Moment) {
	p.ids = p.ids[:0]
	p.bodies = p.bodies[:0]
	p.devices = p.devices[:0]
	for i := range m.Bodies {
		p.ids = append(p.ids, m.Bodies[i].ID)
		p.bodies = append(p.bodies, m.Bodies[i].Pose)
	}
	for i := range m.Players {
		for _, device := range m.Players[i].devices() {
			p.devices = append(p.devices, *device)
		}
	}
}

// blend gives a moment these poses, moved the fraction back of the way towards the previous ones, if there are any.
func (p *poses) blend(m *Moment, previous *poses, back float64) {
	for i := range m.Bodies {
		b := &m.Bodies[i]
		b.Pose = p.bodies[i]
		if previous != nil && !b.Asleep && i < len(previous.ids) && previous.ids[i] == b.ID {
			b.Pose = lerpPose(b.Pose, previous.bodies[i], back)
		}
	}
	for i := range m.Players {
		for j, device := range m.Players[i].devices() {
			n := 3*i + j
			*device = p.devices[n]
			if previous != nil && len(previous.devices) == len(p.devices) && previous.devices[n].Tracked && device.Tracked {
				device.Pose = lerpPose(device.Pose, previous.devices[n].Pose, back)
			}
		}
	}
}

// lerpPose interpolates rotations linearly and normalises them. Within one step that is as good as a slerp, and much
// quicker.
func lerpPose(a, b geom.Pose, part float64) geom.Pose {
	p := a.Rotation
	q := b.Rotation
	keep := 1 - part
	take := math.Copysign(part, p.Dot(q))
	rotation := geom.Quat{X: keep*p.X + take*q.X, Y: keep*p.Y + take*q.Y, Z: keep*p.Z + take*q.Z, W: keep*p.W + take*q.W}
	return geom.Pose{Position: a.Position.Lerp(b.Position, part), Rotation: rotation.Unit()}
}
