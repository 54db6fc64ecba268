package geom

import "math"

// Quat is a rotation, as a unit quaternion. The zero value is not a rotation;
// [Quat.Unit] turns it into the identity.
type Quat struct{ X, Y, Z, W float64 }

// Identity returns the rotation that turns nothing.
func Identity() Quat { return Quat{W: 1} }

// QuatFromArray converts from [x, y, z, w].
func QuatFromArray(a [4]float64) Quat { return Quat{a[0], a[1], a[2], a[3]} }

// AxisAngle returns a right-handed turn about an axis of any length.
func AxisAngle(axis Vec3, radians float64) Quat {
	return QuatFromRotationVector(axis.Unit().Scale(radians))
}

// QuatFromRotationVector returns the turn about v by |v| radians.
func QuatFromRotationVector(v Vec3) Quat {
	square := v.LenSq()
	var sinc, cos float64 // sin(θ/2)/θ and cos(θ/2)
	if square < 1e-3 {    // four terms of each series are exact to rounding here
		sinc = 0.5 + Mul(square, -1.0/48+Mul(square, 1.0/3840-Mul(square, 1.0/645120)))
		cos = 1 + Mul(square, -1.0/8+Mul(square, 1.0/384-Mul(square, 1.0/46080)))
	} else {
		angle := math.Sqrt(square)
		sinc, cos = SinCos(Mul(angle, 0.5))
		sinc /= angle
	}
	v = v.Scale(sinc)
	return Quat{v.X, v.Y, v.Z, cos}
}

// QuatBetween returns the shortest turn that takes one direction to another.
func QuatBetween(from, to Vec3) Quat {
	axis := from.Cross(to)
	if axis.LenSq() <= 1e-24*from.LenSq()*to.LenSq() {
		axis = from.Perpendicular()
	}
	return AxisAngle(axis, from.Angle(to))
}

// Array returns [x, y, z, w].
func (q Quat) Array() [4]float64 { return [4]float64{q.X, q.Y, q.Z, q.W} }

// Vec returns the vector part: the axis times the sine of half the angle.
func (q Quat) Vec() Vec3 { return Vec3{q.X, q.Y, q.Z} }

// Mul returns the rotation that applies r first and then q.
func (q Quat) Mul(r Quat) Quat {
	return Quat{
		float64(q.W*r.X) + float64(q.X*r.W) + (float64(q.Y*r.Z) - float64(q.Z*r.Y)),
		float64(q.W*r.Y) + float64(q.Y*r.W) + (float64(q.Z*r.X) - float64(q.X*r.Z)),
		float64(q.W*r.Z) + float64(q.Z*r.W) + (float64(q.X*r.Y) - float64(q.Y*r.X)),
		float64(q.W*r.W) - float64(q.X*r.X) - (float64(q.Y*r.Y) + float64(q.Z*r.Z)),
	}
}

// Inverse returns the rotation that undoes q.
func (q Quat) Inverse() Quat { return Quat{-q.X, -q.Y, -q.Z, q.W} }

// Dot returns the four-dimensional dot product.
func (q Quat) Dot(r Quat) float64 {
	return float64(q.X*r.X) + float64(q.Y*r.Y) + float64(q.Z*r.Z) + float64(q.W*r.W)
}

// Unit returns q at length 1, or the identity if q is zero.
func (q Quat) Unit() Quat {
	square := q.Dot(q)
	if square == 0 {
		return Identity()
	}
	s := 1 / math.Sqrt(square)
	return Quat{float64(q.X * s), float64(q.Y * s), float64(q.Z * s), float64(q.W * s)}
}

// Rotate returns v turned by q.
func (q Quat) Rotate(v Vec3) Vec3 {
	axis := q.Vec()
	t := axis.Cross(v)
	t = t.Add(t)
	return v.AddScaled(t, q.W).Add(axis.Cross(t))
}

// Unrotate returns v turned by the inverse of q.
func (q Quat) Unrotate(v Vec3) Vec3 { return q.Inverse().Rotate(v) }

// RotationVector returns the axis times the angle in radians, the short way round.
func (q Quat) RotationVector() Vec3 {
	square := q.Vec().LenSq()
	if square == 0 {
		return Vec3{}
	}
	if square < 1e-3*q.W*q.W { // five terms of atan(t)/t are exact to rounding here
		secant := 1 / q.W
		return q.Vec().Scale(2 * secant * polynomial(tanTerms[len(tanTerms)-5:], square*secant*secant))
	}
	sin := math.Sqrt(square)
	scale := 2 * Atan2(sin, math.Abs(q.W)) / sin
	if q.W < 0 {
		scale = -scale
	}
	return q.Vec().Scale(scale)
}

// TurnTo returns the rotation vector, in world axes, that takes q to r.
func (q Quat) TurnTo(r Quat) Vec3 { return r.Mul(q.Inverse()).RotationVector() }

// Turned returns q after a further turn by a rotation vector in world axes.
func (q Quat) Turned(turn Vec3) Quat {
	turned := QuatFromRotationVector(turn).Mul(q)
	excess := q.Dot(q) - 1
	if !(math.Abs(excess) < 1e-9) {
		return turned.Unit()
	}
	// A turn keeps the length, and so near to 1 a step of Newton's method is exact to rounding.
	s := 1 - Mul(excess, 0.5)
	return Quat{float64(turned.X * s), float64(turned.Y * s), float64(turned.Z * s), float64(turned.W * s)}
}

// Angle returns the angle between two rotations in radians, in [0, π].
func (q Quat) Angle(r Quat) float64 { return q.TurnTo(r).Len() }

// Slerp turns from q at t = 0 to r at t = 1, evenly and the short way round.
func (q Quat) Slerp(r Quat, t float64) Quat { return q.Turned(q.TurnTo(r).Scale(t)) }

// IsFinite reports whether no component is NaN or infinite.
func (q Quat) IsFinite() bool { return q.Vec().IsFinite() && IsFinite(q.W) }
