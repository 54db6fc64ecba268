package strike

import (
	"math"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// reportContact works out a contact's point, normal and closing speed.
func (s *sweep) reportContact(body physics.BodyID, pose geom.Pose, into float64) {
	s.queried = body
	hit := s.nearest(pose.Apply(s.blade.From.Scale(s.scale)), pose.Apply(s.blade.To.Scale(s.scale)))
	var own geom.Vec3
	if body == s.target {
		drift := s.targetMotion(into)
		hit.Point, hit.Normal = drift.Apply(hit.Point), drift.Rotation.Rotate(hit.Normal)
		own = s.targetState.Velocity.Add(s.targetState.Spin.Cross(hit.Point.Sub(s.centreAt(into))))
	}
	edge := s.velocity.Add(s.spin.Cross(hit.Point.Sub(s.pivotAt(into))))
	s.blade.addContact(s.m, s.heldWeapon, event.Event{
		Time: s.m.Time(into), Other: body, Position: hit.Point, Normal: hit.Normal.Neg(), Speed: own.Sub(edge).Dot(hit.Normal),
	})
}

// nearest returns the subject's nearest point to a segment. Samples find the right
// hollow, even of a shape that is not convex, and halving finds its bottom.
func (s *sweep) nearest(from, to geom.Vec3) physics.Hit {
	const (
		maxSamples = 64
		halvings   = 12
		tie        = 1e-9 // m
	)
	radius := geom.Mul(s.blade.Radius, s.scale)
	samples := int(geom.Clamp(math.Ceil(from.Dist(to)/radius/2), 2, maxSamples))
	step, limit := 1/float64(samples), 2*radius+from.Dist(to)
	at := func(fraction float64) physics.Hit {
		hit, found := s.m.World().Nearest(from.Lerp(to, geom.Clamp(fraction, 0, 1)), limit, s.only)
		if !found {
			hit.Distance = limit
		}
		return hit
	}
	// An edge that lands flat is as near along a stretch, whose middle then counts.
	least, first, last := math.Inf(1), 0.0, 0.0
	for i := range samples + 1 {
		fraction := geom.Mul(float64(i), step)
		if distance := at(fraction).Distance; distance < least-tie {
			least, first, last = distance, fraction, fraction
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
