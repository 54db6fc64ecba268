package strikes

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

const (
	// manyAwake is the number of bodies past which one wide query costs less than a look at each.
	manyAwake = 64
	// fastestTarget, in m/s, bounds how far away that query looks.
	fastestTarget = 50
)

// bound is the radius about its origin of a body's shape at scale 1.
type bound struct {
	body   physics.BodyID
	radius float64
}

// findMovers lists the moving bodies that the edge, at a speed, could meet in the leg at hand.
func (s *sweep) findMovers(speed float64) {
	s.movers = s.movers[:0]
	middle := geom.Mul(s.start+s.end, 0.5)
	if len(s.m.Stirred()) > manyAwake {
		wide := geom.Mul(speed, s.end-middle) + geom.Mul(fastestTarget, s.end)
		s.movers = append(s.movers, s.overlap(wide, s.poseAt(middle), s.moving)...)
		return
	}
	own := s.reach + geom.Mul(s.blade.Radius, s.scale) + geom.Mul(s.velocity.Len(), s.end-middle) + fineness
	for _, body := range s.m.Stirred() {
		if body == s.body {
			continue
		}
		state, _ := s.m.World().Body(body)
		reach := geom.Mul(s.radiusOf(body), state.Scale) + state.Centre.Dist(state.Pose.Position) + geom.Mul(state.Velocity.Len(), s.end)
		if state.Centre.Dist(s.pivotAt(middle)) <= own+reach && s.moving.Accept(body) {
			s.movers = append(s.movers, body)
		}
	}
	slices.SortFunc(s.movers, func(a, b physics.BodyID) int { return cmp.Compare(a.Index, b.Index) })
}

func (s *sweep) radiusOf(body physics.BodyID) float64 {
	for int(body.Index) >= len(s.bounds) {
		s.bounds = append(s.bounds, bound{})
	}
	known := &s.bounds[body.Index]
	if known.body != body {
		shape, _ := s.m.World().Shape(body)
		low, high := physics.Bounds(shape)
		*known = bound{body, high.Max(low.Neg()).Len()}
	}
	return known.radius
}
