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
	m.correctAttached(body)
	return nil
}

// addToLink enters an attached body in its link's list. The list is sorted by index, so that a
// restore rebuilds it in the same order.
func (m *System) addToLink(body physics.BodyID) {
	link := m.record(m.record(body).attachment.link)
	at, _ := slices.BinarySearchFunc(link.attached, body, byIndex)
	link.attached = slices.Insert(link.attached, at, body)
}

// detach stops a body from riding its link, if it does. Call it before the reservation ends.
func (m *System) detach(body physics.BodyID) {
	rec := m.record(body)
	if rec == nil || rec.attachment.link == (physics.BodyID{}) {
		return
	}
	is := func(other physics.BodyID) bool { return other == body }
	link := m.record(rec.attachment.link)
	link.attached = slices.DeleteFunc(link.attached, is)
	m.blending = slices.DeleteFunc(m.blending, is)
	rec.attachment = attachment{}
	m.restoreAncestors(body, body)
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

// eachAwakeAttached visits the attached bodies that may have to move, in order of index. It leaves
// out those whose link it visits, because visit must go on to a body's children itself.
func (m *System) eachAwakeAttached(visit func(*System, physics.BodyID)) {
	if m.Ledger.ReservationCount() == 0 {
		return
	}
	bodies := m.attachedScratch[:0]
	for _, body := range m.awake.list {
		if rec := m.record(body); rec != nil {
			bodies = append(bodies, rec.attached...)
			if rec.attachment.link != (physics.BodyID{}) {
				bodies = append(bodies, body)
			}
		}
	}
	bodies = append(bodies, m.blending...)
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

// driveAttached sends an attached body, and those attached to it, to where its link is expected at
// the end of the step ahead.
func (m *System) driveAttached(body physics.BodyID) {
	rec := m.record(body)
	state, errBody := m.World.Body(body)
	link, errLink := m.World.Body(rec.attachment.link)
	if errBody != nil || errLink != nil {
		return
	}
	how := Sweep
	start := rec.attachment.poseOn(link.Pose, link.Scale, m.Time(0))
	if start.Position.Dist(state.Pose.Position) > wallSlop { // The link has jumped.
		how = Jump
	}
	pose, _ := m.attachedPose(&rec.attachment, m.StepTime())
	if isSamePose(pose, state.Pose) {
		pose = state.Pose // Otherwise rounding would keep the body awake.
	}
	Place(m.World, body, pose, how)
	for _, child := range rec.attached {
		m.driveAttached(child)
	}
}

// correctAttached moves an attached body, and those attached to it, to where its link really went,
// and gives it the link's velocity.
func (m *System) correctAttached(body physics.BodyID) {
	rec := m.record(body)
	state, errBody := m.World.Body(body)
	link, errLink := m.World.Body(rec.attachment.link)
	if errBody != nil || errLink != nil {
		return
	}
	// Past the world's limits these fail, and it stays behind.
	if pose, _ := m.attachedPose(&rec.attachment, 0); !isSamePose(pose, state.Pose) {
		_ = m.World.SetPose(body, pose)
		state, _ = m.World.Body(body)
	}
	if !link.Asleep || !state.Asleep {
		_ = m.World.SetVelocity(body, link.VelocityAt(state.Centre), link.Spin)
	}
	for _, child := range rec.attached {
		m.correctAttached(child)
	}
}

func isSamePose(a, b geom.Pose) bool {
	const rounding = 1e-8 // m, and half radians
	return a.Position.Dist(b.Position) < rounding && a.Rotation.Inverse().Mul(b.Rotation).Vec().Len() < rounding
}

func (m *System) correctAllAttached() {
	m.eachAwakeAttached((*System).correctAttached)
	m.blending = slices.DeleteFunc(m.blending, func(body physics.BodyID) bool {
		return !m.record(body).attachment.isBlending(m.Time(0))
	})
}
