package lanes

// Times returns v·x.
func (v Value) Times(x float32) Value { return v.Mul(v.kernel.Constant(x)) }

// Plus returns v + x.
func (v Value) Plus(x float32) Value { return v.Add(v.kernel.Constant(x)) }

// AtLeast returns v if v > x, else x.
func (v Value) AtLeast(x float32) Value { return v.Max(v.kernel.Constant(x)) }

// AtMost returns v if v < x, else x.
func (v Value) AtMost(x float32) Value { return v.Min(v.kernel.Constant(x)) }

// Neg returns 0 − v.
func (v Value) Neg() Value { return v.kernel.Constant(0).Sub(v) }

// Positive returns the condition v > 0, for Select.
func (v Value) Positive() Value { return v.Greater(v.kernel.Constant(0)) }

// Within limits v to the range from −limit to limit.
func (v Value) Within(limit Value) Value { return v.Min(limit).Max(limit.Neg()) }

// Tiny is the least divisor. Its reciprocal is still finite.
const Tiny = 1e-30

// Reciprocal returns 1/v for a v that is not negative, and a large number for 0.
func (v Value) Reciprocal() Value { return v.kernel.Constant(1).Div(v.AtLeast(Tiny)) }

// Round returns the whole number nearest to v, which must be within ±2²². A sum that
// large has no bits left for a fraction.
func (v Value) Round() Value {
	const large = 3 << 22
	return v.Plus(large).Plus(-large)
}

// Polynomial returns c[0] + c[1]·v + c[2]·v² + …, for at least two coefficients.
func (v Value) Polynomial(c ...float32) Value {
	last := len(c) - 1
	sum := v.Times(c[last]).Plus(c[last-1])
	for i := last - 2; i >= 0; i-- {
		sum = sum.Mul(v).Plus(c[i])
	}
	return sum
}

// AtanRatio returns atan(v)/v for |v| ≤ 1, to 2·10⁻⁸. The coefficients are those of
// formula 4.4.49 in Abramowitz and Stegun's Handbook of Mathematical Functions.
func (v Value) AtanRatio() Value {
	return v.Mul(v).Polynomial(1, -0.3333314528, 0.1999355085, -0.1420889944, 0.1065626393,
		-0.0752896400, 0.0429096138, -0.0161657367, 0.0028662257)
}
