package heft

import (
	"cmp"
	"errors"
	"strconv"

	"github.com/heftsim/heft/bow"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/dock"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
)

// mechanics are the built-in ones. They get no more of the Sim than a game's own do.
type mechanics struct {
	bows    bow.System
	docks   dock.System
	edges   strike.Edges
	spears  strike.Spears
	healths strike.Healths
}

func (def *BodyDef) checkMechanics() error {
	switch {
	case (def.Bow != nil || def.Edge != nil) && !def.Grabbable:
		return errors.New("a bow or an edge works only in a hand, so the body must be grabbable")
	case def.Bow != nil && def.Arrow:
		return errors.New("a body cannot be both a bow and an arrow")
	case (def.Arrow || def.Spear != nil) && (def.Motion == physics.Static || def.Sensor):
		return errors.New("a static body or a sensor cannot be an arrow or a spear")
	}
	return nil
}

func (k *mechanics) add(world *physics.World, id physics.BodyID, def *BodyDef) (err error) {
	spear := def.Spear
	if def.Arrow {
		k.bows.AddArrow(id, def.Shape)
		spear = cmp.Or(spear, &strike.Spear{Tip: bow.ArrowTip(def.Shape)})
	}
	if spear != nil {
		err = k.spears.Add(world, id, *spear)
	}
	if def.Bow != nil {
		err = cmp.Or(err, k.bows.AddBow(id, *def.Bow))
	}
	if def.Edge != nil {
		err = cmp.Or(err, k.edges.Add(id, *def.Edge))
	}
	if def.Dock != nil {
		err = cmp.Or(err, k.docks.AddDock(id, *def.Dock))
	}
	if def.Health != nil {
		err = cmp.Or(err, k.healths.Add(id, *def.Health, &def.BodyDef))
	}
	if len(def.Tags) > 0 && def.Motion != physics.Static && !def.Sensor {
		k.docks.AddPart(id, def.Tags)
	}
	return err
}

func (k *mechanics) remove(id physics.BodyID) {
	k.bows.Remove(id)
	k.docks.Remove(id)
	k.edges.Remove(id)
	k.spears.Remove(id)
	k.healths.Remove(id)
}

func (k *mechanics) beforePhysics(m *mechanic.Tools) {
	k.bows.Steer(m)
	k.edges.BeforePhysics(m)
	k.spears.BeforePhysics(m)
	k.healths.BeforePhysics(m)
}

// afterPhysics lets a spear hand over its momentum before its target breaks, and that free a part before docks look.
func (k *mechanics) afterPhysics(m *mechanic.Tools) {
	k.edges.AfterPhysics(m)
	k.spears.AfterPhysics(m)
	k.healths.AfterPhysics(m)
	k.docks.AfterPhysics(m)
}

func (k *mechanics) code(c *codec.Coder) {
	k.bows.Code(c)
	k.docks.Code(c)
	k.edges.Code(c)
	k.spears.Code(c)
	k.healths.Code(c)
}

// supply lets a quiver, or else the host, put a body in a hand that closes.
func (s *Sim) supply(holder claim.Holder, hand geom.Pose) (physics.BodyID, bool) {
	if _, tracked := s.hands.Hand(holder); tracked {
		if arrow, found := s.bows.Supply(s.tools, hand); found {
			return arrow, true
		}
	}
	if s.hooks.Supply == nil {
		return physics.BodyID{}, false
	}
	return s.hooks.Supply(holder, hand)
}

// wreck replaces a destroyed body by its fragments, which hands can hold if they could hold it.
func (s *Sim) wreck(id physics.BodyID, fragments []physics.BodyDef) {
	name, grabbable := s.BodyLabel(id).Name, s.Grab(id) != nil
	_ = s.RemoveBody(id) // it is there
	for i := range fragments {
		def := BodyDef{BodyDef: fragments[i], Grabbable: grabbable}
		def.Name = name + FragmentInfix + strconv.Itoa(i+1)
		if piece, err := s.AddBody(def); err == nil { // a full world gets fewer
			s.pending.Add(event.Event{Time: s.Time(), Type: event.Fragmented, Body: piece, Other: id})
		}
	}
}
