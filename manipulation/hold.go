package manipulation

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// hold is the state of a body that hands hold. The two oldest grips move it.
type hold struct {
	body  physics.BodyID
	grips []handGrip
	pair  grip.Pair // the rotation under two hands
	move  Move      // the greatest kind of move of its hands since the last solve

	// route has a pose for each frame that the body has yet to follow.
	route Route
	// followed is true if hands have moved the hold in the step ahead.
	followed bool
	// jumped is true if, in the step ahead, a hand has been lost or has done anything but a sweep.
	jumped bool

	time float64 // of the last solve
	// target is where the hands would have the body. pose differs only if a custom hold changed it.
	target, pose geom.Pose
	scale        float64
	centre       geom.Vec3 // of mass, in the body's frame at scale 1

	// clearPose and clearScale are the last at which the body was clear of walls. It returns there if
	// it is let go inside one.
	clearPose            geom.Pose
	clearScale           float64
	hasClearPose, inWall bool

	// If hasParted, one of two hands opened at partedAt. Its motion counts in the throw if the other
	// opens soon.
	parting   grip.Parting
	partedAt  float64
	hasParted bool

	// These are for a physical hold. The drive is the joint that pulls the body.
	drive       physics.JointID
	anchor      geom.Vec3 // the point that the drive pulls, in the body's frame at scale 1
	driveTarget geom.Pose // the pose that it pulled to in the last step
	wait        driveWait
	bracedUntil float64 // the time until which the grips cannot break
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

// CanGrip reports whether a body's settings allow a grab. They may forbid one from afar, or one
// that is not at a grip point.
func (m *System) CanGrip(body physics.BodyID, r *GrabAttempt, into float64) bool {
	rec := m.record(body)
	state, err := m.World.Body(body)
	if rec == nil || rec.grab == nil || err != nil || r.Far && rec.grab.FarRule == NeverFar {
		return false
	}
	if rec.grab.PointRule != OnlyPoints {
		return true
	}
	pose, _ := m.PoseAt(body, into)
	point, _ := chooseGripPoint(rec, r, pose, state.Scale)
	return point != noPoint
}

// StartGrip enters a hand's grip in the ledger, and starts to hold the body without a jump. The
// events carry the id of the request. Reach is for the caller to check.
func (m *System) StartGrip(body physics.BodyID, r *GrabAttempt, request uint32, into float64) error {
	rec := m.record(body)
	state, err := m.World.Body(body)
	if rec == nil || rec.grab == nil || err != nil || state.Motion == physics.Static {
		return physics.ErrNoBody
	}
	pose, _ := m.PoseAt(body, into)
	reservation, wasReserved := m.Ledger.Reservation(body)
	if err := m.Ledger.AddGrip(r.Holder, body, rec.grab.Shared); err != nil {
		return err
	}
	now, isFirst := m.Time(into), rec.hold == nil
	e := event.Event{Time: now, Player: r.Player, Hand: r.Hand, Body: body, Request: request}
	if wasReserved {
		m.detach(body)
		e.Type = event.ReservationEnded
		e.Other = reservation.Link
		e.Reason = event.Reason(reservation.Driver)
		m.Events.Add(e)
	}
	g := newGrip(rec, r, pose, state.Scale, now)
	if isFirst {
		m.beginHold(rec, &state)
	}
	h := rec.hold
	if isFirst || wasReserved || rec.handle != nil {
		h.target = pose
		h.pose = pose
		h.driveTarget = pose
		h.time = now
		h.restartRoute(into)
	}
	g.reached = max(into, h.route.End())
	h.grips = append(h.grips, g)
	m.resetGrips(rec, into)

	e.Type = event.GripStarted
	e.Other = physics.BodyID{}
	e.Reason = ""
	m.Events.Add(e)
	if isFirst && rec.handle == nil {
		e.Type = event.ObjectPickedUp
		e.Weight = state.Mass
		m.Events.Add(e)
	}
	m.Cue(r.Holder, body, Cue{Reason: event.CueGrab, Strength: 0.3, Duration: 0.03}, now)
	return nil
}

// beginHold gives a body a hold, as yet without grips.
func (m *System) beginHold(rec *record, state *physics.BodyState) {
	if last := len(m.holdPool) - 1; last >= 0 {
		rec.hold = m.holdPool[last]
		m.holdPool = m.holdPool[:last]
	} else {
		rec.hold = &hold{grips: make([]handGrip, 0, claim.MaxHands)}
	}
	penetrating := m.walls.isPenetrating(rec.id, state.Pose)
	*rec.hold = hold{
		body: rec.id, grips: rec.hold.grips[:0], route: Route{points: rec.hold.route.points[:0]}, scale: state.Scale, centre: state.Pose.Unapply(state.Centre).Scale(1 / state.Scale),
		clearPose: state.Pose, clearScale: state.Scale, hasClearPose: !penetrating, inWall: penetrating,
	}
	m.holds = append(m.holds, rec.hold)
}

// resetGrips attaches every hand to the body as they lie now. It is called whenever a hand comes or
// goes, so that nothing jumps. A body that is out of line with its grip point then blends back.
func (m *System) resetGrips(rec *record, into float64) {
	h, now := rec.hold, m.Time(into)
	if m.isReserved(rec.id) {
		return
	}
	for i := range h.grips {
		g := &h.grips[i]
		remaining := g.blendStart + g.blendTime - now
		if remaining <= 0 && (g.point == noPoint || rec.grab.Points[g.point].KeepOffset) {
			g.hasGoal = false // The pull has ended, and there is no pose to align with.
		}
		g.from = grip.Attach(g.Pose, h.target, h.scale)
		g.to = g.from
		g.blendStart = now
		g.blendTime = max(remaining, rec.grab.Blend)
		switch {
		case !g.hasGoal:
		case i == 0:
			g.to.Anchor = g.goal
		case rec.grab.MostScale == 0 && g.goal.Position.Dist(h.grips[0].to.Anchor.Position)*h.scale >= grip.MinSpan:
			g.to.Anchor.Position = g.goal.Position // A second hand aims the body, but does not twist it.
		}
	}
	if len(h.grips) > 1 {
		h.pair = grip.NewPair(h.grips[0].Pose, h.grips[1].Pose, h.target.Rotation)
		h.saveOffsets()
	}
	switch {
	case rec.handle != nil:
		m.resetHandleGrips(rec, into)
	case rec.grab.Physical || m.isTiedDown(rec):
		m.addDrive(rec)
	default:
		m.holdDirectly(rec)
	}
}

// MoveHand gives the new pose of a hand that holds a body. Call
// [System.Follow] once all the hands of that moment have moved.
func (m *System) MoveHand(body physics.BodyID, hand *HandState, how Move, into float64) {
	if rec := m.record(body); rec != nil && rec.hold != nil {
		if i := rec.hold.gripIndex(hand.Holder); i >= 0 {
			rec.hold.grips[i].reached += max(hand.FrameTime-rec.hold.grips[i].FrameTime, 0)
			rec.hold.grips[i].HandState = *hand
			rec.hold.grips[i].posedAt = m.Time(into)
			rec.hold.move = max(rec.hold.move, how)
			rec.hold.jumped = rec.hold.jumped || how != Sweep || hand.Lost
		}
	}
}

// Follow moves a held body with its hands. A handle must be followed after its parent.
func (m *System) Follow(body physics.BodyID, into float64) {
	rec := m.record(body)
	if rec == nil || rec.hold == nil {
		return
	}
	h, now := rec.hold, m.Time(into)
	how := h.move
	seconds := max(now-h.time, 0)
	before, blend := h.pose, h.blendShift(h.time, now)
	h.move = Sweep
	h.followed = true
	h.time = now
	h.hasClearPose = h.hasClearPose && how != Teleport
	if rec.handle != nil {
		m.dragHandle(rec, how, into)
		return
	}
	if m.isReserved(body) {
		h.route.Clear()
		return
	}
	if how == Jump && rec.isPhysical() {
		m.absorbJump(rec, now)
	}
	m.solveTarget(rec, now, seconds, how)
	if rec.isPhysical() {
		m.teleportPhysical(h, before, how)
	} else {
		m.followDirectly(h, blend, how, into)
	}
	h.extendRoute()
}

// solveTarget finds the pose and scale at which the hands would have a body, and lets a custom hold
// change that pose.
func (m *System) solveTarget(rec *record, now, seconds float64, how Move) {
	h, was := rec.hold, rec.hold.target
	switch first := &h.grips[0]; {
	case len(h.grips) == 1:
		h.target = first.attachment(now).Body(first.Pose, h.scale)
	case h.grips[1].Lost: // A lost hand's pose is stale, so the other hand moves the body alone.
		h.target = first.Pose.Mul(first.local)
	case first.Lost:
		h.target = h.grips[1].Pose.Mul(h.grips[1].local)
	default:
		m.solveTwoHands(rec, now, seconds)
	}
	h.saveOffsets()
	if how == Teleport && h.hasParted {
		h.parting.Turn(h.target.Rotation.Mul(was.Rotation.Inverse()))
	}
	if rec.grab.Custom == "" {
		h.pose = h.target
		return
	}
	if how == Teleport {
		h.pose = h.target.Mul(was.Local(h.pose))
	}
	if pose := m.Holds[rec.grab.Custom].Pose(rec.id, h.target, h.pose, seconds); pose.IsFinite() {
		h.pose = geom.Pose{Position: pose.Position, Rotation: pose.Rotation.Unit()}
	}
}

// saveOffsets keeps the body's pose in the frame of each of several hands, so that one can go on
// alone if another is lost.
func (h *hold) saveOffsets() {
	for i := 0; i < len(h.grips) && len(h.grips) > 1; i++ {
		g := &h.grips[i]
		g.local = g.Pose.Local(h.target)
		g.local.Rotation = g.local.Rotation.Unit()
	}
}

// solveTwoHands finds the pose and scale for two tracked hands. A second hand on a shaft slides
// along it.
func (m *System) solveTwoHands(rec *record, now, seconds float64) {
	h := rec.hold
	first, second := &h.grips[0], &h.grips[1]
	in := grip.PairInput{
		Hands: [2]geom.Pose{first.Pose, second.Pose}, Attachments: [2]grip.Attachment{first.attachment(now), second.attachment(now)},
		Pivot: rec.grab.Pivot, Scale: h.scale, LeastScale: min(rec.grab.LeastScale, h.scale), MostScale: rec.grab.MostScale,
	}
	if second.point != noPoint {
		p := &rec.grab.Points[second.point]
		anchor := &in.Attachments[1].Anchor.Position
		fraction := p.Slide(*anchor, second.shaftFraction, in.Attachments[0].Anchor.Position, first.Pose.Position.Dist(second.Pose.Position)/h.scale)
		for _, position := range [...]*geom.Vec3{anchor, &second.from.Anchor.Position, &second.to.Anchor.Position, &second.goal.Position} {
			*position = position.AddScaled(p.Shaft, fraction-second.shaftFraction)
		}
		second.shaftFraction = fraction
	}
	pair := h.pair
	target, scale := h.pair.Solve(&in, seconds)
	if scale != h.scale && m.World.SetScale(rec.id, scale) != nil { // The world refuses that size, so solve again without scaling.
		in.MostScale, h.pair = 0, pair
		target, scale = h.pair.Solve(&in, seconds)
	}
	h.target, h.scale = target, scale
}

// Brace keeps the grips on a body from breaking for a while after a thrown body has hit it, so that
// the hands can bring it back.
func (m *System) Brace(body physics.BodyID) {
	const recovery = 2 // s
	if rec := m.record(body); rec != nil && rec.hold != nil {
		rec.hold.bracedUntil = m.Time(recovery)
	}
}

// overstretchedHand returns a hand that is too far from its grip to keep it. Of several, it returns
// the newest.
func (m *System) overstretchedHand(h *hold) (claim.Holder, bool) {
	rec, now := m.record(h.body), m.Time(0)
	shared := slices.ContainsFunc(h.grips[1:], func(g handGrip) bool { return g.Player != h.grips[0].Player })
	if !shared && rec.handle == nil && !rec.isPhysical() || m.isReserved(h.body) || now < h.bracedUntil {
		return claim.Holder{}, false
	}
	state, _ := m.World.Body(h.body) // It was there when the step began.
	for i := len(h.grips) - 1; i >= 0; i-- {
		g := &h.grips[i]
		held := g.heldPoint(h.scale).Scale(h.scale)
		wanted := h.sentPose().Apply(held)
		if shared || rec.handle != nil {
			wanted = g.Pose.Apply(g.farPoint)
		}
		grace := 0.0
		if rec.handle == nil && rec.isPhysical() {
			grace = g.catchUpTime(h.scale)
		}
		if !g.isBlending(now-grace) && state.Pose.Apply(held).Dist(wanted) > rec.grab.BreakDistance {
			return g.Holder, true
		}
	}
	return claim.Holder{}, false
}
