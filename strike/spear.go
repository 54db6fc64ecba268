package strike

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/codec"
	"github.com/heftsim/heft/internal/extent"
	"github.com/heftsim/heft/internal/perbody"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// StickSpeed is the least speed, in m/s, at which a tip sticks.
const StickSpeed = 2

// cosSteepest is that of 60°: how far from a surface's normal a spear may point, and fly.
const cosSteepest = 0.5

// driver names the reservation of an embedded body.
const driver = "spear"

// Spear is a point that sticks. It points away from its body's centre of mass.
type Spear struct {
	// Tip is in the body's frame.
	Tip geom.Vec3
	// Depth is how far it goes in, along the shaft (0.15 m).
	Depth float64
}

// Check returns what is wrong with the settings, if anything.
func (s *Spear) Check() error {
	if !(s.Tip.Len() <= MaxLength && 0 <= s.Depth && s.Depth <= MaxLength) {
		return fmt.Errorf("a spear's tip must be within %v m of the body's origin, and its depth from 0 to that", MaxLength)
	}
	return nil
}

// Spears has the spears and arrows of one world. The zero value is empty and ready.
type Spears struct{ points perbody.Table[point] }

// point is given at scale 1.
type point struct {
	Spear
	axis geom.Vec3
	head float64 // how far along the shaft a touch still is the tip's

	// Its motion before physics, which holds for the step of that number.
	velocity, spin geom.Vec3
	step           uint64
}

// Add gives a body of a world a point.
func (s *Spears) Add(world *physics.World, body physics.BodyID, def Spear) error {
	const leastHead, headShare = 0.02, 0.2 // m, and of the way from the centre to the tip
	state, err := world.Body(body)
	if err = cmp.Or(err, def.Check()); err != nil {
		return err
	}
	shaft := def.Tip.Sub(state.Pose.Unapply(state.Centre).Scale(1 / state.Scale))
	if shaft.Len() < MinLength {
		return errors.New("a spear's tip is at its centre of mass, so it points nowhere")
	}
	shape, _ := world.Shape(body)
	// The tip need not be right on the surface, where the touch is.
	astray := extent.Along(shape, shaft.Unit()) - def.Tip.Dot(shaft.Unit())
	def.Depth = cmp.Or(def.Depth, 0.15)
	s.points.Set(body, &point{Spear: def, axis: shaft.Unit(), head: max(leastHead, geom.Mul(headShare, shaft.Len())) + math.Abs(astray)})
	return nil
}

// Remove forgets a body.
func (s *Spears) Remove(body physics.BodyID) { s.points.Delete(body) }

// Spear returns a body's point, with the defaults filled in.
func (s *Spears) Spear(body physics.BodyID) (Spear, bool) {
	if p := s.points.Get(body); p != nil {
		return p.Spear, true
	}
	return Spear{}, false
}

// Host returns the body that a spear is stuck in.
func Host(ledger *claim.Ledger, spear physics.BodyID) (physics.BodyID, bool) {
	if r, _ := ledger.Reservation(spear); r.Driver == driver {
		return r.Link, true
	}
	return physics.BodyID{}, false
}

// BeforePhysics notes how the spears fly.
func (s *Spears) BeforePhysics(m *manipulation.Manipulator) {
	if s.points.IsUnused() {
		return
	}
	for _, body := range m.Stirred() {
		if p := s.points.Get(body); p != nil {
			state, _ := m.World.Body(body)
			p.velocity, p.spin, p.step = state.Velocity, state.Spin, m.World.Steps()+1
		}
	}
}

// AfterPhysics embeds the spears whose first impact of the step was tip first.
func (s *Spears) AfterPhysics(m *manipulation.Manipulator) {
	if s.points.IsUnused() {
		return
	}
	touches := m.World.Events()
	for i := range touches {
		if t := touches[i]; t.Kind == physics.Impact && !s.stick(m, &t) {
			t.A, t.B, t.PoseA, t.PoseB, t.Normal = t.B, t.A, t.PoseB, t.PoseA, t.Normal.Neg()
			s.stick(m, &t)
		}
	}
}

