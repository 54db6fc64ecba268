package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/tree"
)

// farthest is as good as no limit to a query.
const farthest = 8 * MaxDistance

// queries is the memory in which queries walk the broad phase.
type queries struct {
	cast     tree.Cast
	ray      tree.Ray
	tree     *partTree // that the cast is in, or nil
	nextTree int
	found    []tag // by an overlap
}

// treeCount is the number of trees in the broad phase.
const treeCount = 3

// treeFor returns one of the trees, ready for a search, or nil if a filter can see nothing in it.
func (broad *broadPhase) treeFor(index int, f *Filter) *partTree {
	t, skipped := &broad.static, f.SkipStatic
	if index > 0 {
		t, skipped = &broad.moving, f.SkipDynamic && f.SkipKinematic
	}
	if index > 1 {
		t = &broad.crowd
	}
	if skipped || t.count == 0 {
		return nil
	}
	t.Update()
	return t
}

func (f *Filter) sees(t *tag) bool {
	return t.id != f.Except && f.Ignores&(1<<t.layer) == 0 && (f.Sensors || !t.sensor) &&
		!([...]bool{f.SkipDynamic, f.SkipKinematic, f.SkipStatic})[t.motion] && (f.Accept == nil || f.Accept(t.id))
}

// heading is Unit for a vector whose square may not fit in a float64.
func heading(v geom.Vec3) geom.Vec3 {
	if square := v.LenSq(); square < 1e-200 || square > 1e200 {
		size := max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z), math.SmallestNonzeroFloat64)
		v = geom.V(v.X/size, v.Y/size, v.Z/size)
	}
	return v.Unit()
}

// startCast begins a search with nextAlong. It returns false if the numbers allow no hit.
func (w *World) startCast(origin, direction, extent geom.Vec3, limit float64) bool {
	q := &w.queries
	q.ray.Origin, q.ray.Direction = origin, direction
	q.ray.Extent = extent.Add(geom.V(collide.Slack, collide.Slack, collide.Slack))
	q.tree, q.nextTree = nil, 0
	// Zero times a number is zero, unless that number is infinite or NaN.
	return limit >= 0 && origin.Add(direction).Dot(geom.Vec3{}) == 0
}

// nextAlong returns another part that a filter sees and the ray may reach within limit, or nil if there is none left.
func (w *World) nextAlong(limit float64, f *Filter) *part {
	q := &w.queries
	for {
		for q.tree != nil {
			item, found := q.cast.Next(limit)
			if !found {
				break
			}
			if p := q.tree.parts[item]; f.sees(&p.tag) {
				return p
			}
		}
		if q.nextTree == treeCount {
			return nil
		}
		q.tree = w.broad.treeFor(q.nextTree, f)
		if q.tree != nil {
			q.cast.Start(&q.tree.Tree, &q.ray)
		}
		q.nextTree++
	}
}

// firstShape returns a part's convex shape or, for a mesh, a triangle that a ray may reach within limit, if there is one.
func (k *worker) firstShape(p *part, ray *tree.Ray, limit float64) *collide.Convex {
	if p.Kind != collide.Triangle {
		return &p.Convex
	}
	k.triangles.StartAlong(p.mesh, ray)
	return k.nextShape(p, limit)
}

// nextShape returns another triangle after firstShape, or nil if there is none left.
func (k *worker) nextShape(p *part, limit float64) *collide.Convex {
	if p.Kind == collide.Triangle {
		if triangle, found := k.triangles.NextAlong(limit); found {
			return k.facet.Load(p.mesh, triangle)
		}
	}
	return nil
}

// firstHit is the nearest hit of a query so far.
type firstHit struct {
	Hit
	part *part // nil until there is a hit; Distance is the limit until then
}

func newFirstHit(limit float64) firstHit { return firstHit{Hit: Hit{Distance: min(limit, farthest)}} }

// offer keeps a hit if it is the nearest. Of equally near ones it keeps that on the oldest body, and on its first part.
func (h *firstHit) offer(p *part, hit *collide.Hit) {
	if hit.Distance < h.Distance || hit.Distance == h.Distance && (h.part == nil || p.isOlderThan(h.part)) {
		h.Hit = Hit{Body: p.id, Point: hit.Point, Normal: hit.Normal, Distance: hit.Distance}
		h.part = p
	}
}

func (p *part) isOlderThan(other *part) bool {
	return p.serial < other.serial || p.serial == other.serial && p.index < other.index
}

func (h *firstHit) result() (Hit, bool) {
	if h.part == nil {
		return Hit{}, false
	}
	return h.Hit, true
}
