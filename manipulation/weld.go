package manipulation

import (
	"github.com/heftsim/heft/physics"
)

// An attached body, or rider, is moved by the same means as its link:
//
//   - On a dynamic link it is dynamic, and a fixed joint, its weld, makes the two one rigid piece.
//   - On a link of limited strength, such as a direct hold, it is kinematic, so it has no lag and passes through
//     walls. The weld joins their proxies, which only the link's strength moves. So the piece
//     strikes with its whole mass, and pushes only as hard as the hands can.
//   - On any other kinematic link, or a static one, it is plainly kinematic, and has no weld.

var (
	// passive is the strength of a proxy that only its weld moves. With no force at all it would be intangible.
	passive = physics.Strength{Mass: physics.MinMass, Force: 1e-9}
	// intangible is the strength of a body that passes through everything.
	intangible = physics.Strength{Mass: physics.MinMass}
)

// seatRiders seats all that is attached to a body.
func (m *System) seatRiders(body physics.BodyID) {
	if rec := m.record(body); rec != nil {
		for _, rider := range rec.attached {
			m.seat(rider)
		}
	}
}

// seat puts an attached body at its place on its link, and has it moved by the same means. It then does so
// for that body's own riders. It disturbs nothing that is right already.
func (m *System) seat(body physics.BodyID) {
	rec := m.record(body)
	a := &rec.attachment
	state, errBody := m.World.Body(body)
	link, errLink := m.World.Body(a.link)
	if errBody != nil || errLink != nil {
		return
	}
	motion, strength := m.meansOfRiders(a.link, &link)
	changesOver := motion != state.Motion || strength != m.World.Strength(body)
	m.setMotion(body, motion, strength)
	if jumped := m.snapToLink(rec, &state, &link); jumped || changesOver {
		_ = m.World.SetVelocity(body, link.VelocityAt(state.Centre), link.Spin) // Past the world's limits it keeps its own.
	}
	m.ignoreNeighbours(rec)
	if motion == physics.Dynamic || strength == passive {
		m.weld(rec, &state, &link)
	} else {
		m.removeWeld(a)
	}
	m.seatRiders(body)
}

// meansOfRiders returns the motion and the strength for what rides a link.
func (m *System) meansOfRiders(id physics.BodyID, link *physics.BodyState) (physics.Motion, physics.Strength) {
	strength := m.World.Strength(id)
	reservation, _ := m.Ledger.Reservation(id)
	switch {
	case link.Motion == physics.Dynamic:
		return physics.Dynamic, physics.Strength{}
	case strength.Force > 0:
		return physics.Kinematic, passive
	case strength.Mass > 0 || reservation.IsCarried(): // What a desktop player carries touches nothing.
		return physics.Kinematic, intangible
	}
	return physics.Kinematic, physics.Strength{}
}

// setMotion sets what moves a body. It does nothing to one that is gone, or is too light to be dynamic.
func (m *System) setMotion(body physics.BodyID, motion physics.Motion, strength physics.Strength) {
	if m.World.SetMotion(body, motion) == nil {
		_ = m.World.SetStrength(body, strength)
	}
}

// weld joins an attached body to its link as they lie now.
func (m *System) weld(rec *record, state, link *physics.BodyState) {
	a := &rec.attachment
	onLink := link.Pose.Local(state.Pose)
	onLink.Position = onLink.Position.Scale(1 / link.Scale)
	_, isMounted := m.World.MountOf(rec.id) // A body can have only one mount, and the host may have given it that.
	if _, err := m.World.Joint(a.weld); err != nil {
		// Collisions between the two are left to ignoreAncestors.
		a.weld, _ = m.World.AddJoint(physics.JointDef{Kind: physics.Fixed, A: a.link, B: rec.id, Collide: true, Mounted: !isMounted})
	}
	_ = m.World.SetJointFrames(a.weld, onLink, noShift) // It fails only for a body at the world's edge.
}

func (m *System) removeWeld(a *attachment) {
	if a.weld != (physics.JointID{}) {
		_ = m.World.RemoveJoint(a.weld) // The joint may have been removed with one of its bodies.
		a.weld = physics.JointID{}
	}
}
