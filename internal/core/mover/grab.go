package mover

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

func withDefaults(g manipulation.Grab) manipulation.Grab {
	g.Force, g.Torque, g.Stiffness = cmp.Or(g.Force, 400), cmp.Or(g.Torque, 20), cmp.Or(g.Stiffness, 4000)
	g.BreakDistance, g.Blend, g.Pull = cmp.Or(g.BreakDistance, 1), cmp.Or(g.Blend, 0.1), cmp.Or(g.Pull, 0.3)
	g.Points = slices.Clone(g.Points)
	return g
}

// CheckGrab returns the error that SetGrab would for a body of some scale.
func (m *Manipulator) CheckGrab(g *manipulation.Grab, scale float64) error {
	if err := g.Check(); err != nil {
		return err
	}
	if g.MostScale > 0 && (scale < g.LeastScale || scale > g.MostScale) {
		return fmt.Errorf("its scale, %v, is outside the limits of %v to %v", scale, g.LeastScale, g.MostScale)
	}
	return m.checkCustom(g.Custom)
}

func (m *Manipulator) checkCustom(name string) error {
	if name != "" && m.Holds[name] == nil {
		return fmt.Errorf("the host has supplied no hold named %q", name)
	}
	return nil
}

// SetGrab lets hands hold a body, or with nil forbids it. It must not be held now.
func (m *Manipulator) SetGrab(body physics.BodyID, g *manipulation.Grab) error {
	state, err := m.World.Body(body)
	if err != nil {
		return err
	}
	t := m.enrol(body)
	switch {
	case t.hold != nil:
		return errors.New("it is being held")
	case g == nil:
		t.grab = nil
		return nil
	case state.Motion == physics.Static:
		return errors.New("a static body cannot be grabbed")
	case t.handle != nil:
		err = t.handle.CheckGrab(g)
	}
	if err = cmp.Or(err, m.CheckGrab(g, state.Scale)); err == nil {
		t.grab = new(withDefaults(*g))
	}
	return err
}

// Grab returns how a body is held, with the defaults filled in, or nil if hands
// cannot hold it. It must not be changed.
func (m *Manipulator) Grab(body physics.BodyID) *manipulation.Grab {
	if t := m.thing(body); t != nil {
		return t.grab
	}
	return nil
}
