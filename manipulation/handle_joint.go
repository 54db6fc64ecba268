package manipulation

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// A handle's joint has one freedom. A joystick's two are served by a hinge whose axis is aimed anew, between
// theirs, whenever it moves. So the joint's value stands for a move along a direction from an origin:
//
//	values = origin + direction·value

// direction is how a handle's values change for a unit of its joint's.
type direction [2]float64

// along returns the change of the joint's value that comes nearest to taking the handle between two sets of values.
func (d direction) along(from, to [2]float64) float64 {
	return (geom.Mul(to[0]-from[0], d[0]) + geom.Mul(to[1]-from[1], d[1])) / (geom.Mul(d[0], d[0]) + geom.Mul(d[1], d[1]))
}

// tiltAxes returns a joystick's axes at its origin, in its own frame.
func (h *handle) tiltAxes() (first, second geom.Vec3) {
	return geom.AxisAngle(h.SecondAxis, -h.origin[1]).Rotate(h.Axis), h.SecondAxis
}

// directionOf returns the direction of a joint with an axis in the handle's frame.
func (h *handle) directionOf(axis geom.Vec3) direction {
	switch {
	case h.slides():
		return direction{1 / h.mount.scaleRatio}
	case h.Kind == Hinge:
		return direction{1}
	}
	first, second := h.tiltAxes()
	normal := first.Cross(second)
	normal = normal.Scale(1 / normal.LenSq())
	return direction{axis.Cross(second).Dot(normal), first.Cross(axis).Dot(normal)}
}

// joinHandle makes a handle's body dynamic, on a joint with its present values as the origin.
func (m *System) joinHandle(h *handle) (err error) {
	def := physics.JointDef{Kind: physics.Hinge, A: h.Parent, B: h.body, Axis: h.Axis, Mounted: true}
	if h.slides() {
		def.Kind = physics.Slider
	}
	if err = m.World.SetMotion(h.body, physics.Dynamic); err != nil {
		return err
	}
	if h.joint, err = m.World.AddJoint(def); err != nil {
		return err
	}
	m.aimJoint(h, direction{1})
	h.mount, h.carrier = m.readParent(h)
	m.putOnMount(h)
	return nil
}

// aimJoint makes the handle's present values the origin of its joint, and gives that a direction of any length.
func (m *System) aimJoint(h *handle, towards direction) {
	h.origin = h.values
	frame := geom.Pose{Position: h.Pivot, Rotation: geom.QuatBetween(geom.V(1, 0, 0), h.Axis)}
	if h.Kind == Joystick { // The frame's Z is square to both axes, as a physics.Guide that swivels needs.
		first, second := h.tiltAxes()
		frame.Rotation = geom.QuatBetween(geom.V(0, 0, 1), first.Cross(second))
		axis := frame.Rotation.Unrotate(first.Scale(towards[0]).AddScaled(second, towards[1]))
		frame.Rotation = frame.Rotation.Mul(geom.AxisAngle(geom.V(0, 0, 1), geom.Atan2(axis.Y, axis.X)))
	}
	onParent := h.poseOn(mount{h.rest, 1}, h.values).Mul(frame)
	onParent.Position = onParent.Position.Scale(1 / h.parentScale)
	frame.Position = frame.Position.Scale(1 / h.ownScale)
	_ = m.World.SetJointFrames(h.joint, onParent, frame) // A pivot beyond the world's edge leaves the joint as it was.
}

