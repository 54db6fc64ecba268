package physics

import "github.com/heftsim/heft/geom"

// act checks an id and a value, and then wakes the body and lets do change it. Bodies
// that are not dynamic are left alone.
func (w *World) act(id BodyID, invalid error, do func(*body)) error {
	b, err := w.body(id)
	if err = firstError(err, invalid); err == nil && b.shownMotion() == Dynamic {
		do(b)
		b.noteForces()
		w.wake(b)
	}
	return err
}

// ApplyForce pushes on a dynamic body's centre of mass, in N, throughout the next step.
// Like all forces and impulses, it does nothing to a body that is not dynamic.
func (w *World) ApplyForce(id BodyID, force geom.Vec3) error {
	return w.act(id, checkVector("force", force, maxSetting), func(b *body) { b.force = b.force.Add(force) })
}

// ApplyForceAt is ApplyForce at a point in the world.
func (w *World) ApplyForceAt(id BodyID, force, point geom.Vec3) error {
	return w.act(id, checkAt("force", force, point), func(b *body) {
		b.force = b.force.Add(force)
		b.torque = b.torque.Add(point.Sub(b.centre).Cross(force))
	})
}

// ApplyTorque turns a dynamic body, in N·m about world axes, throughout the next step.
func (w *World) ApplyTorque(id BodyID, torque geom.Vec3) error {
	return w.act(id, checkVector("torque", torque, maxSetting), func(b *body) { b.torque = b.torque.Add(torque) })
}

// ApplyImpulse changes a dynamic body's momentum at once, by so many N·s.
func (w *World) ApplyImpulse(id BodyID, impulse geom.Vec3) error {
	return w.act(id, checkVector("impulse", impulse, maxSetting), func(b *body) { b.strike(impulse, geom.Vec3{}) })
}

// ApplyImpulseAt is ApplyImpulse at a point in the world.
func (w *World) ApplyImpulseAt(id BodyID, impulse, point geom.Vec3) error {
	return w.act(id, checkAt("impulse", impulse, point), func(b *body) { b.strike(impulse, point.Sub(b.centre).Cross(impulse)) })
}

// ApplyAngularImpulse changes a dynamic body's angular momentum at once, by so many
// N·m·s about world axes.
func (w *World) ApplyAngularImpulse(id BodyID, impulse geom.Vec3) error {
	return w.act(id, checkVector("impulse", impulse, maxSetting), func(b *body) { b.strike(geom.Vec3{}, impulse) })
}

func checkAt(name string, v, point geom.Vec3) error {
	return firstError(checkVector(name, v, maxSetting), checkVector("point", point, 2*MaxDistance))
}

func (b *body) strike(linear, angular geom.Vec3) {
	b.noteImpulse()
	b.velocity = b.velocity.AddScaled(linear, 1/b.mass).ClampLen(MaxSpeed)
	b.spin = b.spin.Add(b.turnFor(angular, b.pose.Rotation)).ClampLen(MaxSpin)
}

func (b *body) noteForces() {
	b.disturbed = b.air != Air{} || b.force != geom.Vec3{} || b.torque != geom.Vec3{}
}

// clearForces ends what was asked of a body for one step.
func (b *body) clearForces() {
	b.delay = 0
	if b.disturbed {
		b.force, b.torque = geom.Vec3{}, geom.Vec3{}
		b.noteForces()
	}
}
