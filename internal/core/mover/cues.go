package mover

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

var click = manipulation.Cue{Reason: event.CueDetent, Strength: 0.4, Duration: 0.015}

// knock is the cue for an impact. It is at its strongest from 5 m/s.
func knock(speed float64) manipulation.Cue {
	return manipulation.Cue{Reason: event.CueImpact, Strength: geom.Clamp(speed/5, 0.1, 1), Duration: 0.05}
}

// Cue reports a cue for a hand, about a body, at a time on the world's clock.
func (m *Manipulator) Cue(holder claim.Holder, body physics.BodyID, cue manipulation.Cue, time float64) {
	m.Events.Add(event.Event{
		Time: time, Type: event.Haptic, Player: holder.Player, Hand: holder.Hand, Body: body,
		Reason: cue.Reason, Strength: cue.Strength, Duration: cue.Duration,
	})
}

func (m *Manipulator) cueHolders(body physics.BodyID, cue manipulation.Cue, time float64) {
	if t := m.thing(body); t != nil && t.hold != nil {
		for i := range t.hold.grasps {
			m.Cue(t.hold.grasps[i].Holder, body, cue, time)
		}
	}
}

// feelImpacts passes the last step's impacts on to the hands that hold either body.
func (m *Manipulator) feelImpacts() {
	if len(m.holds) == 0 {
		return
	}
	start, touches := m.Time(-m.StepTime()), m.World.Events()
	for i := range touches {
		if e := &touches[i]; e.Kind == physics.Impact {
			m.cueHolders(e.A, knock(e.Speed), start+e.Time)
			m.cueHolders(e.B, knock(e.Speed), start+e.Time)
		}
	}
}

// noteRefuge remembers where a direct hold was last clear. Physics reports no
// impact of such a body on a wall, so its hands are told here.
func (m *Manipulator) noteRefuge(h *hold, grab *manipulation.Grab) {
	if grab.Physical || h.hasRefuge && !h.inWall && h.refuge == h.pose && h.refugeScale == h.scale {
		return
	}
	buried := m.walls.bury(h.body)
	if buried && !h.inWall {
		if state, _ := m.World.Body(h.body); state.Velocity.Len() >= physics.ImpactSpeed {
			m.cueHolders(h.body, knock(state.Velocity.Len()), m.Time(0))
		}
	}
	if h.inWall = buried; !buried && m.walls.isOnThisSide(h, h.pose) {
		h.refuge, h.refugeScale, h.hasRefuge = h.pose, h.scale, true
	}
}
