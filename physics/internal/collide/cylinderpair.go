package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// Two cylinders are nearest in one of four ways:
//
//	side to side: along the common normal of their axes
//	cap to anything: along one cylinder's axis
//	side to rim: seen along the side's axis, from a point to an ellipse
//	rim to rim: between two circles, by Newton's method
//
// A method's result counts only if the points that it finds are on both surfaces, with the
// normal pointing out of both. That proves it for shapes that are apart. What is left
// over, such as a deep overlap, goes to GJK.

// stackedCosine is the cosine of the angle between two axes up to which caps face each other.
const stackedCosine = 0.9

// rimShare is the overlap, as a share of the smaller radius, up to which two rims
// are taken to have no shorter way out than the one between them.
const rimShare = 0.25

// cylinderPair has what the methods share.
type cylinderPair struct {
	a, b   *Convex
	offset geom.Vec3 // from A's position to B's
	sin    float64   // of the angle between the axes
	least  float64   // The gap is known to be no less.
	size   float64   // the smallest radius or half height
}

// separateCylinders reports whether it could settle two cylinders.
func separateCylinders(a, b *Convex, enough float64, s *Separation) bool {
	var p cylinderPair
	p.a, p.b = a, b
	p.offset = b.Position.Sub(a.Position)
	u, v := a.Axes.Y, b.Axes.Y
	cos := math.Abs(u.Dot(v))
	p.sin = u.Cross(v).Len()

	alongU, alongV := p.offset.Dot(u), p.offset.Dot(v)
	capA := math.Abs(alongU) - a.Half.Y - geom.Mul(b.Half.Y, cos) - geom.Mul(b.Half.X, p.sin)
	capB := math.Abs(alongV) - b.Half.Y - geom.Mul(a.Half.Y, cos) - geom.Mul(a.Half.X, p.sin)
	capGap := capA
	if capB > capA {
		capGap = capB
	}
	p.least = capGap - exactPrecision
	p.size = lesser(lesser(a.Half.X, a.Half.Y), lesser(b.Half.X, b.Half.Y))

	// Where the axes come nearest is the answer if it is between the caps of both.
	heightA, heightB := nearestOnSegments(p.offset, u, v, a.Half.Y, b.Half.Y)
	between := p.offset.AddScaled(v, heightB).AddScaled(u, -heightA)
	if distanceSq := between.LenSq(); distanceSq > coresTouch*coresTouch {
		tiltA, tiltB := between.Dot(u), between.Dot(v)
		scale := 1 / math.Sqrt(distanceSq)
		normal := between.Scale(scale)
		gap := geom.Mul(scale, distanceSq-geom.Mul(a.Half.X, otherLeg(distanceSq, tiltA))-geom.Mul(b.Half.X, otherLeg(distanceSq, tiltB)))
		sides := geom.Mul(tiltA, tiltA)+geom.Mul(tiltB, tiltB) < 1e-18*distanceSq
		if gap > enough || sides && p.accepts(gap, max(a.Half.Y-math.Abs(heightA), b.Half.Y-math.Abs(heightB))) {
			s.set(gap, normal, a.Position.AddScaled(u, heightA).AddScaled(normal, a.Half.X))
			return true
		}
		if gap > capGap {
			p.least = gap - exactPrecision
		}
	}

	if capGap >= p.least && p.capToAny(capA, capB, enough, s) {
		return true
	}
	if p.sin < parallelSine {
		return false
	}
	if s.Cache.State == 1|cachedRims && p.rimToRim(s.Cache.Corners[0], s) {
		return true
	}
	if cos > stackedCosine && p.crossRims(s) {
		return true
	}
	// The side that is nearer to its middle is the likelier to touch.
	sideOfB := math.Abs(heightB)*a.Half.Y < math.Abs(heightA)*b.Half.Y
	var beyond [2]geom.Vec3
	if p.sideToRim(sideOfB, enough, &beyond, s) || p.sideToRim(!sideOfB, enough, &beyond, s) {
		s.Cache = Cache{}
		return true
	}
	return p.meetRims(beyond[0], beyond[1], s)
}

