package strike

import (
	"cmp"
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
	swept  []heldWeapon // in the step at hand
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

// sweepAll sweeps the held edges. It comes first, since physics would push their targets away.
func (s *Edges) sweepAll(m *mechanic.Tools) {
	s.swept = s.swept[:0]
	for holder, body := range m.Claims() {
		b, step := s.blades.Get(body), m.World().Steps()+1
		if b == nil || b.sweptAt == step {
			continue
		}
		if _, reserved := m.Reservation(body); reserved || !m.IsSteady(body) {
			continue
		}
		s.sweep.run(m, b, heldWeapon{holder, body}, b.sweptAt+1 != step || step == 1)
		b.sweptAt, s.swept = step, append(s.swept, heldWeapon{holder, body})
	}
}

// handleImpacts reports the blows that the body round an edge gave before the edge
// itself could arrive: a blade that is wider than its edge bats a light thing away.
func (s *Edges) handleImpacts(m *mechanic.Tools) {
	touches := m.World().Events()
	for _, w := range s.swept {
		for i := range touches {
			switch t := &touches[i]; {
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
	point, along := pose.Unapply(t.Point).Scale(1/state.Scale), b.To.Sub(b.From)
	fraction := geom.Clamp(point.Sub(b.From).Dot(along)/along.LenSq(), 0, 1)
	if point.Dist(b.From.AddScaled(along, fraction)) <= b.Radius+flank {
		b.addContact(m, w, event.Event{Time: m.Time(t.Time - m.StepTime()), Other: other, Position: t.Point, Normal: normal, Speed: t.Speed})
	}
}

// isTouching reports whether a weapon's edge, swept in the last step, has met a body and not come clear.
func (s *Edges) isTouching(m *mechanic.Tools, weapon, body physics.BodyID) bool {
	b := s.blades.Get(weapon)
	return b != nil && b.sweptAt == m.World().Steps() && slices.Contains(b.touching, body)
}

// addContact notes a contact, and reports it if it is a strike.
func (b *blade) addContact(m *mechanic.Tools, w heldWeapon, e event.Event) {
	b.touching = append(b.touching, e.Other)
	if e.Speed >= b.MinSpeed-epsilon && m.IsSteady(e.Other) {
		e.Type, e.Player, e.Hand, e.Body = event.Struck, w.Player, w.Hand, w.body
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
		if c.Fail(b.Check()); c.Reading() {
			b.updateFrame()
		}
	})
}

// epsilon keeps a speed or an angle that is meant to be at a limit within it.
const epsilon = 1e-6

func edgeWithDefaults(e Edge) Edge {
	e.Radius, e.MinSpeed = cmp.Or(e.Radius, 0.02), cmp.Or(e.MinSpeed, 1.2)
	return e
}

type blade struct {
	Edge
	frame geom.Pose // of the capsule in the body's frame, at scale 1

	touching []physics.BodyID // met, and not come clear of
	sweptAt  uint64           // the number of the last step that swept it
}

func (b *blade) updateFrame() {
	b.frame = geom.Pose{Position: b.From.Lerp(b.To, 0.5), Rotation: geom.QuatBetween(geom.V(0, 1, 0), b.To.Sub(b.From).Unit())}
}
