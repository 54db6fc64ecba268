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

// farthest is as good as no limit to a query.
const farthest = 8 * MaxDistance

func (f *Filter) sees(b *body) bool {
	return b.id != f.Except && f.Ignores&(1<<b.layer) == 0 && (f.Sensors || !b.sensor) &&
		!([...]bool{f.SkipDynamic, f.SkipKinematic, f.SkipStatic})[b.motion] && (f.Accept == nil || f.Accept(b.id))
}

// search is a query for the nearest hit.
type search struct {
	Hit
	part *part // nil until there is a hit; Distance is the limit until then
}

func newSearch(limit float64) search { return search{Hit: Hit{Distance: min(limit, farthest)}} }

func (s *search) offer(p *part, hit Hit) {
	older := func() bool {
		return cmp.Or(cmp.Compare(p.body.serial, s.part.body.serial), cmp.Compare(p.index, s.part.index)) < 0
	}
	if hit.Distance < s.Distance || hit.Distance == s.Distance && (s.part == nil || older()) {
		hit.Body = p.body.id
		s.Hit, s.part = hit, p
	}
}

func (s *search) result() (Hit, bool) {
	if s.part == nil {
		return Hit{}, false
	}
	return s.Hit, true
}

// along calls test with each convex shape that a ray may reach within *limit, which test may lower.
func (w *World) along(ray *tree.Ray, limit *float64, f *Filter, test func(*part, *collide.Convex)) {
	if !(*limit >= 0) || !ray.Origin.IsFinite() || !ray.Direction.IsFinite() {
		return
	}
	// The slack lets a tie through, whatever the rounding.
	bound := func() float64 { return *limit + 1e-9 }
	visit := func(item int32) float64 {
		if p := w.broad.parts[item]; f.sees(p.body) {
			w.shapesOf(p, ray, bound, func(shape *collide.Convex) { test(p, shape) })
		}
		return bound()
	}
	if !f.SkipStatic {
		w.broad.static.Cast(ray, bound(), visit)
	}
	if !f.SkipDynamic || !f.SkipKinematic {
		w.broad.moving.Cast(ray, bound(), visit)
	}
}

// shapesOf calls test with a part, or with those of its triangles that a ray may reach.
func (w *World) shapesOf(p *part, ray *tree.Ray, bound func() float64, test func(*collide.Convex)) {
	if p.mesh == nil {
		test(&p.Convex)
		return
	}
	local := p.mesh.LocalRay(ray)
	p.mesh.Tree.Cast(&local, bound()/p.mesh.Scale, func(triangle int32) float64 {
		test(w.workers[0].facet.Load(p.mesh, triangle))
		return bound() / p.mesh.Scale
	})
}

// heading is Unit for a vector whose square may not fit in a float64.
func heading(v geom.Vec3) geom.Vec3 {
	if square := v.LenSq(); square < 1e-200 || square > 1e200 {
		size := max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z), math.SmallestNonzeroFloat64)
		v = geom.V(v.X/size, v.Y/size, v.Z/size)
	}
	return v.Unit()
}

// CastRay returns the first body that a ray meets within maxDistance, which may be
// infinite. direction can have any length. Like every cast, it finds nothing if that
// is zero or a number is NaN.
func (w *World) CastRay(origin, direction geom.Vec3, maxDistance float64, f Filter) (Hit, bool) {
	s, ray := newSearch(maxDistance), tree.Ray{Origin: origin, Direction: heading(direction)}
	if ray.Direction == (geom.Vec3{}) {
		return Hit{}, false
	}
	w.along(&ray, &s.Distance, &f, func(p *part, shape *collide.Convex) {
		if distance, normal, ok := shape.Ray(origin, ray.Direction, s.Distance); ok {
			s.offer(p, Hit{Point: origin.AddScaled(ray.Direction, distance), Normal: normal, Distance: distance})
		}
	})
	return s.result()
}

// CastSphere is CastRay for a ball. Distance is how far its centre goes.
func (w *World) CastSphere(origin geom.Vec3, radius float64, direction geom.Vec3, maxDistance float64, f Filter) (Hit, bool) {
	if math.IsNaN(radius) {
		return Hit{}, false
	}
	if radius <= 0 {
		return w.CastRay(origin, direction, maxDistance, f)
	}
	s, ball := newSearch(maxDistance), collide.Convex{Kind: collide.Sphere, Radius: min(radius, farthest)}
	ball.Place(geom.At(origin))
	w.cast(&s, &ball, heading(direction), &f)
	return s.result()
}

