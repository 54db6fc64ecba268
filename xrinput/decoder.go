package xrinput

import (
	"cmp"
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/formats"
	"github.com/heftsim/heft/xrinput/internal/row"
)

// FrameDecoder decodes a live stream of frames in heft's format, one JSON object at a time.
// Unlike a [Reader] it does not look ahead, so it does not clean them. The zero value is ready to use.
//
// It is not promised, and may change in any release.
type FrameDecoder struct {
	// OtherKey, if set, is given each key that the format does not have, with its JSON value.
	// If it is nil, such a key is an error.
	OtherKey func(key, value []byte) error

	last Frame
}

// Decode returns the frame in one JSON object. The origin, and the pose and buttons of a device that
// is not tracked, stay as in the frame before. Buttons are clamped to 0 to 1. An error changes nothing.
func (d *FrameDecoder) Decode(object []byte) (Frame, error) {
	parser := formats.FrameParser{OtherKey: d.OtherKey, ClampButtons: true, Origin: d.last.PlaySpace()}
	var r row.Row
	if err := parser.Parse(object, &r); err != nil {
		return Frame{}, err
	}
	err := normalize(&r.Origin.Rotation)
	for i := range r.Devices {
		device := &r.Devices[i]
		if device.Tracked {
			err = cmp.Or(err, normalize(&device.Pose.Rotation))
		}
		if device.Tracked && device.HasAim {
			err = cmp.Or(err, normalize(&device.Aim.Rotation))
		}
	}
	if err != nil {
		return Frame{}, err
	}
	d.last.update(&r)
	return d.last, nil
}

// normalize scales a quaternion to length 1, unless it is too far from that to be a rotation.
func normalize(q *geom.Quat) error {
	switch square := q.Dot(*q); {
	case !(0.25 <= square && square <= 4):
		return fmt.Errorf("the rotation %v is not a unit quaternion", q.Array())
	case square < 1-1e-14 || square > 1+1e-14:
		*q = q.Unit()
	}
	return nil
}

// update turns the frame before a row into that row's frame. A lost device stays where it was, with its buttons.
func (f *Frame) update(r *row.Row) {
	f.Time = r.Time
	f.Origin = r.Origin
	f.Event = Event(r.Event)
	f.Head.update(&r.Devices[row.Head])
	for hand := range f.Hands {
		c, from := &f.Hands[hand], &r.Devices[hand]
		c.update(from)
		c.ThrowVelocity, c.HasThrowVelocity = geom.Vec3{}, false
		if from.Tracked {
			c.Aim, c.HasAim = from.Aim, from.HasAim
			c.Grip, c.Trigger = from.Grip, from.Trigger
			c.ThrowVelocity, c.HasThrowVelocity = from.ThrowVelocity, from.HasThrowVelocity
		}
	}
}

func (d *Device) update(from *row.Device) {
	switch {
	case from.Tracked:
		*d = Device{
			Pose: from.Pose, Valid: true, Tracked: true, Inferred: from.Inferred, Jumped: from.Jumped,
			Velocity: from.Velocity, HasVelocity: from.HasVelocity, Spin: from.Spin, HasSpin: from.HasSpin,
		}
	case d.Valid:
		*d = Device{Pose: d.Pose, Valid: true}
	default:
		*d = Device{Pose: geom.At(geom.Vec3{})}
	}
}