// stick embeds A in B, if it arrived so.
func (s *Spears) stick(m *manipulation.Manipulator, t *physics.Event) bool {
	p := s.points.Get(t.A)
	if p == nil || p.step != m.World.Steps() {
		return false
	}
	p.step = 0 // after this impact its motion is another
	own, errOwn := m.World.Body(t.A)
	host, errHost := m.World.Body(t.B)
	if _, held := m.Ledger.First(t.A); held || errOwn != nil || errHost != nil || own.Motion != physics.Dynamic {
		return false
	}
	tip, axis := t.PoseA.Apply(p.Tip.Scale(own.Scale)), t.PoseA.Rotation.Rotate(p.axis)
	flight := p.velocity.AddScaled(m.World.Settings().Gravity, t.Time)
	slide := flight.Add(p.spin.Cross(tip.Sub(t.PoseA.Apply(own.Pose.Unapply(own.Centre))))).Sub(host.VelocityAt(t.Point))
	speed := slide.AddScaled(t.Normal, t.Speed-slide.Dot(t.Normal)).Len()
	steepness := min(axis.Dot(t.Normal), t.Speed/speed)
	if !p.isAtTip(t.Point.Sub(tip).Scale(1/own.Scale), axis) || speed < StickSpeed-rounding || steepness < cosSteepest-rounding {
		return false
	}

	toSurface := t.Point.Sub(tip).Dot(t.Normal) / axis.Dot(t.Normal)
	place := t.PoseB.Local(geom.Pose{Position: t.PoseA.Position.AddScaled(axis, toSurface+p.Depth), Rotation: t.PoseA.Rotation})
	centre := host.Pose.Mul(place).Apply(own.Pose.Unapply(own.Centre))
	place.Position = place.Position.Scale(1 / host.Scale)
	if m.Rides(t.B, t.A) {
		return false
	}
	root := m.Root(t.B)
	if root == t.B { // physics has passed a part of the momentum on already
		flight = own.Velocity
	}
	shareMomentum(m.World, root, own.Mass, flight, centre)
	if m.Attach(t.A, claim.Reservation{Driver: driver, Link: t.B, Yields: true}, place, 0) != nil {
		return false
	}
	m.Events.Add(event.Event{Time: m.Time(t.Time - m.StepTime()), Type: event.Embedded, Body: t.A, Other: t.B, Position: t.Point, Normal: t.Normal, Speed: speed})
	return true
}

// isAtTip reports whether a touch, given from the tip, is on the head. A blunt one touches with a corner.
func (p *point) isAtTip(touch, axis geom.Vec3) bool {
	const widest = 0.1 // m from the shaft's line
	return math.Abs(touch.Dot(axis)) <= p.head && touch.Cross(axis).Len() <= max(p.head, widest)
}

// shareMomentum gives a body the impulse J after which it and a mass at a point go on together:
//
//	(K + 1/m)·J = v − v_body,  where K·J is what J does to the body's velocity there
func shareMomentum(world *physics.World, body physics.BodyID, mass float64, velocity, at geom.Vec3) {
	before, err := world.Body(body)
	if err != nil || before.Motion != physics.Dynamic {
		return
	}
	// K is measured with three small impulses, each taken back. None of these calls can fail.
	small := min(mass, before.Mass) / 1024
	var columns [3]geom.Vec3
	for i, axis := range [...]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
		_ = world.ApplyImpulseAt(body, axis.Scale(small), at)
		after, _ := world.Body(body)
		_ = world.SetVelocity(body, before.Velocity, before.Spin)
		columns[i] = after.VelocityAt(at).Sub(before.VelocityAt(at)).Scale(1/small).AddScaled(axis, 1/mass)
	}
	x, y, z, lead := columns[0], columns[1], columns[2], velocity.Sub(before.VelocityAt(at))
	impulse := geom.V(lead.Dot(y.Cross(z)), lead.Dot(z.Cross(x)), lead.Dot(x.Cross(y))).Scale(1 / x.Dot(y.Cross(z)))
	_ = world.ApplyImpulseAt(body, impulse, at) // one that is not finite is refused
}

// Code writes or reads the spears' part of a Sim's snapshot.
func (s *Spears) Code(c *codec.Coder) {
	s.points.Code(c, func(_ physics.BodyID, p *point) {
		c.Vec(&p.Tip, &p.axis)
		c.Float(&p.Depth, &p.head)
		c.Fail(p.Check())
	})
}
