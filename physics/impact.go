package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// hit is a point's arrival.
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
	return hit{point, min(when, 1), final / seconds}, square >= 0 && when >= 0 && when <= 1+5*tuning.LateHit
}

// flightTime is the part of the step that the plans of a contact's bodies cover.
func (w *World) flightTime(c *contact) float64 {
	return max(w.dt-max(c.a.delay, c.b.delay), w.dt/1e6)
}

// noteImpact reports the impact of a contact that the plans showed closing fast, if it did act.
func (w *World) noteImpact(i int32) {
	c := &w.contacts.all[i]
	closing, seconds := c.approach(&w.solver.Manifolds[i]), w.flightTime(c)
	for point := range int(c.points) {
		if hit, arrives := closing.hitAt(point, float64(c.before[point]), seconds); arrives && c.pushed && hit.speed >= ImpactSpeed {
			w.touches = append(w.touches, touch{a: c.a, b: c.b, contact: i, impact: true})
			return
		}
	}
	c.striking = false
}

// reviewImpacts reports the impacts that no plan showed, because another impact in the same step led to them.
// A contact that overflowed need not be touching, and then has no impact to report.
func (w *World) reviewImpacts() {
	for _, impact := range w.solver.Impacts {
		if c := &w.contacts.all[impact.Manifold]; c.touching && !c.striking && impact.Speed >= ImpactSpeed {
			c.striking = true // so that only its first is reported
			when := min(impact.Time/w.dt, 1)
			w.touches = append(w.touches, touch{a: c.a, b: c.b, contact: impact.Manifold, impact: true, solved: hit{impact.Point, when, impact.Speed}})
		}
	}
}
