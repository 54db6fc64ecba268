package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// Separation says how two shapes, A and B, stand to each other.
type Separation struct {
	// Gap is the room between them along Normal, or minus the least move that
	// would part them. For two boxes apart it can be less than their distance.
	Gap    float64
	Normal geom.Vec3 // from A to B

	// Cache is where a search for the same two shapes can start, once they have moved.
	Cache Cache

	onA  geom.Vec3 // A's core, nearest to B or deepest in it; not set for two boxes
	axis boxAxis   // for two boxes
}

// Collider has the scratch memory for one goroutine's collision tests.
type Collider struct {
	polytope            polytope
	featureA, featureB  feature
	clipped, clipBuffer []geom.Vec3
	points              []Point
}

// Separate measures a against b. Once the gap is known to exceed enough, it may
// stop at any smaller gap that does too.
func (c *Collider) Separate(a, b *Convex, enough float64) (s Separation) {
	c.Update(a, b, enough, &s)
	return s
}

// Update is Separate for two shapes that were measured before. It starts from s.Cache,
// which makes it several times as quick, and reads nothing else of s.
func (c *Collider) Update(a, b *Convex, enough float64, s *Separation) {
	if a.Kind == Box && b.Kind == Box {
		separateBoxes(a, b, enough, s)
	} else {
		c.separate(a, b, enough, precisionFor(a, b), s)
	}
}

// Distance is Separate to the full precision, and with a true distance for boxes too. It
// also returns A's nearest point.
func (c *Collider) Distance(a, b *Convex) (s Separation, nearest geom.Vec3) {
	c.separate(a, b, math.MaxFloat64, exactPrecision, &s)
	return s, s.onA.AddScaled(s.Normal, a.Radius)
}

func (c *Collider) separate(a, b *Convex, enough, precision float64, s *Separation) {
	if a.Kind == Triangle {
		c.separateTriangle(a, b, enough, precision, s)
	} else if !separateDirectly(a, b, enough, s) {
		c.separateAny(a, b, enough, precision, s)
	}
}

// separateDirectly tries the closed form for two kinds of shape, and reports whether
// there is one that settles this case.
func separateDirectly(a, b *Convex, enough float64, s *Separation) bool {
	switch {
	case a.Kind == Plane:
		s.aboveFace(a.Position, a.Axes.Y, b)
		return true
	case a.Kind <= Capsule && b.Kind <= Capsule:
		separateSegments(a, b, s)
		return true
	case a.Kind == Cylinder && b.Kind == Cylinder:
		return separateCylinders(a, b, enough, s)
	case a.Kind > b.Kind:
		return separateUnlike(a, b, enough, s)
	case a.Kind < b.Kind && separateUnlike(b, a, enough, s):
		s.onA = s.onA.AddScaled(s.Normal, s.Gap+a.Radius+b.Radius)
		s.Normal = s.Normal.Neg()
		return true
	default:
		return false
	}
}

// separateUnlike is separateDirectly for an a whose kind comes after that of b.
func separateUnlike(a, b *Convex, enough float64, s *Separation) bool {
	switch {
	case a.Kind == Box:
		return separateBoxRound(a, b, s)
	case a.Kind == Cylinder && b.Kind == Sphere:
		distance, normal := a.toPoint(b.Position.Sub(a.Position))
		s.set(distance-b.Radius, normal, b.Position.AddScaled(normal, -distance))
		return true
	case b.Kind == Box:
		return separateOverBox(a, b, enough, s)
	default:
		return false
	}
}

// aboveFace measures b against the plane through point.
func (s *Separation) aboveFace(point, normal geom.Vec3, b *Convex) {
	lowest := b.support(normal.Neg())
	height := lowest.Sub(point).Dot(normal)
	s.set(height-b.Radius, normal, lowest.AddScaled(normal, -height))
}

// set fills in s field by field, which is quicker than copying a whole Separation.
func (s *Separation) set(gap float64, normal, onA geom.Vec3) {
	s.Gap = gap
	s.Normal = normal
	s.onA = onA
}

