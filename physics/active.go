package physics

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/cache"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// A step goes through the active contacts before the solver, and through those with a manifold
// after it. Goroutines share that work, and sum each contact up in a note. What must then be done
// in order reads only the notes, but for the few that ask for more.

type note struct {
	a, b    int32 // rows
	effects effects
	unusual bool // it needs more than its note

	points    uint8 // in its manifold
	kinematic bool  // A is a kinematic body that moves
	striking  bool  // an impact is expected
	bouncy    bool
	shifts    bool // its centre travels over one of its surfaces
}

// effects are what a contact did in a step, or what was done to a body.
type effects uint8

const (
	pushed  effects = 1 << iota
	pressed         // still, in the last substep
	rotated         // the solver followed a body's rotation through the substeps
	rested          // a body has been still for long enough to sleep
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
		c.fresh, c.missing = false, false
		c.striking, c.pushed = false, false
		if c.ended() || c.sensing || a.row|b.row == 0 && c.listing != young || (a.rebounded || b.rebounded) && !c.near() {
			set.notes[at] = note{unusual: true}
			continue
		}
		if a.ahead+b.ahead >= c.expires && w.measureContact(k, c, &w.solver.Manifolds[i]) == landing {
			k.touchdowns = append(k.touchdowns, w.touchdownAt(at))
		}
		// Whether a contact has points, or a static body, is hard for the CPU to predict. So
		// the conditions here either start with a test that seldom passes, or are made of bits.
		sleeper := b.row == 0 || bit(a.row == 0)&bit(a.motion == Dynamic) != 0
		if sleeper && c.points > 0 {
			k.toWake = append(k.toWake, a, b)
		}
		n := &set.notes[at]
		n.describe(c)
		n.shifts = n.mayShift(c) && c.chooseShift(&w.solver.Manifolds[i])
		solved := c.points > 0
		n.unusual = sleeper || c.listing == young || c.linked != solved || bit(c.touching) > bit(solved)
	}
}

// bit returns 1 for true and 0 for false. It compiles to code without a branch.
func bit(condition bool) uint8 {
	if condition {
		return 1
	}
	return 0
}

// describe fills a note in place. Building one and copying it would stall the CPU.
func (n *note) describe(c *contact) {
	*n = note{}
	n.a, n.b = c.a.row, c.b.row
	n.points = c.points
	n.striking = c.striking
	n.bouncy = c.bouncy
	n.kinematic = c.a.motion == Kinematic && n.a > 0
}

// mayShift reports whether a contact is of a kind whose centre can travel over a surface.
func (n *note) mayShift(c *contact) bool {
	return (n.kinematic || c.a.hasJoints || c.b.hasJoints) && n.points > 0 && n.a != 0
}

// chooseShift decides whether a contact's centre travels over one of its surfaces during the
// step, and reports whether it does. That matters to friction on a surface that turns about
// the normal: held still, the centre would make a load on a turntable creep outwards.
func (c *contact) chooseShift(m *solver.Manifold) bool {
	m.ShiftsA, m.ShiftsB = 0, 0
	if !c.pushing {
		return false
	}
	// The solver's effective masses leave the shift out, so it must add little to them.
	travel := c.b.plan.Move.Sub(c.a.plan.Move).LenSq()
	carries := func(platform, load *body) bool {
		return platform.hasJoints && platform.radius > 2*load.radius && platform.spin != geom.Vec3{} &&
			min(platform.moments.X, platform.moments.Y, platform.moments.Z) > 10*load.mass*travel
	}
	switch {
	case c.a.motion == Kinematic || carries(c.a, c.b):
		m.ShiftsA = 1
	case carries(c.b, c.a):
		m.ShiftsB = 1
	default:
		return false
	}
	return true
}

// pruneContacts clears the active list of contacts that have ended or gone to sleep, and tells
// the islands of manifolds that have come or gone. It keeps the notes of those with a manifold only.
func (w *World) pruneContacts() {
	set := &w.contacts
	active, notes := set.active, set.notes
	solved := slices.Grow(set.solved[:0], len(active))[:len(active)]
	kept, noted := 0, 0
	for at, i := range active {
		n := &notes[noted]
		switch {
		case !notes[at].unusual:
			*n = notes[at]
		case w.keepContact(i):
			c := &set.all[i]
			n.describe(c)
			n.shifts = n.mayShift(c) && c.chooseShift(&w.solver.Manifolds[i])
		default:
			continue
		}
		active[kept], solved[noted] = i, i
		kept++
		noted += int(bit(n.points > 0))
	}
	set.active = active[:kept]
	set.notes, set.solved = notes[:noted], solved[:noted]
}

func (w *World) keepContact(i int32) bool {
	c := &w.contacts.all[i]
	if !c.ended() && (c.a.rebounded || c.b.rebounded) && !c.near() {
		w.drop(i)
	}
	switch {
	case c.listing == dropped:
		w.contacts.vacate(i)
		return false
	case c.listing == listed && c.a.row|c.b.row == 0:
		c.listing = unlisted
		return false
	}
	c.listing = listed
	w.relink(c, c.points > 0)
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
			cache.FetchColumn(set.all, &set.all[0].touching, set.solved, at)
			cache.FetchColumn(w.solver.Manifolds, &w.solver.Manifolds[0].NormalForce, set.solved, at)
			cache.FetchColumn(w.solver.Manifolds, &w.solver.Manifolds[0].LeastGap, set.solved, at)
		}
		n, i := &set.notes[at], set.solved[at]
		c, m := &set.all[i], &w.solver.Manifolds[i]
		if math.IsNaN(float64(m.LeastGap)) {
			c.forget(m)
			n.effects = pushed // so that the bodies, which have overflowed too, are stopped
			continue
		}
		// None of these numbers is negative, so a sum is positive if any term is.
		c.pushing = m.Pushed > 0
		c.pushed = m.Pushed+m.Impulse > 0
		n.effects = pushed*effects(bit(c.pushed)) | pressed*effects(bit(normalForce(m) > 0))
		if m.LeastGap < -c.maxOverlap {
			k := &w.workers[worker]
			k.sunk = append(k.sunk, i)
		}
		n.unusual = c.striking || c.touches(m.LeastGap) != c.touching
	}
}

func (c *contact) touches(gap float32) bool {
	return bit(c.pushed)|bit(gap < tuning.TouchTolerance)|bit(c.touching)&bit(gap < tuning.Slop) != 0
}

func (w *World) reviewContacts() {
	set := &w.contacts
	w.team.Deal(len(set.solved), contactBatch, w.jobs.results)
	for at, i := range set.solved {
		n := &set.notes[at]
		w.effects[n.a] |= n.effects
		w.effects[n.b] |= n.effects
		if !n.unusual {
			continue
		}
		c, m := &set.all[i], &w.solver.Manifolds[i]
		if c.striking {
			w.noteImpact(i)
		}
		w.setTouching(i, c.touches(m.LeastGap))
	}
}
