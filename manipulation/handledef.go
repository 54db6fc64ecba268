package manipulation

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// HandleKind says how a handle moves.
type HandleKind uint8

// The kinds.
const (
	Slider   HandleKind = iota // along Axis, in metres
	Hinge                      // about Axis through Pivot, in radians, counting whole turns
	Joystick                   // about Axis, and then about SecondAxis
	Button                     // along Axis, from 0 to High, as a hand presses it; it is not grabbed
)

// Handle makes a body a part that moves in a set way on its parent. Axes, of any
// length, and the pivot are in the body's own frame.
type Handle struct {
	Kind                    HandleKind
	Axis, SecondAxis, Pivot geom.Vec3
	// Parent is the body that it rides, and does not collide with. Zero is the world.
	Parent physics.BodyID
	// Travel is that of each of its freedoms.
	grip.Travel
}

// Check returns what is wrong with the settings, if anything.
func (d *Handle) Check() error {
	switch {
	case d.Kind > Button:
		return fmt.Errorf("handle kind %d is unknown", d.Kind)
	case !(d.Axis.Len()+d.SecondAxis.Len()+d.Pivot.Len() <= MaxSetting):
		return errors.New("the axis or the pivot is not finite, or too large")
	case d.Axis.Unit() == geom.Vec3{}:
		return errors.New("the axis has no direction")
	case d.Kind == Joystick && d.Axis.Unit().Cross(d.SecondAxis.Unit()).Len() < 0.5:
		return errors.New("a joystick's two axes must be at least 30° apart")
	case d.Limited && !(d.Low < d.High):
		return errors.New("the range is empty")
	case d.Limited && (d.Low > 0 || d.High < 0):
		return errors.New("the range must take in 0, where the handle starts")
	case d.Kind == Button && (!d.Limited || d.Low != 0):
		return errors.New("a button needs a range from 0")
	case len(d.Detents) > MaxDetents:
		return fmt.Errorf("too many detents: the limit is %d", MaxDetents)
	case slices.ContainsFunc(d.Detents, d.isOutside):
		return errors.New("a detent lies outside the range")
	case d.isOutside(d.Rest):
		return errors.New("the spring's rest lies outside the range")
	}
	return cmp.Or(within("the range's low end", d.Low, -MaxSetting, MaxSetting), within("its high end", d.High, -MaxSetting, MaxSetting),
		within("the friction", d.Friction, 0, MaxSetting), within("the damping", d.Damping, 0, 100), within("the snap", d.Snap, 0, MaxSetting),
		within("the spring's hertz", d.Hertz, 0, MaxHertz), within("its damping ratio", d.DampingRatio, 0, 100))
}

func (d *Handle) isOutside(value float64) bool {
	return d.Clamp(geom.Clamp(value, -MaxSetting, MaxSetting)) != value
}

// CheckGrab returns why the handle cannot be held in some way, if it cannot.
func (d *Handle) CheckGrab(g *Grab) error {
	switch {
	case d.Kind == Button:
		return errors.New("a button is pressed, and cannot be grabbed")
	case g.Physical || g.Custom != "" || g.MostScale > 0 || g.FarRule == PullIn:
		return errors.New("a handle cannot have a physical or custom hold, be resized or be pulled in")
	}
	return nil
}

// AddHandle makes a free body a handle, at value 0 where it is now. It is
// kinematic from then on and, unless it is a button, grabbable. If its parent is
// removed, it falls as a plain body.
func (m *Manipulator) AddHandle(body physics.BodyID, def Handle) error {
	state, err := m.World.Body(body)
	parent := physics.BodyState{Pose: geom.At(geom.Vec3{}), Scale: 1}
	if err == nil && def.Parent != (physics.BodyID{}) {
		parent, err = m.World.Body(def.Parent)
	}
	if err = cmp.Or(err, def.Check()); err != nil {
		return err
	}
	t := m.enrol(body)
	switch {
	case state.Motion == physics.Static:
		return errors.New("a static body cannot be a handle")
	case t.hold != nil || t.handle != nil || m.isReserved(body):
		return errors.New("it is held, reserved or a handle already")
	case m.dependsOn(def.Parent, body):
		return errors.New("its parents form a loop")
	case t.grab != nil:
		if err := def.CheckGrab(t.grab); err != nil {
			return err
		}
	case def.Kind != Button:
		t.grab = new(Grab{}.withDefaults())
	}
	def.Axis, def.SecondAxis, def.Detents = def.Axis.Unit(), def.SecondAxis.Unit(), slices.Clone(def.Detents)
	def.Pivot = def.Pivot.Scale(state.Scale)
	t.handle = &handle{
		Handle: def, body: body, rest: parent.Pose.Local(state.Pose), parentScale: parent.Scale, ownScale: state.Scale,
		mount: mount{state.Pose, 1}, rides: def.Parent != (physics.BodyID{}) && parent.Motion != physics.Static,
		moving: true, time: m.clock(0),
	}
	m.list(t.handle)
	if def.Kind == Button {
		m.buttons.count++
	}
	if def.Parent != (physics.BodyID{}) {
		m.enrol(def.Parent)
		m.board(m.thing(body).handle)
		m.keepOffAncestors(body, body)
	}
	return cmp.Or(m.World.SetMotion(body, physics.Kinematic), m.World.SetVelocity(body, geom.Vec3{}, geom.Vec3{}))
}

// HandleState is a handle between steps.
type HandleState struct {
	// Handle is its definition, with unit axes. Its detents must not be changed.
	Handle
	// Values and Speeds are in metres or radians. Only a joystick has a second.
	Values, Speeds [2]float64
	Pressed        bool
}

// Handle returns the state of a body that is a handle.
func (m *Manipulator) Handle(body physics.BodyID) (HandleState, bool) {
	t := m.thing(body)
	if t == nil || t.handle == nil {
		return HandleState{}, false
	}
	h := t.handle
	return HandleState{h.Handle, h.values(), [2]float64{h.at[0].Speed, h.at[1].Speed}, h.pressed}, true
}

// IsHandle reports whether a body is one.
func (m *Manipulator) IsHandle(body physics.BodyID) bool {
	t := m.thing(body)
	return t != nil && t.handle != nil
}
