package manipulation

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// Hands do two things to a handle. Their motion along its freedom moves its course, which its joint follows. A
// drive pulls it towards them in every direction, and so pulls its parent.

// handInMount returns the point that a hand holds, with the hand's rotation, in the mount's axes
// and relative to the pivot.
func (h *handle) handInMount(base mount, hand geom.Pose, ray geom.Vec3) geom.Pose {
	local := base.Local(geom.Pose{Position: hand.Apply(ray), Rotation: hand.Rotation})
	local.Position = local.Position.Scale(1 / base.scaleRatio).Sub(h.Pivot)
	return local
}

// displacement returns how far a hand moves each axis as it goes between two results of
// handInMount.
func (h *handle) displacement(from, to geom.Pose) (delta [2]float64) {
	if h.slides() {
		return [2]float64{to.Position.Sub(from.Position).Dot(h.Axis)}
	}
	delta[0] = grip.TurnAbout(h.Axis, from, to)
	if h.Kind == Joystick { // The second axis turns with the first.
		undo := func(angle float64) geom.Pose { return geom.Pose{Rotation: geom.AxisAngle(h.Axis, -angle)} }
		first := h.course[0].Value + h.course[0].Slack
		delta[1] = grip.TurnAbout(h.SecondAxis, undo(first).Mul(from), undo(first+delta[0]).Mul(to))
	}
	return delta
}

// resetHandleGrips stops a handle, and measures its hands' motion from where they are now.
func (m *System) resetHandleGrips(rec *record, into float64) {
	h, base := rec.handle, m.mountAt(rec.handle, into)
	for i := range rec.hold.grips {
		g := &rec.hold.grips[i]
		g.local = h.handInMount(base, g.Pose, g.farPoint)
	}
	for i, value := range m.valuesAt(h, into) {
		h.course[i] = grip.Course{Value: value}
	}
	h.moving = false
	rec.hold.restartRoute(into)
	m.noteHandled(h)
	m.addPull(rec)
}

// noteHandled has the step ahead work on a handle that a hand is on.
func (m *System) noteHandled(h *handle) {
	h.handled = true
	_ = m.World.Wake(h.body) // A body that is gone needs no work.
}

// dragHandle moves a held handle's course by the mean of its hands' motions. A hand that is lost, or has
// been teleported, does not move it.
func (m *System) dragHandle(rec *record, how Move, into float64) {
	h := rec.handle
	base := m.mountAt(rec.handle, into)
	now := m.Time(into)
	var delta [2]float64
	activeHands := 0.0
	for i := range rec.hold.grips {
		if g := &rec.hold.grips[i]; !g.Lost && !g.superseded {
			activeHands++
		}
	}
	for i := range rec.hold.grips {
		g := &rec.hold.grips[i]
		if g.Lost || g.posedAt < now-timeEpsilon {
			g.superseded = g.superseded || g.Lost && activeHands > 0
			continue
		}
		local := h.handInMount(base, g.Pose, g.farPoint)
		if !g.superseded && how != Teleport && (how == Sweep || local.Position.Dist(g.local.Position) <= rec.grab.BreakDistance) {
			moved := h.displacement(g.local, local)
			delta[0] += moved[0]
			delta[1] += moved[1]
		}
		g.local, g.superseded = local, false
	}
	slack := math.Pi // A hand slips on a wheel after half a turn, or it would have to unwind.
	if h.slides() {
		slack = math.Inf(1)
	}
	before := [2]float64{h.course[0].Value, h.course[1].Value}
	for i := range h.axisCount() {
		h.course[i].Drag(&h.Travel, delta[i]/max(activeHands, 1), slack)
		h.dragged[i] += h.course[i].Value - before[i]
	}
	m.extendHandleRoute(rec, before, how)
	rec.hold.target = h.poseOn(base, m.valuesAt(h, into))
	rec.hold.pose = rec.hold.target
	m.noteHandled(h)
}

// releaseHandle frees a handle from its last hand. If it can coast, it gets that hand's speed relative to
// the parent, or keeps its own if something has been pushing it.
func (m *System) releaseHandle(rec *record, from motionSource, into float64) {
	h := rec.handle
	var speeds [2]float64
	switch joint, _ := m.World.Guided(h.joint); {
	case !from.isIntentional() || !grip.Coasts(&h.Travel):
	case h.pushed:
		_, speeds = h.measure(&joint)
	default:
		speeds = m.handSpeeds(h, &rec.hold.grips[0], from, into)
	}
	const maxLag = 0.01 // m or rad: a handle that is farther behind its hand goes on from where it is
	isPaced := m.isHandlePaced(rec)
	for i, value := range m.valuesAt(h, into) {
		if isPaced || math.Abs(h.course[i].Value-h.dragged[i]-h.values[i]) > maxLag {
			value = h.values[i]
		}
		h.course[i] = grip.Course{Value: value, Speed: speeds[i]}
	}
	h.moving = true
	h.time = m.Time(into)
	m.noteHandled(h)
	m.removePull(h)
}

