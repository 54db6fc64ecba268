package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/flight"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// traceBody finds a body's path through this step, and its velocity at the end.
func (w *World) traceBody(k *worker, b *body) {
	offPlan := false
	switch {
	case b.motion == Kinematic:
		b.path, b.endRotation = b.plan, b.pose.Rotation.Turned(b.plan.Turn)
	case b.proxied && !b.proxy.driven:
		w.traceFreeProxy(b)
		offPlan = b.proxy.slip != twist{}
	case w.effects[b.row]&pushed != 0:
		w.followSolver(k, b)
		offPlan = true
	default:
		w.fly(b)
		offPlan = b.anisotropic
	}
	b.measureStepTravel()
	b.fast = b.stepTravel > tuning.FastShare*b.thickness
	k.sawFast = k.sawFast || b.fast
	if offPlan && b.travel+b.stepTravel > b.boundsDue+w.margin && b.boundPath() {
		k.outgrown = append(k.outgrown, b)
	}
}

func (b *body) measureStepTravel() {
	b.stepTravel = b.path.Move.Len() + b.sweptBy(b.path.Turn)
	if b.path.Bend != (geom.Vec3{}) {
		b.stepTravel += b.path.Bend.Len()
	}
}

// fly follows the plan, in double precision.
func (w *World) fly(b *body) {
	seconds, rotation := w.dt-b.delay, b.pose.Rotation
	acceleration := w.settings.Gravity
	if b.disturbed && seconds > 0 {
		acceleration = b.acceleration
	}
	b.path = b.plan
	b.velocity = b.velocity.AddScaled(acceleration, seconds).ClampLen(MaxSpeed)
	if b.disturbed {
		b.spin = b.halfSpun(b.spin, rotation, seconds)
	}
	switch {
	case b.spin == geom.Vec3{}:
		b.endRotation = rotation
	case b.anisotropic:
		var axes geom.Quat
		axes, b.spin = flight.Tumble(b.principalAxes(rotation), b.spin, b.moments, seconds)
		b.endRotation, b.spin = axes.Mul(b.principal.Inverse()), b.spin.ClampLen(MaxSpin)
		if b.plan.Turn.LenSq() < 2*2 { // under half a turn, so the short way is the true one
			b.path.Turn = rotation.TurnTo(b.endRotation)
		}
	default:
		b.endRotation = rotation.Turned(b.plan.Turn)
	}
	if b.disturbed {
		b.spin = b.halfSpun(b.spin, b.endRotation, seconds)
	}
}

// followSolver takes a pushed body's motion from its row. If that has overflowed, the body stops.
func (w *World) followSolver(k *worker, b *body) {
	row := &w.solver.Bodies[b.row]
	b.path.Move = row.Moved.Linear()
	b.path.Turn = row.Moved.Angular()
	b.path.Bend = geom.Vec3{}
	velocity, spin := row.Velocity.Linear(), row.Velocity.Angular()
	rotor := w.effects[b.row]&rotated != 0
	b.endRotation = w.solvedRotation(b)
	const absurd = 100 * MaxSpeed * MaxSpeed
	if !(velocity.LenSq()+spin.LenSq()+b.endRotation.W < absurd && b.path.Move.LenSq()+b.path.Turn.LenSq() < absurd*w.dt*w.dt) {
		b.path, b.endRotation = collide.Path{}, b.pose.Rotation
		velocity, spin = geom.Vec3{}, geom.Vec3{}
		k.overflowed = append(k.overflowed, b)
	}
	b.velocity, b.spin = bounded(velocity, MaxSpeed), bounded(spin, MaxSpin)

	switch {
	case !b.anisotropic:
	case rotor && b.path.Turn.LenSq() < 2*2: // under half a turn, so the short way is the true one
		b.path.Turn = b.pose.Rotation.TurnTo(b.endRotation)
	case !rotor && b.spin.LenSq()*w.dt*w.dt > 1e-8:
		// The solver held the inertia still. Euler's equations give what that left out.
		local := b.principalAxes(b.pose.Rotation).Unrotate(b.spin)
		b.spin = b.principalAxes(b.endRotation).Rotate(flight.Euler(local, b.moments, w.dt))
	}
}

// solvedRotation returns the rotation to which the solver has brought a body.
func (w *World) solvedRotation(b *body) geom.Quat {
	row := &w.solver.Bodies[b.row]
	if w.effects[b.row]&rotated != 0 {
		return row.Rotation().Mul(b.pose.Rotation).Unit()
	}
	return b.pose.Rotation.Turned(row.Moved.Angular())
}

// bounded limits a velocity, and rounds one to zero before it can become subnormal,
// which some CPUs are slow at.
func bounded(v geom.Vec3, most float64) geom.Vec3 {
	const grain = 1.0 / (1 << 20)
	return geom.V(v.X+grain-grain, v.Y+grain-grain, v.Z+grain-grain).ClampLen(most)
}

// moveBody puts a body at the end of its path.
func (w *World) moveBody(k *worker, b *body) {
	switch {
	case b.proxied:
		w.finishProxy(k, b)
	case b.arrival == arriving:
		b.arrival = arrived
		b.place(b.target)
	case b.motion == Dynamic || !b.still():
		b.centre = b.centre.Add(b.path.Move.Add(b.path.Bend))
		b.pose.Position = b.originFor(b.centre, b.endRotation)
		b.pose.Rotation = b.endRotation
		b.placeParts()
	}
	b.travel += b.stepTravel
	leaning := w.effects[b.row]&pressed != 0
	b.supported = (leaning || b.hasJoints || b.proxied) && b.motion == Dynamic
	b.clearForces()

	if b.motion == Kinematic && b.still() {
		k.standing = append(k.standing, b)
	} else if w.settings.Sleep && b.motion == Dynamic {
		limit := tuning.DriftSpeed
		held := leaning || b.hasJoints && w.settings.Gravity != geom.Vec3{}
		if (held || b.proxied) && (!b.hasJoints || !b.motored()) {
			limit = tuning.SleepSpeed
		}
		b.rest = min(b.rest, math.MaxInt32-1) + 1
		if b.stepTravel*w.settings.Rate > limit || b.velocity.Len()+geom.Mul(b.spin.Len(), b.radius) > limit || b.proxied && !b.still() {
			b.rest = 0
		}
		if b.rest >= w.restSteps {
			w.effects[b.row] |= rested
			k.sawRest = true
		}
	}
}
