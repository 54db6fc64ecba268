package strike

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// Healths damages and destroys the breakable bodies of one world. The zero value is empty and
// ready.
//
// It is not promised, and may change in any release.
type Healths struct {
	edges   *Edges
	destroy func(body physics.BodyID, fragments []physics.BodyDef)
	records mechanic.Table[health]
	handled []handled // oldest first

	velocities velocityCache // saved only while a body is handled, held or reserved
	pieces     []physics.BodyDef
}

type health struct {
	Health
	material physics.Material // for its fragments
}

// handled is a body that has been picked up, and has not lain still since. Its own motion does it
// no harm.
type handled struct {
	body      physics.BodyID
	stillTime float64 // s for which it has lain still
}

// Mechanic returns the system's hooks. It asks edges whether an impact has already counted as a strike.
// It calls destroy to remove a destroyed body and add its fragments, whose list is valid only during that call.
func (s *Healths) Mechanic(edges *Edges, destroy func(body physics.BodyID, fragments []physics.BodyDef)) mechanic.Mechanic {
	s.edges = edges
	s.destroy = destroy
	return mechanic.Mechanic{Add: s.add, Remove: s.remove, BeforePhysics: s.saveVelocities, HandleContacts: s.applyDamage, Code: s.code}
}

// add gives a body the health of its settings, if any.
func (s *Healths) add(_ *mechanic.Tools, body *mechanic.Body) error {
	def := mechanic.SettingsOf[Health](body)
	if def == nil {
		return nil
	}
	if err := def.Check(body.Shape); err != nil {
		return err
	}
	h := &health{Health: *def, material: body.Material}
	h.Points = cmp.Or(h.Points, DefaultPoints)
	h.HardSpeed = cmp.Or(h.HardSpeed, 3)
	s.records.Set(body.ID, h)
	return nil
}

// remove forgets a body.
func (s *Healths) remove(_ *mechanic.Tools, body physics.BodyID) {
	s.records.Delete(body)
	s.handled = slices.DeleteFunc(s.handled, func(h handled) bool { return h.body == body })
}

// Health returns what a body has left.
func (s *Healths) Health(body physics.BodyID) (Health, bool) {
	if h := s.records.Get(body); h != nil {
		return h.Health, true
	}
	return Health{}, false
}

func (s *Healths) isHandled(body physics.BodyID) bool {
	return slices.ContainsFunc(s.handled, func(h handled) bool { return h.body == body })
}

// saveVelocities notes which bodies have been picked up, and how fast the bodies that could hit
// them move.
func (s *Healths) saveVelocities(m *mechanic.Tools) {
	if s.records.IsUnused() {
		return
	}
	for i := range m.Events() {
		e := &m.Events()[i]
		taken := e.Type == event.GripStarted || e.Type == event.ObjectPickedUp || e.Type == event.ReservationEnded
		if taken && s.records.Get(e.Body) != nil && !s.isHandled(e.Body) {
			s.handled = append(s.handled, handled{body: e.Body})
		}
	}
	s.velocities.reset()
	if len(s.handled) > 0 || isAnyClaimed(m) {
		s.velocities.save(m)
	}
}

// applyDamage turns the step's strikes and impacts into damage.
func (s *Healths) applyDamage(m *mechanic.Tools) {
	if s.records.IsUnused() {
		return
	}
	reported := len(m.Events())
	for i := range reported {
		if e := m.Events()[i]; e.Type == event.Struck {
			s.damage(m, event.Event{Time: e.Time, Player: e.Player, Hand: e.Hand, Body: e.Other, Other: e.Body, Damage: e.Speed})
		}
	}
	contacts := m.World().Events()
	for i := range contacts {
		if t := &contacts[i]; t.Kind == physics.Impact {
			s.damageFromImpact(m, t, t.A, t.B, t.Normal.Neg())
			s.damageFromImpact(m, t, t.B, t.A, t.Normal)
		}
	}
	s.handled = slices.DeleteFunc(s.handled, func(h handled) bool { return h.stillTime >= restTime })
	for i := range s.handled {
		s.handled[i].updateRest(m)
	}
}

