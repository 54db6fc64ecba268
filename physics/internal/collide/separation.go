package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Separation says how two shapes, A and B, stand to each other.
type Separation struct {
	// Gap is the room between them along Normal, or minus the least move that
	// would part them. For two boxes apart it can be less than their distance.
	Gap    float64
	Normal geom.Vec3 // from A to B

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
func (c *Collider) Separate(a, b *Convex, enough float64) Separation {
	switch {
	case a.Kind == Box && b.Kind == Box:
		return separateBoxes(a, b, enough)
	case a.Kind == Plane:
		return aboveFace(a.Position, a.Axes.Y, b)
	case a.Kind <= Capsule && b.Kind <= Capsule:
		return separateSegments(a, b)
	case a.Kind == Box && b.Kind <= Capsule:
		if s, ok := separateBoxRound(a, b); ok {
			return s
		}
	case a.Kind <= Capsule && b.Kind == Box:
		if s, ok := separateBoxRound(b, a); ok {
			return Separation{Gap: s.Gap, Normal: s.Normal.Neg(), onA: s.onA.AddScaled(s.Normal, s.Gap+a.Radius)}
		}
	case a.Kind == Triangle:
		// Over the face, nothing else can be nearer. Deep below it, an edge can.
		s := aboveFace(a.Position, a.Facet.facing(b), b)
		if s.Gap > enough || s.Gap > -tuning.Graze && a.Facet.covers(s.onA) {
			return s
		}
	}
	return c.separateAny(a, b, enough)
}

// Distance is Separate with a true distance for boxes too. It also returns A's
// nearest point.
func (c *Collider) Distance(a, b *Convex) (Separation, geom.Vec3) {
	var s Separation
	if a.Kind == Box && b.Kind == Box {
		s = c.separateAny(a, b, math.MaxFloat64)
	} else {
		s = c.Separate(a, b, math.MaxFloat64)
	}
	return s, s.onA.AddScaled(s.Normal, a.Radius)
}

// aboveFace measures b against the plane through point.
func aboveFace(point, normal geom.Vec3, b *Convex) Separation {
	lowest := b.support(normal.Neg())
	height := lowest.Sub(point).Dot(normal)
	return Separation{Gap: height - b.Radius, Normal: normal, onA: lowest.AddScaled(normal, -height)}
}

func separateSegments(a, b *Convex) Separation {
	s, t := nearestOnSegments(b.Position.Sub(a.Position), a.Axes.Y, b.Axes.Y, a.Half.Y, b.Half.Y)
	onA := a.Position.AddScaled(a.Axes.Y, s)
	between := b.Position.AddScaled(b.Axes.Y, t).Sub(onA)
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
	return Separation{Gap: distance - a.Radius - b.Radius, Normal: normal, onA: onA}
}

// nearestOnSegments returns the s and t, within ±halfU and ±halfV, that bring s·u
// nearest to offset + t·v, for unit u and v.
func nearestOnSegments(offset, u, v geom.Vec3, halfU, halfV float64) (s, t float64) {
	uv, alongU, alongV := u.Dot(v), offset.Dot(u), offset.Dot(v)
	if sinSq := 1 - geom.Mul(uv, uv); sinSq > 1e-14 {
		s = geom.Clamp((alongU-geom.Mul(uv, alongV))/sinSq, -halfU, halfU)
	}
	t = geom.Clamp(geom.Mul(s, uv)-alongV, -halfV, halfV)
	return geom.Clamp(geom.Mul(t, uv)+alongU, -halfU, halfU), t
}

// separateBoxRound settles a sphere outside a box, and a sphere or capsule whose
// nearer end is over a face. Those are nearly all cases.
func separateBoxRound(box, round *Convex) (Separation, bool) {
	centre := box.toLocal(round.Position)
	if round.Kind == Sphere {
		nearest := centre.Max(box.Half.Neg()).Min(box.Half)
		out := centre.Sub(nearest)
		if distance := out.Len(); distance > 1e-12 {
			return Separation{Gap: distance - round.Radius, Normal: box.Axes.Apply(out.Scale(1 / distance)), onA: box.toWorld(nearest)}, true
		}
	}
	arm := box.Axes.ApplyTransposed(round.Axes.Y).Scale(round.Half.Y)
	axis := largestAxis(centre.Abs().Sub(arm.Abs()).Sub(box.Half))
	side := math.Copysign(1, centre.At(axis))
	end := centre.AddScaled(arm, -math.Copysign(1, side*arm.At(axis)))
	beyond := end.Abs().Sub(box.Half)
	height := geom.Mul(side, end.At(axis)) - box.Half.At(axis)
	if round.Kind == Capsule && (height < 0 || beyond.At((axis+1)%3) > 0 || beyond.At((axis+2)%3) > 0) {
		return Separation{}, false
	}
	normal := box.Axes.Column(axis).Scale(side)
	return Separation{Gap: height - round.Radius, Normal: normal, onA: box.toWorld(end).AddScaled(normal, -height)}, true
}

func largestAxis(v geom.Vec3) int {
	switch {
	case v.X >= v.Y && v.X >= v.Z:
		return 0
	case v.Y >= v.Z:
		return 1
	}
	return 2
}
