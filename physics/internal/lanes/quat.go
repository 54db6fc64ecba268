package lanes

// Quat is a rotation in each lane: a quaternion's vector part and its scalar part.
type Quat struct {
	V Vec
	W Value
}

// QuatOf makes a quaternion of x, y, z and w.
func QuatOf(values []Value) Quat { return Quat{Vec(values[:3]), values[3]} }

// Values returns x, y, z and w.
func (q Quat) Values() []Value { return []Value{q.V[0], q.V[1], q.V[2], q.W} }

// Mul returns the rotation that applies r first and then q.
func (q Quat) Mul(r Quat) Quat {
	return Quat{r.V.Scale(q.W).AddScaled(q.V, r.W).Add(q.V.Cross(r.V)), q.W.Mul(r.W).Sub(q.V.Dot(r.V))}
}

// Inverse returns the rotation that undoes q. It negates the scalar part, which takes
// one operation where the conjugate takes three.
func (q Quat) Inverse() Quat { return Quat{q.V, q.W.Neg()} }

// Scale multiplies all four numbers.
func (q Quat) Scale(s Value) Quat { return Quat{q.V.Scale(s), q.W.Mul(s)} }

// Unit returns q at length 1.
func (q Quat) Unit() Quat { return q.Scale(q.V.Dot(q.V).Add(q.W.Mul(q.W)).Sqrt().Reciprocal()) }

// ShortWay returns the same rotation with a scalar part that is not negative.
func (q Quat) ShortWay() Quat {
	k := q.W.kernel
	return q.Scale(k.Constant(0).Greater(q.W).Select(k.Constant(-1), k.Constant(1)))
}

// Displacement returns how far q moves the tip of v. It stays precise for a small rotation.
func (q Quat) Displacement(v Vec) Vec {
	t := q.V.Cross(v)
	t = t.Add(t)
	return t.Scale(q.W).Add(q.V.Cross(t))
}

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec) Vec { return v.Add(q.Displacement(v)) }

// Axes returns the X, Y and Z axes turned by q, as the rows of a matrix.
func (q Quat) Axes() Mat {
	twice := q.V.Add(q.V)
	squares := q.V.Mul(twice)
	w := twice.Scale(q.W)
	xy := q.V[0].Mul(twice[1])
	xz := q.V[0].Mul(twice[2])
	yz := q.V[1].Mul(twice[2])
	diagonal := func(i, j int) Value { return q.W.kernel.Constant(1).Sub(squares[i].Add(squares[j])) }
	return Mat{
		{diagonal(1, 2), xy.Add(w[2]), xz.Sub(w[1])},
		{xy.Sub(w[2]), diagonal(0, 2), yz.Add(w[0])},
		{xz.Add(w[1]), yz.Sub(w[0]), diagonal(0, 1)},
	}
}

// RotationVector returns the axis times the angle, for a q whose scalar part is not negative.
func (q Quat) RotationVector() Vec { return q.V.Scale(AnglePerSine(q.V.Len(), q.W)) }

// AnglePerSine returns θ/sin(θ/2), given sin(θ/2) and a cos(θ/2) that is not negative.
// It goes by way of tan(θ/4), which is never over 1.
func AnglePerSine(sine, cosine Value) Value {
	scale := cosine.Plus(1).Reciprocal()
	return sine.Mul(scale).AtanRatio().Mul(scale).Times(4)
}
