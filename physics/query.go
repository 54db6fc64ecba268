package physics

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/tree"
)

// CastRay returns the first body that a ray meets within maxDistance, which may be
// infinite. direction can have any length. Like every cast, it finds nothing if that
// is zero or a number is NaN.
func (w *World) CastRay(origin, direction geom.Vec3, maxDistance float64, f Filter) (Hit, bool) {
	return w.CastSphere(origin, 0, direction, maxDistance, f)
}

// CastSphere is CastRay for a ball. Distance is how far its centre goes.
func (w *World) CastSphere(origin geom.Vec3, radius float64, direction geom.Vec3, maxDistance float64, f Filter) (Hit, bool) {
	first := newFirstHit(maxDistance)
	if !math.IsNaN(radius) {
		w.castSphere(&first, origin, heading(direction), min(max(radius, 0), farthest), &f)
	}
	return first.result()
}

func (w *World) castSphere(first *firstHit, origin, direction geom.Vec3, radius float64, f *Filter) {
	if direction == (geom.Vec3{}) || !w.startCast(origin, direction, geom.V(radius, radius, radius), first.Distance) {
		return
	}
	k := &w.workers[0]
	for p := w.nextAlong(first.Distance, f); p != nil; p = w.nextAlong(first.Distance, f) {
		switch {
		case p.Kind == collide.Triangle:
			if hit, found := k.triangles.CastSphere(p.mesh, origin, direction, radius, first.Distance+collide.Slack); found {
				first.offer(p, &hit)
			}
		case p.isClearOf(origin, direction, radius):
			continue
		case radius == 0:
			if distance, normal, found := p.Ray(origin, direction, first.Distance); found {
				first.offer(p, &collide.Hit{Point: origin.AddScaled(direction, distance), Normal: normal, Distance: distance})
			}
		default:
			if hit, found := k.CastSphere(&p.Convex, origin, direction, radius, first.Distance); found {
				first.offer(p, &hit)
			}
		}
	}
}

// isClearOf reports whether a sphere that moves along a line misses the piece's bounding sphere.
// With no direction, it stays where it is.
func (p *piece) isClearOf(origin, direction geom.Vec3, radius float64) bool {
	offset := p.Position.Sub(origin)
	reach := p.boundingRadius + radius + collide.Slack
	return offset.AddScaled(direction, -offset.Dot(direction)).LenSq() > reach*reach
}

// CastShape is CastRay for a shape, which does not turn on the way.
func (w *World) CastShape(probe Probe, direction geom.Vec3, maxDistance float64, f Filter) (Hit, bool, error) {
	pieces, err := w.placeProbe(&probe)
	first := newFirstHit(maxDistance)
	for i := range pieces {
		if p := &pieces[i]; p.Kind == collide.Sphere {
			w.castSphere(&first, p.Position, heading(direction), p.Radius, &f)
		} else {
			w.castPiece(&first, p, heading(direction), &f)
		}
	}
	hit, found := first.result()
	return hit, found, err
}

func (w *World) castPiece(first *firstHit, probe *piece, direction geom.Vec3, f *Filter) {
	bounds := probe.Bounds()
	if direction == (geom.Vec3{}) || !w.startCast(bounds.Centre(), direction, bounds.Extent(), first.Distance) {
		return
	}
	k := &w.workers[0]
	for p := w.nextAlong(first.Distance, f); p != nil; p = w.nextAlong(first.Distance, f) {
		if p.isClearOf(probe.Position, direction, probe.boundingRadius) {
			continue
		}
		for shape := k.firstShape(p, &w.queries.ray, first.Distance); shape != nil; shape = k.nextShape(p, first.Distance) {
			if hit, found := k.CastShape(shape, &probe.Convex, direction, first.Distance); found {
				first.offer(p, &hit)
			}
		}
	}
}

// placeProbe returns a probe's pieces in scratch memory, or none and an error.
func (w *World) placeProbe(probe *Probe) ([]piece, error) {
	pieces, err := w.piecesOf(probe.Shape, orDefault(probe.Scale, 1))
	if err = firstError(err, checkPose(probe.Pose)); err != nil {
		return nil, err
	}
	if pieces[0].Kind >= collide.Triangle {
		return nil, errors.New("a probe cannot be a mesh or a plane")
	}
	pose := tidy(probe.Pose)
	if _, isCompound := probe.Shape.(Compound); !isCompound {
		pieces[0].Place(pose)
		return pieces, nil
	}
	for i := range pieces {
		pieces[i].Place(pose.Mul(pieces[i].local))
	}
	return pieces, nil
}

