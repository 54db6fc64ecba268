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

// HeftVersion is the version of heft's own format that is read and written.
const HeftVersion = 1

// heftStream reads a log in heft's own format: JSON Lines, with a header and then a frame on each line.
type heftStream struct {
	*logfile.Pass
	file    *logfile.File
	parser  FrameParser
	unknown []string // keys that have been warned of
}

func newHeftStream(p *logfile.Pass, at logfile.Location) (row.Stream, error) {
	file, err := p.Open(at, text.NewLines)
	if err != nil {
		return nil, err
	}
	s := &heftStream{Pass: p, file: file}
	s.parser.OtherKey = s.warnOfKey
	line, err := file.Next()
	if err == nil {
		err = s.readHeader(line)
	}
	if err != nil {
		return nil, file.Here().Fail(err)
	}
	return s, nil
}

func (s *heftStream) readHeader(line []byte) error {
	const wanted = `a pose log has one JSON object a line, and the first is {"heft_log":1}`
	s.parser.Origin, s.parser.Trial = geom.At(geom.Vec3{}), ""
	version, found := 0.0, false
	var header text.JSON
	header.Start(line)
	for key := range header.Keys() {
		switch string(key) {
		case "heft_log":
			version, found = header.Number(), true
		case "device":
			s.Headset = row.Label(string(header.Text()))
		default:
			header.Skip()
		}
	}
	switch err := header.End(); {
	case err != nil:
		return fmt.Errorf("%w: %s", err, wanted)
	case !found:
		return errors.New("no header: " + wanted)
	case version != HeftVersion:
		return fmt.Errorf("the log has version %v, but this heft reads version %d", version, HeftVersion)
	}
	return nil
}

func (s *heftStream) Next(r *row.Row) error {
	for range row.MaxDropped {
		line, err := s.file.Next()
		if err == nil {
			r.Reset(s.file.Here())
			if err = s.parser.Parse(line, r); err == nil {
				return nil
			}
		}
		if errors.Is(err, errHeader) { // logs have been joined end to end
			err = s.readHeader(line)
		}
		if errors.Is(err, io.EOF) && s.file.Truncated() || errors.Is(err, text.ErrUnfinished) && s.file.Unended {
			err = text.ErrCutOff
		}
		if err != nil {
			return s.Stop(s.file, err)
		}
	}
	return s.file.Here().Fail(row.ErrNoFrames)
}

// warnOfKey passes over a key that the format does not have. A game may log more
// than heft reads, but the key may also be misspelt.
func (s *heftStream) warnOfKey(key, _ []byte) error {
	const mostWarnings = 10
	if len(s.unknown) < mostWarnings && !slices.Contains(s.unknown, string(key)) {
		s.unknown = append(s.unknown, string(key))
		s.Warn(s.file.Here(), "unknown key %s: ignored", text.Quote(key))
	}
	return nil
}

var errHeader = errors.New("this is a log's header, and not a frame")

// FrameParser parses one frame of heft's format. It is the only place where a frame is decoded from JSON.
type FrameParser struct {
	// OtherKey is given each key that the format does not have, with its value. If it is nil, such a key is an error.
	OtherKey func(key, value []byte) error

	// ClampButtons takes a button outside 0 to 1 to the nearer end, where it would otherwise be an error.
	ClampButtons bool

	// Origin and Trial hold for each frame until one changes them.
	Origin geom.Pose
	Trial  string

	json text.JSON
}

// Parse reads a JSON object into an empty row.
func (p *FrameParser) Parse(object []byte, r *row.Row) error {
	hasTime := false
	p.json.Start(object)
	for key := range p.json.Keys() {
		switch string(key) {
		case "t":
			r.Time, hasTime = p.json.Number(), true
		case "head":
			p.readDevice(r, row.Head)
		case "left":
			p.readDevice(r, row.Left)
		case "right":
			p.readDevice(r, row.Right)
		case "origin":
			p.Origin, _ = p.readPose()
		case "event":
			var err error
			if r.Event, err = row.ParseEvent(p.json.Text()); err != nil {
				p.json.Fail(err)
			}
		case "trial":
			p.Trial = row.Label(string(p.json.Text()))
		case "heft_log":
			return errHeader
		default:
			p.readOther(key)
		}
	}
	r.Origin, r.Trial = p.Origin, p.Trial
	if err := p.json.End(); err != nil || hasTime {
		return err
	}
	return errors.New(`the frame has no time "t"`)
}

func (p *FrameParser) readDevice(r *row.Row, device int) {
	d := &r.Devices[device]
	d.Pose.Rotation, d.Tracked = geom.Identity(), true
	hasPosition, aimHasPosition := false, false
	for key := range p.json.Keys() {
		switch string(key) {
		case "position":
			d.Pose.Position, hasPosition = p.readVector(), true
		case "rotation":
			d.Pose.Rotation = p.readRotation()
		case "tracked":
			d.Tracked = p.json.Bool()
		case "inferred":
			d.Inferred = p.json.Bool()
		case "jumped":
			d.Jumped = p.json.Bool()
		case "grip":
			d.Grip, r.HasGrip = p.readButton("grip"), true
		case "trigger":
			d.Trigger, r.HasTrigger = p.readButton("trigger"), true
		case "velocity":
			d.Velocity, d.HasVelocity = p.readVector(), true
		case "spin":
			d.Spin, d.HasSpin = p.readVector(), true
		case "throw_velocity":
			d.ThrowVelocity, d.HasThrowVelocity = p.readVector(), true
		case "aim":
			d.Aim, aimHasPosition = p.readPose()
			d.HasAim = true
		default:
			p.readOther(key)
		}
	}
	d.Tracked = d.Tracked || d.Inferred && hasPosition // In OpenXR's words, an inferred pose is not tracked.
	if d.Tracked && !hasPosition {
		p.json.Fail(fmt.Errorf(`%s has no "position": give one, or "tracked":false`, row.DeviceNames[device]))
	}
	if d.HasAim && !aimHasPosition {
		d.Aim.Position = d.Pose.Position
	}
}

func (p *FrameParser) readPose() (pose geom.Pose, hasPosition bool) {
	pose.Rotation = geom.Identity()
	for key := range p.json.Keys() {
		switch string(key) {
		case "position":
			pose.Position, hasPosition = p.readVector(), true
		case "rotation":
			pose.Rotation = p.readRotation()
		default:
			p.readOther(key)
		}
	}
	return pose, hasPosition
}

func (p *FrameParser) readVector() geom.Vec3 {
	var v [3]float64
	p.json.Numbers(v[:])
	return geom.Vec3FromArray(v)
}

func (p *FrameParser) readRotation() geom.Quat {
	var q [4]float64
	p.json.Numbers(q[:])
	return geom.QuatFromArray(q)
}

func (p *FrameParser) readButton(name string) float64 {
	const slack = 0.01 // for a driver's rounding
	value := p.json.Number()
	if !p.ClampButtons && (value < -slack || value > 1+slack) {
		p.json.Fail(fmt.Errorf("%s is %v, but a button runs from 0 to 1", name, value))
	}
	return geom.Clamp(value, 0, 1)
}

func (p *FrameParser) readOther(key []byte) {
	if value := p.json.Skip(); p.OtherKey == nil {
		p.json.Fail(fmt.Errorf("unknown key %s", text.Quote(key)))
	} else if err := p.OtherKey(key, value); err != nil {
		p.json.Fail(err)
	}
}
