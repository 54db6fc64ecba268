package mover

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/core/holdmath"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// hold is a body with hands on it. The first two steer it.
type hold struct {
	body   physics.BodyID
	grasps []grasp
	pair   holdmath.Pair
	move   manipulation.Move // the greatest of its hands' since the last solve

	// In the step ahead: where a direct hold has been, and whether a hand has done other than sweep.
	trail  []manipulation.Waypoint
	jumped bool

	time         float64   // of the last solve
	target, pose geom.Pose // where the hands have it, and where a custom hold then put it
	scale        float64
	centre       geom.Vec3 // of mass, in the body's frame at scale 1

	refuge            geom.Pose // the last clear pose
	refugeScale       float64
	hasRefuge, inWall bool

	// If hasParted, one of two hands opened at partedAt, and may share in the other's throw.
	parting   grip.Parting
	partedAt  float64
	hasParted bool

	drive  physics.JointID // of a physical hold
	anchor geom.Vec3       // that it pulls, as centre is given
	pulled geom.Pose       // the pose that it last pulled to
	braced float64         // until when no strain breaks it
}

func (h *hold) find(holder claim.Holder) int {
	for i := range h.grasps {
		if h.grasps[i].Holder == holder {
			return i
		}
	}
	return -1
}

func (h *hold) uses(point int) bool {
	return slices.ContainsFunc(h.grasps, func(g grasp) bool { return g.point == point })
}

func (h *hold) centreAt(pose geom.Pose) geom.Vec3 { return pose.Apply(h.centre.Scale(h.scale)) }

// Fits reports whether a hand has a grip point to take a body by, or needs none.
func (m *Manipulator) Fits(body physics.BodyID, r *Reach, into float64) bool {
	t := m.thing(body)
	state, err := m.World.Body(body)
	if t == nil || t.grab == nil || err != nil || r.Far && t.grab.FarRule == manipulation.NeverFar {
		return false
	}
	if t.grab.PointRule != manipulation.OnlyPoints {
		return true
	}
	pose, _ := m.PoseAt(body, into)
	point, _ := choose(t, r, pose, state.Scale)
	return point != noPoint
}

// Take claims a body for a hand, and starts to hold it without a jump. The
// events carry the id of the request. Reach is the caller's to check.
func (m *Manipulator) Take(body physics.BodyID, r *Reach, request uint32, into float64) error {
	t := m.thing(body)
	state, err := m.World.Body(body)
	if t == nil || t.grab == nil || err != nil || state.Motion == physics.Static {
		return physics.ErrNoBody
	}
	pose, _ := m.PoseAt(body, into)
	reservation, wasReserved := m.Ledger.Reservation(body)
	if err := m.Ledger.Take(r.Holder, body, t.grab.Shared); err != nil {
		return err
	}
	now, isFirst := m.Time(into), t.hold == nil
	report := event.Event{Time: now, Player: r.Player, Hand: r.Holder.Hand, Body: body, Request: request}
	if wasReserved {
		m.detach(body)
		report.Type, report.Other, report.Reason = event.ReservationEnded, reservation.Link, event.Reason(reservation.Driver)
		m.Events.Add(report)
	}
	g := newGrasp(t, r, pose, state.Scale, now)
	if isFirst {
		m.begin(t, &state)
	}
	h := t.hold
	if isFirst || wasReserved || t.handle != nil {
		h.target, h.pose, h.pulled, h.time = pose, pose, pose, now
	}
	h.grasps = append(h.grasps, g)
	m.regrip(t, into)

	report.Type, report.Other, report.Reason = event.GripStarted, physics.BodyID{}, ""
	m.Events.Add(report)
	if isFirst && t.handle == nil {
		report.Type, report.Weight = event.ObjectPickedUp, state.Mass
		m.Events.Add(report)
	}
	m.Cue(r.Holder, body, manipulation.Cue{Reason: event.CueGrab, Strength: 0.3, Duration: 0.03}, now)
	return nil
}

