package xrinput

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// Options settle what a log leaves open. The zero value takes each format's
// own conventions and lists every guess in the [Report].
type Options struct {
	Axes       Axes
	LengthUnit LengthUnit
	TimeUnit   TimeUnit

	// Grip is what closes a hand. The default is the log's grip, else its
	// trigger, else GripPeaks.
	Grip GripSource

	// Floor is the floor's height in the log, in metres. The default is 0, or
	// −1.6 for a foreign log whose origin is at eye level.
	Floor *float64

	// Align starts the head over the world's origin, facing −Z.
	Align bool
}

// Axes names a file's coordinate system.
type Axes string

// The coordinate systems.
const (
	OpenXR Axes = "openxr" // right-handed, +Y up, −Z forward
	Unity  Axes = "unity"  // left-handed, +Y up, +Z forward
	Unreal Axes = "unreal" // left-handed, +Z up, +X forward
)

// LengthUnit names a file's unit of length.
type LengthUnit string

// The units of length.
const (
	Metres      LengthUnit = "m"
	Centimetres LengthUnit = "cm"
	Millimetres LengthUnit = "mm"
)

// TimeUnit names a file's unit of time.
type TimeUnit string

// The units of time.
const (
	Seconds      TimeUnit = "s"
	Milliseconds TimeUnit = "ms"
	Microseconds TimeUnit = "us"
	Nanoseconds  TimeUnit = "ns"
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
	// that ends its fastest move, if that is over 3 m/s.
	GripPeaks GripSource = "peaks"
)

// Validate reports the first option that has no meaning.
func (o Options) Validate() error {
	for _, err := range []error{
		oneOf("axes", o.Axes, OpenXR, Unity, Unreal),
		oneOf("length unit", o.LengthUnit, Metres, Centimetres, Millimetres),
		oneOf("time unit", o.TimeUnit, Seconds, Milliseconds, Microseconds, Nanoseconds),
		oneOf("grip", o.Grip, GripButton, GripTrigger, GripPeaks, GripAlways),
	} {
		if err != nil {
			return err
		}
	}
	if o.Floor != nil && !(math.Abs(*o.Floor) <= maxDistance) {
		return fmt.Errorf("the floor must be a height in metres, within ±%g, not %v", maxDistance, *o.Floor)
	}
	return nil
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
