package collide

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

type dice struct{ *rand.Rand }

func newDice(seed int) dice { return dice{rand.New(rand.NewPCG(uint64(seed), 1))} }

func (d dice) between(low, high float64) float64 { return geom.Lerp(low, high, d.Float64()) }

// vec is on a coarse grid if tidy, so that faces lie flush and edges parallel.
func (d dice) vec(most float64, tidy bool) geom.Vec3 {
	if tidy {
		return geom.V(float64(d.IntN(5)-2), float64(d.IntN(5)-2), float64(d.IntN(5)-2)).Scale(most / 2)
	}
	return geom.V(d.between(-most, most), d.between(-most, most), d.between(-most, most))
}

// solid returns a sphere, capsule, box or cylinder of about these half sizes.
func solid(kind Kind, half geom.Vec3) *Convex {
	c := &Convex{Kind: kind}
	switch kind {
	case Sphere:
		c.Radius = half.X
	case Capsule:
		c.Radius, c.Half.Y = half.X, half.Y
	case Cylinder:
		c.Half = geom.V(half.X, half.Y, half.X)
	default:
		c.Half = half
	}
	return c
}

func (d dice) shape(kind Kind, tidy bool) *Convex {
	c := solid(kind, d.vec(0.5, tidy).Abs().Add(geom.V(0.25, 0.25, 0.25)))
	switch kind {
	case Polyhedron:
		for c.Half = geom.V(1, 1, 1); c.Hull == nil; {
			c.Hull, _ = NewHull(d.cloud(12, tidy), 256, 1e-4)
		}
	case Triangle:
		mesh := &Mesh{}
		for mesh.TriangleCount() == 0 {
			mesh = NewMesh(d.cloud(3, tidy), [][3]int32{{0, 1, 2}})
		}
		return new(Facet).Load(&PlacedMesh{Mesh: mesh, Axes: geom.Identity().Mat(), Scale: 2}, 0)
	}
	turn := d.vec(math.Pi, false)
	if tidy {
		turn = geom.V(0, 0, float64(d.IntN(4))*math.Pi/4)
	}
	c.Place(geom.Pose{Position: d.vec(1, tidy), Rotation: geom.QuatFromRotationVector(turn)})
	return c
}

func (d dice) cloud(count int, tidy bool) (points []geom.Vec3) {
	for range count {
		points = append(points, d.vec(0.5, tidy))
	}
	return points
}

// eachPair tries every two kinds that can meet.
func eachPair(rounds int, try func(seed int, d dice, a, b *Convex)) {
	for seed := range rounds * 30 {
		d, tidy := newDice(seed), seed/30%3 == 0
		try(seed, d, d.shape(Kind(seed%6), tidy), d.shape(Kind(seed/6%5), tidy))
	}
}

// extent is how far a shape reaches along a unit direction, from its definition alone.
func extent(c *Convex, direction geom.Vec3) float64 {
	local, most := c.Axes.ApplyTransposed(direction), math.Inf(-1)
	switch c.Kind {
	case Triangle:
		for _, corner := range c.Facet.corners {
			most = max(most, corner.Dot(direction))
		}
		return most
	case Polyhedron:
		for _, corner := range c.Hull.corners {
			most = max(most, corner.Mul(c.Half).Dot(local))
		}
	case Cylinder:
		most = c.Half.X*math.Hypot(local.X, local.Z) + c.Half.Y*math.Abs(local.Y)
	default:
		most = local.Abs().Dot(c.Half) + c.Radius
	}
	return c.Position.Dot(direction) + most
}

func gapAlong(a, b *Convex, normal geom.Vec3) float64 {
	return -extent(b, normal.Neg()) - extent(a, normal)
}

// slowGap searches all directions for the widest gap. It is never above the truth.
func slowGap(d dice, a, b *Convex) float64 {
	best, most := geom.Vec3{}, math.Inf(-1)
	for try := range 3000 {
		normal := d.vec(1, false).Unit()
		if try > 1000 {
			normal = best.AddScaled(normal, math.Pow(0.995, float64(try-1000))).Unit()
		}
		if gap := gapAlong(a, b, normal); gap > most {
			best, most = normal, gap
		}
	}
	return most
}

func (c *Collider) distanceTo(shape *Convex, point geom.Vec3) float64 {
	dot := Convex{}
	dot.Place(geom.At(point))
	s, _ := c.Distance(shape, &dot)
	return s.Gap
}

func TestSeparationAgreesWithASearchOfAllDirections(t *testing.T) {
	var c Collider
	eachPair(60, func(seed int, d dice, a, b *Convex) {
		s, onA := c.Distance(a, b)
		quick, slow := c.Separate(a, b, math.MaxFloat64), slowGap(d, a, b)
		within := 2e-6
		if s.Gap < 0 && (a.Kind == Cylinder || b.Kind == Cylinder || a.Kind == Triangle) {
			within = tuning.Slop // a deep cylinder is only approached; a face is kept over an edge beside it
		}
		switch {
		case math.Abs(gapAlong(a, b, s.Normal)-s.Gap) > 1e-6 || math.Abs(gapAlong(a, b, quick.Normal)-quick.Gap) > 1e-6:
			t.Errorf("seed %d: the gap %v is not that along its normal, %v", seed, s.Gap, gapAlong(a, b, s.Normal))
		case s.Gap < slow-within || slow < 0 && quick.Gap < slow-within:
			t.Errorf("seed %d: the gap of kinds %d and %d is %v, but a search found %v", seed, a.Kind, b.Kind, s.Gap, slow)
		case s.Gap > 0 && max(c.distanceTo(a, onA), c.distanceTo(b, onA.AddScaled(s.Normal, s.Gap))) > 1e-4:
			t.Errorf("seed %d: the nearest points are not on the shapes", seed)
		}
	})
}

