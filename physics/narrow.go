package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// shapeA returns A's part, or its triangle.
func (k *worker) shapeA(c *contact) *collide.Convex {
	if c.partA.mesh != nil {
		return k.facet.Load(c.partA.mesh, c.triangle)
	}
	return &c.partA.Convex
}

// measureContact reports whether the parts were swept, and found to miss each other.
func (w *World) measureContact(k *worker, c *contact, m *solver.Manifold) (misses bool) {
	a, b := c.a, c.b
	shapeA, shapeB, travel := k.shapeA(c), &c.partB.Convex, a.travel+b.travel
	distance, fall := c.speculativeDistance(), w.margin-tuning.Margin
	separation := k.Separate(shapeA, shapeB, distance+fall+a.ahead+b.ahead-travel)
	c.noteGap(separation.Gap)

	// Either body may be stopped dead by a third, so only their moves towards each other count.
	normal := separation.Normal
	margin := distance + a.swing + b.swing + positive(a.plan.Move.Dot(normal)) + positive(-b.plan.Move.Dot(normal))
	if !b.supported || a.motion == Dynamic && !a.supported {
		margin += fall
	}
	if separation.Gap > margin {
		c.points, c.expires, c.pushing = 0, c.clearUntil-distance-fall, false
		return false
	}
	c.fresh, c.expires = true, travel+min(tuning.Recycle, geom.Mul(tuning.SmallShare, c.size()))
	return k.foresee(w, c, m, shapeA, &separation, margin)
}

// speculativeDistance is the gap within which parts at rest get a manifold. It is at most half the
// thinner part, so that a card in a deck has contacts with its two neighbours only.
func (c *contact) speculativeDistance() float64 { return min(tuning.Margin, c.size()) }

func (c *contact) noteGap(gap float64) {
	c.buried = gap < -1.1*float64(c.allowed) && (c.buried || math.IsInf(c.clearUntil, -1))
	c.clearUntil = c.a.travel + c.b.travel + gap
}

func positive(x float64) float64 { return geom.Mul(x+math.Abs(x), 0.5) }

// graze is the overlap that a contact's parts ignore in passing. It shrinks with the thinner part, but
// stays over what even a card sinks by its own weight.
func (c *contact) graze() float64 {
	size := c.size()
	return min(tuning.Graze, max(geom.Mul(tuning.SmallShare, size), min(tuning.LeastSlop, geom.Mul(0.4, size))))
}

// fill sets a contact's manifold from what was found with the bodies' centres at
// these places, and carries the old impulses over to the nearest new points.
func (c *contact) fill(m *solver.Manifold, found *collide.Manifold, centreA, centreB geom.Vec3) {
	points, normal := found.Points[:found.Count], found.Normal
	oldCount := int(c.points)
	c.points = uint8(len(points))
	if len(points) == 0 {
		c.pushing = false
		return
	}
	centre, gap := frictionCentre(points)

	// A tangent that turns no more than it must keeps the impulses along it meaningful.
	var tangent geom.Vec3
	if oldCount > 0 && m.Normal.Wide().Dot(normal) > 0.8 {
		tangent = m.Tangent.Wide()
		tangent = tangent.AddScaled(normal, -tangent.Dot(normal)).Unit()
	} else {
		tangent, oldCount, m.FrictionForce = normal.Perpendicular(), 0, [5]float32{}
	}
	across := normal.Cross(tangent)
	armB := centre.Sub(centreB).AddScaled(normal, gap/2)
	shift := m.ArmB.Wide().Sub(armB)
	oldLever1, oldLever2, oldPush := m.Lever1, m.Lever2, m.NormalForce

	m.Normal, m.Tangent, m.ArmA, m.ArmB = solver.Narrow(normal), solver.Narrow(tangent), solver.Vec{}, solver.Narrow(armB)
	if c.a.motion != Static {
		m.ArmA = solver.Narrow(centre.Sub(centreA).AddScaled(normal, -gap/2))
	}
	m.Lever1, m.Lever2, m.NormalForce = [4]float32{}, [4]float32{}, [4]float32{}
	m.Gap = [4]float32{solver.Unused, solver.Unused, solver.Unused, solver.Unused}
	for i := range points {
		offset := points[i].Position.Sub(centre)
		m.Lever1[i&3], m.Lever2[i&3], m.Gap[i&3] = float32(offset.Dot(across)), float32(-offset.Dot(tangent)), float32(points[i].Gap)
	}

	shift1, shift2 := float32(shift.Dot(across)), float32(-shift.Dot(tangent))
	for i, push := range oldPush[:oldCount] {
		if push > 0 {
			m.NormalForce[nearestPoint(m, len(points), oldLever1[i]+shift1, oldLever2[i]+shift2)] += push
		}
	}
}

// frictionCentre returns the mean place and gap of the points, with the nearest counting most.
func frictionCentre(points []collide.Point) (centre geom.Vec3, gap float64) {
	if len(points) == 1 {
		return points[0].Position, points[0].Gap
	}
	least, total := points[0].Gap, 0.0
	for i := range points {
		least = min(least, points[i].Gap)
	}
	for i := range points {
		p := &points[i]
		weight := positive(tuning.Margin - (p.Gap - least))
		centre, gap, total = centre.AddScaled(p.Position, weight), gap+geom.Mul(p.Gap, weight), total+weight
	}
	return centre.Scale(1 / total), gap / total
}

func nearestPoint(m *solver.Manifold, count int, lever1, lever2 float32) int {
	// The bits of positive floats sort as they do, and whole numbers compare without a branch.
	best := uint32(math.MaxUint32)
	for i := range count {
		d1, d2 := m.Lever1[i&3]-lever1, m.Lever2[i&3]-lever2
		best = min(best, math.Float32bits(float32(d1*d1)+float32(d2*d2))&^3|uint32(i))
	}
	return int(best & 3)
}
