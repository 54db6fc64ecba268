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
	set := &w.contacts
	for _, b := range w.proxies {
		for i, c := range w.contactsOf(b) {
			if c.points > 0 && w.wouldCrush(b, i) {
				c.startPassing()
				c.clearManifold()
				set.notes[slices.Index(set.active, i)].unusual = true
			}
		}
	}
}

// passUnyielding comes once the bodies have moved. A proxy passes through any other that it has
// met, and if it is being left too far behind, through what has pushed it the hardest.
func (w *World) passUnyielding() {
	for _, b := range w.proxies {
		hardest, most := int32(0), float32(0)
		for i, c := range w.contactsOf(b) {
			switch impulse := w.solver.Manifolds[i].Impulse; {
			case !c.pushed:
			case c.other(b).proxied:
				c.startPassing()
			case hardest == 0 || impulse > most || impulse == most && w.contacts.compare(i, hardest) < 0:
				hardest, most = i, impulse
			}
		}
		if p := &b.proxy; hardest != 0 && p.losing && p.lag.reach(b) > tuning.MostLag {
			w.contacts.all[hardest].startPassing()
		}
	}
}

func (c *contact) startPassing() {
	c.passing = true
	c.expires = math.Inf(-1)
}

// wouldCrush reports whether a proxy presses a body against something that cannot yield: nearly straight,
// or at a slant and hard. The body could only escape from such a wedge far faster than the proxy moves.
func (w *World) wouldCrush(b *body, i int32) bool {
	c, m := &w.contacts.all[i], &w.solver.Manifolds[i]
	pressed, push := c.other(b), m.Normal.Wide()
	if c.b == b {
		push = push.Neg()
	}
	least := tuning.CrushCosine
	force := m.NormalForce[0] + m.NormalForce[1] + m.NormalForce[2] + m.NormalForce[3]
	switch {
	case float64(force) > tuning.CrushAcceleration*pressed.mass:
		least = tuning.HardCrushCosine
	case b.proxy.command == twist{} || !c.closes(m):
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
