package manipulation

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// launch is a body at the moment of its release.
type launch struct {
	pose geom.Pose
	grip.Motion
	blocked bool // it was let go in or beyond a wall, and so is at rest
}

// ThrowSource returns a tracked hand's recent samples, and the profile by which its player throws.
//
// It is not promised, and may change in any release.
type ThrowSource func(claim.Holder) (*grip.History, *grip.Profile)

// motionSource is where a release gets its motion: from one of these, or from nowhere.
type motionSource struct {
	given   func(claim.Holder) grip.Motion
	tracked ThrowSource
}

func (i motionSource) isIntentional() bool { return i.given != nil || i.tracked != nil }

// motion returns a hand's own motion now, whatever its profile.
func (i motionSource) motion(holder claim.Holder) grip.Motion {
	if i.given != nil {
		return i.given(holder)
	}
	history, _ := i.tracked(holder)
	return history.Estimate()
}

// Release ends a hand's hold, if it has one, where the body was last taken by
// Follow. motionOf gives the hand's motion; without it the body is left at rest.
// The last hand to go frees the body, unless it is a handle or reserved.
func (m *System) Release(holder claim.Holder, reason event.Reason, motionOf func(claim.Holder) grip.Motion, into float64) {
	m.release(holder, reason, motionSource{given: motionOf}, into)
}

// Throw is [Manipulator.Release] for a tracked hand that opens. The body gets its
// swing, and that of a second hand which opened within [PartingTime].
func (m *System) Throw(holder claim.Holder, tracked ThrowSource, into float64) {
	m.release(holder, event.Released, motionSource{tracked: tracked}, into)
}

func (m *System) release(holder claim.Holder, reason event.Reason, from motionSource, into float64) {
	body, holds := m.Ledger.Held(holder)
	if !holds {
		return
	}
	m.Ledger.RemoveGrip(holder)
	now := m.Time(into)
	report := event.Event{Time: now, Type: event.GripEnded, Player: holder.Player, Hand: holder.Hand, Body: body, Reason: reason}
	m.Events.Add(report)

	t := m.record(body)
	h := t.hold
	if i := h.gripIndex(holder); len(h.grips) > 1 {
		h.removeGrip(i, t.grab.Pivot, from.tracked, now)
		m.resetGrips(t, into)
		return
	}
	switch {
	case t.handle != nil:
		m.releaseHandle(t, from, into)
	case m.isReserved(body):
		m.recordParting(body, reason, into)
	default:
		l := m.launch(t, from, into)
		report.Type, report.Reason, report.Forced, report.Blocked = event.ObjectDropped, "", reason != event.Released, l.blocked
		report.Position, report.Velocity, report.Spin = l.pose.Position, l.Velocity, l.Spin
		if report.Speed = l.Velocity.Len(); report.Speed >= grip.ThrowSpeed-timeEpsilon {
			report.Type = event.ObjectThrown
		}
		m.Events.Add(report)
	}
	t.hold, m.holdPool = nil, append(m.holdPool, h)
	m.holds = slices.DeleteFunc(m.holds, func(other *hold) bool { return other == h })
}

// ReleaseAll takes a body out of every hand, at rest. Each grip ends for the given reason.
func (m *System) ReleaseAll(body physics.BodyID, reason event.Reason, into float64) {
	for holder, held := m.Ledger.PrimaryHand(body); held; holder, held = m.Ledger.PrimaryHand(body) {
		m.Release(holder, reason, nil, into)
	}
}

// removeGrip takes one of several hands off. It notes how two swung, in case the other opens too.
func (h *hold) removeGrip(i int, pivot grip.Pivot, tracked ThrowSource, now float64) {
	h.partedAt = now
	h.hasParted = tracked != nil && len(h.grips) == 2 && !h.grips[0].Lost && !h.grips[1].Lost
	if h.hasParted {
		h.parting.Pivot, h.parting.Stays = pivot, uint8(1-i)
		for j := range h.grips {
			history, _ := tracked(h.grips[j].Holder)
			h.parting.Hands[j], h.parting.Offsets[j] = *history, h.centreAt(h.pose).Sub(h.grips[j].Pose.Position)
		}
	}
	h.grips = slices.Delete(h.grips, i, i+1)
}

func (h *hold) sharesThrow(now float64) bool {
	return h.hasParted && now-h.partedAt <= PartingTime+timeEpsilon
}

// throw returns the flight that the last hand gives a body.
func (m *System) throw(t *record, from motionSource, now float64) launch {
	h, holder := t.hold, t.hold.grips[0].Holder
	l, centre := launch{pose: h.pose}, h.centreAt(h.pose)
	offset := centre.Sub(h.grips[0].Pose.Position)
	if from.tracked == nil {
		l.Motion = from.given(holder).Throw(offset)
	} else {
		history, profile := from.tracked(holder)
		if t.grab.Throw != nil {
			profile = t.grab.Throw
		}
		r := &m.throwScratch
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

func (m *System) launch(t *record, from motionSource, into float64) launch {
	h := t.hold
	l := launch{pose: h.pose}
	if from.isIntentional() {
		l = m.throw(t, from, m.Time(into))
	}
	if t.grab.Physical {
		return m.releasePhysical(t, l.Motion, from.isIntentional(), into)
	}
	if l.pose != h.pose { // a lead has moved it, which must not be into a wall
		if Place(m.World, t.id, l.pose, Jump); !m.walls.isClear(h, l.pose) {
			l.pose = h.pose
		}
	}
	Place(m.World, t.id, l.pose, Jump)
	if !m.walls.isClear(h, l.pose) {
		l = launch{pose: m.walls.fallbackPose(h, h.pose), blocked: true}
		if h.hasClearPose && h.clearScale < h.scale {
			_ = m.World.SetScale(t.id, h.clearScale) // it has had that size
		}
		Place(m.World, t.id, l.pose, Jump)
	}
	m.makeDynamic(t.id, l.Motion, into)
	return l
}

// makeDynamic makes a body dynamic from a moment of the step ahead.
func (m *System) makeDynamic(body physics.BodyID, motion grip.Motion, into float64) {
	// The motion has been checked, so these fail only for a body that is gone.
	_ = m.World.SetMotion(body, physics.Dynamic)
	_ = m.World.SetVelocity(body, motion.Velocity, motion.Spin)
	into = geom.Clamp(into, 0, m.StepTime())
	_ = m.World.SetDelay(body, into)
	m.releases = append(m.releases, timedRelease{body, into})
}
