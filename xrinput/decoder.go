package xrinput

import (
	"errors"
	"fmt"

	"github.com/heftsim/heft/geom"
)

// FrameDecoder decodes a live stream of frames in heft's format, one JSON object at a time.
// Unlike a [Reader] it does not look ahead, so it does not clean them. The zero value is ready to use.
//
// It is not promised, and may change in any release.
type FrameDecoder struct {
	// OtherKey, if set, is given each key that the format does not have, with its JSON value.
	// If it is nil, such a key is an error.
	OtherKey func(key, value []byte) error

	lines heftDecoder
	last  Frame
}

// Decode returns the frame in one JSON object. The origin, and the pose and buttons of a device that
// is not tracked, stay as in the frame before. Buttons are clamped to 0 to 1. An error changes nothing.
func (d *FrameDecoder) Decode(object []byte) (Frame, error) {
	d.lines.live = true
	d.lines.otherKey = d.OtherKey
	d.lines.file = textFile{Lines: noLines}
	d.lines.origin = d.last.PlaySpace()
	var r row
	if isFrame, err := d.lines.frame(object, &r); err != nil {
		return Frame{}, err
	} else if !isFrame {
		return Frame{}, errors.New("this is a log's header, and not a frame")
	}
	f := r.Frame
	if !f.Head.Tracked {
		f.Head = lastSeen(&d.last.Head)
	}
	rotations := append(make([]*geom.Quat, 0, 6), &f.Origin.Rotation, &f.Head.Pose.Rotation)
	for hand := range f.Hands {
		c, last := &f.Hands[hand], &d.last.Hands[hand]
		if !c.Tracked {
			*c = *last
			c.Device = lastSeen(&last.Device)
			c.HasThrowVelocity = false
		} else if rotations = append(rotations, &c.Pose.Rotation); c.HasAim {
			rotations = append(rotations, &c.Aim.Rotation)
		}
	}
	for _, q := range rotations {
		if err := normalize(q); err != nil {
			return Frame{}, err
		}
	}
	d.last = f
	return f, nil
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
