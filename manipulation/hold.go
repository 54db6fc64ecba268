package manipulation

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// hold is a body with hands on it. The first two steer it.
type hold struct {
	body  physics.BodyID
	grips []handGrip
	pair  grip.Pair
	move  Move // the greatest of its hands' since the last solve

	// In the step ahead: where a direct hold has been, and whether a hand has done other than sweep.
	path   []Waypoint
	jumped bool

	time         float64   // of the last solve
	target, pose geom.Pose // where the hands have it, and where a custom hold then put it
	scale        float64
	centre       geom.Vec3 // of mass, in the body's frame at scale 1

	clearPose            geom.Pose // the last clear pose
	clearScale           float64
	hasClearPose, inWall bool

	// If hasParted, one of two hands opened at partedAt, and may share in the other's throw.
	parting   grip.Parting
	partedAt  float64
	hasParted bool

	drive       physics.JointID // of a physical hold
	anchor      geom.Vec3       // that it pulls, as centre is given
	driveTarget geom.Pose       // the pose that it last pulled to
	bracedUntil float64         // until when no strain breaks it
}

func (h *hold) gripIndex(holder claim.Holder) int {
	for i := range h.grips {
		if h.grips[i].Holder == holder {
			return i
		}
	}
	return -1
}

func (h *hold) usesPoint(point int) bool {
	return slices.ContainsFunc(h.grips, func(g handGrip) bool { return g.point == point })
}

func (h *hold) centreAt(pose geom.Pose) geom.Vec3 { return pose.Apply(h.centre.Scale(h.scale)) }

// CanGrip reports whether a hand has a grip point to take a body by, or needs none.
func (m *System) CanGrip(body physics.BodyID, r *GrabAttempt, into float64) bool {
	t := m.record(body)
	state, err := m.World.Body(body)
	if t == nil || t.grab == nil || err != nil || r.Far && t.grab.FarRule == NeverFar {
		return false
	}
	if t.grab.PointRule != OnlyPoints {
		return true
	}
	pose, _ := m.PoseAt(body, into)
	point, _ := chooseGripPoint(t, r, pose, state.Scale)
	return point != noPoint
}

// StartGrip claims a body for a hand, and starts to hold it without a jump. The
// events carry the id of the request. Reach is the caller's to check.
func (m *System) StartGrip(body physics.BodyID, r *GrabAttempt, request uint32, into float64) error {
	t := m.record(body)
	state, err := m.World.Body(body)
	if t == nil || t.grab == nil || err != nil || state.Motion == physics.Static {
		return physics.ErrNoBody
	}
	pose, _ := m.PoseAt(body, into)
	reservation, wasReserved := m.Ledger.Reservation(body)
	if err := m.Ledger.AddGrip(r.Holder, body, t.grab.Shared); err != nil {
		return err
	}
	now, isFirst := m.Time(into), t.hold == nil
	report := event.Event{Time: now, Player: r.Player, Hand: r.Holder.Hand, Body: body, Request: request}
	if wasReserved {
		m.detach(body)
		report.Type, report.Other, report.Reason = event.ReservationEnded, reservation.Link, event.Reason(reservation.Driver)
		m.Events.Add(report)
	}
	g := newGrip(t, r, pose, state.Scale, now)
	if isFirst {
		m.beginHold(t, &state)
	}
	h := t.hold
	if isFirst || wasReserved || t.handle != nil {
		h.target, h.pose, h.driveTarget, h.time = pose, pose, pose, now
	}
	h.grips = append(h.grips, g)
	m.resetGrips(t, into)

	report.Type, report.Other, report.Reason = event.GripStarted, physics.BodyID{}, ""
	m.Events.Add(report)
	if isFirst && t.handle == nil {
		report.Type, report.Weight = event.ObjectPickedUp, state.Mass
		m.Events.Add(report)
	}
	m.Cue(r.Holder, body, Cue{Reason: event.CueGrab, Strength: 0.3, Duration: 0.03}, now)
	return nil
}

