package physics

import (
	"math"
	"slices"

	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// A body of limited strength passes through what cannot yield to it. Their contact then has no manifold,
// and is not swept, until the parts are clear of each other.

// passes reports whether a contact is passed through, given the gap that it has now.
func (c *contact) passes(gap float64, isNew bool) bool {
	switch {
	case c.a.proxied && c.a.proxy.Force == 0 || c.b.proxied && c.b.proxy.Force == 0:
		c.passing = true
	case c.passing:
		c.passing = gap < tuning.PassingClearance
	case isNew:
		c.passing = gap < -tuning.PassingClearance // It was put there, and did not push its way in.
	}
	return c.passing
}

// listProxies follows the narrow phase. It lists the awake proxies, oldest first.
func (w *World) listProxies() {
	w.proxies = w.proxies[:0]
	for i := range w.workers {
		k := &w.workers[i]
		w.proxies = append(w.proxies, k.proxies...)
		k.proxies = k.proxies[:0]
	}
	sortByAge(w.proxies)
}

// passPinned comes before the solver, and lets each proxy pass through the bodies that it would crush.
func (w *World) passPinned() {
	for _, b := range w.proxies {
		for _, part := range w.walkMounted(b) {
			for i, c := range w.contactsOf(part) {
				if c.points > 0 && w.wouldCrush(part, i) {
					w.passAtOnce(i)
				}
			}
		}
	}
}

// passAtOnce has a contact passed through from the step under way, whose solve has yet to come.
func (w *World) passAtOnce(i int32) {
	set := &w.contacts
	set.all[i].startPassing()
	set.all[i].clearManifold()
	set.notes[slices.Index(set.active, i)].unusual = true
}

// passUnyielding comes once the bodies have moved. A proxy passes through any other that it has
// met, and if it is being left too far behind, through what has pushed it the hardest.
func (w *World) passUnyielding() {
	for _, b := range w.proxies {
		var hardest greatest
		for _, part := range w.walkMounted(b) {
			for i, c := range w.contactsOf(part) {
				switch {
				case !c.pushed:
				case c.other(part).base().proxied:
					c.startPassing()
				default:
					hardest.offer(&w.contacts, i, float64(w.solver.Manifolds[i].Impulse))
				}
			}
		}
		if p := &b.proxy; hardest.contact != 0 && p.losing && p.lag.reach(b) > tuning.MostLag {
			w.contacts.all[hardest.contact].startPassing()
		}
	}
}

// greatest finds the contact with the greatest score, in whatever order they are offered.
type greatest struct {
	contact int32 // 0 if there is none
	score   float64
}

// offer reports whether a contact is the greatest so far.
func (g *greatest) offer(set *contactSet, i int32, score float64) bool {
	wins := g.contact == 0 || score > g.score || score == g.score && set.compare(i, g.contact) < 0
	if wins {
		*g = greatest{i, score}
	}
	return wins
}

func (c *contact) startPassing() {
	c.passing = true
	c.expires = math.Inf(-1)
}

// wouldCrush reports whether a proxy or its part presses a body against something that cannot yield: nearly straight,
// or at a slant and hard. The body could only escape from such a wedge far faster than the proxy moves.
func (w *World) wouldCrush(b *body, i int32) bool {
	c, m := &w.contacts.all[i], &w.solver.Manifolds[i]
	pressed, push := c.other(b), m.Normal.Wide()
	if c.b == b {
		push = push.Neg()
	}
	least := tuning.CrushCosine
	switch {
	case normalForce(m) > tuning.CrushAcceleration*pressed.mass:
		least = tuning.HardCrushCosine
	case b.base().proxy.command == twist{} || !c.closes(m):
		return false
	}
	for j, wall := range w.contactsOf(pressed) {
		other := &w.solver.Manifolds[j]
		if wall.a.motion != Dynamic && wall.bears(other) && other.Normal.Wide().Dot(push) < -least {
			return true
		}
	}
	return false
}

// closes reports whether the bodies' plans would press a contact's parts into each other.
func (c *contact) closes(m *solver.Manifold) bool {
	closing := c.approach(m)
	for point := range int(c.points) {
		if closing.by(point, 1) > float64(max(m.Gap[point], 0))+tuning.TouchTolerance {
			return true
		}
	}
	return false
}
