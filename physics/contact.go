package physics

import (
	"cmp"
	"iter"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// contact is two parts whose bounds overlap. Its manifold has the same index in the solver. A is the
// body that is harder to move, or else the older. It takes two cache lines, and the first has all
// that a step reads of a contact that it need not measure.
type contact struct {
	a, b *body
	// Both are sums of the two bodies' travel: when the parts must be measured again,
	// and the soonest that they can touch.
	expires, clearUntil float64
	maxOverlap          float32 // m: the overlap at which continuous collision steps in
	points              uint8   // in the manifold
	listing             listing

	// These never change.
	sensing bool // One body is a sensor, so there is never a manifold.
	bouncy  bool // It has restitution.

	// These carry over from step to step.
	touching bool // The events so far say that the parts touch.
	linked   bool // The islands count it as a constraint.
	pushing  bool // It bore a force in the last step, other than that of a bounce.
	grazing  bool // Its gaps were widened to let the parts pass each other.
	passing  bool // The parts pass through each other until they are clear (passing.go, mount.go).
	buried   bool // The parts were put deep into each other, so continuous collision leaves them alone.

	// These are of this step alone.
	fresh    bool // Its manifold was made anew, so that before is valid.
	striking bool // It closes fast enough for an impact.
	pushed   bool // It gave an impulse.
	missing  bool // Its parts were swept, and do not meet.

	features     collide.Cache // where the next measurement starts its search
	partA, partB *part
	triangle     int32      // if A is a mesh
	before       [4]float32 // the gaps at the start of the step
	next, prev   [2]edge
	thinner      float64 // m: the thickness of the thinner part, of those that have any
}

// listing says how a contact stands to the lists of active and admitted contacts.
type listing uint8

const (
	unlisted listing = iota // Both bodies are at rest.
	young                   // It is listed, and must be measured once even if both bodies are at rest.
	listed
	dropped // It has ended, but is listed until the list is next pruned.
	vacant  // The slot is free.
)

// ended reports whether the slot holds no contact any more.
func (c *contact) ended() bool { return c.listing >= dropped }

// edge is a contact's place in the list of its body A or B: twice its index, plus 1 for B.
type edge int32

func (e edge) contact() int32 { return int32(e >> 1) }

type contactSet struct {
	all  []contact // 0 is none
	free []int32
	// active has those with a body awake, in the order in which they are solved. admitted
	// has those that are about to join it.
	active, admitted []int32
	solved           []int32 // those of the active that have a manifold in this step
	notes            []note  // of the active, and then of the solved
	sorted           []int32 // scratch
	sensing          int
	count            int // of those that have not been dropped
}

// contactsOf yields a body's contacts, in no order that may be relied on.
func (w *World) contactsOf(b *body) iter.Seq2[int32, *contact] {
	return func(yield func(int32, *contact) bool) {
		for e := b.contacts; e != 0; {
			i, c := e.contact(), &w.contacts.all[e.contact()]
			e = c.next[e&1]
			if !yield(i, c) {
				return
			}
		}
	}
}

func (c *contact) other(b *body) *body {
	if c.a == b {
		return c.b
	}
	return c.a
}

// reserveContacts makes room for so many new contacts at once.
func (w *World) reserveContacts(count int) {
	count -= len(w.contacts.free)
	w.contacts.all = withRoom(w.contacts.all, count)
	w.solver.Manifolds = withRoom(w.solver.Manifolds, count)
}

// addContact returns the index of a new contact, which is admitted.
func (w *World) addContact(a, b *part, triangle int32) int32 {
	set := &w.contacts
	i := int32(len(set.all))
	if last := len(set.free) - 1; last >= 0 {
		i, set.free = set.free[last], set.free[:last]
	} else {
		set.all = append(set.all, contact{})
		w.solver.Manifolds = append(w.solver.Manifolds, solver.Manifold{})
	}
	c := &set.all[i]
	*c = contact{
		a: a.body, b: b.body, partA: a, partB: b, triangle: triangle, listing: young, thinner: b.thickness,
		sensing: a.body.sensor || b.body.sensor, expires: math.Inf(-1), clearUntil: math.Inf(-1),
	}
	if a.Kind != collide.Triangle {
		c.thinner = min(a.thickness, b.thickness)
	}
	// To pass through each other, they must overlap by their two thicknesses at least.
	c.maxOverlap = float32(min((a.thickness+b.thickness)/2, max(c.thinner/2, tuning.AllowedOverlap)))
	for side, owner := range [2]*body{c.a, c.b} {
		e, head := edge(i<<1)|edge(side), owner.contacts
		c.next[side], owner.contacts = head, e
		if head != 0 {
			set.all[head.contact()].prev[head&1] = e
		}
	}
	if c.sensing {
		set.sensing++
	}
	set.count++
	set.admitted = append(set.admitted, i)

	first, second := &c.a.material, &c.b.material
	m := &w.solver.Manifolds[i]
	m.LeastGap = 0
	m.Restitution = float32(max(first.Restitution, second.Restitution))
	c.bouncy = m.Restitution > 0
	m.Friction = float32(math.Sqrt(first.Friction * second.Friction))
	m.Rolling = float32(max(first.RollingResistance, second.RollingResistance) * c.rollingRadius())
	return i
}

// rollingRadius is that of the round part; or, if that does not settle it, of the
// one that is dynamic, or the smaller.
func (c *contact) rollingRadius() float64 {
	a, b := c.partA, c.partB
	switch {
	case a.Round() && !b.Round():
		return a.RollingRadius()
	case a.Round() != b.Round() || c.a.motion != Dynamic:
		return b.RollingRadius()
	default:
		return min(a.RollingRadius(), b.RollingRadius())
	}
}

// drop ends a contact. One that is listed keeps its slot until the list is next pruned.
func (w *World) drop(i int32) {
	set := &w.contacts
	c := &set.all[i]
	w.setTouching(i, false)
	w.relink(c, false)
	for side, owner := range [2]*body{c.a, c.b} {
		next, prev := c.next[side], c.prev[side]
		if next != 0 {
			set.all[next.contact()].prev[next&1] = prev
		}
		if prev != 0 {
			set.all[prev.contact()].next[prev&1] = next
		} else {
			owner.contacts = next
		}
	}
	if c.sensing {
		set.sensing--
	}
	set.count--
	c.points = 0
	if c.listing == unlisted {
		set.vacate(i)
	} else {
		c.listing = dropped
	}
}

func (s *contactSet) vacate(i int32) {
	s.all[i].listing = vacant
	s.free = append(s.free, i)
}

// admit lists a contact of a body that has woken.
func (w *World) admit(i int32) {
	if c := &w.contacts.all[i]; c.listing == unlisted {
		c.listing = listed
		w.contacts.admitted = append(w.contacts.admitted, i)
	}
}

// admitContacts makes the admitted contacts active, in an order that does not depend
// on how they were found.
func (w *World) admitContacts() {
	set := &w.contacts
	slices.SortFunc(set.admitted, set.compare)
	set.active = append(set.active, set.admitted...)
	set.admitted = set.admitted[:0]
}

func (s *contactSet) compare(i, j int32) int {
	c, d := &s.all[i], &s.all[j]
	switch {
	case c.a != d.a:
		return cmp.Compare(c.a.serial, d.a.serial)
	case c.b != d.b:
		return cmp.Compare(c.b.serial, d.b.serial)
	default:
		return cmp.Or(cmp.Compare(c.partA.index, d.partA.index), cmp.Compare(c.partB.index, d.partB.index), cmp.Compare(c.triangle, d.triangle))
	}
}

// Contacts appends every place where two bodies touch to dst.
func (w *World) Contacts(dst []Contact) []Contact {
	set := &w.contacts
	set.sorted = set.sorted[:0]
	for i := range set.all {
		if c := &set.all[i]; c.touching && !c.sensing {
			set.sorted = append(set.sorted, int32(i))
		}
	}
	slices.SortFunc(set.sorted, set.compare)
	for _, i := range set.sorted {
		c, m := &set.all[i], &w.solver.Manifolds[i]
		for point := range int(c.points) {
			if m.Gap[point] < tuning.Slop || m.NormalForce[point] > 0 {
				dst = append(dst, Contact{
					A: c.a.id, B: c.b.id, Point: c.b.centre.Add(arm(m, point)), Normal: m.Normal.Wide(),
					Depth: -float64(m.Gap[point]), Force: float64(m.NormalForce[point]),
				})
			}
		}
	}
	return dst
}

// arm returns where a point of a manifold is, from B's centre of mass.
func arm(m *solver.Manifold, point int) geom.Vec3 { return m.ArmB.Wide().Add(m.Offset(point)) }
