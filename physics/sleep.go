package physics

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
)

// An island sleeps and wakes as one.

// Wake wakes a body, and all that rests on it or it rests on.
func (w *World) Wake(id BodyID) error {
	b, err := w.body(id)
	if err == nil {
		w.wake(b)
	}
	return err
}

// eachNeighbour visits the dynamic bodies that share a manifold or a joint with b.
func (w *World) eachNeighbour(b *body, visit func(*body)) {
	for _, c := range w.contactsOf(b) {
		if other := c.other(b); c.points > 0 && other.motion == Dynamic {
			visit(other)
		}
	}
	for _, l := range b.joints {
		if other := l.other(b); other != nil && other.motion == Dynamic {
			visit(other)
		}
	}
}

func (w *World) wake(b *body) {
	b.rest = 0
	if b.row != 0 || b.motion == Static {
		return
	}
	next := len(w.awake)
	w.wakeIsland(b)
	for ; next < len(w.awake); next++ {
		w.eachNeighbour(w.awake[next], w.wakeIsland)
	}
}

// wakeIsland wakes a body's island, or a kinematic body.
func (w *World) wakeIsland(b *body) {
	if b.row != 0 {
		return
	}
	if b.island == 0 {
		w.activate(b)
		return
	}
	for member := w.islands.of(b).first; member != nil; member = member.nextInIsland {
		if member.row == 0 {
			w.activate(member)
		}
	}
}

func (w *World) activate(b *body) {
	w.awake = append(w.awake, b)
	b.row, b.rest = int32(len(w.awake)), 0
	for i := range w.contactsOf(b) {
		w.admit(i)
	}
}

// park takes a body off the awake list, and clears all that a step reads of it.
func (w *World) park(b *body) {
	if b.row == 0 {
		return
	}
	last := w.awake[len(w.awake)-1]
	w.awake[b.row-1], last.row = last, b.row
	w.awake[len(w.awake)-1], w.awake = nil, w.awake[:len(w.awake)-1]
	b.row = 0
	b.fast = false
	b.rebounded = false
	b.ahead = b.travel
	b.stepTravel = 0
	b.swing = 0
	b.plan = collide.Path{}
	b.path = collide.Path{}
}

// sleep parks the islands that have come to rest, and the kinematic bodies that stand.
func (w *World) sleep() {
	anyRested := false
	for i := range w.workers {
		anyRested = anyRested || w.workers[i].sawRest
		w.workers[i].sawRest = false
	}
	if anyRested {
		w.parkRestingIslands()
	}
	for i := range w.workers {
		k := &w.workers[i]
		for _, b := range k.standing {
			b.arrival = cruising
			w.park(b)
		}
		k.standing = k.standing[:0]
	}
}

func (w *World) parkRestingIslands() {
	s := &w.islands
	for row, at := range s.ofRow {
		if at >= 0 && w.effects[row]&rested == 0 {
			s.active[at].restless = true
		}
	}
	for i := range s.active {
		if a := &s.active[i]; !a.restless && !a.driven {
			for b := s.all[a.id].first; b != nil; b = b.nextInIsland {
				b.velocity, b.spin = geom.Vec3{}, geom.Vec3{}
				w.park(b)
			}
		}
	}
}