// Nearest returns the body whose surface is nearest to a point, within maxDistance.
func (w *World) Nearest(point geom.Vec3, maxDistance float64, f Filter) (Hit, bool) {
	first := newFirstHit(maxDistance)
	if !w.startCast(point, geom.Vec3{}, geom.Vec3{}, first.Distance) {
		return Hit{}, false
	}
	k, dot := &w.workers[0], collide.Convex{Kind: collide.Sphere}
	dot.Place(geom.At(point))
	for p := w.nextAlong(first.Distance, &f); p != nil; p = w.nextAlong(first.Distance, &f) {
		for shape := k.firstShape(p, &w.queries.ray, first.Distance); shape != nil; shape = k.nextShape(p, first.Distance) {
			separation, nearest := k.Distance(shape, &dot)
			first.offer(p, &collide.Hit{Point: nearest, Normal: separation.Normal, Distance: max(separation.Gap, 0)})
		}
	}
	return first.result()
}

// Overlap appends the bodies that touch or overlap a probe to dst, oldest first.
func (w *World) Overlap(dst []BodyID, probe Probe, f Filter) ([]BodyID, error) {
	pieces, err := w.placeProbe(&probe)
	found := w.queries.found[:0]
	for i := range pieces {
		found = w.overlapPiece(found, &pieces[i], &f)
	}
	if len(found) > 1 {
		slices.SortFunc(found, func(a, b tag) int { return cmp.Compare(a.serial, b.serial) })
	}
	for i := range found {
		if i == 0 || found[i].serial != found[i-1].serial {
			dst = append(dst, found[i].id)
		}
	}
	w.queries.found = found
	return dst, err
}

// overlapPiece appends the tags of the bodies that a piece overlaps. It may append one more than once.
func (w *World) overlapPiece(found []tag, probe *piece, f *Filter) []tag {
	k, bounds := &w.workers[0], probe.Bounds().Grown(collide.Slack)
	for i := range treeCount {
		t := w.broad.treeFor(i, f)
		if t == nil {
			continue
		}
		for item := range k.query.Items(&t.Tree, &bounds) {
			p := t.parts[item]
			isKnown := len(found) > 0 && found[len(found)-1].serial == p.serial
			if !isKnown && f.sees(&p.tag) && k.overlapsPart(p, probe, &bounds) {
				found = append(found, p.tag)
			}
		}
	}
	return found
}

func (k *worker) overlapsPart(p *part, probe *piece, bounds *tree.Box) bool {
	switch {
	case p.Kind != collide.Triangle:
		return !p.isClearOf(probe.Position, geom.Vec3{}, probe.boundingRadius) && k.Overlaps(&p.Convex, &probe.Convex)
	case probe.Kind == collide.Sphere:
		return k.triangles.OverlapsSphere(p.mesh, probe.Position, probe.Radius)
	}
	k.triangles.StartInBox(p.mesh, bounds)
	for triangle, found := k.triangles.NextInBox(); found; triangle, found = k.triangles.NextInBox() {
		if k.Overlaps(k.facet.Load(p.mesh, triangle), &probe.Convex) {
			return true
		}
	}
	return false
}

// Gap returns the distance between two bodies, or maxGap if that is less. If they
// overlap it is minus the depth of their deepest parts. Filters play no part.
func (w *World) Gap(a, b BodyID, maxGap float64) (float64, error) {
	first, errA := w.body(a)
	second, errB := w.body(b)
	if err := firstError(errA, errB); err != nil {
		return 0, err
	}
	if second.parts[0].Kind >= collide.Triangle {
		first, second = second, first
	}
	switch {
	case second.parts[0].Kind >= collide.Triangle:
		return 0, errors.New("a gap cannot be measured between two meshes or planes")
	case math.IsNaN(maxGap):
		return 0, errors.New("the greatest gap is NaN")
	}
	gap := maxGap
	for i := range second.parts {
		gap = w.gapTo(first, &second.parts[i].Convex, gap)
	}
	return gap, nil
}

// gapTo returns the gap between a body and a shape, or the given one if that is less.
func (w *World) gapTo(b *body, probe *collide.Convex, gap float64) float64 {
	k, bounds := &w.workers[0], probe.Bounds().Grown(collide.Slack)
	ray := tree.Ray{Origin: bounds.Centre(), Extent: bounds.Extent()}
	for i := range b.parts {
		p := &b.parts[i]
		limit := min(max(gap, 0), farthest)
		if reach := bounds.Grown(limit); !w.broad.treeOf(p).Box(p.item).Overlaps(&reach) {
			continue
		}
		for shape := k.firstShape(p, &ray, limit); shape != nil; shape = k.nextShape(p, limit) {
			separation, _ := k.Distance(shape, probe)
			gap = min(gap, separation.Gap)
			limit = min(limit, max(gap, 0))
		}
	}
	return gap
}