// CastShape is CastRay for a shape, which does not turn on the way.
func (w *World) CastShape(probe Probe, direction geom.Vec3, maxDistance float64, f Filter) (Hit, bool, error) {
	pieces, err := w.placeProbe(&probe)
	if err != nil {
		return Hit{}, false, err
	}
	s := newSearch(maxDistance)
	for i := range pieces {
		w.cast(&s, &pieces[i].Convex, heading(direction), &f)
	}
	hit, found := s.result()
	return hit, found, nil
}

func (w *World) placeProbe(probe *Probe) ([]piece, error) {
	pieces, err := w.piecesOf(probe.Shape, orDefault(probe.Scale, 1))
	if err = firstError(err, checkPose(probe.Pose)); err != nil {
		return nil, err
	}
	if pieces[0].Kind >= collide.Triangle {
		return nil, errors.New("a probe cannot be a mesh or a plane")
	}
	for i := range pieces {
		pieces[i].Place(tidy(probe.Pose).Mul(pieces[i].local))
	}
	return pieces, nil
}

func (w *World) cast(s *search, probe *collide.Convex, direction geom.Vec3, f *Filter) {
	if direction == (geom.Vec3{}) {
		return
	}
	k, bounds := &w.workers[0], probe.Bounds()
	ray := tree.Ray{Origin: bounds.Centre(), Direction: direction, Extent: bounds.Extent()}
	w.along(&ray, &s.Distance, f, func(p *part, shape *collide.Convex) {
		if distance, normal, point, ok := k.Cast(shape, probe, direction, s.Distance); ok {
			s.offer(p, Hit{Point: point, Normal: normal, Distance: distance})
		}
	})
}

// Nearest returns the body whose surface is nearest to a point, within maxDistance.
func (w *World) Nearest(point geom.Vec3, maxDistance float64, f Filter) (Hit, bool) {
	s, dot := newSearch(maxDistance), collide.Convex{Kind: collide.Sphere}
	dot.Place(geom.At(point))
	w.along(&tree.Ray{Origin: point}, &s.Distance, &f, func(p *part, shape *collide.Convex) {
		separation, nearest := w.workers[0].Distance(shape, &dot)
		s.offer(p, Hit{Point: nearest, Normal: separation.Normal, Distance: max(separation.Gap, 0)})
	})
	return s.result()
}

// Overlap appends the bodies that touch or overlap a probe to dst, oldest first.
func (w *World) Overlap(dst []BodyID, probe Probe, f Filter) ([]BodyID, error) {
	pieces, err := w.placeProbe(&probe)
	start, limit := len(dst), 0.0
	for i := range pieces {
		bounds := pieces[i].Bounds()
		w.along(&tree.Ray{Origin: bounds.Centre(), Extent: bounds.Extent()}, &limit, &f, func(p *part, shape *collide.Convex) {
			if (len(dst) == start || dst[len(dst)-1] != p.body.id) && w.workers[0].Separate(shape, &pieces[i].Convex, 0).Gap <= 0 {
				dst = append(dst, p.body.id)
			}
		})
	}
	slices.SortFunc(dst[start:], func(a, b BodyID) int {
		return cmp.Compare(w.bodies.slots[a.Index].serial, w.bodies.slots[b.Index].serial)
	})
	return dst[:start+len(slices.Compact(dst[start:]))], err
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
	bound := func() float64 { return max(gap, 0) }
	for i := range second.parts {
		probe := &second.parts[i].Convex
		bounds := probe.Bounds()
		ray := tree.Ray{Origin: bounds.Centre(), Extent: bounds.Extent()}
		for j := range first.parts {
			if reach := bounds.Grown(min(bound(), farthest)); first.parts[j].bounds.Overlaps(&reach) {
				w.shapesOf(&first.parts[j], &ray, bound, func(shape *collide.Convex) {
					separation, _ := w.workers[0].Distance(shape, probe)
					gap = min(gap, separation.Gap)
				})
			}
		}
	}
	return gap, nil
}
