package mover

import (
	"math"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/core/holdmath"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// handle is worked out wholly in its parent's frame, so no motion of the parent can disturb it.
type handle struct {
	manipulation.Handle
	body                  physics.BodyID
	rest                  geom.Pose // at value 0, in the parent's frame
	parentScale, ownScale float64   // when it was made
	rides                 bool      // its parent can move
	mount                 mount     // at the end of the last step

	at       [2]holdmath.Position
	reported [2]float64
	time     float64 // up to which it has coasted
	moving   bool    // it is free, and not yet at rest
	listed   bool

	floor                        float64      // the least value that the hand on a button leaves it, in the step ahead
	presser                      claim.Holder // of a button
	touched, wasTouched, pressed bool         // in the step ahead, and in the last; past its click
}

// mount is a handle's pose at value 0, and how much its parent has grown.
type mount struct {
	geom.Pose
	growth float64
}

func (h *handle) freedoms() int {
	if h.Kind == manipulation.Joystick {
		return 2
	}
	return 1
}

func (h *handle) slides() bool { return h.Kind == manipulation.Slider || h.Kind == manipulation.Button }

func (h *handle) values() [2]float64 { return [2]float64{h.at[0].Value, h.at[1].Value} }

func (m *Manipulator) mountAt(h *handle, into float64) mount {
	if !h.rides {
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
	growth := scale / h.parentScale
	return mount{parent.Mul(geom.Pose{Position: h.rest.Position.Scale(growth), Rotation: h.rest.Rotation}), growth}
}

func (h *handle) poseOn(on mount) geom.Pose {
	if h.slides() {
		return on.Mul(geom.At(h.Axis.Scale(h.at[0].Value * on.growth)))
	}
	turn := geom.QuatFromRotationVector(h.Axis.Scale(h.at[0].Value))
	if h.Kind == manipulation.Joystick {
		turn = turn.Mul(geom.QuatFromRotationVector(h.SecondAxis.Scale(h.at[1].Value)))
	}
	return on.Mul(geom.Pose{Position: h.Pivot.Sub(turn.Rotate(h.Pivot)).Scale(on.growth), Rotation: turn})
}

// locate returns the point that a hand holds, and its rotation, as seen from the pivot.
func (h *handle) locate(on mount, hand geom.Pose, ray geom.Vec3) geom.Pose {
	local := on.Local(geom.Pose{Position: hand.Apply(ray), Rotation: hand.Rotation})
	local.Position = local.Position.Scale(1 / on.growth).Sub(h.Pivot)
	return local
}

// travel returns how far a hand that goes between two such places moves each freedom.
func (h *handle) travel(from, to geom.Pose) (by [2]float64) {
	if h.slides() {
		return [2]float64{to.Position.Sub(from.Position).Dot(h.Axis)}
	}
	by[0] = holdmath.TurnAbout(h.Axis, from, to)
	if h.Kind == manipulation.Joystick { // the second axis is carried by the first
		undo := func(angle float64) geom.Pose { return geom.Pose{Rotation: geom.AxisAngle(h.Axis, -angle)} }
		first := h.at[0].Value + h.at[0].Slack
		by[1] = holdmath.TurnAbout(h.SecondAxis, undo(first).Mul(from), undo(first+by[0]).Mul(to))
	}
	return by
}

func (m *Manipulator) regripHandle(t *thing, into float64) {
	h, on := t.handle, m.mountAt(t.handle, into)
	for i := range t.hold.grasps {
		g := &t.hold.grasps[i]
		g.local = h.locate(on, g.Pose, g.ray)
	}
	h.at[0], h.at[1], h.moving = holdmath.Position{Value: h.at[0].Value}, holdmath.Position{Value: h.at[1].Value}, false
	m.list(h)
}

// work moves a held handle by the mean of what its hands have done. A hand that
// is lost, or has been teleported, does nothing.
func (m *Manipulator) work(t *thing, how manipulation.Move, into float64) {
	h, on, now := t.handle, m.mountAt(t.handle, into), m.Time(into)
	var by [2]float64
	workers := 0.0
	for i := range t.hold.grasps {
		if g := &t.hold.grasps[i]; !g.Lost && !g.covered {
			workers++
		}
	}
	for i := range t.hold.grasps {
		g := &t.hold.grasps[i]
		if g.Lost || g.seen < now-instant {
			g.covered = g.covered || g.Lost && workers > 0
			continue
		}
		local := h.locate(on, g.Pose, g.ray)
		if !g.covered && how != manipulation.Teleport && (how == manipulation.Sweep || local.Position.Dist(g.local.Position) <= t.grab.BreakDistance) {
			own := h.travel(g.local, local)
			by[0], by[1] = by[0]+own[0], by[1]+own[1]
		}
		g.local, g.covered = local, false
	}
	slack := math.Pi // a wheel slips, or it would have to be unwound
	if h.slides() {
		slack = math.Inf(1)
	}
	for i := range h.freedoms() {
		holdmath.Drag(&h.Travel, &h.at[i], by[i]/max(workers, 1), slack)
	}
	t.hold.target = h.poseOn(on)
	t.hold.pose = t.hold.target
}

// letHandleGo gives a handle that coasts the speed of its last hand against the parent.
func (m *Manipulator) letHandleGo(t *thing, from impetus, into float64) {
	const moment = 1e-4 // s
	h, g := t.handle, &t.hold.grasps[0]
	var by [2]float64
	if from.isMeant() && holdmath.Coasts(&h.Travel) {
		motion, before, after := from.motion(g.Holder).Throw(geom.Vec3{}), h.mount, h.mount
		if parent, err := m.World.Body(h.Parent); h.rides && err == nil {
			before, after = h.mountOn(carried(&parent, into), parent.Scale), h.mountOn(carried(&parent, into+moment), parent.Scale)
		}
		later := geom.Pose{Position: g.Pose.Position.AddScaled(motion.Velocity, moment), Rotation: g.Pose.Rotation.Turned(motion.Spin.Scale(moment))}
		by = h.travel(h.locate(before, g.Pose, g.ray), h.locate(after, later, g.ray))
	}
	for i := range h.freedoms() {
		if h.at[i].Slack != 0 { // the hand was past a limit, and not moving it
			by[i] = 0
		}
		h.at[i] = holdmath.Position{Value: h.at[i].Value, Speed: by[i] / moment}
	}
	h.moving, h.time = true, m.Time(into)
}

// commitHandles lets free handles coast, and sends all to where their parents are expected.
func (m *Manipulator) commitHandles() {
	m.listRiders()
	dt := m.StepTime()
	end := m.Time(dt)
	for _, h := range m.handles {
		if h.moving {
			h.moving = false
			for i := range h.freedoms() {
				h.moving = holdmath.Coast(&h.Travel, &h.at[i], geom.Clamp(end-h.time, 0, dt)) || h.moving
			}
		}
		if h.touched && h.at[0].Value <= h.floor {
			h.at[0], h.moving = holdmath.Position{Value: h.floor}, true
		}
		h.time = end
	}
	for _, h := range m.handles {
		on, how := m.mountAt(h, dt), manipulation.Sweep
		if start := m.startOf(h); start.Position.Dist(h.mount.Position) > skin { // its parent has jumped
			how = manipulation.Jump
		}
		_ = m.World.SetScale(h.body, h.ownScale*on.growth) // past the world's limits it keeps its size
		Place(m.World, h.body, h.poseOn(on), how)
	}
}

// startOf returns a handle's mount on its parent as the world has that now.
func (m *Manipulator) startOf(h *handle) mount {
	if h.rides {
		if parent, err := m.World.Body(h.Parent); err == nil {
			return h.mountOn(parent.Pose, parent.Scale)
		}
	}
	return h.mount
}

// settleHandles puts handles right for where their parents really went, and reports them.
func (m *Manipulator) settleHandles() {
	m.listRiders()
	for i := len(m.handles) - 1; i >= 0; i = min(i, len(m.handles)) - 1 {
		if h := m.handles[i]; !m.forgetIfGone(h.body) {
			m.forgetIfGone(h.Parent)
		}
	}
	for _, h := range m.handles {
		if t := m.thing(h.body); t.hold != nil && h.rides {
			m.work(t, manipulation.Sweep, 0)
		}
	}
	m.handles = slices.DeleteFunc(m.handles, func(h *handle) bool {
		if on := m.mountAt(h, 0); h.rides && (on != h.mount || h.values() != h.reported) {
			h.mount = on
			state, _ := m.World.Body(h.body)
			if pose := h.poseOn(on); pose.Position.Dist(state.Pose.Position)+pose.Rotation.Angle(state.Pose.Rotation) > 1e-7 {
				_ = m.World.SetPose(h.body, pose) // beyond the world's edge it stays behind
			}
		}
		m.report(h)
		h.wasTouched, h.touched = h.touched, false
		h.listed = !m.isIdle(h)
		return !h.listed
	})
}

func (m *Manipulator) report(h *handle) {
	const least = 1e-6 // m or rad: less is rounding
	now, values := m.Time(0), h.values()
	changed := max(math.Abs(values[0]-h.reported[0]), math.Abs(values[1]-h.reported[1]))
	if changed == 0 || changed < least && (h.moving || m.things.Rows()[h.body.Index].hold != nil) {
		return
	}
	holder, _ := m.Ledger.First(h.body)
	if h.touched {
		holder = h.presser
	}
	e := event.Event{Time: now, Type: event.HandleChanged, Player: holder.Player, Hand: holder.Hand, Body: h.body, Values: values}
	if changed >= least || values[0] == h.Rest {
		m.Events.Add(e)
	}
	for i, value := range values[:h.freedoms()] {
		switch was := h.reported[i]; {
		case holdmath.Clicks(&h.Travel, was, value):
			m.cueHolders(h.body, click, now)
		case h.Limited && math.Abs(value-was) >= least && min(value-h.Low, h.High-value) < instant:
			m.cueHolders(h.body, knock(math.Abs(value-was)/m.StepTime()), now)
		}
	}
	h.reported = values
	if h.Kind == manipulation.Button {
		m.click(h, e)
	}
}
