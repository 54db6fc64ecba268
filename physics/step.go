package physics

import (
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
	}

	w.findContacts()
	w.solve()
	w.each(w.jobs.trace, 0, len(w.awake), leastBodies)
	w.audit()
	w.guard()
	w.sense()
	w.report()
	w.each(w.jobs.move, 0, len(w.awake), leastBodies)
	w.settle()
}

// findContacts plans each awake body's step, and brings its contacts up to date. Those
// may wake other bodies, for which it starts over.
func (w *World) findContacts() {
	w.solver.Bodies = w.solver.Bodies[:1]
	for planned, updated, again := 0, 0, true; again; again = planned < len(w.awake) {
		w.solver.Grow(len(w.awake) + 1)
		w.each(w.jobs.plan, planned, len(w.awake), leastBodies)
		w.findPairs()
		w.each(w.jobs.update, updated, len(w.contacts.active), leastContacts)
		planned, updated = len(w.awake), len(w.contacts.active)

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

// With fewer than these, sharing the work costs more than it saves.
const leastBodies, leastContacts = 128, 128

// largeWorld is the number of awake bodies from which they outgrow a core's cache.
const largeWorld = 500

// jobs are the parts of a step that goroutines share. They are made once, so that a
// step allocates nothing.
type jobs struct {
	plan, update, trace, move team.Job
	first                     int // the item that a job's 0 stands for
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
	w.jobs = jobs{
		plan: eachAwake((*World).planBody, false), trace: eachAwake((*World).traceBody, false), move: eachAwake((*World).moveBody, true),
		update: func(worker, from, to int) {
			w.updateContacts(&w.workers[worker], w.contacts.active[w.jobs.first:][from:to])
		},
	}
}

func (w *World) each(job team.Job, from, to, least int) {
	w.jobs.first = from
	w.team.Run(to-from, least, job)
}
