package mover

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// launch is a body at the moment of its release.
type launch struct {
	pose geom.Pose
	grip.Motion
	blocked bool // it was let go in or beyond a wall, and so is at rest
}

// Swings gives a tracked hand's samples, and its player's profile.
type Swings func(claim.Holder) (*grip.History, *grip.Profile)

// impetus is where a release gets its motion: from one of these, or from nowhere.
type impetus struct {
	given  func(claim.Holder) grip.Motion
	swings Swings
}

func (i impetus) isMeant() bool { return i.given != nil || i.swings != nil }

// motion returns a hand's own motion now, whatever its profile.
func (i impetus) motion(holder claim.Holder) grip.Motion {
	if i.given != nil {
		return i.given(holder)
	}
	history, _ := i.swings(holder)
	return history.Estimate()
}

// Release ends a hand's hold, if it has one, where the body was last taken by
// Follow. motionOf gives the hand's motion; without it the body is left at rest.
// The last hand to go frees the body, unless it is a handle or reserved.
func (m *Manipulator) Release(holder claim.Holder, reason event.Reason, motionOf func(claim.Holder) grip.Motion, into float64) {
	m.release(holder, reason, impetus{given: motionOf}, into)
}

// Throw is [Manipulator.Release] for a tracked hand that opens. The body gets its
// swing, and that of a second hand which opened within [manipulation.PartingTime].
func (m *Manipulator) Throw(holder claim.Holder, swings Swings, into float64) {
	m.release(holder, event.Released, impetus{swings: swings}, into)
}

func (m *Manipulator) release(holder claim.Holder, reason event.Reason, from impetus, into float64) {
	body, holds := m.Ledger.Held(holder)
	if !holds {
		return
	}
	m.Ledger.Release(holder)
	now := m.Time(into)
	report := event.Event{Time: now, Type: event.GripEnded, Player: holder.Player, Hand: holder.Hand, Body: body, Reason: reason}
	m.Events.Add(report)

	t := m.thing(body)
	h := t.hold
	if i := h.find(holder); len(h.grasps) > 1 {
		h.part(i, t.grab.Pivot, from.swings, now)
		m.regrip(t, into)
		return
	}
	switch {
	case t.handle != nil:
		m.letHandleGo(t, from, into)
	case m.isReserved(body):
		m.noteParting(body, reason, into)
	default:
		l := m.launch(t, from, into)
		report.Type, report.Reason, report.Forced, report.Blocked = event.ObjectDropped, "", reason != event.Released, l.blocked
		report.Position, report.Velocity, report.Spin = l.pose.Position, l.Velocity, l.Spin
		if report.Speed = l.Velocity.Len(); report.Speed >= grip.ThrowSpeed-instant {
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

// part takes one of several hands off. It notes how two swung, in case the other opens too.
func (h *hold) part(i int, pivot grip.Pivot, swings Swings, now float64) {
	h.partedAt = now
	h.hasParted = swings != nil && len(h.grasps) == 2 && !h.grasps[0].Lost && !h.grasps[1].Lost
	if h.hasParted {
		h.parting.Pivot, h.parting.Stays = pivot, uint8(1-i)
		for j := range h.grasps {
			history, _ := swings(h.grasps[j].Holder)
			h.parting.Hands[j], h.parting.Offsets[j] = *history, h.centreAt(h.pose).Sub(h.grasps[j].Pose.Position)
		}
	}
	h.grasps = slices.Delete(h.grasps, i, i+1)
}

func (h *hold) sharesThrow(now float64) bool {
	return h.hasParted && now-h.partedAt <= manipulation.PartingTime+instant
}

// throw returns the flight that the last hand gives a body.
func (m *Manipulator) throw(t *thing, from impetus, now float64) launch {
	h, holder := t.hold, t.hold.grasps[0].Holder
	l, centre := launch{pose: h.pose}, h.centreAt(h.pose)
	offset := centre.Sub(h.grasps[0].Pose.Position)
	if from.swings == nil {
		l.Motion = from.given(holder).Throw(offset)
	} else {
		history, profile := from.swings(holder)
		r := &m.swing
		r.Hand, r.Centre, r.Offset, r.Gravity = *history, centre, offset, m.World.Settings().Gravity
		if r.Targets, r.Parting = r.Targets[:0], nil; h.sharesThrow(now) {
			r.Parting = &h.parting
		}
		if m.Targets != nil && (profile.AimAssist > 0 || m.OnRelease != nil) {
			r.Targets = m.Targets(r.Targets, t.id)
		}
		flight := r.Launch(profile)
		l.Motion, l.pose.Position = flight.Motion, l.pose.Position.Add(flight.Centre.Sub(centre))
		if m.OnRelease != nil {
			m.OnRelease(holder, t.id, r, profile)
		}
	}
	if t.grab.Custom != "" {
		if own := m.Holds[t.grab.Custom].Launch(t.id, h.pose, l.Motion); own.Velocity.IsFinite() && own.Spin.IsFinite() {
			l.Motion = own.Throw(geom.Vec3{}) // for its caps
		}
	}
	return l
}

func (m *Manipulator) launch(t *thing, from impetus, into float64) launch {
	h := t.hold
	l := launch{pose: h.pose}
	if from.isMeant() {
		l = m.throw(t, from, m.Time(into))
	}
	if t.grab.Physical {
		return m.unharness(t, l.Motion, from.isMeant(), into)
	}
	if l.pose != h.pose { // a lead has moved it, which must not be into a wall
		if Place(m.World, t.id, l.pose, manipulation.Jump); !m.walls.isClear(h, l.pose) {
			l.pose = h.pose
		}
	}
	Place(m.World, t.id, l.pose, manipulation.Jump)
	if !m.walls.isClear(h, l.pose) {
		l = launch{pose: m.walls.retreat(h, h.pose), blocked: true}
		if h.hasRefuge && h.refugeScale < h.scale {
			_ = m.World.SetScale(t.id, h.refugeScale) // it has had that size
		}
		Place(m.World, t.id, l.pose, manipulation.Jump)
	}
	m.setFree(t.id, l.Motion, into)
	return l
}

// setFree makes a body dynamic from a moment of the step ahead.
func (m *Manipulator) setFree(body physics.BodyID, motion grip.Motion, into float64) {
	// The motion has been checked, so these fail only for a body that is gone.
	_ = m.World.SetMotion(body, physics.Dynamic)
	_ = m.World.SetVelocity(body, motion.Velocity, motion.Spin)
	into = geom.Clamp(into, 0, m.StepTime())
	_ = m.World.SetDelay(body, into)
	m.released = append(m.released, release{body, into})
}
