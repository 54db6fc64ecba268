package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// Two boxes are apart if and only if they are so along one of 15 axes: the three of
// each box, or the cross product of one from each.

// boxAxis names the axis of widest gap: one of A's, one of B's, or with both their
// cross product. Each is 1, 2 or 3, or 0 for none.
type boxAxis struct{ a, b int8 }

// faceBias, in metres, keeps rounding from choosing between axes of equal gap.
const faceBias = 1e-6

func separateBoxes(a, b *Convex, enough float64, s *Separation) {
	// All in A's axes: B's centre, and the rows of B's rotation.
	between := b.Position.Sub(a.Position)
	offset := a.Axes.ApplyTransposed(between)
	x, y, z := b.Axes.ApplyTransposed(a.Axes.X), b.Axes.ApplyTransposed(a.Axes.Y), b.Axes.ApplyTransposed(a.Axes.Z)
	absX, absY, absZ := x.Abs(), y.Abs(), z.Abs()

	gaps := offset.Abs().Sub(a.Half).Sub(geom.V(absX.Dot(b.Half), absY.Dot(b.Half), absZ.Dot(b.Half)))
	i := largestAxis(gaps)
	gap, axis := gaps.At(i), boxAxis{a: int8(i + 1)}

	gaps = b.Axes.ApplyTransposed(between).Abs().Sub(b.Half).Sub(absX.Scale(a.Half.X).AddScaled(absY, a.Half.Y).AddScaled(absZ, a.Half.Z))
	if j := largestAxis(gaps); gaps.At(j) > gap+faceBias {
		gap, axis = gaps.At(j), boxAxis{b: int8(j + 1)}
	}

	if gap <= enough {
		// For each of A's axes, the gaps along its cross products with B's three.
		edges := [3]geom.Vec3{
			edgeGaps(y.Scale(offset.Z).AddScaled(z, -offset.Y), absZ.Scale(a.Half.Y).AddScaled(absY, a.Half.Z), absX, b.Half),
			edgeGaps(z.Scale(offset.X).AddScaled(x, -offset.Z), absX.Scale(a.Half.Z).AddScaled(absZ, a.Half.X), absY, b.Half),
			edgeGaps(x.Scale(offset.Y).AddScaled(y, -offset.X), absY.Scale(a.Half.X).AddScaled(absX, a.Half.Y), absZ, b.Half),
		}
		for i := range edges {
			if e := edges[i]; max(e.X, e.Y, e.Z) > gap+faceBias {
				j := largestAxis(e)
				gap, axis = e.At(j), boxAxis{int8(i + 1), int8(j + 1)}
			}
		}
	}

	var normal geom.Vec3
	switch {
	case axis.b == 0:
		normal = a.Axes.Column(int(axis.a - 1))
	case axis.a == 0:
		normal = b.Axes.Column(int(axis.b - 1))
	default:
		normal = a.Axes.Column(int(axis.a - 1)).Cross(b.Axes.Column(int(axis.b - 1))).Unit()
	}
	s.Gap, s.axis = gap, axis
	s.Normal = normal.Scale(math.Copysign(1, normal.Dot(between)))
}

// edgeGaps takes, along three cross products not yet made unit, the distance
// between the centres and A's extent; and the cosines between their factors.
func edgeGaps(distance, extentA, cos, halfB geom.Vec3) geom.Vec3 {
	gap := func(distance, extent, cos1, half1, cos2, half2 float64) float64 {
		sinSq := geom.Mul(cos1, cos1) + geom.Mul(cos2, cos2)
		if sinSq < 1e-10 {
			return -math.MaxFloat64 // parallel edges: a face's axis does as well
		}
		return (math.Abs(distance) - extent - geom.Mul(cos1, half2) - geom.Mul(cos2, half1)) / math.Sqrt(sinSq)
	}
	return geom.V(
		gap(distance.X, extentA.X, cos.Y, halfB.Y, cos.Z, halfB.Z),
		gap(distance.Y, extentA.Y, cos.Z, halfB.Z, cos.X, halfB.X),
		gap(distance.Z, extentA.Z, cos.X, halfB.X, cos.Y, halfB.Y),
	)
}