// crossRims is rimToRim for two caps that face each other. It starts where the rims cross
// as seen along A's axis, on the side to which B's cap slopes down.
func (p *cylinderPair) crossRims(s *Separation) bool {
	a, b := p.a, p.b
	var capA, capB disc
	capA.takeCap(a, p.offset)
	capB.takeCap(b, capA.normal.Neg())
	offset, _ := capA.drop(capB.centre, capA.normal)
	distance := offset.Len()
	if distance <= math.Abs(capA.radius-capB.radius) || distance >= capA.radius+capB.radius {
		return false
	}
	along := offset.Scale(1 / distance)
	aside := capA.normal.Cross(along)
	x := rimCrossing(capA.radius, capB.radius, distance)
	y := math.Sqrt(math.Abs(geom.Mul(capA.radius-x, capA.radius+x)))
	crossing := along.Scale(x).AddScaled(aside, -math.Copysign(y, aside.Dot(capB.normal)))
	return p.rimToRim([2]cornerID{a.rimNear(crossing.Add(capA.normal)), b.rimNear(crossing.Sub(offset).Add(capB.normal))}, s)
}

// meetRims is rimToRim for the caps at the ends of two arms. Rims that touch do so on the
// line in which their planes meet, so it starts at the facing ends of their chords on it.
func (p *cylinderPair) meetRims(armA, armB geom.Vec3, s *Separation) bool {
	var capA, capB disc
	capA.takeCap(p.a, armA)
	capB.takeCap(p.b, armB)
	between := capB.centre.Sub(capA.centre)
	line := capA.normal.Cross(capB.normal).Scale(1 / p.sin)
	line = line.Scale(math.Copysign(1, line.Dot(between)))
	chordEnd := func(own, other *disc, toOther, line geom.Vec3) geom.Vec3 {
		inward := own.normal.Cross(line)
		out := toOther.Dot(other.normal) / inward.Dot(other.normal)
		half := math.Sqrt(max(0, geom.Mul(own.radius-out, own.radius+out)))
		return own.normal.AddScaled(inward, out).AddScaled(line, half)
	}
	return p.rimToRim([2]cornerID{
		p.a.rimNear(chordEnd(&capA, &capB, between, line)),
		p.b.rimNear(chordEnd(&capB, &capA, between.Neg(), line.Neg())),
	}, s) || p.rimToRim([2]cornerID{p.a.rimNear(armA), p.b.rimNear(armB)}, s)
}

// accepts reports whether a gap from a cap or a side is the true one. The nearest point is
// room away from the edge of that surface.
//
// A point that is deeper than that may have a shorter way out round the edge. Within the
// slop the surface is kept all the same, so that flush cylinders get a steady normal.
func (p *cylinderPair) accepts(gap, room float64) bool {
	if gap < p.least || room < 0 {
		return false
	}
	return -gap <= lesser(room, p.size) || -gap < slopFor(p.size)
}

// otherLeg returns a leg of a right triangle. Rounding can only make it too long.
func otherLeg(hypotenuseSq, leg float64) float64 {
	return math.Sqrt(geom.Mul(hypotenuseSq, 1+1e-14) - geom.Mul(leg, leg))
}

// rimNear names the place on a cylinder's rims that is nearest to the end of an arm.
func (c *Convex) rimNear(arm geom.Vec3) cornerID {
	local := c.Axes.ApplyTransposed(arm)
	if local.X == 0 && local.Z == 0 {
		local.X = 1
	}
	return rimID(local)
}

// capToAny tries the cap with the wider gap, against the other cylinder's lowest point.
func (p *cylinderPair) capToAny(gapA, gapB, enough float64, s *Separation) bool {
	base, top := p.a, p.b
	gap, way := gapA, 1.0
	if gapB > gapA {
		base, top = top, base
		gap, way = gapB, -1
	}
	offset := p.offset.Scale(way)
	up := base.Axes.Y.Scale(math.Copysign(1, offset.Dot(base.Axes.Y)))
	tilt := top.Axes.Y.Dot(up)
	lowest := offset.AddScaled(top.Axes.Y, -math.Copysign(top.Half.Y, tilt))
	if p.sin >= parallelSine {
		lowest = lowest.AddScaled(up.AddScaled(top.Axes.Y, -tilt), -top.Half.X/p.sin)
	} else if aside := lowest.AddScaled(up, -lowest.Dot(up)); aside.LenSq() > 0 {
		// The caps are parallel, so any point will do. This is the nearest to the base's axis.
		lowest = lowest.Sub(aside.ClampLen(top.Half.X))
	}
	room := base.Half.X - lowest.AddScaled(up, -lowest.Dot(up)).Len()
	if room >= 0 && math.Abs(tilt) > stackedCosine {
		// A cap that faces this one would have to slide off whole, however near the edge this point is.
		room = max(room, base.Half.X-offset.AddScaled(up, -offset.Dot(up)).Len())
	}
	if gap <= enough && !p.accepts(gap, room) {
		return false
	}
	onA := base.Position.Add(lowest)
	if way > 0 {
		onA = onA.AddScaled(up, -gap)
	}
	s.set(gap, up.Scale(way), onA)
	return true
}

