// Package logqueue keeps a slow or broken reader of a log from holding up the program that writes it.
// Lines wait in a queue of bounded size. Those that do not fit, or cannot be written, are dropped and counted.
package logqueue

import (
	"sync"
	"time"
)

const (
	// capacity is how many bytes may wait, beside as many that are being written.
	capacity = 1 << 20
	// overhead is about how many bytes an entry takes beside its text.
	overhead = 256
	// flushTimeout is how long Flush waits.
	flushTimeout = 2 * time.Second
)

// Queue does writes in order, on a goroutine that lives only while there are any.
type Queue struct {
	report func(lines int)

	mu         sync.Mutex
	waiting    []entry
	size       int           // of those waiting, in bytes
	idle       chan struct{} // closed when the goroutine ends, and nil while there is none
	unwritten  int           // lines that wait or are being written
	dropped    int           // lines, in all
	unreported int           // dropped lines of which report has not been told
}

type entry struct {
	lines int
	write func() error
}

// New returns a queue. When writing works again after lines were dropped, the queue's goroutine tells report how many.
func New(report func(lines int)) *Queue { return &Queue{report: report} }

// put queues the writing of some lines that take so many bytes, or else drops them.
func (q *Queue) put(lines, size int, write func() error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.size >= capacity {
		q.drop(lines)
		return
	}
	q.waiting = append(q.waiting, entry{lines, write})
	q.size += size + overhead
	q.unwritten += lines
	if q.idle == nil {
		q.idle = make(chan struct{})
		go q.run()
	}
}

func (q *Queue) drop(lines int) {
	q.dropped += lines
	q.unreported += lines
}

// run writes batch by batch. Lines that did not fit came after the batch that was waiting, so they are reported after it.
func (q *Queue) run() {
	for {
		batch, gap := q.take()
		if batch == nil {
			return
		}
		var err error
		for _, e := range batch {
			err = e.write()
			q.settle(e, err)
		}
		if gap > 0 && err == nil {
			q.report(gap)
			q.mu.Lock()
			q.unreported -= gap
			q.mu.Unlock()
		}
	}
}

// take returns all that waits, and the count of lines to report. If nothing waits, the queue becomes idle.
func (q *Queue) take() (batch []entry, gap int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	batch = q.waiting
	q.waiting = nil
	q.size = 0
	if batch == nil {
		close(q.idle)
		q.idle = nil
	}
	return batch, q.unreported
}

// settle counts an entry's lines as written, or as dropped if writing them failed.
func (q *Queue) settle(e entry, err error) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.unwritten -= e.lines
	if err != nil {
		q.drop(e.lines)
	}
}

// Dropped returns how many lines have been dropped so far.
func (q *Queue) Dropped() int {
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.dropped
}

// Flush waits until the queue is empty, but for two seconds at most. It returns
// how many lines have been neither written nor reported as dropped.
func (q *Queue) Flush() (missing int) {
	q.mu.Lock()
	idle := q.idle
	q.mu.Unlock()
	if idle != nil {
		select {
		case <-idle:
		case <-time.After(flushTimeout):
		}
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	return q.unwritten + q.unreported
}
