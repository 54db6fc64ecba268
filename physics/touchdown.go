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
//
// Input: the touchdowns that the workers found. Output: new manifolds for all but each body's first.

// touchdown is a contact with something that cannot yield, which is about to close.
type touchdown struct {
	at   int // in the active list
	body *body
	when float64   // from 0 to 1
	lift geom.Vec3 // that would keep the body out at the step's end
}

func (w *World) touchdownAt(at int) touchdown {
	i := w.contacts.active[at]
	c, m := &w.contacts.all[i], &w.solver.Manifolds[i]
	closing := c.approach(m)
	when, depth := 1.0, 0.0
	for point := range int(c.points) {
		gap := float64(m.Gap[point])
		if hit, arrives := closing.hitAt(point, gap, 1); arrives && closing.by(point, 1) > 0 {
			when = min(when, hit.when)
			depth = max(depth, closing.by(point, 1)-positive(gap))
		}
	}
	return touchdown{at: at, body: c.b, when: when, lift: m.Normal.Wide().Scale(depth)}
}

func (w *World) reviseTouchdowns() {
	k, set := &w.workers[0], &w.contacts
	for i := 1; i < len(w.workers); i++ {
		k.touchdowns = append(k.touchdowns, w.workers[i].touchdowns...)
		w.workers[i].touchdowns = w.workers[i].touchdowns[:0]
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
			continue // It is more of the same surface.
		}
		i := set.active[t.at]
		c, move := &set.all[i], t.body.plan.Move
		t.body.plan.Move = move.Add(first.lift)
		c.striking = false
		if w.measureContact(k, c, &w.solver.Manifolds[i]) == missing {
			c.points = 0
		}
		t.body.plan.Move = move
		c.expires = math.Inf(-1)
		set.notes[t.at].unusual = true
	}
	k.touchdowns = k.touchdowns[:0]
}