// handSpeeds returns how fast a hand that opens is moving each axis.
func (m *System) handSpeeds(h *handle, g *handGrip, from motionSource, into float64) (speeds [2]float64) {
	const dt = 1e-4 // s
	motion := from.motion(g.Holder).Throw(geom.Vec3{})
	before, after := h.mount, h.mount
	if parent, err := m.World.Body(h.Parent); err == nil {
		before = h.mountOn(extrapolate(&parent, into), parent.Scale)
		after = h.mountOn(extrapolate(&parent, into+dt), parent.Scale)
	}
	later := geom.Pose{Position: g.Pose.Position.AddScaled(motion.Velocity, dt), Rotation: g.Pose.Rotation.Turned(motion.Spin.Scale(dt))}
	for i, delta := range h.displacement(h.handInMount(before, g.Pose, g.farPoint), h.handInMount(after, later, g.farPoint)) {
		if h.course[i].Slack == 0 { // A hand that is past a limit is not moving the handle.
			speeds[i] = delta / dt
		}
	}
	return speeds
}

// addPull gives a held handle a new drive for the hands that it has now, unless its parent cannot move.
func (m *System) addPull(rec *record) {
	h, hold := rec.handle, rec.hold
	m.removePull(h)
	if parent, err := m.World.Body(h.Parent); err != nil || parent.Motion == physics.Static {
		return
	}
	body, _ := m.World.Body(h.body) // It is held, so it is there.
	hold.driveTarget.Position, _ = hold.middleOfHands()
	anchor := body.Pose.Apply(hold.middleOfGrips().Scale(hold.scale))
	h.pull, _ = m.World.AddJoint(physics.JointDef{Kind: physics.Drive, B: h.body, Anchor: anchor}) // At the world's edge it gets none.
}

func (m *System) removePull(h *handle) {
	_ = m.World.RemoveJoint(h.pull) // It may have none.
	h.pull = physics.JointID{}
}

// middleOfHands returns the mean of the points at which the hands would have their grips, and whether all are tracked.
func (h *hold) middleOfHands() (middle geom.Vec3, tracked bool) {
	tracked = true
	for i := range h.grips {
		g := &h.grips[i]
		middle = middle.AddScaled(g.Pose.Apply(g.farPoint), 1/float64(len(h.grips)))
		tracked = tracked && !g.Lost
	}
	return middle, tracked
}

// updatePull aims a held handle's drive at its hands, and reports whether it pulls. It does not on a kinematic
// parent, such as one in a direct hold, or while a hand is lost or jumps.
func (m *System) updatePull(rec *record, body *physics.BodyState) (pulls bool) {
	h, hold := rec.handle, rec.hold
	if h.pull == (physics.JointID{}) {
		return false
	}
	middle, tracked := hold.middleOfHands()
	// The spring is stretched no farther than its force needs, or a parent that came free would be slung at the hands.
	anchor := body.Pose.Apply(hold.middleOfGrips().Scale(body.Scale))
	ahead := middle.Sub(hold.driveTarget.Position)
	stretch := hold.driveTarget.Position.Sub(anchor).ClampLen(rec.grab.Force / rec.grab.Stiffness)
	target := physics.DriveTarget{Pose: geom.At(anchor.Add(stretch).Add(ahead))}
	settings := m.driveSettings(rec, body.Mass)
	settings.MaxTorque = 0
	pulls = tracked && !hold.jumped && !h.carrier.kinematic
	if pulls {
		target.Velocity = ahead.Scale(1 / max(hold.reached(), m.StepTime())).ClampLen(physics.MaxSpeed / 2)
		m.steadyParent(rec)
	} else {
		settings.MaxForce = 0
	}
	hold.driveTarget.Position = middle
	// A target beyond the world's limits is refused, and the grip then breaks.
	_ = m.World.SetJointSettings(h.pull, settings)
	_ = m.World.SetDriveTarget(h.pull, target)
	return pulls
}

// steadyParent brakes the spin of a loose parent, as the wrist does that holds its handle. The drive pulls
// at one point, about which the parent would otherwise whirl.
func (m *System) steadyParent(rec *record) {
	const rate = 40 // 1/s
	root := m.Root(rec.id)
	if _, anchored := m.World.JoinedMass(root); anchored || !m.IsLoose(root) || m.isHeld(root) {
		return
	}
	state, _ := m.World.Body(root) // It is loose, so it is there.
	inertia, _ := m.World.Inertia(root)
	brake := inertia.Apply(state.Spin).Scale(-min(rate, 1/m.StepTime()))
	_ = m.World.ApplyTorque(root, brake.ClampLen(rec.grab.Torque))
}

// motorStrength returns the most force or torque that hands put on a handle's joint. If their drive pulls
// the handle, that brings their force, and only the wrists that twist a knob are left.
func (rec *record) motorStrength(pulls bool) (strength float64) {
	h := rec.handle
	if rec.hold == nil { // A hand presses a button.
		return grabWithDefaults(Grab{}).Force
	}
	for i := range rec.hold.grips {
		arm := rec.hold.grips[i].local.Position
		if h.Kind == Hinge {
			arm = arm.Cross(h.Axis)
		}
		lever := geom.Mul(arm.Len(), h.mount.scaleRatio)
		if h.slides() {
			lever = 1
		}
		if !pulls {
			strength += geom.Mul(rec.grab.Force, lever)
		}
		if lever < grip.CrankRadius {
			strength += rec.grab.Torque
		}
	}
	return strength
}
