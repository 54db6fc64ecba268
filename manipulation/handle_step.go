package manipulation

import (
	"cmp"
	"math"
	"slices"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// A handle's joint is given two things before each step, and physics chooses between them once it knows the
// step's contacts (see physics.Guide). If something pushes the handle, the joint has the handle's spring and friction,
// and a motor as strong as its hands. If nothing does, the joint keeps to the handle's course, however the parent moves.

const (
	// pushedDamping, in 1/s, slows a handle that has neither friction nor damping while it is pushed. It would
	// otherwise coast for ever beside a body that touches it.
	pushedDamping = 5
	// A handle that was held back catches up with its hands at catchUpFactor times their speed, or else at catchUpSpeed,
	// in m/s or rad/s, plus catchUpRate, in 1/s, times its lag. That throws nothing.
	catchUpFactor = 1.2
	catchUpSpeed  = 0.25
	catchUpRate   = 10
	// These are in m or rad. A handle that nothing pushes has its course's values while it is within onCourse of
	// them, and goes back to its course unless it is beyond offCourse. A change under valueNoise is the solver's rounding.
	onCourse   = 1e-3
	offCourse  = 0.1
	valueNoise = 1e-5
)

// awakeHandle is a handle that a step works on, with the number of bodies that it rides.
type awakeHandle struct {
	*handle
	depth int
}

// listAwakeHandles returns the handles among the bodies that have been awake in this step, each after those that it rides.
// First it frees those whose body, parent or joint the host has removed from the world directly.
func (m *System) listAwakeHandles() []awakeHandle {
	list := m.awakeHandles[:0]
	for _, body := range m.awake.list {
		if rec := m.record(body); rec != nil && rec.handle != nil {
			depth := 0
			for ; body != (physics.BodyID{}); body = m.parentOf(body) {
				depth++
			}
			list = append(list, awakeHandle{rec.handle, depth})
		}
	}
	slices.SortFunc(list, func(a, b awakeHandle) int { return cmp.Or(a.depth-b.depth, byIndex(a.body, b.body)) })
	m.awakeHandles = slices.DeleteFunc(list, func(h awakeHandle) bool {
		if joint, _ := m.World.MountOf(h.body); joint == h.joint {
			return false
		}
		if !m.forgetIfGone(h.body) && !m.forgetIfGone(h.Parent) && m.IsHandle(h.body) {
			m.removeHandle(h.handle)
		}
		return true
	})
	return m.awakeHandles
}

// sendHandles sets the joints of the awake handles for the step ahead.
func (m *System) sendHandles() {
	for _, h := range m.listAwakeHandles() {
		rec := m.record(h.body)
		if rec.hold != nil { // Its parent may have been moved after it.
			m.dragHandle(rec, Sweep, m.StepTime())
		}
		m.advanceCourse(h.handle)
		if body, _ := m.World.Body(h.body); body.Motion != physics.Dynamic { // It is a replica's copy.
			_ = m.World.SetScale(h.body, h.ownScale*h.mount.scaleRatio) // Past the world's limits it keeps its size.
			Place(m.World, h.body, h.poseOn(m.mountAt(h.handle, m.StepTime()), h.goal()), Sweep)
			continue
		}
		m.followParent(h.handle)
		if !h.hasFrame {
			m.findFrame(h.handle)
		}
		m.setJoint(rec)
	}
}

// advanceCourse takes the course of a handle that nobody holds to the end of the step ahead.
func (m *System) advanceCourse(h *handle) {
	dt := m.StepTime()
	if h.moving && (!h.Falls || h.handled) {
		h.moving = false
		for i := range h.axisCount() {
			h.moving = h.course[i].Advance(&h.Travel, geom.Clamp(m.Time(dt)-h.time, 0, dt)) || h.moving
		}
	}
	h.time = m.Time(dt)
	if h.touched && h.course[0].Value <= h.pressDepth {
		h.dragged[0] = h.pressDepth - h.values[0]
		h.course[0] = grip.Course{Value: h.pressDepth}
		h.moving = true
	}
}

// followParent repeats on a handle what has been done to its parent since the last step, other than by forces:
// a jump, a change of scale, or a change of a kinematic velocity. The joint would do that only with a lag.
func (m *System) followParent(h *handle) {
	base, was := h.mount, h.carrier
	h.mount, h.carrier = m.readParent(h)
	switch {
	case h.mount != base:
		m.putOnMount(h)
	case h.carrier.Motion != was.Motion && (h.carrier.kinematic || was.kinematic || m.IsHandle(h.Parent)):
		body, _ := m.World.Body(h.body) // It is awake, so it is there.
		spin := h.carrier.Spin.Sub(was.Spin)
		velocity := h.carrier.Velocity.Sub(was.Velocity).Add(spin.Cross(body.Centre.Sub(base.Position)))
		m.setPieceMotion(h.body, body.Centre, grip.Motion{Velocity: body.Velocity.Add(velocity), Spin: body.Spin.Add(spin)})
	}
}

// putOnMount gives a handle's body the scale, the pose and the velocity that go with its mount and its values. Past
// the world's limits it keeps those that it has.
func (m *System) putOnMount(h *handle) {
	_ = m.World.SetScale(h.body, h.ownScale*h.mount.scaleRatio)
	_ = m.World.SetPose(h.body, h.poseOn(h.mount, h.values))
	body, _ := m.World.Body(h.body)
	velocity := h.carrier.Velocity.Add(h.carrier.Spin.Cross(body.Centre.Sub(h.mount.Position)))
	m.seatRiders(h.body)
	m.setPieceMotion(h.body, body.Centre, grip.Motion{Velocity: velocity, Spin: h.carrier.Spin})
	joint, _ := m.World.Guided(h.joint)
	speeds := [2]float64{h.course[0].Speed, h.course[1].Speed}
	m.addJointSpeed(h, joint.Axis, h.directionOf(joint.Axis).along([2]float64{}, speeds))
}

// setJoint gives a handle's joint its settings and its guide.
func (m *System) setJoint(rec *record) {
	h, dt := rec.handle, m.StepTime()
	body, _ := m.World.Body(h.body) // Both are there, since the handle is listed.
	joint, _ := m.World.Guided(h.joint)
	if h.Kind == Joystick {
		joint = m.aimJoystick(h, joint, &body)
	}
	d := h.directionOf(joint.Axis)
	settings := physics.JointSettings{Limit: h.jointLimit(d), Spring: h.jointSpring(d)}
	guide := physics.Guide{Firm: !h.Falls || h.handled, Held: true, Swivels: h.Kind == Joystick}
	goal, dragged := h.goal(), h.dragged
	if rec.hold != nil {
		goal, dragged = m.paceHandle(rec)
	}
	if distance := d.along(h.origin, goal) - joint.Value; goal != h.values || math.Abs(distance) > valueNoise {
		guide.Speed = geom.Clamp(distance/dt, -physics.MaxSpeed, physics.MaxSpeed)
	}

	byHand := rec.hold != nil || h.touched
	if byHand {
		hands := math.Abs(d.along([2]float64{}, dragged)) / dt
		lag := geom.Mul(max(math.Abs(guide.Speed)-hands, 0), dt)
		most := max(geom.Mul(catchUpFactor, hands), catchUpSpeed+geom.Mul(catchUpRate, lag))
		guide.Speed = geom.Clamp(guide.Speed, -most, most)
		pulls := rec.hold != nil && m.updatePull(rec, &body)
		settings.Motor = physics.Motor{Speed: guide.Speed, MaxForce: rec.motorStrength(pulls)}
	} else {
		guide.Held = false
		guide.Brake = h.brake(joint.Speed, d)
	}
	// The settings have been checked, and the speeds bounded.
	_ = m.World.SetJointSettings(h.joint, settings)
	_ = m.World.SetGuide(h.joint, guide)

	switch {
	case h.handled && (!byHand || !h.pushed):
		m.addJointSpeed(h, joint.Axis, guide.Speed-joint.Speed)
	case h.wasHandled && !byHand:
		speeds := [2]float64{h.course[0].Speed, h.course[1].Speed}
		m.addJointSpeed(h, joint.Axis, d.along([2]float64{}, speeds)-joint.Speed)
	}
}

// brake returns the deceleration that friction and damping give a joint at a speed.
func (h *handle) brake(speed float64, d direction) float64 {
	damping := h.Damping
	if !grip.Coasts(&h.Travel) && !h.Falls && h.Hertz == 0 {
		damping = pushedDamping
	}
	return min(h.Friction/max(math.Abs(d[0]), math.Abs(d[1]))+geom.Mul(damping, math.Abs(speed)), MaxSetting)
}

// readHandles takes the values of the handles that have been awake from their joints, and reports their changes.
func (m *System) readHandles() {
	for _, h := range m.listAwakeHandles() {
		h.mount, h.carrier = m.readParent(h.handle)
		if body, _ := m.World.Body(h.body); body.Motion == physics.Dynamic {
			m.readJoint(h.handle)
		} else {
			h.values = h.goal()
		}
		m.reportHandle(h.handle)
		if h.handled || h.moving && !h.pushed && !h.Falls {
			_ = m.World.Wake(h.body) // It must not fall asleep on a slow course.
		}
		h.wasTouched, h.touched = h.touched, false
		h.wasHandled, h.handled = h.handled, false
		h.dragged = [2]float64{}
	}
}

// readJoint gives a handle the values of its course, if it has kept to that. Otherwise it gets those of its
// joint, and unless it is held its course starts again from there.
func (m *System) readJoint(h *handle) {
	joint, _ := m.World.Guided(h.joint) // It is there, since the handle is listed.
	values, speeds := h.measure(&joint)
	differ := func(a, b [2]float64, by float64) bool { return max(math.Abs(a[0]-b[0]), math.Abs(a[1]-b[1])) > by }
	h.pushed = joint.Pushed
	steered := !h.pushed && (!h.Falls || h.handled)
	if steered && !differ(values, h.goal(), onCourse) {
		h.values = h.goal()
	} else if differ(values, h.values, valueNoise) {
		h.values = values
	}
	if m.isHeld(h.body) || steered && !differ(values, h.goal(), offCourse) {
		return
	}
	if !grip.Coasts(&h.Travel) && h.Hertz == 0 && !h.Falls {
		speeds = [2]float64{}
	}
	for i := range h.course {
		h.course[i] = grip.Course{Value: h.values[i], Speed: speeds[i], Settling: h.course[i].IsSettling(&h.Travel)}
	}
	h.moving = true
	h.time = m.Time(0)
}

// reportHandle gives the events and cues for a handle's change of value since the last report.
func (m *System) reportHandle(h *handle) {
	const least = 1e-6 // m or rad: less is rounding
	now, values := m.Time(0), h.values
	changed := max(math.Abs(values[0]-h.reported[0]), math.Abs(values[1]-h.reported[1]))
	if changed == 0 || changed < least && (h.moving || m.isHeld(h.body)) {
		return
	}
	holder, _ := m.Ledger.PrimaryHand(h.body)
	if h.touched {
		holder = h.presser
	}
	e := event.Event{Time: now, Type: event.HandleChanged, Player: holder.Player, Hand: holder.Hand, Body: h.body, Values: values}
	if changed >= least || values[0] == h.Rest {
		m.Events.Add(e)
	}
	for i, value := range values[:h.axisCount()] {
		switch was := h.reported[i]; {
		case grip.CrossesDetent(&h.Travel, was, value):
			m.cueHolders(h.body, detentCue, now)
		case h.Limited && math.Abs(value-was) >= least && min(value-h.Low, h.High-value) < timeEpsilon:
			m.cueHolders(h.body, impactCue(math.Abs(value-was)/m.StepTime()), now)
		}
	}
	h.reported = values
	if h.Kind == Button {
		m.reportButton(h, e)
	}
}
