package xrinput

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput/internal/text"
)

// heftVersion is the version of heft's own format that is read and written.
const heftVersion = 1

func heftRecording(log location) *recording {
	return &recording{
		format: format{name: "heft", conventions: ownConventions},
		rows: func(p *pass) (stage, error) {
			file, err := p.openText(log, text.NewLines)
			if err != nil {
				return nil, err
			}
			return newHeftDecoder(p, file)
		},
	}
}

// heftDecoder reads heft's own format: JSON Lines, a header and then a frame a line.
type heftDecoder struct {
	*pass
	file    textFile
	json    text.JSON
	origin  geom.Pose
	trial   string
	unknown []string // keys that have been warned of

	live     bool // the lines are those of a [FrameDecoder]
	otherKey func(key, value []byte) error
}

var noLines = &text.Lines{}

func newHeftDecoder(p *pass, file textFile) (stage, error) {
	d := &heftDecoder{pass: p, file: file, origin: geom.At(geom.Vec3{})}
	line, err := file.Next()
	if err == nil {
		err = d.header(line)
	}
	if err != nil {
		return nil, file.fail(err)
	}
	return d, nil
}

func (d *heftDecoder) header(line []byte) error {
	const wanted = `a pose log has one JSON object a line, and the first is {"heft_log":1}`
	version, found := 0.0, false
	d.json.Start(line)
	for key := range d.json.Keys() {
		switch string(key) {
		case "heft_log":
			version, found = d.json.Number(), true
		case "device":
			d.device = label(string(d.json.Text()))
		default:
			d.json.Skip()
		}
	}
	switch err := d.json.End(); {
	case err != nil:
		return fmt.Errorf("%w: %s", err, wanted)
	case !found:
		return errors.New("no header: " + wanted)
	case version != heftVersion:
		return fmt.Errorf("the log has version %v, but this heft reads version %d", version, heftVersion)
	}
	return nil
}

func (d *heftDecoder) next(r *row) error {
	for range maxDropped {
		line, err := d.file.Next()
		isFrame := false
		if err == nil {
			isFrame, err = d.frame(line, r)
		}
		if errors.Is(err, io.EOF) && d.file.Truncated() || errors.Is(err, text.ErrUnfinished) && d.file.Unended {
			err = text.ErrCutOff
		}
		if err != nil {
			return d.stop(d.file, err)
		}
		if isFrame {
			return nil
		}
	}
	return d.file.fail(errNoFrames)
}

// frame parses a line, and reports whether it is a frame. It may be another
// header, where logs have been joined end to end.
func (d *heftDecoder) frame(line []byte, r *row) (bool, error) {
	r.start(d.file.here())
	timed := false
	d.json.Start(line)
	for key := range d.json.Keys() {
		switch string(key) {
		case "t":
			r.Time, timed = d.json.Number(), true
		case "head":
			d.readDevice(r, headDevice)
		case "left":
			d.readDevice(r, int(Left))
		case "right":
			d.readDevice(r, int(Right))
		case "origin":
			d.origin, _ = d.readPose()
		case "event":
			r.Event = d.readEvent()
		case "trial":
			d.trial = label(string(d.json.Text()))
		case "heft_log":
			d.origin, d.trial = geom.At(geom.Vec3{}), ""
			if d.live {
				return false, nil
			}
			return false, d.header(line)
		default:
			d.skip(key)
		}
	}
	r.Origin, r.trial = d.origin, d.trial
	if err := d.json.End(); err != nil {
		return false, err
	}
	if !timed {
		return false, errors.New(`the frame has no time "t"`)
	}
	return true, nil
}

func (d *heftDecoder) readDevice(r *row, device int) {
	var head Controller // whose buttons go nowhere
	c := &head
	if device != headDevice {
		c = &r.Hands[device]
	}
	*c = Controller{}
	c.Pose.Rotation.W, c.Valid, c.Tracked = 1, true, true
	placed, aimPlaced := false, false
	for key := range d.json.Keys() {
		switch string(key) {
		case "position":
			c.Pose.Position, placed = d.readVector(), true
		case "rotation":
			c.Pose.Rotation = d.readRotation()
		case "tracked":
			c.Tracked = d.json.Bool()
		case "jumped":
			c.Jumped = d.json.Bool()
		case "grip":
			c.Grip, r.hasGrip = d.readButton("grip"), true
		case "trigger":
			c.Trigger, r.hasTrigger = d.readButton("trigger"), true
		case "velocity":
			c.Velocity, c.HasVelocity = d.readVector(), true
		case "spin":
			c.Spin, c.HasSpin = d.readVector(), true
		case "throw_velocity":
			c.ThrowVelocity, c.HasThrowVelocity = d.readVector(), true
		case "aim":
			c.Aim, aimPlaced = d.readPose()
			c.HasAim = true
		default:
			d.skip(key)
		}
	}
	if c.Tracked && !placed {
		d.json.Fail(fmt.Errorf(`%s has no "position": give one, or "tracked":false`, deviceNames[device]))
	}
	if c.HasAim && !aimPlaced {
		c.Aim.Position = c.Pose.Position
	}
	if device == headDevice {
		r.Head = c.Device
	}
}

// readPose also reports whether the pose gave a position.
func (d *heftDecoder) readPose() (pose geom.Pose, placed bool) {
	pose.Rotation = geom.Identity()
	for key := range d.json.Keys() {
		switch string(key) {
		case "position":
			pose.Position, placed = d.readVector(), true
		case "rotation":
			pose.Rotation = d.readRotation()
		default:
			d.skip(key)
		}
	}
	return pose, placed
}

func (d *heftDecoder) readVector() geom.Vec3 {
	var v [3]float64
	d.json.Numbers(v[:])
	return geom.Vec3FromArray(v)
}

func (d *heftDecoder) readRotation() geom.Quat {
	var q [4]float64
	d.json.Numbers(q[:])
	return geom.QuatFromArray(q)
}

func (d *heftDecoder) readButton(name string) float64 {
	const slack = 0.01 // for a driver's rounding
	value := d.json.Number()
	if !d.live && (value < -slack || value > 1+slack) {
		d.json.Fail(fmt.Errorf("%s is %v, but a button runs from 0 to 1", name, value))
	}
	return geom.Clamp(value, 0, 1)
}

func (d *heftDecoder) readEvent() Event {
	name := d.json.Text()
	event := slices.Index(eventNames[:], string(name))
	if event < 0 {
		d.json.Fail(unknownEvent(name))
		return NoEvent
	}
	return Event(event)
}

func unknownEvent(name []byte) error {
	return fmt.Errorf("unknown event %s: use recenter, focus_lost or focus_gained", text.Quote(name))
}

// skip passes over a key that the format does not have. A game may log more
// than heft reads, but the key may also be misspelt, so it gets a warning.
func (d *heftDecoder) skip(key []byte) {
	const mostWarnings = 10
	value := d.json.Skip()
	if d.live && d.otherKey == nil {
		d.json.Fail(fmt.Errorf("unknown key %s", text.Quote(key)))
	} else if d.live {
		if err := d.otherKey(key, value); err != nil {
			d.json.Fail(err)
		}
	} else if len(d.unknown) < mostWarnings && !slices.Contains(d.unknown, string(key)) {
		d.unknown = append(d.unknown, string(key))
		d.warn(d.file.here(), "unknown key "+text.Quote(key)+": ignored")
	}
}
