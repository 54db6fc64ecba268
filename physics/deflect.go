package physics

import (
	"cmp"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
)

// A plan goes straight on through the first thing that it hits. Under a floor it finds the
// buried edge of the next tile, which the body will never reach. So when a body is to hit
// several fixed things in one step, all but the first are measured again, along a path
// that ends on the surface of the first.

// touchdown is a contact that is about to close.
type touchdown struct {
	at   int // in the active list
	body *body
	when float64
	lift geom.Vec3 // that would keep the body out at the step's end
}

func (w *World) touchdownAt(at int) touchdown {
	c, m := &w.contacts.all[w.contacts.active[at]], &w.solver.Manifolds[w.contacts.active[at]]
	closing, when, depth := c.approach(m), 1.0, 0.0
	for point := range int(c.points) {
		if hit, arrives := closing.hitAt(point, float64(m.Gap[point]), 1); arrives && closing.by(point, 1) > 0 {
			when, depth = min(when, hit.when), max(depth, closing.by(point, 1)-positive(float64(m.Gap[point])))
		}
	}
	return touchdown{at, c.b, when, m.Normal.Wide().Scale(depth)}
}

func (w *World) deflect() {
	k, set := &w.workers[0], &w.contacts
	for i := 1; i < len(w.workers); i++ {
		k.touchdowns, w.workers[i].touchdowns = append(k.touchdowns, w.workers[i].touchdowns...), w.workers[i].touchdowns[:0]
	}
	slices.SortFunc(k.touchdowns, func(s, t touchdown) int {
		return cmp.Or(cmp.Compare(s.body.serial, t.body.serial), cmp.Compare(s.when, t.when), s.at-t.at)
	})
	var first touchdown
	for _, t := range k.touchdowns {
		if t.body != first.body {
			first = t
			continue
		}
		if t.lift.Unit().Dot(first.lift.Unit()) > 1-1e-8 {
			continue // more of the same surface
		}
		b, c := t.body, &set.all[set.active[t.at]]
		plan := b.plan
		b.plan.Move, c.striking = plan.Move.Add(first.lift), false
		if w.measureContact(k, c, &w.solver.Manifolds[set.active[t.at]]) {
			c.points = 0
		}
		b.plan, c.expires, set.notes[t.at].unusual = plan, math.Inf(-1), true
	}
	k.touchdowns = k.touchdowns[:0]
}
