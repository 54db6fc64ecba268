package strike

import (
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// An edge is swept by conservative bisection. Over an interval of time it stays inside one capsule:
// the edge at the middle of the interval, padded by the farthest that any of its points moves. If
// that capsule overlaps nothing, the interval has no contact. Otherwise its halves are tried in
// turn, until the padding is down to the tolerance. So nothing is missed, whatever the speed, the
// spin or the shape. Bodies at rest are tried all together, and each moving body in its own frame.
const (
	tolerance = 0.00025 // m: the least padding
	clearance = 0.01    // m: how far an edge must draw back to come clear
	// maxQueries bounds one search. Only a long slide very close to a surface can exhaust it.
	maxQueries = 4096
)

// segment is the part of a path between two waypoints, in which the velocity and the spin are
// constant.
type segment struct {
	start, end     float64 // s into the step
	rotation       geom.Quat
	pivot          geom.Vec3 // in the world, at the start
	velocity, spin geom.Vec3
}

// sweep is the working state for sweeping one edge through one step.
type sweep struct {
	m *mechanic.Tools
	heldWeapon
	blade *blade
	scale float64
	local geom.Vec3 // the pivot, in the weapon's frame
	reach float64   // from the pivot to the edge's farther end
	segment

	target      physics.BodyID    // the moving body that is being tried, if any
	targetState physics.BodyState // its state at the start of the step
	queries     int

	// The filters are made once, so that a sweep allocates nothing.
	stationary, moving, only, touched physics.Filter
	queried                           physics.BodyID // the one body that the filter only accepts
	path                              []manipulation.Waypoint
	bounds                            []boundingRadius // by index
	found, movingBodies               []physics.BodyID
}

func (s *sweep) init() {
	isCandidate := func(body physics.BodyID, wantStationary bool) bool {
		state, _ := s.m.World().Body(body)
		stationary := state.Velocity == geom.Vec3{} && state.Spin == geom.Vec3{} || state.Asleep
		return stationary == wantStationary && s.m.World().Collides(s.body, body) && !slices.Contains(s.blade.touching, body)
	}
	s.stationary.Accept = func(body physics.BodyID) bool { return isCandidate(body, true) }
	s.moving = physics.Filter{SkipStatic: true, Accept: func(body physics.BodyID) bool { return isCandidate(body, false) }}
	s.only.Accept = func(body physics.BodyID) bool { return body == s.queried }
	s.touched.Accept = func(body physics.BodyID) bool { return s.m.World().Collides(s.body, body) }
}

// run sweeps an edge through the step ahead. afresh says that it was not swept in the last step.
// The bodies that it already overlaps then are not struck.
func (s *sweep) run(m *mechanic.Tools, b *blade, w heldWeapon, afresh bool) {
	if s.m == nil {
		s.init()
	}
	state, err := m.World().Body(w.body)
	if err != nil {
		return
	}
	s.m = m
	s.blade = b
	s.heldWeapon = w
	s.scale = state.Scale
	s.path, s.local = m.Path(s.path[:0], w.body)
	s.reach = max(b.From.Scale(s.scale).Dist(s.local), b.To.Scale(s.scale).Dist(s.local))
	if afresh {
		b.touching = append(b.touching[:0], s.overlap(tolerance, s.path[0].Pose, s.touched)...)
	} else if len(b.touching) > 0 {
		near := s.overlap(clearance, s.path[0].Pose, s.touched)
		b.touching = slices.DeleteFunc(b.touching, func(body physics.BodyID) bool { return !slices.Contains(near, body) })
	}
	for i := range s.path[1:] {
		from, to := &s.path[i], &s.path[i+1]
		rate := 1 / (to.Into - from.Into)
		pivot := from.Pose.Apply(s.local)
		s.segment = segment{from.Into, to.Into, from.Pose.Rotation, pivot,
			to.Pose.Apply(s.local).Sub(pivot).Scale(rate), from.Pose.Rotation.TurnTo(to.Pose.Rotation).Scale(rate)}
		s.runSegment()
	}
}

func (s *sweep) runSegment() {
	speed := s.velocity.Len() + geom.Mul(s.spin.Len(), s.reach)
	s.target = physics.BodyID{}
	s.queries = 0
	s.search(s.start, s.end, speed, s.stationary)
	s.findMoving(speed)
	for _, body := range s.movingBodies {
		s.targetState, _ = s.m.World().Body(body) // A query has just found it.
		s.target = body
		s.queried = body
		s.queries = 0
		closing := s.velocity.Sub(s.targetState.Velocity).Len()
		if s.start < 0 {
			closing = max(closing, s.velocity.Len())
		}
		arm := s.pivot.Dist(s.centreAt(s.start)) + geom.Mul(closing, s.end-s.start) + s.reach
		s.search(s.start, s.end, closing+geom.Mul(s.spin.Len(), s.reach)+geom.Mul(s.targetState.Spin.Len(), arm), s.only)
	}
}

// overlap returns the bodies that overlap the edge with some metres of padding. The list is valid
// until the next call.
func (s *sweep) overlap(padding float64, pose geom.Pose, filter physics.Filter) []physics.BodyID {
	b := s.blade
	capsule := physics.Probe{
		Shape: physics.Capsule{Radius: min(geom.Mul(b.Radius, s.scale)+padding, physics.MaxSize), Length: b.From.Dist(b.To) * s.scale},
		Pose:  pose.Mul(geom.Pose{Position: b.frame.Position.Scale(s.scale), Rotation: b.frame.Rotation}),
	}
	s.found, _ = s.m.World().Overlap(s.found[:0], capsule, filter) // An invalid probe finds nothing.
	return s.found
}

// search finds the first contacts between two times. No point of the edge is faster than speed in
// that interval.
func (s *sweep) search(from, to, speed float64, filter physics.Filter) {
	s.queries++
	if s.queries > maxQueries || s.target != (physics.BodyID{}) && slices.Contains(s.blade.touching, s.target) {
		return
	}
	middle := geom.Mul(from+to, 0.5)
	padding := max(geom.Mul(speed, to-middle), tolerance)
	pose := s.relativePose(middle)
	found := s.overlap(padding, pose, filter)
	switch {
	case len(found) == 0:
	case padding == tolerance:
		for _, body := range found {
			s.reportContact(body, pose, middle)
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

// centreAt returns where the target's centre is at a time. Late frames have times before the step, for which
// the target is taken to stand where the step finds it.
func (s *sweep) centreAt(into float64) geom.Vec3 {
	return s.targetState.Centre.AddScaled(s.targetState.Velocity, max(into, 0))
}

// targetMotion returns the transform that takes the target from its pose at the start of the step
// to its pose at a time.
func (s *sweep) targetMotion(into float64) geom.Pose {
	turn := geom.QuatFromRotationVector(s.targetState.Spin.Scale(max(into, 0)))
	return geom.Pose{Position: s.centreAt(into).Sub(turn.Rotate(s.targetState.Centre)), Rotation: turn}
}

// relativePose returns the weapon's pose at a time, relative to the target as the world has that at
// the start of the step.
func (s *sweep) relativePose(into float64) geom.Pose {
	if s.target == (physics.BodyID{}) {
		return s.poseAt(into)
	}
	return s.targetMotion(into).Local(s.poseAt(into))
}
