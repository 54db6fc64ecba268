package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// Two boxes are apart if and only if they are so along one of 15 axes: the three of each
// box, or the cross product of one from each. This is the separating axis test. Which axis
// wins cannot be predicted, so the gaps are compared without branches.

// boxAxis names the axis of widest gap. Its upper two bits are one of A's axes and its
// lower two one of B's, each 1, 2 or 3, or 0 for none. With both it is their cross product.
type boxAxis uint8

func (x boxAxis) ofA() int { return int(x>>2) - 1 }
func (x boxAxis) ofB() int { return int(x&3) - 1 }

// faceBias, in metres, keeps rounding from choosing between axes of equal gap. A's faces
// are preferred to B's, and those to edges.
const faceBias = 1e-6

// rank returns a whole number that sorts as x does, with a tag below 16 in its lowest bits.
func rank(x float64, tag int64) int64 {
	bits := int64(math.Float64bits(x))
	return (bits^int64(uint64(bits>>63)>>1))&^15 | tag
}

// unrank returns the x and the tag of a rank. The last four bits of x are lost.
func unrank(rank int64) (x float64, tag boxAxis) {
	return math.Float64frombits(uint64(rank^int64(uint64(rank>>63)>>1)) &^ 15), boxAxis(rank & 15)
}

// largestAxis returns the axis of v's largest component, or the first of equal ones.
func largestAxis(v geom.Vec3) int {
	return 2 - int(max(rank(v.X, 2), rank(v.Y, 1), rank(v.Z, 0))&3)
}

// component is v.At(axis) without a branch.
func component(v geom.Vec3, axis int) float64 { return [4]float64{v.X, v.Y, v.Z}[axis&3] }

// axis is c.Axes.Column(i) without a branch. Axis 3 is axis 0 again.
func (c *Convex) axis(i int) geom.Vec3 {
	return *[4]*geom.Vec3{&c.Axes.X, &c.Axes.Y, &c.Axes.Z, &c.Axes.X}[i&3]
}

func separateBoxes(a, b *Convex, enough float64, s *Separation) {
	// All is in A's axes: B's centre, and the rows of B's rotation.
	between := b.Position.Sub(a.Position)
	offset := a.Axes.ApplyTransposed(between)
	x := b.Axes.ApplyTransposed(a.Axes.X)
	y := b.Axes.ApplyTransposed(a.Axes.Y)
	z := b.Axes.ApplyTransposed(a.Axes.Z)
	absX := x.Abs()
	absY := y.Abs()
	absZ := z.Abs()

	gapsA := offset.Abs().Sub(a.Half).Sub(geom.V(absX.Dot(b.Half), absY.Dot(b.Half), absZ.Dot(b.Half)))
	extentA := absX.Scale(a.Half.X).AddScaled(absY, a.Half.Y).AddScaled(absZ, a.Half.Z)
	gapsB := b.Axes.ApplyTransposed(between).Abs().Sub(b.Half).Sub(extentA)
	gap, axis := unrank(max(
		rank(gapsA.X, 1<<2), rank(gapsA.Y, 2<<2), rank(gapsA.Z, 3<<2),
		rank(gapsB.X-faceBias, 1), rank(gapsB.Y-faceBias, 2), rank(gapsB.Z-faceBias, 3),
	))
	gap += [4]float64{faceBias}[axis>>2&3]

	if gap <= enough {
		// For each of A's axes, these are the gaps along its cross products with B's three.
		square, edges := unrank(max(
			widestEdgeGap(y.Scale(offset.Z).AddScaled(z, -offset.Y), absZ.Scale(a.Half.Y).AddScaled(absY, a.Half.Z), absX, b.Half, 1<<2),
			widestEdgeGap(z.Scale(offset.X).AddScaled(x, -offset.Z), absX.Scale(a.Half.Z).AddScaled(absZ, a.Half.X), absY, b.Half, 2<<2),
			widestEdgeGap(x.Scale(offset.Y).AddScaled(y, -offset.X), absY.Scale(a.Half.X).AddScaled(absX, a.Half.Y), absZ, b.Half, 3<<2),
		))
		if least := gap + faceBias; square > least*math.Abs(least) {
			normal := a.axis(edges.ofA()).Cross(b.axis(edges.ofB())).Unit()
			s.Gap, s.axis = math.Copysign(math.Sqrt(math.Abs(square)), square), edges
			s.Normal = normal.Scale(math.Copysign(1, normal.Dot(between)))
			return
		}
	}
	owner := [4]*Convex{b, a, a, a}[axis>>2&3]
	normal := owner.axis(int(axis>>2|axis&3) - 1)
	s.Gap, s.axis = gap, axis
	s.Normal = normal.Scale(math.Copysign(1, normal.Dot(between)))
}

