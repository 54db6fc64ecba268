package xrinput

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/formats"
	"github.com/heftsim/heft/xrinput/internal/row"
)

// Writer writes a pose log in heft's format, with every number in full. Each
// frame is one write, so give it a buffered stream, or a gzip.Writer.
type Writer struct {
	// OmitGrip leaves the grip out. It is for a log that has no grip button, so
	// that whoever reads the copy can still choose what closes a hand.
	OmitGrip bool

	// Trial names the trial of the frames from now on, if it is not "".
	Trial string

	// Converted marks the log as a copy of another, which `heft convert` may replace.
	// It must be set before the first frame.
	Converted bool

	headset string
	headed  bool   // the header, which goes with the first frame, has been written
	trial   string // as last written
	out     io.Writer
	line    []byte
	origin  geom.Pose
	finite  bool
}

// NewWriter returns a writer of one log. The device is the headset's name, or "".
func NewWriter(out io.Writer, device string) *Writer {
	return &Writer{out: out, headset: device, origin: geom.At(geom.Vec3{})}
}

func (w *Writer) header() {
	header, _ := json.Marshal(struct { // cannot fail: plain values
		Version   int    `json:"heft_log"`
		Device    string `json:"device,omitempty"`
		Converted bool   `json:"converted,omitempty"`
	}{formats.HeftVersion, w.headset, w.Converted})
	w.text(string(header), "\n")
}

// Write writes a frame. It refuses one with a number that is not finite.
func (w *Writer) Write(f *Frame) error {
	w.line = w.line[:0]
	if !w.headed {
		w.header()
	}
	w.finite = true
	w.numbers(`{"t":`, f.Time)
	origin := f.PlaySpace()
	if origin != w.origin {
		w.pose(`,"origin":{`, origin)
		w.text("}")
	}
	if f.Head.HasPose() {
		w.device("head", &f.Head)
		w.text("}")
	}
	for hand := range f.Hands {
		if f.Hands[hand].HasPose() {
			w.controller(row.DeviceNames[hand], &f.Hands[hand])
		}
	}
	if name := f.Event.String(); name != "" {
		w.text(`,"event":"`, name, `"`)
	}
	if w.Trial != w.trial {
		name, _ := json.Marshal(w.Trial) // cannot fail: a string
		w.text(`,"trial":`, string(name))
	}
	w.text("}\n")
	if !w.finite {
		return fmt.Errorf("the frame at %v s has a number that is not finite", f.Time)
	}
	_, err := w.out.Write(w.line)
	w.headed = true
	w.origin = origin
	w.trial = w.Trial
	return err
}

// WriteAll writes every frame that a source has left.
func (w *Writer) WriteAll(source Source) error {
	for {
		f, err := source.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = w.Write(&f)
		}
		if err != nil {
			return err
		}
	}
}

func (w *Writer) controller(name string, c *Controller) {
	w.device(name, &c.Device)
	if c.HasAim {
		w.pose(`,"aim":{`, c.Aim)
		w.text("}")
	}
	if !w.OmitGrip {
		w.numbers(`,"grip":`, c.Grip) // even at 0, or a reader would invent grips
	}
	if c.HasThrowVelocity {
		w.vector(`,"throw_velocity":[`, c.ThrowVelocity)
	}
	if c.Trigger != 0 {
		w.numbers(`,"trigger":`, c.Trigger)
	}
	w.text("}")
}

// device leaves its object open.
func (w *Writer) device(name string, d *Device) {
	w.text(`,"`, name)
	w.pose(`":{`, d.Pose)
	if d.Inferred {
		w.text(`,"inferred":true`)
	}
	if d.Jumped {
		w.text(`,"jumped":true`)
	}
	if d.HasVelocity {
		w.vector(`,"velocity":[`, d.Velocity)
	}
	if d.HasSpin {
		w.vector(`,"spin":[`, d.Spin)
	}
}

func (w *Writer) pose(prefix string, p geom.Pose) {
	w.text(prefix)
	w.vector(`"position":[`, p.Position)
	w.numbers(`,"rotation":[`, p.Rotation.X, p.Rotation.Y, p.Rotation.Z, p.Rotation.W)
	w.text("]")
}

func (w *Writer) vector(prefix string, v geom.Vec3) {
	w.numbers(prefix, v.X, v.Y, v.Z)
	w.text("]")
}

func (w *Writer) numbers(prefix string, values ...float64) {
	for _, value := range values {
		w.finite = w.finite && geom.IsFinite(value)
		w.line = strconv.AppendFloat(append(w.line, prefix...), value, 'g', -1, 64)
		prefix = ","
	}
}

func (w *Writer) text(pieces ...string) {
	for _, piece := range pieces {
		w.line = append(w.line, piece...)
	}
}
