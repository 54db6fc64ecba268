package physics

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// bounces are those of one step.
type bounces struct {
	rebounds []solver.Rebound
	shaken   []int32
}

// hit is a point's arrival, as the bodies' plans have it.
type hit struct {
	point int
	when  float64 // from 0 to 1
	speed float64 // m/s
}

// hitAt returns when a gap closes, if it does in this step, which lasts so many seconds.
func (a *approach) hitAt(point int, gap, seconds float64) (hit, bool) {
	rate := a.rate[point]
	square := geom.Mul(rate, rate) + geom.Mul(4*a.bend, gap)
	final := math.Sqrt(positive(square))
	if gap <= 0 {
		return hit{point, 0, math.Copysign(final, rate) / seconds}, true
	}
	when := 2 * gap / (rate + final)
	return hit{point, min(when, 1), final / seconds}, square >= 0 && when >= 0 && when <= 1.01
}

// flightTime is the part of the step that the plans of a contact's bodies cover.
func (w *World) flightTime(c *contact) float64 {
	return max(w.dt-max(c.a.delay, c.b.delay), w.dt/1e6)
}

// strike notes the impact of a contact that closed fast, and how it is to bounce.
func (w *World) strike(i int32) {
	c, m := &w.contacts.all[i], &w.solver.Manifolds[i]
	closing, seconds := c.approach(m), w.flightTime(c)
	restitution, pull := max(c.a.material.Restitution, c.b.material.Restitution), 2*closing.bend/(seconds*seconds)
	rebound := w.rebound(i)
	fastest := 0.0
	for point := range int(c.points) {
		hit, arrives := closing.hitAt(point, float64(c.before[point]), seconds)
		if !arrives {
			continue
		}
		fastest = max(fastest, hit.speed)
		if hit.speed >= tuning.BounceSpeed && float64(m.Gap[point]) < tuning.Graze {
			// It leaves from where the solver stopped it, as if it had bounced at the surface.
			leaving := geom.Mul(restitution, hit.speed)
			rebound.Speed[point] = math.Sqrt(positive(geom.Mul(leaving, leaving) - geom.Mul(2*pull, float64(m.Gap[point]))))
		}
	}
	if fastest >= ImpactSpeed {
		w.touches = append(w.touches, touch{a: c.a, b: c.b, contact: i, impact: true})
	}
	if restitution > 0 && fastest >= tuning.BounceSpeed {
		// No contact gives back more than its share of what it took (Poisson's rule),
		// give or take a substep of falling.
		rebound.Budget = restitution * float64(m.Total) * (1 + geom.Mul(2*w.solver.Substep, math.Abs(pull))/fastest + 1e-4)
		w.bounces.rebounds = append(w.bounces.rebounds, rebound)
	}
}

// rebound returns a contact's part in a bounce that is not its own.
func (w *World) rebound(i int32) solver.Rebound {
	c := &w.contacts.all[i]
	r := solver.Rebound{Manifold: i, A: c.a.row, B: c.b.row, Budget: math.MaxFloat64}
	for point, gap := range w.solver.Manifolds[i].Gap {
		if gap > tuning.Graze {
			r.Speed[point] = math.Inf(-1) // the next step will see to it
		}
	}
	return r
}

// maxShaken bounds the contacts that pass a step's bounces on, for each that bounces.
const maxShaken = 32

// bounce solves the step's bounces, together with the contacts that hold their bodies
// up: a ball comes off a crate on the floor as it does off the floor.
func (w *World) bounce() {
	list, all := w.bounces.rebounds, w.contacts.all
	own, jointed := len(list), false
	if own == 0 {
		return
	}
	for i := range list {
		c := &all[list[i].Manifold]
		c.shaken = true
		w.takeOff(c.a)
		w.takeOff(c.b)
	}
	for i := 0; i < len(list) && len(list) < maxShaken*own; i++ {
		c := &all[list[i].Manifold]
		jointed = jointed || len(c.a.joints)+len(c.b.joints) > 0
		for _, next := range w.unshakenNeighbours(c) {
			list = append(list, w.rebound(next))
		}
	}

	var steady func()
	if jointed {
		steady = w.jointSet.Steady
	}
	w.solver.Bounce(list, steady)
	for i := range list {
		c, m := &all[list[i].Manifold], &w.solver.Manifolds[list[i].Manifold]
		c.shaken = false
		m.Total += float32(list[i].Given)
		if list[i].Given > 0 {
			c.a.pushed, c.b.pushed = true, true
		}
		if i < own {
			m.Push, m.Grip, c.pushing = [4]float32{}, [5]float32{}, false
		}
	}
	w.bounces.rebounds = list[:0]
}

// takeOff gives a body that was in flight its true velocity, with which it will fly on.
func (w *World) takeOff(b *body) {
	if b.motion == Dynamic && !b.supported && !b.bounced {
		b.bounced = true
		w.solver.Bodies[b.row].Velocity.Add(b.lead, b.spinLead)
	}
}

// unshakenNeighbours marks and returns the other closed contacts of a contact's bodies.
func (w *World) unshakenNeighbours(c *contact) []int32 {
	found := w.bounces.shaken[:0]
	for _, b := range [2]*body{c.a, c.b} {
		if b.motion != Dynamic {
			continue
		}
		for i, next := range w.contactsOf(b) {
			if !next.shaken && next.points > 0 && w.solver.Manifolds[i].Least < tuning.Graze {
				next.shaken, found = true, append(found, i)
			}
		}
	}
	slices.SortFunc(found, w.contacts.compare)
	w.bounces.shaken = found
	return found
}
