package strike

import (
	"cmp"
	"errors"
	"math"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// cosSteepest is the cosine of 60°. A spear sticks only if its shaft and its velocity are both
// within that angle of the surface's normal.
const cosSteepest = 0.5

// driver names the reservation of an embedded body.
const driver = "spear"

// Spears embeds the spears and arrows of one world in what they hit. The zero value is empty and
// ready.
//
// It is not promised, and may change in any release.
type Spears struct {
	points     mechanic.Table[spearPoint]
	velocities velocityCache // saved only while a spear is in flight
}

// spearPoint is a Spear with what follows from its body. Its lengths are at scale 1.
type spearPoint struct {
	Spear
	axis geom.Vec3 // the direction of the shaft, in the body's frame
	head float64   // how far from the tip, along the shaft, a contact still counts as the tip's

	// This is the body's motion before physics, in the step whose number is step.
	velocity, spin geom.Vec3
	step           uint64
}

// Mechanic returns the system's hooks.
func (s *Spears) Mechanic() mechanic.Mechanic {
	return mechanic.Mechanic{Add: s.add, Remove: s.remove, BeforePhysics: s.saveVelocities, HandleContacts: s.handleImpacts, Code: s.code}
}

// add gives a body the spear's point of its settings, if any.
func (s *Spears) add(m *mechanic.Tools, body *mechanic.Body) error {
	const (
		minHead   = 0.02 // m
		headShare = 0.2  // of the distance from the centre of mass to the tip
	)
	def := mechanic.SettingsOf[Spear](body)
	if def == nil {
		return nil
	}
	if body.Motion == physics.Static || body.Sensor {
		return errors.New("a static body or a sensor cannot be an arrow or a spear")
	}
	state, err := m.World().Body(body.ID)
	if err = cmp.Or(err, def.Check()); err != nil {
		return err
	}
	shaft := def.Tip.Sub(state.Pose.Unapply(state.Centre).Scale(1 / state.Scale))
	if shaft.Len() < MinLength {
		return errors.New("a spear's tip is at its centre of mass, so it points nowhere")
	}
	p := &spearPoint{Spear: *def, axis: shaft.Unit()}
	p.Depth = cmp.Or(p.Depth, 0.15)
	// The contact is on the surface, and the tip need not be, so the head is longer by the difference.
	tipError := physics.Support(body.Shape, p.axis) - p.Tip.Dot(p.axis)
	p.head = max(minHead, geom.Mul(headShare, shaft.Len())) + math.Abs(tipError)
	s.points.Set(body.ID, p)
	return nil
}

// remove forgets a body.
func (s *Spears) remove(_ *mechanic.Tools, body physics.BodyID) { s.points.Delete(body) }

// Spear returns a body's point, with the defaults filled in.
func (s *Spears) Spear(body physics.BodyID) (Spear, bool) {
	if p := s.points.Get(body); p != nil {
		return p.Spear, true
	}
	return Spear{}, false
}

// StuckIn returns the body that a spear is embedded in.
//
// It is not promised, and may change in any release.
func StuckIn(m *mechanic.Tools, spear physics.BodyID) (physics.BodyID, bool) {
	if r, _ := m.Reservation(spear); r.Driver == driver {
		return r.Link, true
	}
	return physics.BodyID{}, false
}

// saveVelocities notes how the spears move before physics and, if one is in flight, how all other
// bodies do.
func (s *Spears) saveVelocities(m *mechanic.Tools) {
	if s.points.IsUnused() {
		return
	}
	loose := false
	for _, body := range m.Stirred() {
		if p := s.points.Get(body); p != nil {
			state, _ := m.World().Body(body)
			p.velocity = state.Velocity
			p.spin = state.Spin
			p.step = m.World().Steps() + 1
			loose = loose || state.Motion == physics.Dynamic && m.Root(body) == body
		}
	}
	s.velocities.reset()
	if loose {
		s.velocities.save(m)
	}
}

// handleImpacts embeds the spears whose first impact of the step was tip first.
func (s *Spears) handleImpacts(m *mechanic.Tools) {
	if s.points.IsUnused() {
		return
	}
	contacts := m.World().Events()
	for i := range contacts {
		if t := contacts[i]; t.Kind == physics.Impact && !s.stick(m, &t) {
			t.A, t.B = t.B, t.A
			t.PoseA, t.PoseB = t.PoseB, t.PoseA
			t.Normal = t.Normal.Neg()
			s.stick(m, &t)
		}
	}
}

// stick embeds an impact's body A in its body B, if A is a spear that arrived tip first, and
// reports whether it did.
func (s *Spears) stick(m *mechanic.Tools, t *physics.Event) bool {
	p := s.points.Get(t.A)
	if p == nil || p.step != m.World().Steps() {
		return false
	}
	p.step = 0 // The saved velocity is good only for the first impact.
	spearState, errSpear := m.World().Body(t.A)
	target, errTarget := m.World().Body(t.B)
	if _, held := m.Holder(t.A); held || errSpear != nil || errTarget != nil || spearState.Motion != physics.Dynamic || m.Root(t.A) != t.A {
		return false
	}
	tip := t.PoseA.Apply(p.Tip.Scale(spearState.Scale))
	axis := t.PoseA.Rotation.Rotate(p.axis)
	flight := p.velocity.AddScaled(m.World().Settings().Gravity, t.Time)
	slide := flight.Add(p.spin.Cross(tip.Sub(t.PoseA.Apply(spearState.Pose.Unapply(spearState.Centre))))).Sub(s.velocities.velocityAt(t.B, t.Point, t.Time))
	speed := slide.AddScaled(t.Normal, t.Speed-slide.Dot(t.Normal)).Len()
	steepness := min(axis.Dot(t.Normal), t.Speed/speed)
	if !p.isAtTip(t.Point.Sub(tip).Scale(1/spearState.Scale), axis) || speed < StickSpeed-epsilon || steepness < cosSteepest-epsilon {
		return false
	}

	toSurface := t.Point.Sub(tip).Dot(t.Normal) / axis.Dot(t.Normal)
	place := t.PoseB.Local(geom.Pose{Position: t.PoseA.Position.AddScaled(axis, toSurface+p.Depth), Rotation: t.PoseA.Rotation})
	place.Position = place.Position.Scale(1 / target.Scale)
	// Attach conserves the momentum of both, so it does not matter how much physics has passed on already.
	if m.Attach(t.A, claim.Reservation{Driver: driver, Link: t.B, Yields: true}, place, 0) != nil {
		return false
	}
	m.Report(event.Event{Time: m.Time(t.Time - m.StepTime()), Type: event.Embedded, Body: t.A, Other: t.B, Position: tip.AddScaled(axis, toSurface), Normal: t.Normal, Speed: speed})
	return true
}

// isAtTip reports whether a contact point, given relative to the tip, is on the spear's head. A
// blunt head touches with a corner.
func (p *spearPoint) isAtTip(touch, axis geom.Vec3) bool {
	const widest = 0.1 // m from the shaft's line
	return math.Abs(touch.Dot(axis)) <= p.head && touch.Cross(axis).Len() <= max(p.head, widest)
}

// code writes or reads the spears' part of a Sim's snapshot.
func (s *Spears) code(c *mechanic.Coder) {
	s.points.Code(c, func(_ physics.BodyID, p *spearPoint) {
		c.Vec(&p.Tip, &p.axis)
		c.Float(&p.Depth, &p.head)
		c.Fail(p.Check())
	})
}
