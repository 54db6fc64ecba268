package dock

import (
	"cmp"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/codec/stored"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// System seats the parts of one world in their docks. The ledger alone records what is docked
// where. The zero value is empty and ready.
//
// It is not promised, and may change in any release.
type System struct {
	sockets                mechanic.Table[socket]
	parts                  mechanic.Table[part]
	socketIndex, partIndex axisIndex
	maxDistance            float64 // the greatest distance of any dock so far

	dirty    []physics.BodyID // to be looked at, though they may not stir
	previews []candidate      // by the age of their holds

	candidates []candidate // scratch
}

type socket struct {
	Dock
	at       geom.Vec3      // in the world, when last looked at
	lastPart physics.BodyID // the part that it took last; the ledger says whether that is still there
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
	next := &socket{Dock: withDefaults(def)}
	if old := s.sockets.Get(support); old != nil {
		next.at, next.lastPart = old.at, old.lastPart
	} else {
		s.socketIndex.add(entryAt(support, next.at))
	}
	s.sockets.Set(support, next)
	s.maxDistance, s.dirty = max(s.maxDistance, next.Distance), append(s.dirty, support)
	return nil
}

// AddPart lets docks take a body by its tags, which must not be changed.
func (s *System) AddPart(body physics.BodyID, tags []string) {
	if old := s.parts.Get(body); old != nil {
		old.tags = tags
	} else {
		s.parts.Set(body, &part{tags: tags})
		s.partIndex.add(entryAt(body, geom.Vec3{}))
	}
	s.dirty = append(s.dirty, body)
}

// Remove forgets a body.
func (s *System) Remove(body physics.BodyID) {
	if d := s.sockets.Get(body); d != nil {
		s.socketIndex.remove(entryAt(body, d.at))
		s.sockets.Delete(body)
	}
	if p := s.parts.Get(body); p != nil {
		s.partIndex.remove(entryAt(body, p.at))
		s.parts.Delete(body)
	}
}

// Dock returns the state of a body's dock.
func (s *System) Dock(m *mechanic.Tools, support physics.BodyID) (State, bool) {
	d := s.sockets.Get(support)
	if d == nil {
		return State{}, false
	}
	state := State{Dock: d.Dock}
	if d.isTaken(m, support) {
		state.Part = d.lastPart
	}
	if at := slices.IndexFunc(s.previews, func(f candidate) bool { return f.support == support }); at >= 0 {
		state.Preview = s.previews[at].part
	}
	return state, true
}

func (d *socket) isTaken(m *mechanic.Tools, support physics.BodyID) bool {
	link, _ := Support(m, d.lastPart)
	return link == support
}

// Code writes or reads the system's part of a Sim's snapshot.
func (s *System) Code(c *codec.Coder) {
	s.sockets.Code(c, func(body physics.BodyID, d *socket) {
		place := d.seatPose()
		c.Pose(&place)
		d.Position, d.Rotation = place.Position, place.Rotation
		c.Vec(&d.at)
		c.Float(&d.Distance, &d.Angle, &d.Blend)
		codec.Slice(c, &d.Accepts, c.Text)
		stored.ID(c, &d.lastPart)
		if c.Fail(d.Check()); c.Reading() {
			s.socketIndex.add(entryAt(body, d.at))
		}
	})
	s.parts.Code(c, func(body physics.BodyID, p *part) {
		codec.Slice(c, &p.tags, c.Text)
		if c.Vec(&p.at); c.Reading() {
			s.partIndex.add(entryAt(body, p.at))
		}
	})
	c.Float(&s.maxDistance)
	c.Check(0 <= s.maxDistance && s.maxDistance <= MaxDistance, "the docks' reach is out of range")
	codec.Slice(c, &s.dirty, func(body *physics.BodyID) { stored.ID(c, body) })
	codec.Slice(c, &s.previews, func(f *candidate) {
		stored.ID(c, &f.part)
		stored.ID(c, &f.support)
	})
}

// driver names the reservation of a docked part.
const driver = "dock"

func withDefaults(d Dock) Dock {
	d.Distance, d.Angle, d.Blend = cmp.Or(d.Distance, 0.12), cmp.Or(d.Angle, geom.Radians(35)), cmp.Or(d.Blend, 0.1)
	d.Rotation, d.Accepts = d.Rotation.Unit(), slices.Clone(d.Accepts)
	return d
}

// Support returns the body that a part is docked to.
//
// It is not promised, and may change in any release.
func Support(m *mechanic.Tools, part physics.BodyID) (physics.BodyID, bool) {
	if r, _ := m.Reservation(part); r.Driver == driver {
		return r.Link, true
	}
	return physics.BodyID{}, false
}

func (d *socket) seatPose() geom.Pose { return geom.Pose{Position: d.Position, Rotation: d.Rotation} }
