package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Speculative contacts.
//
// A manifold of parts that are still apart lets the solver close the gap and no more. But to the
// solver a manifold is an endless plane that bodies approach in straight lines. So it can find a
// hit where they would pass (a ghost collision), or give a true hit the wrong normal. Where that
// can happen, the plans are swept first, and the manifold is made at their time of impact.
//
// Input: the parts' separation now, and their bodies' plans. Output: the manifold, with its gaps
// as they are at the start of the step, and contact.striking if an impact is to be expected.

// expected returns the path that a body is likely to take. One that was held up in the
// last step is not expected to fall.
func (b *body) expected() collide.Path {
	if b.supported {
		return collide.Path{Move: b.plan.Move, Turn: b.plan.Turn}
	}
	return b.plan
}

// setMover makes m a part that follows a path. shape is the part's own, or one of its triangles.
func (p *part) setMover(m *collide.Mover, shape *collide.Convex, path *collide.Path) {
	m.Shape = shape
	m.Centre = p.body.centre
	m.Reach = p.reach
	m.Path = *path
}

// setExpected is setMover for the path that the part's body is expected to take.
func (p *part) setExpected(m *collide.Mover, shape *collide.Convex) {
	p.setMover(m, shape, &p.body.plan)
	if p.body.supported {
		m.Bend = geom.Vec3{}
	}
}

// approach is how a manifold's gaps close while t goes from 0 to 1: by rate·t + bend·t².
type approach struct {
	rate [4]float64
	bend float64
}

func (c *contact) approach(m *solver.Manifold) (closing approach) {
	a, b := &c.a.plan, &c.b.plan
	normal := m.Normal.Wide()
	rate := a.Move.Add(a.Turn.Cross(m.ArmA.Wide())).Sub(b.Move).Sub(b.Turn.Cross(m.ArmB.Wide())).Dot(normal)
	closing.bend = c.bend(normal)
	closing.rate[0] = rate
	if c.points > 1 {
		turn, tangent := a.Turn.Sub(b.Turn), m.Tangent.Wide()
		roll1, roll2 := turn.Dot(tangent), turn.Dot(normal.Cross(tangent))
		for i := range closing.rate {
			closing.rate[i] = rate + geom.Mul(roll1, float64(m.Lever1[i])) + geom.Mul(roll2, float64(m.Lever2[i]))
		}
	}
	return closing
}

// bend is how far the bodies are expected to fall towards each other.
func (c *contact) bend(normal geom.Vec3) (bend float64) {
	if !c.a.supported {
		bend = c.a.plan.Bend.Dot(normal)
	}
	if !c.b.supported {
		bend -= c.b.plan.Bend.Dot(normal)
	}
	return bend
}

// by returns how far a point's gap has closed by t.
func (a *approach) by(point int, t float64) float64 {
	return geom.Mul(t, a.rate[point]+geom.Mul(t, a.bend))
}

// reaches reports whether a gap closes in this step. One that closes at its very end
// counts, since rounding may let the solver stop the bodies there.
func (a *approach) reaches(point int, gap float32) bool {
	return geom.Mul(a.by(point, 1), 1+tuning.LateHit) > float64(gap)
}

// passingMargin is the share by which bodies that pass may close faster than planned. The rim
// of a top, for one, seems to close on a nearby triangle, and precession changes how fast.
const passingMargin = 0.05

// nears reports whether a gap closes in this step, or comes within passingMargin of that.
func (a *approach) nears(point int, gap float32) bool {
	return geom.Mul(a.by(point, 1), 1+passingMargin) > float64(gap)
}

