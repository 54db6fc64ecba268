package heft

import (
	"strconv"

	"github.com/heftsim/heft/bow"
	"github.com/heftsim/heft/dock"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
)

// This is the only file of the Sim that knows the built-in mechanics by name.

// Mechanics are what a body does besides being held. The zero value has none.
type Mechanics struct {
	// Bow and Edge need a grabbable body.
	Bow  *bow.Bow
	Edge *strike.Edge
	// Arrow makes the body an arrow, whose tip is the −Z end of its shape. The tip sticks, as Spear says if that is given.
	Arrow  bool
	Spear  *strike.Spear
	Dock   *dock.Dock
	Health *strike.Health
}

// builtIns has the state of the built-in mechanics.
type builtIns struct {
	bows    bow.System
	docks   dock.System
	edges   strike.Edges
	spears  strike.Spears
	healths strike.Healths
}

// builtInMechanics is the one ordered list of them. Their hooks are called in this order, and their
// states lie in snapshots in this order. Spears come before healths so that a spear hands over its
// momentum before its target breaks.
func (s *Sim) builtInMechanics(in *state) []mechanic.Mechanic {
	return []mechanic.Mechanic{
		in.interaction.Mechanic(),
		in.bows.Mechanic(),
		in.docks.Mechanic(),
		in.edges.Mechanic(),
		in.spears.Mechanic(),
		in.healths.Mechanic(&in.edges, s.destroy),
	}
}

// settings returns what a definition says to the mechanics, which each find their own by its type.
func (def *BodyDef) settings() []any {
	settings := []any{def.Prop, def.Bow, def.Edge, def.Spear, def.Dock, def.Health}
	if def.Arrow {
		arrow := bow.NewArrow(def.Shape)
		settings = append(settings, arrow, &strike.Spear{Tip: arrow.Tip()})
	}
	return settings
}

// Bow returns the state of a body that is a bow.
func (s *Sim) Bow(id physics.BodyID) (bow.State, bool) { return s.ready().bows.Bow(id) }

// Stow puts a free arrow in a quiver, which can be any body. The arrow rides there as it lies now,
// until a hand closes at the quiver or grabs the arrow itself.
func (s *Sim) Stow(arrow, quiver physics.BodyID) error {
	s.ready()
	return s.bows.Stow(s.tools, arrow, quiver)
}

// Dock returns the state of a body's dock.
func (s *Sim) Dock(id physics.BodyID) (dock.State, bool) {
	s.ready()
	return s.docks.Dock(s.tools, id)
}

// DockedTo returns the body in whose dock a part sits.
func (s *Sim) DockedTo(id physics.BodyID) (physics.BodyID, bool) {
	return dock.Support(s.ready().tools, id)
}

// Edge returns a body's edge, with the defaults filled in.
func (s *Sim) Edge(id physics.BodyID) (strike.Edge, bool) { return s.ready().edges.Edge(id) }

// Spear returns the point of a spear or an arrow, with the defaults filled in.
func (s *Sim) Spear(id physics.BodyID) (strike.Spear, bool) { return s.ready().spears.Spear(id) }

// StuckIn returns the body that a spear or an arrow is embedded in.
func (s *Sim) StuckIn(id physics.BodyID) (physics.BodyID, bool) {
	return strike.StuckIn(s.ready().tools, id)
}

// Health returns a body's health, with the points that it has left.
func (s *Sim) Health(id physics.BodyID) (strike.Health, bool) { return s.ready().healths.Health(id) }

// Damage takes points from a body's health, and destroys the body at once if none are left. The
// body by, which may be zero, is named as the cause in the events.
func (s *Sim) Damage(id, by physics.BodyID, points float64) error {
	s.ready()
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

// FragmentInfix stands between a destroyed body's name and a number, in the names of its fragments.
const FragmentInfix = "-fragment-"

// destroy replaces a body by its fragments, which hands can hold if they could hold it.
func (s *Sim) destroy(id physics.BodyID, fragments []physics.BodyDef) {
	name := s.BodyLabel(id).Name
	grabbable := s.Grab(id) != nil
	_ = s.RemoveBody(id) // It has just been damaged, so it is there.
	for i := range fragments {
		def := BodyDef{BodyDef: fragments[i], Grabbable: grabbable}
		def.Name = name + FragmentInfix + strconv.Itoa(i+1)
		if piece, err := s.AddBody(def); err == nil { // A full world gets fewer fragments.
			s.pending.Add(event.Event{Time: s.Time(), Type: event.Fragmented, Body: piece, Other: id})
		}
	}
}
