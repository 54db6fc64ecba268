package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/cache"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// The narrow phase measures a contact whose last result has expired.
//
// Input: the two parts, and the plans of their bodies. Output: the contact's manifold, which has no
// points if the parts cannot meet in this step, and the travel at which the result expires.

// forecast is what measuring a contact showed of the step to come, if that calls for more work.
type forecast uint8

const (
	ordinary forecast = iota
	missing           // The parts were swept, and do not meet.
	landing           // B is about to meet an A that cannot yield.
)

// shapeA returns A's part, or its triangle.
func (k *worker) shapeA(c *contact) *collide.Convex {
	if c.partA.Kind == collide.Triangle {
		return k.facet.Load(c.partA.mesh, c.triangle)
	}
	return &c.partA.Convex
}

func (w *World) measureContact(k *worker, c *contact, m *solver.Manifold) forecast {
	if w.large && c.points > 0 {
		cache.Fetch(m)
	}
	a, b := c.a, c.b
	travel := a.travel + b.travel
	distance := c.speculativeDistance()
	fall := w.margin - tuning.SpeculativeDistance // in one step from rest, which the travel ahead leaves out

	shapeA, separation := k.shapeA(c), &k.separation
	separation.Cache = c.features
	k.Update(shapeA, &c.partB.Convex, distance+fall+a.ahead+b.ahead-travel, separation)
	c.features = separation.Cache
	c.buried = separation.Gap < -1.1*float64(c.maxOverlap) && (c.buried || math.IsInf(c.clearUntil, -1))
	isNew := math.IsInf(c.clearUntil, -1)
	c.clearUntil = travel + separation.Gap
	if (a.proxied || b.proxied || c.passing) && c.passes(separation.Gap, isNew) {
		c.clearManifold()
		c.expires = math.Inf(-1)
		return ordinary
	}

	// A manifold takes in points from farther away than it needs to exist, so that it can be recycled.
	closing, manifoldGap := c.mostClosing(separation.Normal, fall), c.manifoldDistance()
	if separation.Gap > manifoldGap+closing || k.turnsPast(c, shapeA, manifoldGap+closing) {
		c.clearManifold()
		c.expires = c.clearUntil - manifoldGap - fall
		return ordinary
	}
	c.fresh = true
	// A manifold of parts that are apart only guards against a surprise, so it serves until they can touch.
	life := min(tuning.Recycle, geom.Mul(tuning.SmallShare, c.thinner))
	c.expires = travel + max(life, separation.Gap-fall-tuning.Slop)
	return k.speculate(w, c, m, shapeA, distance+closing)
}

// turnsPast reports whether parts are within a margin only because that takes their bodies' whole
// swing to be towards each other. Most of a turn moves a part sideways, as the wall of a drum does.
// A body keeps the whole margin if forces, joints or a dynamic neighbour may turn it off its plan.
func (k *worker) turnsPast(c *contact, shapeA *collide.Convex, margin float64) bool {
	a, b := c.a, c.b
	margin -= a.swing + b.swing
	if k.separation.Gap <= margin || a.motion == Dynamic || b.disturbed || b.hasJoints {
		return false
	}
	moverA, moverB := &k.movers[0], &k.movers[1]
	c.partA.setMover(moverA, shapeA, &collide.Path{Turn: a.plan.Turn})
	c.partB.setMover(moverB, &c.partB.Convex, &collide.Path{Turn: b.plan.Turn})
	return collide.LeastGapAlong(moverA, moverB, k.separation.Normal) > margin
}

// mostClosing returns how far the parts may close along a normal in this step.
func (c *contact) mostClosing(normal geom.Vec3, fall float64) float64 {
	a, b := c.a, c.b
	towardsB, towardsA := a.plan.Move.Dot(normal), -b.plan.Move.Dot(normal)
	if c.steady() {
		return a.swing + b.swing + positive(towardsA+towardsB)
	}
	// Either body may be stopped dead by a third, so each one's move counts by itself.
	closing := a.swing + b.swing + positive(towardsA) + positive(towardsB)
	if !b.supported || a.motion == Dynamic && !a.supported {
		closing += fall
	}
	return closing
}

// steady reports whether the bodies can be expected to keep to their plans, as things do that lie
// or slide on others and do not bounce. Then only their motion against each other counts.
func (c *contact) steady() bool {
	a, b := c.a, c.b
	return b.supported && !b.hasJoints && (a.motion != Dynamic || a.supported && !a.hasJoints) && !c.bouncy
}

// speculativeDistance is the gap within which points at rest join a manifold. It is at most half the
// thinner part, so that a card in a deck has contacts with its two neighbours only.
func (c *contact) speculativeDistance() float64 { return min(tuning.SpeculativeDistance, c.thinner) }

// manifoldDistance is the gap, beyond what the plans may close, within which parts get a manifold.
func (c *contact) manifoldDistance() float64 {
	if c.steady() {
		return min(tuning.SteadyDistance, c.thinner)
	}
	return c.speculativeDistance()
}

// slop is the overlap that a contact's parts ignore in passing. It shrinks with the thinner part,
// but stays over what even a card sinks by its own weight.
func (c *contact) slop() float64 {
	size := c.thinner
	return min(tuning.Slop, max(geom.Mul(tuning.SmallShare, size), min(tuning.LeastSlop, geom.Mul(0.4, size))))
}

// sweptBy returns how far a turn about its centre can move a point of a body's core. A capsule's
// core does not move as it rolls.
func (b *body) sweptBy(turn geom.Vec3) float64 {
	if b.slender {
		turn = turn.Cross(b.parts[0].Axes.Y)
	}
	return geom.Mul(turn.Len(), b.reach)
}

func positive(x float64) float64 { return geom.Mul(x+math.Abs(x), 0.5) }
