package manipulation

import (
	"math"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// handle is the state of a body that is a handle. It is simulated wholly in its parent's frame, so
// no motion of the parent can disturb it.
type handle struct {
	Handle
	body                  physics.BodyID
	rest                  geom.Pose // its pose at value 0, in the parent's frame
	parentScale, ownScale float64   // the scales when the handle was made
	parentMoves           bool      // the parent is a body, and not a static one
	mount                 mount     // as it was at the end of the last step

	states   [2]grip.TravelState // one for each axis
	reported [2]float64          // the values in the last event
	time     float64             // the time up to which it has coasted
	moving   bool                // no hand holds it, and it has not come to rest
	active   bool                // it is in the system's activeHandles

	// These are for a button. While a hand touches it, its value is at least pressDepth.
	pressDepth float64
	presser    claim.Holder // the hand that touched it last
	// touched is for the step ahead and wasTouched for the last one. pressed is true from a
	// button_pressed event until the button_released.
	touched, wasTouched, pressed bool
}

// mount is a handle's pose in the world at value 0, and its parent's scale relative to when the
// handle was made.
type mount struct {
	geom.Pose
	scaleRatio float64
}

func (h *handle) axisCount() int {
	if h.Kind == Joystick {
		return 2
	}
	return 1
}

func (h *handle) slides() bool { return h.Kind == Slider || h.Kind == Button }

func (h *handle) values() [2]float64 { return [2]float64{h.states[0].Value, h.states[1].Value} }

// mountAt returns a handle's mount at a time within the step ahead.
func (m *System) mountAt(h *handle, into float64) mount {
	if !h.parentMoves {
		return h.mount
	}
	state, err := m.World.Body(h.Parent)
	if err != nil {
		return h.mount
	}
	parent, _ := m.PoseAt(h.Parent, into)
	return h.mountOn(parent, state.Scale)
}

func (h *handle) mountOn(parent geom.Pose, scale float64) mount {
	scaleRatio := scale / h.parentScale
	return mount{parent.Mul(geom.Pose{Position: h.rest.Position.Scale(scaleRatio), Rotation: h.rest.Rotation}), scaleRatio}
}

// poseOn returns the handle's pose in the world, for its present values.
func (h *handle) poseOn(base mount) geom.Pose {
	if h.slides() {
		return base.Mul(geom.At(h.Axis.Scale(h.states[0].Value * base.scaleRatio)))
	}
	turn := geom.QuatFromRotationVector(h.Axis.Scale(h.states[0].Value))
	if h.Kind == Joystick {
		turn = turn.Mul(geom.QuatFromRotationVector(h.SecondAxis.Scale(h.states[1].Value)))
	}
	return base.Mul(geom.Pose{Position: h.Pivot.Sub(turn.Rotate(h.Pivot)).Scale(base.scaleRatio), Rotation: turn})
}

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
		first := h.states[0].Value + h.states[0].Slack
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
	h.states[0] = grip.TravelState{Value: h.states[0].Value}
	h.states[1] = grip.TravelState{Value: h.states[1].Value}
	h.moving = false
	m.activate(h)
}

// dragHandle moves a held handle by the mean of its hands' motions. A hand that is lost, or has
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
	for i := range h.axisCount() {
		h.states[i].Drag(&h.Travel, delta[i]/max(activeHands, 1), slack)
	}
	rec.hold.target = h.poseOn(base)
	rec.hold.pose = rec.hold.target
}

