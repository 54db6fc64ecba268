package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/solver"
)

// remeasureContact is the solver's Measurer. It makes the manifold for where the parts are in the
// middle of the step. That takes no sweep, so it could find a ghost collision with an edge that the
// parts will pass. Unless they have pushed each other already, it therefore only follows a face.
func (w *World) remeasureContact(index int32, m *solver.Manifold, pushed bool) bool {
	c, k := &w.contacts.all[index], &w.workers[0]
	c.expires = math.Inf(-1) // The solver puts the first manifold back, which is then out of date.
	now := &k.probe
	now.A, now.B = *k.shapeA(c), c.partB.Convex
	centreA, spinA := w.followPart(c.partA, &now.A)
	centreB, spinB := w.followPart(c.partB, &now.B)

	// What has not come within this margin cannot touch before it is measured again.
	margin := c.speculativeDistance() + w.solvedTravel(c.a) + w.solvedTravel(c.b)
	now.Cache = c.features
	k.Update(&now.A, &now.B, margin, &now.Separation)
	found := &k.manifold
	found.Count = 0
	if now.Gap <= margin {
		k.Touch(&now.A, &now.B, &now.Separation, margin, found)
		dropSpinningRim(&now.A, spinA, found)
		dropSpinningRim(&now.B, spinB, found)
	}
	if found.Count == 0 {
		m.Gap = unusedGaps
		return true
	}
	if !pushed && !c.meetsFace(&now.A, found, m) {
		return false
	}
	scratch := *c // The contact goes on describing the first manifold.
	scratch.pushing = true
	scratch.fill(m, found, centreA, centreB)
	return true
}

// meetsFace reports whether new points are against a face of A that B cannot pass, or one that it was
// already expected to meet.
func (c *contact) meetsFace(shapeA *collide.Convex, found *collide.Manifold, old *solver.Manifold) bool {
	if shapeA.Kind == collide.Triangle && shapeA.Facet.Blocks(found, c.slop()) {
		return true
	}
	return shapeA.Kind == collide.Plane || !c.grazing && !c.missing && found.Normal.Dot(old.Normal.Wide()) > 1-1e-6
}

// followPart moves a copy of a part's shape to where the solver has its body now. It returns the
// body's centre of mass and its spin.
func (w *World) followPart(p *part, shape *collide.Convex) (centre, spin geom.Vec3) {
	b := p.body
	if b.row == 0 {
		return b.centre, geom.Vec3{}
	}
	row := &w.solver.Bodies[w.fusions.solverRow(b.row)]
	if f := w.fusions.at(b.row); f != nil {
		shape.Place(f.poseAfter(b.pose, row).Mul(p.local))
		return f.whole.Centre.Add(row.Moved.Linear()), row.Velocity.Angular()
	}
	centre = b.centre.Add(row.Moved.Linear())
	shape.Place(b.poseAround(centre, w.solvedRotation(b)).Mul(p.local))
	return centre, row.Velocity.Angular()
}

// solvedTravel returns how far a point of a body goes in a step at the velocity that the solver has for it now.
func (w *World) solvedTravel(b *body) float64 {
	if b.row == 0 {
		return 0
	}
	velocity := &w.solver.Bodies[w.fusions.solverRow(b.row)].Velocity
	linear := velocity.Linear().Add(velocity.Angular().Cross(w.fusions.offset(b)))
	return geom.Mul(linear.Len(), w.dt) + min(b.sweptBy(velocity.Angular().Scale(w.dt)), b.reach+b.reach)
}
