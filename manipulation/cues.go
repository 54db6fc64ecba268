package manipulation

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

var detentCue = Cue{Reason: event.CueDetent, Strength: 0.4, Duration: 0.015}

// impactCue returns the cue for an impact at a speed. It is at its strongest from 5 m/s.
func impactCue(speed float64) Cue {
	return Cue{Reason: event.CueImpact, Strength: geom.Clamp(speed/5, 0.1, 1), Duration: 0.05}
}

// Cue reports a cue for a hand, about a body, at a time on the world's clock.
func (m *System) Cue(holder claim.Holder, body physics.BodyID, cue Cue, time float64) {
	m.Events.Add(event.Event{
		Time: time, Type: event.Haptic, Player: holder.Player, Hand: holder.Hand, Body: body,
		Reason: cue.Reason, Strength: cue.Strength, Duration: cue.Duration,
	})
}

// cueHolders cues the hands that hold a body, or the piece that it is part of.
func (m *System) cueHolders(body physics.BodyID, cue Cue, time float64) {
	body = m.PieceRoot(body)
	if rec := m.record(body); rec != nil && rec.hold != nil {
		for i := range rec.hold.grips {
			m.Cue(rec.hold.grips[i].Holder, body, cue, time)
		}
	}
}

// cueImpacts passes the last step's impacts on to the hands that hold either body.
func (m *System) cueImpacts() {
	if len(m.holds) == 0 {
		return
	}
	start := m.Time(-m.StepTime())
	contacts := m.World.Events()
	for i := range contacts {
		if e := &contacts[i]; e.Kind == physics.Impact {
			m.cueHolders(e.A, impactCue(e.Speed), start+e.Time)
			m.cueHolders(e.B, impactCue(e.Speed), start+e.Time)
		}
	}
}

// updateClearPose remembers the last pose at which a direct hold was clear of walls. Physics
// reports no impact between a kinematic body and a wall, so it also cues the hands when the body
// enters one.
func (m *System) updateClearPose(rec *record) {
	h := rec.hold
	if rec.isPhysical() || h.route.isBehind || h.hasClearPose && !h.inWall && h.clearPose == h.pose && h.clearScale == h.scale {
		return
	}
	penetrating := m.walls.isPenetrating(h.body, h.pose)
	if penetrating && !h.inWall {
		if state, _ := m.World.Body(h.body); state.Velocity.Len() >= physics.ImpactSpeed {
			m.cueHolders(h.body, impactCue(state.Velocity.Len()), m.Time(0))
		}
	}
	h.inWall = penetrating
	if !penetrating && m.walls.isOnPlayersSide(h, h.pose) {
		h.clearPose = h.pose
		h.clearScale = h.scale
		h.hasClearPose = true
	}
}
