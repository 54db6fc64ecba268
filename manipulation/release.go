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
	blocked bool // it was let go in or beyond a wall, and so is put back at rest
}

// ThrowSource returns a tracked hand's recent samples, and the profile by which its player throws.
//
// It is not promised, and may change in any release.
type ThrowSource func(claim.Holder) (*grip.History, *grip.Profile)

// motionSource is where a release gets its motion from: a given motion, or a tracked hand's
// samples. With neither, the release was not intended, and the body is left at rest.
type motionSource struct {
	given   func(claim.Holder) grip.Motion
	tracked ThrowSource
}

func (i motionSource) isIntentional() bool { return i.given != nil || i.tracked != nil }

// motion returns a hand's own motion, without its player's throw profile.
func (i motionSource) motion(holder claim.Holder) grip.Motion {
	if i.given != nil {
		return i.given(holder)
	}
	history, _ := i.tracked(holder)
	return history.Estimate()
}

// Release ends a hand's grip, if it has one, with the body where Follow last put it. motionOf gives
// the hand's motion; if it is nil, the body is left at rest. The last hand to go frees the body,
// unless that is a handle or is reserved.
func (m *System) Release(holder claim.Holder, reason event.Reason, motionOf func(claim.Holder) grip.Motion, into float64) {
	m.release(holder, reason, motionSource{given: motionOf}, into)
}

// Throw is [System.Release] for a tracked hand that opens. The body gets the hand's estimated
// motion, combined with that of a second hand which opened within [PartingTime].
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
	e := event.Event{Time: now, Type: event.GripEnded, Player: holder.Player, Hand: holder.Hand, Body: body, Reason: reason}
	m.Events.Add(e)

	rec := m.record(body)
	h := rec.hold
	m.updateCentre(h)
	if i := h.gripIndex(holder); len(h.grips) > 1 {
		h.removeGrip(i, rec.grab.Pivot, from.tracked, now)
		m.resetGrips(rec, into)
		return
	}
	m.finishRoute(rec, into)
	switch {
	case rec.handle != nil:
		m.releaseHandle(rec, from, into)
	case m.isReserved(body):
		m.recordParting(body, reason, into)
	default:
		l := m.launch(rec, from, into)
		rec = m.record(body) // A mechanic that took the body may have moved the records.
		e.Type = event.ObjectDropped
		e.Reason = ""
		e.Forced = reason != event.Released
		e.Blocked = l.blocked
		e.Position = l.pose.Position
		e.Velocity = l.Velocity
		e.Spin = l.Spin
		e.Speed = l.Velocity.Len()
		if e.Speed >= grip.ThrowSpeed-timeEpsilon {
			e.Type = event.ObjectThrown
		}
		m.Events.Add(e)
	}
	rec.hold = nil
	m.retire(h)
	m.holds = slices.DeleteFunc(m.holds, func(other *hold) bool { return other == h })
}

// ReleaseAll takes a body out of every hand, at rest. Each grip ends for the given reason.
func (m *System) ReleaseAll(body physics.BodyID, reason event.Reason, into float64) {
	for holder, held := m.Ledger.PrimaryHand(body); held; holder, held = m.Ledger.PrimaryHand(body) {
		m.Release(holder, reason, nil, into)
	}
}

// removeGrip takes one of several hands off the body. If it is one of two and opens on purpose,
// both hands' samples are kept in case the other opens too.
func (h *hold) removeGrip(i int, pivot grip.Pivot, tracked ThrowSource, now float64) {
	h.partedAt = now
	h.hasParted = tracked != nil && len(h.grips) == 2 && !h.grips[0].Lost && !h.grips[1].Lost
	if h.hasParted {
		h.parting.Pivot = pivot
		h.parting.Stays = uint8(1 - i)
		for j := range h.grips {
			history, _ := tracked(h.grips[j].Holder)
			h.parting.Hands[j] = *history
			h.parting.Offsets[j] = h.centreAt(h.pose).Sub(h.grips[j].Pose.Position)
		}
	}
	h.grips = slices.Delete(h.grips, i, i+1)
}

// sharesThrow reports whether another hand opened recently enough to count in a throw.
func (h *hold) sharesThrow(now float64) bool {
	return h.hasParted && now-h.partedAt <= PartingTime+timeEpsilon
}

// HasJustParted reports whether one of two hands on a body has opened within [PartingTime], and left it to the other.
func (m *System) HasJustParted(body physics.BodyID, into float64) bool {
	rec := m.record(body)
	return rec != nil && rec.hold != nil && len(rec.hold.grips) == 1 && rec.hold.sharesThrow(m.Time(into))
}

