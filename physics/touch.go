package physics

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// touch is a change to one contact. Events are for pairs of bodies, so they are made
// at the end of a step from all the changes to a pair.
type touch struct {
	a, b    *body
	contact int32 // good unless the contact stopped touching
	change  int8  // to the number of touching contacts
	impact  bool
	when    float64 // of a sensor's, from 0 to 1
	solved  hit     // an impact as the solver found it, if the plans did not show it
}

func (w *World) setTouching(i int32, touching bool) {
	c := &w.contacts.all[i]
	if c.touching == touching {
		return
	}
	t := touch{a: c.a, b: c.b, contact: i, change: -1}
	c.touching = touching
	if touching {
		t.change = 1
		w.islands.change(c.b, c.hasGreatMassRatio())
	}
	w.touches = append(withRoom(w.touches, 1), t)
}

// sense finds what enters and leaves sensors, along the bodies' true paths.
func (w *World) sense() {
	if w.contacts.sensing == 0 {
		return
	}
	k := &w.workers[0]
	for _, i := range w.contacts.active {
		c := &w.contacts.all[i]
		travel := c.a.travel + c.b.travel + c.a.stepTravel + c.b.stepTravel
		if !c.sensing || travel < c.expires {
			continue
		}
		a, b := &k.movers[0], &k.movers[1]
		c.partA.setMover(a, k.shapeA(c), &c.a.path)
		c.partB.setMover(b, &c.partB.Convex, &c.b.path)
		k.MeasureAt(a, b, 1, &k.probe)
		inside, when := k.probe.Gap <= 0, 1.0
		c.expires = travel + max(k.probe.Gap, -k.probe.Gap)
		if !c.touching {
			// One that goes right through in a step enters in it, and leaves in the next.
			k.MeasureAt(a, b, 0, &k.toi)
			if target := -c.slop(); k.toi.Gap > 0 && k.Sweep(a, b, 0, tuning.TouchTolerance, &k.toi) {
				when = k.toi.Time
				if !inside && k.Sweep(a, b, target, tuning.TouchTolerance, &k.toi) {
					inside, c.expires = true, 0
				}
			} else if k.toi.Time == 0 {
				when = 0
			}
		}
		if inside != c.touching {
			w.setTouching(i, inside)
			w.touches[len(w.touches)-1].when = when
		}
	}
}

// pair orders touches by their two bodies, whichever of them is A.
func (t *touch) pair() (older, newer uint64) {
	return min(t.a.serial, t.b.serial), max(t.a.serial, t.b.serial)
}

func comparePairs(t, u touch) int {
	older, newer := t.pair()
	otherOlder, otherNewer := u.pair()
	if older != otherOlder {
		return cmp.Compare(older, otherOlder)
	}
	return cmp.Compare(newer, otherNewer)
}

// report turns touches into events. The bodies are still where the step found them.
func (w *World) report() {
	slices.SortFunc(w.touches, comparePairs)
	w.events = withRoom(w.events, len(w.touches))
	for rest := w.touches; len(rest) > 0; {
		count := 1
		for count < len(rest) && comparePairs(rest[0], rest[count]) == 0 {
			count++
		}
		w.reportPair(rest[:count])
		rest = rest[count:]
	}
	clear(w.touches)
	w.touches = w.touches[:0]
	w.sortEvents()
}

func (w *World) reportPair(touches []touch) {
	a, b := touches[0].a, touches[0].b
	if first, second := a.shownMotion(), b.shownMotion(); first < second || first == second && a.serial > b.serial {
		a, b = b, a
	}
	change, when := 0, 0.0
	for i := range touches {
		change, when = change+int(touches[i].change), max(when, touches[i].when)
	}
	begins, ends := change > 0, change < 0
	// A pair that can have several contacts may touch, or have touched, at another of them.
	if change != 0 && (!a.convex() || !b.convex()) && w.moreTouching(a, b, max(change, 0)) {
		begins, ends = false, false
	}

	switch {
	case !a.sensor && !b.sensor:
		touches = slices.DeleteFunc(touches, func(t touch) bool { return t.change < 0 })
		slices.SortFunc(touches, func(t, u touch) int { return w.contacts.compare(t.contact, u.contact) })
		if begins {
			w.reportHit(ContactBegin, touches)
		} else if ends {
			w.events = append(w.events, Event{Kind: ContactEnd, A: a.id, B: b.id})
		}
		w.reportHit(Impact, touches)
	case begins || ends:
		e := Event{Kind: SensorExit, A: a.id, B: b.id, Time: when * w.dt}
		if begins {
			e.Kind = SensorEnter
		}
		if b.sensor {
			e.A, e.B = e.B, e.A
		}
		w.events = append(w.events, e)
	}
}

