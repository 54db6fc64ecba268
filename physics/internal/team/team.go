// Package team spreads short bursts of work over goroutines.
//
// A step has some hundred bursts of a few microseconds each, far too short to park
// and wake a goroutine for. So helpers spin, and live only from Start to Stop.
package team

import (
	"runtime"
	"sync/atomic"
)

// Job does the items from one index up to another. worker is that of the goroutine.
type Job func(worker, from, to int)

// Team is the calling goroutine and its helpers.
type Team struct {
	shares  []share
	helpers []func()
	running atomic.Bool

	job   Job
	items int

	dealer, dealt     Job
	dealtItems, batch int

	_     [64]byte
	burst atomic.Uint64 // counts the calls of Run
	_     [64]byte
	left  atomic.Int32 // shares of this burst that are not finished
	_     [64]byte
}

// share is one slice of each burst. A worker does its own, which keeps that data
// in its cache, and then any that is still untaken, so that a helper who is late or
// has no core holds nothing up.
type share struct {
	taken  atomic.Uint64 // the last burst in which it was
	manned atomic.Bool   // its helper's goroutine lives
	_      [64]byte
}

// New returns a team of so many workers, the caller included.
func New(workers int) *Team {
	t := &Team{shares: make([]share, max(workers, 1))}
	t.dealer = t.deal
	for worker := 1; worker < workers; worker++ {
		t.helpers = append(t.helpers, func() { t.help(worker) })
	}
	return t
}

// Size returns the number of workers.
func (t *Team) Size() int { return len(t.shares) }

// Start calls the helpers in. Without it, Run does all the work itself.
func (t *Team) Start() {
	t.running.Store(len(t.helpers) > 0)
	for i, helper := range t.helpers {
		if t.shares[i+1].manned.CompareAndSwap(false, true) {
			go helper()
		}
	}
}

// Stop lets the helpers end.
func (t *Team) Stop() { t.running.Store(false) }

// Run returns when job has done every item. Fewer than least are not worth sharing.
func (t *Team) Run(items, least int, job Job) {
	if items < least || !t.running.Load() {
		job(0, 0, items)
		return
	}
	t.job, t.items = job, items
	t.left.Store(int32(len(t.shares)))
	t.work(0, t.burst.Add(1))
	for spins := 1; t.left.Load() > 0; spins++ {
		breathe(spins)
	}
}

// Deal is Run for items whose cost changes along the list. Workers take a batch each in turn.
func (t *Team) Deal(items, batch int, job Job) {
	if items <= batch || !t.running.Load() {
		job(0, 0, items)
		return
	}
	t.dealt, t.dealtItems, t.batch = job, items, batch
	t.Run(len(t.shares), 1, t.dealer)
}

func (t *Team) deal(worker, share, _ int) {
	for from := share * t.batch; from < t.dealtItems; from += len(t.shares) * t.batch {
		t.dealt(worker, from, min(from+t.batch, t.dealtItems))
	}
}

func (t *Team) help(worker int) {
	defer t.shares[worker].manned.Store(false)
	var seen uint64
	for spins := 1; t.running.Load(); spins++ {
		if burst := t.burst.Load(); burst != seen {
			t.work(worker, burst)
			seen, spins = burst, 0
		} else {
			breathe(spins)
		}
	}
}

func (t *Team) work(worker int, burst uint64) {
	count := len(t.shares)
	for i := range count {
		i = (worker + i) % count
		if taken := &t.shares[i].taken; taken.Load() == burst-1 && taken.CompareAndSwap(burst-1, burst) {
			t.job(worker, t.items*i/count, t.items*(i+1)/count)
			t.left.Add(-1)
		}
	}
}

// breathe lets other goroutines run now and then, in case they are the ones awaited.
func breathe(spins int) {
	if spins%16384 == 0 {
		runtime.Gosched()
	}
}
