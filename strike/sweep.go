package strike

import (
	"math"
	"slices"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// A stretch of an edge's path is covered by a sleeve at its middle, thick enough
// for the farthest that any point goes. If that sleeve is empty, so is the stretch.
// If not, its halves are tried in turn, down to the thinnest sleeve. So nothing is
// missed, whatever the speed, the turn or the shape. Bodies that stand are tried
// all together, and each that moves in its own frame.

const (
	// fastestTarget, in m/s, bounds how far away a moving target is looked for.
	fastestTarget = 50
	// mostTries bounds one search, which only a long slide a hair off a surface can exhaust.
	mostTries = 4096
)

// leg is the even motion between two waypoints.
type leg struct {
	start, end     float64 // s into the step
	rotation       geom.Quat
	pivot          geom.Vec3 // in the world, at the start
	velocity, spin geom.Vec3
}

type sweep struct {
	m *manipulation.Manipulator
	swung
	blade *blade
	scale float64
	local geom.Vec3 // the pivot, in the weapon's frame
	reach float64   // from it to the edge's farther end
	leg

	target physics.BodyID    // the moving body at hand, if any
	motion physics.BodyState // and its state
	tries  int

	// The filters are made once, so that a sweep allocates nothing.
	standing, moving, only, touched physics.Filter
	subject                         physics.BodyID
	path                            []manipulation.Waypoint
	found, movers                   []physics.BodyID
}

func (s *sweep) init() {
	isOpen := func(body physics.BodyID, asleep bool) bool {
		state, _ := s.m.World.Body(body)
		return state.Asleep == asleep && s.m.World.Collides(s.body, body) && !slices.Contains(s.blade.touching, body)
	}
	s.standing.Accept = func(body physics.BodyID) bool { return isOpen(body, true) }
	s.moving = physics.Filter{SkipStatic: true, Accept: func(body physics.BodyID) bool { return isOpen(body, false) }}
	s.only.Accept = func(body physics.BodyID) bool { return body == s.subject }
	s.touched.Accept = func(body physics.BodyID) bool { return s.m.World.Collides(s.body, body) }
}

// run sweeps an edge through the step ahead. What one that starts afresh is in already, it has not struck.
func (s *sweep) run(m *manipulation.Manipulator, b *blade, w swung, afresh bool) {
	if s.m == nil {
		s.init()
	}
	state, err := m.World.Body(w.body)
	if err != nil {
		return
	}
	s.m, s.blade, s.swung, s.scale = m, b, w, state.Scale
	s.path, s.local = m.Path(s.path[:0], w.body)
	s.reach = max(b.From.Scale(s.scale).Dist(s.local), b.To.Scale(s.scale).Dist(s.local))
	if afresh {
		b.touching = append(b.touching[:0], s.overlap(0, state.Pose, s.touched)...)
	} else if len(b.touching) > 0 {
		near := s.overlap(clearSleeve, state.Pose, s.touched)
		b.touching = slices.DeleteFunc(b.touching, func(body physics.BodyID) bool { return !slices.Contains(near, body) })
	}
	for i := range s.path[1:] {
		from, to := &s.path[i], &s.path[i+1]
		rate, pivot := 1/(to.Into-from.Into), from.Pose.Apply(s.local)
		s.leg = leg{from.Into, to.Into, from.Pose.Rotation, pivot,
			to.Pose.Apply(s.local).Sub(pivot).Scale(rate), from.Pose.Rotation.TurnTo(to.Pose.Rotation).Scale(rate)}
		s.runLeg(m.World.AwakeCount() > 1 || state.Asleep && m.World.AwakeCount() > 0)
	}
}

func (s *sweep) runLeg(othersMove bool) {
	speed := s.velocity.Len() + geom.Mul(s.spin.Len(), s.reach)
	s.target, s.tries = physics.BodyID{}, 0
	s.search(s.start, s.end, speed, s.standing)
	if !othersMove {
		return
	}
	wide, _ := s.sleeveFor(geom.Mul(speed, (s.end-s.start)/2) + geom.Mul(fastestTarget, s.end))
	s.movers = append(s.movers[:0], s.overlap(wide, s.poseAt((s.start+s.end)/2), s.moving)...)
	for _, body := range s.movers {
		s.motion, _ = s.m.World.Body(body) // it has just been found
		s.target, s.subject, s.tries = body, body, 0
		closing := s.velocity.Sub(s.motion.Velocity).Len()
		arm := s.pivot.Dist(s.centreAt(s.start)) + geom.Mul(closing, s.end-s.start) + s.reach
		s.search(s.start, s.end, closing+geom.Mul(s.spin.Len(), s.reach)+geom.Mul(s.motion.Spin.Len(), arm), s.only)
	}
}

// sleeveFor returns the thinnest sleeve that adds so many metres, if there is one.
func (s *sweep) sleeveFor(distance float64) (sleeve int, covers bool) {
	for sleeve < sleeveCount-1 && padding(sleeve)*s.scale < distance {
		sleeve++
	}
	return sleeve, padding(sleeve)*s.scale >= distance
}

// overlap returns the bodies in a sleeve, until the next call.
func (s *sweep) overlap(sleeve int, pose geom.Pose, filter physics.Filter) []physics.BodyID {
	s.found, _ = s.m.World.Overlap(s.found[:0], s.blade.probe(sleeve, pose, s.scale), filter) // an invalid probe finds nothing
	return s.found
}

// search finds the first contacts between two moments, in which no point of the edge passes a speed.
func (s *sweep) search(from, to, speed float64, filter physics.Filter) {
	if s.tries++; s.tries > mostTries || s.target != (physics.BodyID{}) && slices.Contains(s.blade.touching, s.target) {
		return
	}
	middle := geom.Mul(from+to, 0.5)
	sleeve, covers := s.sleeveFor(speed * (to - middle))
	pose := s.seenAt(middle)
	found := s.overlap(sleeve, pose, filter)
	switch {
	case covers && len(found) == 0:
	case covers && sleeve == 0:
		for _, body := range found {
			s.touch(body, pose, middle)
		}
	default:
		s.search(from, middle, speed, filter)
		s.search(middle, to, speed, filter)
	}
}

func (s *sweep) pivotAt(into float64) geom.Vec3 { return s.pivot.AddScaled(s.velocity, into-s.start) }

func (s *sweep) poseAt(into float64) geom.Pose {
	rotation := s.rotation.Turned(s.spin.Scale(into - s.start))
	return geom.Pose{Position: s.pivotAt(into).Sub(rotation.Rotate(s.local)), Rotation: rotation}
}

func (s *sweep) centreAt(into float64) geom.Vec3 {
	return s.motion.Centre.AddScaled(s.motion.Velocity, into)
}

// drift takes the target from where the world has it to where it is at a moment.
func (s *sweep) drift(into float64) geom.Pose {
	turn := geom.FromRotationVector(s.motion.Spin.Scale(into))
	return geom.Pose{Position: s.centreAt(into).Sub(turn.Rotate(s.motion.Centre)), Rotation: turn}
}

// seenAt returns the weapon's pose at a moment, taken back with the target to the step's start.
func (s *sweep) seenAt(into float64) geom.Pose {
	if s.target == (physics.BodyID{}) {
		return s.poseAt(into)
	}
	return s.drift(into).Local(s.poseAt(into))
}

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
		hit, found := s.m.World.Nearest(from.Lerp(to, geom.Clamp(part, 0, 1)), limit, s.only)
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
