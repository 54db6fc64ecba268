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

// handle is worked out wholly in its parent's frame, so no motion of the parent can disturb it.
type handle struct {
	Handle
	body                  physics.BodyID
	rest                  geom.Pose // at value 0, in the parent's frame
	parentScale, ownScale float64   // when it was made
	parentMoves           bool      // its parent can move
	mount                 mount     // at the end of the last step

	states   [2]grip.TravelState
	reported [2]float64
	time     float64 // up to which it has coasted
	moving   bool    // it is free, and not yet at rest
	active   bool

	pressDepth                   float64      // the least value that the hand on a button leaves it, in the step ahead
	presser                      claim.Holder // of a button
	touched, wasTouched, pressed bool         // in the step ahead, and in the last; past its click
}

// mount is a handle's pose at value 0, and how much its parent has grown.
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

// handInMount returns the point that a hand holds, and its rotation, as seen from the pivot.
func (h *handle) handInMount(base mount, hand geom.Pose, ray geom.Vec3) geom.Pose {
	local := base.Local(geom.Pose{Position: hand.Apply(ray), Rotation: hand.Rotation})
	local.Position = local.Position.Scale(1 / base.scaleRatio).Sub(h.Pivot)
	return local
}

// displacement returns how far a hand that goes between two such places moves each freedom.
func (h *handle) displacement(from, to geom.Pose) (delta [2]float64) {
	if h.slides() {
		return [2]float64{to.Position.Sub(from.Position).Dot(h.Axis)}
	}
	delta[0] = grip.TurnAbout(h.Axis, from, to)
	if h.Kind == Joystick { // the second axis is carried by the first
		undo := func(angle float64) geom.Pose { return geom.Pose{Rotation: geom.AxisAngle(h.Axis, -angle)} }
		first := h.states[0].Value + h.states[0].Slack
		delta[1] = grip.TurnAbout(h.SecondAxis, undo(first).Mul(from), undo(first+delta[0]).Mul(to))
	}
	return delta
}

func (m *System) resetHandleGrips(t *record, into float64) {
	h, base := t.handle, m.mountAt(t.handle, into)
	for i := range t.hold.grips {
		g := &t.hold.grips[i]
		g.local = h.handInMount(base, g.Pose, g.farPoint)
	}
	h.states[0], h.states[1], h.moving = grip.TravelState{Value: h.states[0].Value}, grip.TravelState{Value: h.states[1].Value}, false
	m.activate(h)
}

// dragHandle moves a held handle by the mean of what its hands have done. A hand that
// is lost, or has been teleported, does nothing.
func (m *System) dragHandle(t *record, how Move, into float64) {
	h, base, now := t.handle, m.mountAt(t.handle, into), m.Time(into)
	var delta [2]float64
	activeHands := 0.0
	for i := range t.hold.grips {
		if g := &t.hold.grips[i]; !g.Lost && !g.superseded {
			activeHands++
		}
	}
	for i := range t.hold.grips {
		g := &t.hold.grips[i]
		if g.Lost || g.posedAt < now-timeEpsilon {
			g.superseded = g.superseded || g.Lost && activeHands > 0
			continue
		}
		local := h.handInMount(base, g.Pose, g.farPoint)
		if !g.superseded && how != Teleport && (how == Sweep || local.Position.Dist(g.local.Position) <= t.grab.BreakDistance) {
			own := h.displacement(g.local, local)
			delta[0], delta[1] = delta[0]+own[0], delta[1]+own[1]
		}
		g.local, g.superseded = local, false
	}
	slack := math.Pi // a wheel slips, or it would have to be unwound
	if h.slides() {
		slack = math.Inf(1)
	}
	for i := range h.axisCount() {
		h.states[i].Drag(&h.Travel, delta[i]/max(activeHands, 1), slack)
	}
	t.hold.target = h.poseOn(base)
	t.hold.pose = t.hold.target
}

// releaseHandle gives a handle that coasts the speed of its last hand against the parent.
func (m *System) releaseHandle(t *record, from motionSource, into float64) {
	const dt = 1e-4 // s
	h, g := t.handle, &t.hold.grips[0]
	var delta [2]float64
	if from.isIntentional() && grip.Coasts(&h.Travel) {
		motion, before, after := from.motion(g.Holder).Throw(geom.Vec3{}), h.mount, h.mount
		if parent, err := m.World.Body(h.Parent); h.parentMoves && err == nil {
			before, after = h.mountOn(extrapolate(&parent, into), parent.Scale), h.mountOn(extrapolate(&parent, into+dt), parent.Scale)
		}
		later := geom.Pose{Position: g.Pose.Position.AddScaled(motion.Velocity, dt), Rotation: g.Pose.Rotation.Turned(motion.Spin.Scale(dt))}
		delta = h.displacement(h.handInMount(before, g.Pose, g.farPoint), h.handInMount(after, later, g.farPoint))
	}
	for i := range h.axisCount() {
		if h.states[i].Slack != 0 { // the hand was past a limit, and not moving it
			delta[i] = 0
		}
		h.states[i] = grip.TravelState{Value: h.states[i].Value, Speed: delta[i] / dt}
	}
	h.moving, h.time = true, m.Time(into)
}

// commitHandles lets free handles coast, and sends all to where their parents are expected.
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
			h.states[0], h.moving = grip.TravelState{Value: h.pressDepth}, true
		}
		h.time = end
	}
	for _, h := range m.activeHandles {
		base, how := m.mountAt(h, dt), Sweep
		if start := m.mountAtStart(h); start.Position.Dist(h.mount.Position) > wallSlop { // its parent has jumped
			how = Jump
		}
		_ = m.World.SetScale(h.body, h.ownScale*base.scaleRatio) // past the world's limits it keeps its size
		Place(m.World, h.body, h.poseOn(base), how)
	}
}

// mountAtStart returns a handle's mount on its parent as the world has that now.
func (m *System) mountAtStart(h *handle) mount {
	if h.parentMoves {
		if parent, err := m.World.Body(h.Parent); err == nil {
			return h.mountOn(parent.Pose, parent.Scale)
		}
	}
	return h.mount
}

// correctHandles puts handles right for where their parents really went, and reports them.
func (m *System) correctHandles() {
	m.activateChildren()
	for i := len(m.activeHandles) - 1; i >= 0; i = min(i, len(m.activeHandles)) - 1 {
		if h := m.activeHandles[i]; !m.forgetIfGone(h.body) {
			m.forgetIfGone(h.Parent)
		}
	}
	for _, h := range m.activeHandles {
		if t := m.record(h.body); t.hold != nil && h.parentMoves {
			m.dragHandle(t, Sweep, 0)
		}
	}
	m.activeHandles = slices.DeleteFunc(m.activeHandles, func(h *handle) bool {
		if base := m.mountAt(h, 0); h.parentMoves && (base != h.mount || h.values() != h.reported) {
			h.mount = base
			state, _ := m.World.Body(h.body)
			if pose := h.poseOn(base); pose.Position.Dist(state.Pose.Position)+pose.Rotation.Angle(state.Pose.Rotation) > 1e-7 {
				_ = m.World.SetPose(h.body, pose) // beyond the world's edge it stays behind
			}
		}
		m.reportHandle(h)
		h.wasTouched, h.touched = h.touched, false
		h.active = !m.isIdle(h)
		return !h.active
	})
}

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
