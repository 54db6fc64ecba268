package strike

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

const (
	// broadQueryFrom is the number of awake bodies above which one wide overlap query costs less than a
	// test of each.
	broadQueryFrom = 64
	// maxTargetSpeed, in m/s, bounds how far away that query looks.
	maxTargetSpeed = 50
)

// boundingRadius caches the radius of a body's shape about its origin, at scale 1.
type boundingRadius struct {
	body   physics.BodyID
	radius float64
}

// findMoving lists the moving bodies that the edge, at a speed, could meet in the current segment.
func (s *sweep) findMoving(speed float64) {
	s.movingBodies = s.movingBodies[:0]
	middle := geom.Mul(s.start+s.end, 0.5)
	if len(s.m.Stirred()) > broadQueryFrom {
		wide := geom.Mul(speed, s.end-middle) + geom.Mul(maxTargetSpeed, max(s.end, 0))
		s.movingBodies = append(s.movingBodies, s.overlap(wide, s.poseAt(middle), s.moving)...)
		return
	}
	own := s.reach + geom.Mul(s.blade.Radius, s.scale) + geom.Mul(s.velocity.Len(), s.end-middle) + tolerance
	for _, body := range s.m.Stirred() {
		if body == s.body {
			continue
		}
		state, _ := s.m.World().Body(body)
		reach := geom.Mul(s.radiusOf(body), state.Scale) + state.Centre.Dist(state.Pose.Position) + geom.Mul(state.Velocity.Len(), max(s.end, 0))
		if state.Centre.Dist(s.pivotAt(middle)) <= own+reach && s.moving.Accept(body) {
			s.movingBodies = append(s.movingBodies, body)
		}
	}
	slices.SortFunc(s.movingBodies, func(a, b physics.BodyID) int { return cmp.Compare(a.Index, b.Index) })
}

func (s *sweep) radiusOf(body physics.BodyID) float64 {
	for int(body.Index) >= len(s.bounds) {
		s.bounds = append(s.bounds, boundingRadius{})
	}
	known := &s.bounds[body.Index]
	if known.body != body {
		shape, _ := s.m.World().Shape(body)
		low, high := physics.Bounds(shape)
		*known = boundingRadius{body, high.Max(low.Neg()).Len()}
	}
	return known.radius
}
