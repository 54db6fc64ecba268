package manipulation

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// Frames that come late bring the motion of several steps at once. To make all of it in one step would
// multiply its speed. So a body makes only one step's worth of its route as a motion. It jumps over what
// comes before that, with its cargo, as far as nothing is in its way. If something is, it jumps up to that,
// and stays behind its hand to go on at the hand's true speed.

const (
	// probeSpacing, in m, is how far apart the poses are at which a jump is checked for obstacles.
	probeSpacing = 0.005
	maxProbes    = 128 // between two waypoints
	// followThrough is how long, in seconds, a body that has met something makes no jump. It would
	// otherwise catch up with a ball that it has just hit, and hit it again.
	followThrough = 0.25
)

// obstacleFinder is scratch memory for finding what is in the way of a jump.
type obstacleFinder struct {
	member physics.BodyID // the body that would jump: a held one, or one of its cargo
	// stopsAtWalls is true if that body is dynamic. A kinematic one passes through what it cannot move.
	stopsAtWalls bool
	filter       physics.Filter // made once, so that asking allocates nothing
	found        []physics.BodyID
	way          Route
}

func (f *obstacleFinder) init(m *System) {
	f.filter.Accept = func(other physics.BodyID) bool {
		if slices.Contains(m.cargo.moved[m.cargo.first:], other) || !m.World.Collides(f.member, other) {
			return false
		}
		state, _ := m.World.Body(other) // A query has just found it.
		return f.stopsAtWalls || state.Motion == physics.Dynamic || m.isHeld(other)
	}
}

func (f *obstacleFinder) meets(world *physics.World, probe physics.Probe) bool {
	f.found, _ = world.Overlap(f.found[:0], probe, f.filter) // An invalid probe finds nothing.
	return len(f.found) > 0
}

// Pace sends a kinematic body along its route, if that is too long for the step ahead or was for the last.
// The body must have been sent to the route's end already.
func (m *System) Pace(body physics.BodyID, r *Route) {
	dt := m.StepTime()
	if !r.needsPacing(dt) {
		return
	}
	if state, err := m.World.Body(body); err == nil {
		m.catchUp(body, r, state.Pose, dt)
		Place(m.World, body, r.sent, Sweep)
	}
}

// catchUp makes a body jump along a route that starts at a pose, until only some seconds of it are left or
// something is in the way. It notes where those seconds then take the body, and returns the pose
// jumped to and the time jumped over. A physically held body keeps its offset from the route.
func (m *System) catchUp(body physics.BodyID, r *Route, from geom.Pose, seconds float64) (to geom.Pose, skipped float64) {
	to = from
	if r.outlasts(seconds) {
		r.insert(Waypoint{Pose: from})
		r.cutPauses(r.End()-seconds, m.radiusOf(body))
		skipped = m.findJump(body, r, r.End()-seconds)
	}
	if skipped > 0 {
		to = r.at(skipped)
		m.jumpWithCargo(body, to.Mul(from.Inverse()))
		r.delay(-skipped)
		r.insert(Waypoint{Pose: to})
	}
	r.isBehind = r.outlasts(seconds)
	r.sent = r.points[len(r.points)-1].Pose
	if r.isBehind {
		r.sent = r.at(seconds)
	}
	return to, skipped
}

// findJump returns how many seconds of its route, up to a limit, a body may jump over. If that is more
// than 0, it has found the body's cargo.
func (m *System) findJump(body physics.BodyID, r *Route, limit float64) float64 {
	if _, anchored := m.World.JoinedMass(body); anchored || limit < leastInterval || m.Time(0) < r.jumpsFrom {
		return 0
	}
	m.findLoad(body)
	seconds := m.timeToObstacle(r, limit)
	if seconds < limit {
		r.jumpsFrom = m.Time(followThrough)
	}
	return seconds
}

// timeToObstacle returns for how many seconds, up to a limit, a body and the cargo that was last found
// can go along a route and touch nothing.
func (m *System) timeToObstacle(r *Route, limit float64) float64 {
	for _, member := range m.cargo.moved[m.cargo.first:] {
		limit = m.memberTimeToObstacle(member, r, limit)
	}
	return limit
}

func (m *System) memberTimeToObstacle(member physics.BodyID, r *Route, limit float64) float64 {
	state, err := m.World.Body(member)
	if err != nil {
		return limit
	}
	f := &m.obstacles
	f.member = member
	f.stopsAtWalls = state.Motion == physics.Dynamic
	shape, _ := m.World.Shape(member)
	radius := m.radiusOf(member)
	offset := r.points[0].Pose.Local(state.Pose)
	for i := 1; i < len(r.points) && r.points[i-1].Into < limit; i++ {
		from, to := r.points[i-1], r.points[i]
		distance := travel(from.Pose, to.Pose, offset.Position.Len()+radius)
		if !f.meets(m.World, physics.Probe{Shape: unitBall, Pose: from.Pose.Mul(offset), Scale: radius + distance}) {
			continue
		}
		probes := geom.Clamp(math.Ceil(distance/probeSpacing), 1, maxProbes)
		for n := 0.0; n < probes; n++ {
			pose := from.Pose.Lerp(to.Pose, (n+1)/probes).Mul(offset)
			if f.meets(m.World, physics.Probe{Shape: shape, Pose: pose, Scale: state.Scale}) {
				return min(geom.Lerp(from.Into, to.Into, n/probes), limit)
			}
		}
	}
	return limit
}

// radiusOf returns the radius of a ball about a body's origin that takes the body in.
func (m *System) radiusOf(body physics.BodyID) float64 {
	shape, _ := m.World.Shape(body)
	state, _ := m.World.Body(body)
	low, high := physics.Bounds(shape)
	return geom.Mul(high.Max(low.Neg()).Len(), state.Scale)
}

// jumpWithCargo makes a body, and the cargo that was last found, jump by a rigid move.
func (m *System) jumpWithCargo(body physics.BodyID, shift geom.Pose) {
	state, _ := m.World.Body(body) // Its cargo has just been found.
	if state.Motion == physics.Dynamic {
		m.shiftBody(body, &state, shift)
	} else {
		Place(m.World, body, shift.Mul(state.Pose), Jump)
	}
	m.shiftCargo(shift)
}
