package xrinput

// window holds the rows that have been read and not yet given out. The stages
// that must look ahead all work on it in place, one behind the other.
type window struct {
	source   stage
	ring     []*row // by a row's number, modulo its length, a power of two
	from, to int    // the numbers of its rows
	err      error  // what follows the last of them
}

// read adds a row, and reports whether there was one.
func (w *window) read() bool {
	if w.err != nil {
		return false
	}
	if w.to-w.from == len(w.ring) {
		grown := make([]*row, max(8, 2*len(w.ring)))
		for n := w.from; n < w.from+len(grown); n++ {
			if n < w.to {
				grown[n&(len(grown)-1)] = w.row(n)
			} else {
				grown[n&(len(grown)-1)] = new(row)
			}
		}
		w.ring = grown
	}
	if w.err = w.source.next(w.row(w.to)); w.err == nil {
		w.to++
	}
	return w.err == nil
}

func (w *window) row(n int) *row { return w.ring[n&(len(w.ring)-1)] }

// lookahead lets a stage see and change the rows that the stage before it has finished.
type lookahead struct {
	*window
	before *lookahead // nil for the first
	work   func(first *row)
	at     int // the number of the first row that this stage has not finished
	ready  int // and the same of the stage before
}

// then returns the view of the next stage.
func (l *lookahead) then(work func(first *row)) *lookahead {
	return &lookahead{window: l.window, before: l, work: work}
}

// peek returns the row that is n places ahead, or nil if there is none.
func (l *lookahead) peek(n int) *row {
	if l.at+n >= l.ready && !l.fill(n) {
		return nil
	}
	return l.row(l.at + n)
}

func (l *lookahead) fill(n int) bool {
	for ; l.at+n >= l.ready; l.ready++ {
		if n >= maxLookahead || l.before == nil && !l.read() || l.before != nil && !l.before.finish() {
			return false
		}
	}
	return true
}

// finish does this stage's work on its first row, and reports whether there was one.
func (l *lookahead) finish() bool {
	first := l.peek(0)
	if first != nil {
		l.work(first)
		l.at++
	}
	return first != nil
}

// pop takes the first row out of the window, for the last stage. It is valid
// until the next call. An error of the source comes only after the rows before it.
func (l *lookahead) pop() (*row, error) {
	l.from = l.at
	first := l.peek(0)
	if first == nil {
		return nil, l.err
	}
	l.at++
	return first, nil
}
