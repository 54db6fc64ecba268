package heft

import (
	"github.com/heftsim/heft/bow"
	"github.com/heftsim/heft/dock"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
)

// Mechanics are what a body does besides being held. The zero value has none.
type Mechanics struct {
	// Bow and Edge are for a grabbable body.
	Bow  *bow.Bow
	Edge *strike.Edge
	// Arrow makes it one, with its tip at the −Z end of its shape. That sticks, as Spear says if given.
	Arrow  bool
	Spear  *strike.Spear
	Dock   *dock.Dock
	Health *strike.Health
}

// FragmentInfix stands between a destroyed body's name and a number, in the names of its fragments.
const FragmentInfix = "-fragment-"

// Tools returns what drivers and watchers are given, for a mechanic that also acts
// between steps or in Settings.Supply. The pointer is good until the Sim is restored from a snapshot.
func (s *Sim) Tools() *mechanic.Tools { return s.tools }

// Bow returns the state of a body that is a bow.
func (s *Sim) Bow(id physics.BodyID) (bow.State, bool) { return s.bows.Bow(id) }

// Stow puts a free arrow in a quiver, which can be any body. It rides there as it
// lies now, until a hand closes at the quiver or takes the arrow itself.
func (s *Sim) Stow(arrow, quiver physics.BodyID) error {
	return s.bows.Stow(s.tools, arrow, quiver)
}

// Dock returns the state of a body's dock.
func (s *Sim) Dock(id physics.BodyID) (dock.State, bool) { return s.docks.Dock(s.tools, id) }

// DockedTo returns the body whose dock a part is in.
func (s *Sim) DockedTo(id physics.BodyID) (physics.BodyID, bool) { return dock.Support(s.tools, id) }

// Edge returns a body's edge, with the defaults filled in.
func (s *Sim) Edge(id physics.BodyID) (strike.Edge, bool) { return s.edges.Edge(id) }

// Spear returns the point of a spear or an arrow, with the defaults filled in.
func (s *Sim) Spear(id physics.BodyID) (strike.Spear, bool) { return s.spears.Spear(id) }

// StuckIn returns the body that a spear or an arrow is embedded in.
func (s *Sim) StuckIn(id physics.BodyID) (physics.BodyID, bool) { return strike.StuckIn(s.tools, id) }

// Health returns what a body has left.
func (s *Sim) Health(id physics.BodyID) (strike.Health, bool) { return s.healths.Health(id) }

// Damage takes points from a body's health, and at none destroys it at once. by is what did it, if anything.
func (s *Sim) Damage(id, by physics.BodyID, points float64) error {
	return s.healths.Damage(s.tools, id, by, points)
}

// mechanicsOf returns the settings of a body's mechanics, as they are now.
func (s *Sim) mechanicsOf(id physics.BodyID) Mechanics {
	m := Mechanics{Arrow: s.bows.IsArrow(id)}
	if state, found := s.Bow(id); found && s.Grab(id) != nil {
		m.Bow = &state.Bow
	}
	if state, found := s.Dock(id); found {
		m.Dock = &state.Dock
	}
	if edge, found := s.Edge(id); found && s.Grab(id) != nil {
		m.Edge = &edge
	}
	if spear, found := s.Spear(id); found {
		m.Spear = &spear
	}
	if health, found := s.Health(id); found {
		m.Health = &health
	}
	return m
}
