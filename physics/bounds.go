package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/collide"
	"github.com/heftsim/heft/physics/internal/tree"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// margin returns the gap within which a part at rest can get a manifold, given the world's. A thin part needs less.
func (p *part) margin(most float64) float64 {
	return most - max(0, tuning.SpeculativeDistance-p.thickness)
}

// padding is the room that a body has to move in before it needs new bounds. A small body has
// less, or each grain in a heap would be paired with hundreds of others.
func (b *body) padding() float64 { return min(tuning.Padding, geom.Mul(b.radius, 0.25)) }

func (p *part) tightBounds() tree.Box {
	switch p.Kind {
	case collide.Triangle:
		return p.mesh.Bounds()
	case collide.Plane:
		const far = 100 * MaxDistance
		return tree.Around(geom.Vec3{}, geom.V(far, far, far))
	default:
		return p.Bounds()
	}
}

// Bounds are worked out as two corners, low and high, which is several times as fast as with boxes.

// excursion is how far a path takes a body's centre each way along each axis, and how far it turns the body.
type excursion struct {
	back, forth geom.Vec3
	turn        float64 // A point moves by at most this times its distance from the centre.
}

func (s *excursion) set(path *collide.Path) {
	var zero geom.Vec3
	s.back = path.Move.Min(zero).Add(path.Bend.Min(zero))
	s.forth = path.Move.Max(zero).Add(path.Bend.Max(zero))
	s.turn = min(path.Turn.Len(), 2)
}

// swept returns the corners of all that a part covers on the way, given those that it has now, with a margin added.
func (s *excursion) swept(p *part, low, high geom.Vec3, margin float64) (sweptLow, sweptHigh geom.Vec3) {
	swing := evenly(geom.Mul(s.turn, p.reach) + margin)
	return low.Add(s.back).Sub(swing), high.Add(s.forth).Add(swing)
}

func evenly(x float64) geom.Vec3 { return geom.V(x, x, x) }

// room returns, for each axis, the smaller and the larger of the gaps between a part's bounds and
// a box inside them. A gap is negative where the box sticks out.
func (p *part) room(low, high geom.Vec3) (least, most geom.Vec3) {
	below, above := low.Sub(p.bounds.Min), p.bounds.Max.Sub(high)
	return below.Min(above), below.Max(above)
}

func smallest(v geom.Vec3) float64 { return min(v.X, v.Y, v.Z) }
func largest(v geom.Vec3) float64  { return max(v.X, v.Y, v.Z) }

// sweptBounds returns all that a part covers on its body's true path.
func (p *part) sweptBounds() tree.Box {
	var path excursion
	path.set(&p.body.path)
	low, high := p.Extremes()
	low, high = path.swept(p, low, high, collide.Slack)
	return tree.Box{Min: low, Max: high}
}

// boundPlan gives new bounds to the parts that the plan would take out of theirs, or
// whose bounds have become far too wide. It reports whether there were any.
func (b *body) boundPlan(margin float64) (changed bool) {
	var plan excursion
	plan.set(&b.plan)
	padding := b.padding()
	tooWide := geom.Mul(4, padding+b.ahead-b.travel)
	ahead := b.plan.Move.Scale(tuning.StepsAhead).ClampLen(2 * b.radius)
	back := ahead.Min(geom.Vec3{}).Sub(evenly(padding))
	forth := ahead.Max(geom.Vec3{}).Add(evenly(padding))
	slack := math.Inf(1)
	for i := range b.parts {
		p := &b.parts[i]
		if p.setAside {
			continue
		}
		low, high := p.Extremes()
		needLow, needHigh := plan.swept(p, low, high, p.margin(margin))
		if least, most := p.room(needLow, needHigh); smallest(least) < 0 || largest(most) > tooWide {
			p.bounds.Min, p.bounds.Max = needLow.Add(back), needHigh.Add(forth)
			p.outgrown, changed = true, true
		}
		least, _ := p.room(low, high)
		slack = min(slack, smallest(least))
	}
	// Until then, each part stays inside its bounds by the world's whole margin.
	b.boundsDue = b.travel + slack - margin
	return changed
}

// boundPath widens the bounds that the body's true path leaves, and reports whether
// there were any. It never narrows one, so no contact ends in the middle of a step.
func (b *body) boundPath() (changed bool) {
	var path excursion
	path.set(&b.path)
	for i := range b.parts {
		p := &b.parts[i]
		low, high := p.Extremes()
		low, high = path.swept(p, low, high, 0)
		if least, _ := p.room(low, high); smallest(least) < 0 && !p.setAside {
			p.bounds.Min, p.bounds.Max = p.bounds.Min.Min(low), p.bounds.Max.Max(high)
			p.outgrown, changed = true, true
		}
	}
	return changed
}
