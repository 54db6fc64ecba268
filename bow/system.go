package bow

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// System nocks, draws and shoots the arrows of one world, steers their flight, and keeps them in
// quivers. The zero value is empty and ready.
//
// It is not promised, and may change in any release.
type System struct {
	bows     mechanic.Table[Bow]
	arrows   mechanic.Table[arrow]
	nocks    []nock          // oldest first
	supplied []suppliedArrow // in the step ahead
}

// arrow has the ends of a shape on its Z axis, at scale 1.
type arrow struct{ tip, tail float64 }

// AddBow makes a body a bow.
func (s *System) AddBow(body physics.BodyID, def Bow) error {
	err := def.Check()
	if err == nil {
		s.bows.Set(body, new(withDefaults(def)))
	}
	return err
}

// ArrowTip returns the tip of an arrow of some shape, in the arrow's frame.
//
// It is not promised, and may change in any release.
func ArrowTip(shape physics.Shape) geom.Vec3 {
	return geom.V(0, 0, -physics.Support(shape, geom.V(0, 0, -1)))
}

// AddArrow makes a body of some shape an arrow. It lies along its Z, with its tip at −Z.
func (s *System) AddArrow(body physics.BodyID, shape physics.Shape) {
	s.arrows.Set(body, &arrow{ArrowTip(shape).Z, physics.Support(shape, geom.V(0, 0, 1))})
}

// Remove forgets a body.
func (s *System) Remove(body physics.BodyID) {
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

// Drive nocks, draws and shoots.
func (s *System) Drive(m *mechanic.Tools) {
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

// Code writes or reads the system's part of a Sim's snapshot.
func (s *System) Code(c *codec.Coder) {
	s.bows.Code(c, func(_ physics.BodyID, b *Bow) {
		c.Float(&b.Brace, &b.Draw, &b.Speed)
		c.Fail(b.Check())
	})
	s.arrows.Code(c, func(_ physics.BodyID, a *arrow) { c.Float(&a.tip, &a.tail) })
	codec.Slice(c, &s.nocks, func(n *nock) {
		stored.ID(c, &n.bow)
		stored.ID(c, &n.arrow)
		c.Float(&n.drawn, &n.cued)
		c.Vec(&n.stringPoint)
	})
}

// IsArrow reports whether a body is one.
func (s *System) IsArrow(body physics.BodyID) bool { return s.arrows.Get(body) != nil }
