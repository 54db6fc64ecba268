package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/flight"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// planBody works out where a body would go if it touched nothing, and fills its row.
func (w *World) planBody(k *worker, b *body) {
	b.rebounded = false
	row := &w.solver.Bodies[b.row]
	row.Moved = solver.Motion{}
	var extraTravel float64 // how far forces other than gravity take it
	switch {
	case b.proxied:
		extraTravel = w.planProxy(b)
		k.proxies = append(k.proxies, b)
	case b.motion == Dynamic:
		extraTravel = w.planFlight(b)
	default:
		b.endArrival()
		b.plan = collide.Path{Move: b.velocity.Scale(w.dt), Turn: b.spin.Scale(w.dt)}
		row.Start.Set(b.velocity, b.spin)
		row.Velocity = row.Start
		row.Kick, row.Mass = solver.Motion{}, [8]float32{}
	}

	b.swing = min(b.sweptBy(b.plan.Turn), b.reach+b.reach) + extraTravel
	reach := b.plan.Move.Len() + b.swing
	if reach > ImpactSpeed/2*w.dt {
		reach = max(reach, tuning.Recycle) // an impact needs a fresh manifold, however short the step
	}
	b.ahead = b.travel + reach
	if b.ahead > b.boundsDue && b.boundPlan(w.margin) {
		b.rebounded = true
		k.outgrown = append(k.outgrown, b)
	}
}

func (w *World) planFlight(b *body) (extraTravel float64) {
	seconds := w.dt - b.delay
	b.plan.Move, b.plan.Turn = b.velocity.Scale(seconds), b.spin.Scale(seconds)
	var spinUp geom.Vec3
	acceleration := w.settings.Gravity
	if b.disturbed && seconds > 0 {
		spinUp = w.planForces(b, seconds)
		acceleration = b.acceleration
		extraTravel = geom.Mul(acceleration.Dist(w.settings.Gravity), seconds*seconds)
	}
	b.plan.Bend = acceleration.Scale(seconds * seconds / 2)

	row := &w.solver.Bodies[b.row]
	row.Velocity.Set(b.velocity, b.spin)
	row.Kick.Set(acceleration, spinUp)
	row.SetMass(&b.inverseMass)
	if b.anisotropic {
		row.TurnInertia(b.principalAxes(b.pose.Rotation))
	}
	return extraTravel
}

// planForces turns forces and air into the steady accelerations that have the same
// effect over the step, and returns the angular one.
func (w *World) planForces(b *body, seconds float64) (spinUp geom.Vec3) {
	b.acceleration = w.settings.Gravity.Add(b.force.Scale(1 / b.mass).ClampLen(2 * MaxSpeed / w.dt))
	perCoefficient := AirDensity / 2 * (b.area / 4) / b.mass
	air := flight.Air{
		Damping: b.air.LinearDamping,
		Drag:    b.air.Drag * perCoefficient,
		Lift:    b.spin.Scale(b.air.Magnus * perCoefficient * math.Sqrt(b.area/(4*math.Pi))).ClampLen(MaxSpin),
	}
	if air != (flight.Air{}) {
		move, final := air.Through(b.velocity, b.acceleration, seconds)
		b.acceleration = final.Sub(b.velocity).Scale(1 / seconds)
		b.plan.Move = move.AddScaled(b.acceleration, -seconds*seconds/2)
	}
	middle := b.halfSpun(b.spin, b.pose.Rotation, seconds)
	b.plan.Turn = middle.Scale(seconds)
	return b.halfSpun(middle, b.pose.Rotation, seconds).Sub(b.spin).Scale(1 / seconds)
}

// halfSpun returns a spin after half of so many seconds of torque and damping.
func (b *body) halfSpun(spin geom.Vec3, rotation geom.Quat, seconds float64) geom.Vec3 {
	var spinUp geom.Vec3
	if b.torque != (geom.Vec3{}) {
		spinUp = b.turnFor(b.torque, rotation)
	}
	_, spin = flight.Decay(spin, spinUp, b.air.AngularDamping, seconds/2)
	return spin.ClampLen(MaxSpin)
}
