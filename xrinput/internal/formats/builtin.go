package formats

import (
	"regexp"
	"slices"
	"strings"

	"github.com/heftsim/heft/xrinput/internal/columns"
	"github.com/heftsim/heft/xrinput/internal/table"
	"github.com/heftsim/heft/xrinput/internal/units"
)

// Format is what is known of the logs of some tool or study.
type Format struct {
	Name string

	// Own says that heft defines the format, so nothing is guessed about it. Scripted says that
	// its poses need not be a person's, and may start, stop and turn at once.
	Own, Scripted bool

	// Loose says that other people's logs look the same, so the data may contradict the mapping.
	Loose bool

	// PossibleAxes is set if the format leaves the axes open between a few.
	PossibleAxes []units.Axes

	mapping string

	// A table is known by the start of its text, or else by some of its columns.
	start     *regexp.Regexp
	title     *regexp.Regexp // its named groups are further keys of the mapping
	columns   string
	perDevice bool // it has a file for each device
}

const (
	openXRMetres = "axes: openxr\nlength_unit: m\n"
	unityMetres  = "axes: unity\nlength_unit: m\nangle_unit: deg\n"
	tumColumns   = "header: [time, x, y, z, qx, qy, qz, qw]\nlength_unit: m\ntime_unit: s\n"
	tumRow       = `([-+.\deE]+ +){7}[-+.\deE]+ *[\r\n]`
)

var (
	heft = Format{Name: "heft", Own: true, Scripted: true, mapping: openXRMetres + "time_unit: s"}
	bsor = Format{Name: "bsor", mapping: unityMetres + "time_unit: s"}
	iwer = Format{Name: "iwer", Scripted: true, mapping: openXRMetres + "time_unit: ms"}
	uxf  = Format{Name: "uxf", columns: "time pos_x rot_x", mapping: unityMetres + "time: time\ntime_unit: s"}

	anyTable = Format{Name: "table"}
	anyJSON  = Format{Name: "json"}
)

var byStart = []Format{
	{ // The motion capture component of A-Frame takes button 1 for the trigger, as it is on a Vive.
		Name: "aframe",
		start: regexp.MustCompile(`"poses"\s*:\s*\[\s*\{(\s*("(position|rotation)"\s*:\s*\{[^}w]*\}|"timestamp"\s*:[^,}]+)\s*,?){3}\s*\}|` +
			`"events"\s*:\s*\[\s*\{[^\]]*"detail"[^\]]*"button(down|up|changed)"`),
		mapping: openXRMetres + `time_unit: ms
angle_unit: deg
euler: yxz
events: events
trigger: name=buttondown and detail.id=1 until name=buttonup and detail.id=1`,
	},
	{ // OptiTrack's Motive has the assets' names in line 4, and then the quantities and their axes.
		Name:    "motive",
		start:   regexp.MustCompile(`^"?Format Version"?[,;\t]`),
		title:   regexp.MustCompile(`Rotation Type\W+(?P<euler>[XYZ]{3})|Length Units\W+(?P<length_unit>\w+)`),
		mapping: "header_rows: [4, -2, -1]\naxes: openxr\ntime_unit: s\nangle_unit: deg",
	},
	{ // The TUM RGB-D benchmark's own files come from a motion capture system with +Z up.
		Name:    "tum",
		start:   regexp.MustCompile(`^# ground truth trajectory\s+(#.*\s+)*# timestamp tx ty tz qx qy qz qw\s`),
		mapping: tumColumns + "axes: ros",
	},
	{ // The format itself is right-handed, but does not say which axis is up.
		Name:         "tum",
		start:        regexp.MustCompile(`^((#.*\s+)*# ?time\w* tx ty tz qx qy qz qw\s+)?` + tumRow),
		mapping:      tumColumns,
		PossibleAxes: []units.Axes{units.OpenXR, units.ROS, units.OpenCV},
	},
	{ // These are words of the WebXR API, whose poses are in OpenXR's axes.
		Name:    "webxr",
		start:   regexp.MustCompile(`(?is)^[\[{].*("(emulated_?position|input_?sources|target_?ray\w*|grip_?space)"\s*:|"orientation".*"(gamepad|buttons)"\s*:|"(gamepad|buttons)"\s*:.*"orientation")`),
		mapping: openXRMetres + "quaternion: xyzw",
		Loose:   true,
	},
}

var byColumns = []Format{
	{Name: "heft-csv", Own: true, Scripted: true, columns: table.OwnClock, mapping: openXRMetres + "time_unit: s\ntime: " + table.OwnClock},
	{ // Its gameTime stays 0 at first, and it has no table of grabs if nothing was picked up.
		Name: "cafe", perDevice: true, columns: "timeStampNs gameTime posX rotX",
		mapping: unityMetres + "time: timeStampNs\ntime_unit: ns\nlost: level\nclosed_by: grip",
	},
	{ // Each of its files has nanoseconds of its own.
		Name: "queue", perDevice: true, columns: "Timestamp(ns) GameTime",
		mapping: unityMetres + "time: GameTime\ntime_unit: s\nlost: level",
	},
	{
		Name: "questrealitycapture", perDevice: true, columns: "unix_time ovr_timestamp pos_x rot_w",
		mapping: unityMetres + "time: ovr_timestamp\ntime_unit: s",
	},
	{
		Name: "questset", columns: "time LeftTouchPosX RightHandTrigger HeadOrientationW",
		mapping: openXRMetres + "time: time\ntime_unit: s",
	},
	{ // The catalogue's notes name other axes, but its tables have these.
		Name: "catalogue", Loose: true, columns: "delta_time_ms right_hand_pos_x right_hand_rot_w",
		mapping: "axes: openxr\nlength_unit: cm\ntime: delta_time_ms\ntime_unit: ms\nlost: empty",
	},
	{
		Name: "gestures", Loose: true, columns: "t object x y z pitch yaw roll",
		mapping: unityMetres + "time: t\ntime_unit: s",
	},
}

// HasKnownColumns reports whether the format says what all of a table's columns mean.
func (f *Format) HasKnownColumns() bool { return f.mapping != "" && (!f.Loose || f.columns != "") }

func formatByColumns(tables *table.Set) *Format {
	matches := func(f Format) bool {
		lacks := func(name string) bool { return columns.Index(tables.Names(), name) < 0 }
		return !slices.ContainsFunc(strings.Fields(f.columns), lacks) && (!f.perDevice || tables.HasFilePerDevice())
	}
	switch i := slices.IndexFunc(byColumns, matches); {
	case table.IsUXFName(tables.FirstFile()) && matches(uxf):
		return &uxf
	case i >= 0:
		return &byColumns[i]
	case tables.IsJSON():
		return &anyJSON
	}
	return &anyTable
}

var unitWords = strings.NewReplacer("Millimeters", "mm", "Centimeters", "cm", "Meters", "m")

// fromTitle returns the keys that a file's first lines give. One that makes no sense is left to be inferred.
func (f *Format) fromTitle(start []byte) (m columns.Mapping) {
	if f.title == nil {
		return nil
	}
	for _, found := range f.title.FindAllSubmatch(start, -1) {
		for i, key := range f.title.SubexpNames() {
			m = m.Over(builtIn(key + ": " + unitWords.Replace(string(found[i]))))
		}
	}
	return m
}

// builtIn returns a format's mapping, or nil if the text is none.
func builtIn(text string) columns.Mapping {
	m, _ := columns.ReadMapping(strings.NewReader(text), "")
	for i := range m {
		m[i].BuiltIn = true
	}
	return m
}