func (m *Manipulator) begin(t *thing, state *physics.BodyState) {
	if last := len(m.spare) - 1; last >= 0 {
		t.hold, m.spare = m.spare[last], m.spare[:last]
	} else {
		t.hold = &hold{grasps: make([]grasp, 0, claim.MaxHands)}
	}
	buried := m.walls.bury(t.id)
	*t.hold = hold{
		body: t.id, grasps: t.hold.grasps[:0], trail: t.hold.trail[:0], scale: state.Scale, centre: state.Pose.Unapply(state.Centre).Scale(1 / state.Scale),
		refuge: state.Pose, refugeScale: state.Scale, hasRefuge: !buried, inWall: buried,
	}
	m.holds = append(m.holds, t.hold)
}

// regrip starts afresh from where body and hands are, whenever a hand comes or
// goes. So nothing jumps, and what is out of line with a grip point blends back.
func (m *Manipulator) regrip(t *thing, into float64) {
	h, now := t.hold, m.Time(into)
	if m.isReserved(t.id) {
		return
	}
	for i := range h.grasps {
		g := &h.grasps[i]
		left := g.since + g.blend - now
		if left <= 0 && (g.point == noPoint || t.grab.Points[g.point].KeepOffset) {
			g.seeks = false // it has been pulled in
		}
		g.from = holdmath.Attach(g.Pose, h.target, h.scale)
		g.to, g.since, g.blend = g.from, now, max(left, t.grab.Blend)
		switch {
		case !g.seeks:
		case i == 0:
			g.to.Anchor = g.goal
		case t.grab.MostScale == 0 && g.goal.Position.Dist(h.grasps[0].to.Anchor.Position)*h.scale >= grip.MinSpan:
			g.to.Anchor.Position = g.goal.Position // a second hand aims the body, and keeps its own wrist
		}
	}
	if len(h.grasps) > 1 {
		h.pair = holdmath.NewPair(h.grasps[0].Pose, h.grasps[1].Pose, h.target.Rotation)
		h.noteOffsets()
	}
	switch {
	case t.handle != nil:
		m.regripHandle(t, into)
	case t.grab.Physical:
		m.harness(t)
	default:
		_ = m.World.SetMotion(t.id, physics.Kinematic)   // fails only for a body that is gone
		Place(m.World, t.id, h.pose, manipulation.Sweep) // or it would keep its speed until the next frame
	}
}

// MoveHand gives the new pose of a hand that holds a body. Call
// [Manipulator.Follow] once all the hands of that moment have moved.
func (m *Manipulator) MoveHand(body physics.BodyID, hand *Hand, how manipulation.Move, into float64) {
	if t := m.thing(body); t != nil && t.hold != nil {
		if i := t.hold.find(hand.Holder); i >= 0 {
			t.hold.grasps[i].Hand, t.hold.grasps[i].seen, t.hold.move = *hand, m.Time(into), max(t.hold.move, how)
			t.hold.jumped = t.hold.jumped || how != manipulation.Sweep || hand.Lost
		}
	}
}

// Follow takes a held body along with its hands. Follow a handle after its parent.
func (m *Manipulator) Follow(body physics.BodyID, into float64) {
	t := m.thing(body)
	if t == nil || t.hold == nil {
		return
	}
	h, now := t.hold, m.Time(into)
	how, seconds, before := h.move, max(now-h.time, 0), h.pose
	h.move, h.time, h.hasRefuge = manipulation.Sweep, now, h.hasRefuge && how != manipulation.Teleport
	if t.handle != nil {
		m.work(t, how, into)
		return
	}
	if m.isReserved(body) {
		return
	}
	m.steer(t, now, seconds, how)
	if t.grab.Physical {
		m.bringAlong(h, before, how)
	} else {
		Place(m.World, body, h.pose, how)
		h.trail = append(h.trail, manipulation.Waypoint{Into: into, Pose: h.pose})
	}
}

