package dock

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// sortAxis is a unit direction along which no wall, floor or row of shelves is likely to be flat.
var sortAxis = geom.V(0.7549, 0.3247, 0.5698).Unit()

// axisIndex keeps points in their order along skew, so that those near a place are one short run.
type axisIndex []indexEntry

type indexEntry struct {
	key  float64
	at   geom.Vec3
	body physics.BodyID
}

func entryAt(body physics.BodyID, at geom.Vec3) indexEntry {
	return indexEntry{at.Dot(sortAxis), at, body}
}

func (l axisIndex) find(m indexEntry) (int, bool) {
	return slices.BinarySearchFunc(l, m, func(a, b indexEntry) int {
		if a.key != b.key {
			return cmp.Compare(a.key, b.key)
		}
		return cmp.Compare(a.body.Index, b.body.Index)
	})
}

func (l *axisIndex) add(m indexEntry) {
	at, _ := l.find(m)
	*l = slices.Insert(*l, at, m)
}

func (l *axisIndex) remove(m indexEntry) {
	if at, found := l.find(m); found {
		*l = slices.Delete(*l, at, at+1)
	}
}

// move shifts only the marks that are passed.
func (l axisIndex) move(old, next indexEntry) {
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
func (l axisIndex) near(at geom.Vec3, reach float64) axisIndex {
	const slack = 1e-6 // m, for rounding far from the origin
	from, _ := l.find(indexEntry{key: at.Dot(sortAxis) - reach - slack})
	to, _ := l.find(indexEntry{key: at.Dot(sortAxis) + reach + slack})
	return l[from:to]
}
