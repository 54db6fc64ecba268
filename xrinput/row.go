package xrinput

import "github.com/heftsim/heft/geom"

// place is a line of a file.
type place struct {
	file string
	line int
}

func (p place) fail(err error) error { return &Error{File: p.file, Line: p.line, Err: err} }

// row is a frame on its way through the reader's stages.
type row struct {
	Frame
	at       place
	deviceAt [deviceCount]place // differs from at where each device has a file

	// faults has what is wrong with each device's pose. It is counted when
	// the row leaves the reader.
	faults [deviceCount]DefectKind

	hasGrip, hasTrigger bool    // the row itself gives that button
	peak                [2]bool // a hand's swing is fastest here
}

// start makes r the empty row of a line.
func (r *row) start(at place) {
	*r = row{at: at, deviceAt: [deviceCount]place{at, at, at}}
	r.Origin.Rotation = geom.Identity()
}

// stage is a stream of rows. A format is the first, and each later one mends
// what it takes from the one before.
type stage interface {
	// next overwrites r with the next row, or returns io.EOF.
	next(r *row) error
}

// lookahead lets a stage see and change rows that it has not yet passed on.
type lookahead struct {
	source stage
	rows   []*row
	spare  []*row
	err    error // what follows the last of rows
}

// peek returns the row that is n places ahead, or nil if there is none.
func (l *lookahead) peek(n int) *row {
	for len(l.rows) <= n {
		if l.err != nil || n >= maxLookahead {
			return nil
		}
		var r *row
		if last := len(l.spare) - 1; last >= 0 {
			r, l.spare = l.spare[last], l.spare[:last]
		} else {
			r = new(row)
		}
		if l.err = l.source.next(r); l.err == nil {
			l.rows = append(l.rows, r)
		}
	}
	return l.rows[n]
}

// pop passes on the first row. An error of the source comes only after the rows before it.
func (l *lookahead) pop(r *row) error {
	first := l.peek(0)
	if first == nil {
		return l.err
	}
	*r = *first
	l.spare = append(l.spare, first)
	l.rows = l.rows[:copy(l.rows, l.rows[1:])]
	return nil
}
