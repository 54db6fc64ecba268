package mechanic

import (
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// Tools are what a mechanic acts with. A Sim makes them, and they are good until it is restored
// from a snapshot.
//
// Their calls describe the step ahead, which is the one that physics takes next. A parameter named
// into is a time within that step, in seconds from its start.
type Tools struct{ system *manipulation.System }

// NewTools returns the tools that act on a system. A Sim calls it.
//
// It is not promised, and may change in any release.
func NewTools(system *manipulation.System) *Tools { return &Tools{system} }

// World returns the physics. Leave the motion of a held or reserved body to the other tools.
func (m *Tools) World() *physics.World { return m.system.World }

// Time returns the Sim's clock at a time within the step ahead.
func (m *Tools) Time(into float64) float64 { return m.system.Time(into) }

// StepTime returns the length of a step, in seconds.
func (m *Tools) StepTime() float64 { return m.system.StepTime() }

// Events returns what the step has to report so far, in the order that it was added.
// They must not be changed.
func (m *Tools) Events() []event.Event { return *m.system.Events }

// Report adds an event to the step's. Take its time from [Tools.Time]. A time that is not finite is
// replaced by Time(0).
//
// Give a type of the game's own a dot, as [event.Type.IsCustom] explains, so that scenarios can
// expect it.
func (m *Tools) Report(e event.Event) {
	if !geom.IsFinite(e.Time) {
		e.Time = m.Time(0)
	}
	m.system.Events.Add(e)
}

// Cue reports a haptic cue for a hand, about a body, at a time on the Sim's clock.
func (m *Tools) Cue(holder claim.Holder, body physics.BodyID, cue manipulation.Cue, time float64) {
	m.system.Cue(holder, body, cue, time)
}
