package geom

// Mat3 is a 3×3 matrix, by columns. For a rotation they are the turned axes.
type Mat3 struct{ X, Y, Z Vec3 }

// Diagonal returns the matrix that scales each axis by d.
func Diagonal(d Vec3) Mat3 { return Mat3{Vec3{X: d.X}, Vec3{Y: d.Y}, Vec3{Z: d.Z}} }

// Mat returns q as a matrix, which is quicker for turning many vectors.
func (q Quat) Mat() Mat3 {
	x2 := q.X + q.X
	y2 := q.Y + q.Y
	z2 := q.Z + q.Z
	xx := Mul(q.X, x2)
	yy := Mul(q.Y, y2)
	zz := Mul(q.Z, z2)
	xy := Mul(q.X, y2)
	xz := Mul(q.X, z2)
	yz := Mul(q.Y, z2)
	wx := Mul(q.W, x2)
	wy := Mul(q.W, y2)
	wz := Mul(q.W, z2)
	return Mat3{
		Vec3{1 - yy - zz, xy + wz, xz - wy},
		Vec3{xy - wz, 1 - xx - zz, yz + wx},
		Vec3{xz + wy, yz - wx, 1 - xx - yy},
	}
}

// Apply returns m·v.
func (m *Mat3) Apply(v Vec3) Vec3 {
	return Vec3{
		float64(m.X.X*v.X) + float64(m.Y.X*v.Y) + float64(m.Z.X*v.Z),
		float64(m.X.Y*v.X) + float64(m.Y.Y*v.Y) + float64(m.Z.Y*v.Z),
		float64(m.X.Z*v.X) + float64(m.Y.Z*v.Y) + float64(m.Z.Z*v.Z),
	}
}

// ApplyTransposed returns mᵀ·v, which undoes a rotation.
func (m *Mat3) ApplyTransposed(v Vec3) Vec3 {
	return Vec3{
		float64(m.X.X*v.X) + float64(m.X.Y*v.Y) + float64(m.X.Z*v.Z),
		float64(m.Y.X*v.X) + float64(m.Y.Y*v.Y) + float64(m.Y.Z*v.Z),
		float64(m.Z.X*v.X) + float64(m.Z.Y*v.Y) + float64(m.Z.Z*v.Z),
	}
}

// Column returns X, Y or Z for axis 0, 1 or 2.
func (m *Mat3) Column(axis int) Vec3 {
	switch axis {
	case 0:
		return m.X
	case 1:
		return m.Y
	}
	return m.Z
}
