package manipulation

import (
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/codec"
)

// leastInterval is the time, in seconds, below which two waypoints count as one. Over a shorter
// time, a speed is mostly rounding.
const leastInterval = 1e-4

// A Route is the way that a body has still to go after a hand. Its waypoints are as far apart in time as
// the frames that they came from, however those arrived. So with frames on time it ends with the step
// ahead, and with late ones it is longer. [System.Pace] then keeps the body to the hand's true speed.
//
// It is not promised, and may change in any release.
type Route struct {
	// points are in order of time. The body is at time 0, and any that it has jumped past have times below 0.
	points []Waypoint
	// isBehind is true if the body has been sent only as far as sent, until the route is next extended.
	isBehind bool
	sent     geom.Pose
	// jumpsFrom is the time on the world's clock before which the body makes no jump, because it has met something.
	jumpsFrom float64
}

// End returns the time of the last waypoint, or 0 if there is none.
func (r *Route) End() float64 {
	if len(r.points) == 0 {
		return 0
	}
	return r.points[len(r.points)-1].Into
}

// lastPosition returns that of the last waypoint, or zero if there is none.
func (r *Route) lastPosition() geom.Vec3 {
	if len(r.points) == 0 {
		return geom.Vec3{}
	}
	return r.points[len(r.points)-1].Pose.Position
}

// Add extends the route to a pose, at a time no earlier than its end.
func (r *Route) Add(into float64, pose geom.Pose) {
	end := r.End()
	r.isBehind = false
	if len(r.points) > 0 && into < end+leastInterval {
		r.points = r.points[:len(r.points)-1]
	}
	r.points = append(r.points, Waypoint{Into: max(into, end), Pose: pose})
}

// Clear forgets the way still to go, as when the body has jumped to the hand.
func (r *Route) Clear() {
	r.points = r.points[:0]
	r.isBehind = false
}

// FinishStep drops the part of the route that a step of some seconds has covered.
func (r *Route) FinishStep(seconds float64) {
	r.points = slices.DeleteFunc(r.points, func(w Waypoint) bool { return w.Into <= seconds+leastInterval })
	r.delay(-seconds)
}

// outlasts reports whether the route goes on after a time.
func (r *Route) outlasts(into float64) bool { return r.End() > into+leastInterval }

// needsPacing reports whether the route is too long for some seconds, or the body has not been sent to its end.
func (r *Route) needsPacing(seconds float64) bool {
	return r.outlasts(seconds) || r.isBehind && len(r.points) > 0
}

// delay adds some seconds to the time of every waypoint.
func (r *Route) delay(seconds float64) {
	for i := range r.points {
		r.points[i].Into += seconds
	}
}

// shift moves every waypoint by a rigid move.
func (r *Route) shift(by geom.Pose) {
	for i := range r.points {
		r.points[i].Pose = by.Mul(r.points[i].Pose)
	}
}

// insert adds a waypoint before the first that is later.
func (r *Route) insert(w Waypoint) {
	at := 0
	for at < len(r.points) && r.points[at].Into < w.Into {
		at++
	}
	r.points = slices.Insert(r.points, at, w)
}

// at returns the pose at a time, which must be after the first waypoint's.
func (r *Route) at(into float64) geom.Pose {
	for i := 1; i < len(r.points); i++ {
		if from, to := &r.points[i-1], &r.points[i]; into < to.Into {
			return from.Pose.Lerp(to.Pose, (into-from.Into)/(to.Into-from.Into))
		}
	}
	return r.points[len(r.points)-1].Pose
}

// cutPauses shortens the route by up to some seconds, where a body of some radius hardly moves along it.
func (r *Route) cutPauses(seconds, radius float64) {
	const creep = 0.05 // m/s: a tracked hand that is held still is slower than this
	cut := 0.0
	for i := 1; i < len(r.points); i++ {
		from, to := &r.points[i-1], &r.points[i]
		spare := to.Into - cut - from.Into - travel(from.Pose, to.Pose, radius)/creep
		cut = min(cut+max(spare, 0), seconds)
		to.Into -= cut
	}
}

// travel returns the farthest that a point of a body of some radius moves between two poses.
func travel(from, to geom.Pose, radius float64) float64 {
	return from.Position.Dist(to.Position) + geom.Mul(from.Rotation.Angle(to.Rotation), radius)
}

// Code writes or reads the route's part of a Sim's snapshot. Version 1 has none.
func (r *Route) Code(c *codec.Coder) {
	if c.Version() == 1 {
		return
	}
	earlier := 0.0
	codec.Slice(c, &r.points, func(w *Waypoint) {
		c.Float(&w.Into)
		c.Pose(&w.Pose)
		c.Check(w.Into >= earlier, "a route goes back in time")
		earlier = w.Into
	})
	c.Float(&r.jumpsFrom)
	c.Bool(&r.isBehind)
	if r.isBehind {
		c.Pose(&r.sent)
	}
}
