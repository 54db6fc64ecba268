package dock

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// sortAxis is the direction along which points are sorted. It is skewed, so that the points of a
// wall, a floor or a row of shelves do not all get the same key.
var sortAxis = geom.V(0.7549, 0.3247, 0.5698).Unit()

// axisIndex keeps points sorted along sortAxis, as in sweep and prune, so that those near a place
// are one short run.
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

// move replaces an entry by one with another key. It shifts only the entries between the two.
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

// near returns a run of entries that includes every one within reach of a point.
func (l axisIndex) near(at geom.Vec3, reach float64) axisIndex {
	const slack = 1e-6 // m, for rounding far from the origin
	from, _ := l.find(indexEntry{key: at.Dot(sortAxis) - reach - slack})
	to, _ := l.find(indexEntry{key: at.Dot(sortAxis) + reach + slack})
	return l[from:to]
}

// update moves a body's entry from one point to another, and sets at to the new one.
func (l axisIndex) update(body physics.BodyID, at *geom.Vec3, to geom.Vec3) {
	if *at != to {
		l.move(entryAt(body, *at), entryAt(body, to))
		*at = to
	}
}
