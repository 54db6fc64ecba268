package xrinput

import (
	"fmt"

	"github.com/heftsim/heft/xrinput/internal/row"
)

// Report describes a log: what it holds, and what was guessed or repaired.
type Report struct {
	File   string `json:"file"`
	Format string `json:"format"`           // such as "heft", "table" or "bsor"
	Device string `json:"device,omitempty"` // the headset, if the log names it

	Frames   int     `json:"frames"`
	Duration float64 `json:"duration"` // seconds from the first frame to the last
	Rate     float64 `json:"rate"`     // frames a second, from the median interval
	Trials   int     `json:"trials,omitempty"`

	Grip  GripSource   `json:"grip"` // what closed the hands
	Head  DeviceReport `json:"head"`
	Left  DeviceReport `json:"left"`
	Right DeviceReport `json:"right"`

	// Guesses has a sentence for each convention that no option settled.
	Guesses []string `json:"guesses"`

	// Defects are the faults of recording, in the order that they first showed.
	Defects []Defect `json:"defects"`

	// Warnings has a sentence for each of Defects, and for anything else that
	// a user should know.
	Warnings []string `json:"warnings"`
}

// DeviceReport counts one device's frames.
type DeviceReport struct {
	Tracked   int `json:"tracked"`
	Untracked int `json:"untracked"`
	Grips     int `json:"grips"` // times that a hand closed

	// MostGrip and MostTrigger are the highest values of the log's own buttons.
	MostGrip    float64 `json:"most_grip,omitempty"`
	MostTrigger float64 `json:"most_trigger,omitempty"`
}

// Defect is one kind of fault in one device, with the place where it first showed.
type Defect struct {
	Kind   DefectKind `json:"kind"`
	Device string     `json:"device,omitempty"` // "head", "left", "right", or "" for a whole frame
	Count  int        `json:"count"`
	File   string     `json:"file"`
	Line   int        `json:"line"` // in a binary file, the frame's number from 1
	Time   float64    `json:"t"`
}

func defectOf(d row.Defect) Defect {
	return Defect{Kind: DefectKind(d.Kind), Device: d.Device, Count: d.Count, File: d.At.File, Line: d.At.Line, Time: d.Time}
}

// DefectKind names a fault of recording.
type DefectKind string

// The kinds of defect. docs/pose-logs.md says how each is found.
const (
	Placeholder   DefectKind = row.Placeholder
	ZeroRotation  DefectKind = row.ZeroRotation
	Incomplete    DefectKind = row.Incomplete
	HeldWhileLost DefectKind = row.HeldWhileLost
	NotUnit       DefectKind = row.NotUnit
	OutOfReach    DefectKind = row.OutOfReach
	Frozen        DefectKind = row.Frozen
	Outlier       DefectKind = row.Outlier
	Jump          DefectKind = row.Jump
	Glide         DefectKind = row.Glide
	Twitch        DefectKind = row.Twitch
	DuplicateTime DefectKind = row.DuplicateTime
	OutOfOrder    DefectKind = row.OutOfOrder
	ClockRestart  DefectKind = row.ClockRestart
	Gap           DefectKind = row.Gap
	CutOff        DefectKind = row.CutOff
)

// defectWords has, for each kind, its name for one and for several, and its remedy.
var defectWords = map[DefectKind][3]string{
	Placeholder:   {"placeholder pose", "placeholder poses", "read as untracked"},
	ZeroRotation:  {"zero quaternion", "zero quaternions", "read as untracked"},
	Incomplete:    {"pose with empty cells", "poses with empty cells", "read as untracked"},
	HeldWhileLost: {"frame of holding while untracked", "frames of holding while untracked", "the grip keeps its last value"},
	NotUnit:       {"quaternion not of length 1", "quaternions not of length 1", "scaled"},
	OutOfReach:    {"pose out of an arm's reach", "poses out of an arm's reach", "not read as motion"},
	Frozen:        {"frozen pose", "frozen poses", "not read as motion"},
	Outlier:       {"stray pose", "stray poses", "moved back onto the path"},
	Jump:          {"jump", "jumps", "not read as motion"},
	Glide:         {"frame of gliding after a loss or jump", "frames of gliding after a loss or jump", "not read as motion"},
	Twitch:        {"twitch of the tracker", "twitches of the tracker", "not read as motion"},
	DuplicateTime: {"duplicate time", "duplicate times", "dropped"},
	OutOfOrder:    {"row out of order", "rows out of order", "dropped"},
	ClockRestart:  {"restart of the clock", "restarts of the clock", "played on in file order, as after a recenter"},
	Gap:           {"gap in time", "gaps in time", "kept"},
	CutOff:        {"cut-off last line", "cut-off last lines", "read up to there"},
}

// String returns a sentence with the place, the fault and what was done about it.
func (d Defect) String() string {
	words := defectWords[d.Kind]
	subject := ""
	if d.Device != "" {
		subject = d.Device + ": "
	}
	at := row.Place{File: d.File, Line: d.Line}
	if d.Count == 1 {
		return fmt.Sprintf("%s: %s1 %s at %.2f s: %s", at, subject, words[0], d.Time, words[2])
	}
	return fmt.Sprintf("%s: %s%d %s, the first here at %.2f s: %s", at, subject, d.Count, words[1], d.Time, words[2])
}
