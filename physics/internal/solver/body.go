package solver

import "github.com/heftsim/heft/geom"

// The kernels read the structs of this package by field name, and take fields that follow
// each other four at a time. Change their order only together with gen/.

// Vec is a vector in single precision.
type Vec [3]float32

// Narrow rounds a vector.
func Narrow(v geom.Vec3) Vec { return Vec{float32(v.X), float32(v.Y), float32(v.Z)} }

// Wide returns v in double precision.
func (v *Vec) Wide() geom.Vec3 { return geom.V(float64(v[0]), float64(v[1]), float64(v[2])) }

// Motion is a linear and an angular vector in world axes, padded to a register.
type Motion [8]float32

// Linear returns the first vector.
func (m *Motion) Linear() geom.Vec3 { return (*Vec)(m[:3]).Wide() }

// Angular returns the second vector.
func (m *Motion) Angular() geom.Vec3 { return (*Vec)(m[3:6]).Wide() }

// Set rounds and stores both vectors.
func (m *Motion) Set(linear, angular geom.Vec3) {
	m[0] = float32(linear.X)
	m[1] = float32(linear.Y)
	m[2] = float32(linear.Z)
	m[3] = float32(angular.X)
	m[4] = float32(angular.Y)
	m[5] = float32(angular.Z)
}

func (m *Motion) add(linear, angular geom.Vec3) {
	m.Set(m.Linear().Add(linear), m.Angular().Add(angular))
}

// Body is a body during a step. It has no position: all is relative to where its centre
// of mass was at the start, so that precision does not depend on where it is.
type Body struct {
	Velocity Motion
	Moved    Motion // the integral of Velocity since the step began
	Start    Motion // Velocity before the last kick
	// Kick is the change of velocity in half a substep. The caller sets it to the
	// acceleration of the body's forces.
	Kick Motion
	// Mass is the inverse mass, then the inverse inertia: xx, yy, zz, xy, xz, yz.
	Mass [8]float32

	// Only a rotor has these: its rotation since the step began, as a quaternion; the angular
	// acceleration that it would have without any torque; and the square of its greatest spin.
	Turn           [4]float32
	Gyroscopic     [3]float32
	PeakSpinSquare float32
}

// maxAnisotropy bounds the ratio of a body's moments of inertia. Past it, a float32 inverse
// inertia in world axes has no digits left for the larger ones. A rod reaches it at about
// 450 times as long as it is thick.
const maxAnisotropy = 1e5

func boundedMoments(moments geom.Vec3) geom.Vec3 {
	least := max(moments.X, moments.Y, moments.Z) / maxAnisotropy
	return moments.Max(geom.V(least, least, least))
}

// InverseMass is the reciprocal of a body's mass, and those of its principal moments.
type InverseMass [4]float32

// Invert returns the inverse mass of a body.
func Invert(mass float64, moments geom.Vec3) InverseMass {
	moments = boundedMoments(moments)
	return InverseMass{float32(1 / mass), float32(1 / moments.X), float32(1 / moments.Y), float32(1 / moments.Z)}
}

// SetMass sets Mass as it is in the principal axes.
func (b *Body) SetMass(inverse *InverseMass) {
	*(*InverseMass)(b.Mass[:4]) = *inverse
	clear(b.Mass[4:])
}

// TurnInertia takes Mass from the principal axes to the world's, given the rotation of the former.
// With a, b and c along the axes x, y and z, the tensor is b·1 + (a − b)·x·xᵀ + (c − b)·z·zᵀ.
func (b *Body) TurnInertia(rotation geom.Quat) {
	m := &b.Mass
	axes := rotation.Mat()
	x, z := axes.X, axes.Z
	base := float64(m[2])
	alongX, alongZ := x.Scale(float64(m[1])-base), z.Scale(float64(m[3])-base)
	diagonal := alongX.Mul(x).Add(alongZ.Mul(z))
	m[1] = float32(diagonal.X + base)
	m[2] = float32(diagonal.Y + base)
	m[3] = float32(diagonal.Z + base)
	m[4] = float32(geom.Mul(alongX.X, x.Y) + geom.Mul(alongZ.X, z.Y))
	m[5] = float32(geom.Mul(alongX.X, x.Z) + geom.Mul(alongZ.X, z.Z))
	m[6] = float32(geom.Mul(alongX.Y, x.Z) + geom.Mul(alongZ.Y, z.Z))
}

func (b *Body) pushable() bool { return b.Mass[0] > 0 }

// Rotation returns how a rotor has turned in the step.
func (b *Body) Rotation() geom.Quat {
	return geom.Quat{X: float64(b.Turn[0]), Y: float64(b.Turn[1]), Z: float64(b.Turn[2]), W: float64(b.Turn[3])}
}

// lane holds one number for each of eight bodies or constraints.
type lane = [8]float32

func every(x float64) (l lane) {
	for i := range l {
		l[i] = float32(x)
	}
	return l
}

func setVec(field *[3]lane, at int32, v geom.Vec3) {
	field[0][at&7] = float32(v.X)
	field[1][at&7] = float32(v.Y)
	field[2][at&7] = float32(v.Z)
}

func vecAt(field []lane, at int32) geom.Vec3 {
	return geom.V(float64(field[0][at&7]), float64(field[1][at&7]), float64(field[2][at&7]))
}

func setQuat(field *[4]lane, at int32, q geom.Quat) {
	setVec((*[3]lane)(field[:3]), at, q.Vec())
	field[3][at&7] = float32(q.W)
}

func quatAt(field *[4]lane, at int32) geom.Quat {
	v := vecAt(field[:3], at)
	return geom.Quat{X: v.X, Y: v.Y, Z: v.Z, W: float64(field[3][at&7])}
}
