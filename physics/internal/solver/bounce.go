package solver

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// Rebound is a contact's part in the bounces of a step. They are rare, so they are
// solved one by one, after the substeps have stopped the bodies dead.
type Rebound struct {
	Manifold, A, B int32
	// Speed is the least at which each point must part. It is 0 or less for a contact
	// that only passes a bounce on.
	Speed [4]float64
	Given float64 // the impulse that this came to

	given [4]float64
}

// Part brings the contacts to their speeds, but at most to fastest, without friction.
// steady is called after each round to keep joints together.
func (s *Solver) Part(rebounds []Rebound, fastest float64, steady func()) {
	for round, worst := 0, math.Inf(1); round < tuning.BounceSweeps && worst > tuning.BouncePrecision; round++ {
		worst = 0
		for i := range rebounds {
			worst = max(worst, s.part(&rebounds[i], fastest))
		}
		steady()
	}
}

// Offset returns where a point is, from the contact's centre.
func (m *Manifold) Offset(point int) geom.Vec3 {
	tangent := m.Tangent.Wide()
	return m.Normal.Wide().Cross(tangent).Scale(float64(m.Lever1[point])).AddScaled(tangent, -float64(m.Lever2[point]))
}

// Speed returns how fast a point of a contact is parting.
func (s *Solver) Speed(r *Rebound, point int) float64 {
	m := &s.Manifolds[r.Manifold]
	p := s.pointOf(r, m.Offset(point))
	return p.velocity().Dot(m.Normal.Wide())
}

// part returns the greatest change of speed that it made.
func (s *Solver) part(r *Rebound, fastest float64) (worst float64) {
	m := &s.Manifolds[r.Manifold]
	for i, gap := range m.Gap {
		if gap >= Unused/2 {
			break
		}
		p, normal := s.pointOf(r, m.Offset(i)), m.Normal.Wide()
		response := p.response(normal)
		impulse := max((min(r.Speed[i], fastest)-p.velocity().Dot(normal))/response, -r.given[i])
		p.give(normal.Scale(impulse))
		r.given[i] += impulse
		r.Given += impulse
		worst = max(worst, math.Abs(impulse*response))
	}
	return worst
}

// Rub lets friction act with the impulse that parted a contact. Done together with that,
// it could add energy.
func (s *Solver) Rub(r *Rebound) {
	m := &s.Manifolds[r.Manifold]
	p, normal := s.pointOf(r, geom.Vec3{}), m.Normal.Wide()
	slip := p.velocity()
	slip = slip.AddScaled(normal, -slip.Dot(normal))
	if speed := slip.Len(); speed > tuning.BouncePrecision && r.Given > 0 {
		along := slip.Scale(1 / speed)
		p.give(along.Scale(-min(speed/p.response(along), float64(m.Friction)*r.Given)))
	}
}

// point is a place that two bodies share.
type point struct {
	a, b       *Body
	armA, armB geom.Vec3
}

func (s *Solver) pointOf(r *Rebound, offset geom.Vec3) point {
	m := &s.Manifolds[r.Manifold]
	return point{&s.Bodies[r.A], &s.Bodies[r.B], m.ArmA.Wide().Add(offset), m.ArmB.Wide().Add(offset)}
}

func (p *point) velocity() geom.Vec3 {
	a, b := &p.a.Velocity, &p.b.Velocity
	return b.Linear().Add(b.Angular().Cross(p.armB)).Sub(a.Linear()).Sub(a.Angular().Cross(p.armA))
}

// response is the speed along a direction that a unit impulse along it makes.
func (p *point) response(direction geom.Vec3) float64 {
	a, b := p.armA.Cross(direction), p.armB.Cross(direction)
	return p.a.InverseMass() + p.b.InverseMass() + p.a.Turn(a).Dot(a) + p.b.Turn(b).Dot(b)
}

func (p *point) give(impulse geom.Vec3) {
	p.a.Velocity.Add(impulse.Scale(-p.a.InverseMass()), p.a.Turn(impulse.Cross(p.armA)))
	p.b.Velocity.Add(impulse.Scale(p.b.InverseMass()), p.b.Turn(p.armB.Cross(impulse)))
}
