package manipulation

import (
	"cmp"
	"errors"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/limit"
	"github.com/heftsim/heft/physics"
)

// attachment is the place of a reserved body on the link that it rides. It needs work only while it
// blends or while one of the two is awake, so an attachment at rest costs nothing.
type attachment struct {
	link physics.BodyID // zero if the body is not attached
	// The body blends from one pose to the other. Both are in the link's frame, at the link's scale 1.
	from, to              geom.Pose
	blendStart, blendTime float64
	// weld is the fixed joint to the link. There is one only while the solver moves the two (weld.go).
	weld physics.JointID
}

func (a *attachment) isBlending(now float64) bool { return now < a.blendStart+a.blendTime }

// poseOn returns the body's pose at a time, given the pose and scale of its link.
func (a *attachment) poseOn(link geom.Pose, scale, now float64) geom.Pose {
	local := a.to
	if a.isBlending(now) {
		fraction := max(0, (now-a.blendStart)/a.blendTime)
		local = a.from.Lerp(a.to, fraction*fraction*(3-geom.Mul(2, fraction)))
	}
	local.Position = local.Position.Scale(scale)
	return link.Mul(local)
}

// Attach reserves a body and has it ride the reservation's link, as mechanic.Tools.Attach
// describes.
func (m *System) Attach(body physics.BodyID, r claim.Reservation, local geom.Pose, blend float64) error {
	state, errBody := m.World.Body(body)
	link, errLink := m.World.Body(r.Link)
	if err := cmp.Or(errBody, errLink, limit.Within("the blend", blend, 0, MaxSeconds)); err != nil {
		return err
	}
	if _, held := m.Ledger.PrimaryHand(body); held || !local.IsFinite() {
		return errors.New("the body is held, or its pose is not finite")
	}
	// The momentum is taken before anything moves, or the move would add a spin.
	var joined momentum
	sharesMomentum := state.Motion == physics.Dynamic && link.Motion == physics.Dynamic
	if sharesMomentum {
		joined.addPiece(m, body)
		joined.addPiece(m, m.PieceRoot(r.Link))
	}
	if own, reserved := m.Ledger.Reservation(body); !reserved || own != r {
		if err := m.Reserve(body, r); err != nil {
			return err
		}
	}
	m.detach(body)
	from := link.Pose.Local(state.Pose)
	from.Position = from.Position.Scale(1 / link.Scale)
	local.Rotation = local.Rotation.Unit()
	m.ensureRecord(r.Link)
	m.record(body).attachment = attachment{link: r.Link, from: from, to: local, blendStart: m.Time(0), blendTime: blend}
	m.addToLink(body)
	m.ignoreAncestors(body)
	if blend > 0 {
		m.blending = append(m.blending, body)
	}
	m.seat(body)
	if sharesMomentum {
		m.setMomentum(m.PieceRoot(body), &joined)
	}
	return nil
}

// addToLink enters an attached body in its link's list. The list is sorted by index, so that a
// restore rebuilds it in the same order.
func (m *System) addToLink(body physics.BodyID) {
	link := m.record(m.record(body).attachment.link)
	at, _ := slices.BinarySearchFunc(link.attached, body, byIndex)
	link.attached = slices.Insert(link.attached, at, body)
}

// detach stops a body from riding its link, if it does, and leaves it plainly kinematic. Call it before
// the reservation ends.
func (m *System) detach(body physics.BodyID) {
	rec := m.record(body)
	if rec == nil || rec.attachment.link == (physics.BodyID{}) {
		return
	}
	is := func(other physics.BodyID) bool { return other == body }
	link := m.record(rec.attachment.link)
	link.attached = slices.DeleteFunc(link.attached, is)
	m.blending = slices.DeleteFunc(m.blending, is)
	m.removeWeld(&rec.attachment)
	rec.attachment = attachment{}
	m.restoreAncestors(body, body)
	m.restoreNeighbours(m.PieceRoot(link.id), body)
	m.setMotion(body, physics.Kinematic, physics.Strength{})
	m.seatRiders(body)
}

// Root returns the body at the top of the chain of links and parents that a body rides, which may
// be that body itself.
func (m *System) Root(body physics.BodyID) physics.BodyID {
	for ancestor := m.parentOf(body); ancestor != (physics.BodyID{}); ancestor = m.parentOf(ancestor) {
		body = ancestor
	}
	return body
}

func (m *System) attachedPose(a *attachment, into float64) (geom.Pose, error) {
	link, err := m.World.Body(a.link)
	if err != nil {
		return geom.Pose{}, err
	}
	pose, _ := m.PoseAt(a.link, into)
	return a.poseOn(pose, link.Scale, m.Time(into)), nil
}

