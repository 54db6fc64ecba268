package physics

import (
	"fmt"
	"slices"

	"github.com/heftsim/heft/geom"
)

// change checks an id and a value, and then lets edit change the body, which finds
// its contacts anew.
func (w *World) change(id BodyID, invalid error, edit func(*body)) error {
	b, err := w.body(id)
	if err = firstError(err, invalid); err != nil {
		return err
	}
	w.leave(b)
	edit(b)
	w.enter(b)
	return nil
}

// Edited appends to dst the bodies that have been added since the last step, or whose pose, scale, motion,
// material or filters have been set. A body may be listed more than once, and their order is not fixed.
func (w *World) Edited(dst []BodyID) []BodyID {
	for _, p := range w.broad.changed {
		if p.lastBounds.IsNowhere() {
			dst = append(dst, p.id)
		}
	}
	return dst
}

// SetMotion changes what moves a body. It keeps its velocity, unless it becomes static.
func (w *World) SetMotion(id BodyID, motion Motion) error {
	b, err := w.body(id)
	switch {
	case err != nil || motion == b.shownMotion():
		return err
	case motion > Static:
		return fmt.Errorf("motion %d is unknown", motion)
	}
	_, err = w.measure(b, b.scale, motion)
	return w.change(id, err, func(b *body) {
		b.setStrength(Strength{})
		b.motion = motion
		b.arrival = cruising
		b.supported = false
		b.clearForces()
		if motion == Static {
			b.velocity, b.spin = geom.Vec3{}, geom.Vec3{}
		}
	})
}

// SetPose makes a body jump. It pushes nothing on the way and keeps its velocity,
// unless that came from a MoveTo which it has yet to make.
func (w *World) SetPose(id BodyID, pose geom.Pose) error {
	return w.change(id, checkPose(pose), func(b *body) {
		if b.arrival == arriving {
			b.arrival = cruising
			b.velocity = geom.Vec3{}
			b.spin = geom.Vec3{}
		}
		b.supported = false
		b.proxy.lag, b.proxy.slip = twist{}, twist{}
		b.place(tidy(pose))
	})
}

// MoveTo has a kinematic body arrive exactly at a pose by the end of the next step,
// pushing what is in its way. It then stands.
func (w *World) MoveTo(id BodyID, pose geom.Pose) error {
	b, err := w.body(id)
	if err = firstError(err, checkPose(pose)); err != nil {
		return err
	}
	if b.shownMotion() != Kinematic {
		return fmt.Errorf("only a kinematic body can be moved to a pose, and this one is %v", b.shownMotion())
	}
	pose = tidy(pose)
	velocity := pose.Apply(b.localCentre).Sub(b.centre).Scale(w.settings.Rate)
	spin := b.pose.Rotation.TurnTo(pose.Rotation).Scale(w.settings.Rate)
	if err := checkVelocity(velocity, spin); err != nil {
		return err
	}
	if pose == b.pose {
		b.velocity = geom.Vec3{}
		b.spin = geom.Vec3{}
		b.arrival = cruising
		return nil
	}
	b.velocity = velocity
	b.spin = spin
	b.arrival = arriving
	b.target = pose
	w.wake(b)
	return nil
}

// SetVelocity sets the velocity of a body's centre of mass, in m/s, and its spin, in
// rad/s about world axes. A kinematic body keeps them until it is told otherwise.
func (w *World) SetVelocity(id BodyID, velocity, spin geom.Vec3) error {
	b, err := w.body(id)
	if err = firstError(err, checkVelocity(velocity, spin)); err != nil {
		return err
	}
	if b.motion == Static && (velocity != geom.Vec3{} || spin != geom.Vec3{}) {
		return errStaticVelocity
	}
	b.velocity = velocity
	b.spin = spin
	b.arrival = cruising
	w.broad.statics.noteEdit(b)
	w.wake(b)
	return nil
}

// SetDelay says that a dynamic body's state is that of so many seconds into the next
// step, so it flies only for the rest. It makes a release between two steps exact.
func (w *World) SetDelay(id BodyID, seconds float64) error {
	return w.act(id, checkRange("delay", seconds, 0, w.dt), func(b *body) { b.delay = seconds })
}

// SetScale resizes a body about its origin, to a multiple of its shape's own size. Its
// mass and inertia follow.
func (w *World) SetScale(id BodyID, scale float64) error {
	b, err := w.body(id)
	if err != nil || scale == b.scale {
		return err
	}
	solid, err := w.measure(b, scale, b.shownMotion())
	return w.change(id, err, func(b *body) {
		b.takeShape(&solid)
		b.place(b.pose)
		if b.arrival == arriving {
			b.velocity = b.target.Apply(b.localCentre).Sub(b.centre).Scale(w.settings.Rate)
		}
	})
}

// SetMaterial changes a body's surface.
func (w *World) SetMaterial(id BodyID, material Material) error {
	return w.change(id, material.check(), func(b *body) { b.material = material })
}

// SetAir changes what slows a body in flight.
func (w *World) SetAir(id BodyID, air Air) error {
	b, err := w.body(id)
	if err = firstError(err, air.check()); err == nil {
		b.air = air
		b.noteForces()
		w.broad.statics.noteEdit(b)
	}
	return err
}

// SetLayer changes the layer that a body is in, from 0 to 31, and those that it ignores.
func (w *World) SetLayer(id BodyID, layer uint8, ignores Layers) error {
	return w.change(id, checkLayer(layer), func(b *body) { b.layer, b.ignores = layer, ignores })
}

// SetCollision with false lets two bodies pass through each other. True takes that back,
// and does not overrule layers or joints.
func (w *World) SetCollision(a, b BodyID, collide bool) error {
	first, errA := w.body(a)
	second, errB := w.body(b)
	if err := firstError(errA, errB); err != nil || a == b || collide != keptApart(first, second) {
		return err
	}
	if collide {
		first.apart, second.apart = without(first.apart, second), without(second.apart, first)
	} else {
		first.apart, second.apart = append(first.apart, second), append(second.apart, first)
	}
	w.broad.statics.noteEdit(first)
	w.broad.statics.noteEdit(second)
	w.refilter(first, second)
	return nil
}

// refilter makes a change to the filters between two bodies take effect. It disturbs
// the one that is likely to touch less.
func (w *World) refilter(a, b *body) {
	if b.motion > a.motion {
		b = a
	}
	w.leave(b)
	w.enter(b)
}

// Collides reports whether two bodies would stop each other if one of them were
// dynamic: neither is a sensor, and no layer, pair filter or joint forbids it.
func (w *World) Collides(a, b BodyID) bool {
	first := w.bodies.find(a.Index, a.Generation)
	second := w.bodies.find(b.Index, b.Generation)
	return first != nil && second != nil && !first.sensor && !second.sensor && mayMeet(first, second)
}

func mayMeet(a, b *body) bool {
	if a == b || a.ignores&(1<<b.layer) != 0 || b.ignores&(1<<a.layer) != 0 || keptApart(a, b) {
		return false
	}
	if len(a.joints) > len(b.joints) {
		a, b = b, a
	}
	return !slices.ContainsFunc(a.joints, func(l *joint) bool { return !l.collide && l.other(a) == b })
}

func keptApart(a, b *body) bool {
	if len(a.apart) > len(b.apart) {
		a, b = b, a
	}
	return slices.Contains(a.apart, b)
}
