package formats

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/logfile"
	"github.com/heftsim/heft/xrinput/internal/row"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// iwerInput is an entry of a recording's schema: one of WebXR's input sources.
type iwerInput struct {
	index                        float64
	hand                         int // −1 for neither
	hasGrip, hasHand, hasGamepad bool
}

// iwerDecoder reads what the ActionRecorder of Meta's WebXR emulator saves. A
// frame is [ms, the viewer's pose, inputs…], and an input is [index, its ray's
// pose, [its grip's pose], [joints], [buttons…, axes…]], less what its schema lacks.
type iwerDecoder struct {
	*logfile.Pass
	file   *logfile.File
	json   text.JSON
	inputs []iwerInput
}

// iwerRows reads a recording's schema, which may follow its frames, and returns what starts a pass over those.
func iwerRows(p *logfile.Pass, at logfile.Location) (func(*logfile.Pass) (row.Stream, error), error) {
	file, err := p.Open(at, text.NewDocument)
	if err != nil {
		return nil, err
	}
	schema := &iwerDecoder{Pass: p, file: file}
	return func(p *logfile.Pass) (row.Stream, error) {
		file, err := p.Open(at, text.NewDocument)
		return &iwerDecoder{Pass: p, file: file, inputs: schema.inputs}, err
	}, schema.readSchema()
}

func (d *iwerDecoder) readSchema() error {
	const mostInputs = 1024
	for {
		record, err := d.file.Next()
		switch {
		case errors.Is(err, io.EOF), err == nil && d.file.Path() != "schema" && len(d.inputs) > 0:
			return nil
		case err != nil:
			return d.file.Here().Fail(err)
		case len(d.inputs) == mostInputs:
			return d.file.Here().Fail(fmt.Errorf("the schema has more than the limit of %d inputs", mostInputs))
		case d.file.Path() != "schema":
			continue
		}
		input := iwerInput{hand: -1}
		d.json.Start(record)
		for i := range d.json.Items() {
			if i == 0 {
				input.index = d.json.Number()
			} else {
				d.readEntry(&input)
			}
		}
		if err := d.json.End(); err != nil {
			return d.file.Here().Fail(fmt.Errorf("in the schema: %w", err))
		}
		d.inputs = append(d.inputs, input)
	}
}

func (d *iwerDecoder) readEntry(input *iwerInput) {
	side := ""
	for key := range d.json.Keys() {
		switch string(key) {
		case "handedness":
			side = string(d.json.Text())
		case "hasGrip":
			input.hasGrip = d.json.Bool()
		case "hasHand":
			input.hasHand = d.json.Bool()
		case "hasGamepad":
			input.hasGamepad = d.json.Bool()
		case "profiles":
			for i := range d.json.Items() {
				if name := d.json.Text(); i == 0 && d.Headset == "" {
					d.Headset = row.Label(string(name))
				}
			}
		default:
			d.json.Skip()
		}
	}
	if input.hand = slices.Index(row.DeviceNames[:row.HandCount], side); input.hand < 0 && side != "none" {
		d.json.Fail(fmt.Errorf("the handedness is %s, but must be left, right or none", text.Quote(side)))
	}
}

func (d *iwerDecoder) Next(r *row.Row) error {
	record, err := d.file.Next()
	for err == nil && d.file.Path() != "frames" {
		record, err = d.file.Next()
	}
	if errors.Is(err, io.EOF) && d.file.Truncated() {
		err = text.ErrCutOff
	}
	if err != nil {
		return d.Stop(d.file, err)
	}
	r.Reset(d.file.Here())
	var v [8]float64
	count := 0
	d.json.Start(record)
	for i := range d.json.Items() {
		if count++; i < len(v) {
			v[i] = d.json.Number()
		} else {
			d.readInput(r)
		}
	}
	if count < len(v) {
		d.json.Fail(errors.New("expected a time and the viewer's pose"))
	}
	if err := d.json.End(); err != nil {
		return d.file.Here().Fail(fmt.Errorf("in the frame at %v ms: %w", v[0], err))
	}
	r.Time = v[0]
	r.Devices[row.Head].Pose, r.Devices[row.Head].Tracked = poseOf(v[1:]), true
	return nil
}

func poseOf(v []float64) geom.Pose {
	return geom.Pose{Position: geom.Vec3FromArray([3]float64(v)), Rotation: geom.QuatFromArray([4]float64(v[3:]))}
}

func (d *iwerDecoder) readInput(r *row.Row) {
	c := row.Device{At: r.At, Tracked: true}
	var v [8]float64
	var input iwerInput // each of its flags is cleared as that part is read
	hand := -1
	for i := range d.json.Items() {
		switch {
		case i == 0:
			input = d.input(d.json.Number())
		case i < len(v):
			v[i] = d.json.Number()
			c.Pose, hand = poseOf(v[1:]), input.hand
		case input.hasGrip:
			d.json.Numbers(v[1:])
			c.Aim, c.HasAim = c.Pose, true
			c.Pose = poseOf(v[1:])
			input.hasGrip = false
		case input.hasHand:
			d.json.Skip()
			input.hasHand = false
		case input.hasGamepad:
			d.readButtons(r, &c)
			input.hasGamepad = false
		default:
			d.json.Skip()
		}
	}
	if input.hasGrip || input.hasHand || input.hasGamepad {
		d.json.Fail(errors.New("an input has less than its schema says"))
	}
	if hand >= 0 {
		r.Devices[hand] = c
	}
}

func (d *iwerDecoder) input(index float64) iwerInput {
	for _, input := range d.inputs {
		if input.index == index {
			return input
		}
	}
	d.json.Fail(fmt.Errorf("input %v is not in the schema", index))
	return iwerInput{hand: -1}
}

// readButtons reads WebXR's standard gamepad: the trigger or a pinch, then the
// grip. A button is [pressed, touched, value], or null.
func (d *iwerDecoder) readButtons(r *row.Row, c *row.Device) {
	for i := range d.json.Items() {
		if i > 1 || !d.json.AtList() {
			d.json.Skip()
			continue
		}
		var button [3]float64
		d.json.Numbers(button[:])
		if value := geom.Clamp(button[2], 0, 1); i == 0 {
			c.Trigger, r.HasTrigger = value, true
		} else {
			c.Grip, r.HasGrip = value, true
		}
	}
}