// aimJoystick turns a joystick's hinge to the way in which it is about to move, and returns the hinge's state.
func (m *System) aimJoystick(h *handle, joint physics.GuideState, body *physics.BodyState) physics.GuideState {
	const (
		rounding = 1e-4   // rad
		sameWay  = 0.9999 // the cosine of about 1°
	)
	first, second := h.tiltAxes()
	about := func(torque geom.Vec3) direction {
		local := body.Pose.Rotation.Unrotate(torque)
		return direction{local.Dot(first), local.Dot(second)}
	}
	towards := direction{h.course[0].Value - h.values[0], h.course[1].Value - h.values[1]}
	switch {
	case h.handled:
	case joint.Turn != geom.Vec3{}:
		towards = about(joint.Turn)
	case h.Falls:
		arm := body.Centre.Sub(h.mount.Apply(h.Pivot.Scale(h.mount.scaleRatio)))
		gain := about(arm.Cross(m.World.Settings().Gravity).Scale(m.StepTime() / max(arm.LenSq(), rounding)))
		towards = direction{h.course[0].Speed + gain[0], h.course[1].Speed + gain[1]}
	}
	for i, value := range h.values { // It slides along a limit that it has reached.
		if grip.ClampTravel(&h.Travel, value+geom.Mul(towards[i], rounding)) == value {
			towards[i] = 0
		}
	}
	axis := first.Scale(towards[0]).AddScaled(second, towards[1]).Unit()
	if axis == (geom.Vec3{}) {
		towards, axis = h.directionOf(joint.Axis), joint.Axis
	}
	if math.Abs(joint.Value) > rounding || math.Abs(axis.Dot(joint.Axis)) < sameWay {
		m.aimJoint(h, towards)
		joint, _ = m.World.Guided(h.joint) // It was there a moment ago.
	}
	return joint
}

// jointLimit returns the range of the joint's value within which the handle's values keep to theirs.
func (h *handle) jointLimit(d direction) physics.Limit {
	const negligible = 0.01 // of the direction: a limit that lies nearly along it does not stop it
	if !h.Limited {
		return physics.Limit{}
	}
	limit := physics.Limit{Enabled: true, Low: -MaxSetting, High: MaxSetting}
	for i, rate := range d {
		if math.Abs(rate) > geom.Mul(negligible, math.Abs(d[1-i])) {
			low, high := (h.Low-h.origin[i])/rate, (h.High-h.origin[i])/rate
			limit.Low = max(limit.Low, min(low, high))
			limit.High = min(limit.High, max(low, high))
		}
	}
	return limit
}

// jointSpring returns the handle's spring, or the one that draws it into a detent.
func (h *handle) jointSpring(d direction) (spring physics.Spring) {
	rest := h.values
	for i := range h.axisCount() {
		if hertz, ratio, at := h.course[i].Spring(&h.Travel); hertz > 0 {
			spring.Hertz, spring.DampingRatio = hertz, ratio
			rest[i] = at
		}
	}
	if spring.Hertz > 0 {
		spring.Rest = d.along(h.origin, rest)
	}
	return spring
}

// measure returns the values and speeds that the state of a handle's joint stands for.
func (h *handle) measure(joint *physics.GuideState) (values, speeds [2]float64) {
	const (
		nearLimit = 1e-4 // m or rad
		slow      = 1e-4 // m/s or rad/s
	)
	d := h.directionOf(joint.Axis)
	for i := range h.axisCount() {
		values[i] = h.origin[i] + geom.Mul(d[i], joint.Value)
		speeds[i] = d[i] * joint.Speed
		switch {
		case !h.Limited:
		case values[i] < h.Low+nearLimit:
			values[i] = h.Low
		case values[i] > h.High-nearLimit:
			values[i] = h.High
		}
		if math.Abs(speeds[i]) < slow {
			speeds[i] = 0
		}
	}
	return values, speeds
}

// addJointSpeed changes a handle's velocity along its freedom, with no reaction on its parent, as a hand does.
func (m *System) addJointSpeed(h *handle, axis geom.Vec3, change float64) {
	body, _ := m.World.Body(h.body) // It has a joint, so it is there.
	motion := body.Pose.Rotation.Rotate(axis).Scale(change)
	velocity, spin := body.Velocity.Add(motion), body.Spin
	if !h.slides() {
		pivot := body.Pose.Apply(h.Pivot.Scale(h.mount.scaleRatio))
		velocity, spin = body.Velocity.Add(motion.Cross(body.Centre.Sub(pivot))), spin.Add(motion)
	}
	m.setPieceMotion(h.body, body.Centre, grip.Motion{Velocity: velocity, Spin: spin})
}
