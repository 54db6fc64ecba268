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
	// returnSpeed, in m/s, is about how fast a body that is far behind its hands returns to them.
	returnSpeed = 3
)

// addDrive gives a physically held body a new drive joint, for the hands that it has now.
func (m *System) addDrive(rec *record) {
	h := rec.hold
	m.removeDrive(h)
	state, err := m.World.Body(rec.id)
	if err != nil || m.World.SetMotion(rec.id, physics.Dynamic) != nil {
		return
	}
	h.anchor = h.middleOfGrips()
	h.wait = driveWait{lag: h.driveTarget.Local(state.Pose)}
	h.drive, _ = m.World.AddJoint(physics.JointDef{ // A body at the world's edge gets no joint, and its hold breaks.
		Kind: physics.Drive, B: rec.id, Anchor: state.Pose.Apply(h.anchor.Scale(h.scale)), JointSettings: m.driveSettings(rec, m.PieceMass(rec.id)),
	})
}

func (m *System) removeDrive(h *hold) {
	if h.drive != (physics.JointID{}) {
		_ = m.World.RemoveJoint(h.drive) // The joint may have been removed with its body.
		h.drive = physics.JointID{}
	}
}

// driveSettings returns the spring and the limits with which all its hands together pull a body of
// some mass.
func (m *System) driveSettings(rec *record, mass float64) physics.JointSettings {
	grab, hands := rec.grab, float64(len(rec.hold.grips))
	force, torque := rec.hold.strength(grab)
	joined, _ := m.World.JoinedMass(rec.id)
	// A light body must be able to lift what is jointed to it, up to the load at which the hands use all their force.
	load := max(mass, min(joined, force/maxAcceleration))
	share := min(1, load*maxAcceleration/force)
	hertz := min(math.Sqrt(hands*grab.Stiffness/load)/(2*math.Pi), maxDriveHertz)
	// A drive's spring is stated for its body's own mass.
	scale := math.Sqrt(load / mass)
	return physics.JointSettings{
		MaxForce: force * share, MaxTorque: torque * share,
		Spring: physics.Spring{Hertz: hertz * scale, DampingRatio: scale},
	}
}

// updateDrive aims a physical hold's drive at where the hands will be at the end of the step.
func (m *System) updateDrive(h *hold) {
	m.paceDrive(m.record(h.body), m.StepTime())
	goal := h.sentPose()
	state, err := m.World.Body(h.body)
	if err != nil {
		return
	}
	m.passBystanders(h, &state)
	settings := m.driveSettings(m.record(h.body), m.PieceMass(h.body))
	anchor := h.anchor.Scale(h.scale)
	// The drive is told of the hands' speed only as far as they have strength to
	// spare. So a light body keeps up, and a heavy one trails.
	feedForward := max(0, 1-m.PieceMass(h.body)*standardGravity/(float64(len(h.grips))*m.record(h.body).grab.Force)) / m.StepTime()
	at, last := goal.Apply(anchor), h.driveTarget.Apply(anchor)
	velocity := at.Sub(last).Scale(1 / m.StepTime())
	lag := last.Sub(state.Pose.Apply(anchor))
	excess := lag.Sub(lag.ClampLen(mostStretch(&settings, state.Mass)))
	// A target beyond the world's limits is refused, and the hold then breaks.
	_ = m.World.SetJointSettings(h.drive, settings)
	_ = m.World.SetDriveTarget(h.drive, physics.DriveTarget{
		Pose:     geom.Pose{Position: at.Sub(excess), Rotation: goal.Rotation},
		Velocity: at.Sub(last).Scale(feedForward).ClampLen(physics.MaxSpeed / 2),
		Spin:     h.driveTarget.Rotation.TurnTo(goal.Rotation).Scale(feedForward).ClampLen(physics.MaxSpin / 2),
	})
	m.dampSwing(h, &state, velocity, settings.MaxTorque)
	h.driveTarget = goal
}

// mostStretch returns how far, in m, a drive's target may be ahead of its body. That is enough for all its
// force. From farther away, a body that slips off a wall would fly to the hand far faster than the hand moves.
func mostStretch(drive *physics.JointSettings, mass float64) float64 {
	frequency := geom.Mul(2*math.Pi, drive.Spring.Hertz)
	return max(drive.MaxForce/(mass*frequency*frequency), 2*drive.Spring.DampingRatio*returnSpeed/frequency)
}

