package geom

import "math"

// Mul returns a·b, rounded, so that it cannot be fused with a later sum.
func Mul(a, b float64) float64 { return float64(a * b) }

// Lerp returns a at t = 0 and b at t = 1.
func Lerp(a, b, t float64) float64 { return a + Mul(b-a, t) }

// Clamp limits x to [low, high].
func Clamp(x, low, high float64) float64 {
	if x < low {
		return low
	}
	if x > high {
		return high
	}
	return x
}

// IsFinite reports whether x is neither NaN nor infinite.
func IsFinite(x float64) bool { return math.Abs(x) <= math.MaxFloat64 }

// Radians converts an angle from degrees to radians.
func Radians(degrees float64) float64 { return Mul(degrees, math.Pi/180) }

// Degrees converts an angle from radians to degrees.
func Degrees(radians float64) float64 { return Mul(radians, 180/math.Pi) }
