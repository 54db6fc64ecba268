package clean

import (
	"github.com/heftsim/heft/xrinput/internal/row"
)

// maxLookahead bounds the rows that a stage holds. It is a second at 4 kHz; in
// a faster log a stage looks less far ahead.
const maxLookahead = 4096

// window holds the rows that have been read and not yet given out. The stages
// that must look ahead all work on it in place, one behind the other.
type window struct {
	source   row.Stream
	ring     []*row.Row // by a row's number, modulo its length, a power of two
	from, to int        // the numbers of its rows
	err      error      // what follows the last of them
}

// read adds a row, and reports whether there was one.
func (w *window) read() bool {
	if w.err != nil {
		return false
	}
	if w.to-w.from == len(w.ring) {
		grown := make([]*row.Row, max(8, 2*len(w.ring)))
		for n := w.from; n < w.from+len(grown); n++ {
			if n < w.to {
				grown[n&(len(grown)-1)] = w.row(n)
			} else {
				grown[n&(len(grown)-1)] = new(row.Row)
			}
		}
		w.ring = grown
	}
	if w.err = w.source.Next(w.row(w.to)); w.err == nil {
		w.to++
	}
	return w.err == nil
}

func (w *window) row(n int) *row.Row { return w.ring[n&(len(w.ring)-1)] }

// Queue is one stage's view of the window. It lets the stage see and change the rows
// that the stage before it has finished.
type Queue struct {
	*window
	before *Queue // nil for the first
	work   func(first *row.Row)
	at     int // the number of the first row that this stage has not finished
	ready  int // and the same of the stage before
}

// then returns the view of the next stage.
func (q *Queue) then(work func(first *row.Row)) *Queue {
	return &Queue{window: q.window, before: q, work: work}
}

// peek returns the row that is n places ahead, or nil if there is none.
func (q *Queue) peek(n int) *row.Row {
	if q.at+n >= q.ready && !q.fill(n) {
		return nil
	}
	return q.row(q.at + n)
}

func (q *Queue) fill(n int) bool {
	for ; q.at+n >= q.ready; q.ready++ {
		if n >= maxLookahead || q.before == nil && !q.read() || q.before != nil && !q.before.finish() {
			return false
		}
	}
	return true
}

// finish does this stage's work on its first row, and reports whether there was one.
func (q *Queue) finish() bool {
	first := q.peek(0)
	if first != nil {
		q.work(first)
		q.at++
	}
	return first != nil
}

// Err returns nil if there is another row, and otherwise what has ended them.
func (q *Queue) Err() error {
	if q.peek(0) == nil {
		return q.err
	}
	return nil
}

// Pop takes the first row out of the window, for the last stage. It is valid
// until the next call. An error of the source comes only after the rows before it.
func (q *Queue) Pop() (*row.Row, error) {
	q.from = q.at
	first := q.peek(0)
	if first == nil {
		return nil, q.err
	}
	q.at++
	return first, nil
}
