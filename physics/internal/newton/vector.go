package newton

import "github.com/heftsim/heft/geom"

// Vector is a linear part and then an angular part, in world axes.
type Vector [6]float64

// VectorOf joins the two parts.
func VectorOf(linear, angular geom.Vec3) Vector {
	return Vector{linear.X, linear.Y, linear.Z, angular.X, angular.Y, angular.Z}
}

func (v *Vector) halves() (linear, angular geom.Vec3) {
	return geom.V(v[0], v[1], v[2]), geom.V(v[3], v[4], v[5])
}

func (v *Vector) dot(u *Vector) float64 {
	return float64(v[0]*u[0]) + float64(v[1]*u[1]) + float64(v[2]*u[2]) + (float64(v[3]*u[3]) + float64(v[4]*u[4]) + float64(v[5]*u[5]))
}

func (v *Vector) addScaled(u *Vector, s float64) {
	v[0] += float64(u[0] * s)
	v[1] += float64(u[1] * s)
	v[2] += float64(u[2] * s)
	v[3] += float64(u[3] * s)
	v[4] += float64(u[4] * s)
	v[5] += float64(u[5] * s)
}

// invert returns the inverse of a symmetric matrix, by Cramer's rule.
func invert(m *geom.Mat3) geom.Mat3 {
	x := m.Y.Cross(m.Z)
	scale := 1 / m.X.Dot(x)
	return geom.Mat3{X: x.Scale(scale), Y: m.Z.Cross(m.X).Scale(scale), Z: m.X.Cross(m.Y).Scale(scale)}
}

// AddAngular adds to the angular part.
func (v *Vector) AddAngular(u geom.Vec3) {
	v[3] += u.X
	v[4] += u.Y
	v[5] += u.Z
}
