package xrinput

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Options settle what a log leaves open. The zero value takes each format's
// own conventions, infers the rest from the data, and lists every guess in the [Report].
type Options struct {
	Axes       Axes
	LengthUnit LengthUnit
	TimeUnit   TimeUnit
	AngleUnit  AngleUnit       // of Euler angles and spins
	Quaternion QuaternionOrder // where its numbers have no names

	// Rate is the frames a second of a table that has no clock, or a bad one.
	Rate float64

	// Mapping names the columns that a table's own names leave unclear. The
	// other options override what it says.
	Mapping *Mapping

	// Trial keeps only the frames of one trial, if it is not "".
	Trial string

	// Grip is what closes a hand. The default is the log's grip, else its
	// trigger, else GripPeaks.
	Grip GripSource

	// GripCloses and GripOpens are the values of the log's button at which a
	// hand closes and opens. The reader stretches [Controller.Grip] so that
	// they fall on the default thresholds. Either one alone keeps their ratio.
	GripCloses, GripOpens float64

	// SwingSpeed is what a swing must pass for GripPeaks, in m/s. The default is 3.
	SwingSpeed float64

	// Floor is the floor's height in the log, in metres. The default is 0, or
	// −1.6 for a foreign log whose origin is at eye level.
	Floor *float64

	// Align starts the head over the world's origin, facing −Z.
	Align bool

	// Watch, if set, is told of each single defect as it is found.
	Watch func(Defect)

	peers conventions // that logs with the same columns agree on
}

// Axes names a file's coordinate system.
type Axes string

// The coordinate systems.
const (
	OpenXR Axes = "openxr" // right-handed, +Y up, −Z forward
	Unity  Axes = "unity"  // left-handed, +Y up, +Z forward
	Unreal Axes = "unreal" // left-handed, +Z up, +X forward
	ROS    Axes = "ros"    // right-handed, +Z up, +X forward
)

// LengthUnit names a file's unit of length.
type LengthUnit string

// The units of length.
const (
	Metres      LengthUnit = "m"
	Centimetres LengthUnit = "cm"
	Millimetres LengthUnit = "mm"
	Inches      LengthUnit = "in"
)

// TimeUnit names a file's unit of time.
type TimeUnit string

// The units of time.
const (
	Seconds      TimeUnit = "s"
	Milliseconds TimeUnit = "ms"
	Microseconds TimeUnit = "us"
	Nanoseconds  TimeUnit = "ns"
	Ticks        TimeUnit = "ticks" // .NET's, of 100 ns
)

// AngleUnit names a file's unit of angle.
type AngleUnit string

// The units of angle.
const (
	Degrees AngleUnit = "deg"
	Radians AngleUnit = "rad"
)

// QuaternionOrder names the order of a quaternion's numbers.
type QuaternionOrder string

// The orders.
const (
	WLast  QuaternionOrder = "xyzw"
	WFirst QuaternionOrder = "wxyz"
)

// GripSource names what closes a hand. Whichever it is, a [Reader] delivers it
// as [Controller.Grip].
type GripSource string

// The sources of a grip.
const (
	GripButton  GripSource = "grip"
	GripTrigger GripSource = "trigger"
	GripAlways  GripSource = "always"

	// GripPeaks closes a hand ahead of each swing and opens it at the frame
	// that ends its fastest move, if that is over [Options.SwingSpeed].
	GripPeaks GripSource = "peaks"

	// GripRelease opens a hand at each row that a table marks as a release,
	// and closes it ahead of that.
	GripRelease GripSource = "release"
)

// Check reports the first option that has no meaning.
func (o Options) Check() error {
	for _, err := range []error{
		oneOf("axes", o.Axes, OpenXR, Unity, Unreal, ROS),
		oneOf("length unit", o.LengthUnit, Metres, Centimetres, Millimetres, Inches),
		oneOf("time unit", o.TimeUnit, Seconds, Milliseconds, Microseconds, Nanoseconds, Ticks),
		oneOf("angle unit", o.AngleUnit, Degrees, Radians),
		oneOf("quaternion order", o.Quaternion, WLast, WFirst),
		oneOf("grip", o.Grip, GripButton, GripTrigger, GripPeaks, GripAlways, GripRelease),
		within("the rate", o.Rate, slowestRate, fastestRate),
		within("the speed of a swing", o.SwingSpeed, 0.1, armSpeed),
		within("the value at which a grip closes", o.GripCloses, 0, 1),
		within("the value at which a grip opens", o.GripOpens, 0, 1),
	} {
		if err != nil {
			return err
		}
	}
	if closes, opens := o.thresholds(); opens >= closes {
		return fmt.Errorf("a grip must open at less than the %v at which it closes, not at %v", closes, opens)
	}
	if o.Floor != nil && !(math.Abs(*o.Floor) <= maxDistance) {
		return fmt.Errorf("the floor must be a height in metres, within ±%g, not %v", maxDistance, *o.Floor)
	}
	return nil
}

func (o Options) thresholds() (closes, opens float64) {
	switch {
	case o.GripCloses == 0 && o.GripOpens == 0:
		return DefaultGripCloses, DefaultGripOpens
	case o.GripOpens == 0:
		return o.GripCloses, o.GripCloses * DefaultGripOpens / DefaultGripCloses
	case o.GripCloses == 0:
		return min(1, o.GripOpens*DefaultGripCloses/DefaultGripOpens), o.GripOpens
	}
	return o.GripCloses, o.GripOpens
}

// Over returns the options, with each that is not set taken from others.
func (o Options) Over(others Options) Options {
	o.Axes, o.LengthUnit, o.TimeUnit = cmp.Or(o.Axes, others.Axes), cmp.Or(o.LengthUnit, others.LengthUnit), cmp.Or(o.TimeUnit, others.TimeUnit)
	o.AngleUnit, o.Quaternion, o.Rate = cmp.Or(o.AngleUnit, others.AngleUnit), cmp.Or(o.Quaternion, others.Quaternion), cmp.Or(o.Rate, others.Rate)
	o.Mapping, o.Trial, o.Grip = cmp.Or(o.Mapping, others.Mapping), cmp.Or(o.Trial, others.Trial), cmp.Or(o.Grip, others.Grip)
	o.SwingSpeed, o.Floor, o.Align = cmp.Or(o.SwingSpeed, others.SwingSpeed), cmp.Or(o.Floor, others.Floor), o.Align || others.Align
	if o.GripCloses == 0 && o.GripOpens == 0 {
		o.GripCloses, o.GripOpens = others.GripCloses, others.GripOpens
	}
	o.peers = cmp.Or(o.peers, others.peers)
	if o.Watch == nil {
		o.Watch = others.Watch
	}
	return o
}

func within(what string, value, low, high float64) error {
	if value == 0 || low <= value && value <= high {
		return nil
	}
	return fmt.Errorf("%s must be from %v to %v, not %v", what, low, high, value)
}

func oneOf[T ~string](what string, value T, known ...T) error {
	if value == "" || slices.Contains(known, value) {
		return nil
	}
	names := make([]string, len(known))
	for i, name := range known {
		names[i] = string(name)
	}
	return fmt.Errorf("unknown %s %q: use one of %s", what, value, strings.Join(names, ", "))
}
