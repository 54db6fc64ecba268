package physics

import (
	"math"
	"slices"

	"github.com/heftsim/heft/physics/internal/cache"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// A step goes through the active contacts before the solver and after it. Goroutines
// share that work, and sum each contact up in a note. What must then be done in order
// reads only the notes, but for the few that ask for more.

type note struct {
	a, b    int32   // rows
	push    float32 // N·s, in the last substep
	effects effects
	solved  bool
	kind    solver.Kind
	unusual bool
}

// effects are what a contact did in a step, or what was done to a body.
type effects uint8

const (
	pushed  effects = 1 << iota
	pressed         // still, in the last substep
)

// updateContacts measures those of some contacts that have expired. The others keep
// their manifolds, whose gaps the solver follows: Erin Catto's contact recycling.
func (w *World) updateContacts(worker, from, to int) {
	k, set := &w.workers[worker], &w.contacts
	for at := w.jobs.first + from; at < w.jobs.first+to; at++ {
		if w.large && at%cache.Batch == 0 {
			cache.FetchRows(set.all, set.active, at)
		}
		i := set.active[at]
		c := &set.all[i]
		a, b := c.a, c.b
		c.fresh, c.striking, c.landing, c.pushed = false, false, false, false
		if c.gone || c.sensing || a.row|b.row == 0 && !c.young || (a.rebounded || b.rebounded) && !c.near() {
			set.notes[at] = note{unusual: true}
			continue
		}
		if a.ahead+b.ahead >= c.expires {
			w.measureContact(k, c, &w.solver.Manifolds[i])
		}
		if c.landing {
			k.touchdowns = append(k.touchdowns, w.touchdownAt(at))
		}
		sleeper := b.row == 0 || a.row == 0 && a.motion == Dynamic
		if sleeper && c.points > 0 {
			k.toWake = append(k.toWake, a, b)
		}
		set.notes[at] = c.note()
		set.notes[at].unusual = sleeper || c.young || c.touching && c.points == 0
	}
}

func (c *contact) note() note {
	c.squeezing = c.lopsided || c.a.ballasted || c.b.ballasted
	n := note{a: c.a.row, b: c.b.row, solved: c.points > 0}
	if c.a.motion != Dynamic {
		n.kind = solver.Anchored
	}
	if c.b.hasJoints || c.a.hasJoints && n.kind == 0 {
		n.kind |= solver.Jointed
	}
	return n
}

// gatherContacts hands the manifolds to the solver, and sweeps the active list of
// contacts that have ended or gone to sleep.
func (w *World) gatherContacts() {
	set, kept := &w.contacts, 0
	w.solver.Begin()
	for at, i := range set.active {
		n := set.notes[at]
		if n.unusual {
			if !w.keepContact(i) {
				continue
			}
			n = set.all[i].note()
		}
		if n.solved {
			w.solver.Add(i, n.a, n.b, n.kind)
		}
		set.active[kept], set.notes[kept] = i, n
		kept++
	}
	set.active = set.active[:kept]
}

func (w *World) keepContact(i int32) bool {
	c := &w.contacts.all[i]
	if !c.gone && (c.a.rebounded || c.b.rebounded) && !c.near() {
		w.drop(i)
	}
	if c.gone || c.a.row|c.b.row == 0 && !c.young {
		c.listed = false
		if c.gone {
			w.contacts.free = append(w.contacts.free, i)
		}
		return false
	}
	c.young = false
	if c.points == 0 && !c.sensing {
		w.setTouching(i, false)
	}
	return true
}

// noteResults reads what the solver did with some contacts.
func (w *World) noteResults(worker, from, to int) {
	set := &w.contacts
	for at := from; at < to; at++ {
		if w.large && at%cache.Batch == 0 {
			cache.FetchRows(set.all, set.active, at)
			cache.FetchRows(w.solver.Manifolds, set.active, at)
		}
		n := &set.notes[at]
		if !n.solved {
			continue
		}
		c, m := &set.all[set.active[at]], &w.solver.Manifolds[set.active[at]]
		if math.IsNaN(float64(m.Least)) {
			// Absurd masses or forces overflowed. The bodies stop, and the contact starts afresh.
			c.points, c.pushing, c.expires, n.effects, m.Least = 0, false, math.Inf(-1), pushed, 0
			continue
		}
		c.pushing = m.Pushed+m.Total > 0
		c.pushed = c.pushing
		if c.pushed {
			n.effects = pushed
		}
		n.push = m.Push[0] + m.Push[1] + m.Push[2] + m.Push[3]
		if n.push > 0 {
			n.effects |= pressed
		}
		c.sunk = m.Least < -c.allowed
		if c.sunk {
			w.workers[worker].sawFast = true
		}
		n.unusual = c.striking || c.pushed && c.squeezing || c.touches(m.Least) != c.touching
	}
}

func (c *contact) touches(gap float32) bool {
	return c.pushing || gap < tuning.Touch || c.touching && gap < tuning.Graze
}

func (w *World) reviewContacts() {
	set := &w.contacts
	w.team.Deal(len(set.active), contactBatch, w.jobs.results)
	w.effects = slices.Grow(w.effects[:0], len(w.awake)+1)[:len(w.awake)+1]
	clear(w.effects)
	for at, i := range set.active {
		n := &set.notes[at]
		w.effects[n.a] |= n.effects
		w.effects[n.b] |= n.effects
		if n.push > 0 {
			w.noteBearing(n)
		}
		if !n.unusual {
			continue
		}
		c, m := &set.all[i], &w.solver.Manifolds[i]
		if c.pushed && c.squeezing {
			w.noteSqueeze(c, m)
		}
		if c.striking {
			w.strike(i)
		}
		w.setTouching(i, c.touches(m.Least))
	}
}
