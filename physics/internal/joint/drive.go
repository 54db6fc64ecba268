package joint

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// A drive's rows are the world's three axes for force, then for torque. They are not
// isolated, since its limits are on those very vectors.

func (j *active) buildDrive(s *Set) {
	f := &j.frames
	left := geom.Mul(float64(s.Solver.Substeps), s.Solver.Substep) - s.elapsed
	velocity, spin := f.bodyA.Rotate(j.TargetVelocity), f.bodyA.Rotate(j.TargetSpin)
	f.apart = f.apart.AddScaled(velocity, left)
	turn := f.a.Turned(spin.Scale(-left)).TurnTo(f.b)
	axes := geom.Diagonal(geom.V(1, 1, 1))
	for i := range 3 {
		j.locks[i], j.locks[3+i] = f.sliding(axes.Column(i)), turning(axes.Column(i), turn.At(i))
		j.targetSpeeds[i], j.targetSpeeds[3+i] = velocity.At(i), spin.At(i)
		j.respond(&j.locks[i])
		j.respond(&j.locks[3+i])
	}
	j.locked = 6
}

// system is K·λ = b for the six impulses.
type system struct {
	k [6][6]float64
	b [6]float64
}

func (j *active) solveDrive(s *Set, pull spring) {
	var sys system
	for r := range 6 {
		for c := range r + 1 {
			sys.k[r][c] = j.coupling(&j.locks[r], &j.locks[c])
			sys.k[c][r] = sys.k[r][c]
		}
	}
	h := s.Solver.Substep
	most := [2]float64{j.MaxForce * h, j.MaxTorque * h}
	for half := range 2 {
		ease := j.ease(half, pull, most[half]/h)
		for r := 3 * half; r < 3*half+3; r++ {
			row, already := &j.locks[r], 0.0
			for c, impulse := range j.Locks {
				already += geom.Mul(sys.k[r][c], impulse)
			}
			sys.b[r] = pull.next(already, 1, j.speed(row)-j.targetSpeeds[r], ease*row.value)
		}
	}

	// If a half is over its limit, cut it, and let the other make the best of that.
	var next [6]float64
	sys.solve(&next, 0, 6)
	if cut(next[3:], most[1]) {
		sys.solve(&next, 0, 3)
	}
	if cut(next[:3], most[0]) {
		sys.solve(&next, 3, 6)
		cut(next[3:], most[1])
	}
	for r := range next {
		j.settle(&j.locks[r], &j.Locks[r], next[r])
	}
}

// ease returns the share of one half's error to pull on. A weak drive that came at
// the spring's speed could not brake, and would swing about its target; from a
// distance x at an acceleration a it may come at √(a·x), which leaves half in hand.
func (j *active) ease(half int, pull spring, force float64) float64 {
	rows := j.locks[3*half:]
	stretch := geom.V(rows[0].value, rows[1].value, rows[2].value)
	distance := stretch.Len()
	response := j.a.InverseMass() + j.b.InverseMass()
	if half == 1 {
		// The turn is about the anchor, where the force holds the body.
		turn := turning(stretch.Unit(), 0)
		j.respond(&turn)
		lever := stretch.Unit().Cross(j.frames.armB).LenSq()
		response = 1 / (1/j.coupling(&turn, &turn) + lever/response)
	}
	speed, safe := pull.stiffness*distance, pull.damping*math.Sqrt(force*response*distance)
	if speed > safe && pull.damping > 0.1 {
		return safe / speed
	}
	return 1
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