func separateSegments(a, b *Convex, s *Separation) {
	alongA, alongB := nearestOnSegments(b.Position.Sub(a.Position), a.Axes.Y, b.Axes.Y, a.Half.Y, b.Half.Y)
	onA := a.Position.AddScaled(a.Axes.Y, alongA)
	between := b.Position.AddScaled(b.Axes.Y, alongB).Sub(onA)
	distance := between.Len()
	var normal geom.Vec3
	switch across := a.Axes.Y.Cross(b.Axes.Y); {
	case distance > 1e-12:
		normal = between.Scale(1 / distance)
	case a.Kind == Sphere && b.Kind == Sphere:
		normal = geom.V(0, 1, 0)
	case across.LenSq() > 1e-12:
		normal = across.Unit()
	default:
		normal = a.Axes.X
	}
	s.set(distance-a.Radius-b.Radius, normal, onA)
}

// nearestOnSegments returns the s and t, within ±halfU and ±halfV, that bring s·u
// nearest to offset + t·v, for unit u and v.
func nearestOnSegments(offset, u, v geom.Vec3, halfU, halfV float64) (s, t float64) {
	uv := u.Dot(v)
	alongU := offset.Dot(u)
	alongV := offset.Dot(v)
	if sinSq := 1 - geom.Mul(uv, uv); sinSq > 1e-14 {
		s = geom.Clamp((alongU-geom.Mul(uv, alongV))/sinSq, -halfU, halfU)
	}
	t = geom.Clamp(geom.Mul(s, uv)-alongV, -halfV, halfV)
	return geom.Clamp(geom.Mul(t, uv)+alongU, -halfU, halfU), t
}

// separateBoxRound settles a sphere outside a box, and a sphere or capsule whose
// nearer end is over a face. Those are nearly all cases.
func separateBoxRound(box, round *Convex, s *Separation) bool {
	centre := box.toLocal(round.Position)
	if round.Kind == Sphere {
		nearest := centre.Max(box.Half.Neg()).Min(box.Half)
		out := centre.Sub(nearest)
		if distance := out.Len(); distance > 1e-12 {
			s.set(distance-round.Radius, box.Axes.Apply(out.Scale(1/distance)), box.toWorld(nearest))
			return true
		}
	}
	arm := box.Axes.ApplyTransposed(round.Axes.Y).Scale(round.Half.Y)
	axis := largestAxis(centre.Abs().Sub(arm.Abs()).Sub(box.Half))
	side := math.Copysign(1, component(centre, axis))
	end := centre.AddScaled(arm, -math.Copysign(1, side*component(arm, axis)))
	beyond := end.Abs().Sub(box.Half)
	height := geom.Mul(side, component(end, axis)) - component(box.Half, axis)
	if round.Kind == Capsule && (height < 0 || component(beyond, (axis+1)%3) > 0 || component(beyond, (axis+2)%3) > 0) {
		return false
	}
	normal := box.axis(axis).Scale(side)
	s.set(height-round.Radius, normal, box.toWorld(end).AddScaled(normal, -height))
	return true
}

// separateOverBox settles a cylinder or a polyhedron whose lowest point is over a face of
// a box, as on a floor or a table.
func separateOverBox(a, box *Convex, enough float64, s *Separation) bool {
	centre := box.toLocal(a.middle())
	axis := largestAxis(centre.Abs().Sub(box.Half))
	outward := box.axis(axis).Scale(math.Copysign(1, component(centre, axis)))
	lowest := a.support(outward.Neg())
	gap := lowest.Sub(box.Position).Dot(outward) - component(box.Half, axis)
	s.set(gap, outward.Neg(), lowest)
	// Any other way out is at least as long as the way from this point to another face.
	beyond, depth := box.toLocal(lowest).Abs().Sub(box.Half), min(gap, 0)
	return gap > enough || gap > -component(box.Half, axis) && component(beyond, (axis+1)%3) <= depth && component(beyond, (axis+2)%3) <= depth
}
