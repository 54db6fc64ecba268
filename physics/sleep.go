package physics

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Dynamic bodies that share a manifold or a joint sleep and wake together. No islands
// are kept: they are walked when needed.

type sleeper struct {
	after  int32 // steps of rest
	waited int32 // steps since some body was ready, and islands were last walked
}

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
	w.rouse(b)
	for ; next < len(w.awake); next++ {
		w.eachNeighbour(w.awake[next], w.rouse)
	}
}

func (w *World) rouse(b *body) {
	if b.row != 0 {
		return
	}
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
	b.row, b.watch, b.rebounded, b.rank = 0, 0, false, loose
	b.ahead, b.stride, b.swing, b.plan, b.path = b.travel, 0, 0, collide.Path{}, collide.Path{}
}

// settle parks kinematic bodies that stand, and islands that have come to rest.
func (w *World) settle() {
	ready := false
	for i := range w.workers {
		k := &w.workers[i]
		for _, b := range k.standing {
			b.arrival = cruising
			w.park(b)
		}
		ready, k.sawRest, k.standing = ready || k.sawRest, false, k.standing[:0]
	}
	w.sleep.waited++
	if !ready {
		w.sleep.waited = 0
	}
	if w.sleep.waited < tuning.SleepCheck {
		return
	}
	w.sleep.waited = 0
	w.markRestless()
	for i := len(w.awake) - 1; i >= 0; i-- {
		if b := w.awake[i]; !w.walk.has(b) {
			b.velocity, b.spin, b.lead, b.spinLead = geom.Vec3{}, geom.Vec3{}, geom.Vec3{}, geom.Vec3{}
			w.park(b)
		}
	}
}

// markRestless marks the bodies that move, and all that they reach.
func (w *World) markRestless() {
	w.walk.begin()
	for _, b := range w.awake {
		if b.rest < w.sleep.after || b.motion == Kinematic {
			w.walk.add(b)
		}
	}
	for next := 0; next < len(w.walk.bodies); next++ { //nolint:intrange // the list grows
		w.eachNeighbour(w.walk.bodies[next], w.walk.add)
	}
}
