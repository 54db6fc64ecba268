package collide

import (
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// oddRounds is the number of tries for each two kinds of shape.
const oddRounds = 2000

// oddShape has any proportions, from a coin to a pencil, and is up to size from its middle.
func (d dice) oddShape(kind Kind, size float64) *Convex {
	side := func() float64 { return size * []float64{1, 1, 0.5, 0.04, d.between(0.03, 1)}[d.IntN(5)] }
	c := solid(kind, geom.V(side(), side(), side()))
	if kind == Polyhedron {
		c.Half, c.Hull = geom.V(size, size, size), oddHulls[d.IntN(len(oddHulls))]
	}
	return c
}

// oddHulls are round, flat, long and blocky hulls, and prisms, of 4 to 256 corners.
var oddHulls = func() (hulls []*Hull) {
	d := newDice(1)
	for _, count := range []int{4, 8, 20, 64, 256} {
		for _, half := range []geom.Vec3{geom.V(1, 0.8, 0.9), geom.V(1, 0.05, 1), geom.V(0.04, 1, 0.04)} {
			var round, prism, blocky []geom.Vec3
			for i := range count {
				sin, cos := math.Sincos(2 * math.Pi * float64(i/2) / float64(count/2))
				round = append(round, d.vec(1, false).Unit().Mul(half))
				prism = append(prism, geom.V(cos, float64(i%2*2-1), sin).Mul(half))
				blocky = append(blocky, d.vec(1, true).Mul(half).Add(geom.V(0.5, 0, 0)))
			}
			for _, points := range [][]geom.Vec3{round, prism, blocky} {
				if hull, err := NewHull(points, 256, 1e-2); err == nil {
					hulls = append(hulls, hull)
				}
			}
		}
	}
	return hulls
}()

// oddTurn is a whole number of right angles, such a turn a little off, or any turn at all.
func (d dice) oddTurn() geom.Quat {
	square := geom.QuatFromRotationVector([]geom.Vec3{{}, {}, {X: math.Pi / 2}, {Y: math.Pi / 2}, {Z: math.Pi}}[d.IntN(5)])
	return square.Turned(d.vec([]float64{0, 0, 1e-9, 1e-6, 1e-4, 1e-2, 0.2, 3, 3}[d.IntN(9)], false))
}

// eachOddPair tries every two kinds of solid, from 5 mm to 5 m, at about the gap that
// gapShare gives as a share of the thinner one's thickness.
func eachOddPair(rounds int, gapShare func(dice) float64, try func(seed int, d dice, a, b *Convex, size float64)) {
	var c Collider
	for seed := range rounds * 25 {
		d := newDice(seed)
		size := []float64{0.0025, 0.1, 2.5}[d.IntN(3)]
		a, b := d.oddShape(Kind(seed%5), size), d.oddShape(Kind(seed/5%5), size)
		if a.Kind == b.Kind && d.IntN(3) == 0 {
			*b = *a
		}
		frame := geom.Pose{Position: d.vec(10, false), Rotation: d.oddTurn()}
		a.Place(frame)
		b.Place(frame.Mul(geom.Pose{Position: d.vec(1.5*size, d.IntN(3) == 0), Rotation: d.oddTurn()}))
		s := c.slowSeparation(a, b)
		b.Position = b.Position.AddScaled(s.Normal, gapShare(d)*min(a.Thickness(), b.Thickness())-s.Gap)
		try(seed, d, a, b, size)
	}
}

func nearOrTouching(d dice) float64 {
	return d.between(-1, 1) * []float64{0, 1e-6, 1e-3, 0.02, 0.2, 1}[d.IntN(6)]
}

// slowSeparation is GJK and EPA from cold, to the full precision, with no closed form.
func (c *Collider) slowSeparation(a, b *Convex) (s Separation) {
	c.gjk(a, b, math.MaxFloat64, exactPrecision, &s)
	return s
}

// checkSeparation holds s to its definition. The gap is that along the normal, so it is no
// more than the truth. No other method may find a wider one, and the nearest points must be
// on both shapes, which for shapes that are apart proves that there is none.
func checkSeparation(t *testing.T, seed int, a, b *Convex, s *Separation, size float64) {
	t.Helper()
	var c Collider
	within := 3e-7 + 2e-6*min(size, 1)
	if along := gapAlong(a, b, s.Normal); !(math.Abs(along-s.Gap) <= within && math.Abs(s.Normal.Len()-1) < 1e-8) {
		t.Errorf("seed %d, kinds %d and %d: the gap %v is not that along the normal %v, %v", seed, a.Kind, b.Kind, s.Gap, s.Normal, along)
	}
	boxes := a.Kind == Box && b.Kind == Box
	if boxes && s.Gap > 0 {
		return // The gap along a face's or two edges' axis can be less than the distance.
	}
	if boxes {
		within += 4 * faceBias
	}
	if s.Gap < 0 && (a.Kind == Cylinder || b.Kind == Cylinder) {
		within -= 0.02 * s.Gap // A deep cylinder is only approached.
	}
	if s.Gap < 0 && (a.Kind == Cylinder || b.Kind == Cylinder) {
		within += min(-s.Gap, tuning.Slop, tuning.SmallShare*min(a.Thickness(), b.Thickness())) // A cap or a side is kept over a rim beside it.
	}
	if slow := c.slowSeparation(a, b); s.Gap < slow.Gap-within {
		t.Errorf("seed %d, kinds %d and %d: the gap is %v, but GJK found %v", seed, a.Kind, b.Kind, s.Gap, slow.Gap)
	}
	onA := s.onA.AddScaled(s.Normal, a.Radius)
	if off := max(c.distanceTo(a, onA), c.distanceTo(b, onA.AddScaled(s.Normal, s.Gap))); !boxes && off > 10*within+math.Sqrt(2*within*(math.Abs(s.Gap)+a.Radius+b.Radius)) {
		t.Errorf("seed %d, kinds %d and %d: at a gap of %v the nearest points are %v off the shapes", seed, a.Kind, b.Kind, s.Gap, off)
	}
}

func TestOddShapesSeparateAsByTheGeneralMethod(t *testing.T) {
	var c Collider
	eachOddPair(oddRounds, nearOrTouching, func(seed int, _ dice, a, b *Convex, size float64) {
		s := c.Separate(a, b, math.MaxFloat64)
		checkSeparation(t, seed, a, b, &s, size)
	})
}

func TestACacheDoesNotChangeTheGap(t *testing.T) {
	var c Collider
	eachOddPair(oddRounds/5, nearOrTouching, func(seed int, d dice, a, b *Convex, size float64) {
		s := c.Separate(a, b, math.MaxFloat64)
		for range 5 {
			jump := []float64{0, 1e-4, 1e-2, 0.3}[d.IntN(4)]
			moving := Mover{Shape: b, Centre: b.Position, Path: Path{Move: d.vec(jump*size, false), Turn: d.vec(jump, false)}}
			*b = moving.At(1)
			if d.IntN(8) == 0 { // as from a damaged snapshot
				s.Cache.State = uint8(d.IntN(16))
				s.Cache.Corners[d.IntN(3)][d.IntN(2)] = cornerID(d.Uint32())
			}
			c.Update(a, b, math.MaxFloat64, &s)
			checkSeparation(t, seed, a, b, &s, size)
		}
	})
}

func TestASearchStopsEarlyOnlyPastEnough(t *testing.T) {
	var c Collider
	eachOddPair(oddRounds/5, func(d dice) float64 { return d.between(-0.5, 5) }, func(seed int, d dice, a, b *Convex, size float64) {
		enough := d.between(-0.5, 3) * min(a.Thickness(), b.Thickness())
		s := c.Separate(a, b, enough)
		if s.Gap <= enough {
			checkSeparation(t, seed, a, b, &s, size)
		} else if along := gapAlong(a, b, s.Normal); along < s.Gap-1e-7*size {
			t.Errorf("seed %d, kinds %d and %d: it stopped at %v, but the gap along the normal is %v", seed, a.Kind, b.Kind, s.Gap, along)
		}
	})
}

func TestTheAtlasFindsTheFarthestCorner(t *testing.T) {
	d := newDice(0)
	for i, hull := range oddHulls {
		for try := range 2000 {
			direction := d.vec(1, try%4 == 0).Scale(math.Pow(10, d.between(-12, 6)))
			if try%4 == 1 {
				direction = hull.faces[d.IntN(len(hull.faces))].normal.Add(d.vec(1e-7, false))
			}
			got, want := hull.corners[hull.farthestCorner(direction)], hull.corners[farthest(hull.corners, direction)]
			if want.Sub(got).Dot(direction) > 1e-12*direction.Len() {
				t.Fatalf("hull %d: along %v the atlas gives %v, want %v", i, direction, got, want)
			}
		}
	}
}

func TestBoundsTouchTheShape(t *testing.T) {
	eachOddPair(10, nearOrTouching, func(seed int, _ dice, _, b *Convex, _ float64) {
		bounds, unit := b.Bounds(), geom.Diagonal(geom.V(1, 1, 1))
		for axis := range 3 {
			low, high := -extent(b, unit.Column(axis).Neg()), extent(b, unit.Column(axis))
			if math.Abs(bounds.Min.At(axis)-low)+math.Abs(bounds.Max.At(axis)-high) > 1e-12 {
				t.Errorf("seed %d: the bounds are %v, but axis %d goes from %v to %v", seed, bounds, axis, low, high)
			}
		}
	})
}
