package physics

import (
	"math"

	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/tree"
)

// pair is what a new contact is made of.
type pair struct {
	a, b     *part
	triangle int32
}

// searcher is one goroutine's memory for searches of trees.
type searcher struct {
	query     tree.Query
	triangles collide.MeshSearch
	overlaps  int // of bounds, that it has met in the search for pairs under way
}

// budget is how much a search for pairs may find before it is given up.
type budget struct{ pairs, overlaps int }

var noBudget = budget{math.MaxInt, math.MaxInt}

// searchBatch is the number of parts that a goroutine takes at a time.
const searchBatch = 64

// findPairs makes a contact for each new overlap of bounds, and admits those that are waiting.
// If it finds very many, it first has a census taken, which may set a crowd aside.
func (w *World) findPairs() {
	w.moveOutgrown()
	if broad := &w.broad; len(broad.changed) > 0 {
		broad.moving.Update()
		broad.static.Update()
		if limit := w.censusBudget(); w.searchChanged(limit).exceeds(limit) {
			w.thinCrowds()
			w.searchChanged(noBudget)
		}
		for i := range w.workers {
			k := &w.workers[i]
			w.reserveContacts(len(k.pairs))
			for _, pair := range k.pairs {
				w.addContact(pair.a, pair.b, pair.triangle)
			}
		}
		for _, p := range broad.changed {
			p.lastBounds, p.changedAt = p.bounds, 0
			p.retried = false
			if p.motion == Static {
				broad.statics.noteEdit(p.body)
			}
		}
		clear(broad.changed)
		broad.changed = broad.changed[:0]
	}
	w.admitContacts()
}

func (b budget) exceeds(limit budget) bool {
	return b.pairs > limit.pairs || b.overlaps > limit.overlaps
}

// searchChanged leaves the new pairs of the changed parts with the workers, and returns how much
// it found. If that exceeds the limit, it may have stopped short. Whether it does exceed the limit
// depends only on the bounds, and not on the trees or the number of workers.
func (w *World) searchChanged(limit budget) (found budget) {
	for i := range w.workers {
		k := &w.workers[i]
		k.pairs, k.overlaps = k.pairs[:0], 0
	}
	w.broad.budget = limit
	w.team.Deal(len(w.broad.changed), searchBatch, w.jobs.pair)
	for i := range w.workers {
		found.pairs += len(w.workers[i].pairs)
		found.overlaps += w.workers[i].overlaps
	}
	return found
}

// searchPairs searches round some of the changed parts.
func (w *World) searchPairs(worker, from, to int) {
	broad, k := &w.broad, &w.workers[worker]
	for _, p := range broad.changed[from:to] {
		if k.hasSpent(broad.budget) {
			return
		}
		k.searchTree(&broad.moving, p, broad.budget)
		if p.motion != Static {
			k.searchTree(&broad.static, p, broad.budget)
		}
	}
}

func (k *worker) hasSpent(limit budget) bool { return budget{len(k.pairs), k.overlaps}.exceeds(limit) }

func (k *worker) searchTree(t *partTree, p *part, limit budget) {
	for item := range k.query.Items(&t.Tree, &p.bounds) {
		other := t.parts[item]
		if !p.bounds.Overlaps(&other.bounds) {
			continue
		}
		k.overlaps++
		// Two parts that have both changed find each other, and the one that comes first makes the pair.
		if (other.changedAt == 0 || other.changedAt > p.changedAt) && other.body != p.body {
			k.meet(p, other, limit)
		}
		if k.hasSpent(limit) {
			return
		}
	}
}

// meet notes the new pairs of two parts whose bounds overlap.
func (k *worker) meet(a, b *part, limit budget) {
	met := a.lastBounds.Overlaps(&b.lastBounds)
	if a.motion < b.motion || a.motion == b.motion && a.serial > b.serial {
		a, b = b, a // A is harder to move, or else older.
	}
	if met && (a.motion != Static || a.Kind < collide.Triangle) || !needContact(a.body, b.body) {
		return
	}
	switch a.Kind {
	case collide.Plane:
		if a.Sinks(&b.bounds) && (!met || !a.Sinks(&b.lastBounds)) {
			k.pairs = append(k.pairs, pair{a, b, 0})
		}
	case collide.Triangle:
		last := a.mesh.LocalBox(&b.lastBounds)
		k.triangles.StartInBox(a.mesh, &b.bounds)
		for triangle, found := k.triangles.NextInBox(); found && !k.hasSpent(limit); triangle, found = k.triangles.NextInBox() {
			k.overlaps++
			if !met || !a.mesh.Reaches(triangle, &last) {
				k.pairs = append(k.pairs, pair{a, b, triangle})
			}
		}
	default:
		k.pairs = append(k.pairs, pair{a, b, 0})
	}
}

func needContact(a, b *body) bool {
	if a.sensor || b.sensor {
		// A sensor reports whatever is neither static nor a sensor.
		return (!a.sensor && a.motion != Static || !b.sensor && b.motion != Static) && mayMeet(a, b)
	}
	if a.proxied || b.proxied {
		return a.motion == Dynamic && b.motion == Dynamic && mayMeet(a, b)
	}
	return (a.motion == Dynamic || b.motion == Dynamic) && mayMeet(a, b)
}

// near reports whether a contact's parts still have the overlap that made it.
func (c *contact) near() bool {
	a, b := c.partA, c.partB
	switch {
	case !a.bounds.Overlaps(&b.bounds):
		return false
	case a.Kind == collide.Plane:
		return a.Sinks(&b.bounds)
	case a.Kind == collide.Triangle:
		local := a.mesh.LocalBox(&b.bounds)
		return a.mesh.Reaches(c.triangle, &local)
	default:
		return true
	}
}
