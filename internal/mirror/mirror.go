// Package mirror reads from an authority's Sim what a client needs to know, and tells it
// to the Sim with which that client predicts. Package replica does both, and a game needs neither.
package mirror

import (
	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/core"
	"github.com/heftsim/heft/internal/core/mover"
	"github.com/heftsim/heft/internal/core/props"
	"github.com/heftsim/heft/internal/door"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Mirror is a way into one Sim. It is good until that is restored.
type Mirror struct {
	s     *heft.Sim
	parts *core.Parts
}

// Of returns a Sim's.
func Of(sim *heft.Sim) Mirror { return Mirror{sim, door.Open[*core.Parts](sim)} }

// Props returns the mirror of its props, and of what players do with them.
func (m Mirror) Props() props.Mirror { return m.parts.Props.Mirror() }

// Stamp differs whenever a body's name, or the way that it is held or used, has changed.
type Stamp struct {
	name   string
	grab   *manipulation.Grab
	prop   any
	handle bool
}

// Stamp returns that of a body in the world.
func (m Mirror) Stamp(id physics.BodyID) Stamp {
	return Stamp{m.s.BodyLabel(id).Name, m.s.Grab(id), m.Props().Stamp(id), m.parts.Manipulator.IsHandle(id)}
}

// BodyDef returns a body as it is now, with the mechanics that a hand's own doing sets off: bows, arrows and spears.
func (m Mirror) BodyDef(id physics.BodyID) (def heft.BodyDef, err error) {
	s := m.s
	def.BodyDef, err = s.World().BodyDef(id)
	def.Name, def.Traits, def.Prop, def.Arrow = s.BodyLabel(id).Name, m.parts.Traits(id), m.Props().Prop(id), m.parts.Bows.IsArrow(id)
	if grab := s.Grab(id); grab != nil {
		def.Grabbable, def.Grab = true, *grab
	}
	if state, isBow := s.Bow(id); isBow && def.Grabbable {
		def.Bow = &state.Bow
	}
	if spear, isSpear := s.Spear(id); isSpear {
		def.Spear = &spear
	}
	return def, err
}

// PlayerDef returns a player's settings as they are now. Their lists must not be changed.
func (m Mirror) PlayerDef(id claim.PlayerID) (def heft.PlayerDef) {
	def.Settings, _ = m.parts.Hands.Settings(id)
	def.Name, def.Interaction = m.s.PlayerLabel(id).Name, m.Props().Settings(id)
	return def
}

// Frame returns a player's last frame, with the head and hands in the world.
func (m Mirror) Frame(id claim.PlayerID) xrinput.Frame { return m.parts.Hands.Frame(id) }

// AddPlayer adds the Sim's first player, under the id that they have elsewhere.
func (m Mirror) AddPlayer(id claim.PlayerID, def heft.PlayerDef) error {
	return m.parts.AddAs(id, func() error {
		_, err := m.s.AddPlayer(def)
		return err
	})
}

// Follow puts a body where it is elsewhere. A sweep pushes what is in the way.
func (m Mirror) Follow(id physics.BodyID, pose geom.Pose, scale float64, how manipulation.Move) {
	_ = m.s.World().SetScale(id, scale) // past the world's limits it keeps its size
	if mover.Place(m.s.World(), id, pose, how); how != manipulation.Sweep {
		m.parts.Props.Moved(id)
	}
}

// Remount is [mover.Manipulator.Remount].
func (m Mirror) Remount(id physics.BodyID, pose geom.Pose, scale float64, values [2]float64, keep bool) {
	m.parts.Manipulator.Remount(id, pose, scale, values, keep)
}

// Reserve records that another player or a driver has a body. A zero reservation lifts that.
func (m Mirror) Reserve(id physics.BodyID, r claim.Reservation) {
	if was, _ := m.parts.Manipulator.Ledger.Reservation(id); was == r {
		return
	}
	if m.parts.Manipulator.Ledger.Unreserve(id); r.Driver != "" {
		_ = m.parts.Manipulator.Reserve(id, r) // the carrier's hand may still be full here, until the next call
	}
}

// Reclaim ends all that hands and drivers do with a body, and leaves it standing still as a kinematic one.
func (m Mirror) Reclaim(id physics.BodyID) {
	s := m.s
	s.Drop(id)
	// These fail only for a body that is gone, or for a static one, which needs none of them.
	if r, reserved := m.parts.Manipulator.Ledger.Reservation(id); reserved {
		_ = m.parts.Manipulator.Unreserve(id, r.Driver, grip.Motion{}, 0)
	}
	if state, _ := s.World().Body(id); state.Motion != physics.Static {
		_ = s.World().SetMotion(id, physics.Kinematic)
		_ = s.World().SetVelocity(id, geom.Vec3{}, geom.Vec3{})
	}
}

// Put has a hand hold a body as it lies, or carry it, and reports whether it could.
func (m Mirror) Put(holder claim.Holder, id physics.BodyID, carried bool) bool {
	if carried {
		return m.Props().Carry(holder, id)
	}
	return m.parts.Hands.Put(holder, id)
}

// UseID has the next body that is added take an id which another world gave out.
func (m Mirror) UseID(id physics.BodyID) error {
	return door.Open[func(*physics.World, physics.BodyID) error](m.s.World())(m.s.World(), id)
}
