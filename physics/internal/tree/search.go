package tree

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// Bounds returns the box round everything.
func (t *Tree) Bounds() Box {
	if t.root == 0 {
		return Nowhere()
	}
	return t.nodes[t.root].box
}

// Query calls visit with each item whose box overlaps box.
func (t *Tree) Query(box *Box, visit func(item int32)) {
	if t.root != 0 {
		t.query(t.root, box, visit)
	}
}

func (t *Tree) query(i int32, box *Box, visit func(item int32)) {
	for n := &t.nodes[i]; n.box.Overlaps(box); n = &t.nodes[n.right] {
		if n.left == 0 {
			visit(n.right)
			return
		}
		t.query(n.left, box, visit)
	}
}

// Pairs calls visit once with each two items that overlap, if either has moved. The
// work can be cut into shares, of which it does those from one up to another.
func (t *Tree) Pairs(from, to, shares int, visit func(a, b int32)) {
	if t.Moved() {
		t.pairsWithin(t.root, uint32(from<<16/shares), uint32(to<<16/shares), visit)
	}
}

// pairsWithin does the pairs that meet at nodes whose 16-bit hash is in a range.
func (t *Tree) pairsWithin(i int32, from, to uint32, visit func(a, b int32)) {
	for n := &t.nodes[i]; n.moved && n.left != 0; n = &t.nodes[n.right] {
		hash := uint32(n.left) * 0x9e3779b1 >> 16
		if left, right := &t.nodes[n.left], &t.nodes[n.right]; hash >= from && hash < to && meet(left, right) {
			t.pairsBetween(left, t, right, visit)
		}
		t.pairsWithin(n.left, from, to, visit)
	}
}

// PairsWith is Pairs for an item a of t and an item b of other.
func (t *Tree) PairsWith(other *Tree, visit func(a, b int32)) {
	if t.root == 0 || other.root == 0 {
		return
	}
	if a, b := &t.nodes[t.root], &other.nodes[other.root]; meet(a, b) {
		t.pairsBetween(a, other, b, visit)
	}
}

func meet(a, b *node) bool { return (a.moved || b.moved) && a.box.Overlaps(&b.box) }

// pairsBetween opens the larger of two nodes that meet.
func (t *Tree) pairsBetween(a *node, other *Tree, b *node, visit func(a, b int32)) {
	switch {
	case a.left == 0 && b.left == 0:
		visit(a.right, b.right)
	case b.left == 0 || a.left != 0 && a.box.area() > b.box.area():
		if child := &t.nodes[a.left]; meet(child, b) {
			t.pairsBetween(child, other, b, visit)
		}
		if child := &t.nodes[a.right]; meet(child, b) {
			t.pairsBetween(child, other, b, visit)
		}
	default:
		if child := &other.nodes[b.left]; meet(a, child) {
			t.pairsBetween(a, other, child, visit)
		}
		if child := &other.nodes[b.right]; meet(a, child) {
			t.pairsBetween(a, other, child, visit)
		}
	}
}

// Ray is a box that moves in a straight line. With no direction it is a point
// whose distance to things is asked.
type Ray struct {
	Origin, Direction, Extent geom.Vec3
}

// Cast calls visit with the items that ray may reach within limit, near ones
// first. visit returns the limit from then on, and Cast the last one.
func (t *Tree) Cast(ray *Ray, limit float64, visit func(item int32) float64) float64 {
	if t.root == 0 || ray.entry(&t.nodes[t.root].box) > limit {
		return limit
	}
	return t.cast(t.root, ray, limit, visit)
}

func (t *Tree) cast(i int32, ray *Ray, limit float64, visit func(item int32) float64) float64 {
	n := &t.nodes[i]
	if n.left == 0 {
		return visit(n.right)
	}
	near, far := n.left, n.right
	toNear, toFar := ray.entry(&t.nodes[near].box), ray.entry(&t.nodes[far].box)
	if toFar < toNear {
		near, far, toNear, toFar = far, near, toFar, toNear
	}
	if toNear <= limit {
		limit = t.cast(near, ray, limit, visit)
	}
	if toFar <= limit {
		limit = t.cast(far, ray, limit, visit)
	}
	return limit
}

// entry returns how far the ray goes before it meets box, or +Inf if it misses.
func (r *Ray) entry(box *Box) float64 {
	low, high := box.Min.Sub(r.Origin).Sub(r.Extent), box.Max.Sub(r.Origin).Add(r.Extent)
	if r.Direction == (geom.Vec3{}) {
		return low.Max(high.Neg()).Max(geom.Vec3{}).Len()
	}
	span := Span{Exit: math.MaxFloat64}
	span.Slab(low.X, high.X, r.Direction.X)
	span.Slab(low.Y, high.Y, r.Direction.Y)
	span.Slab(low.Z, high.Z, r.Direction.Z)
	if span.Enter > span.Exit {
		return math.Inf(1)
	}
	return span.Enter
}

// Span is the stretch of a line that is inside something. It is empty if Enter > Exit.
type Span struct{ Enter, Exit float64 }

// Slab keeps the part of the span where low ≤ speed·t ≤ high, and reports whether
// that made Enter later.
func (s *Span) Slab(low, high, speed float64) bool {
	if speed == 0 {
		if low > 0 || high < 0 {
			s.Exit = math.Inf(-1)
		}
		return false
	}
	enter, exit := low/speed, high/speed
	if speed < 0 {
		enter, exit = exit, enter
	}
	if exit < s.Exit {
		s.Exit = exit
	}
	if enter > s.Enter {
		s.Enter = enter
		return true
	}
	return false
}
