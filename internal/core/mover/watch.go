package mover

import (
	"math"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// HandOn returns the primary hand on a body, and the point that it holds: its
// own position, or one on its ray.
func (m *Manipulator) HandOn(body physics.BodyID) (hand Hand, point geom.Vec3, held bool) {
	t := m.thing(body)
	if t == nil || t.hold == nil {
		return Hand{}, geom.Vec3{}, false
	}
	g := &t.hold.grasps[0]
	return g.Hand, g.Pose.Apply(g.ray), true
}

// IsSteady reports whether a body's way through the step ahead is a true motion.
// It is not if a hand on it has jumped, is lost or has just come back, or while it flies to a grip.
func (m *Manipulator) IsSteady(body physics.BodyID) bool {
	const shift, cosHalfTurn = 0.01, 0.999 // m, and 5°: a smaller blend is no swing
	t, now := m.thing(body), m.Time(0)
	if t == nil || t.hold == nil {
		return true
	}
	for i := range t.hold.grasps {
		g := &t.hold.grasps[i]
		from, to := &g.from.Anchor, &g.to.Anchor
		flies := g.isBlending(now) && (from.Position.Dist(to.Position) > shift || math.Abs(from.Rotation.Dot(to.Rotation)) < cosHalfTurn)
		if g.Lost || flies || g.BackAt > 0 && now < g.BackAt+manipulation.SettleTime {
			return false
		}
	}
	return !t.hold.jumped
}

// Path appends a body's way through the step ahead to dst, from start to end. In a
// direct hold it has every frame of the hands. Between waypoints the body turns
// evenly about pivot, a point in its own frame that goes straight.
func (m *Manipulator) Path(dst []manipulation.Waypoint, body physics.BodyID) (path []manipulation.Waypoint, pivot geom.Vec3) {
	state, err := m.World.Body(body)
	if err != nil {
		return dst, geom.Vec3{}
	}
	dt, t := m.StepTime(), m.thing(body)
	path, pivot = dst, state.Pose.Unapply(state.Centre)
	path = append(path, manipulation.Waypoint{Into: 0, Pose: state.Pose})
	if t != nil && t.hold != nil && len(t.hold.trail) > 0 {
		h, least := t.hold, dt/100 // over less time, a speed is mostly rounding
		pivot = h.pose.Unapply(h.grasps[0].Pose.Position)
		// Hands that waited for a frame catch up at once, so their times tell nothing.
		timely := h.trail[len(h.trail)-1].Into >= dt-least
		for _, w := range h.trail {
			if timely && w.Into >= path[len(path)-1].Into+least && w.Into <= dt-least {
				path = append(path, w)
			}
		}
	}
	end, _ := m.PoseAt(body, dt)
	return append(path, manipulation.Waypoint{Into: dt, Pose: end}), pivot
}

// Parting returns how the last hand left a reserved body in this step, if it did.
func (m *Manipulator) Parting(body physics.BodyID) (manipulation.Parting, bool) {
	for i := len(m.partings) - 1; i >= 0; i-- {
		if m.partings[i].Body == body {
			return m.partings[i], true
		}
	}
	return manipulation.Parting{}, false
}

func (m *Manipulator) noteParting(body physics.BodyID, reason event.Reason, into float64) {
	hand, point, _ := m.HandOn(body)
	p := manipulation.Parting{Holder: hand.Holder, Body: body, Reason: reason, Into: into, Point: point}
	if link := m.carrier(body); link != (physics.BodyID{}) {
		p.Link, _ = m.PoseAt(link, into) // if it is gone, so is the reservation soon
		other, _, _ := m.HandOn(link)
		p.Lost = other.Lost
	}
	p.Lost = p.Lost || hand.Lost
	m.partings = append(m.partings, p)
}
