package docks

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/dock"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/internal/perbody"
	"github.com/heftsim/heft/mechanic"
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
	dock.Dock
	at   geom.Vec3      // in the world, when last looked at
	last physics.BodyID // the part that it took last; the ledger says whether that is still there
}

type part struct {
	tags []string
	at   geom.Vec3
}

// AddDock gives a body a dock, in place of any that it has.
func (s *System) AddDock(support physics.BodyID, def dock.Dock) error {
	if err := def.Check(); err != nil {
		return err
	}
	next := &socket{Dock: withDefaults(def)}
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
func (s *System) Dock(m *mechanic.Tools, support physics.BodyID) (dock.State, bool) {
	d := s.sockets.Get(support)
	if d == nil {
		return dock.State{}, false
	}
	state := dock.State{Dock: d.Dock}
	if d.isTaken(m, support) {
		state.Part = d.last
	}
	if at := slices.IndexFunc(s.previews, func(f fit) bool { return f.support == support }); at >= 0 {
		state.Preview = s.previews[at].part
	}
	return state, true
}

func (d *socket) isTaken(m *mechanic.Tools, support physics.BodyID) bool {
	link, _ := Support(m, d.last)
	return link == support
}

// Code writes or reads the system's part of a Sim's snapshot.
func (s *System) Code(c *codec.Coder) {
	s.sockets.Code(c, func(body physics.BodyID, d *socket) {
		place := d.place()
		c.Pose(&place)
		d.Position, d.Rotation = place.Position, place.Rotation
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
	c.Check(0 <= s.reach && s.reach <= dock.MaxDistance, "the docks' reach is out of range")
	codec.Slice(c, &s.fresh, func(body *physics.BodyID) { stored.ID(c, body) })
	codec.Slice(c, &s.previews, func(f *fit) {
		stored.ID(c, &f.part)
		stored.ID(c, &f.support)
	})
}

// driver names the reservation of a docked part.
const driver = "dock"

func withDefaults(d dock.Dock) dock.Dock {
	d.Distance, d.Angle, d.Blend = cmp.Or(d.Distance, 0.12), cmp.Or(d.Angle, geom.Radians(35)), cmp.Or(d.Blend, 0.1)
	d.Rotation, d.Accepts = d.Rotation.Unit(), slices.Clone(d.Accepts)
	return d
}

// Support returns the body that a part is docked to.
func Support(m *mechanic.Tools, part physics.BodyID) (physics.BodyID, bool) {
	if r, _ := m.Reservation(part); r.Driver == driver {
		return r.Link, true
	}
	return physics.BodyID{}, false
}

func (d *socket) place() geom.Pose { return geom.Pose{Position: d.Position, Rotation: d.Rotation} }
