package recorder

import (
	"errors"
	"fmt"
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// protocolVersion is that of the messages here and in page/messages.js. Each is one JSON object.
const protocolVersion = 1

// hello is a page's first message. All its later ones are of type sample.
type hello struct {
	Version int    `json:"version"`
	Page    string `json:"page"` // random, and the same until it is loaded again
	Device  string `json:"device"`
	Code    string `json:"code"`
	Key     string `json:"key"`
}

// notice is a message about the connection itself.
type notice struct {
	// Type is welcome; pair, which asks for the code; or bye, after which the page must not come back by itself.
	Type string `json:"type"`
	Text string `json:"text,omitempty"`
	Key  string `json:"key,omitempty"`
	// Saved is the number of the page's last sample that is in the log.
	Saved int64 `json:"saved"`
}

// sample is a line of the log, with its number from 1 and the headset's nominal rate, if it has one.
type sample struct {
	Number int64    `json:"n"`
	Rate   float64  `json:"rate"`
	Time   *float64 `json:"t"`
	Event  string   `json:"event"`
	Head   *device  `json:"head"`
	Left   *device  `json:"left"`
	Right  *device  `json:"right"`
}

type device struct {
	Position []float64 `json:"position"`
	Rotation []float64 `json:"rotation"`
	Velocity []float64 `json:"velocity"`
	Spin     []float64 `json:"spin"`
	Aim      *device   `json:"aim"`
	Grip     float64   `json:"grip"`
	Trigger  float64   `json:"trigger"`
}

var eventsByName = map[string]xrinput.Event{
	"": xrinput.NoEvent, "recenter": xrinput.Recenter, "focus_lost": xrinput.FocusLost, "focus_gained": xrinput.FocusGained,
}

// frame returns the sample as a frame that the log's reader and the simulation are sure to accept.
func (s *sample) frame() (xrinput.Frame, error) {
	const latest = 1e10 // s, where a float64 still has microseconds
	event, known := eventsByName[s.Event]
	switch {
	case s.Number < 1:
		return xrinput.Frame{}, errors.New("a frame has no number")
	case s.Time == nil || math.Abs(*s.Time) > latest:
		return xrinput.Frame{}, fmt.Errorf("frame %d has no usable time", s.Number)
	case !known:
		return xrinput.Frame{}, fmt.Errorf("frame %d has the unknown event %.40q", s.Number, s.Event)
	}
	return xrinput.Frame{
		Time: *s.Time, Event: event, Head: s.Head.controller().Device,
		Hands: [2]xrinput.Controller{xrinput.Left: s.Left.controller(), xrinput.Right: s.Right.controller()},
	}, nil
}

// controller leaves out whatever no tracker could have measured, so that one bad pose does not end a recording.
func (d *device) controller() (c xrinput.Controller) {
	pose, tracked := d.pose()
	if !tracked {
		return c
	}
	c.Device = xrinput.TrackedAt(pose)
	c.Velocity, c.HasVelocity = vector(d.Velocity)
	c.Spin, c.HasSpin = vector(d.Spin)
	c.Aim, c.HasAim = d.Aim.pose()
	c.Grip, c.Trigger = geom.Clamp(d.Grip, 0, 1), geom.Clamp(d.Trigger, 0, 1)
	return c
}

func (d *device) pose() (geom.Pose, bool) {
	if d == nil || len(d.Rotation) != 4 {
		return geom.Pose{}, false
	}
	position, sound := vector(d.Position)
	rotation := geom.QuatFromArray([4]float64(d.Rotation))
	return geom.Pose{Position: position, Rotation: rotation}, sound && math.Abs(rotation.Dot(rotation)-1) < 0.01
}

func vector(numbers []float64) (geom.Vec3, bool) {
	const most = 1000 // m, m/s or rad/s
	if len(numbers) != 3 {
		return geom.Vec3{}, false
	}
	v := geom.Vec3FromArray([3]float64(numbers))
	return v, v.Len() <= most
}
