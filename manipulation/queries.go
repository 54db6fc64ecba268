package manipulation

import (
	"math"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// HandOn returns the primary hand on a body, and the point that it holds: its own position, or a
// point on its ray.
func (m *System) HandOn(body physics.BodyID) (hand HandState, point geom.Vec3, held bool) {
	rec := m.record(body)
	if rec == nil || rec.hold == nil {
		return HandState{}, geom.Vec3{}, false
	}
	g := &rec.hold.grips[0]
	return g.HandState, g.Pose.Apply(g.farPoint), true
}

// IsSteady reports whether a body's path through the step ahead is a real motion, as
// mechanic.Tools.IsSteady describes.
func (m *System) IsSteady(body physics.BodyID) bool {
	const shift, cosHalfTurn = 0.01, 0.999 // m, and the cosine of half of 5°: a smaller blend counts as steady
	h, _ := m.latestHold(body)
	if h == nil {
		return true
	}
	now := m.Time(0)
	for i := range h.grips {
		g := &h.grips[i]
		from, to := &g.from.Anchor, &g.to.Anchor
		flies := g.isBlending(now) && (from.Position.Dist(to.Position) > shift || math.Abs(from.Rotation.Dot(to.Rotation)) < cosHalfTurn)
		if g.Lost || flies || g.RegainedAt > 0 && now < g.RegainedAt+SettleTime {
			return false
		}
	}
	return !h.jumped
}

// Path appends a body's path through the step ahead to dst, as mechanic.Tools.Path describes.
func (m *System) Path(dst []Waypoint, body physics.BodyID) (path []Waypoint, pivot geom.Vec3) {
	state, err := m.World.Body(body)
	if err != nil {
		return dst, geom.Vec3{}
	}
	dt := m.StepTime()
	end, _ := m.PoseAt(body, dt)
	h, hasEnded := m.latestHold(body)
	if h == nil || len(h.route.points) == 0 || h.drive != (physics.JointID{}) || m.IsHandle(body) {
		return append(dst, Waypoint{Pose: state.Pose}, Waypoint{Into: dt, Pose: end}), state.Pose.Unapply(state.Centre)
	}
	start := Waypoint{Pose: state.Pose}
	if first := h.route.points[0]; hasEnded || first.Into < 0 {
		start = first
	}
	if hasEnded && state.Pose != h.pose { // The release has moved the body, which is no motion of the hand.
		state.Pose, state.Centre = h.pose, h.centreAt(h.pose)
		end = extrapolate(&state, dt-h.route.End())
	}
	path = dst
	path = append(path, start)
	for _, w := range h.route.points {
		if w.Into >= path[len(path)-1].Into+leastInterval && w.Into <= dt-leastInterval {
			path = append(path, w)
		}
	}
	return append(path, Waypoint{Into: dt, Pose: end}), h.pose.Unapply(h.grips[0].Pose.Position)
}

// Parting returns how the last hand left a reserved body in this step, if it did.
func (m *System) Parting(body physics.BodyID) (Parting, bool) {
	for i := len(m.partings) - 1; i >= 0; i-- {
		if m.partings[i].Body == body {
			return m.partings[i], true
		}
	}
	return Parting{}, false
}

func (m *System) recordParting(body physics.BodyID, reason event.Reason, into float64) {
	hand, point, _ := m.HandOn(body)
	p := Parting{Holder: hand.Holder, Body: body, Reason: reason, Into: into, Point: point}
	if link := m.parentOf(body); link != (physics.BodyID{}) {
		p.Link, _ = m.PoseAt(link, into) // If the link is gone, the reservation is about to end.
		other, _, _ := m.HandOn(link)
		p.Lost = other.Lost
	}
	p.Lost = p.Lost || hand.Lost
	m.partings = append(m.partings, p)
}
