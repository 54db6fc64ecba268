package joint

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// A drive's impulses are a force at the anchor and then a torque, in world axes, since its
// limits are on those very vectors.

func sixOf(linear, angular geom.Vec3) [6]float64 {
	return [6]float64{linear.X, linear.Y, linear.Z, angular.X, angular.Y, angular.Z}
}

func halvesOf(six *[6]float64) (linear, angular geom.Vec3) {
	return geom.V(six[0], six[1], six[2]), geom.V(six[3], six[4], six[5])
}

// setRow makes r the row whose unit impulse is a force and a torque.
func (j *active) setRow(r *row, impulse *[6]float64) {
	force, torque := halvesOf(impulse)
	r.linear, r.aboutB = force, j.frames.armB.Cross(force).Add(torque)
	r.spinB = j.b.Turn(r.aboutB)
	if j.a.InverseMass() > 0 {
		r.aboutA = j.frames.armA.Cross(force).Add(torque)
		r.spinA = j.a.Turn(r.aboutA)
	}
}

// giveDrive gives a drive's whole impulse, once the last has been taken back.
func (j *active) giveDrive() {
	j.setRow(&j.given, &j.Locks)
	j.apply(&j.given, 1)
}

// relative returns B's motion against A's, at the anchor.
func (j *active) relative(v *velocities) (linear, angular geom.Vec3) {
	return v.linearB.Add(v.spinB.Cross(j.frames.armB)).Sub(v.linearA).Sub(v.spinA.Cross(j.frames.armA)), v.spinB.Sub(v.spinA)
}

// solveDrive takes back the drive's impulse, and finds the whole of it anew.
func (j *active) solveDrive(s *Set) {
	f, h, pull := &j.frames, s.Solver.Substep, j.spring
	left := geom.Mul(float64(s.Solver.Substeps), h) - s.elapsed
	targetVelocity, targetSpin := f.bodyA.Rotate(j.TargetVelocity), f.bodyA.Rotate(j.TargetSpin)
	stretch, twist := j.ease(f.apart.AddScaled(targetVelocity, left), f.a.TurnTo(f.b).AddScaled(targetSpin, left))

	firstVelocity, firstSpin := j.relative(&j.velocity)
	j.apply(&j.given, -1)
	velocity, spin := j.relative(&j.velocity)
	// The motion that the impulse is to make.
	move := targetVelocity.Sub(velocity).Scale(pull.damping).AddScaled(stretch, -pull.stiffness)
	turn := targetSpin.Sub(spin).Scale(pull.damping).AddScaled(twist, -pull.stiffness)
	most := [2]float64{j.MaxForce * h, j.MaxTorque * h}
	force, torque, ok := j.aloneFor(move, turn)
	if !ok || force.LenSq() > most[0]*most[0] || torque.LenSq() > most[1]*most[1] {
		j.Locks = j.boundedFor(sixOf(move, turn), most)
	} else {
		j.Locks = sixOf(force, torque)
	}
	j.giveDrive()

	if !j.lone {
		velocity, spin = j.relative(&j.velocity)
		j.residual = math.Sqrt(velocity.Sub(firstVelocity).LenSq() + spin.Sub(firstSpin).LenSq())
	}
}

// aloneFor returns the impulse that makes a motion, if only B can be pushed.
func (j *active) aloneFor(move, turn geom.Vec3) (force, torque geom.Vec3, ok bool) {
	if j.a.InverseMass() > 0 {
		return force, torque, false
	}
	force = move.Sub(turn.Cross(j.frames.armB)).Scale(1 / j.b.InverseMass())
	return force, j.b.ImpulseFor(turn).Sub(j.frames.armB.Cross(force)), true
}

// system is K·λ = b for the six impulses.
type system struct {
	k [6][6]float64
	b [6]float64
}

// boundedFor returns the impulse within the limits that comes nearest to making a motion.
// If one half is over its limit it is cut, and the other makes the best of that.
func (j *active) boundedFor(motion [6]float64, most [2]float64) [6]float64 {
	sys := system{b: motion}
	for i := range sys.k {
		var unit [6]float64
		unit[i] = 1
		var r row
		j.setRow(&r, &unit)
		sys.k[i] = sixOf(j.relative(&velocities{r.linear.Scale(-j.a.InverseMass()), r.spinA.Neg(), r.linear.Scale(j.b.InverseMass()), r.spinB}))
	}
	var next [6]float64
	sys.solve(&next, 0, 6)
	if cut(next[3:], most[1]) {
		sys.solve(&next, 0, 3)
	}
	if cut(next[:3], most[0]) {
		sys.solve(&next, 3, 6)
		cut(next[3:], most[1])
	}
	return next
}

// ease returns as much of a stretch and a twist as the spring may pull on. A weak drive that
// came at the spring's speed could not brake, and would swing about its target; from a
// distance x at an acceleration a it may come at √(a·x), which leaves half in hand.
func (j *active) ease(stretch, twist geom.Vec3) (geom.Vec3, geom.Vec3) {
	if j.spring.damping < 0.1 {
		return stretch, twist // it is meant to swing
	}
	// The turn is about the anchor, where the force holds the body.
	inverseMass, square := j.a.InverseMass()+j.b.InverseMass(), twist.LenSq()
	inertia := square/j.a.Turn(twist).Add(j.b.Turn(twist)).Dot(twist) + twist.Cross(j.frames.armB).LenSq()/(square*inverseMass)
	// The spring comes at x·stiffness/damping, which is √(a·x) at x = a·lag².
	lag := j.spring.damping / j.spring.stiffness
	eased := func(x geom.Vec3, acceleration float64) geom.Vec3 {
		if safe := acceleration * lag * lag; x.LenSq() > safe*safe {
			return x.Scale(math.Sqrt(safe / x.Len()))
		}
		return x
	}
	return eased(stretch, j.MaxForce*inverseMass), eased(twist, j.MaxTorque/inertia)
}

// cut shortens a vector to most, and reports whether it was longer.
func cut(v []float64, most float64) bool {
	length := geom.V(v[0], v[1], v[2]).Len()
	if length <= most {
		return false
	}
	for i := range 3 {
		v[i] *= most / length
	}
	return true
}

// solve finds x from one index up to another, given the rest of it, by elimination.
// K is positive definite, so no pivots need choosing.
func (sys system) solve(x *[6]float64, from, to int) {
	clear(x[from:to])
	for p := from; p < to; p++ {
		for r := p + 1; r < to && sys.k[p][p] > 0; r++ {
			share := sys.k[r][p] / sys.k[p][p]
			for c := range 6 {
				sys.k[r][c] -= geom.Mul(share, sys.k[p][c])
			}
			sys.b[r] -= geom.Mul(share, sys.b[p])
		}
	}
	for r := to - 1; r >= from; r-- {
		rest := sys.b[r]
		for c := range 6 {
			rest -= geom.Mul(sys.k[r][c], x[c])
		}
		if sys.k[r][r] > 0 {
			x[r] = rest / sys.k[r][r]
		}
	}
}