// steer finds the pose and scale that the hands want.
func (m *Manipulator) steer(t *thing, now, seconds float64, how manipulation.Move) {
	h, was := t.hold, t.hold.target
	switch first := &h.grasps[0]; {
	case len(h.grasps) == 1:
		h.target = first.attachment(now).Body(first.Pose, h.scale)
	case h.grasps[1].Lost: // a lost hand's pose is stale, so the other carries the body as it had it
		h.target = first.Pose.Mul(first.local)
	case first.Lost:
		h.target = h.grasps[1].Pose.Mul(h.grasps[1].local)
	default:
		m.steerPair(t, now, seconds)
	}
	h.noteOffsets()
	if how == manipulation.Teleport && h.hasParted {
		h.parting.Turn(h.target.Rotation.Mul(was.Rotation.Inverse()))
	}
	if t.grab.Custom == "" {
		h.pose = h.target
		return
	}
	if how == manipulation.Teleport {
		h.pose = h.target.Mul(was.Local(h.pose))
	}
	if pose := m.Holds[t.grab.Custom].Pose(t.id, h.target, h.pose, seconds); pose.IsFinite() {
		h.pose = geom.Pose{Position: pose.Position, Rotation: pose.Rotation.Unit()}
	}
}

// noteOffsets keeps where each of several hands has the body, in case another is lost.
func (h *hold) noteOffsets() {
	for i := 0; i < len(h.grasps) && len(h.grasps) > 1; i++ {
		g := &h.grasps[i]
		g.local = g.Pose.Local(h.target)
		g.local.Rotation = g.local.Rotation.Unit()
	}
}

func (m *Manipulator) steerPair(t *thing, now, seconds float64) {
	h := t.hold
	first, second := &h.grasps[0], &h.grasps[1]
	in := holdmath.TwoHands{
		Hands: [2]geom.Pose{first.Pose, second.Pose}, Attachments: [2]holdmath.Attachment{first.attachment(now), second.attachment(now)},
		Pivot: t.grab.Pivot, Scale: h.scale, Least: min(t.grab.LeastScale, h.scale), Most: t.grab.MostScale,
	}
	if second.point != noPoint {
		p, anchor := &t.grab.Points[second.point], &in.Attachments[1].Anchor.Position
		part := holdmath.Slide(p, *anchor, second.part, in.Attachments[0].Anchor.Position, first.Pose.Position.Dist(second.Pose.Position)/h.scale)
		for _, position := range [...]*geom.Vec3{anchor, &second.from.Anchor.Position, &second.to.Anchor.Position, &second.goal.Position} {
			*position = position.AddScaled(p.Shaft, part-second.part)
		}
		second.part = part
	}
	pair := h.pair
	target, scale := h.pair.Solve(&in, seconds)
	if scale != h.scale && m.World.SetScale(t.id, scale) != nil { // past the sizes that the world allows
		in.Most, h.pair = 0, pair
		target, scale = h.pair.Solve(&in, seconds)
	}
	h.target, h.scale = target, scale
}

// Brace keeps the hands on a body that a throw has hit, for as long as they need to bring it back.
func (m *Manipulator) Brace(body physics.BodyID) {
	const recovery = 2 // s
	if t := m.thing(body); t != nil && t.hold != nil {
		t.hold.braced = m.Time(recovery)
	}
}

// strained returns a hand that is too far from its grip to keep it, the newest first.
func (m *Manipulator) strained(h *hold) (claim.Holder, bool) {
	t, now := m.thing(h.body), m.Time(0)
	shared := slices.ContainsFunc(h.grasps[1:], func(g grasp) bool { return g.Player != h.grasps[0].Player })
	if !shared && t.handle == nil && !t.grab.Physical || m.isReserved(h.body) || now < h.braced {
		return claim.Holder{}, false
	}
	state, _ := m.World.Body(h.body) // the step has just begun with it there
	for i := len(h.grasps) - 1; i >= 0; i-- {
		g := &h.grasps[i]
		held := g.held(h.scale).Scale(h.scale)
		wanted := h.pose.Apply(held)
		if shared || t.handle != nil {
			wanted = g.Pose.Apply(g.ray)
		}
		if !g.isBlending(now) && state.Pose.Apply(held).Dist(wanted) > t.grab.BreakDistance {
			return g.Holder, true
		}
	}
	return claim.Holder{}, false
}
