package collide

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// Path is how a body moves while t goes from 0 to 1. Its centre moves by
// Move·t + Bend·t², and it turns about its centre by Turn·t.
type Path struct{ Move, Bend, Turn geom.Vec3 }

// Offset returns how far the centre has moved by t.
func (p *Path) Offset(t float64) geom.Vec3 { return p.Move.AddScaled(p.Bend, t).Scale(t) }

// Rate returns the centre's velocity at t, per unit of t.
func (p *Path) Rate(t float64) geom.Vec3 { return p.Move.AddScaled(p.Bend, 2*t) }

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
	m.place(t, &shape)
	return shape
}

// place moves a copy of the shape to where it is at t.
func (m *Mover) place(t float64, shape *Convex) {
	from := m.Shape
	position := from.Position
	// A ball at its body's centre is the same however it is turned.
	if m.Turn != (geom.Vec3{}) && (from.Kind != Sphere || position != m.Centre) {
		turn := geom.QuatFromRotationVector(m.Turn.Scale(t)).Mat()
		position = m.Centre.Add(turn.Apply(position.Sub(m.Centre)))
		shape.Axes.X = turn.Apply(from.Axes.X)
		shape.Axes.Y = turn.Apply(from.Axes.Y)
		shape.Axes.Z = turn.Apply(from.Axes.Z)
	}
	shape.Position = position.Add(m.Offset(t))
}

// TimeOfImpact is two movers at one moment, which Sweep advances to that of their impact.
type TimeOfImpact struct {
	Time float64
	A, B Convex
	Separation
}

// Start sets m to the movers at t = 0, where the separation is s.
func (m *TimeOfImpact) Start(a, b *Mover, s *Separation) {
	m.Time = 0
	m.A = *a.Shape
	m.B = *b.Shape
	m.Separation = *s
}

// MeasureAt sets m to the movers at t.
func (c *Collider) MeasureAt(a, b *Mover, t float64, m *TimeOfImpact) {
	m.Start(a, b, &Separation{})
	c.advance(a, b, t, m)
}

// advance is Meet for an m that holds the same two movers at an earlier moment.
func (c *Collider) advance(a, b *Mover, t float64, m *TimeOfImpact) {
	m.Time = t
	if t != 0 {
		a.place(t, &m.A)
		b.place(t, &m.B)
	}
	c.Update(&m.A, &m.B, math.MaxFloat64, &m.Separation)
}

// maxAdvances is enough for a body that turns many times in a step. A sweep that
// runs out counts as a hit, which is the safe side.
const maxAdvances = 200

// Sweep moves m on to the time of impact, the first moment at which the gap is down to target, and
// reports whether there is one. It stops within tolerance of target, and never steps past it: this
// is Mirtich's conservative advancement.
func (c *Collider) Sweep(a, b *Mover, target, tolerance float64, m *TimeOfImpact) bool {
	var bound gapBound
	for range maxAdvances {
		if m.Gap <= target+tolerance {
			return true
		}
		bound.set(a, b, &m.A, &m.B, m.Normal, m.Time)
		step, misses := bound.safeStep(m.Gap, target, tolerance, 1-m.Time)
		if misses {
			return false
		}
		c.advance(a, b, m.Time+step, m)
	}
	return true
}

// LeastGapAlong returns a gap along a fixed unit normal that two movers keep all the way, if they
// have it at the start.
func LeastGapAlong(a, b *Mover, normal geom.Vec3) float64 {
	var bound gapBound
	bound.set(a, b, a.Shape, b.Shape, normal, 0)
	return bound.after(1)
}

// gapBound is a lower bound on the gap along a fixed normal n, as time goes on from some moment.
//
// After a time δ, a point at r from its body's centre has risen along n by
// δ·r·(n × Turn), give or take ½δ²·|Turn|·|n × Turn|·|r|. So the farthest point of a
// turning shape is bounded by one support query along n + δ·(n × Turn). The bound
// that results is concave in δ: if it is over some gap at two times, it is so between them.
type gapBound struct {
	constant, linear, square float64 // the terms in 1, δ and δ² that need no support query
	turning                  [2]turningShape
	count                    int
}

type turningShape struct {
	shape         *Convex
	outward, tilt geom.Vec3 // ±n, and that × Turn
}

// set starts the bound at a time, at which the movers' shapes are placed as shapeA and shapeB.
func (g *gapBound) set(a, b *Mover, shapeA, shapeB *Convex, normal geom.Vec3, time float64) {
	g.constant = shapeB.Position.Sub(shapeA.Position).Dot(normal) - shapeA.Radius - shapeB.Radius
	bend := b.Bend.Sub(a.Bend).Dot(normal)
	g.linear = b.Move.Sub(a.Move).Dot(normal) + geom.Mul(2*time, bend)
	g.square = min(0, bend)
	g.count = 0
	g.include(a, shapeA, normal, time)
	g.include(b, shapeB, normal.Neg(), time)
}

func (g *gapBound) include(m *Mover, shape *Convex, outward geom.Vec3, time float64) {
	if m.Reach == 0 || m.Turn == (geom.Vec3{}) {
		arm, _ := shape.supportArm(outward)
		g.constant -= arm.Dot(outward)
		return
	}
	tilt := outward.Cross(m.Turn)
	g.linear -= shape.Position.Sub(m.Centre).Sub(m.Offset(time)).Dot(tilt)
	g.square -= geom.Mul(m.Reach/2, math.Sqrt(tilt.LenSq()*m.Turn.LenSq()))
	t := &g.turning[g.count&1]
	t.shape = shape
	t.outward = outward
	t.tilt = tilt
	g.count++
}

func (g *gapBound) after(step float64) float64 {
	gap := g.constant + geom.Mul(step, g.linear+geom.Mul(step, g.square))
	for i := range g.turning[:g.count] {
		t := &g.turning[i]
		along := t.outward.AddScaled(t.tilt, step)
		arm, _ := t.shape.supportArm(along)
		gap -= arm.Dot(along)
	}
	return gap
}

// safeStep returns a time for which the bound stays over target, or reports that it does so for
// all the time that is left.
func (g *gapBound) safeStep(gap, target, tolerance, left float64) (step float64, misses bool) {
	low, high := 0.0, left
	roomLow, roomHigh := gap-target, g.after(high)-target
	if roomHigh > 0 {
		return high, true
	}
	// A chord under a concave curve is safe but can crawl, so halving takes turns with it.
	for round := 0; round < 24 && roomLow > tolerance/2 && high-low > low/16; round++ {
		middle := geom.Mul(low+high, 0.5)
		if round%2 == 0 {
			middle = geom.Lerp(low, high, (roomLow-geom.Mul(tolerance, 0.25))/(roomLow-roomHigh))
		}
		if room := g.after(middle) - target; room > 0 {
			low, roomLow = middle, room
		} else {
			high, roomHigh = middle, room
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

// InnerBall returns a ball that fits inside the shape, round its middle.
func (c *Convex) InnerBall() Convex {
	return Convex{Kind: Sphere, Position: c.middle(), Axes: c.Axes, Radius: c.Thickness()}
}
