package grip

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// The caps on a throw.
const (
	MaxSpeed = 25.0         // m/s
	MaxSpin  = 20 * math.Pi // rad/s: 3,600° a second
)

// Motion is the velocity of a point, in m/s, and the spin about it, in rad/s.
type Motion struct{ Velocity, Spin geom.Vec3 }

// Throw returns the motion of a body that leaves a hand whose motion is m. The
// offset runs from the hand to the body's centre of mass, in world axes:
//
//	v = v_hand + ω × offset
//
// Spin is capped at [MaxSpin], and then speed at [MaxSpeed]. Both keep their direction.
func (m Motion) Throw(offset geom.Vec3) Motion {
	spin := m.Spin.ClampLen(MaxSpin)
	return Motion{m.Velocity.Add(spin.Cross(offset)).ClampLen(MaxSpeed), spin}
}

func (m Motion) lerp(to Motion, part float64) Motion {
	return Motion{m.Velocity.Lerp(to.Velocity, part), m.Spin.Lerp(to.Spin, part)}
}

// orRest returns m, or no motion if absurd times or positions have made m infinite or NaN.
func (m Motion) orRest() Motion {
	if m.Velocity.IsFinite() && m.Spin.IsFinite() {
		return m
	}
	return Motion{}
}
