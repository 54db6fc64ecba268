package xrinput

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/table"
)

// CSVWriter writes a pose log as a plain table, a row a frame, with every number
// in full. It holds all that a [Writer] does, and reads back as the same frames.
type CSVWriter struct {
	// OmitGrip, Converted and Trial are as in [Writer]. Only Trial may change after the first frame.
	OmitGrip  bool
	Converted bool
	Trial     string

	out    *csv.Writer
	device string
	names  []string // collected with the first row
	cells  []string
	headed bool
	finite bool
}

// NewCSVWriter returns a writer of one log. The device is the headset's name, or "".
func NewCSVWriter(out io.Writer, device string) *CSVWriter {
	return &CSVWriter{out: csv.NewWriter(out), device: device}
}

// Write writes a frame. It refuses one with a number that is not finite.
func (w *CSVWriter) Write(f *Frame) error {
	w.names, w.cells = w.names[:0], w.cells[:0]
	w.finite = true
	w.numbers("", table.OwnClock, true, f.Time)
	w.writeDevice("head_", &f.Head)
	for hand, prefix := range [...]string{"left_", "right_"} {
		c := &f.Hands[hand]
		w.writeDevice(prefix, &c.Device)
		if !w.OmitGrip {
			w.numbers(prefix, "grip", c.HasPose(), c.Grip)
		}
		w.numbers(prefix, "trigger", c.HasPose(), c.Trigger)
		w.pose(prefix, "aim_", c.HasPose() && c.HasAim, c.Aim)
		w.numbers(prefix, "throw_velocity", c.HasPose() && c.HasThrowVelocity, c.ThrowVelocity.X, c.ThrowVelocity.Y, c.ThrowVelocity.Z)
	}
	w.pose("origin_", "", true, f.PlaySpace())
	w.text("event", f.Event.String())
	w.text("trial", w.Trial)
	w.text("headset_name", w.device)
	if w.Converted {
		w.numbers("", "converted", !w.headed, 1)
	}
	if !w.finite {
		return fmt.Errorf("the frame at %v s has a number that is not finite", f.Time)
	}
	rows := [][]string{w.names, w.cells}
	if w.headed {
		rows = rows[1:]
	}
	w.headed, w.device = true, ""
	return w.out.WriteAll(rows)
}

func (w *CSVWriter) writeDevice(prefix string, d *Device) {
	w.pose(prefix, "", d.HasPose(), d.Pose)
	w.numbers(prefix, "inferred", d.Inferred, 1)
	w.numbers(prefix, "jumped", d.HasPose() && d.Jumped, 1)
	w.numbers(prefix, "velocity", d.HasPose() && d.HasVelocity, d.Velocity.X, d.Velocity.Y, d.Velocity.Z)
	w.numbers(prefix, "spin", d.HasPose() && d.HasSpin, d.Spin.X, d.Spin.Y, d.Spin.Z)
}

func (w *CSVWriter) pose(prefix, kind string, given bool, p geom.Pose) {
	w.numbers(prefix, kind+"position", given, p.Position.X, p.Position.Y, p.Position.Z)
	w.numbers(prefix, kind+"rotation", given, p.Rotation.X, p.Rotation.Y, p.Rotation.Z, p.Rotation.W)
}

func (w *CSVWriter) numbers(prefix, name string, given bool, values ...float64) {
	for i, value := range values {
		if !w.headed && len(values) > 1 {
			w.names = append(w.names, prefix+name+"_"+"xyzw"[i:i+1])
		} else if !w.headed {
			w.names = append(w.names, prefix+name)
		}
		cell := ""
		if given {
			cell, w.finite = strconv.FormatFloat(value, 'g', -1, 64), w.finite && geom.IsFinite(value)
		}
		w.cells = append(w.cells, cell)
	}
}

func (w *CSVWriter) text(name, value string) {
	w.names, w.cells = append(w.names, name), append(w.cells, guard(value))
}

// guard puts an apostrophe in front of a text that a spreadsheet would take for
// a formula, even after it has trimmed it.
func guard(text string) string {
	if text != "" && (strings.ContainsAny(text[:1], "=+-@'") || strings.TrimSpace(text) != text) {
		return "'" + text
	}
	return text
}
