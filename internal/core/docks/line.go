package docks

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// skew is a unit direction along which no wall, floor or row of shelves is likely to be flat.
var skew = geom.V(0.7549, 0.3247, 0.5698).Unit()

// line keeps points in their order along skew, so that those near a place are one short run.
type line []mark

type mark struct {
	along float64
	at    geom.Vec3
	body  physics.BodyID
}

func markAt(body physics.BodyID, at geom.Vec3) mark { return mark{at.Dot(skew), at, body} }

func (l line) find(m mark) (int, bool) {
	return slices.BinarySearchFunc(l, m, func(a, b mark) int {
		if a.along != b.along {
			return cmp.Compare(a.along, b.along)
		}
		return cmp.Compare(a.body.Index, b.body.Index)
	})
}

func (l *line) add(m mark) {
	at, _ := l.find(m)
	*l = slices.Insert(*l, at, m)
}

func (l *line) remove(m mark) {
	if at, found := l.find(m); found {
		*l = slices.Delete(*l, at, at+1)
	}
}

// move shifts only the marks that are passed.
func (l line) move(old, next mark) {
	from, _ := l.find(old)
	to, _ := l.find(next)
	if to > from {
		to--
		copy(l[from:to], l[from+1:])
	} else {
		copy(l[to+1:from+1], l[to:])
	}
	l[to] = next
}

// near returns a run that has every mark within reach of a place, among others.
func (l line) near(at geom.Vec3, reach float64) line {
	const slack = 1e-6 // m, for rounding far from the origin
	from, _ := l.find(mark{along: at.Dot(skew) - reach - slack})
	to, _ := l.find(mark{along: at.Dot(skew) + reach + slack})
	return l[from:to]
}