// dampSwing applies the friction of a wrist that a heavy body has overpowered. The drive then
// spends all its torque on the angle, and without this the body would go on swinging.
func (m *System) dampSwing(h *hold, state *physics.BodyState, handVelocity geom.Vec3, maxTorque float64) {
	const (
		cosHalfSlip = 0.9996 // 3° out of line
		still       = 0.01   // rad/s
		rate        = 10     // 1/s
	)
	if math.Abs(state.Pose.Rotation.Dot(h.driveTarget.Rotation)) > cosHalfSlip {
		return
	}
	swing := state.Spin.AddScaled(h.driveTarget.Rotation.TurnTo(h.sentPose().Rotation), -1/m.StepTime())
	arm := state.Centre.Sub(state.Pose.Apply(h.anchor.Scale(h.scale)))
	// The brake acts on the centre of mass, as far as that really swings round the grip. As a torque it
	// would set a small body spinning whenever the drive could not hold the grip still.
	round := swing.Cross(arm)
	speed := geom.Clamp(state.Velocity.Sub(handVelocity).Dot(round.Unit()), 0, round.Len())
	if swing.Len() > still && speed > 0 {
		force := min(state.Mass*speed*min(rate, 1/m.StepTime()), maxTorque/arm.Len())
		_ = m.World.ApplyForce(h.body, round.Unit().Scale(-force)) // The body is there.
	}
}

// teleportPhysical takes a physically held body and its cargo along with a jump or a teleport of its hands,
// as far as walls and joints allow. If that were left to the drive, it would turn into speed.
func (m *System) teleportPhysical(h *hold, before geom.Pose, how Move) {
	if how == Sweep {
		return
	}
	shift := h.pose.Mul(before.Inverse())
	h.driveTarget = shift.Mul(h.driveTarget)
	h.route.shift(shift)
	state, err := m.World.Body(h.body)
	if _, anchored := m.World.JoinedMass(h.body); err != nil || anchored {
		return
	}
	m.findCargo(h.body, h.frameTime())
	pose := shift.Mul(state.Pose)
	if !m.walls.isClear(h, pose) {
		shift = m.walls.fallbackPose(h, pose).Mul(state.Pose.Inverse())
	}
	m.shiftBody(h.body, &state, shift)
	m.shiftCargo(shift)
}

// releasePhysical ends a physical hold. A body that is let go on purpose keeps its own motion. If
// it was keeping up with the hand, it also gets what the hand could still give it in a brief push,
// so a light body is thrown as exactly as from a direct hold.
func (m *System) releasePhysical(rec *record, wanted grip.Motion, intentional bool, into float64) launch {
	const (
		maxLag   = 0.02 // m behind the hand, beyond its sag
		pushTime = 0.02 // s
	)
	h := rec.hold
	m.removeDrive(h)
	state, err := m.World.Body(rec.id)
	if err != nil {
		return launch{pose: h.pose}
	}
	l := launch{pose: state.Pose}
	mass, centre := m.PieceMass(rec.id), h.centreAt(state.Pose)
	if intentional {
		l.Motion = grip.Motion{Velocity: state.VelocityAt(centre), Spin: state.Spin}
		push := m.driveSettings(rec, mass).MaxForce / mass * pushTime
		lag := h.centreAt(h.wait.lag).Dist(h.centreAt(noShift))
		if lag <= maxLag+mass*standardGravity/rec.grab.Stiffness && !m.walls.blocksVelocity(h, &state, wanted.Velocity) {
			change := wanted.Velocity.Sub(l.Velocity)
			share := min(1, push/max(change.Len(), timeEpsilon))
			l.Velocity = l.Velocity.AddScaled(change, share)
			l.Spin = l.Spin.Lerp(wanted.Spin, share)
		}
		if h.isAligning(m.Time(into) - blendSettling) {
			// The blend to a grip point must add nothing to the throw.
			l.Velocity = l.Velocity.ClampLen(wanted.Velocity.Len())
			l.Spin = l.Spin.ClampLen(wanted.Spin.Len())
		}
		l.Motion = l.Throw(geom.Vec3{})
	}
	// The body is still at the start of the step, so take off the velocity that gravity will add by the time of the release.
	fall := m.World.Settings().Gravity.Scale(into)
	m.setPieceMotion(rec.id, centre, grip.Motion{Velocity: l.Velocity.Sub(fall), Spin: l.Spin})
	l.pose, _ = m.PoseAt(rec.id, into)
	l.pose.Position = l.pose.Position.AddScaled(fall, into/2)
	return l
}

// isAligning reports whether any grip was still blending at a time.
func (h *hold) isAligning(since float64) bool {
	return slices.ContainsFunc(h.grips, func(g handGrip) bool { return g.isBlending(since) })
}