// eachAttachedAmong visits the attached bodies that are among some bodies or ride one of them, in order
// of index. It leaves out those whose link it visits, because visit must go on to a body's riders itself.
func (m *System) eachAttachedAmong(among []physics.BodyID, visit func(*System, physics.BodyID)) {
	bodies := m.attachedScratch[:0]
	for _, body := range among {
		if rec := m.record(body); rec != nil {
			bodies = append(bodies, rec.attached...)
			if rec.attachment.link != (physics.BodyID{}) {
				bodies = append(bodies, body)
			}
		}
	}
	slices.SortFunc(bodies, byIndex)
	m.attachedScratch = slices.Compact(bodies)
	for _, body := range m.attachedScratch {
		if !m.isLinkListed(body) {
			visit(m, body)
		}
	}
}

func (m *System) isLinkListed(body physics.BodyID) bool {
	link := m.record(body).attachment.link
	_, listed := slices.BinarySearchFunc(m.attachedScratch, link, byIndex)
	return listed
}

// SeatRiders seats the attached bodies whose links have been made to jump, or have changed their scale or
// their motion, since the world's last step. That is how they follow a static link, which is never awake.
func (m *System) SeatRiders() {
	if m.Ledger.ReservationCount() > 0 {
		m.edited = m.World.Edited(m.edited[:0])
		m.eachAttachedAmong(m.edited, (*System).seat)
	}
}

// driveAllAttached sends the kinematic attached bodies on their way.
func (m *System) driveAllAttached() {
	if m.Ledger.ReservationCount() > 0 {
		m.eachAttachedAmong(m.awake.list, (*System).driveAttached)
	}
}

// driveAttached sends a kinematic attached body, and those attached to it, to where its link is expected
// at the end of the step ahead. A blend is no part of that motion, so that it flings nothing.
func (m *System) driveAttached(body physics.BodyID) {
	rec := m.record(body)
	state, errBody := m.World.Body(body)
	link, errLink := m.World.Body(rec.attachment.link)
	if errBody != nil || errLink != nil || state.Motion != physics.Kinematic {
		return
	}
	end, _ := m.PoseAt(rec.attachment.link, m.StepTime())
	pose := rec.attachment.poseOn(end, link.Scale, m.Time(0))
	if isSamePose(pose, state.Pose) {
		pose = state.Pose // Otherwise rounding would keep the body awake.
	}
	Place(m.World, body, pose, Sweep)
	for _, child := range rec.attached {
		m.driveAttached(child)
	}
}

// correctAttached moves a kinematic attached body, and those attached to it, to where its link really
// went, and gives it the link's velocity.
func (m *System) correctAttached(body physics.BodyID) {
	rec := m.record(body)
	state, errBody := m.World.Body(body)
	link, errLink := m.World.Body(rec.attachment.link)
	if errBody != nil || errLink != nil || state.Motion != physics.Kinematic {
		return
	}
	m.snapToLink(rec, &state, &link)
	if !link.Asleep || !state.Asleep {
		_ = m.World.SetVelocity(body, link.VelocityAt(state.Centre), link.Spin) // Past the world's limits it keeps its own.
	}
	for _, child := range rec.attached {
		m.correctAttached(child)
	}
}

// snapToLink makes an attached body jump to its place, unless it is there, and reports whether it jumped.
// It keeps the body's state up to date.
func (m *System) snapToLink(rec *record, state, link *physics.BodyState) bool {
	pose := rec.attachment.poseOn(link.Pose, link.Scale, m.Time(0))
	if isSamePose(pose, state.Pose) || m.World.SetPose(rec.id, pose) != nil { // Past the world's limits it stays behind.
		return false
	}
	*state, _ = m.World.Body(rec.id)
	return true
}

func isSamePose(a, b geom.Pose) bool {
	const rounding = 1e-8 // m, and half radians
	return a.Position.Dist(b.Position) < rounding && a.Rotation.Inverse().Mul(b.Rotation).Vec().Len() < rounding
}

// correctAllAttached follows physics. It takes each blend a step further, and corrects the kinematic attached bodies.
func (m *System) correctAllAttached() {
	if m.Ledger.ReservationCount() == 0 {
		return
	}
	for _, body := range m.blending {
		m.seat(body)
	}
	m.blending = slices.DeleteFunc(m.blending, func(body physics.BodyID) bool {
		return !m.record(body).attachment.isBlending(m.Time(0))
	})
	m.eachAttachedAmong(m.awake.list, (*System).correctAttached)
	m.awake.addAwake(m.World)
}