func TestManifoldsLieOnBothShapes(t *testing.T) {
	var c Collider
	eachPair(200, func(seed int, d dice, a, b *Convex) {
		s, _ := c.Distance(a, b)
		b.Position = b.Position.AddScaled(s.Normal, d.between(-0.002, 0.002)-s.Gap)
		s = c.Separate(a, b, 1)
		var m Manifold
		c.Touch(a, b, &s, 0.01, &m)
		least := math.Inf(1)
		for _, p := range m.Points[:m.Count] {
			least = min(least, p.Gap)
			offA, offB := c.distanceTo(a, p.Position.AddScaled(m.Normal, -p.Gap/2)), c.distanceTo(b, p.Position.AddScaled(m.Normal, p.Gap/2))
			within := 0.001 + max(p.Gap, 0)
			if a.Round() && b.Round() {
				within += 0.004 * (a.RollingRadius() + b.RollingRadius()) // sides that are nearly in line count as so
			}
			if max(offA, offB) > within {
				t.Errorf("seed %d: a point of kinds %d and %d is %.4f and %.4f off them", seed, a.Kind, b.Kind, offA, offB)
			}
		}
		if a.Kind == Box && b.Kind == Box && s.Gap > 0 && least > s.Gap {
			return // boxes that are apart can be beside each other's faces
		}
		if math.Abs(least-s.Gap) > 3e-4 {
			t.Errorf("seed %d: the deepest of %d points of kinds %d and %d has a gap of %v, want %v", seed, m.Count, a.Kind, b.Kind, least, s.Gap)
		}
	})
}

func TestASweepFindsTheFirstTouch(t *testing.T) {
	var c Collider
	eachPair(20, func(seed int, d dice, a, b *Convex) {
		path := func() Path { return Path{d.vec(3, false), d.vec(1, false), d.vec(6, false)} }
		b.Position = b.Position.Add(d.vec(2, false))
		moverA, moverB := Mover{Shape: a}, Mover{b, b.Position, b.Reach(geom.Vec3{}), path()}
		if a.Kind != Triangle {
			moverA = Mover{a, a.Position, a.Reach(geom.Vec3{}), path()}
		}
		var found, sample TimeOfImpact
		c.MeasureAt(&moverA, &moverB, 0, &found)
		end := 1.0
		if c.Sweep(&moverA, &moverB, 0, tuning.TouchTolerance, &found) {
			end = found.Time
			if found.Gap > tuning.TouchTolerance {
				t.Errorf("seed %d: it stopped at a gap of %v", seed, found.Gap)
			}
		}
		for at := 0.0; at < end; at += 0.005 {
			if c.MeasureAt(&moverA, &moverB, at, &sample); sample.Gap < -1e-6 {
				t.Fatalf("seed %d: they overlap at %v, before %v", seed, at, end)
			}
		}
	})
}

func TestRaysAndCastsStopAtTheSurface(t *testing.T) {
	var c Collider
	eachPair(40, func(seed int, d dice, a, b *Convex) {
		origin := d.vec(3, false)
		direction := a.Position.Add(d.vec(0.7, false)).Sub(origin).Unit()
		dot := Convex{}
		dot.Place(geom.At(origin))
		distance, normal, hit := castRay(a, origin, direction, 10)
		castDistance, castNormal, _, castHit := c.Cast(a, &dot, direction, 10)
		if hit != castHit || hit && (math.Abs(distance-castDistance) > 1e-4 || distance > 0 && normal.Dot(castNormal) < 0.999) {
			t.Errorf("seed %d: a ray gives %v, %v, %v but a cast point %v, %v, %v", seed, hit, distance, normal, castHit, castDistance, castNormal)
		}

		b.Position = origin
		distance, _, _, hit = c.Cast(a, b, direction, 10)
		moving := Mover{Shape: b, Path: Path{Move: direction.Scale(10)}}
		var m TimeOfImpact
		c.MeasureAt(&Mover{Shape: a}, &moving, 0, &m)
		if swept := c.Sweep(&Mover{Shape: a}, &moving, 0, tuning.TouchTolerance, &m); swept != hit || hit && math.Abs(10*m.Time-distance) > 1e-3 {
			t.Errorf("seed %d: a cast gives %v, %v but a sweep %v, %v", seed, hit, distance, swept, 10*m.Time)
		}
	})
}

func TestAHullHoldsItsPointsAndIsClosed(t *testing.T) {
	for seed := range 600 {
		d := newDice(seed)
		points := d.cloud(4+d.IntN(60), seed%2 == 0)
		h, err := NewHull(points, 256, 1e-4)
		if err != nil {
			continue
		}
		var flux geom.Vec3
		volume := 0.0
		for _, f := range h.faces {
			for i, corner := range f.corners {
				area := corner.Cross(f.corners[(i+1)%len(f.corners)]).Scale(0.5)
				flux, volume = flux.Add(area), volume+area.Dot(f.normal)*f.offset/3
			}
			if out := points[farthest(points, f.normal)].Dot(f.normal) - f.offset; out > 1e-5 {
				t.Errorf("seed %d: a point is %v outside", seed, out)
			}
		}
		if flux.Len() > 1e-3 || math.Abs(volume-h.mass.Volume) > 1e-3 {
			t.Errorf("seed %d: the faces leave a hole of %v, and hold %v of %v", seed, flux.Len(), volume, h.mass.Volume)
		}
	}
}