func (m *System) beginHold(t *record, state *physics.BodyState) {
	if last := len(m.holdPool) - 1; last >= 0 {
		t.hold, m.holdPool = m.holdPool[last], m.holdPool[:last]
	} else {
		t.hold = &hold{grips: make([]handGrip, 0, claim.MaxHands)}
	}
	penetrating := m.walls.isPenetrating(t.id)
	*t.hold = hold{
		body: t.id, grips: t.hold.grips[:0], path: t.hold.path[:0], scale: state.Scale, centre: state.Pose.Unapply(state.Centre).Scale(1 / state.Scale),
		clearPose: state.Pose, clearScale: state.Scale, hasClearPose: !penetrating, inWall: penetrating,
	}
	m.holds = append(m.holds, t.hold)
}

// resetGrips starts afresh from where body and hands are, whenever a hand comes or
// goes. So nothing jumps, and what is out of line with a grip point blends back.
func (m *System) resetGrips(t *record, into float64) {
	h, now := t.hold, m.Time(into)
	if m.isReserved(t.id) {
		return
	}
	for i := range h.grips {
		g := &h.grips[i]
		left := g.blendStart + g.blendTime - now
		if left <= 0 && (g.point == noPoint || t.grab.Points[g.point].KeepOffset) {
			g.hasGoal = false // it has been pulled in
		}
		g.from = grip.Attach(g.Pose, h.target, h.scale)
		g.to, g.blendStart, g.blendTime = g.from, now, max(left, t.grab.Blend)
		switch {
		case !g.hasGoal:
		case i == 0:
			g.to.Anchor = g.goal
		case t.grab.MostScale == 0 && g.goal.Position.Dist(h.grips[0].to.Anchor.Position)*h.scale >= grip.MinSpan:
			g.to.Anchor.Position = g.goal.Position // a second hand aims the body, and keeps its own wrist
		}
	}
	if len(h.grips) > 1 {
		h.pair = grip.NewPair(h.grips[0].Pose, h.grips[1].Pose, h.target.Rotation)
		h.saveOffsets()
	}
	switch {
	case t.handle != nil:
		m.resetHandleGrips(t, into)
	case t.grab.Physical:
		m.addDrive(t)
	default:
		_ = m.World.SetMotion(t.id, physics.Kinematic) // fails only for a body that is gone
		Place(m.World, t.id, h.pose, Sweep)            // or it would keep its speed until the next frame
	}
}

// MoveHand gives the new pose of a hand that holds a body. Call
// [Manipulator.Follow] once all the hands of that moment have moved.
func (m *System) MoveHand(body physics.BodyID, hand *HandState, how Move, into float64) {
	if t := m.record(body); t != nil && t.hold != nil {
		if i := t.hold.gripIndex(hand.Holder); i >= 0 {
			t.hold.grips[i].HandState, t.hold.grips[i].posedAt, t.hold.move = *hand, m.Time(into), max(t.hold.move, how)
			t.hold.jumped = t.hold.jumped || how != Sweep || hand.Lost
		}
	}
}

// Follow takes a held body along with its hands. Follow a handle after its parent.
func (m *System) Follow(body physics.BodyID, into float64) {
	t := m.record(body)
	if t == nil || t.hold == nil {
		return
	}
	h, now := t.hold, m.Time(into)
	how, seconds, before := h.move, max(now-h.time, 0), h.pose
	h.move, h.time, h.hasClearPose = Sweep, now, h.hasClearPose && how != Teleport
	if t.handle != nil {
		m.dragHandle(t, how, into)
		return
	}
	if m.isReserved(body) {
		return
	}
	m.solveTarget(t, now, seconds, how)
	if t.grab.Physical {
		m.teleportPhysical(h, before, how)
	} else {
		Place(m.World, body, h.pose, how)
		h.path = append(h.path, Waypoint{Into: into, Pose: h.pose})
	}
}

