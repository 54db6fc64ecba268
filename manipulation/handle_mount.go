package manipulation

import (
	"cmp"
	"errors"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// AddHandle makes a free body a handle, at value 0 where it is now. It is dynamic from then on, on
// a joint of its own, and grabbable unless it is a button. If its parent is removed, it falls as a plain body.
func (m *System) AddHandle(body physics.BodyID, def Handle) error {
	state, err := m.World.Body(body)
	parent := physics.BodyState{Pose: geom.At(geom.Vec3{}), Scale: 1}
	if err == nil && def.Parent != (physics.BodyID{}) {
		parent, err = m.World.Body(def.Parent)
	}
	if err = cmp.Or(err, def.Check()); err != nil {
		return err
	}
	rec := m.ensureRecord(body)
	switch {
	case state.Motion == physics.Static:
		return errors.New("a static body cannot be a handle")
	case rec.hold != nil || rec.handle != nil || m.isReserved(body):
		return errors.New("it is held, reserved or a handle already")
	case m.Rides(def.Parent, body):
		return errors.New("its parents form a loop")
	case rec.grab != nil:
		if err := def.CheckGrab(rec.grab); err != nil {
			return err
		}
	}
	def.Axis = def.Axis.Unit()
	def.SecondAxis = def.SecondAxis.Unit()
	def.Detents = slices.Clone(def.Detents)
	def.Pivot = def.Pivot.Scale(state.Scale)
	h := &handle{
		Handle: def, body: body, rest: parent.Pose.Local(state.Pose), parentScale: parent.Scale, ownScale: state.Scale,
		mount: mount{state.Pose, 1}, moving: true, time: m.Time(0),
	}
	if err := m.joinHandle(h); err != nil {
		return err
	}
	rec.handle = h
	if def.Kind == Button {
		m.buttons.count++
	} else if rec.grab == nil {
		rec.grab = new(grabWithDefaults(Grab{}))
	}
	if def.Parent != (physics.BodyID{}) {
		m.ensureRecord(def.Parent)
		m.addToParent(h)
		m.ignoreHandleAncestors(body, body)
	}
	return nil
}

// Handle returns the state of a body that is a handle.
func (m *System) Handle(body physics.BodyID) (HandleState, bool) {
	rec := m.record(body)
	if rec == nil || rec.handle == nil {
		return HandleState{}, false
	}
	h := rec.handle
	return HandleState{Handle: h.Handle, Values: h.values, Speeds: [2]float64{h.course[0].Speed, h.course[1].Speed}, Pressed: h.pressed}, true
}

// IsHandle reports whether a body is a handle.
func (m *System) IsHandle(body physics.BodyID) bool {
	rec := m.record(body)
	return rec != nil && rec.handle != nil
}

// IsLoose reports whether a body is dynamic and no handle, so that it is no wall, as a door is.
func (m *System) IsLoose(body physics.BodyID) bool {
	state, err := m.World.Body(body)
	return err == nil && state.Motion == physics.Dynamic && !m.IsHandle(body)
}

// SyncHandle makes a replica's copy of a handle, which is kinematic and has no parent, agree with the original.
// It moves the mount so that at the given values the handle would have the given pose and scale.
// Unless keep is set, the handle also takes those values, and stops.
func (m *System) SyncHandle(body physics.BodyID, pose geom.Pose, scale float64, values [2]float64, keep bool) {
	if !m.IsHandle(body) {
		return
	}
	h := m.record(body).handle
	scaleRatio := scale / h.ownScale
	h.mount = mount{pose.Mul(h.poseOn(mount{geom.At(geom.Vec3{}), scaleRatio}, values).Inverse()), scaleRatio}
	if !keep {
		h.course = [2]grip.Course{{Value: values[0]}, {Value: values[1]}}
		h.values, h.reported = values, values
		h.moving = false
	}
}
