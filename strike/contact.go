package strike

import (
	"math"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// reportContact works out the point, the normal and the closing speed of the edge's contact with a
// body, and gives them to the blade.
func (s *sweep) reportContact(body physics.BodyID, pose geom.Pose, into float64) {
	s.queried = body
	hit := s.nearest(pose.Apply(s.blade.From.Scale(s.scale)), pose.Apply(s.blade.To.Scale(s.scale)))
	var own geom.Vec3
	if body == s.target {
		drift := s.targetMotion(into)
		hit.Point = drift.Apply(hit.Point)
		hit.Normal = drift.Rotation.Rotate(hit.Normal)
		own = s.targetState.Velocity.Add(s.targetState.Spin.Cross(hit.Point.Sub(s.centreAt(into))))
	}
	edge := s.velocity.Add(s.spin.Cross(hit.Point.Sub(s.pivotAt(into))))
	s.blade.addContact(s.m, s.heldWeapon, event.Event{
		Time: s.m.Time(max(into, 0)), Other: body, Position: hit.Point, Normal: hit.Normal.Neg(), Speed: own.Sub(edge).Dot(hit.Normal),
	})
}

// nearest returns the point of the queried body that is nearest to a line segment. Even samples
// find the right local minimum, even on a shape that is not convex, and bisection refines it.
func (s *sweep) nearest(from, to geom.Vec3) physics.Hit {
	const (
		maxSamples = 64
		halvings   = 12
		tie        = 1e-9 // m
	)
	radius := geom.Mul(s.blade.Radius, s.scale)
	samples := int(geom.Clamp(math.Ceil(from.Dist(to)/radius/2), 2, maxSamples))
	step := 1 / float64(samples)
	limit := 2*radius + from.Dist(to)
	at := func(fraction float64) physics.Hit {
		hit, found := s.m.World().Nearest(from.Lerp(to, geom.Clamp(fraction, 0, 1)), limit, s.only)
		if !found {
			hit.Distance = limit
		}
		return hit
	}
	// An edge that lands flat is equally near along a stretch, and the middle of that stretch counts.
	least := math.Inf(1)
	first := 0.0
	last := 0.0
	for i := range samples + 1 {
		fraction := geom.Mul(float64(i), step)
		if distance := at(fraction).Distance; distance < least-tie {
			least = distance
			first = fraction
			last = fraction
		} else if distance <= least+tie && fraction-last < 1.5*step {
			last = fraction
		}
	}
	fraction := geom.Mul(first+last, 0.5)
	best := at(fraction)
	for range halvings {
		step = geom.Mul(step, 0.5)
		for _, next := range [...]float64{fraction - step, fraction + step} {
			if hit := at(next); hit.Distance < best.Distance-tie {
				best, fraction = hit, next
			}
		}
	}
	return best
}
