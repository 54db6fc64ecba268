package joint

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

type pass uint8

const (
	pushing   pass = iota // springs act, and errors are closed
	relaxing              // all else is held rigidly
	steadying             // as relaxing, but no time passes, so motors have no impulse to give
)

// spring is one substep h of a spring of frequency ω and damping ratio ζ:
//
//	λ = −m·h·(ω²·(x + θ·h·v) + 2ζω·v), with v the speed after λ.
//
// θ = 0 keeps energy and θ = 1 is stable at any stiffness, so θ grows with ωh.
type spring struct{ damping, stiffness float64 }

func newSpring(hertz, dampingRatio, h float64) spring {
	omega := geom.Mul(2*math.Pi, hertz)
	square := geom.Mul(omega*h, omega*h)
	pull := geom.Mul(min(1, square), square) + geom.Mul(2*dampingRatio, omega*h)
	return spring{damping: pull / (1 + pull), stiffness: square / h / (1 + pull)}
}

// next returns the impulse that replaces last.
func (s spring) next(last, mass, speed, stretch float64) float64 {
	return geom.Mul(s.damping, last-geom.Mul(mass, speed)) - geom.Mul(s.stiffness*mass, stretch)
}

func (j *active) solve(s *Set, p pass) {
	j.residual = 0
	if p != pushing && (j.Kind == Drive || j.yields()) {
		return
	}
	j.load()
	if j.Kind == Drive {
		j.solveDrive(s)
		j.store()
		return
	}

	hold := spring{damping: 1}
	if j.yields() {
		hold = j.spring
	} else if p == pushing {
		hold = spring{j.firmness, j.firmness * j.mend}
	}
	for k := range j.locked {
		r := &j.locks[k]
		j.settle(r, &j.Locks[k], hold.next(j.Locks[k], r.mass, j.speed(r), r.value))
	}
	for k := range j.free {
		f, e := &j.freedoms[k], &j.Freedoms[k]
		if f.sprung && p == pushing {
			j.settle(&f.row, &e.Spring, j.spring.next(e.Spring, f.mass, j.speed(&f.row), f.stretch))
		}
		if f.motored && p != steadying {
			most := j.MotorForce * s.Solver.Substep
			j.settle(&f.row, &e.Motor, geom.Clamp(e.Motor+geom.Mul(f.mass, f.motorSpeed-j.speed(&f.row)), -most, most))
		}
		if f.limited {
			j.limit(s, hold, &f.row, &e.Low, 1, f.value-f.low)
			j.limit(s, hold, &f.row, &e.High, -1, f.high-f.value)
		}
	}
	j.store()
}

// limit keeps the room to one end of a range from closing past zero. way is the
// direction along the row that leads back into the range.
func (j *active) limit(s *Set, hold spring, r *row, impulse *float64, way, room float64) {
	speed, next := geom.Mul(way, j.speed(r)), 0.0
	switch {
	case room <= 0:
		next = hold.next(*impulse, r.mass, speed, max(room, -tuning.MaxMendSpeed/j.mend))
	case !math.IsInf(room, 1):
		next = *impulse - geom.Mul(r.mass, speed+room/s.Solver.Substep)
	}
	next = max(next, 0)
	j.give(r, way*(next-*impulse))
	*impulse = next
}
