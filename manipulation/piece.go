package manipulation

import (
	"iter"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// A piece is a body, called its root, with all that is attached to it, directly or by way of other attached
// bodies. It moves as one rigid body. A handle can move on its parent, so it is the root of a piece of its own.

func (m *System) isAttached(body physics.BodyID) bool {
	rec := m.record(body)
	return rec != nil && rec.attachment.link != physics.BodyID{}
}

// PieceRoot returns the body that another is attached to through any chain of links, or else that body itself.
func (m *System) PieceRoot(body physics.BodyID) physics.BodyID {
	for m.isAttached(body) {
		body = m.record(body).attachment.link
	}
	return body
}

// Piece yields a body and all that is attached to it, each link before its riders.
func (m *System) Piece(root physics.BodyID) iter.Seq[physics.BodyID] {
	return func(yield func(physics.BodyID) bool) { m.walkPiece(root, yield) }
}

func (m *System) walkPiece(body physics.BodyID, yield func(physics.BodyID) bool) bool {
	if !yield(body) {
		return false
	}
	if rec := m.record(body); rec != nil {
		for _, rider := range rec.attached {
			if !m.walkPiece(rider, yield) {
				return false
			}
		}
	}
	return true
}

// PieceMass returns the mass, in kg, of a body and all that is attached to it.
func (m *System) PieceMass(root physics.BodyID) (mass float64) {
	for member := range m.Piece(root) {
		state, _ := m.World.Body(member) // A body that is gone weighs nothing.
		mass += state.Mass
	}
	return mass
}

// joinedMass is [physics.World.JoinedMass] for a whole piece, whose riders may be kinematic.
func (m *System) joinedMass(root physics.BodyID) (mass float64, anchored bool) {
	for member := range m.Piece(root) {
		if member != root {
			if state, _ := m.World.Body(member); state.Motion == physics.Dynamic {
				continue // The root's joints lead to it.
			}
		}
		joined, tied := m.World.JoinedMass(member)
		mass += joined
		anchored = anchored || tied
	}
	return mass, anchored
}

// memberPose returns the pose that a member of a piece would have if the root had another.
func (m *System) memberPose(member, root physics.BodyID, rootPose geom.Pose) geom.Pose {
	if member == root {
		return rootPose
	}
	a := &m.record(member).attachment
	link, _ := m.World.Body(a.link) // If it is gone, the reservation is about to end.
	return a.poseOn(m.memberPose(a.link, root, rootPose), link.Scale, m.Time(0))
}

// probe returns a body's shape where it is now. That of a body which is gone finds nothing.
func (m *System) probe(body physics.BodyID) physics.Probe {
	shape, _ := m.World.Shape(body)
	state, _ := m.World.Body(body)
	return physics.Probe{Shape: shape, Pose: state.Pose, Scale: state.Scale}
}

// PieceProbes yields the members of a piece, each with its shape where that would be if the root had a pose.
func (m *System) PieceProbes(root physics.BodyID, pose geom.Pose) iter.Seq2[physics.BodyID, physics.Probe] {
	return func(yield func(physics.BodyID, physics.Probe) bool) {
		m.walkPiece(root, func(member physics.BodyID) bool {
			probe := m.probe(member)
			probe.Pose = m.memberPose(member, root, pose)
			return yield(member, probe)
		})
	}
}

// deepestOverlap returns the deepest overlap that a piece would have with what a filter sees, if its root had
// a pose. It sets asking to each member in turn, for the filter to read.
func (m *System) deepestOverlap(root physics.BodyID, pose geom.Pose, filter *physics.Filter, asking *physics.BodyID) (deepest physics.Penetration) {
	for member, probe := range m.PieceProbes(root, pose) {
		*asking = member
		if found, _ := m.World.Penetration(probe, *filter); found.Depth > deepest.Depth {
			deepest = found
		}
	}
	return deepest
}

// pieceCentre returns a piece's centre of mass, in the frame of its root.
func (m *System) pieceCentre(root physics.BodyID) (centre geom.Vec3) {
	mass := m.PieceMass(root)
	for member := range m.Piece(root) {
		if state, err := m.World.Body(member); err == nil && mass > 0 {
			local := m.memberPose(member, root, noShift).Apply(state.Pose.Unapply(state.Centre))
			centre = centre.AddScaled(local, state.Mass/mass)
		}
	}
	return centre
}

// updateCentre gives a hold the centre of mass that its piece has now, about which it is thrown.
func (m *System) updateCentre(h *hold) { h.centre = m.pieceCentre(h.body).Scale(1 / h.scale) }

// setPieceMotion gives the members of a piece one rigid motion, which is that of a point in the world.
func (m *System) setPieceMotion(root physics.BodyID, about geom.Vec3, motion grip.Motion) {
	for member := range m.Piece(root) {
		state, _ := m.World.Body(member)
		// A body that is gone, or a motion past the world's limits, is refused.
		_ = m.World.SetVelocity(member, motion.Velocity.Add(motion.Spin.Cross(state.Centre.Sub(about))), motion.Spin)
	}
}

// backdate takes a flying piece back to where it would have been some seconds earlier.
func (m *System) backdate(root physics.BodyID, seconds float64) {
	state, _ := m.World.Body(root)
	centre := state.Pose.Apply(m.pieceCentre(root))
	fall := m.World.Settings().Gravity.Scale(seconds)
	state.Velocity = state.VelocityAt(centre).AddScaled(fall, -0.5) // This is the mean over that time.
	state.Centre = centre
	if m.World.SetPose(root, extrapolate(&state, -seconds)) != nil {
		return
	}
	m.seatRiders(root)
	m.setPieceMotion(root, centre.AddScaled(state.Velocity, -seconds), grip.Motion{Velocity: state.Velocity.AddScaled(fall, -0.5), Spin: state.Spin})
}
