// Package units knows the conventions that a log's numbers may follow, and converts from them.
package units

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// The keys of the conventions in a mapping. Each one's flag has a hyphen for the underscore.
const (
	AxesKey       = "axes"
	LengthKey     = "length_unit"
	TimeKey       = "time_unit"
	AngleKey      = "angle_unit"
	QuaternionKey = "quaternion"
	EulerKey      = "euler"
)

// Conventions are what a log's numbers mean, in a mapping's words. One that is "" is not known, or does not matter.
type Conventions struct {
	Axes        Axes
	Length      string
	Time        string
	Angle, Spin string
	Quaternion  string
	Euler       string // the axes that Euler angles turn about, the outermost first
}

// No headset gives fewer or more frames a second than these.
const (
	SlowestRate = 0.5
	FastestRate = 2000
)

var (
	perMetre  = map[string]float64{"m": 1, "cm": 100, "mm": 1000, "in": 1 / 0.0254, "ft": 1 / 0.3048}
	perSecond = map[string]float64{"s": 1, "ms": 1e3, "us": 1e6, "ns": 1e9, "ticks": 1e7}

	eulerOrders = []string{"xyz", "xzy", "yxz", "yzx", "zxy", "zyx"}

	choices = map[string][]string{
		LengthKey:     {"m", "cm", "mm", "in", "ft"},
		TimeKey:       {"s", "ms", "us", "ns", "ticks"},
		AngleKey:      {"deg", "rad"},
		QuaternionKey: {"xyzw", "wxyz"},
		EulerKey:      eulerOrders,
		"closed_by":   {"grip", "trigger", "peaks", "always", "release"},
		"relative_to": {"world", "rig", "head"},
		"lost":        {"level", "empty"},
	}
	subjects = map[string]string{QuaternionKey: "quaternion order", EulerKey: "order of Euler angles", "closed_by": "grip"}
)

// PerMetre returns how many of a unit make a metre. A unit may also be a number: its length in metres.
func PerMetre(unit string) float64 { return per(perMetre, unit) }

// PerSecond returns how many of a unit make a second. A unit may also be a number: its length in seconds.
func PerSecond(unit string) float64 { return per(perSecond, unit) }

func per(named map[string]float64, unit string) float64 {
	if size, ok := scale(unit); ok {
		return 1 / size
	}
	return cmp.Or(named[unit], 1)
}

func scale(unit string) (size float64, ok bool) {
	size, err := strconv.ParseFloat(unit, 64)
	return size, err == nil && 1e-12 <= size && size <= 1e6
}

// Check returns an error if a mapping's key takes one of a few words, and the value is none of them.
func Check(key, value string) error {
	known := choices[key]
	_, isScale := scale(value)
	other := ""
	switch key {
	case AxesKey:
		if _, ok := ParseAxes(value); ok {
			return nil
		}
		known, other = axesNames, ", or where +X, +Y and +Z point, such as rub for right, up and back"
	case LengthKey, TimeKey:
		if isScale {
			return nil
		}
		other = ", or a number: the unit's size in metres or seconds"
	}
	if known == nil || slices.Contains(known, value) {
		return nil
	}
	return fmt.Errorf("unknown %s %q: use one of %s%s", cmp.Or(subjects[key], Words(key)), value, strings.Join(known, ", "), other)
}

// Words returns a key as a message says it.
func Words(key string) string { return strings.ReplaceAll(key, "_", " ") }

// Flag returns a key as the command line spells it.
func Flag(key string) string { return "--" + strings.ReplaceAll(key, "_", "-") }
