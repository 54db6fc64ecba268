package plain

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// frame is a line of a pose log. A log's reader looks ahead to clean it, which a live one cannot.
type frame struct {
	Time   *float64 `json:"t"`
	Head   *device  `json:"head"`
	Left   *device  `json:"left"`
	Right  *device  `json:"right"`
	Origin *pose    `json:"origin"`
	Event  string   `json:"event"`
}

type pose struct {
	Position *vector   `json:"position"`
	Rotation *rotation `json:"rotation"`
}

type device struct {
	pose
	Tracked  *bool   `json:"tracked"`
	Jumped   bool    `json:"jumped"`
	Grip     float64 `json:"grip"`
	Trigger  float64 `json:"trigger"`
	Velocity *vector `json:"velocity"`
	Spin     *vector `json:"spin"`
	Aim      *pose   `json:"aim"`
}

var frameEvents = map[string]xrinput.Event{
	"": xrinput.NoEvent, "recenter": xrinput.Recenter, "focus_lost": xrinput.FocusLost, "focus_gained": xrinput.FocusGained,
}

// update turns the frame before this one into this one.
func (f *frame) update(to *xrinput.Frame) error {
	event, known := frameEvents[f.Event]
	switch {
	case f.Time == nil:
		return errors.New(`the frame has no time "t"`)
	case !known:
		return errors.New("event is recenter, focus_lost or focus_gained")
	}
	to.Time, to.Event = *f.Time, event
	if f.Origin != nil {
		to.Origin = f.Origin.or(geom.Vec3{})
	}
	head := xrinput.Controller{Device: to.Head}
	err := errors.Join(f.Head.update("head", &head), f.Left.update("left", &to.Hands[xrinput.Left]), f.Right.update("right", &to.Hands[xrinput.Right]))
	to.Head = head.Device
	return err
}

func (d *device) update(name string, to *xrinput.Controller) error {
	if d == nil || d.Tracked != nil && !*d.Tracked {
		to.Device = xrinput.Device{Pose: to.Pose, Valid: to.Valid} // and the buttons stay as they were
		return nil
	}
	if d.Position == nil {
		return fmt.Errorf(`%s has no "position": give one, or "tracked":false`, name)
	}
	*to = xrinput.Controller{Device: xrinput.TrackedAt(d.or(geom.Vec3{})), Grip: geom.Clamp(d.Grip, 0, 1), Trigger: geom.Clamp(d.Trigger, 0, 1)}
	to.Jumped = d.Jumped
	if d.Velocity != nil {
		to.Velocity, to.HasVelocity = geom.Vec3(*d.Velocity), true
	}
	if d.Spin != nil {
		to.Spin, to.HasSpin = geom.Vec3(*d.Spin), true
	}
	if d.Aim != nil {
		to.Aim, to.HasAim = d.Aim.or(to.Pose.Position), true
	}
	return nil
}

// or is the pose, at the given position if it has none.
func (p *pose) or(position geom.Vec3) geom.Pose {
	out := geom.At(position)
	if p.Position != nil {
		out.Position = geom.Vec3(*p.Position)
	}
	if p.Rotation != nil {
		out.Rotation = geom.Quat(*p.Rotation)
	}
	return out
}

type vector geom.Vec3

func (v *vector) UnmarshalJSON(text []byte) error {
	var xyz [3]float64
	err := readNumbers(text, xyz[:])
	*v = vector(geom.Vec3FromArray(xyz))
	return err
}

type rotation geom.Quat

func (r *rotation) UnmarshalJSON(text []byte) error {
	var xyzw [4]float64
	if err := readNumbers(text, xyzw[:]); err != nil {
		return err
	}
	q := geom.QuatFromArray(xyzw)
	if square := q.Dot(q); square < 0.25 || square > 4 {
		return fmt.Errorf("the rotation %.40s is not a unit quaternion", text)
	}
	*r = rotation(q.Unit())
	return nil
}

// readNumbers is strict where encoding/json would pad a short list, or read null, which is JavaScript's NaN, as 0.
func readNumbers(text []byte, into []float64) error {
	var numbers []*float64
	fits := json.Unmarshal(text, &numbers) == nil && len(numbers) == len(into)
	for i := 0; fits && i < len(into); i++ {
		if fits = numbers[i] != nil; fits {
			into[i] = *numbers[i]
		}
	}
	if !fits {
		return fmt.Errorf("%.40s is not a list of %d numbers", text, len(into))
	}
	return nil
}
