package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Path is how a body moves while t goes from 0 to 1. Its centre moves by
// Move·t + Bend·t², and it turns about its centre by Turn·t.
type Path struct{ Move, Bend, Turn geom.Vec3 }

// Offset returns how far the centre has moved by t.
func (p *Path) Offset(t float64) geom.Vec3 { return p.Move.AddScaled(p.Bend, t).Scale(t) }

// Rate returns the centre's velocity at t, per unit of t.
func (p *Path) Rate(t float64) geom.Vec3 { return p.Move.AddScaled(p.Bend, 2*t) }

// Until returns the path that ends where p is at t.
func (p *Path) Until(t float64) Path {
	return Path{p.Move.Scale(t), p.Bend.Scale(t * t), p.Turn.Scale(t)}
}

// Mover is a shape, placed as it is at t = 0, on a body that follows a path.
type Mover struct {
	Shape  *Convex
	Centre geom.Vec3 // the body's
	Reach  float64   // of the core, from Centre
	Path
}

// At returns the shape as it is placed at t.
func (m *Mover) At(t float64) Convex {
	shape := *m.Shape
	if m.Turn != (geom.Vec3{}) && t != 0 {
		turn := geom.QuatFromRotationVector(m.Turn.Scale(t)).Mat()
		shape.Position = m.Centre.Add(turn.Apply(shape.Position.Sub(m.Centre)))
		shape.Axes = geom.Mat3{X: turn.Apply(shape.Axes.X), Y: turn.Apply(shape.Axes.Y), Z: turn.Apply(shape.Axes.Z)}
	}
	shape.Position = shape.Position.Add(m.Offset(t))
	return shape
}

// Meeting is two movers at one moment.
type Meeting struct {
	Time float64
	A, B Convex
	Separation
}

// Start returns the meeting at t = 0, where the separation is s.
func Start(a, b *Mover, s Separation) Meeting { return Meeting{0, *a.Shape, *b.Shape, s} }

// Meet sets m to the meeting at t.
func (c *Collider) Meet(a, b *Mover, t float64, m *Meeting) {
	m.Cache = Cache{}
	c.meetAgain(a, b, t, m)
}

// meetAgain is Meet for an m that holds the same two movers at another moment.
func (c *Collider) meetAgain(a, b *Mover, t float64, m *Meeting) {
	m.Time, m.A, m.B = t, a.At(t), b.At(t)
	c.Update(&m.A, &m.B, math.MaxFloat64, &m.Separation)
}

// maxAdvances is enough for a body that turns many times in a step. A sweep that
// runs out counts as a hit, which is the safe side.
const maxAdvances = 200

// Sweep moves m on to the first moment at which the gap is down to target, and
// reports whether there is one. It never steps past it, since each advance goes
// only as far as the present normal still proves a wider gap.
func (c *Collider) Sweep(a, b *Mover, target float64, m *Meeting) bool {
	tolerance := min(tuning.Touch, (m.Gap-target)/2)
	for range maxAdvances {
		if m.Gap <= target+tolerance {
			return true
		}
		step, misses := safeStep(a, b, target, tolerance, m)
		if misses {
			return false
		}
		c.meetAgain(a, b, m.Time+step, m)
	}
	return true
}

// safeStep returns a time for which the gap along the normal n stays over target.
//
// After a time δ, a point at r from its body's centre has risen along n by
// δ·r·(n × Turn), give or take ½δ²·|Turn|·|n × Turn|·|r|. So the farthest point of a
// turning shape is bounded by one support query along n + δ·(n × Turn). The bound
// on the gap that results is concave in δ: wherever it is positive, it has been so
// all the way there.
func safeStep(a, b *Mover, target, tolerance float64, m *Meeting) (step float64, misses bool) {
	n := m.Normal
	centreA, centreB := a.Centre.Add(a.Offset(m.Time)), b.Centre.Add(b.Offset(m.Time))
	tiltA, tiltB := n.Cross(a.Turn), n.Cross(b.Turn)
	constant := centreB.Sub(centreA).Dot(n) - m.A.Radius - m.B.Radius - target
	linear := b.Rate(m.Time).Sub(a.Rate(m.Time)).Dot(n)
	square := min(0, b.Bend.Sub(a.Bend).Dot(n)) -
		geom.Mul(a.Reach/2, math.Sqrt(tiltA.LenSq()*a.Turn.LenSq())) -
		geom.Mul(b.Reach/2, math.Sqrt(tiltB.LenSq()*b.Turn.LenSq()))
	room := func(step float64) float64 {
		alongA, alongB := n.AddScaled(tiltA, step), n.AddScaled(tiltB, step).Neg()
		return constant + geom.Mul(step, linear+geom.Mul(step, square)) -
			m.A.support(alongA).Sub(centreA).Dot(alongA) - m.B.support(alongB).Sub(centreB).Dot(alongB)
	}

	low, high := 0.0, 1-m.Time
	roomLow, roomHigh := m.Gap-target, room(high)
	if roomHigh > 0 {
		return high, true
	}
	// A chord under a concave curve is safe but can crawl, so halving takes turns with it.
	for round := 0; round < 24 && roomLow > tolerance/2 && high-low > low/16; round++ {
		middle := geom.Mul(low+high, 0.5)
		if round%2 == 0 {
			middle = geom.Lerp(low, high, (roomLow-geom.Mul(tolerance, 0.25))/(roomLow-roomHigh))
		}
		if left := room(middle); left > 0 {
			low, roomLow = middle, left
		} else {
			high, roomHigh = middle, left
		}
	}
	return low, false
}

// Cast moves b along a unit direction until it meets a, at most by limit. It returns
// how far that was, and the normal and the point on a.
func (c *Collider) Cast(a, b *Convex, direction geom.Vec3, limit float64) (distance float64, normal, point geom.Vec3, hit bool) {
	// The gap is convex in the distance, so Newton's method closes on it from below.
	moved := *b
	for range maxAdvances {
		var s Separation
		s, point = c.Distance(a, &moved)
		if s.Gap > 1e-8 || distance == 0 {
			normal = s.Normal // any nearer, and rounding decides it
		}
		closing := -s.Normal.Dot(direction)
		if s.Gap <= 1e-7 {
			return distance, normal, point, true
		}
		if closing <= 0 || s.Gap > closing*(limit-distance+1e-7) {
			break
		}
		distance += (s.Gap - 5e-8) / closing
		moved.Position = b.Position.AddScaled(direction, distance)
	}
	return 0, normal, point, false
}

// GapAlong returns the room between two shapes along a unit normal from a to b. Their gap is no
// less. If a is a plane, the normal must be its own.
func GapAlong(a, b *Convex, normal geom.Vec3) float64 {
	return b.support(normal.Neg()).Sub(a.support(normal)).Dot(normal) - a.Radius - b.Radius
}
