package bow

import (
	"errors"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// System nocks, draws and shoots the arrows of one world, steers their flight, and keeps them in
// quivers. The zero value is empty and ready.
//
// It is not promised, and may change in any release.
type System struct {
	bows     mechanic.Table[Bow]
	arrows   mechanic.Table[Arrow]
	nocks    []nock          // oldest first
	supplied []suppliedArrow // in the step ahead
}

// Arrow is the setting that makes a body an arrow. It lies along its Z axis, with its tip at −Z.
//
// It is not promised, and may change in any release.
type Arrow struct {
	tip, tail float64 // the Z of its two ends, at scale 1
}

// NewArrow returns the setting for an arrow of some shape.
func NewArrow(shape physics.Shape) *Arrow {
	return &Arrow{tip: -physics.Support(shape, geom.V(0, 0, -1)), tail: physics.Support(shape, geom.V(0, 0, 1))}
}

// Tip returns the arrow's tip, in its own frame at scale 1.
func (a *Arrow) Tip() geom.Vec3 { return geom.V(0, 0, a.tip) }

// Mechanic returns the system's hooks.
func (s *System) Mechanic() mechanic.Mechanic {
	return mechanic.Mechanic{Add: s.add, Remove: s.remove, Supply: s.supply, Drive: s.drive, BeforePhysics: s.steerArrows, Code: s.code}
}

// add makes a body a bow or an arrow, if its settings say so.
func (s *System) add(_ *mechanic.Tools, body *mechanic.Body) error {
	def := mechanic.SettingsOf[Bow](body)
	ends := mechanic.SettingsOf[Arrow](body)
	switch {
	case def != nil && ends != nil:
		return errors.New("a body cannot be both a bow and an arrow")
	case ends != nil:
		s.arrows.Set(body.ID, ends)
	case def != nil && !body.Grabbable:
		return errors.New("a bow works only in a hand, so the body must be grabbable")
	case def != nil:
		if err := def.Check(); err != nil {
			return err
		}
		s.bows.Set(body.ID, new(withDefaults(*def)))
	}
	return nil
}

// remove forgets a body.
func (s *System) remove(_ *mechanic.Tools, body physics.BodyID) {
	s.bows.Delete(body)
	s.arrows.Delete(body)
}

// Bow returns the state of a body that is a bow.
func (s *System) Bow(body physics.BodyID) (State, bool) {
	b := s.bows.Get(body)
	if b == nil {
		return State{}, false
	}
	if n := s.nockOn(body); n != nil {
		return State{Bow: *b, Arrow: n.arrow, Drawn: n.drawn, String: n.stringPoint}, true
	}
	return State{Bow: *b, String: geom.V(0, 0, b.Brace)}, true
}

// drive nocks, draws and shoots.
func (s *System) drive(m *mechanic.Tools) {
	s.restowRefused(m)
	kept := s.nocks[:0]
	for i := range s.nocks {
		if s.updateDraw(m, &s.nocks[i]) {
			kept = append(kept, s.nocks[i])
		}
	}
	s.nocks = kept
	s.nockArrows(m)
}

// code writes or reads the system's part of a Sim's snapshot.
func (s *System) code(c *mechanic.Coder) {
	s.bows.Code(c, func(_ physics.BodyID, b *Bow) {
		c.Float(&b.Brace, &b.Draw, &b.Speed)
		c.Fail(b.Check())
	})
	s.arrows.Code(c, func(_ physics.BodyID, a *Arrow) { c.Float(&a.tip, &a.tail) })
	mechanic.CodeSlice(c, &s.nocks, func(n *nock) {
		mechanic.CodeID(c, &n.bow)
		mechanic.CodeID(c, &n.arrow)
		c.Float(&n.drawn, &n.cued)
		c.Vec(&n.stringPoint)
	})
}

// IsArrow reports whether a body is an arrow.
func (s *System) IsArrow(body physics.BodyID) bool { return s.arrows.Get(body) != nil }
