package geom

import "math"

// π/2 and ln 2 in two parts. The high parts are short enough that their
// products with whole numbers below 2²⁰ are exact.
const (
	halfPiHigh = 0x1.921fb544p0
	halfPiLow  = math.Pi/2 - halfPiHigh
	ln2High    = 0x1.62e42feep-1
	ln2Low     = math.Ln2 - ln2High
)

// Taylor coefficients, highest power first.
var (
	sinTerms = [...]float64{-1.0 / 1307674368000, 1.0 / 6227020800, -1.0 / 39916800, 1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6}
	cosTerms = [...]float64{1.0 / 20922789888000, -1.0 / 87178291200, 1.0 / 479001600, -1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2}
	tanTerms = [...]float64{-1.0 / 23, 1.0 / 21, -1.0 / 19, 1.0 / 17, -1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1}
)

func polynomial(terms []float64, x float64) float64 {
	sum := 0.0
	for _, term := range terms {
		sum = Mul(sum, x) + term
	}
	return sum
}

// SinCos returns the sine and cosine of x radians, within 1e-15 for |x| < 10⁶.
func SinCos(x float64) (sin, cos float64) {
	if !IsFinite(x) {
		return math.NaN(), math.NaN()
	}
	if math.Abs(x) > 1e6 {
		x = math.Mod(x, 2*math.Pi)
	}
	quarters := math.Floor(Mul(x, 2/math.Pi) + 0.5)
	r := x - Mul(quarters, halfPiHigh) - Mul(quarters, halfPiLow)
	r2 := Mul(r, r)
	sin = r + Mul(r*r2, polynomial(sinTerms[:], r2))
	cos = 1 + Mul(r2, polynomial(cosTerms[:], r2))
	switch int64(quarters) & 3 {
	case 1:
		return cos, -sin
	case 2:
		return -sin, -cos
	case 3:
		return -cos, sin
	}
	return sin, cos
}

// Sin returns the sine of x radians.
func Sin(x float64) float64 {
	sin, _ := SinCos(x)
	return sin
}

// Cos returns the cosine of x radians.
func Cos(x float64) float64 {
	_, cos := SinCos(x)
	return cos
}

// Atan2 returns the angle of the point (x, y) in radians, in [−π, π], and 0 at the origin.
func Atan2(y, x float64) float64 {
	ax, ay := math.Abs(x), math.Abs(y)
	var angle float64
	switch {
	case ax == 0 && ay == 0:
		return 0
	case ay <= ax:
		angle = atanUnit(ay / ax)
	default:
		angle = math.Pi/2 - atanUnit(ax/ay)
	}
	if x < 0 {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// atanUnit is the arctangent on [0, 1]. Halving the angle twice brings the
// argument under 0.2, where twelve terms of the series are enough.
func atanUnit(t float64) float64 {
	for range 2 {
		t /= 1 + math.Sqrt(1+Mul(t, t))
	}
	return Mul(4*t, polynomial(tanTerms[:], Mul(t, t)))
}

// Asin returns the arcsine of x in radians. x is first clamped to [−1, 1].
func Asin(x float64) float64 {
	x = Clamp(x, -1, 1)
	return Atan2(x, math.Sqrt((1-x)*(1+x)))
}

// Acos returns the arccosine of x in radians. x is first clamped to [−1, 1].
func Acos(x float64) float64 {
	x = Clamp(x, -1, 1)
	return Atan2(math.Sqrt((1-x)*(1+x)), x)
}

// Exp returns eˣ.
func Exp(x float64) float64 {
	if math.IsNaN(x) {
		return x
	}
	x = Clamp(x, -800, 800) // beyond this the result is 0 or +Inf
	doublings := math.Floor(Mul(x, 1/math.Ln2) + 0.5)
	r := x - Mul(doublings, ln2High) - Mul(doublings, ln2Low)
	sum := 1.0
	for n := 14.0; n > 0; n-- {
		sum = 1 + Mul(sum, r/n)
	}
	return math.Ldexp(sum, int(doublings))
}
