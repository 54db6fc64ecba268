package manipulation

import (
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// The route of a held handle is not in space. The x and y of a waypoint are how far the hands have moved
// its two values from those that it was last sent to.

// extendHandleRoute notes that the hands have moved a handle's course on from some values. If that was a jump
// of tracking, it is given the time of a slow motion.
func (m *System) extendHandleRoute(rec *record, from [2]float64, how Move) {
	const easing = 0.3 // m/s
	h, r := rec.handle, &rec.hold.route
	to := [2]float64{h.course[0].Value, h.course[1].Value}
	into := rec.hold.reached()
	if how == Jump {
		into += travel(h.poseOn(h.mount, from), h.poseOn(h.mount, to), m.radiusOf(h.body)) / easing
		rec.hold.setReached(into)
	}
	r.Add(into, geom.At(r.lastPosition().Add(geom.V(to[0]-from[0], to[1]-from[1], 0))))
}

// paceHandle returns the values that a held handle is to have after the step ahead, and how far its hands move those in that step.
func (m *System) paceHandle(rec *record) (goal, moved [2]float64) {
	r, dt := &rec.hold.route, m.StepTime()
	goal = rec.handle.goal()
	whole := r.lastPosition()
	if !m.isHandlePaced(rec) {
		r.Clear()
		// The route lacks what came before a change of hands in this step, but has what was left from the last.
		moved = rec.handle.dragged
		if whole.Len() > geom.V(moved[0], moved[1], 0).Len() {
			moved = [2]float64{whole.X, whole.Y}
		}
		return goal, moved
	}
	r.insert(Waypoint{Pose: noShift})
	r.cutPauses(r.End()-dt, 0)
	step := r.at(dt).Position
	r.shift(geom.At(step.Neg()))
	left := whole.Sub(step)
	return [2]float64{goal[0] - left.X, goal[1] - left.Y}, [2]float64{step.X, step.Y}
}

// isHandlePaced reports whether a held handle has more than a step's way to go, and could hit something on it.
// With nothing near, it goes the whole way at once.
func (m *System) isHandlePaced(rec *record) bool {
	if !rec.hold.route.outlasts(m.StepTime()) {
		return false
	}
	h := rec.handle
	from, to := h.poseOn(h.mount, h.values), h.poseOn(h.mount, h.goal())
	probe := m.boundingProbe(h.body, travel(from, to, m.radiusOf(h.body))+cargoReach)
	m.cargo.near, _ = m.World.Overlap(m.cargo.near[:0], probe, physics.Filter{SkipStatic: true}) // An invalid probe finds nothing.
	return slices.ContainsFunc(m.cargo.near, func(other physics.BodyID) bool { return m.World.Collides(h.body, other) })
}
