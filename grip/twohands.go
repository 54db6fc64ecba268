package grip

import "github.com/heftsim/heft/geom"

// MinSpan is the distance, in metres, under which two hands give no direction.
const MinSpan = 0.03

// Pivot says which point of a two-handed hold stays with the hands.
type Pivot uint8

// The pivots.
const (
	PivotPrimary  Pivot = iota // the first hand's grip
	PivotMidpoint              // the point half way between the grips
)

// pairMotion returns the motion, at the primary hand, of a body that two hands
// carry. The span runs from that hand to the other. Their line gives the spin
// across it, and the wrists that about it.
func pairMotion(first, second Motion, span geom.Vec3, pivot Pivot) Motion {
	spin, apart := first.Spin.Lerp(second.Spin, 0.5), second.Velocity.Sub(first.Velocity)
	if square := span.LenSq(); square >= MinSpan*MinSpan {
		spin = span.Cross(apart).AddScaled(span, spin.Dot(span)).Scale(1 / square)
	}
	if pivot == PivotPrimary {
		return Motion{first.Velocity, spin}
	}
	return Motion{first.Velocity.AddScaled(apart.Sub(spin.Cross(span)), 0.5), spin}
}
