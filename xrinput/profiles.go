package xrinput

import (
	"regexp"
	"slices"

	"github.com/heftsim/heft/xrinput/internal/columns"
)

// profile is what is known of the tables of some study or tool. All are read by
// the one table reader; a profile only gives it a name and spares it guesses.
type profile struct {
	marks  []string // columns that its first table has
	folder bool     // one table a device
	clock  string
	format format

	// loose says that other people's tables have these columns too, so the data may overrule its axes.
	loose bool
}

func recorded(name string, axes Axes, length LengthUnit, time TimeUnit) format {
	f := format{name: name, conventions: conventions{axes: axes, length: length, time: time}, foreign: true, placeholders: placeholders{zero: true}}
	if axes == Unity {
		f.angle = Degrees
	}
	return f
}

func onRig(f format, grip GripSource) format {
	f.placeholders.always, f.grip = true, grip
	return f
}

var profiles = []profile{
	{marks: []string{csvClock}, clock: csvClock, format: format{name: "heft-csv", conventions: ownConventions}},
	{
		marks: []string{"timeStampNs", "gameTime", "posX", "rotX"}, folder: true, clock: "timeStampNs", // gameTime stays 0 at first
		format: onRig(recorded("cafe", Unity, Metres, Nanoseconds), GripButton),
	},
	{
		marks: []string{"Timestamp(ns)", "GameTime"}, folder: true, clock: "GameTime", // each file has nanoseconds of its own
		format: onRig(recorded("queue", Unity, Metres, Seconds), ""),
	},
	{
		marks: []string{"unix_time", "ovr_timestamp", "pos_x", "rot_w"}, folder: true, clock: "ovr_timestamp",
		format: recorded("questrealitycapture", Unity, Metres, Seconds),
	},
	{
		marks: []string{"time", "LeftTouchPosX", "RightHandTrigger", "HeadOrientationW"}, clock: "time",
		format: recorded("questset", OpenXR, Metres, Seconds),
	},
	{ // The catalogue's notes name other axes, but its tables have these.
		marks: []string{"delta_time_ms", "right_hand_pos_x", "right_hand_rot_w"}, clock: "delta_time_ms", loose: true,
		format: recorded("catalogue", OpenXR, Centimetres, Milliseconds),
	},
	{
		marks: []string{"t", "object", "x", "y", "z", "pitch", "yaw", "roll"}, clock: "t", loose: true,
		format: recorded("gestures", Unity, Metres, Seconds),
	},
}

// uxfName matches the end of a tracker table's name in the Unity Experiment Framework, and its trial.
var uxfName = regexp.MustCompile(`(?i)_T(\d{3,})$`)

func profileOf(set *tableSet) profile {
	first := set.plans[0]
	hasAll := func(names ...string) bool {
		return !slices.ContainsFunc(names, func(name string) bool { return columns.Index(first.names, name) < 0 })
	}
	if uxfName.MatchString(stemOf(first.header.file)) && hasAll("time", "pos_x", "rot_x") {
		return profile{marks: []string{}, clock: "time", format: recorded("uxf", Unity, Metres, Seconds)}
	}
	for _, p := range profiles {
		if hasAll(p.marks...) && (!p.folder || first.deviceColumn == "" && (first.layout.Named() <= 1 || len(set.plans) > 1)) {
			return p
		}
	}
	if first.files[0].kind != delimitedFile {
		return profile{format: recorded("json", "", "", "")}
	}
	return profile{format: recorded("table", "", "", "")}
}