// sideToRim measures one cylinder against the side of the other, as if that went on without
// end. If the nearest point is then beyond a cap, it reports false, and notes the point as a
// guess of where the rims are nearest.
func (p *cylinderPair) sideToRim(sideOfB bool, enough float64, guess *[2]geom.Vec3, s *Separation) bool {
	rim, side := p.a, p.b
	offset, slot := p.offset, 1
	if !sideOfB {
		rim, side = side, rim
		offset, slot = offset.Neg(), 0
	}
	normal, onRim, exact := rim.toLine(offset, side.Axes.Y)
	fromSide := onRim.Sub(offset)
	gap := -fromSide.Dot(normal) - side.Half.X
	if gap <= enough && !(exact && p.accepts(gap, side.Half.Y-math.Abs(fromSide.Dot(side.Axes.Y)))) {
		guess[slot] = fromSide
		return false
	}
	if sideOfB {
		s.set(gap, normal, rim.Position.Add(onRim))
	} else {
		s.set(gap, normal.Neg(), rim.Position.Add(onRim).AddScaled(normal, gap))
	}
	return true
}

// rimToRim slides a point along each rim, from a first guess, until they are nearest.
func (p *cylinderPair) rimToRim(guess [2]cornerID, s *Separation) bool {
	a, b := p.a, p.b
	upA := a.Axes.Y.Scale(signOf(guess[0] >> rimSignY))
	upB := b.Axes.Y.Scale(signOf(guess[1] >> rimSignY))
	outA, outB := a.rimDirection(guess[0]), b.rimDirection(guess[1])
	centres := p.offset.AddScaled(upB, b.Half.Y).AddScaled(upA, -a.Half.Y)
	radiusA, radiusB := a.Half.X, b.Half.X
	curveA, curveB := 1/radiusA, 1/radiusB
	tolerance := geom.Mul(astrayShare, lesser(radiusA, radiusB))
	for range 10 {
		between := centres.AddScaled(outB, radiusB).AddScaled(outA, -radiusA)
		tangentA, tangentB := upA.Cross(outA), upB.Cross(outB)
		slopeA, slopeB := between.Dot(tangentA), -between.Dot(tangentB)
		cos := tangentA.Dot(tangentB)
		// The second derivatives of half the squared distance are bendA, bendB and −cos.
		bendA := 1 + geom.Mul(between.Dot(outA), curveA)
		bendB := 1 - geom.Mul(between.Dot(outB), curveB)
		determinant := geom.Mul(bendA, bendB) - geom.Mul(cos, cos)
		if !(determinant > 1e-4 && bendA > 0) {
			return false
		}
		slideA := (geom.Mul(bendB, slopeA) + geom.Mul(cos, slopeB)) / determinant
		slideB := (geom.Mul(bendA, slopeB) + geom.Mul(cos, slopeA)) / determinant
		if math.Abs(slideA)+math.Abs(slideB) > tolerance {
			outA = outA.AddScaled(tangentA, slideA*curveA).Unit()
			outB = outB.AddScaled(tangentB, slideB*curveB).Unit()
			continue
		}

		// The normal is at right angles to both rims. Where they run nearly alike, the line
		// between the points shows it better.
		normal := tangentA.Cross(tangentB)
		if normal.LenSq()*lesser(radiusA, radiusB) < between.Len() {
			normal = between.AddScaled(tangentB, slideB).AddScaled(tangentA, -slideA)
		}
		normal = normal.Unit()
		normal = normal.Scale(math.Copysign(1, normal.Dot(upA.Add(outA))))
		gap := between.Dot(normal)
		if normal.Dot(upA) < 0 || normal.Dot(outA) < 0 || normal.Dot(upB) > 0 || normal.Dot(outB) > 0 {
			return false
		}
		if gap < p.least || gap < -rimShare*lesser(radiusA, radiusB) {
			return false
		}
		s.set(gap, normal, a.Position.AddScaled(upA, a.Half.Y).AddScaled(outA, radiusA))
		s.Cache = Cache{State: 1 | cachedRims}
		s.Cache.Corners[0] = [2]cornerID{a.rimNear(upA.Add(outA)), b.rimNear(upB.Add(outB))}
		return true
	}
	return false
}
