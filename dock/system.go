package dock

import (
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/perbody"
	"github.com/heftsim/heft/internal/stored"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// System has the docks and parts of one world. The zero value is empty and ready.
type System struct {
	sockets              perbody.Table[socket]
	parts                perbody.Table[part]
	socketLine, partLine line
	reach                float64 // the greatest distance of any dock so far

	fresh    []physics.BodyID // to be looked at, though they may not stir
	previews []fit            // by the age of their holds

	fits []fit // scratch
}

type socket struct {
	Dock
	at   geom.Vec3      // in the world, when last looked at
	last physics.BodyID // the part that it took last; the ledger says whether that is still there
}

type part struct {
	tags []string
	at   geom.Vec3
}

// AddDock gives a body a dock, in place of any that it has.
func (s *System) AddDock(support physics.BodyID, def Dock) error {
	if err := def.Check(); err != nil {
		return err
	}
	next := &socket{Dock: def.withDefaults()}
	if old := s.sockets.Get(support); old != nil {
		next.at, next.last = old.at, old.last
	} else {
		s.socketLine.add(markAt(support, next.at))
	}
	s.sockets.Set(support, next)
	s.reach, s.fresh = max(s.reach, next.Distance), append(s.fresh, support)
	return nil
}

// AddPart lets docks take a body by its tags, which must not be changed.
func (s *System) AddPart(body physics.BodyID, tags []string) {
	if old := s.parts.Get(body); old != nil {
		old.tags = tags
	} else {
		s.parts.Set(body, &part{tags: tags})
		s.partLine.add(markAt(body, geom.Vec3{}))
	}
	s.fresh = append(s.fresh, body)
}

// Remove forgets a body.
func (s *System) Remove(body physics.BodyID) {
	if d := s.sockets.Get(body); d != nil {
		s.socketLine.remove(markAt(body, d.at))
		s.sockets.Delete(body)
	}
	if p := s.parts.Get(body); p != nil {
		s.partLine.remove(markAt(body, p.at))
		s.parts.Delete(body)
	}
}

// Dock returns the state of a body's dock.
func (s *System) Dock(m *manipulation.Manipulator, support physics.BodyID) (State, bool) {
	d := s.sockets.Get(support)
	if d == nil {
		return State{}, false
	}
	state := State{Dock: d.Dock}
	if d.isTaken(m, support) {
		state.Part = d.last
	}
	if at := slices.IndexFunc(s.previews, func(f fit) bool { return f.support == support }); at >= 0 {
		state.Preview = s.previews[at].part
	}
	return state, true
}

func (d *socket) isTaken(m *manipulation.Manipulator, support physics.BodyID) bool {
	link, _ := Support(m.Ledger, d.last)
	return link == support
}

// Code writes or reads the system's part of a Sim's snapshot.
func (s *System) Code(c *codec.Coder) {
	s.sockets.Code(c, func(body physics.BodyID, d *socket) {
		c.Pose(&d.Pose)
		c.Vec(&d.at)
		c.Float(&d.Distance, &d.Angle, &d.Blend)
		codec.Slice(c, &d.Accepts, c.Text)
		stored.ID(c, &d.last)
		if c.Fail(d.Check()); c.Reading() {
			s.socketLine.add(markAt(body, d.at))
		}
	})
	s.parts.Code(c, func(body physics.BodyID, p *part) {
		codec.Slice(c, &p.tags, c.Text)
		if c.Vec(&p.at); c.Reading() {
			s.partLine.add(markAt(body, p.at))
		}
	})
	c.Float(&s.reach)
	c.Check(0 <= s.reach && s.reach <= MaxDistance, "the docks' reach is out of range")
	codec.Slice(c, &s.fresh, func(body *physics.BodyID) { stored.ID(c, body) })
	codec.Slice(c, &s.previews, func(f *fit) {
		stored.ID(c, &f.part)
		stored.ID(c, &f.support)
	})
}
