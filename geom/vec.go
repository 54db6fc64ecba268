package geom

import "math"

// Vec3 is a point or a direction.
type Vec3 struct{ X, Y, Z float64 }

// V returns the vector (x, y, z).
func V(x, y, z float64) Vec3 { return Vec3{x, y, z} }

// Vec3FromArray converts from an array, such as mathgl's mgl64.Vec3.
func Vec3FromArray(a [3]float64) Vec3 { return Vec3{a[0], a[1], a[2]} }

// Array returns [x, y, z], which is assignable to mathgl's mgl64.Vec3.
func (v Vec3) Array() [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

// At returns X, Y or Z for axis 0, 1 or 2.
func (v Vec3) At(axis int) float64 {
	switch axis {
	case 0:
		return v.X
	case 1:
		return v.Y
	}
	return v.Z
}

// Add returns v + u.
func (v Vec3) Add(u Vec3) Vec3 { return Vec3{v.X + u.X, v.Y + u.Y, v.Z + u.Z} }

// Sub returns v − u.
func (v Vec3) Sub(u Vec3) Vec3 { return Vec3{v.X - u.X, v.Y - u.Y, v.Z - u.Z} }

// Neg returns −v.
func (v Vec3) Neg() Vec3 { return Vec3{-v.X, -v.Y, -v.Z} }

// Scale returns s·v.
func (v Vec3) Scale(s float64) Vec3 {
	return Vec3{float64(v.X * s), float64(v.Y * s), float64(v.Z * s)}
}

// AddScaled returns v + s·u.
func (v Vec3) AddScaled(u Vec3, s float64) Vec3 {
	return Vec3{v.X + float64(u.X*s), v.Y + float64(u.Y*s), v.Z + float64(u.Z*s)}
}

// Mul returns the product of v and u, axis by axis.
func (v Vec3) Mul(u Vec3) Vec3 {
	return Vec3{float64(v.X * u.X), float64(v.Y * u.Y), float64(v.Z * u.Z)}
}

// Dot returns v · u.
func (v Vec3) Dot(u Vec3) float64 {
	return float64(v.X*u.X) + float64(v.Y*u.Y) + float64(v.Z*u.Z)
}

// Cross returns v × u.
func (v Vec3) Cross(u Vec3) Vec3 {
	return Vec3{
		float64(v.Y*u.Z) - float64(v.Z*u.Y),
		float64(v.Z*u.X) - float64(v.X*u.Z),
		float64(v.X*u.Y) - float64(v.Y*u.X),
	}
}

// LenSq returns the square of v's length.
func (v Vec3) LenSq() float64 { return v.Dot(v) }

// Len returns v's length.
func (v Vec3) Len() float64 { return math.Sqrt(v.Dot(v)) }

// Dist returns the distance from v to u.
func (v Vec3) Dist(u Vec3) float64 { return v.Sub(u).Len() }

// Unit returns v at length 1, or the zero vector if v has no direction.
func (v Vec3) Unit() Vec3 {
	length := v.Len()
	if length == 0 {
		return Vec3{}
	}
	return v.Scale(1 / length)
}

// ClampLen returns v, shortened to limit if it is longer.
func (v Vec3) ClampLen(limit float64) Vec3 {
	if square := v.LenSq(); square > limit*limit {
		return v.Scale(limit / math.Sqrt(square))
	}
	return v
}

// Lerp goes evenly from v at t = 0 to u at t = 1, and on past them.
func (v Vec3) Lerp(u Vec3, t float64) Vec3 { return v.AddScaled(u.Sub(v), t) }

// Abs returns v without its signs.
func (v Vec3) Abs() Vec3 { return Vec3{math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)} }

// Min returns the lesser of v and u on each axis.
func (v Vec3) Min(u Vec3) Vec3 { return Vec3{min(v.X, u.X), min(v.Y, u.Y), min(v.Z, u.Z)} }

// Max returns the greater of v and u on each axis.
func (v Vec3) Max(u Vec3) Vec3 { return Vec3{max(v.X, u.X), max(v.Y, u.Y), max(v.Z, u.Z)} }

// Angle returns the angle between v and u in radians, in [0, π].
func (v Vec3) Angle(u Vec3) float64 { return Atan2(v.Cross(u).Len(), v.Dot(u)) }

// Perpendicular returns a unit vector at right angles to v, which is not zero.
func (v Vec3) Perpendicular() Vec3 {
	if math.Abs(v.X) > math.Abs(v.Y)+math.Abs(v.Z) {
		return Vec3{-v.Y, v.X, 0}.Unit()
	}
	return Vec3{0, -v.Z, v.Y}.Unit()
}

// IsFinite reports whether no component is NaN or infinite.
func (v Vec3) IsFinite() bool { return IsFinite(v.X) && IsFinite(v.Y) && IsFinite(v.Z) }
