package strike

import (
	"errors"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// Edges sweeps the held edges of one world, and reports their strikes. The zero value is empty and
// ready. It must not be copied.
//
// It is not promised, and may change in any release.
type Edges struct {
	blades mechanic.Table[blade]
	sweep  sweep
	swept  []heldWeapon // the weapons that were swept in this step
}

type heldWeapon struct {
	claim.Holder
	body physics.BodyID
}

// Mechanic returns the system's hooks.
func (s *Edges) Mechanic() mechanic.Mechanic {
	return mechanic.Mechanic{Add: s.add, Remove: s.remove, BeforePhysics: s.sweepAll, HandleContacts: s.handleImpacts, Code: s.code}
}

// add gives a body the edge of its settings, if any.
func (s *Edges) add(_ *mechanic.Tools, body *mechanic.Body) error {
	def := mechanic.SettingsOf[Edge](body)
	if def == nil {
		return nil
	}
	if !body.Grabbable {
		return errors.New("an edge works only in a hand, so the body must be grabbable")
	}
	if err := def.Check(); err != nil {
		return err
	}
	b := &blade{Edge: edgeWithDefaults(*def)}
	b.updateFrame()
	s.blades.Set(body.ID, b)
	return nil
}

// remove forgets a body.
func (s *Edges) remove(_ *mechanic.Tools, body physics.BodyID) { s.blades.Delete(body) }

// Edge returns a body's edge, with the defaults filled in.
func (s *Edges) Edge(body physics.BodyID) (Edge, bool) {
	if b := s.blades.Get(body); b != nil {
		return b.Edge, true
	}
	return Edge{}, false
}

// sweepAll sweeps each held edge along its path, and each that a hand lets go in this step. It comes
// before physics, which would push the targets away.
func (s *Edges) sweepAll(m *mechanic.Tools) {
	s.swept = s.swept[:0]
	for holder, body := range m.Claims() {
		s.sweepOne(m, heldWeapon{holder, body})
	}
	for i := range m.Events() { // A strike adds to the events, so they are indexed afresh.
		if e := &m.Events()[i]; e.Type == event.GripEnded && e.Reason == event.Released {
			s.sweepOne(m, heldWeapon{claim.Holder{Player: e.Player, Hand: e.Hand}, e.Body})
		}
	}
}

// sweepOne sweeps a body's edge, if it has one that has not been swept in this step.
func (s *Edges) sweepOne(m *mechanic.Tools, w heldWeapon) {
	b, step := s.blades.Get(w.body), m.World().Steps()+1
	if b == nil || b.sweptAt == step {
		return
	}
	if _, reserved := m.Reservation(w.body); reserved || !m.IsSteady(w.body) {
		return
	}
	s.sweep.run(m, b, w, b.sweptAt+1 != step || step == 1)
	b.sweptAt = step
	s.swept = append(s.swept, w)
}

// handleImpacts turns the impacts of a weapon's body into strikes, if they were near its edge. A
// blade that is wider than its edge knocks a light target away before the edge itself can arrive.
func (s *Edges) handleImpacts(m *mechanic.Tools) {
	contacts := m.World().Events()
	for _, w := range s.swept {
		for i := range contacts {
			switch t := &contacts[i]; {
			case t.Kind != physics.Impact:
			case t.A == w.body:
				s.handleImpact(m, w, t, t.B, t.PoseA, t.Normal)
			case t.B == w.body:
				s.handleImpact(m, w, t, t.A, t.PoseB, t.Normal.Neg())
			}
		}
	}
}

func (s *Edges) handleImpact(m *mechanic.Tools, w heldWeapon, t *physics.Event, other physics.BodyID, pose geom.Pose, normal geom.Vec3) {
	const flank = 0.05 // m beyond the edge's radius
	b := s.blades.Get(w.body)
	state, err := m.World().Body(w.body)
	if b == nil || err != nil || slices.Contains(b.touching, other) {
		return
	}
	point := pose.Unapply(t.Point).Scale(1 / state.Scale)
	along := b.To.Sub(b.From)
	fraction := geom.Clamp(point.Sub(b.From).Dot(along)/along.LenSq(), 0, 1)
	if point.Dist(b.From.AddScaled(along, fraction)) <= b.Radius+flank {
		b.addContact(m, w, event.Event{Time: m.Time(t.Time - m.StepTime()), Other: other, Position: t.Point, Normal: normal, Speed: t.Speed})
	}
}

// isTouching reports whether a weapon's edge was swept in the last step, and is in contact with a
// body.
func (s *Edges) isTouching(m *mechanic.Tools, weapon, body physics.BodyID) bool {
	b := s.blades.Get(weapon)
	return b != nil && b.sweptAt == m.World().Steps() && slices.Contains(b.touching, body)
}

// addContact notes a contact, and reports a strike if it was fast enough.
func (b *blade) addContact(m *mechanic.Tools, w heldWeapon, e event.Event) {
	b.touching = append(b.touching, e.Other)
	if e.Speed >= b.MinSpeed-epsilon && m.IsSteady(e.Other) {
		e.Type = event.Struck
		e.Player = w.Player
		e.Hand = w.Hand
		e.Body = w.body
		m.Report(e)
	}
}

// code writes or reads the edges' part of a Sim's snapshot.
func (s *Edges) code(c *mechanic.Coder) {
	s.blades.Code(c, func(_ physics.BodyID, b *blade) {
		c.Vec(&b.From, &b.To)
		c.Float(&b.Radius, &b.MinSpeed)
		mechanic.CodeInt(c, &b.sweptAt)
		mechanic.CodeSlice(c, &b.touching, func(body *physics.BodyID) { mechanic.CodeID(c, body) })
		c.Fail(b.Check())
		if c.Reading() {
			b.updateFrame()
		}
	})
}

// epsilon keeps rounding from pushing a speed or an angle past a limit that it is meant to be at.
const epsilon = 1e-6

// blade is an Edge with its contacts.
type blade struct {
	Edge
	frame geom.Pose // of the capsule in the body's frame, at scale 1

	touching []physics.BodyID // the bodies that it has met and has not yet come clear of
	sweptAt  uint64           // the number of the last step that swept it
}

func (b *blade) updateFrame() {
	b.frame = geom.Pose{Position: b.From.Lerp(b.To, 0.5), Rotation: geom.QuatBetween(geom.V(0, 1, 0), b.To.Sub(b.From).Unit())}
}