// releaseHandle frees a handle from its last hand. If it can coast, it gets that hand's speed
// relative to the parent.
func (m *System) releaseHandle(rec *record, from motionSource, into float64) {
	const dt = 1e-4 // s
	h, g := rec.handle, &rec.hold.grips[0]
	var delta [2]float64
	if from.isIntentional() && grip.Coasts(&h.Travel) {
		motion := from.motion(g.Holder).Throw(geom.Vec3{})
		before := h.mount
		after := h.mount
		if parent, err := m.World.Body(h.Parent); h.parentMoves && err == nil {
			before = h.mountOn(extrapolate(&parent, into), parent.Scale)
			after = h.mountOn(extrapolate(&parent, into+dt), parent.Scale)
		}
		later := geom.Pose{Position: g.Pose.Position.AddScaled(motion.Velocity, dt), Rotation: g.Pose.Rotation.Turned(motion.Spin.Scale(dt))}
		delta = h.displacement(h.handInMount(before, g.Pose, g.farPoint), h.handInMount(after, later, g.farPoint))
	}
	for i := range h.axisCount() {
		if h.states[i].Slack != 0 { // The hand was past a limit, and was not moving the handle.
			delta[i] = 0
		}
		h.states[i] = grip.TravelState{Value: h.states[i].Value, Speed: delta[i] / dt}
	}
	h.moving = true
	h.time = m.Time(into)
}

// commitHandles lets free handles coast, and sends every active handle to where its parent is
// expected at the end of the step ahead.
func (m *System) commitHandles() {
	m.activateChildren()
	dt := m.StepTime()
	end := m.Time(dt)
	for _, h := range m.activeHandles {
		if h.moving {
			h.moving = false
			for i := range h.axisCount() {
				h.moving = h.states[i].Coast(&h.Travel, geom.Clamp(end-h.time, 0, dt)) || h.moving
			}
		}
		if h.touched && h.states[0].Value <= h.pressDepth {
			h.states[0] = grip.TravelState{Value: h.pressDepth}
			h.moving = true
		}
		h.time = end
	}
	for _, h := range m.activeHandles {
		base, how := m.mountAt(h, dt), Sweep
		if start := m.mountAtStart(h); start.Position.Dist(h.mount.Position) > wallSlop { // The parent has jumped.
			how = Jump
		}
		_ = m.World.SetScale(h.body, h.ownScale*base.scaleRatio) // Past the world's limits it keeps its size.
		Place(m.World, h.body, h.poseOn(base), how)
	}
}

// mountAtStart returns a handle's mount on its parent as the world has that parent now.
func (m *System) mountAtStart(h *handle) mount {
	if h.parentMoves {
		if parent, err := m.World.Body(h.Parent); err == nil {
			return h.mountOn(parent.Pose, parent.Scale)
		}
	}
	return h.mount
}

// correctHandles moves the active handles to where their parents really went, reports their
// changes, and deactivates those that are idle.
func (m *System) correctHandles() {
	m.activateChildren()
	for i := len(m.activeHandles) - 1; i >= 0; i = min(i, len(m.activeHandles)) - 1 {
		if h := m.activeHandles[i]; !m.forgetIfGone(h.body) {
			m.forgetIfGone(h.Parent)
		}
	}
	for _, h := range m.activeHandles {
		if rec := m.record(h.body); rec.hold != nil && h.parentMoves {
			m.dragHandle(rec, Sweep, 0)
		}
	}
	m.activeHandles = slices.DeleteFunc(m.activeHandles, func(h *handle) bool {
		if base := m.mountAt(h, 0); h.parentMoves && (base != h.mount || h.values() != h.reported) {
			h.mount = base
			state, _ := m.World.Body(h.body)
			if pose := h.poseOn(base); pose.Position.Dist(state.Pose.Position)+pose.Rotation.Angle(state.Pose.Rotation) > 1e-7 {
				_ = m.World.SetPose(h.body, pose) // Beyond the world's edge it stays behind.
			}
		}
		m.reportHandle(h)
		h.wasTouched = h.touched
		h.touched = false
		h.active = !m.isIdle(h)
		return !h.active
	})
}

// reportHandle gives the events and cues for a handle's change of value since the last report.
func (m *System) reportHandle(h *handle) {
	const least = 1e-6 // m or rad: less is rounding
	now, values := m.Time(0), h.values()
	changed := max(math.Abs(values[0]-h.reported[0]), math.Abs(values[1]-h.reported[1]))
	if changed == 0 || changed < least && (h.moving || m.records.Rows()[h.body.Index].hold != nil) {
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