// convex reports whether a body is one part, and not a mesh.
func (b *body) convex() bool {
	return len(b.parts) == 1 && (b.motion != Static || b.parts[0].mesh == nil)
}

// moreTouching reports whether more than so many contacts between two bodies touch. Either may have
// very many with others, so it walks both lists in turn, and stops when the first ends.
func (w *World) moreTouching(a, b *body, most int) bool {
	edges, counts := [2]edge{a.contacts, b.contacts}, [2]int{}
	for side := 0; ; side ^= 1 {
		e := edges[side]
		if e == 0 {
			return false
		}
		c := &w.contacts.all[e.contact()]
		if c.touching && (c.a == a && c.b == b || c.a == b && c.b == a) {
			counts[side]++
			if counts[side] > most {
				return true
			}
		}
		edges[side] = c.next[e&1]
	}
}

// reportHit reports the earliest of a pair's new contacts or impacts, if it has any.
func (w *World) reportHit(kind EventKind, touches []touch) {
	first := hit{when: 2}
	index := int32(0)
	impulse := 0.0
	for _, t := range touches {
		counts := kind == Impact && t.impact || kind == ContactBegin && t.change > 0
		if counts {
			impulse += float64(w.solver.Manifolds[t.contact].Impulse)
		}
		hit := t.solved
		if hit.speed == 0 && counts {
			hit = w.firstHit(t.contact, kind)
		}
		if (counts || hit.speed > 0) && hit.when < first.when {
			first, index = hit, t.contact
		}
	}
	if index == 0 {
		return
	}
	c, m := &w.contacts.all[index], &w.solver.Manifolds[index]
	pathA, pathB := c.a.expected(), c.b.expected()
	w.events = append(w.events, Event{
		Kind: kind, A: c.a.id, B: c.b.id, Time: w.dt - geom.Mul(1-first.when, w.flightTime(c)),
		Point: c.b.centre.Add(pathB.Offset(first.when)).Add(arm(m, first.point)), Normal: m.Normal.Wide(),
		PoseA: c.a.poseAt(&pathA, first.when), PoseB: c.b.poseAt(&pathB, first.when),
		Speed: positive(first.speed), Impulse: impulse,
	})
}

// firstHit returns a contact's first arrival. If the plans hold none, something else
// brought the bodies together, and the step's end is all that is known.
func (w *World) firstHit(i int32, kind EventKind) hit {
	c, m := &w.contacts.all[i], &w.solver.Manifolds[i]
	first, closing := hit{when: 1}, c.approach(m)
	for point := range int(c.points) {
		if m.Gap[point] < m.Gap[first.point] && first.speed == 0 && first.when == 1 {
			first.point = point
		}
		hit, arrives := closing.hitAt(point, float64(c.before[point]), w.flightTime(c))
		if arrives && c.fresh && hit.when <= first.when && (kind != Impact || hit.speed >= ImpactSpeed) {
			first = hit
		}
	}
	return first
}

func (b *body) poseAt(path *collide.Path, when float64) geom.Pose {
	if b.row == 0 {
		return b.pose
	}
	return b.poseAround(b.centre.Add(path.Offset(when)), b.pose.Rotation.Turned(path.Turn.Scale(when)))
}

// sortEvents orders events by time, and keeps the order of equal ones. They are large,
// so their keys are sorted, and each is then moved once.
func (w *World) sortEvents() {
	order := withRoom(w.eventOrder[:0], len(w.events))
	for i := range w.events {
		order = append(order, eventKey{w.events[i].Time, i})
	}
	slices.SortFunc(order, func(a, b eventKey) int {
		if a.time != b.time {
			return cmp.Compare(a.time, b.time)
		}
		return a.index - b.index
	})
	// The events move round each cycle of the permutation, and a key that is done points at itself.
	for start := range order {
		if order[start].index == start {
			continue
		}
		first, at := w.events[start], start
		for order[at].index != start {
			from := order[at].index
			w.events[at] = w.events[from]
			order[at].index = at
			at = from
		}
		w.events[at] = first
		order[at].index = at
	}
	w.eventOrder = order
}

type eventKey struct {
	time  float64
	index int
}
