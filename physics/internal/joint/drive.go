package joint

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// A drive's impulses are a force at the anchor and then a torque, in world axes, since its
// limits are on those very vectors.

// twin is a linear and an angular vector.
type twin [2]geom.Vec3

func (t *twin) array() [6]float64 {
	return [6]float64{t[0].X, t[0].Y, t[0].Z, t[1].X, t[1].Y, t[1].Z}
}

func twinOf(a *[6]float64) twin { return twin{geom.V(a[0], a[1], a[2]), geom.V(a[3], a[4], a[5])} }

// rowOf returns the row whose unit impulse is a force and a torque.
func (j *active) rowOf(impulse twin) row {
	force, torque := impulse[0], impulse[1]
	r := row{wrench: wrench{force, j.frames.armA.Cross(force).Add(torque), j.frames.armB.Cross(force).Add(torque)}}
	j.respond(&r)
	return r
}

// relative returns B's motion against A's, at the anchor.
func (j *active) relative(v *velocities) twin {
	linear := v.linearB.Add(v.spinB.Cross(j.frames.armB)).Sub(v.linearA).Sub(v.spinA.Cross(j.frames.armA))
	return twin{linear, v.spinB.Sub(v.spinA)}
}

// effect returns the relative motion that a row's unit impulse makes.
func (j *active) effect(r *row) twin {
	return j.relative(&velocities{r.linear.Scale(-j.a.InverseMass()), r.spinA.Neg(), r.linear.Scale(j.b.InverseMass()), r.spinB})
}

func (j *active) solveDrive(s *Set, pull spring) {
	f, h := &j.frames, s.Solver.Substep
	left := geom.Mul(float64(s.Solver.Substeps), h) - s.elapsed
	target := twin{f.bodyA.Rotate(j.TargetVelocity), f.bodyA.Rotate(j.TargetSpin)}
	stretch := twin{f.apart.AddScaled(target[0], left), f.a.TurnTo(f.b).AddScaled(target[1], left)}
	ease := j.ease(&stretch, pull)

	// want is the motion that the whole impulse is to make.
	last := j.given
	already, speed := j.effect(&last), j.relative(&j.velocity)
	var want twin
	for half := range want {
		want[half] = already[half].Sub(speed[half]).Add(target[half]).Scale(pull.damping).AddScaled(stretch[half], -pull.stiffness*ease[half])
	}
	most := [2]float64{j.MaxForce * h, j.MaxTorque * h}
	next, ok := j.aloneFor(&want)
	if !ok || next[0].LenSq() > most[0]*most[0] || next[1].LenSq() > most[1]*most[1] {
		next = j.boundedFor(&want, most)
	}

	r := j.rowOf(next)
	r.addScaled(&last, -1)
	j.give(&r, 1)
	j.Locks, j.residual = next.array(), math.Inf(1)
	if change := j.effect(&r); change[0].LenSq()+change[1].LenSq() < 1e-6 {
		j.residual = 0
	}
}

// aloneFor returns the impulse that makes a motion, if only B can be pushed.
func (j *active) aloneFor(motion *twin) (impulse twin, ok bool) {
	if j.a.InverseMass() > 0 {
		return impulse, false
	}
	force := motion[0].Sub(motion[1].Cross(j.frames.armB)).Scale(1 / j.b.InverseMass())
	return twin{force, j.b.ImpulseFor(motion[1]).Sub(j.frames.armB.Cross(force))}, true
}

// system is K·λ = b for the six impulses.
type system struct {
	k [6][6]float64
	b [6]float64
}

// boundedFor returns the impulse within the limits that comes nearest to making a motion.
// If one half is over its limit it is cut, and the other makes the best of that.
func (j *active) boundedFor(motion *twin, most [2]float64) twin {
	sys := system{b: motion.array()}
	for i := range sys.k {
		var unit [6]float64
		unit[i] = 1
		r := j.rowOf(twinOf(&unit))
		effect := j.effect(&r)
		sys.k[i] = effect.array()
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
	return twinOf(&next)
}

// ease returns the share of each half's stretch to pull on. A weak drive that came at
// the spring's speed could not brake, and would swing about its target; from a
// distance x at an acceleration a it may come at √(a·x), which leaves half in hand.
func (j *active) ease(stretch *twin, pull spring) [2]float64 {
	if pull.damping < 0.1 {
		return [2]float64{1, 1} // it is meant to swing
	}
	share := func(distance, acceleration float64) float64 {
		speed, safe := pull.stiffness*distance, pull.damping*math.Sqrt(acceleration*distance)
		if speed > safe {
			return safe / speed
		}
		return 1
	}
	// The turn is about the anchor, where the force holds the body.
	inverseMass, axis := j.a.InverseMass()+j.b.InverseMass(), stretch[1].Unit()
	inertia := 1/j.a.Turn(axis).Add(j.b.Turn(axis)).Dot(axis) + axis.Cross(j.frames.armB).LenSq()/inverseMass
	return [2]float64{share(stretch[0].Len(), j.MaxForce*inverseMass), share(stretch[1].Len(), j.MaxTorque/inertia)}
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
