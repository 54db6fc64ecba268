package physics

import (
	"math"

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

// passObstacles follows the narrow phase. It lists the awake proxies, oldest first, and lets each
// pass through the bodies that it would crush, and through one that it has failed to move.
func (w *World) passObstacles() {
	w.proxies = w.proxies[:0]
	for i := range w.workers {
		k := &w.workers[i]
		w.proxies = append(w.proxies, k.proxies...)
		k.proxies = k.proxies[:0]
	}
	sortByAge(w.proxies)
	for _, b := range w.proxies {
		hardest, most := int32(0), float32(0)
		for i, c := range w.contactsOf(b) {
			if c.points == 0 {
				continue
			}
			if c.other(b).proxied && c.pushing || w.wouldCrush(b, i) {
				w.pass(i)
				continue
			}
			forces := &w.solver.Manifolds[i].NormalForce
			force := forces[0] + forces[1] + forces[2] + forces[3]
			if force > most || force == most && force > 0 && w.contacts.compare(i, hardest) < 0 {
				hardest, most = i, force
			}
		}
		if p := &b.proxy; hardest != 0 && p.losing && p.lag.reach(b) > tuning.MostLag {
			w.pass(hardest)
		}
	}
}

func (w *World) pass(i int32) {
	set := &w.contacts
	c := &set.all[i]
	c.passing = true
	c.clearManifold()
	c.expires = math.Inf(-1)
	for at, active := range set.active {
		if active == i {
			set.notes[at].unusual = true
		}
	}
}

// wouldCrush reports whether a proxy is about to press a body nearly straight against something that
// cannot yield. The body could only escape from so narrow a wedge far faster than the proxy moves.
func (w *World) wouldCrush(b *body, i int32) bool {
	c, m := &w.contacts.all[i], &w.solver.Manifolds[i]
	pressed, push := c.other(b), m.Normal.Wide()
	if c.b == b {
		push = push.Neg()
	}
	closing, presses := c.approach(m), false
	for point := range int(c.points) {
		presses = presses || closing.by(point, 1) > float64(max(m.Gap[point], 0))+tuning.TouchTolerance
	}
	if !presses || b.proxy.command == (twist{}) {
		return false
	}
	for j, wall := range w.contactsOf(pressed) {
		other := &w.solver.Manifolds[j]
		if wall.a.motion != Dynamic && wall.bears(other) && other.Normal.Wide().Dot(push) < -tuning.CrushCosine {
			return true
		}
	}
	return false
}