// speculate makes the manifold of a contact whose parts are within margin. The worker holds their separation.
func (k *worker) speculate(w *World, c *contact, m *solver.Manifold, shapeA *collide.Convex, margin float64) forecast {
	a, b := c.a, c.b
	shapeB, separation := &c.partB.Convex, &k.separation
	centreA, centreB := a.centre, b.centre
	when, result := 0.0, ordinary

	mayMeet, needsSweep := c.mayMeet(w, separation)
	if !needsSweep {
		k.Touch(shapeA, shapeB, separation, margin, &k.manifold)
	}
	if needsSweep || mayMeet && k.manifold.Count == 0 {
		switch {
		case k.sweepPlans(c, shapeA):
			shapeA, shapeB = &k.toi.A, &k.toi.B
			separation, when = &k.toi.Separation, k.toi.Time
			centreA = centreA.Add(k.movers[0].Offset(when))
			centreB = centreB.Add(k.movers[1].Offset(when))
		// The solver would move a delayed body for the whole step, and so into what it misses.
		case !needsSweep || a.delay+b.delay > 0:
			c.clearManifold()
			return missing
		default:
			result = missing
		}
		k.Touch(shapeA, shapeB, separation, margin, &k.manifold)
	}
	dropSpinningRim(shapeA, a.spin, &k.manifold)
	dropSpinningRim(shapeB, b.spin, &k.manifold)
	c.missing = result == missing
	c.fill(m, &k.manifold, centreA, centreB)
	if c.points == 0 {
		return result
	}

	// Bodies that are all but still can neither strike nor pass each other.
	settled := c.pushing && !c.grazing
	c.grazing = false
	c.before = m.Gap
	if c.pushing && a.ahead+b.ahead < a.travel+b.travel+tuning.TouchTolerance {
		return result
	}
	closing, fastest := c.approach(m), 0.0
	for i := range int(c.points) {
		m.Gap[i] += float32(positive(closing.by(i, when)))
		c.before[i] = m.Gap[i]
		if closing.reaches(i, m.Gap[i]) || result == missing && closing.nears(i, m.Gap[i]) {
			fastest = max(fastest, closing.by(i, 1)+positive(closing.bend))
		}
	}
	switch {
	case fastest <= 0:
	case result == missing || !settled && k.grazes(w, c, shapeA, shapeB, separation, fastest):
		c.letPass(m, &closing)
	default:
		c.striking = fastest >= ImpactSpeed*w.flightTime(c)
		if !settled && a.motion != Dynamic {
			result = landing
		}
	}
	return result
}

// mayMeet reports whether parts that are apart may meet in this step, and if so whether they
// move so far sideways or turn so much that the normal at that moment needs a sweep.
func (c *contact) mayMeet(w *World, now *collide.Separation) (mayMeet, needsSweep bool) {
	if now.Gap <= tuning.TouchTolerance {
		return false, false
	}
	a, b := c.a, c.b
	move, swing := c.relativeMotion(now.Gap)
	closing := -move.Dot(now.Normal)
	switch {
	case a.delay+b.delay > 0:
		return true, true
	case (1+tuning.LateHit)*(closing+positive(c.bend(now.Normal))+swing) < now.Gap:
		return false, false
	}
	// Things that jostle gently in a pile, or roll over a mesh, need the right gap but not an exact normal.
	onMesh := c.partA.Kind == collide.Triangle
	share := tuning.SweepShare
	if (a.motion == Dynamic || onMesh) && c.steady() && closing < ImpactSpeed*w.dt {
		share = tuning.JostleSweepShare
	} else if onMesh || c.partA.Round() || c.partB.Round() {
		share = tuning.RoundSweepShare
	}
	if c.partA.Kind != collide.Plane {
		swing += move.AddScaled(now.Normal, closing).Len()
	}
	return true, swing > share*c.thinner
}

// relativeMotion returns how far B is planned to move against A, and how much farther turning may
// take their parts, which have this gap. Of a large A, only what is near B matters.
func (c *contact) relativeMotion(gap float64) (move geom.Vec3, swing float64) {
	a, b := c.a, c.b
	move = b.plan.Move.Sub(a.plan.Move)
	if a.swing == 0 || a.reach <= 2*b.radius || a.disturbed {
		return move, a.swing + b.swing
	}
	turn := a.plan.Turn.Len()
	near := b.radius + gap + geom.Mul(turn, a.reach) + move.Len()
	if near >= a.reach {
		return move, a.swing + b.swing
	}
	return move.Sub(a.plan.Turn.Cross(b.centre.Sub(a.centre))), b.swing + geom.Mul(turn, near)
}

