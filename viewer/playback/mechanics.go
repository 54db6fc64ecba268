package playback

import (
	"fmt"

	"github.com/heftsim/heft/bow"
	"github.com/heftsim/heft/dock"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/strike"
)

// Mechanics are a body's at a moment. Each is there only if its flag says so.
type Mechanics struct {
	Bow                                         bow.State
	Dock                                        dock.State
	Edge                                        strike.Edge
	Spear                                       strike.Spear
	Health                                      strike.Health
	IsBow, IsDock, IsEdge, IsSpear, IsBreakable bool
}

// Mechanics returns those of one of the moment's bodies.
func (c *Cursor) Mechanics(b *Body) (m Mechanics) {
	if b.seen != nil {
		m.Health.Points, m.IsBreakable = b.seen.health, b.seen.traits.FullHealth > 0
		return m
	}
	sim := c.rerun.Sim()
	m.Bow, m.IsBow = sim.Bow(b.ID)
	m.Dock, m.IsDock = sim.Dock(b.ID)
	m.Edge, m.IsEdge = sim.Edge(b.ID)
	m.Spear, m.IsSpear = sim.Spear(b.ID)
	m.Health, m.IsBreakable = sim.Health(b.ID)
	return m
}

// Riding says how a body rides another, as in "docked to rack", or is "".
func (c *Cursor) Riding(b *Body) string {
	if b.seen != nil && b.seen.dockedTo != "" {
		return "docked to " + b.seen.dockedTo
	} else if b.seen != nil {
		return ""
	}
	r, _ := c.rerun.Sim().Reservation(b.ID)
	words, known := map[string]string{"bow": "nocked on ", "dock": "docked to ", "spear": "stuck in ", "quiver": "in "}[r.Driver]
	if !known {
		return ""
	}
	return words + c.rerun.Sim().BodyLabel(r.Link).Name
}

// Blow is a strike, or a tip that went in.
type Blow struct {
	Time, Speed      float64
	Position, Normal geom.Vec3
}

func (r *Record) noteBlow(e *scenarios.Event) {
	if e.Type == event.Struck || e.Type == event.Embedded {
		r.Blows = append(r.Blows, Blow{e.Time, *e.Speed, geom.Vec3FromArray(*e.Position), geom.Vec3FromArray(*e.Normal)})
	}
}

// describeMechanic words an event of a bow, dock, edge, spear or health, and reports whether it is one.
func describeMechanic(entry *Entry, e *scenarios.Event) bool {
	switch e.Type {
	case event.Nocked:
		entry.Detail, entry.Tone = "on "+e.Bow, Granted
	case event.Unnocked:
		entry.Detail, entry.Tone = "from "+e.Bow+", without a shot", Warning
	case event.Shot:
		entry.Detail, entry.Tone = fmt.Sprintf("%.2f m/s, %.0f%% draw", *e.Speed, 100**e.Draw), Thrown
		entry.Request, entry.Answer = "release "+e.Body, "shot at "+entry.Detail
	case event.Docked:
		entry.Detail, entry.Tone = "to "+e.Dock, Granted
	case event.Undocked:
		entry.Detail = "from " + e.Dock
	case event.PreviewStarted:
		entry.Title, entry.IsMarked = e.Body+" fits "+e.Dock, false
	case event.Struck:
		entry.Title, entry.Detail, entry.Tone = e.Body+" struck "+e.Other, fmt.Sprintf("%.2f m/s", *e.Speed), Thrown
	case event.Embedded:
		entry.Title, entry.Detail, entry.Tone = e.Body+" stuck in "+e.Other, fmt.Sprintf("%.2f m/s", *e.Speed), Landed
	case event.Damaged:
		entry.Detail, entry.IsMarked = fmt.Sprintf("by %.3g, leaving %.3g", *e.Damage, *e.Health), false
	case event.Destroyed:
		entry.Detail, entry.Tone = "by "+e.Other, Warning
	default:
		return false
	}
	return true
}