// widestEdgeGap takes, along three cross products not yet made unit, the distance between
// the centres and A's extent; and the cosines between their factors. It returns the rank of
// the widest gap, squared but with its sign.
func widestEdgeGap(distance, extentA, cos, halfB geom.Vec3, ofA int64) int64 {
	squares := cos.Mul(cos)
	gaps := distance.Abs().Sub(extentA).Sub(geom.V(
		geom.Mul(cos.Y, halfB.Z)+geom.Mul(cos.Z, halfB.Y),
		geom.Mul(cos.Z, halfB.X)+geom.Mul(cos.X, halfB.Z),
		geom.Mul(cos.X, halfB.Y)+geom.Mul(cos.Y, halfB.X),
	))
	return max(
		edgeRank(gaps.X, squares.Y+squares.Z, ofA|1),
		edgeRank(gaps.Y, squares.Z+squares.X, ofA|2),
		edgeRank(gaps.Z, squares.X+squares.Y, ofA|3),
	)
}

// parallelRank is the rank of −math.MaxFloat64.
const parallelRank = ^0x7fef_ffff_ffff_ffff

func edgeRank(gap, sinSq float64, axis int64) int64 {
	if sinSq < 1e-10 {
		return parallelRank // The edges are parallel, so a face's axis does as well.
	}
	sign := int64(math.Float64bits(gap)) >> 63
	return (int64(math.Float64bits(gap*gap/sinSq))^sign)&^15 | axis
}

func (c *Collider) touchBoxes(a, b *Convex, s *Separation, margin float64) {
	switch {
	case s.axis.ofB() < 0:
		c.clipBoxFace(a, s.axis.ofA(), b, s.Normal, margin)
		return
	case s.axis.ofA() < 0:
		c.clipBoxFace(b, s.axis.ofB(), a, s.Normal.Neg(), margin)
		return
	}
	// Where edges cross nearly in the plane of a face, the rest of that face is about
	// to touch too. One point alone would let the boxes rock.
	const nearlyFlat = 0.97
	inA, inB := a.Axes.ApplyTransposed(s.Normal), b.Axes.ApplyTransposed(s.Normal.Neg())
	i, j := largestAxis(inA.Abs()), largestAxis(inB.Abs())
	if flatA, flatB := math.Abs(component(inA, i)), math.Abs(component(inB, j)); flatA >= flatB && flatA > nearlyFlat {
		c.clipBoxFace(a, i, b, s.Normal, margin)
	} else if flatB > nearlyFlat {
		c.clipBoxFace(b, j, a, s.Normal.Neg(), margin)
	}
	if c.missesDeepest(a, b, s) {
		i, j = s.axis.ofA(), s.axis.ofB()
		middleA, middleB := edgeMiddle(a, i, inA), edgeMiddle(b, j, inB)
		along, _ := nearestOnSegments(middleB.Sub(middleA), a.axis(i), b.axis(j), component(a.Half, i), component(b.Half, j))
		c.points = append(c.points, Point{middleA.AddScaled(a.axis(i), along).AddScaled(s.Normal, s.Gap/2), s.Gap})
	}
}

// edgeMiddle returns the middle of the edge along axis that lies farthest in a local direction.
func edgeMiddle(box *Convex, axis int, direction geom.Vec3) geom.Vec3 {
	corner := boxCorners[boxCornerID(direction)].Mul(box.Half)
	return box.toWorld(corner).AddScaled(box.axis(axis), -component(corner, axis))
}

// clipBoxFace adds the points where other lies over the face of box that is on
// axis and towards outward. It is clipFeatures, made quick for the commonest pair.
func (c *Collider) clipBoxFace(box *Convex, axis int, other *Convex, outward geom.Vec3, margin float64) {
	// Work in the face's axes: X and Y along it, Z the height above it.
	j, k := (axis+1)%3, (axis+2)%3
	slant := box.axis(axis).Dot(outward)
	face := geom.Mat3{X: box.axis(j), Y: box.axis(k), Z: box.axis(axis).Scale(math.Copysign(1, slant))}
	origin := box.Position.AddScaled(face.Z, component(box.Half, axis))
	slant = math.Abs(slant)

	facing := other.Axes.ApplyTransposed(outward)
	i := largestAxis(facing.Abs())
	centre := face.ApplyTransposed(other.Position.Sub(origin).AddScaled(other.axis(i), -math.Copysign(component(other.Half, i), component(facing, i))))
	u := face.ApplyTransposed(other.axis((i + 1) % 3)).Scale(component(other.Half, (i+1)%3))
	v := face.ApplyTransposed(other.axis((i + 2) % 3)).Scale(component(other.Half, (i+2)%3))

	var front, back [8]geom.Vec3
	front[0] = centre.Add(u).Add(v)
	front[1] = centre.Sub(u).Add(v)
	front[2] = centre.Sub(u).Sub(v)
	front[3] = centre.Add(u).Sub(v)
	count := clipAndSwap(&back, &front, 4, component(box.Half, j))
	count = clipAndSwap(&front, &back, count, component(box.Half, k))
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
