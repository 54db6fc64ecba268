package scenarios

import (
	"io"
	"math"
	"sort"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// gestureRate is the least number of frames a second that a gesture is played at. It
// is not the step rate, so that a gesture is the same at any step rate.
const gestureRate = 90

// gesture is the motion that a player's "keys" describe. Each part of a frame has a track of its own.
type gesture struct {
	times  []float64
	events []xrinput.Event // one for each time
	origin poseTrack
	head   deviceTrack
	hands  [2]handTrack
}

type poseTrack struct {
	position track[geom.Vec3]
	rotation track[geom.Quat]
}

type deviceTrack struct {
	poseTrack
	tracked, inferred track[bool]
}

type handTrack struct {
	deviceTrack
	aim           poseTrack
	grip, trigger track[float64]
}

// track has the keyframes of one value, in order of time.
type track[T any] []keyframe[T]

type keyframe[T any] struct {
	time  float64
	value T
	// interpolated says that the value moves here evenly from the keyframe before. Otherwise it changes at once.
	interpolated bool
}

// at returns the value at a time, or a fallback before the first keyframe.
func (tr track[T]) at(time float64, fallback T, interpolate func(a, b T, fraction float64) T) T {
	next := sort.Search(len(tr), func(i int) bool { return tr[i].time > time })
	if next == 0 {
		return fallback
	}
	from := tr[next-1]
	if next == len(tr) || !tr[next].interpolated || time == from.time {
		return from.value
	}
	return interpolate(from.value, tr[next].value, (time-from.time)/(tr[next].time-from.time))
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
	d := xrinput.TrackedAt(tr.poseTrack.at(time))
	d.Inferred = tr.inferred.at(time, false, nil)
	return d
}

func (tr *handTrack) at(time float64) xrinput.Controller {
	return xrinput.Controller{
		Device:  tr.deviceTrack.at(time),
		Aim:     tr.aim.at(time),
		HasAim:  len(tr.aim.position) > 0 && tr.aim.position[0].time <= time,
		Grip:    tr.grip.at(time, 0, nil),
		Trigger: tr.trigger.at(time, 0, nil),
	}
}

func (g *gesture) at(time float64) xrinput.Frame {
	f := xrinput.Frame{Time: time, Origin: g.origin.at(time), Head: g.head.at(time)}
	for side := range f.Hands {
		f.Hands[side] = g.hands[side].at(time)
	}
	return f
}

// gestureSource plays a gesture: it gives a frame at each key, and evenly spaced ones between.
type gestureSource struct {
	*gesture
	key   int // the last key at or before the next frame
	frame int // how many frames have been given since that key
}

func (s *gestureSource) Next() (xrinput.Frame, error) {
	if s.key == len(s.times) {
		return xrinput.Frame{}, io.EOF
	}
	from := s.times[s.key]
	to := s.times[min(s.key+1, len(s.times)-1)]
	const rounding = 1e-6
	frames := max(1, math.Ceil(geom.Mul(to-from, gestureRate)-rounding))
	f := s.at(from + geom.Mul(to-from, float64(s.frame)/frames))
	if s.frame == 0 {
		f.Event = s.events[s.key]
	}
	s.frame++
	if float64(s.frame) >= frames {
		s.key++
		s.frame = 0
	}
	return f, nil
}
