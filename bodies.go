package heft

import (
	"cmp"
	"errors"
	"slices"

	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// Label is the host's own note on a body or a player. It has no effect on the simulation, and is
// not in the hash.
type Label struct {
	// Name is kept in snapshots, so that a host can find things after a restore.
	Name string
	// Data is any value of the host's. Snapshots leave it out, but a restore keeps it wherever both the
	// id and the name are unchanged. A game's mechanics see a body's Data when it is added.
	Data any
}

// BodyDef describes a new body. Start from [NewBodyDef].
type BodyDef struct {
	physics.BodyDef
	Label
	// Grabbable lets hands hold it. It must not be static. A kinematic body stays
	// as it is until it is taken, and is dynamic once it has been let go.
	Grabbable bool
	// Grab says how hands hold the body, if it is grabbable.
	Grab manipulation.Grab
	hands.Traits
	Mechanics
	// Prop, if set, gives the body actions, or lets desktop players carry it.
	Prop *interact.Prop
	// ReportContacts asks for an event whenever the body begins or ends a contact, or has an impact.
	ReportContacts bool
}

// NewBodyDef returns a dynamic body of that shape at the origin, with the defaults.
func NewBodyDef(shape physics.Shape) BodyDef { return BodyDef{BodyDef: physics.NewBodyDef(shape)} }

// body is what the Sim knows of a body beyond its physics.
type body struct {
	id             physics.BodyID
	label          Label
	traits         hands.Traits
	reportContacts bool
	flight         flight
}

// body returns the record of a body, or nil if it was not added through the Sim. The record is only
// for reading: a change must go through s.bodies.Edit, or a rollback would miss it.
func (s *state) body(id physics.BodyID) *body {
	if int(id.Index) >= len(s.bodies.Rows()) || s.bodies.Rows()[id.Index].id != id || id == (physics.BodyID{}) {
		return nil
	}
	return &s.bodies.Rows()[id.Index]
}

func (s *state) traits(id physics.BodyID) hands.Traits {
	if b := s.body(id); b != nil {
		return b.traits
	}
	return hands.Traits{}
}

// AddBody adds a body, and returns its id.
func (s *Sim) AddBody(def BodyDef) (physics.BodyID, error) {
	s.ready()
	return s.addBody(def, s.world.AddBody)
}

// AddBodyAs is [Sim.AddBody] under an id that another Sim gave out, so that a replica of that Sim
// can call its bodies by the same ids. The id's index must be free here.
func (s *Sim) AddBodyAs(id physics.BodyID, def BodyDef) (physics.BodyID, error) {
	return s.ready().addBody(def, func(def physics.BodyDef) (physics.BodyID, error) { return s.world.AddBodyAs(id, def) })
}

func (s *Sim) addBody(def BodyDef, addToWorld func(physics.BodyDef) (physics.BodyID, error)) (physics.BodyID, error) {
	if def.Grabbable && def.Motion == physics.Static {
		return physics.BodyID{}, errors.New("a static body cannot be grabbed")
	}
	if def.Grabbable && def.Sensor {
		return physics.BodyID{}, errors.New("a sensor cannot be grabbed")
	}
	if err := s.manipulation.CheckGrab(&def.Grab, cmp.Or(def.Scale, 1)); err != nil {
		return physics.BodyID{}, err
	}
	id, err := addToWorld(def.BodyDef)
	if err != nil {
		return physics.BodyID{}, err
	}
	def.Tags = slices.Clone(def.Tags)
	*s.bodies.Edit(id.Index) = body{id: id, label: def.Label, traits: def.Traits, reportContacts: def.ReportContacts}
	if err := s.addToSystems(id, &def); err != nil { // Some settings, such as a spear's tip, can be checked only on the body itself.
		_ = s.RemoveBody(id)
		return physics.BodyID{}, err
	}
	return id, nil
}

// addToSystems tells the manipulation system and every mechanic of a body that is in the world.
func (s *Sim) addToSystems(id physics.BodyID, def *BodyDef) error {
	if def.Grabbable {
		if err := s.manipulation.SetGrab(id, &def.Grab); err != nil {
			return err
		}
	}
	if inWorld, err := s.world.BodyDef(id); err == nil { // The world has filled in the material's defaults.
		def.Material, def.ExactMaterial = inWorld.Material, true
	}
	added := &mechanic.Body{ID: id, BodyDef: def.BodyDef, Tags: def.Tags, Grabbable: def.Grabbable, Data: def.Data, Settings: def.settings()}
	for i := range s.mechanics {
		if add := s.mechanics[i].Add; add != nil {
			if err := add(s.tools, added); err != nil {
				return err
			}
		}
	}
	return nil
}

// RemoveBody removes a body with its joints. Every grip on it ends with the reason target_invalid.
// Its handles, and the bodies that are docked to it or otherwise ride it, come free and fall.
func (s *Sim) RemoveBody(id physics.BodyID) error {
	s.ready()
	if _, err := s.world.Body(id); err != nil {
		return err
	}
	for i := range s.mechanics {
		if remove := s.mechanics[i].Remove; remove != nil {
			remove(s.tools, id)
		}
	}
	s.manipulation.RemoveBody(id, s.hands.Into())
	if s.body(id) != nil {
		b := s.bodies.Edit(id.Index)
		b.label = Label{}
		b.traits = hands.Traits{} // The rest is kept, to report the ends of its contacts.
	}
	return s.world.RemoveBody(id)
}

// BodyLabel returns a body's label.
func (s *Sim) BodyLabel(id physics.BodyID) Label {
	s.ready()
	b := s.body(id)
	if _, err := s.world.Body(id); b == nil || err != nil {
		return Label{}
	}
	return b.label
}

// BodyTags returns a body's tags. The list must not be changed.
func (s *Sim) BodyTags(id physics.BodyID) []string {
	s.ready()
	if _, err := s.world.Body(id); err != nil {
		return nil
	}
	return s.traits(id).Tags
}

// SetBodyLabel replaces the label of a body that was added by [Sim.AddBody].
func (s *Sim) SetBodyLabel(id physics.BodyID, label Label) error {
	s.ready()
	b := s.body(id)
	if _, err := s.world.Body(id); b == nil || err != nil {
		return physics.ErrNoBody
	}
	s.bodies.Edit(id.Index).label = label
	return nil
}

// BodyDef returns a definition that would make a body again as it is now, with the defaults filled in.
// Its lists must not be changed. A handle's settings are not part of it: see [Sim.Handle].
func (s *Sim) BodyDef(id physics.BodyID) (BodyDef, error) {
	s.ready()
	inWorld, err := s.world.BodyDef(id)
	if err != nil {
		return BodyDef{}, err
	}
	def := BodyDef{
		BodyDef: inWorld, Label: s.BodyLabel(id), Traits: s.traits(id), Mechanics: s.mechanicsOf(id),
		Prop: s.interaction.Prop(id), ReportContacts: s.reportsContacts(id),
	}
	if grab := s.Grab(id); grab != nil {
		def.Grabbable = true
		def.Grab = *grab
	}
	return def, nil
}

// BodyNamed returns the body whose label has a name. If several have it, that is the one with the lowest index.
// It looks at every body, so keep the id if you need it in every step.
func (s *Sim) BodyNamed(name string) (physics.BodyID, bool) {
	s.ready()
	for i := range s.bodies.Rows() {
		if b := &s.bodies.Rows()[i]; name != "" && s.BodyLabel(b.id).Name == name {
			return b.id, true
		}
	}
	return physics.BodyID{}, false
}
