package dock

import (
	"slices"

	"github.com/heftsim/heft/geom"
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
	maxDistance            float64 // the greatest Distance of any dock so far

	dirty    []physics.BodyID // the bodies to look at in this step even if they are asleep
	previews []candidate      // in order of the age of their grips

	candidates []candidate // scratch
	walls      wallFinder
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

// Mechanic returns the system's hooks.
func (s *System) Mechanic() mechanic.Mechanic {
	return mechanic.Mechanic{Add: s.add, Remove: s.remove, Receive: s.receive, AfterPhysics: s.update, Code: s.code}
}

// add gives a body the dock of its settings, if any. A body that has tags and can move is also a part that docks may take.
func (s *System) add(m *mechanic.Tools, body *mechanic.Body) error {
	s.remove(m, body.ID) // A replica can give out an id again.
	if def := mechanic.SettingsOf[Dock](body); def != nil {
		if err := def.Check(); err != nil {
			return err
		}
		d := &socket{Dock: withDefaults(*def)}
		s.sockets.Set(body.ID, d)
		s.socketIndex.add(entryAt(body.ID, d.at))
		s.maxDistance = max(s.maxDistance, d.Distance)
		s.dirty = append(s.dirty, body.ID)
	}
	if len(body.Tags) > 0 && body.Motion != physics.Static && !body.Sensor {
		s.parts.Set(body.ID, &part{tags: body.Tags})
		s.partIndex.add(entryAt(body.ID, geom.Vec3{}))
		s.dirty = append(s.dirty, body.ID)
	}
	return nil
}

// remove forgets a body.
func (s *System) remove(_ *mechanic.Tools, body physics.BodyID) {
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

// code writes or reads the system's part of a Sim's snapshot.
func (s *System) code(c *mechanic.Coder) {
	s.sockets.Code(c, func(body physics.BodyID, d *socket) {
		place := d.seatPose()
		c.Pose(&place)
		d.Position = place.Position
		d.Rotation = place.Rotation
		c.Vec(&d.at)
		c.Float(&d.Distance, &d.Angle, &d.Blend)
		if c.Version() > 1 {
			c.Float(&d.Speed)
		} else {
			d.Speed = defaultSpeed
		}
		mechanic.CodeSlice(c, &d.Accepts, c.Text)
		mechanic.CodeID(c, &d.lastPart)
		c.Fail(d.Check())
		if c.Reading() {
			s.socketIndex.add(entryAt(body, d.at))
		}
	})
	s.parts.Code(c, func(body physics.BodyID, p *part) {
		mechanic.CodeSlice(c, &p.tags, c.Text)
		c.Vec(&p.at)
		if c.Reading() {
			s.partIndex.add(entryAt(body, p.at))
		}
	})
	c.Float(&s.maxDistance)
	c.Check(0 <= s.maxDistance && s.maxDistance <= MaxDistance, "the docks' reach is out of range")
	mechanic.CodeSlice(c, &s.dirty, func(body *physics.BodyID) { mechanic.CodeID(c, body) })
	mechanic.CodeSlice(c, &s.previews, func(f *candidate) {
		mechanic.CodeID(c, &f.part)
		mechanic.CodeID(c, &f.support)
	})
}

// driver names the reservation of a docked part.
const driver = "dock"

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
