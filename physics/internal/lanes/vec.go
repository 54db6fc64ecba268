package lanes

// Vec is a vector in each lane.
type Vec [3]Value

// LoadVec reads the three elements of an array field.
func (k *Kernel) LoadVec(field string) Vec {
	return Vec{k.Load("%s[0]", field), k.Load("%s[1]", field), k.Load("%s[2]", field)}
}

// StoreAll writes the elements of an array field.
func (k *Kernel) StoreAll(field string, values ...Value) {
	for i, v := range values {
		k.Store(v, "%s[%d]", field, i)
	}
}

// Add returns v + u.
func (v Vec) Add(u Vec) Vec { return Vec{v[0].Add(u[0]), v[1].Add(u[1]), v[2].Add(u[2])} }

// Sub returns v − u.
func (v Vec) Sub(u Vec) Vec { return Vec{v[0].Sub(u[0]), v[1].Sub(u[1]), v[2].Sub(u[2])} }

// Scale returns s·v.
func (v Vec) Scale(s Value) Vec { return Vec{v[0].Mul(s), v[1].Mul(s), v[2].Mul(s)} }

// AddScaled returns v + s·u.
func (v Vec) AddScaled(u Vec, s Value) Vec {
	return Vec{v[0].Add(u[0].Mul(s)), v[1].Add(u[1].Mul(s)), v[2].Add(u[2].Mul(s))}
}

// Dot returns v · u.
func (v Vec) Dot(u Vec) Value { return v[0].Mul(u[0]).Add(v[1].Mul(u[1])).Add(v[2].Mul(u[2])) }

// Cross returns v × u.
func (v Vec) Cross(u Vec) Vec {
	return Vec{
		v[1].Mul(u[2]).Sub(v[2].Mul(u[1])),
		v[2].Mul(u[0]).Sub(v[0].Mul(u[2])),
		v[0].Mul(u[1]).Sub(v[1].Mul(u[0])),
	}
}

// Mat is a matrix in each lane, by rows.
type Mat [3]Vec

// Apply returns m·v.
func (m Mat) Apply(v Vec) Vec { return Vec{m[0].Dot(v), m[1].Dot(v), m[2].Dot(v)} }

// Transposed returns mᵀ.
func (m Mat) Transposed() (t Mat) {
	for i := range 3 {
		t[i] = Vec{m[0][i], m[1][i], m[2][i]}
	}
	return t
}

// Select returns yes where the condition holds, and no elsewhere.
func Select(condition Value, yes, no Vec) Vec {
	return Vec{condition.Select(yes[0], no[0]), condition.Select(yes[1], no[1]), condition.Select(yes[2], no[2])}
}

// Len returns v's length.
func (v Vec) Len() Value { return v.Dot(v).Sqrt() }

// Mul returns the product of v and u, axis by axis.
func (v Vec) Mul(u Vec) Vec { return Vec{v[0].Mul(u[0]), v[1].Mul(u[1]), v[2].Mul(u[2])} }

// Symmetric returns the symmetric matrix with the elements xx, yy, zz, xy, xz and yz.
func Symmetric(e []Value) Mat {
	return Mat{{e[0], e[3], e[4]}, {e[3], e[1], e[5]}, {e[4], e[5], e[2]}}
}
