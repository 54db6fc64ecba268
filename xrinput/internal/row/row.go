// Package row has what the stages of the log reader pass to each other: a [Row] for each
// frame, the [Place] where it was read, and the [Findings] about the whole log.
package row

import (
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/text"
	"github.com/heftsim/heft/xrinput/internal/units"
)

// The devices of a row. The hands come first, in the order of xrinput.Hand.
const (
	Left = iota
	Right
	Head
	DeviceCount

	HandCount = Head
)

// DeviceNames are the names of the devices in messages and in heft's format.
var DeviceNames = [DeviceCount]string{"left", "right", "head"}

// Events are the names of the events in heft's format, in the order of xrinput.Event.
var Events = [...]string{"", "recenter", "focus_lost", "focus_gained"}

// Recenter is the place of that event in [Events].
const Recenter = 1

// Brushed is how far a resting finger presses a button.
const Brushed = 0.1

// Limits on a log, well above real use. Past one, reading stops with an error.
const (
	MaxDistance = 1e7     // metres from the origin, on any axis
	MaxDropped  = 100_000 // successive rows that give no frame
	MaxLabel    = 256     // bytes in the name of a trial or a headset
)

// Row is a frame on its way through the reader. A format gives it in the log's own units
// and axes, and package clean converts it.
type Row struct {
	Time    float64
	Devices [DeviceCount]Device
	Origin  geom.Pose
	Event   int // its place in Events
	Trial   string

	OriginForm units.Form // what the numbers of its rotation are, until they are converted

	At        Place
	Timestamp float64 // the time as the log has it

	// HasGrip, HasTrigger and HasRelease say that the log gives that button in this row.
	HasGrip, HasTrigger, HasRelease bool

	// FasterOpens says that the log marks a release here, but not whose it is.
	FasterOpens bool
}

// Device is one device in a row. The fields that xrinput.Controller also has mean the same.
type Device struct {
	Pose, Aim                     geom.Pose
	Velocity, Spin, ThrowVelocity geom.Vec3
	Grip, Trigger                 float64

	Tracked, Inferred, Jumped                      bool
	HasAim, HasVelocity, HasSpin, HasThrowVelocity bool

	// Form and AimForm say what the numbers of the two rotations are, until they are converted.
	Form, AimForm units.Form

	Opens   bool // the hand is to open in this row
	Grabbed bool // a table of grabs says that the hand holds something

	// Blend is set, until the row is converted, if the device is logged less often than the
	// others and this row lies between two of its own.
	Blend *Blend

	Fault string // the kind of defect in this pose, or ""
	At    Place  // differs from the row's where each device has a file
}

// Blend is a device's next logged pose, and the part of the way there that a row has come.
type Blend struct {
	Pose geom.Pose
	Part float64
}

// Reset makes r the empty row of a line.
func (r *Row) Reset(at Place) {
	*r = Row{}
	r.At = at
	r.Origin.Rotation = geom.Identity()
	for i := range r.Devices {
		r.Devices[i].At = at
	}
}

// HasPose reports whether some device is tracked.
func (r *Row) HasPose() bool {
	return r.Devices[Head].Tracked || r.Devices[Left].Tracked || r.Devices[Right].Tracked
}

// Stream is a source of rows. A format is the first, and each later stage wraps the one before.
type Stream interface {
	// Next overwrites r with the next row, or returns io.EOF.
	Next(r *Row) error
}

// Carry keeps the releases and throw velocities of rows that give no frame, for the next frame.
type Carry struct {
	hands [HandCount]struct {
		velocity           geom.Vec3
		hasVelocity, opens bool
	}
	fasterOpens, any bool
}

// Take remembers what a row that is dropped says of a throw.
func (c *Carry) Take(r *Row) {
	c.any = true
	c.fasterOpens = c.fasterOpens || r.FasterOpens
	for i := range c.hands {
		kept, hand := &c.hands[i], &r.Devices[i]
		kept.opens = kept.opens || hand.Opens
		if hand.HasThrowVelocity {
			kept.velocity, kept.hasVelocity = hand.ThrowVelocity, true
		}
	}
}

// Give adds all that was taken to a row, and forgets it.
func (c *Carry) Give(r *Row) {
	if !c.any {
		return
	}
	r.FasterOpens = r.FasterOpens || c.fasterOpens
	for i, kept := range c.hands {
		hand := &r.Devices[i]
		hand.Opens = hand.Opens || kept.opens
		if kept.hasVelocity && !hand.HasThrowVelocity {
			hand.ThrowVelocity, hand.HasThrowVelocity = kept.velocity, true
		}
	}
	*c = Carry{}
}

// ParseEvent returns the place of an event's name in [Events].
func ParseEvent(name []byte) (int, error) {
	for event, known := range Events {
		if text.IsWord(name, known) {
			return event, nil
		}
	}
	return 0, fmt.Errorf("unknown event %s: use recenter, focus_lost or focus_gained", text.Quote(name))
}
