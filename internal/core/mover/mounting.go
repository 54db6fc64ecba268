package mover

import (
	"cmp"
	"errors"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// AddHandle makes a free body a handle, at value 0 where it is now. It is
// kinematic from then on and, unless it is a button, grabbable. If its parent is
// removed, it falls as a plain body.
func (m *Manipulator) AddHandle(body physics.BodyID, def manipulation.Handle) error {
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
	case m.Rides(def.Parent, body):
		return errors.New("its parents form a loop")
	case t.grab != nil:
		if err := def.CheckGrab(t.grab); err != nil {
			return err
		}
	case def.Kind != manipulation.Button:
		t.grab = new(withDefaults(manipulation.Grab{}))
	}
	def.Axis, def.SecondAxis, def.Detents = def.Axis.Unit(), def.SecondAxis.Unit(), slices.Clone(def.Detents)
	def.Pivot = def.Pivot.Scale(state.Scale)
	t.handle = &handle{
		Handle: def, body: body, rest: parent.Pose.Local(state.Pose), parentScale: parent.Scale, ownScale: state.Scale,
		mount: mount{state.Pose, 1}, rides: def.Parent != (physics.BodyID{}) && parent.Motion != physics.Static,
		moving: true, time: m.Time(0),
	}
	m.list(t.handle)
	if def.Kind == manipulation.Button {
		m.buttons.count++
	}
	if def.Parent != (physics.BodyID{}) {
		m.enrol(def.Parent)
		m.board(m.thing(body).handle)
		m.keepOffAncestors(body, body)
	}
	return cmp.Or(m.World.SetMotion(body, physics.Kinematic), m.World.SetVelocity(body, geom.Vec3{}, geom.Vec3{}))
}

// Handle returns the state of a body that is a handle.
func (m *Manipulator) Handle(body physics.BodyID) (manipulation.HandleState, bool) {
	t := m.thing(body)
	if t == nil || t.handle == nil {
		return manipulation.HandleState{}, false
	}
	h := t.handle
	return manipulation.HandleState{Handle: h.Handle, Values: h.values(), Speeds: [2]float64{h.at[0].Speed, h.at[1].Speed}, Pressed: h.pressed}, true
}

// IsHandle reports whether a body is one.
func (m *Manipulator) IsHandle(body physics.BodyID) bool {
	t := m.thing(body)
	return t != nil && t.handle != nil
}