func (c *Collider) touchBoxes(a, b *Convex, s *Separation, margin float64) {
	switch {
	case s.axis.b == 0:
		c.clipBoxFace(a, int(s.axis.a-1), b, s.Normal, margin)
		return
	case s.axis.a == 0:
		c.clipBoxFace(b, int(s.axis.b-1), a, s.Normal.Neg(), margin)
		return
	}
	// Where edges cross nearly in the plane of a face, the rest of that face is about
	// to touch too. One point alone would let the boxes rock.
	const nearlyFlat = 0.97
	inA, inB := a.Axes.ApplyTransposed(s.Normal), b.Axes.ApplyTransposed(s.Normal.Neg())
	i, j := largestAxis(inA.Abs()), largestAxis(inB.Abs())
	if flatA, flatB := math.Abs(inA.At(i)), math.Abs(inB.At(j)); flatA >= flatB && flatA > nearlyFlat {
		c.clipBoxFace(a, i, b, s.Normal, margin)
	} else if flatB > nearlyFlat {
		c.clipBoxFace(b, j, a, s.Normal.Neg(), margin)
	}
	if c.missesDeepest(s) {
		i, j = int(s.axis.a-1), int(s.axis.b-1)
		middleA, middleB := edgeMiddle(a, i, inA), edgeMiddle(b, j, inB)
		along, _ := nearestOnSegments(middleB.Sub(middleA), a.Axes.Column(i), b.Axes.Column(j), a.Half.At(i), b.Half.At(j))
		c.points = append(c.points, Point{middleA.AddScaled(a.Axes.Column(i), along).AddScaled(s.Normal, s.Gap/2), s.Gap})
	}
}

// edgeMiddle returns the middle of the edge along axis that lies farthest in a local direction.
func edgeMiddle(box *Convex, axis int, direction geom.Vec3) geom.Vec3 {
	corner := boxCorners[boxCornerID(direction)].Mul(box.Half)
	return box.toWorld(corner).AddScaled(box.Axes.Column(axis), -corner.At(axis))
}

// clipBoxFace adds the points where other lies over the face of box that is on
// axis and towards outward. It is clipFeatures, made quick for the commonest pair.
func (c *Collider) clipBoxFace(box *Convex, axis int, other *Convex, outward geom.Vec3, margin float64) {
	// Work in the face's axes: X and Y along it, Z the height above it.
	j, k := (axis+1)%3, (axis+2)%3
	slant := box.Axes.Column(axis).Dot(outward)
	face := geom.Mat3{X: box.Axes.Column(j), Y: box.Axes.Column(k), Z: box.Axes.Column(axis).Scale(math.Copysign(1, slant))}
	origin := box.Position.AddScaled(face.Z, box.Half.At(axis))
	slant = math.Abs(slant)

	facing := other.Axes.ApplyTransposed(outward)
	i := largestAxis(facing.Abs())
	centre := face.ApplyTransposed(other.Position.Sub(origin).AddScaled(other.Axes.Column(i), -math.Copysign(other.Half.At(i), facing.At(i))))
	u := face.ApplyTransposed(other.Axes.Column((i + 1) % 3)).Scale(other.Half.At((i + 1) % 3))
	v := face.ApplyTransposed(other.Axes.Column((i + 2) % 3)).Scale(other.Half.At((i + 2) % 3))

	var front, back [8]geom.Vec3
	front[0], front[1], front[2], front[3] = centre.Add(u).Add(v), centre.Sub(u).Add(v), centre.Sub(u).Sub(v), centre.Add(u).Sub(v)
	count := clipAndSwap(&back, &front, 4, box.Half.At(j))
	count = clipAndSwap(&front, &back, count, box.Half.At(k))
	for _, p := range front[:count] {
		if gap := geom.Mul(p.Z, slant); gap <= margin {
			c.points = append(c.points, Point{origin.Add(face.Apply(geom.V(p.X, p.Y, geom.Mul(p.Z, 0.5)))), gap})
		}
	}
}

// clipAndSwap cuts a convex polygon to |X| ≤ half, and swaps X and Y in what is
// left, so that a second call cuts it to a rectangle.
func clipAndSwap(out, in *[8]geom.Vec3, count int, half float64) int {
	if count == 0 {
		return 0
	}
	half += 1e-9 // flush sides are common, and must not be cut by rounding
	kept, p := 0, in[(count-1)&7]
	for _, q := range in[:count] {
		// Going the way that X grows, an edge can enter at −half and leave at half.
		way := math.Copysign(1, q.X-p.X)
		from, to := geom.Mul(way, p.X), geom.Mul(way, q.X)
		if from < -half && to >= -half {
			t := (-half - from) / (to - from)
			out[kept&7] = geom.V(geom.Lerp(p.Y, q.Y, t), -way*half, geom.Lerp(p.Z, q.Z, t))
			kept++
		}
		if from <= half && to > half {
			t := (half - from) / (to - from)
			out[kept&7] = geom.V(geom.Lerp(p.Y, q.Y, t), way*half, geom.Lerp(p.Z, q.Z, t))
			kept++
		} else if math.Abs(to) <= half {
			out[kept&7] = geom.V(q.Y, q.X, q.Z)
			kept++
		}
		p = q
	}
	return min(kept, len(out))
}