// throw returns the pose and motion that the last hand gives a body.
func (m *System) throw(rec *record, from motionSource, now float64) launch {
	h, holder := rec.hold, rec.hold.grips[0].Holder
	l := launch{pose: h.pose}
	centre := h.centreAt(h.pose)
	offset := centre.Sub(h.grips[0].Pose.Position)
	if from.tracked == nil {
		l.Motion = from.given(holder).Throw(offset)
	} else {
		history, profile := from.tracked(holder)
		if rec.grab.Throw != nil {
			profile = rec.grab.Throw
		}
		r := &m.throwScratch
		r.Hand = *history
		r.Centre = centre
		r.Offset = offset
		r.Gravity = m.World.Settings().Gravity
		r.Targets = r.Targets[:0]
		r.Parting = nil
		if h.sharesThrow(now) {
			r.Parting = &h.parting
		}
		if m.Targets != nil && (profile.AimAssist > 0 || m.OnRelease != nil) {
			r.Targets = m.Targets(r.Targets, rec.id)
		}
		flight := r.Launch(profile)
		l.Motion = flight.Motion
		l.pose.Position = l.pose.Position.Add(flight.Centre.Sub(centre))
		if m.OnRelease != nil {
			m.OnRelease(holder, rec.id, r, profile)
		}
	}
	if rec.grab.Custom != "" {
		if own := m.Holds[rec.grab.Custom].Launch(rec.id, h.pose, l.Motion); own.Velocity.IsFinite() && own.Spin.IsFinite() {
			l.Motion = own.Throw(geom.Vec3{}) // This caps the speed and the spin.
		}
	}
	return l
}

// launch frees a body from its last hand, unless a mechanic takes it. It returns the motion of the centre
// of mass of the body's whole piece.
func (m *System) launch(rec *record, from motionSource, into float64) launch {
	body, h := rec.id, rec.hold
	l := launch{pose: h.pose}
	if from.isIntentional() {
		if pose, taken := m.offer(h, from, into); taken {
			return launch{pose: pose}
		}
		rec = m.record(body)
		l = m.throw(rec, from, m.Time(into))
	}
	if rec.isPhysical() {
		return m.releasePhysical(rec, l.Motion, from.isIntentional(), into)
	}
	if l.pose != h.pose && !m.walls.isClear(h, l.pose) { // The profile's lead must not move the body into a wall.
		l.pose = h.pose
	}
	if !m.walls.isCentreClear(h, l.pose) || !m.moveOut(h, &l, into) {
		l = launch{pose: m.walls.fallbackPose(h, h.pose), blocked: true}
		if h.hasClearPose && h.clearScale < h.scale {
			_ = m.World.SetScale(body, h.clearScale) // It has had that scale before.
			h.scale = h.clearScale
		}
		Place(m.World, body, l.pose, Jump)
		m.seatRiders(body)
		m.moveOut(h, &l, into) // Something may have come there since.
	}
	Place(m.World, body, l.pose, Jump)
	m.makeDynamic(body, h.centreAt(l.pose), l.Motion, into)
	return l
}

// offer lets the mechanics take a body that is being let go, as a dock does. It returns the body's pose.
func (m *System) offer(h *hold, from motionSource, into float64) (pose geom.Pose, taken bool) {
	pose, err := m.PoseAt(h.body, into)
	if m.Offer == nil || err != nil {
		return pose, false
	}
	hand := &h.grips[0]
	m.Offer(h.body, pose, from.motion(hand.Holder).Throw(h.centreAt(pose).Sub(hand.Pose.Position)).Velocity)
	return pose, m.isReserved(h.body)
}

// makeDynamic makes a body and its riders dynamic from a time within the step ahead. They then have a
// motion about a point in the world.
func (m *System) makeDynamic(body physics.BodyID, about geom.Vec3, motion grip.Motion, into float64) {
	into = geom.Clamp(into, 0, m.StepTime())
	m.setMotion(body, physics.Dynamic, physics.Strength{})
	m.seatRiders(body)
	m.setPieceMotion(body, about, motion)
	if rec := m.record(body); len(rec.attached)+len(rec.childHandles) > 0 {
		m.backdate(body, into) // The solver moves jointed bodies for a whole step, whatever their delay.
		return
	}
	_ = m.World.SetDelay(body, into) // The body may be gone.
	m.releases = append(m.releases, timedRelease{body, into})
}
