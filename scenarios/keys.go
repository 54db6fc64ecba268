package scenarios

import (
	"io"
	"math"
	"sort"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// keyRate is the least number of frames a second that keys are played at. It
// is not the step rate, so that a gesture is the same at any.
const keyRate = 90

// keys is a gesture written by hand. Each part of a frame has a track of its own.
type keys struct {
	times   []float64
	events  []xrinput.Event // one for each time
	origin  poseTrack
	head    deviceTrack
	hands   [2]deviceTrack
	aims    [2]poseTrack
	grips   [2]track[float64]
	trigger [2]track[float64]
}

type poseTrack struct {
	position track[geom.Vec3]
	rotation track[geom.Quat]
}

type deviceTrack struct {
	poseTrack
	tracked track[bool]
}

// track is the values that keys give to one thing, in order of time.
type track[T any] []point[T]

type point[T any] struct {
	time  float64
	value T
	glide bool // from the point before, instead of changing at once
}

// at returns the value at a time, or a fallback before the first point.
func (tr track[T]) at(time float64, fallback T, blend func(a, b T, part float64) T) T {
	next := sort.Search(len(tr), func(i int) bool { return tr[i].time > time })
	if next == 0 {
		return fallback
	}
	from := tr[next-1]
	if next == len(tr) || !tr[next].glide || time == from.time {
		return from.value
	}
	return blend(from.value, tr[next].value, (time-from.time)/(tr[next].time-from.time))
}

func (tr *poseTrack) at(time float64) geom.Pose {
	return geom.Pose{
		Position: tr.position.at(time, geom.Vec3{}, geom.Vec3.Lerp),
		Rotation: tr.rotation.at(time, geom.Identity(), geom.Quat.Slerp),
	}
}

func (tr *deviceTrack) at(time float64) xrinput.Device {
	if !tr.tracked.at(time, false, nil) {
		return xrinput.Device{}
	}
	return xrinput.TrackedAt(tr.poseTrack.at(time))
}

func (k *keys) frame(time float64) xrinput.Frame {
	f := xrinput.Frame{Time: time, Origin: k.origin.at(time), Head: k.head.at(time)}
	for side := range f.Hands {
		aim := &k.aims[side]
		f.Hands[side] = xrinput.Controller{
			Device: k.hands[side].at(time),
			Aim:    aim.at(time), HasAim: len(aim.position) > 0 && aim.position[0].time <= time,
			Grip: k.grips[side].at(time, 0, nil), Trigger: k.trigger[side].at(time, 0, nil),
		}
	}
	return f
}

// keyFrames plays keys: a frame at each, and evenly spaced ones between.
type keyFrames struct {
	*keys
	key, part int // the next frame is this many parts past that key
}

func (k *keyFrames) Next() (xrinput.Frame, error) {
	if k.key == len(k.times) {
		return xrinput.Frame{}, io.EOF
	}
	from := k.times[k.key]
	to := k.times[min(k.key+1, len(k.times)-1)]
	const rounding = 1e-6
	parts := max(1, math.Ceil(geom.Mul(to-from, keyRate)-rounding))
	f := k.frame(from + geom.Mul(to-from, float64(k.part)/parts))
	if k.part == 0 {
		f.Event = k.events[k.key]
	}
	if k.part++; float64(k.part) >= parts {
		k.key, k.part = k.key+1, 0
	}
	return f, nil
}
