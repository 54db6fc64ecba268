package row

import (
	"fmt"
	"strings"
)

// The kinds of defect. docs/pose-logs.md says how each is found.
const (
	Placeholder   = "placeholder"
	ZeroRotation  = "zero_rotation"
	Incomplete    = "incomplete"
	HeldWhileLost = "held_while_lost"
	NotUnit       = "not_unit"
	OutOfReach    = "out_of_reach"
	Frozen        = "frozen"
	Outlier       = "outlier"
	Jump          = "jump"
	Glide         = "glide"
	Twitch        = "twitch"
	DuplicateTime = "duplicate_time"
	OutOfOrder    = "out_of_order"
	ClockRestart  = "clock_restart"
	Gap           = "gap"
	CutOff        = "cut_off"
)

// Defect counts one kind of fault in one device, and has the place and time of the first.
type Defect struct {
	Kind, Device string
	Count        int
	At           Place
	Time         float64
}

// Findings is what the stages have learnt in one pass over a log.
type Findings struct {
	Headset  string
	Now      float64      // the time of the latest row, in seconds
	Watch    func(Defect) // if set, it is told of each single defect
	Defects  []Defect
	Guesses  []string
	Warnings []string

	// Ignored has the first few names of devices whose rows were passed over.
	Ignored []string
}

// Note counts a defect. The device is "" for a fault of the whole row.
func (f *Findings) Note(kind, device string, at Place, time float64) {
	found := Defect{Kind: kind, Device: device, Count: 1, At: at, Time: time}
	if f.Watch != nil {
		f.Watch(found)
	}
	for i := range f.Defects {
		// Each file that is cut off gets an entry of its own.
		if d := &f.Defects[i]; d.Kind == kind && d.Device == device && (kind != CutOff || d.At.File == at.File) {
			d.Count++
			return
		}
	}
	f.Defects = append(f.Defects, found)
}

// Guess records a choice that the user did not make, with its reason.
func (f *Findings) Guess(format string, args ...any) {
	f.Guesses = append(f.Guesses, fmt.Sprintf(format, args...))
}

// Warn records something else that the user should know.
func (f *Findings) Warn(at Place, format string, args ...any) {
	f.Warnings = append(f.Warnings, at.Errorf(format, args...).Error())
}

// Label bounds and trims a name that a log gives, and makes it valid UTF-8.
func Label(name string) string {
	return strings.TrimSpace(strings.ToValidUTF8(name[:min(len(name), MaxLabel)], "\ufffd"))
}