// solveTarget finds the pose and scale that the hands want.
func (m *System) solveTarget(t *record, now, seconds float64, how Move) {
	h, was := t.hold, t.hold.target
	switch first := &h.grips[0]; {
	case len(h.grips) == 1:
		h.target = first.attachment(now).Body(first.Pose, h.scale)
	case h.grips[1].Lost: // a lost hand's pose is stale, so the other carries the body as it had it
		h.target = first.Pose.Mul(first.local)
	case first.Lost:
		h.target = h.grips[1].Pose.Mul(h.grips[1].local)
	default:
		m.solveTwoHands(t, now, seconds)
	}
	h.saveOffsets()
	if how == Teleport && h.hasParted {
		h.parting.Turn(h.target.Rotation.Mul(was.Rotation.Inverse()))
	}
	if t.grab.Custom == "" {
		h.pose = h.target
		return
	}
	if how == Teleport {
		h.pose = h.target.Mul(was.Local(h.pose))
	}
	if pose := m.Holds[t.grab.Custom].Pose(t.id, h.target, h.pose, seconds); pose.IsFinite() {
		h.pose = geom.Pose{Position: pose.Position, Rotation: pose.Rotation.Unit()}
	}
}

// saveOffsets keeps where each of several hands has the body, in case another is lost.
func (h *hold) saveOffsets() {
	for i := 0; i < len(h.grips) && len(h.grips) > 1; i++ {
		g := &h.grips[i]
		g.local = g.Pose.Local(h.target)
		g.local.Rotation = g.local.Rotation.Unit()
	}
}

func (m *System) solveTwoHands(t *record, now, seconds float64) {
	h := t.hold
	first, second := &h.grips[0], &h.grips[1]
	in := grip.PairInput{
		Hands: [2]geom.Pose{first.Pose, second.Pose}, Attachments: [2]grip.Attachment{first.attachment(now), second.attachment(now)},
		Pivot: t.grab.Pivot, Scale: h.scale, LeastScale: min(t.grab.LeastScale, h.scale), MostScale: t.grab.MostScale,
	}
	if second.point != noPoint {
		p, anchor := &t.grab.Points[second.point], &in.Attachments[1].Anchor.Position
		fraction := p.Slide(*anchor, second.shaftFraction, in.Attachments[0].Anchor.Position, first.Pose.Position.Dist(second.Pose.Position)/h.scale)
		for _, position := range [...]*geom.Vec3{anchor, &second.from.Anchor.Position, &second.to.Anchor.Position, &second.goal.Position} {
			*position = position.AddScaled(p.Shaft, fraction-second.shaftFraction)
		}
		second.shaftFraction = fraction
	}
	pair := h.pair
	target, scale := h.pair.Solve(&in, seconds)
	if scale != h.scale && m.World.SetScale(t.id, scale) != nil { // past the sizes that the world allows
		in.MostScale, h.pair = 0, pair
		target, scale = h.pair.Solve(&in, seconds)
	}
	h.target, h.scale = target, scale
}

// Brace keeps the hands on a body that a throw has hit, for as long as they need to bring it back.
func (m *System) Brace(body physics.BodyID) {
	const recovery = 2 // s
	if t := m.record(body); t != nil && t.hold != nil {
		t.hold.bracedUntil = m.Time(recovery)
	}
}

// overstretchedHand returns a hand that is too far from its grip to keep it, the newest first.
func (m *System) overstretchedHand(h *hold) (claim.Holder, bool) {
	t, now := m.record(h.body), m.Time(0)
	shared := slices.ContainsFunc(h.grips[1:], func(g handGrip) bool { return g.Player != h.grips[0].Player })
	if !shared && t.handle == nil && !t.grab.Physical || m.isReserved(h.body) || now < h.bracedUntil {
		return claim.Holder{}, false
	}
	state, _ := m.World.Body(h.body) // the step has just begun with it there
	for i := len(h.grips) - 1; i >= 0; i-- {
		g := &h.grips[i]
		held := g.heldPoint(h.scale).Scale(h.scale)
		wanted := h.pose.Apply(held)
		if shared || t.handle != nil {
			wanted = g.Pose.Apply(g.farPoint)
		}
		if !g.isBlending(now) && state.Pose.Apply(held).Dist(wanted) > t.grab.BreakDistance {
			return g.Holder, true
		}
	}
	return claim.Holder{}, false
}
