package physics

import (
	"errors"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// MountOf returns the joint by which a body is mounted, if it is. A body with all that is mounted on it, directly
// or by way of others, is one piece.
//
//   - The parts of a piece that can move do not collide with each other.
//   - On a kinematic body that moves, they pass through static and kinematic bodies, as that does.
//   - On a body of limited [Strength] they always do. They also pass through what does not yield to that
//     strength, and their weight takes none of it.
//   - A Fixed mount without a spring is a weld. If both its bodies are dynamic, or have a limited strength, they move
//     exactly as one rigid body, with only the first one's strength. The joint then reports no force.
//   - A kinematic body that would tear a part off its mount passes through that part.
func (w *World) MountOf(id BodyID) (JointID, bool) {
	if b, err := w.body(id); err == nil && b.mount != nil {
		return b.mount.id, true
	}
	return JointID{}, false
}

// checkMount comes before a joint is attached.
func (l *joint) checkMount() error {
	if !l.mounted {
		return nil
	}
	if l.Kind == solver.Drive || l.b.mount != nil {
		return errors.New("a body can be mounted only once, and not by a drive")
	}
	for b := l.a; b != nil; b = b.carrier() {
		if b == l.b {
			return errors.New("a body cannot be mounted on a part of itself")
		}
	}
	return nil
}

// carrier returns the body that b is mounted on, or nil.
func (b *body) carrier() *body {
	if b.mount == nil {
		return nil
	}
	return b.mount.a
}

// isCarried reports whether a body is moved by way of its mount.
func (b *body) isCarried() bool { return b.hasJoints && b.mount != nil && b.shownMotion() == Dynamic }

// base returns the body of b's piece that carries the others.
func (b *body) base() *body {
	for b.isCarried() && b.mount.a != nil {
		b = b.mount.a
	}
	return b
}

// walkMounted returns a body and all that it carries, in the walk's memory.
func (w *World) walkMounted(base *body) []*body {
	w.walk.begin()
	w.walk.add(base)
	for at := 0; at < len(w.walk.bodies); at++ { //nolint:intrange // the list grows
		for _, l := range w.walk.bodies[at].joints {
			if l.mounted && l.b.isCarried() && l.a == w.walk.bodies[at] {
				w.walk.add(l.b)
			}
		}
	}
	return w.walk.bodies
}

// reviewMounts follows the narrow phase, and applies the rules that MountOf gives.
func (w *World) reviewMounts() {
	for l := range w.eachActiveJoint {
		part := l.b
		if !l.mounted || !part.isCarried() {
			continue
		}
		base := part.base()
		if base.proxied {
			w.kick(part, w.settings.Gravity.Scale(-part.mass), part.centre, geom.Vec3{})
		}
		for i, c := range w.contactsOf(part) {
			if c.points > 0 && part.passesThrough(c.other(part), base, &w.solver.Manifolds[i]) {
				w.passAtOnce(i)
			}
		}
	}
}

// passesThrough reports whether a part of a base's piece passes through a body with which it has a manifold.
func (b *body) passesThrough(other, base *body, m *solver.Manifold) bool {
	if other.motion == Dynamic {
		return other.base() == base && base.motion != Static && base.mount == nil
	}
	forced := other.movesKinematically() && normalForce(m) > geom.Mul(b.mass, tuning.ForcedAcceleration)
	return forced || base.proxied || base.motion == Kinematic && !base.still()
}

// kick adds a force at a point, and a torque, to what the solver will give a body in this step. nil is the world.
func (w *World) kick(b *body, force, point, torque geom.Vec3) {
	if b.pushable() {
		row := &w.solver.Bodies[b.row]
		spinUp := b.turnFor(torque.Add(point.Sub(b.centre).Cross(force)), b.pose.Rotation)
		row.Kick.Set(row.Kick.Linear().AddScaled(force, 1/b.mass), row.Kick.Angular().Add(spinUp))
	}
}
