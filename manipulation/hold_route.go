package manipulation

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// This file keeps a hold's [Route] in step with its hands, from the grab to the end of the step in which it is let go.

// extendRoute adds the hold's pose to its route, at the time that its hands have reached.
func (h *hold) extendRoute() { h.route.Add(h.reached(), h.pose) }

// reached returns the latest time on the route that any of the hands has reached.
func (h *hold) reached() (into float64) {
	for i := range h.grips {
		into = max(into, h.grips[i].reached)
	}
	return into
}

// restartRoute is for a body that is at the hold's pose at a time within the step ahead.
func (h *hold) restartRoute(into float64) {
	h.route.Clear()
	h.setReached(into)
}

func (h *hold) setReached(into float64) {
	for i := range h.grips {
		h.grips[i].reached = into
	}
}

// frameTime returns the time of the newest frame of any of the hands.
func (h *hold) frameTime() float64 {
	newest := math.Inf(-1)
	for i := range h.grips {
		newest = max(newest, h.grips[i].FrameTime)
	}
	return newest
}

// sentPose returns where the body, or its drive, is sent in a step. That is the hold's pose unless it is behind its hands.
func (h *hold) sentPose() geom.Pose {
	if h.route.isBehind {
		return h.route.sent
	}
	return h.pose
}

// finishStep readies a hold for the next step.
func (m *System) finishStep(h *hold) {
	m.noteWait(h)
	h.route.FinishStep(m.StepTime())
	h.setReached(h.route.End())
	h.followed, h.jumped = false, false
}

// isLate reports whether the hands on a body have brought more motion than fits into the step ahead.
func (m *System) isLate(body physics.BodyID) bool {
	rec := m.record(body)
	return rec != nil && rec.hold != nil && rec.hold.reached() > m.StepTime()+leastInterval
}

// finishRoute comes before the last hand leaves a body, at a time within the step ahead. A physically held body
// catches up first. The route of a direct hold is kept for [System.Path], and is made to end at that time.
func (m *System) finishRoute(rec *record, into float64) {
	h := rec.hold
	if rec.handle != nil {
		return
	}
	if rec.isPhysical() {
		m.paceDrive(rec, into)
		h.route.Clear()
	} else if state, err := m.World.Body(h.body); err == nil && len(h.route.points) > 0 {
		h.route.insert(Waypoint{Pose: state.Pose})
		h.route.delay(min(into-h.route.End(), 0))
	}
}

// retire disposes of a hold that has ended. One that hands have moved in the step ahead is kept until the end of that step.
func (m *System) retire(h *hold) {
	if h.followed {
		m.ended = append(m.ended, h)
	} else {
		m.holdPool = append(m.holdPool, h)
	}
}

// latestHold returns the hold that a body has, or else the last that it has had in the step ahead, or nil.
func (m *System) latestHold(body physics.BodyID) (h *hold, hasEnded bool) {
	if rec := m.record(body); rec != nil && rec.hold != nil {
		return rec.hold, false
	}
	for _, ended := range m.ended {
		if ended.body == body {
			h = ended
		}
	}
	return h, h != nil
}
