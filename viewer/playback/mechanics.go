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

// Mechanics is the state of a body's built-in mechanics at a moment. Each field is valid only if its flag is set.
type Mechanics struct {
	Bow                                         bow.State
	Dock                                        dock.State
	Edge                                        strike.Edge
	Spear                                       strike.Spear
	Health                                      strike.Health
	IsBow, IsDock, IsEdge, IsSpear, IsBreakable bool
}

// Mechanics returns the state of the mechanics of one of the moment's bodies.
func (c *Cursor) Mechanics(b *Body) (m Mechanics) {
	if b.observed != nil {
		m.Health.Points = b.observed.health
		m.IsBreakable = b.observed.properties.FullHealth > 0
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

// Attachment says what a body is attached to, as in "docked to rack". It returns "" for a free body.
func (c *Cursor) Attachment(b *Body) string {
	if b.observed != nil && b.observed.dockedTo != "" {
		return "docked to " + b.observed.dockedTo
	} else if b.observed != nil {
		return ""
	}
	r, _ := c.rerun.Sim().Reservation(b.ID)
	words, known := map[string]string{"bow": "nocked on ", "dock": "docked to ", "spear": "stuck in ", "quiver": "in "}[r.Driver]
	if !known {
		return ""
	}
	return words + c.rerun.Sim().BodyLabel(r.Link).Name
}

// Strike is a blow of an edge, or the entry of a spear's tip.
type Strike struct {
	Time, Speed      float64
	Position, Normal geom.Vec3
}

func (h *History) noteStrike(e *scenarios.Event) {
	if e.Type == event.Struck || e.Type == event.Embedded {
		h.Strikes = append(h.Strikes, Strike{e.Time, *e.Speed, geom.Vec3FromArray(*e.Position), geom.Vec3FromArray(*e.Normal)})
	}
}

// describeMechanic fills in the entry for an event of a bow, a dock, an edge, a spear or health. It returns false for
// any other event.
func describeMechanic(entry *Entry, e *scenarios.Event) bool {
	switch e.Type {
	case event.Nocked:
		entry.Detail, entry.Category = "on "+e.Bow, Granted
	case event.Unnocked:
		entry.Detail, entry.Category = "from "+e.Bow+", without a shot", Warning
	case event.Shot:
		entry.Detail = fmt.Sprintf("%.2f m/s, %.0f%% draw", *e.Speed, 100**e.Draw)
		entry.Category = Thrown
		entry.Request, entry.Answer = "release "+e.Body, "shot at "+entry.Detail
	case event.Docked:
		entry.Detail, entry.Category = "to "+e.Dock, Granted
	case event.Undocked:
		entry.Detail = "from " + e.Dock
	case event.PreviewStarted:
		entry.Title, entry.IsMarked = e.Body+" fits "+e.Dock, false
	case event.Struck:
		entry.Title = e.Body + " struck " + e.Other
		entry.Detail = fmt.Sprintf("%.2f m/s", *e.Speed)
		entry.Category = Thrown
	case event.Embedded:
		entry.Title = e.Body + " stuck in " + e.Other
		entry.Detail = fmt.Sprintf("%.2f m/s", *e.Speed)
		entry.Category = Landed
	case event.Damaged:
		entry.Detail = fmt.Sprintf("by %.3g, leaving %.3g", *e.Damage, *e.Health)
		entry.IsMarked = false
	case event.Destroyed:
		entry.Detail, entry.Category = "by "+e.Other, Warning
	default:
		return false
	}
	return true
}
