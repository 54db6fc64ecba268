package manipulation

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// A physical hold is a drive joint at the middle of the grips: a critically
// damped spring of the hands' stiffness k, so ω = √(k/m), and limited force.
const (
	maxDriveHertz = 30
	// maxAcceleration, in m/s², bounds the force on a light body, which would
	// otherwise be squeezed into the wall that stops it.
	maxAcceleration = 600
	standardGravity = 9.81
)

// addDrive gives a body a new drive, for the hands that it has now.
func (m *System) addDrive(t *record) {
	h := t.hold
	m.removeDrive(h)
	state, err := m.World.Body(t.id)
	if err != nil || m.World.SetMotion(t.id, physics.Dynamic) != nil {
		return
	}
	h.anchor = geom.Vec3{}
	for i := range h.grips {
		h.anchor = h.anchor.AddScaled(h.grips[i].heldPoint(h.scale), 1/float64(len(h.grips)))
	}
	h.drive, _ = m.World.AddJoint(physics.JointDef{ // a body at the world's edge gets none, and its hold breaks
		Kind: physics.Drive, B: t.id, Anchor: state.Pose.Apply(h.anchor.Scale(h.scale)), JointSettings: m.driveSettings(t, state.Mass),
	})
}

func (m *System) removeDrive(h *hold) {
	if h.drive != (physics.JointID{}) {
		_ = m.World.RemoveJoint(h.drive) // it may have gone with its body
		h.drive = physics.JointID{}
	}
}

// driveSettings returns what all the hands together can do to a thing of some mass. Hands that are
// apart also turn it as a couple.
func (m *System) driveSettings(t *record, mass float64) physics.JointSettings {
	h, grab := t.hold, t.grab
	hands, lever := float64(len(h.grips)), 0.0
	for i := range h.grips {
		lever += geom.Mul(h.grips[i].heldPoint(h.scale).Dist(h.anchor), h.scale)
	}
	force, torque := geom.Mul(hands, grab.Force), geom.Mul(hands, grab.Torque)+geom.Mul(lever, grab.Force)
	// A light handle must carry what hangs from it, up to the load at which the hands use all their force.
	load := max(mass, min(m.World.JoinedMass(t.id), force/maxAcceleration))
	share := min(1, load*maxAcceleration/force)
	hertz := min(math.Sqrt(hands*grab.Stiffness/load)/(2*math.Pi), maxDriveHertz)
	// A drive's spring is stated for its body's own mass.
	scale := math.Sqrt(load / mass)
	return physics.JointSettings{
		MaxForce: force * share, MaxTorque: torque * share,
		Spring: physics.Spring{Hertz: hertz * scale, DampingRatio: scale},
	}
}

// updateDrive aims the drive at where the hands will be at the end of the step.
func (m *System) updateDrive(h *hold) {
	state, err := m.World.Body(h.body)
	if err != nil {
		return
	}
	settings, anchor := m.driveSettings(m.record(h.body), state.Mass), h.anchor.Scale(h.scale)
	// The drive is told of the hands' speed only as far as they have strength to
	// spare, so a light body keeps up and a heavy one trails.
	feedForward := max(0, 1-state.Mass*standardGravity/(float64(len(h.grips))*m.record(h.body).grab.Force)) / m.StepTime()
	at := h.pose.Apply(anchor)
	// A target beyond the world's limits is refused, and the hold then breaks.
	_ = m.World.SetJointSettings(h.drive, settings)
	_ = m.World.SetDriveTarget(h.drive, physics.DriveTarget{
		Pose:     geom.Pose{Position: at, Rotation: h.pose.Rotation},
		Velocity: at.Sub(h.driveTarget.Apply(anchor)).Scale(feedForward).ClampLen(physics.MaxSpeed / 2),
		Spin:     h.driveTarget.Rotation.TurnTo(h.pose.Rotation).Scale(feedForward).ClampLen(physics.MaxSpin / 2),
	})
	m.dampSwing(h, &state, settings.MaxTorque)
	h.driveTarget = h.pose
}

