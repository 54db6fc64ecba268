package xrinput

import (
	"cmp"
	"fmt"
	"math"

	"github.com/heftsim/heft/xrinput/internal/clean"
	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/infer"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/units"
)

// Options settle what a log leaves open. The zero value takes each format's
// own conventions, and infers the rest where the data rules out every other reading. It lists each
// inference in the [Report]. Where the data cannot tell, opening fails with [ErrUnclear].
type Options struct {
	Axes       Axes
	LengthUnit LengthUnit
	TimeUnit   TimeUnit
	AngleUnit  AngleUnit       // of Euler angles and spins
	Quaternion QuaternionOrder // where its numbers have no names

	// Euler is the axes that Euler angles turn about, the outermost first. Unity's is "yxz".
	Euler string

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

	// SwingSpeed is what a swing must pass for GripPeaks, in m/s. The default is 3,
	// but in a log with trials the default takes each trial's best swing.
	SwingSpeed float64

	// IsTrial makes a log that names no trials count as one, so that its best swing is taken.
	// It is not promised, and may change in any release.
	IsTrial bool

	// Floor is the floor's height in the log, in metres. The default is 0, or
	// −1.6 for a foreign log whose origin is at eye level.
	Floor *float64

	// Align starts the head over the world's origin, facing −Z.
	Align bool

	// Watch, if set, is told of each single defect as it is found.
	Watch func(Defect)

	study *infer.Study // what logs with the same columns show, or nil
}

// Axes names a file's coordinate system. Besides the constants it may be "gltf", "blender", "opencv", or three
// letters for where +X, +Y and +Z point: r or l, u or d, b or f. OpenXR is "rub": right, up and back.
type Axes string

// The coordinate systems.
const (
	OpenXR Axes = "openxr" // right-handed, +Y up, −Z forward
	Unity  Axes = "unity"  // left-handed, +Y up, +Z forward
	Unreal Axes = "unreal" // left-handed, +Z up, +X forward
	ROS    Axes = "ros"    // right-handed, +Z up, +X forward
)

// LengthUnit names a file's unit of length. Besides the constants it may be "ft", or a number: the metres in one unit.
type LengthUnit string

// The units of length.
const (
	Metres      LengthUnit = "m"
	Centimetres LengthUnit = "cm"
	Millimetres LengthUnit = "mm"
	Inches      LengthUnit = "in"
)

// TimeUnit names a file's unit of time. Besides the constants it may be a number: the seconds in one unit.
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
	for _, e := range o.ownEntries() {
		if err := units.Check(e.Key, e.Values[0]); err != nil {
			return err
		}
	}
	for _, err := range []error{
		within("the rate", o.Rate, units.SlowestRate, units.FastestRate),
		within("the speed of a swing", o.SwingSpeed, 0.1, clean.ArmSpeed),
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
	if o.Floor != nil && !(math.Abs(*o.Floor) <= row.MaxDistance) {
		return fmt.Errorf("the floor must be a height in metres, within ±%g, not %v", row.MaxDistance, *o.Floor)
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
	o.Axes = cmp.Or(o.Axes, others.Axes)
	o.LengthUnit = cmp.Or(o.LengthUnit, others.LengthUnit)
	o.TimeUnit = cmp.Or(o.TimeUnit, others.TimeUnit)
	o.AngleUnit = cmp.Or(o.AngleUnit, others.AngleUnit)
	o.Quaternion = cmp.Or(o.Quaternion, others.Quaternion)
	o.Euler = cmp.Or(o.Euler, others.Euler)
	o.Rate = cmp.Or(o.Rate, others.Rate)
	o.Mapping = cmp.Or(o.Mapping, others.Mapping)
	o.Trial = cmp.Or(o.Trial, others.Trial)
	o.Grip = cmp.Or(o.Grip, others.Grip)
	o.SwingSpeed = cmp.Or(o.SwingSpeed, others.SwingSpeed)
	o.IsTrial = cmp.Or(o.IsTrial, others.IsTrial)
	o.Floor = cmp.Or(o.Floor, others.Floor)
	o.Align = cmp.Or(o.Align, others.Align)
	o.study = cmp.Or(o.study, others.study)
	if o.GripCloses == 0 && o.GripOpens == 0 {
		o.GripCloses, o.GripOpens = others.GripCloses, others.GripOpens
	}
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

// ownEntries returns what the options say in a mapping's words.
func (o Options) ownEntries() (m columns.Mapping) {
	add := func(key, value string) {
		if value != "" {
			m = append(m, columns.Entry{Key: key, Values: []string{value}})
		}
	}
	add(units.AxesKey, string(o.Axes))
	add(units.LengthKey, string(o.LengthUnit))
	add(units.TimeKey, string(o.TimeUnit))
	add(units.AngleKey, string(o.AngleUnit))
	add(units.QuaternionKey, string(o.Quaternion))
	add(units.EulerKey, o.Euler)
	add("closed_by", string(o.Grip))
	if o.Rate != 0 {
		add("rate", fmt.Sprint(o.Rate))
	}
	if o.Floor != nil {
		add("floor", fmt.Sprint(*o.Floor))
	}
	return m
}

// asMapping returns all that the user has said: the options, over their mapping.
func (o Options) asMapping() columns.Mapping {
	if o.Mapping == nil {
		return o.ownEntries()
	}
	return o.ownEntries().Over(o.Mapping.entries)
}
