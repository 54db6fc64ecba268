package manipulation

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// handle is the state of a body that is a handle: a dynamic body that a hinge or a slider mounts on its parent.
type handle struct {
	Handle
	body                  physics.BodyID
	rest                  geom.Pose // its pose at value 0, in the parent's frame
	parentScale, ownScale float64   // the scales when the handle was made

	joint  physics.JointID
	origin [2]float64      // its values where the joint's own is 0
	pull   physics.JointID // the drive by which its hands pull it, and so its parent
	// frame has the bodies that it is set into, and does not collide with. Its first step finds them.
	frame    []physics.BodyID
	hasFrame bool

	// These are as the last step left them.
	mount    mount
	carrier  carrierMotion
	values   [2]float64 // one for each axis
	reported [2]float64 // the values in the last event
	pushed   bool       // something other than a hand pushed it

	// course is where it goes if nothing is in the way: with its hands, or on from where they left it.
	course  [2]grip.Course
	time    float64    // the time for which the course of a free handle stands
	moving  bool       // that course has not come to rest
	dragged [2]float64 // how far hands have moved the course in the step ahead
	// handled is true if a hand has it in the step ahead, and wasHandled if one had it in the last.
	handled, wasHandled bool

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

// carrierMotion is how a handle's parent moves at the origin of the mount.
type carrierMotion struct {
	grip.Motion
	kinematic bool
}

func (h *handle) axisCount() int {
	if h.Kind == Joystick {
		return 2
	}
	return 1
}

func (h *handle) slides() bool { return h.Kind == Slider || h.Kind == Button }

// goal returns the values of the handle's course.
func (h *handle) goal() [2]float64 { return [2]float64{h.course[0].Value, h.course[1].Value} }

// valuesAt returns the values that a handle is likely to have at a time within the step ahead. Those of
// its course are as far as it has been taken.
func (m *System) valuesAt(h *handle, into float64) [2]float64 {
	if !h.pushed && (!h.Falls || h.handled) {
		return h.goal()
	}
	joint, _ := m.World.Guided(h.joint) // If it is gone, the handle is about to be freed.
	values := h.values
	_, speeds := h.measure(&joint)
	for i := range values {
		values[i] = grip.ClampTravel(&h.Travel, values[i]+geom.Mul(speeds[i], into))
	}
	return values
}

// mountAt returns a handle's mount at a time within the step ahead.
func (m *System) mountAt(h *handle, into float64) mount {
	state, err := m.World.Body(h.Parent)
	if err != nil {
		return h.mount
	}
	parent, _ := m.PoseAt(h.Parent, into)
	return h.mountOn(parent, state.Scale)
}

// readParent returns a handle's mount and its motion, as the world has the parent now.
func (m *System) readParent(h *handle) (mount, carrierMotion) {
	parent, err := m.World.Body(h.Parent)
	if err != nil {
		return h.mount, carrierMotion{}
	}
	base := h.mountOn(parent.Pose, parent.Scale)
	motion := grip.Motion{Velocity: parent.VelocityAt(base.Position), Spin: parent.Spin}
	return base, carrierMotion{motion, parent.Motion == physics.Kinematic}
}

func (h *handle) mountOn(parent geom.Pose, scale float64) mount {
	scaleRatio := scale / h.parentScale
	return mount{parent.Mul(geom.Pose{Position: h.rest.Position.Scale(scaleRatio), Rotation: h.rest.Rotation}), scaleRatio}
}

// poseOn returns the handle's pose for some values.
func (h *handle) poseOn(base mount, values [2]float64) geom.Pose {
	if h.slides() {
		return base.Mul(geom.At(h.Axis.Scale(values[0] * base.scaleRatio)))
	}
	turn := geom.QuatFromRotationVector(h.Axis.Scale(values[0]))
	if h.Kind == Joystick {
		turn = turn.Mul(geom.QuatFromRotationVector(h.SecondAxis.Scale(values[1])))
	}
	return base.Mul(geom.Pose{Position: h.Pivot.Sub(turn.Rotate(h.Pivot)).Scale(base.scaleRatio), Rotation: turn})
}
