package newton

import "github.com/heftsim/heft/geom"

// The products in this package are rounded by float64() before they are added, so that no
// compiler fuses the two.

// vector is a linear part and then an angular part, in world axes: a velocity and a spin, or a
// force and a torque.
type vector [6]float64

func (v *vector) linear() geom.Vec3  { return geom.Vec3{X: v[0], Y: v[1], Z: v[2]} }
func (v *vector) angular() geom.Vec3 { return geom.Vec3{X: v[3], Y: v[4], Z: v[5]} }

func (v *vector) set(linear, angular geom.Vec3) {
	v[0] = linear.X
	v[1] = linear.Y
	v[2] = linear.Z
	v[3] = angular.X
	v[4] = angular.Y
	v[5] = angular.Z
}

func (v *vector) addLinear(u geom.Vec3) {
	v[0] += u.X
	v[1] += u.Y
	v[2] += u.Z
}

func (v *vector) addAngular(u geom.Vec3) {
	v[3] += u.X
	v[4] += u.Y
	v[5] += u.Z
}

// dot takes the other vector in its two parts, which can stay in registers through a loop.
func (v *vector) dot(linear, angular geom.Vec3) float64 {
	return float64(v[0]*linear.X) + float64(v[1]*linear.Y) + float64(v[2]*linear.Z) +
		(float64(v[3]*angular.X) + float64(v[4]*angular.Y) + float64(v[5]*angular.Z))
}

// symmetric is a symmetric 3×3 matrix.
type symmetric struct {
	diagonal geom.Vec3
	off      geom.Vec3 // xy, xz, yz
}

func (m *symmetric) trace() float64 { return m.diagonal.X + m.diagonal.Y + m.diagonal.Z }

// quadratic returns vᵀ·m·v.
func (m *symmetric) quadratic(v geom.Vec3) float64 {
	off := m.off.Dot(geom.V(v.X*v.Y, v.X*v.Z, v.Y*v.Z))
	return m.diagonal.Dot(geom.V(v.X*v.X, v.Y*v.Y, v.Z*v.Z)) + (off + off)
}

// setInverse makes m the inverse of another, by Cramer's rule.
func (m *symmetric) setInverse(of *symmetric) {
	d, o := of.diagonal, of.off
	x, y := geom.V(d.X, o.X, o.Y), geom.V(o.X, d.Y, o.Z)
	z := geom.V(o.Y, o.Z, d.Z)
	first, second := y.Cross(z), z.Cross(x)
	scale := 1 / x.Dot(first)
	m.diagonal = geom.V(first.X, second.Y, x.Cross(y).Z).Scale(scale)
	m.off = geom.V(first.Y, first.Z, second.Z).Scale(scale)
}