// restTime is how long, in seconds, a handled body must lie still. It is longer than a thrown body
// hangs at the top of its arc.
const restTime = 0.25

func (h *handled) updateRest(m *mechanic.Tools) {
	const stillSpeed, stillSpin = 0.05, 0.5
	state, _ := m.World().Body(h.body)
	_, held := m.Holder(h.body)
	h.stillTime += m.StepTime()
	if held || state.Velocity.Len() > stillSpeed || state.Spin.Len() > stillSpin {
		h.stillTime = 0
	}
}

// damageFromImpact damages a body that another has hit along the direction inward, if the impact
// was hard enough.
func (s *Healths) damageFromImpact(m *mechanic.Tools, t *physics.Event, body, other physics.BodyID, inward geom.Vec3) {
	h := s.records.Get(body)
	if h == nil || t.Speed < h.HardSpeed-epsilon || s.edges.isTouching(m, other, body) {
		return
	}
	speed := t.Speed
	if _, reserved := m.Reservation(body); m.Root(body) != body || s.isHandled(body) || reserved {
		speed = min(speed, s.velocities.velocityAt(other, t.Point, t.Time).Dot(inward))
	}
	if speed >= h.HardSpeed-epsilon {
		s.damage(m, event.Event{Time: m.Time(t.Time - m.StepTime()), Body: body, Other: other, Damage: speed})
	}
}

// Damage takes points from a body now, and destroys it if none are left. by is the cause, and may
// be zero.
func (s *Healths) Damage(m *mechanic.Tools, body, by physics.BodyID, points float64) error {
	switch _, err := m.World().Body(body); {
	case err != nil:
		return err
	case s.records.Get(body) == nil:
		return errors.New("the body has no health")
	case !(0 <= points && points <= MaxPoints):
		return fmt.Errorf("damage must be from 0 to %v points", MaxPoints)
	}
	s.damage(m, event.Event{Time: m.Time(0), Body: body, Other: by, Damage: points})
	return nil
}

// damage takes the Damage of an event from its Body, reports that, and destroys the body if no
// points are left.
func (s *Healths) damage(m *mechanic.Tools, e event.Event) {
	h := s.records.Get(e.Body)
	if h == nil {
		return
	}
	state, err := m.World().Body(e.Body)
	if err != nil {
		return
	}
	h.Points -= e.Damage
	if h.Points <= geom.Mul(e.Damage, epsilon) { // Rounding must not save a body from a blow that is just enough.
		h.Points = 0
	}
	e.Type = event.Damaged
	e.Health = h.Points
	e.Position = state.Pose.Position
	m.Report(e)
	if h.Points > 0 {
		return
	}
	e.Type = event.Destroyed
	m.Report(e)
	shape, _ := m.World().Shape(e.Body)
	s.pieces = fragmentDefs(s.pieces[:0], shape, &state, h.material, h.Fragments)
	s.remove(m, e.Body)
	s.destroy(e.Body, s.pieces)
}

// code writes or reads the healths' part of a Sim's snapshot.
func (s *Healths) code(c *mechanic.Coder) {
	s.records.Code(c, func(_ physics.BodyID, h *health) {
		c.Float(&h.Points, &h.HardSpeed, &h.material.Friction, &h.material.Restitution, &h.material.RollingResistance)
		mechanic.CodeInt(c, &h.Fragments)
		c.Fail(h.Check(nil))
	})
	mechanic.CodeSlice(c, &s.handled, func(h *handled) {
		mechanic.CodeID(c, &h.body)
		c.Float(&h.stillTime)
	})
}

func isAnyClaimed(m *mechanic.Tools) bool {
	for range m.Claims() {
		return true
	}
	for range m.Reservations() {
		return true
	}
	return false
}
