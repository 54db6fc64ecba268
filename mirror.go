package heft

import (
	"errors"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Mirror reads from an authority's Sim what a client needs to know, and tells it to
// the Sim with which that client predicts. Package replica does both, and a game needs neither.
type Mirror struct{ s *Sim }

// Mirror returns the Sim's.
func (s *Sim) Mirror() Mirror { return Mirror{s} }

// Stamp differs whenever a body's name, or the way that it is held or used, has changed.
type Stamp struct {
	name   string
	grab   *manipulation.Grab
	prop   any
	handle bool
}

// Stamp returns that of a body in the world.
func (m Mirror) Stamp(id physics.BodyID) Stamp {
	stamp := Stamp{grab: m.s.Grab(id), prop: m.s.interaction.Mirror().Stamp(id), handle: m.s.manipulator.IsHandle(id)}
	if b := m.s.body(id); b != nil {
		stamp.name = b.label.Name
	}
	return stamp
}

// BodyDef returns a body as it is now, with the mechanics that a hand's own doing sets off: bows, arrows and spears.
func (m Mirror) BodyDef(id physics.BodyID) (def BodyDef, err error) {
	s := m.s
	def.BodyDef, err = s.world.Def(id)
	def.Name, def.Traits, def.Prop, def.Arrow = s.BodyLabel(id).Name, s.traits(id), s.interaction.Mirror().Prop(id), s.bows.IsArrow(id)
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
func (m Mirror) PlayerDef(id claim.PlayerID) (def PlayerDef) {
	def.Settings, _ = m.s.hands.Settings(id)
	def.Name, def.Interaction = m.s.PlayerLabel(id).Name, m.s.interaction.Mirror().Settings(id)
	return def
}

// Frame returns a player's last frame, with the head and hands in the world.
func (m Mirror) Frame(id claim.PlayerID) xrinput.Frame { return m.s.hands.Frame(id) }

// AddPlayer adds the Sim's first player, under the id that they have elsewhere.
func (m Mirror) AddPlayer(id claim.PlayerID, def PlayerDef) error {
	s := m.s
	if len(s.players) > 0 || id.Index >= MaxPlayers || id.Generation == 0 {
		return errors.New("no Sim gives out that id, or this one has had a player")
	}
	s.players = make([]player, id.Index+1)
	for i := range id.Index { // so that the first free slot is the last
		s.players[i].present = true
	}
	s.players[id.Index].generation = id.Generation - 1
	_, err := s.AddPlayer(def)
	clear(s.players[:id.Index])
	return err
}

// Follow puts a body where it is elsewhere. A sweep pushes what is in the way.
func (m Mirror) Follow(id physics.BodyID, pose geom.Pose, scale float64, how manipulation.Move) {
	_ = m.s.world.SetScale(id, scale) // past the world's limits it keeps its size
	if manipulation.Place(m.s.world, id, pose, how); how != manipulation.Sweep {
		m.s.interaction.Moved(id)
	}
}

// Remount is [manipulation.Manipulator.Remount].
func (m Mirror) Remount(id physics.BodyID, pose geom.Pose, scale float64, values [2]float64, keep bool) {
	m.s.manipulator.Remount(id, pose, scale, values, keep)
}

// Reserve records that another player or a driver has a body. A zero reservation lifts that.
func (m Mirror) Reserve(id physics.BodyID, r claim.Reservation) {
	if was, _ := m.s.ledger.Reservation(id); was == r {
		return
	}
	if m.s.ledger.Unreserve(id); r.Driver != "" {
		_ = m.s.manipulator.Reserve(id, r) // the carrier's hand may still be full here, until the next call
	}
}

// Reclaim ends all that hands and drivers do with a body, and leaves it standing still as a kinematic one.
func (m Mirror) Reclaim(id physics.BodyID) {
	s := m.s
	s.Drop(id)
	// These fail only for a body that is gone, or for a static one, which needs none of them.
	if r, reserved := s.ledger.Reservation(id); reserved {
		_ = s.manipulator.Unreserve(id, r.Driver, grip.Motion{}, 0)
	}
	if state, _ := s.world.Body(id); state.Motion != physics.Static {
		_ = s.world.SetMotion(id, physics.Kinematic)
		_ = s.world.SetVelocity(id, geom.Vec3{}, geom.Vec3{})
	}
}

// Put has a hand hold a body as it lies, or carry it, and reports whether it could.
func (m Mirror) Put(holder claim.Holder, id physics.BodyID, carried bool) bool {
	if carried {
		return m.s.interaction.Mirror().Carry(holder, id)
	}
	return m.s.hands.Put(holder, id)
}
