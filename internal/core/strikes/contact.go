package strikes

import (
	"math"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// touch works out a contact's point, normal and closing speed.
func (s *sweep) touch(body physics.BodyID, pose geom.Pose, into float64) {
	s.subject = body
	hit := s.nearest(pose.Apply(s.blade.From.Scale(s.scale)), pose.Apply(s.blade.To.Scale(s.scale)))
	var own geom.Vec3
	if body == s.target {
		drift := s.drift(into)
		hit.Point, hit.Normal = drift.Apply(hit.Point), drift.Rotation.Rotate(hit.Normal)
		own = s.motion.Velocity.Add(s.motion.Spin.Cross(hit.Point.Sub(s.centreAt(into))))
	}
	edge := s.velocity.Add(s.spin.Cross(hit.Point.Sub(s.pivotAt(into))))
	s.blade.meet(s.m, s.swung, event.Event{
		Time: s.m.Time(into), Other: body, Position: hit.Point, Normal: hit.Normal.Neg(), Speed: own.Sub(edge).Dot(hit.Normal),
	})
}

// nearest returns the subject's nearest point to a segment. Samples find the right
// hollow, even of a shape that is not convex, and halving finds its bottom.
func (s *sweep) nearest(from, to geom.Vec3) physics.Hit {
	const (
		mostSamples = 64
		halvings    = 12
		tie         = 1e-9 // m
	)
	radius := geom.Mul(s.blade.Radius, s.scale)
	samples := int(geom.Clamp(math.Ceil(from.Dist(to)/radius/2), 2, mostSamples))
	step, limit := 1/float64(samples), 2*radius+from.Dist(to)
	at := func(part float64) physics.Hit {
		hit, found := s.m.World().Nearest(from.Lerp(to, geom.Clamp(part, 0, 1)), limit, s.only)
		if !found {
			hit.Distance = limit
		}
		return hit
	}
	// An edge that lands flat is as near along a stretch, whose middle then counts.
	least, first, last := math.Inf(1), 0.0, 0.0
	for i := range samples + 1 {
		part := geom.Mul(float64(i), step)
		if distance := at(part).Distance; distance < least-tie {
			least, first, last = distance, part, part
		} else if distance <= least+tie && part-last < 1.5*step {
			last = part
		}
	}
	part := geom.Mul(first+last, 0.5)
	best := at(part)
	for range halvings {
		step = geom.Mul(step, 0.5)
		for _, next := range [...]float64{part - step, part + step} {
			if hit := at(next); hit.Distance < best.Distance-tie {
				best, part = hit, next
			}
		}
	}
	return best
}
