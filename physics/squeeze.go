package physics

import (
	"math"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics/internal/solver"
	"github.com/heftsim/heft/physics/internal/tuning"
)

// squeeze follows the two heaviest things that act on a body. Iterations converge slowly
// through a light body only if it is between two heavy ones.
type squeeze struct {
	heaviest     *body
	most, second float64 // kg
	fixed        bool    // one of them cannot be moved at all
}

func (s *squeeze) meet(other *body) {
	switch {
	case !other.dynamic():
		s.fixed = true
	case other == s.heaviest:
	case other.mass > s.most:
		s.second = s.most
		s.heaviest, s.most = other, other.mass
	default:
		s.second = max(s.second, other.mass)
	}
}

// load returns the mass of the lighter of the two.
func (s *squeeze) load() float64 {
	if s.fixed {
		return s.most
	}
	return s.second
}

// squeezeRatio returns the load that can squeeze a body over the mass with which it resists,
// given the things that it touches.
func (w *World) squeezeRatio(b *body, touching squeeze) (ratio float64) {
	var joined squeeze
	anchorMass := b.mass
	for i := 0; b.hasJoints && i < len(b.joints); i++ {
		l := b.joints[i]
		if l.isWeld() {
			continue // The solver has its bodies as one.
		}
		touching.meet(l.other(b))
		joined.meet(l.other(b))
		anchorMass = min(anchorMass, l.anchorMass[l.side(b)])
	}
	ratio = joined.load() / anchorMass
	pressed := touching.load() / b.mass
	switch {
	case pressed <= max(ratio, tuning.EasyMassRatio):
	case w.isPinched(b):
		return pressed
	case b.hasJoints:
		return max(ratio, pressed/2) // a joint may press it onto what it touches, or may not
	}
	return ratio
}

// bears reports whether a contact's bodies touch or all but do, so that it can bear a load.
func (c *contact) bears(m *solver.Manifold) bool {
	return c.linked && c.points > 0 && (c.touching || float64(min(m.Gap[0], m.Gap[1], m.Gap[2], m.Gap[3])) < 0.25*c.thinner)
}

// isPinched reports whether a far heavier dynamic body touches b on one side, and anything
// on the other. A pebble that merely lies beside a crate is not squeezed.
func (w *World) isPinched(b *body) bool {
	inwards := func(i int32, c *contact) geom.Vec3 {
		if c.a == b {
			return w.solver.Manifolds[i].Normal.Wide().Neg()
		}
		return w.solver.Manifolds[i].Normal.Wide()
	}
	for i, c := range w.contactsOf(b) {
		if heavy := c.other(b); !heavy.dynamic() || heavy.mass <= tuning.EasyMassRatio*b.mass || !c.bears(&w.solver.Manifolds[i]) {
			continue
		}
		for j, d := range w.contactsOf(b) {
			if d.bears(&w.solver.Manifolds[j]) && inwards(i, c).Dot(inwards(j, d)) < -0.2 {
				return true
			}
		}
	}
	return false
}

// findLeverage works out how much a force at a joint's anchors turns its dynamic bodies.
func (l *joint) findLeverage() {
	l.centres()
	l.leverage, l.anchorMass = 0, [2]float64{math.Inf(1), math.Inf(1)}
	for side, b := range [2]*body{l.a, l.b} {
		if !b.dynamic() {
			continue
		}
		arm := b.principal.Unrotate([2]geom.Vec3{l.FrameA.Position, l.FrameB.Position}[side])
		response := 0.0
		for axis := range 3 {
			square := max(arm.LenSq()-geom.Mul(arm.At(axis), arm.At(axis)), 0) // of its distance from the axis
			response = max(response, square/b.moments.At(axis))
			l.leverage = max(l.leverage, math.Sqrt(square)/b.moments.At(axis))
		}
		l.anchorMass[side] = 1 / (1/b.mass + response)
	}
}

func (l *joint) leastMass() float64 { return min(l.anchorMass[0], l.anchorMass[1]) }
