package joint

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// wrench is an impulse on B, with its moments about each body's centre. A gets the opposite.
type wrench struct{ linear, aboutA, aboutB geom.Vec3 }

// row is a direction in which B can move against A, as the wrench of a unit impulse.
type row struct {
	wrench
	spinA, spinB geom.Vec3 // that the impulse makes
	mass         float64
	value        float64 // how far B has gone that way, in m or rad
}

func (r *row) addScaled(other *row, s float64) {
	r.linear = r.linear.AddScaled(other.linear, s)
	r.aboutA, r.aboutB = r.aboutA.AddScaled(other.aboutA, s), r.aboutB.AddScaled(other.aboutB, s)
	r.spinA, r.spinB = r.spinA.AddScaled(other.spinA, s), r.spinB.AddScaled(other.spinB, s)
}

type velocities struct{ linearA, spinA, linearB, spinB geom.Vec3 }

func (j *active) load() {
	a, b := &j.a.Velocity, &j.b.Velocity
	j.velocity = velocities{a.Linear(), a.Angular(), b.Linear(), b.Angular()}
}

func (j *active) store() {
	j.a.Velocity.Set(j.velocity.linearA, j.velocity.spinA)
	j.b.Velocity.Set(j.velocity.linearB, j.velocity.spinB)
}

func (j *active) speed(r *row) float64 {
	v := &j.velocity
	return r.linear.Dot(v.linearB.Sub(v.linearA)) + r.aboutB.Dot(v.spinB) - r.aboutA.Dot(v.spinA)
}

// give applies an impulse, and counts it among what the joint has done.
func (j *active) give(r *row, impulse float64) {
	j.apply(r, impulse)
	j.given.addScaled(r, impulse)
}

func (j *active) apply(r *row, impulse float64) {
	v := &j.velocity
	v.linearA = v.linearA.AddScaled(r.linear, -impulse*j.a.InverseMass())
	v.linearB = v.linearB.AddScaled(r.linear, impulse*j.b.InverseMass())
	v.spinA = v.spinA.AddScaled(r.spinA, -impulse)
	v.spinB = v.spinB.AddScaled(r.spinB, impulse)
}

// settle changes a row's impulse so far to next.
func (j *active) settle(r *row, impulse *float64, next float64) {
	j.give(r, next-*impulse)
	if change := math.Abs(next - *impulse); change > j.residual*r.mass && r.mass > 0 {
		j.residual = change / r.mass
	}
	*impulse = next
}

func (j *active) respond(r *row) { r.spinA, r.spinB = j.a.Turn(r.aboutA), j.b.Turn(r.aboutB) }

// coupling is the speed along one row that a unit impulse along another makes.
func (j *active) coupling(r, other *row) float64 {
	return geom.Mul(j.a.InverseMass()+j.b.InverseMass(), r.linear.Dot(other.linear)) +
		r.aboutA.Dot(other.spinA) + r.aboutB.Dot(other.spinB)
}

// isolate takes out of r whatever the rows locked so far already hold, and finds its mass.
// A lock's error changes with it; a freedom keeps its true value.
func (j *active) isolate(r *row, isLock bool) {
	j.respond(r)
	whole := j.coupling(r, r)
	for k := range j.locked {
		lock := &j.locks[k]
		share := -j.coupling(r, lock) * lock.mass
		r.addScaled(lock, share)
		if isLock {
			r.value += geom.Mul(share, lock.value)
		}
	}
	if left := j.coupling(r, r); left > 1e-12*whole {
		r.mass = 1 / left
	}
}
