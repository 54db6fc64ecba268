package manipulation

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

const (
	// ThrowSpeed is the least speed, in m/s, of a throw. A slower release is a drop.
	ThrowSpeed = 0.5
	// PartingTime is how far apart, in seconds, two hands may open and still throw together.
	PartingTime = 0.1
)

// launch is a body at the moment of its release.
type launch struct {
	pose geom.Pose
	grip.Motion
	blocked bool // it was let go in or beyond a wall, and so is at rest
}

// Release ends a hand's hold, if it has one, where the body was last taken by
// Follow. motionOf gives the hands' motions; without it the body is left at rest.
// The last hand to go frees the body, unless it is a handle or reserved.
func (m *Manipulator) Release(holder claim.Holder, reason event.Reason, motionOf func(claim.Holder) grip.Motion, into float64) {
	body, holds := m.Ledger.Held(holder)
	if !holds {
		return
	}
	m.Ledger.Release(holder)
	now := m.clock(into)
	report := event.Event{Time: now, Type: event.GripEnded, Player: holder.Player, Hand: holder.Hand, Body: body, Reason: reason}
	m.Events.Add(report)

	t := m.thing(body)
	h := t.hold
	if i := h.find(holder); len(h.grasps) > 1 {
		h.part(i, t.grab.Pivot, motionOf, now)
		m.regrip(t, into)
		return
	}
	switch {
	case t.handle != nil:
		m.letHandleGo(t, motionOf, into)
	case m.isReserved(body):
		m.noteParting(body, reason, into)
	default:
		l := m.launch(t, motionOf, into)
		report.Type, report.Reason, report.Forced, report.Blocked = event.ObjectDropped, "", reason != event.Released, l.blocked
		report.Position, report.Velocity, report.Spin = l.pose.Position, l.Velocity, l.Spin
		if report.Speed = l.Velocity.Len(); report.Speed >= ThrowSpeed-instant {
			report.Type = event.ObjectThrown
		}
		m.Events.Add(report)
	}
	t.hold, m.spare = nil, append(m.spare, h)
	m.holds = slices.DeleteFunc(m.holds, func(other *hold) bool { return other == h })
}

// Free takes a body out of every hand, at rest. Each grip ends for the given reason.
func (m *Manipulator) Free(body physics.BodyID, reason event.Reason, into float64) {
	for holder, held := m.Ledger.First(body); held; holder, held = m.Ledger.First(body) {
		m.Release(holder, reason, nil, into)
	}
}

// part takes one of several hands off. It notes how the two together moved the
// body beyond what the other does alone, in case that one opens too.
func (h *hold) part(i int, pivot grip.Pivot, motionOf func(claim.Holder) grip.Motion, now float64) {
	h.extra, h.partedAt = grip.Motion{}, now
	if motionOf != nil && len(h.grasps) == 2 && !h.grasps[0].Lost && !h.grasps[1].Lost {
		first, second := h.grasps[0].Pose.Position, h.grasps[1].Pose.Position
		motions, centre := [2]grip.Motion{motionOf(h.grasps[0].Holder), motionOf(h.grasps[1].Holder)}, h.centreAt(h.pose)
		both := grip.PairMotion(motions[0], motions[1], second.Sub(first), pivot).Throw(centre.Sub(first))
		alone := motions[1-i].Throw(centre.Sub(h.grasps[1-i].Pose.Position))
		h.extra = grip.Motion{Velocity: both.Velocity.Sub(alone.Velocity), Spin: both.Spin.Sub(alone.Spin)}
	}
	h.grasps = slices.Delete(h.grasps, i, i+1)
}

// throw returns the motion that the last hand gives a body.
func (m *Manipulator) throw(t *thing, hand grip.Motion, now float64) grip.Motion {
	h := t.hold
	motion := hand.Throw(h.centreAt(h.pose).Sub(h.grasps[0].Pose.Position))
	if now-h.partedAt <= PartingTime+instant {
		motion.Velocity, motion.Spin = motion.Velocity.Add(h.extra.Velocity), motion.Spin.Add(h.extra.Spin)
	}
	if t.grab.Custom != "" {
		if own := m.Holds[t.grab.Custom].Launch(t.id, h.pose, motion); own.Velocity.IsFinite() && own.Spin.IsFinite() {
			motion = own
		}
	}
	return motion.Throw(geom.Vec3{}) // for its caps
}

func (m *Manipulator) launch(t *thing, motionOf func(claim.Holder) grip.Motion, into float64) launch {
	h := t.hold
	l := launch{pose: h.pose}
	if motionOf != nil {
		l.Motion = m.throw(t, motionOf(h.grasps[0].Holder), m.clock(into))
	}
	if t.grab.Physical {
		return m.unharness(t, l.Motion, motionOf != nil, into)
	}
	Place(m.World, t.id, h.pose, Jump)
	if !m.walls.isClear(h, h.pose) {
		l = launch{pose: m.walls.retreat(h, h.pose), blocked: true}
		if h.hasRefuge && h.refugeScale < h.scale {
			_ = m.World.SetScale(t.id, h.refugeScale) // it has had that size
		}
		Place(m.World, t.id, l.pose, Jump)
	}
	m.setFree(t.id, l.Motion, into)
	return l
}

// setFree makes a body dynamic from a moment of the step ahead.
func (m *Manipulator) setFree(body physics.BodyID, motion grip.Motion, into float64) {
	// The motion has been checked, so these fail only for a body that is gone.
	_ = m.World.SetMotion(body, physics.Dynamic)
	_ = m.World.SetVelocity(body, motion.Velocity, motion.Spin)
	into = geom.Clamp(into, 0, m.stepTime())
	_ = m.World.Delay(body, into)
	m.released = append(m.released, release{body, into})
}