// dampSwing is the friction of a wrist that a body has overpowered. The drive
// spends all its torque on the angle then, and would leave the body swinging.
func (m *System) dampSwing(h *hold, state *physics.BodyState, maxTorque float64) {
	const (
		cosHalfSlip = 0.9996 // 3° out of line
		still       = 0.01   // rad/s
		rate        = 10     // 1/s
	)
	if math.Abs(state.Pose.Rotation.Dot(h.driveTarget.Rotation)) > cosHalfSlip {
		return
	}
	swing := state.Spin.AddScaled(h.driveTarget.Rotation.TurnTo(h.pose.Rotation), -1/m.StepTime())
	// m·r² is less than the inertia about the grip, across the arm r, so this cannot overshoot.
	arm := state.Centre.Sub(state.Pose.Apply(h.anchor.Scale(h.scale)))
	if swing.Len() > still {
		brake := arm.Cross(swing.Cross(arm)).Scale(-state.Mass * min(rate, 1/m.StepTime()))
		_ = m.World.ApplyTorque(h.body, brake.ClampLen(maxTorque)) // it is there
	}
}

// teleportPhysical takes a body with a move that was no motion of the hands, as far as
// walls allow. Left to the drive, such a move would become speed.
func (m *System) teleportPhysical(h *hold, before geom.Pose, how Move) {
	if how == Sweep {
		return
	}
	shift := h.pose.Mul(before.Inverse())
	h.driveTarget = shift.Mul(h.driveTarget)
	state, err := m.World.Body(h.body)
	if err != nil {
		return
	}
	pose := shift.Mul(state.Pose)
	if m.World.SetPose(h.body, pose) == nil && !m.walls.isClear(h, pose) {
		_ = m.World.SetPose(h.body, m.walls.fallbackPose(h, pose)) // between two valid places
	}
	_ = m.World.SetVelocity(h.body, shift.Rotation.Rotate(state.Velocity), shift.Rotation.Rotate(state.Spin)) // as fast as it was
}

// releasePhysical ends a physical hold. A body that is let go on purpose keeps its own
// motion. If it was keeping up, it also gets what the hand could still give it in
// a moment, so a light one is thrown as exactly as from a direct hold.
func (m *System) releasePhysical(t *record, wanted grip.Motion, intentional bool, into float64) launch {
	const (
		maxLag   = 0.02 // m behind the hand, beyond its sag
		pushTime = 0.02 // s
		settling = 0.25 // s after a blend, for which a heavy body is still on its way
	)
	h := t.hold
	m.removeDrive(h)
	state, err := m.World.Body(t.id)
	if err != nil {
		return launch{pose: h.pose}
	}
	l := launch{pose: state.Pose}
	if intentional {
		l.Motion = grip.Motion{Velocity: state.Velocity, Spin: state.Spin}
		push := m.driveSettings(t, state.Mass).MaxForce / state.Mass * pushTime
		lag := state.Centre.Dist(h.centreAt(h.driveTarget))
		if lag <= maxLag+state.Mass*standardGravity/t.grab.Stiffness && !m.walls.blocksVelocity(h, &state, wanted.Velocity) {
			change := wanted.Velocity.Sub(l.Velocity)
			share := min(1, push/max(change.Len(), timeEpsilon))
			l.Velocity, l.Spin = l.Velocity.AddScaled(change, share), l.Spin.Lerp(wanted.Spin, share)
		}
		if h.isAligning(m.Time(into) - settling) {
			// The pull to a grip point is none of the hand's doing.
			l.Velocity, l.Spin = l.Velocity.ClampLen(wanted.Velocity.Len()), l.Spin.ClampLen(wanted.Spin.Len())
		}
		l.Motion = l.Throw(geom.Vec3{})
	}
	// The body is where the step begins, so it starts with what gravity will have taken by the release.
	fall := m.World.Settings().Gravity.Scale(into)
	_ = m.World.SetVelocity(t.id, l.Velocity.Sub(fall), l.Spin) // capped
	l.pose, _ = m.PoseAt(t.id, into)
	l.pose.Position = l.pose.Position.AddScaled(fall, into/2)
	return l
}

func (h *hold) isAligning(since float64) bool {
	return slices.ContainsFunc(h.grips, func(g handGrip) bool { return g.isBlending(since) })
}