// sweepPlans reports whether a contact's parts meet on their expected paths. If they do, it leaves
// the time of impact in the worker's toi.
func (k *worker) sweepPlans(c *contact, shapeA *collide.Convex) bool {
	moverA, moverB := &k.movers[0], &k.movers[1]
	c.partA.setExpected(moverA, shapeA)
	c.partB.setExpected(moverB, &c.partB.Convex)
	if collide.LeastGapAlong(moverA, moverB, k.separation.Normal) > 0 {
		return false
	}
	k.toi.Start(moverA, moverB, &k.separation)
	// The place of a landing is reported, so it is found more exactly than that of a nudge in a pile.
	tolerance := tuning.TouchTolerance
	if c.steady() {
		tolerance = max(tolerance, geom.Mul(0.1, c.slop()))
	}
	return k.Sweep(moverA, moverB, 0, tolerance, &k.toi)
}

// grazes reports whether parts that are closing would, if left alone, slip past each
// other with no more overlap than a resting body has. That is what a seam looks like.
func (k *worker) grazes(w *World, c *contact, shapeA, shapeB *collide.Convex, now *collide.Separation, fastest float64) bool {
	normal, move := k.manifold.Normal, c.b.plan.Move.Sub(c.a.plan.Move)
	closing := -move.Dot(normal)
	if closing < max(fastest/2, tuning.TouchTolerance) || shapeA.Kind == collide.Plane ||
		shapeA.Kind == collide.Triangle && shapeA.Facet.Blocks(&k.manifold, tuning.Slop) {
		return false
	}
	slop := c.slop() + w.sunkIn(c)
	if now.Gap < -slop {
		return false
	}
	// Look ahead until the plane would be well crossed. Mostly the parts agree with it there.
	ahead := min((now.Gap+slop+slop)/closing, 1+c.thinner/move.Len())
	k.probe.B = *shapeB
	k.probe.B.Position = shapeB.Position.AddScaled(move, ahead)
	k.probe.Separation = *now
	doubt := max(-slop, now.Gap-geom.Mul(closing, ahead)+2*tuning.TouchTolerance)
	k.Update(shapeA, &k.probe.B, doubt, &k.probe.Separation)
	if k.probe.Gap <= doubt {
		return false
	}
	// A round part may only just be reaching its full depth, so look on a good way.
	moverA := collide.Mover{Shape: shapeA}
	moverB := collide.Mover{Shape: shapeB, Path: collide.Path{Move: move.Scale(max(ahead, c.thinner/move.Len()))}}
	k.probe.Start(&moverA, &moverB, now)
	// Parts that do meet, but on another side, have still passed this one.
	return !k.Sweep(&moverA, &moverB, -slop, tuning.TouchTolerance, &k.probe) || k.probe.Normal.Dot(normal) < 0.7
}

// sunkIn returns how deep a load has pressed B into the other fixed things that it rests on.
func (w *World) sunkIn(c *contact) float64 {
	var depth float32
	if c.a.motion != Dynamic && c.b.supported {
		for i, other := range w.contactsOf(c.b) {
			if other != c && other.a.motion != Dynamic && other.touching {
				depth = max(depth, -w.solver.Manifolds[i].LeastGap)
			}
		}
	}
	return float64(min(depth, c.maxOverlap/2))
}

// letPass widens a manifold's gaps by enough for the bodies to go on as they are, and
// no more: it still stops them if they are turned towards each other.
func (c *contact) letPass(m *solver.Manifold, closing *approach) {
	for i := range int(c.points) {
		if closed := closing.by(i, 1); closing.nears(i, m.Gap[i]) {
			m.Gap[i] = float32(closed + geom.Mul(passingMargin, math.Abs(closed)) + 2*tuning.TouchTolerance)
		}
	}
	c.grazing = true
	c.before = m.Gap
	c.expires = math.Inf(-1)
}
