package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/flight"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// traceBody finds a body's path through this step, and its velocity at the end.
func (w *World) traceBody(k *worker, b *body) {
	offPlan, wasPushed := false, w.effects[b.row] != 0
	switch {
	case b.motion == Kinematic:
		b.path, b.endRotation = b.plan, b.pose.Rotation.Turned(b.plan.Turn)
	case wasPushed:
		w.followSolver(b)
		w.noteCrowd(b)
		offPlan = true
	default:
		w.fly(b)
		offPlan = b.lumpy
	}
	b.measureStride()
	b.watch = 0
	if b.stride > tuning.FastShare*b.thickness {
		b.watch, k.sawFast = 1, true
	}
	if wasPushed && b.motion == Dynamic && (b.jointed > 0 || b.struck || b.stride > tuning.Recycle) && b.gain() > 0 {
		k.suspects = append(k.suspects, b)
	}
	if offPlan && b.travel+b.stride > b.boundsDue+w.margin && b.boundPath() {
		k.outgrown = append(k.outgrown, b)
	}
}

func (b *body) measureStride() {
	b.stride = b.path.Move.Len() + geom.Mul(b.path.Turn.Len(), b.reach)
	if b.path.Bend != (geom.Vec3{}) {
		b.stride += b.path.Bend.Len()
	}
}

// fly follows the plan, in double precision.
func (w *World) fly(b *body) {
	seconds, rotation := w.dt-b.delay, b.pose.Rotation
	b.path, b.velocity = b.plan, b.velocity.AddScaled(b.acceleration, seconds).ClampLen(MaxSpeed)
	if b.disturbed {
		b.spin = b.halfSpun(b.spin, rotation, seconds)
	}
	switch {
	case b.spin == geom.Vec3{}:
		b.endRotation = rotation
	case b.lumpy:
		var axes geom.Quat
		axes, b.spin = flight.Tumble(rotation.Mul(b.principal), b.spin, b.moments, seconds)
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

// followSolver takes a pushed body's motion from its row.
func (w *World) followSolver(b *body) {
	row := &w.solver.Bodies[b.row]
	b.path = collide.Path{Move: row.Moved.Linear(), Turn: row.Moved.Angular()}
	if b.jointed > 0 {
		b.endRotation = w.jointSet.Bodies[b.jointed-1].Pose.Rotation
	} else {
		b.endRotation = b.pose.Rotation.Turned(b.path.Turn)
		w.findLeads(b, row)
	}
	velocity, spin := row.Velocity.Linear().Add(b.lead), row.Velocity.Angular().Add(b.spinLead)
	const absurd = 100 * MaxSpeed * MaxSpeed
	if !(velocity.LenSq()+spin.LenSq()+b.lead.LenSq()+b.spinLead.LenSq()+b.endRotation.W < absurd &&
		b.path.Move.LenSq()+b.path.Turn.LenSq() < absurd*w.dt*w.dt) {
		b.path, b.endRotation = collide.Path{}, b.pose.Rotation
		velocity, spin, b.lead, b.spinLead = geom.Vec3{}, geom.Vec3{}, geom.Vec3{}, geom.Vec3{}
	}
	b.firstVelocity, b.firstSpin = b.velocity, b.spin
	b.velocity, b.spin = bounded(velocity, MaxSpeed), bounded(spin, MaxSpin)

	if b.lumpy && b.jointed == 0 && b.spin.LenSq()*w.dt*w.dt > 1e-8 {
		// The solver holds the inertia still. Euler's equations give what that left out.
		axes, spin := flight.Tumble(b.pose.Rotation.Mul(b.principal), b.spin, b.moments, w.dt)
		b.spin = b.endRotation.Mul(b.principal).Rotate(axes.Unrotate(spin))
	}
}

func (w *World) findLeads(b *body, row *solver.Body) {
	if b.bounced {
		b.lead, b.spinLead = geom.Vec3{}, geom.Vec3{}
		return
	}
	if w.effects[b.row]&pressed == 0 {
		b.lead = row.Velocity.Linear().Sub(row.Start.Linear()).Scale(0.5)
		b.spinLead = row.Velocity.Angular().Sub(row.Start.Angular()).Scale(0.5)
		return
	}
	share := 1 / float64(w.solver.Substeps)
	b.lead = leadOf(b.velocity.Sub(b.lead), row.Start.Linear(), row.Velocity.Linear(), share)
	b.spinLead = leadOf(b.spin.Sub(b.spinLead), row.Start.Angular(), row.Velocity.Angular(), share)
	if b.lead != (geom.Vec3{}) || b.spinLead != (geom.Vec3{}) {
		// Only forces lag, and contacts cannot make much more of them.
		most := b.acceleration.Len() * w.solver.Substep
		b.lead, b.spinLead = b.lead.ClampLen(most), b.spinLead.ClampLen(most/b.radius)
	}
}

// leadOf returns what half a substep more would add to a velocity, given those at the
// start of the step, of its last substep, and now. The solver's velocities are those of
// the middle of a substep; without this, a pendulum's energy would wobble by 0.5%. Only
// a change of speed counts, and only if it was steady: an impact does not go on.
func leadOf(first, previous, last geom.Vec3, share float64) geom.Vec3 {
	change := last.Sub(previous)
	size := change.LenSq()
	if size < 1e-12 || last.Sub(first).Scale(share).Sub(change).LenSq() > size/16 {
		return geom.Vec3{}
	}
	along := last.Add(previous).Unit()
	lead := along.Scale(change.Dot(along) / 2)
	if last.Add(lead).Dot(last) < 0 {
		return last.Neg()
	}
	return lead
}

// bounded limits a velocity, and rounds one to zero before it can become subnormal,
// which some CPUs are slow at.
func bounded(v geom.Vec3, most float64) geom.Vec3 {
	const grain = 1.0 / (1 << 20)
	return geom.V(v.X+grain-grain, v.Y+grain-grain, v.Z+grain-grain).ClampLen(most)
}

// moveBody puts a body at the end of its path.
func (w *World) moveBody(k *worker, b *body) {
	if b.arrival == arriving {
		b.arrival = arrived
		b.place(b.target)
	} else if b.motion == Dynamic || !b.still() {
		b.centre = b.centre.Add(b.path.Move.Add(b.path.Bend))
		b.pose = b.poseAround(b.centre, b.endRotation)
		b.placeParts()
	}
	b.travel += b.stride
	if b.ballasted {
		k.ballasted = append(k.ballasted, b)
	}
	b.leaning = w.effects[b.row]&pressed != 0 && b.motion == Dynamic
	b.supported = (b.leaning || b.jointed > 0) && !b.bounced && b.motion == Dynamic
	b.clearForces()

	if b.motion == Kinematic && b.still() {
		k.standing = append(k.standing, b)
	} else if w.settings.Sleep && b.motion == Dynamic {
		limit := tuning.DriftSpeed
		held := b.leaning || b.jointed > 0 && w.settings.Gravity != geom.Vec3{}
		if held && (b.jointed == 0 || !b.motored()) {
			limit = tuning.SleepSpeed
		}
		speed := max(b.stride*w.settings.Rate, b.velocity.Len()+geom.Mul(b.spin.Len(), b.radius))
		b.rest = min(b.rest, math.MaxInt32-1) + 1
		if speed > limit {
			b.rest = 0
		}
		k.sawRest = k.sawRest || b.rest >= w.sleep.after
	}
}
