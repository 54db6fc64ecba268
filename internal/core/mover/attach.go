package mover

import (
	"cmp"
	"errors"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/limit"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// attachment is a reserved body's place on its link. It needs work only while it
// blends or something is awake, so one at rest costs nothing.
type attachment struct {
	link         physics.BodyID // zero if the body is not attached
	from, to     geom.Pose      // in the link's frame, at its scale 1
	since, blend float64
}

func (a *attachment) isBlending(now float64) bool { return now < a.since+a.blend }

// poseOn returns the body's pose at a time, given its link's.
func (a *attachment) poseOn(link geom.Pose, scale, now float64) geom.Pose {
	local := a.to
	if a.isBlending(now) {
		t := max(0, (now-a.since)/a.blend)
		local = a.from.Lerp(a.to, t*t*(3-geom.Mul(2, t)))
	}
	local.Position = local.Position.Scale(scale)
	return link.Mul(local)
}

// Attach reserves a body that nobody holds, and has it ride the reservation's link
// from now on. Its pose is in the link's frame at scale 1, and it takes so many
// seconds to get there. It collides with nothing that carries it. The attachment
// ends with the reservation, or when the driver poses the body itself.
func (m *Manipulator) Attach(body physics.BodyID, r claim.Reservation, local geom.Pose, blend float64) error {
	state, errBody := m.World.Body(body)
	link, errLink := m.World.Body(r.Link)
	if err := cmp.Or(errBody, errLink, limit.Within("the blend", blend, 0, manipulation.MaxSeconds)); err != nil {
		return err
	}
	if _, held := m.Ledger.First(body); held || !local.IsFinite() {
		return errors.New("the body is held, or its pose is not finite")
	}
	if own, reserved := m.Ledger.Reservation(body); !reserved || own != r {
		if err := m.Reserve(body, r); err != nil {
			return err
		}
	}
	m.detach(body)
	from := link.Pose.Local(state.Pose)
	from.Position, local.Rotation = from.Position.Scale(1/link.Scale), local.Rotation.Unit()
	m.enrol(r.Link)
	m.thing(body).attachment = attachment{link: r.Link, from: from, to: local, since: m.Time(0), blend: blend}
	m.load(body)
	m.keepOffCarriers(body)
	if blend > 0 {
		m.blending = append(m.blending, body)
	}
	m.settleLoad(body)
	return nil
}

// load notes an attached body with its link. Loads are kept by index, so that a restore has them in the same order.
func (m *Manipulator) load(body physics.BodyID) {
	link := m.thing(m.thing(body).attachment.link)
	at, _ := slices.BinarySearchFunc(link.loads, body, byIndex)
	link.loads = slices.Insert(link.loads, at, body)
}

// detach stops a body from riding its link, if it does. Call it before the reservation ends.
func (m *Manipulator) detach(body physics.BodyID) {
	t := m.thing(body)
	if t == nil || t.attachment.link == (physics.BodyID{}) {
		return
	}
	is := func(other physics.BodyID) bool { return other == body }
	link := m.thing(t.attachment.link)
	link.loads, m.blending = slices.DeleteFunc(link.loads, is), slices.DeleteFunc(m.blending, is)
	t.attachment = attachment{}
	m.partFromCarriers(body, body)
}

// Root returns the body that carries another in the end, which may be that one itself.
func (m *Manipulator) Root(body physics.BodyID) physics.BodyID {
	for above := m.carrier(body); above != (physics.BodyID{}); above = m.carrier(above) {
		body = above
	}
	return body
}

func (m *Manipulator) attachedPose(a *attachment, into float64) (geom.Pose, error) {
	link, err := m.World.Body(a.link)
	if err != nil {
		return geom.Pose{}, err
	}
	pose, _ := m.PoseAt(a.link, into)
	return a.poseOn(pose, link.Scale, m.Time(into)), nil
}

// eachStirredLoad visits the attached bodies that may have to move. It is for
// the visit to go on to those that they carry.
func (m *Manipulator) eachStirredLoad(visit func(*Manipulator, physics.BodyID)) {
	if m.Ledger.Reservations() == 0 {
		return
	}
	work := m.loadsAtHand[:0]
	for _, body := range m.stirred.list {
		if t := m.thing(body); t != nil {
			if work = append(work, t.loads...); t.attachment.link != (physics.BodyID{}) {
				work = append(work, body)
			}
		}
	}
	work = append(work, m.blending...)
	slices.SortFunc(work, byIndex)
	m.loadsAtHand = slices.Compact(work)
	for _, body := range m.loadsAtHand {
		if !m.isLoadOfListed(body) {
			visit(m, body)
		}
	}
}

func (m *Manipulator) isLoadOfListed(body physics.BodyID) bool {
	link := m.thing(body).attachment.link
	_, listed := slices.BinarySearchFunc(m.loadsAtHand, link, byIndex)
	return listed
}

// sendLoad has an attached body arrive where its link is expected.
func (m *Manipulator) sendLoad(body physics.BodyID) {
	t := m.thing(body)
	state, errBody := m.World.Body(body)
	link, errLink := m.World.Body(t.attachment.link)
	if errBody != nil || errLink != nil {
		return
	}
	how, start := manipulation.Sweep, t.attachment.poseOn(link.Pose, link.Scale, m.Time(0))
	if start.Position.Dist(state.Pose.Position) > skin { // its link has jumped
		how = manipulation.Jump
	}
	pose, _ := m.attachedPose(&t.attachment, m.StepTime())
	if isSamePose(pose, state.Pose) {
		pose = state.Pose // or rounding would keep it awake
	}
	Place(m.World, body, pose, how)
	for _, load := range t.loads {
		m.sendLoad(load)
	}
}

// settleLoad puts an attached body right for where its link really went, and gives it the link's motion.
func (m *Manipulator) settleLoad(body physics.BodyID) {
	t := m.thing(body)
	state, errBody := m.World.Body(body)
	link, errLink := m.World.Body(t.attachment.link)
	if errBody != nil || errLink != nil {
		return
	}
	// Past the world's limits these fail, and it stays behind.
	if pose, _ := m.attachedPose(&t.attachment, 0); !isSamePose(pose, state.Pose) {
		_ = m.World.SetPose(body, pose)
		state, _ = m.World.Body(body)
	}
	if !link.Asleep || !state.Asleep {
		_ = m.World.SetVelocity(body, link.VelocityAt(state.Centre), link.Spin)
	}
	for _, load := range t.loads {
		m.settleLoad(load)
	}
}

func isSamePose(a, b geom.Pose) bool {
	const rounding = 1e-8 // m, and half radians
	return a.Position.Dist(b.Position) < rounding && a.Rotation.Inverse().Mul(b.Rotation).Vec().Len() < rounding
}

func (m *Manipulator) settleLoads() {
	m.eachStirredLoad((*Manipulator).settleLoad)
	m.blending = slices.DeleteFunc(m.blending, func(body physics.BodyID) bool {
		return !m.thing(body).attachment.isBlending(m.Time(0))
	})
}
