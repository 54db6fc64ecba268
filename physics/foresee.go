package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// To the solver a manifold is an endless plane that bodies approach in straight lines.
// That is right for parts that touch. For parts that are still apart it can find a hit
// where they would pass, or give a true hit the wrong normal. So their plans are
// followed first, and the manifold is made to tell the solver what will really happen.

// expected returns the path that a body is likely to take. One that was held up in the
// last step is not expected to fall.
func (b *body) expected() collide.Path {
	if b.supported {
		return collide.Path{Move: b.plan.Move, Turn: b.plan.Turn}
	}
	return b.plan
}

func (p *part) mover(shape *collide.Convex, path collide.Path) collide.Mover {
	return collide.Mover{Shape: shape, Centre: p.body.centre, Reach: p.reach, Path: path}
}

// approach is how a manifold's gaps close while t goes from 0 to 1: by rate·t + bend·t².
type approach struct {
	rate [4]float64
	bend float64
}

func (c *contact) approach(m *solver.Manifold) (closing approach) {
	a, b, normal, tangent := &c.a.plan, &c.b.plan, m.Normal.Wide(), m.Tangent.Wide()
	rate := a.Move.Add(a.Turn.Cross(m.ArmA.Wide())).Sub(b.Move).Sub(b.Turn.Cross(m.ArmB.Wide())).Dot(normal)
	turn := a.Turn.Sub(b.Turn)
	roll1, roll2 := turn.Dot(tangent), turn.Dot(normal.Cross(tangent))
	for i := range closing.rate {
		closing.rate[i] = rate + geom.Mul(roll1, float64(m.Lever1[i])) + geom.Mul(roll2, float64(m.Lever2[i]))
	}
	closing.bend = c.bend(normal)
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

func (a *approach) by(point int, t float64) float64 {
	return geom.Mul(t, a.rate[point]+geom.Mul(t, a.bend))
}

// reaches reports whether a gap closes in this step. One that closes at its very end
// counts, since rounding may let the solver stop the bodies there.
func (a *approach) reaches(point int, gap float32) bool {
	return geom.Mul(a.by(point, 1), 1+tuning.LateHit) > float64(gap)
}

// foresee makes the manifold of a contact whose parts are within margin. It reports
// whether they were found to miss each other.
func (k *worker) foresee(w *World, c *contact, m *solver.Manifold, shapeA *collide.Convex, now *collide.Separation, margin float64) (misses bool) {
	a, b := c.a, c.b
	shapeB, centreA, centreB, when := &c.partB.Convex, a.centre, b.centre, 0.0
	mayMeet, askew := c.outlook(now)
	if !askew {
		k.Touch(shapeA, shapeB, now, margin, &k.manifold)
	}
	if askew || mayMeet && k.manifold.Count == 0 {
		moverA, moverB := c.partA.mover(shapeA, a.expected()), c.partB.mover(shapeB, b.expected())
		k.meeting = collide.Start(&moverA, &moverB, *now)
		misses = !k.Sweep(&moverA, &moverB, 0, &k.meeting)
		if !misses {
			shapeA, shapeB, now, when = &k.meeting.A, &k.meeting.B, &k.meeting.Separation, k.meeting.Time
			centreA, centreB = centreA.Add(moverA.Offset(when)), centreB.Add(moverB.Offset(when))
		}
		k.Touch(shapeA, shapeB, now, margin, &k.manifold)
	}
	if misses && a.delay+b.delay > 0 {
		k.manifold.Count = 0 // the solver would move the body for the whole step
	}
	c.fill(m, &k.manifold, centreA, centreB)

	// Bodies that are all but still can neither strike nor pass each other.
	settled := c.pushing && !c.grazing
	c.grazing, c.before = false, m.Gap
	if c.points == 0 || c.pushing && a.ahead+b.ahead < a.travel+b.travel+tuning.Touch {
		return misses
	}
	closing, fastest := c.approach(m), 0.0
	for i := range int(c.points) {
		m.Gap[i] += float32(positive(closing.by(i, when)))
		if closing.reaches(i, m.Gap[i]) {
			fastest = max(fastest, closing.by(i, 1)+positive(closing.bend))
		}
	}
	c.before = m.Gap
	switch {
	case fastest <= 0:
	case misses || !settled && k.grazes(w, c, shapeA, shapeB, now, fastest):
		c.letPass(m, &closing)
	default:
		c.striking = fastest >= ImpactSpeed*w.flightTime(c)
		c.landing = !settled && a.motion != Dynamic
	}
	return misses
}

// outlook reports whether parts that are apart may meet in this step, and if so whether
// other than head on.
func (c *contact) outlook(now *collide.Separation) (mayMeet, askew bool) {
	if now.Gap <= tuning.Touch {
		return false, false
	}
	a, b := c.a, c.b
	move, swing := b.plan.Move.Sub(a.plan.Move), a.swing+b.swing
	closing := -move.Dot(now.Normal)
	switch {
	case a.delay+b.delay > 0:
		return true, true
	case (1+tuning.LateHit)*(closing+positive(c.bend(now.Normal))+swing) < now.Gap:
		return false, false
	}
	share := tuning.SweepShare
	if c.partA.Round() || c.partB.Round() || c.partA.Kind == collide.Triangle {
		share = tuning.RoundSweepShare
	}
	if c.partA.Kind != collide.Plane {
		swing += move.AddScaled(now.Normal, closing).Len()
	}
	return true, swing > share*c.size()
}

// grazes reports whether parts that are closing would, if left alone, slip past each
// other with no more overlap than a resting body has. That is what a seam looks like.
func (k *worker) grazes(w *World, c *contact, shapeA, shapeB *collide.Convex, now *collide.Separation, fastest float64) bool {
	move := c.b.plan.Move.Sub(c.a.plan.Move)
	closing := -move.Dot(k.manifold.Normal)
	endless := shapeA.Kind == collide.Plane || shapeA.Kind == collide.Triangle && shapeA.Facet.Blocks()
	if endless || closing < max(fastest/2, tuning.Touch) {
		return false
	}
	graze := c.graze() + w.sunkIn(c)
	if now.Gap < -graze {
		return false
	}
	// Look ahead until the plane would be well crossed. Mostly the parts agree with it there.
	ahead := min((now.Gap+graze+graze)/closing, 1+c.size()/move.Len())
	moverA, moverB := collide.Mover{Shape: shapeA}, collide.Mover{Shape: shapeB, Path: collide.Path{Move: move.Scale(ahead)}}
	k.probe.B = *shapeB
	k.probe.B.Position = shapeB.Position.Add(moverB.Move)
	doubt := max(-graze, now.Gap-geom.Mul(closing, ahead)+2*tuning.Touch)
	if k.Separate(shapeA, &k.probe.B, doubt).Gap <= doubt {
		return false
	}
	// A round part may only just be reaching its full depth, so look on a good way.
	moverB.Move = move.Scale(max(ahead, c.size()/move.Len()))
	k.probe = collide.Start(&moverA, &moverB, *now)
	// Parts that do meet, but on another side, have still passed this one.
	return !k.Sweep(&moverA, &moverB, -graze, &k.probe) || k.probe.Normal.Dot(k.manifold.Normal) < 0.7
}

// sunkIn returns how deep a load has pressed B into the other fixed things that it rests on.
func (w *World) sunkIn(c *contact) float64 {
	var depth float32
	if c.a.motion != Dynamic && c.b.supported {
		for i, other := range w.contactsOf(c.b) {
			if other != c && other.touching && other.a.motion != Dynamic {
				depth = max(depth, -w.solver.Manifolds[i].LeastGap)
			}
		}
	}
	return float64(min(depth, c.allowed/2))
}

// letPass widens a manifold's gaps by enough for the bodies to go on as they are, and
// no more: it still stops them if they are turned towards each other.
func (c *contact) letPass(m *solver.Manifold, closing *approach) {
	for i := range int(c.points) {
		if closed := closing.by(i, 1); closing.reaches(i, m.Gap[i]) {
			m.Gap[i] = float32(closed + geom.Mul(0.05, math.Abs(closed)) + 2*tuning.Touch)
		}
	}
	c.grazing, c.before, c.expires = true, m.Gap, math.Inf(-1)
}
