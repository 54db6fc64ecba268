package xrinput

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/row"
)

// Hand is Left or Right. It indexes [Frame.Hands].
type Hand uint8

// The two hands.
const (
	Left Hand = iota
	Right
)

// String returns "left" or "right".
func (h Hand) String() string {
	if h == Left {
		return "left"
	}
	return "right"
}

// The default thresholds of a grip. They differ so that a wobble is no edge.
const (
	DefaultGripCloses = 0.8 // an open grip closes at this value or more
	DefaultGripOpens  = 0.6 // a closed grip opens at this value or less
)

// Device is the state of a headset or controller, in the play space.
type Device struct {
	// Pose is where the device is or, when it is not Tracked, where it was
	// last seen. For a controller it is OpenXR's grip pose.
	Pose geom.Pose

	// Valid says that Pose means something, and Tracked that it is the pose
	// of this frame. Only a Tracked pose is evidence of motion.
	Valid, Tracked bool

	// Inferred says that the runtime could not see the device, and has worked its pose out, as
	// from inertial sensors. OpenXR calls that valid but not tracked, and WebXR emulatedPosition.
	// Such a device counts as Tracked: heft sets both, and takes a frame that has only Inferred
	// as if it had both.
	Inferred bool

	// Jumped says that the step from the previous frame to this one is an
	// artefact of tracking. Pose is the best known, but no velocity may be
	// taken across that step.
	Jumped bool

	// Velocity (m/s) and Spin (rad/s) are the device's own figures, if it has any.
	HasVelocity, HasSpin bool
	Velocity, Spin       geom.Vec3
}

// TrackedAt returns a device that is tracked at a pose.
func TrackedAt(pose geom.Pose) Device { return Device{Pose: pose, Valid: true, Tracked: true} }

// HasPose reports whether the device has a pose in its frame, measured or inferred.
func (d *Device) HasPose() bool { return d.Tracked || d.Inferred }

// SnapsTo reports whether a device's pose changes from measured to inferred in the next frame, or
// back. A runtime then snaps it to the new place, so that step is no motion.
func (d *Device) SnapsTo(next *Device) bool {
	return d.HasPose() && next.HasPose() && d.Inferred != next.Inferred
}

// Controller is a hand's device with its buttons.
type Controller struct {
	Device

	// Aim is a pose whose −Z is the pointing ray, if HasAim. See [Controller.AimPose].
	Aim    geom.Pose
	HasAim bool

	// Grip and Trigger run from 0 to 1. In a log they keep their last values
	// while the controller is not tracked.
	Grip, Trigger float64

	// ThrowVelocity, if HasThrowVelocity, is what the recording game gave a body
	// that this hand threw at about this frame. It is in the world, not the play
	// space. It is there to be compared with: no simulation takes it.
	ThrowVelocity    geom.Vec3
	HasThrowVelocity bool
}

// AimPose returns the pose whose −Z is the pointing ray: Aim, or else Pose.
func (c *Controller) AimPose() geom.Pose {
	if c.HasAim {
		return c.Aim
	}
	return c.Pose
}

// Event is something that the runtime reports with a frame.
type Event uint8

// The events. Recenter and FocusLost free whatever is held.
const (
	NoEvent Event = iota
	Recenter
	FocusLost
	FocusGained
)

// String returns the event's name in a pose log, or "" if there is none.
func (e Event) String() string {
	if int(e) >= len(row.Events) {
		return ""
	}
	return row.Events[e]
}

// Frame is one player's input at one instant.
type Frame struct {
	Time  float64 // seconds
	Head  Device
	Hands [2]Controller // by [Hand]

	// Origin places the play space in the world. Every frame carries it; the
	// zero value stands for the world's origin. See [Frame.PlaySpace].
	Origin geom.Pose

	Event Event
}

// PlaySpace returns Origin, with a zero rotation read as the identity.
// f.PlaySpace().Mul(f.Head.Pose) is the head in the world.
func (f *Frame) PlaySpace() geom.Pose {
	if f.Origin.Rotation == (geom.Quat{}) {
		return geom.At(f.Origin.Position)
	}
	return f.Origin
}

// IsTeleport reports whether a move of the play space within one frame is a
// teleport or snap turn, which adds no velocity: over 0.5 m or 15°. Smaller
// moves are travel, and add to a throw.
func IsTeleport(from, to geom.Pose) bool {
	const (
		distance = 0.5
		degrees  = 15
		rounding = 1e-9 // a move of exactly the limit is travel
	)
	if from == to {
		return false
	}
	return from.Position.Dist(to.Position) > distance+rounding ||
		geom.Degrees(from.Rotation.Angle(to.Rotation)) > degrees+rounding
}

// Source is a stream of frames whose times rise.
type Source interface {
	// Next returns the next frame, or io.EOF after the last.
	Next() (Frame, error)
}

// device returns a device by its number in package row.
func (f *Frame) device(i int) *Device {
	if i == row.Head {
		return &f.Head
	}
	return &f.Hands[i].Device
}
