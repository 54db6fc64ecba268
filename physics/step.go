package physics

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/cache"
	"github.com/heftsim/heft/physics/internal/team"
)

// Step moves the world on by 1/Rate seconds.
func (w *World) Step() {
	w.steps++
	w.events, w.large = w.events[:0], len(w.awake) >= largeWorld
	if len(w.awake) >= leastBodies {
		w.team.Start()
		defer w.team.Stop()
		w.sortAwake()
	}

	w.reviewCrowd()
	w.findContacts()
	w.findIslands()
	w.solve()
	w.each(w.jobs.trace, 0, len(w.awake))
	w.containOverflows()
	w.collideContinuously()
	w.sense()
	w.report()
	w.holdCrowd()
	w.each(w.jobs.move, 0, len(w.awake))
	w.moveOutgrown()
	w.passUnyielding()
	w.sleep()
}

// findContacts plans each awake body's step, and brings its contacts up to date. Those
// may wake other bodies, for which it starts over.
func (w *World) findContacts() {
	w.solver.Bodies = w.solver.Bodies[:1]
	for planned, updated, again := 0, 0, true; again; again = planned < len(w.awake) {
		w.solver.Grow(len(w.awake) + 1)
		w.each(w.jobs.plan, planned, len(w.awake))
		w.findPairs()
		set := &w.contacts
		w.jobs.first = updated
		set.notes = slices.Grow(set.notes[:updated], len(set.active)-updated)[:len(set.active)]
		w.team.Deal(len(set.active)-updated, contactBatch, w.jobs.update)
		w.reviseTouchdowns()
		planned, updated = len(w.awake), len(set.active)

		for i := range w.workers {
			k := &w.workers[i]
			for _, b := range k.toWake {
				if b.row == 0 && b.motion == Dynamic {
					w.wake(b)
				}
			}
			k.toWake = k.toWake[:0]
		}
	}
}

const (
	leastBodies  = 128 // with fewer, sharing the work costs more than it saves
	contactBatch = 256 // that a goroutine takes at a time
)

// largeWorld is the number of awake bodies from which they outgrow a core's cache.
const largeWorld = 500

// jobs are the parts of a step that goroutines share. They are made once, so that a
// step allocates nothing.
type jobs struct {
	plan, pair, update, results, trace, move team.Job
	first                                    int // the item that a job's 0 stands for
}

func (w *World) bindJobs() {
	eachAwake := func(do func(*World, *worker, *body), withParts bool) team.Job {
		return func(worker, from, to int) {
			list := w.awake[w.jobs.first:][from:to]
			for i, b := range list {
				if w.large && i+4 < len(list) {
					cache.Fetch(list[i+4])
					if withParts {
						cache.Fetch(&list[i+2].parts[0].Convex)
					}
				}
				do(w, &w.workers[worker], b)
			}
		}
	}
	w.solver.Measure = w.remeasureContact
	w.jobs = jobs{
		plan: eachAwake((*World).planBody, false), trace: eachAwake((*World).traceBody, false), move: eachAwake((*World).moveBody, true),
		pair:   w.searchPairs,
		update: w.updateContacts, results: w.noteResults,
	}
}

func (w *World) each(job team.Job, from, to int) {
	w.jobs.first = from
	w.team.Run(to-from, leastBodies, job)
}

// sortAwake now and then puts the awake bodies in a row along X or Z, so that each
// goroutine's share of them is a region of its own. Their order never reaches a result.
func (w *World) sortAwake() {
	if w.team.Size() == 1 || w.steps%32 != 1 {
		return
	}
	bounds := w.broad.moving.Bounds()
	axis := geom.V(1, 0, 0)
	if extent := bounds.Extent(); extent.Z > 1.5*extent.X {
		axis = geom.V(0, 0, 1)
	}
	slices.SortFunc(w.awake, func(a, b *body) int { return cmp.Compare(a.centre.Dot(axis), b.centre.Dot(axis)) })
	for i, b := range w.awake {
		b.row = int32(i + 1)
	}
}
