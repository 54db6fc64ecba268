package solver

import "github.com/heftsim/heft/geom"

// The kernels read these structs by field name, and take fields that follow each
// other four at a time. Change the order only together with gen/.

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
	m[0], m[1], m[2] = float32(linear.X), float32(linear.Y), float32(linear.Z)
	m[3], m[4], m[5] = float32(angular.X), float32(angular.Y), float32(angular.Z)
}

// Add changes both vectors.
func (m *Motion) Add(linear, angular geom.Vec3) {
	m.Set(m.Linear().Add(linear), m.Angular().Add(angular))
}

// Body is a body during a step. It has no position: all is relative to its centre,
// so that precision does not depend on where it is.
type Body struct {
	Velocity Motion
	Moved    Motion // since the step began
	Start    Motion // Velocity before this substep's forces and impulses
	// Mass is the inverse mass, then the inverse inertia: xx, yy, zz, xy, xz, yz.
	Mass [8]float32
}

// InverseMass is 0 for a body that cannot be pushed.
func (b *Body) InverseMass() float64 { return float64(b.Mass[0]) }

// SetInertia takes the moments about principal axes, and the rotation of those.
func (b *Body) SetInertia(rotation geom.Quat, moments geom.Vec3) {
	axes := rotation.Mat()
	scaled := geom.Mat3{X: axes.X.Scale(1 / moments.X), Y: axes.Y.Scale(1 / moments.Y), Z: axes.Z.Scale(1 / moments.Z)}
	x := scaled.Apply(geom.V(axes.X.X, axes.Y.X, axes.Z.X))
	y := scaled.Apply(geom.V(axes.X.Y, axes.Y.Y, axes.Z.Y))
	z := scaled.Apply(geom.V(axes.X.Z, axes.Y.Z, axes.Z.Z))
	b.Mass = [8]float32{b.Mass[0], float32(x.X), float32(y.Y), float32(z.Z), float32(x.Y), float32(x.Z), float32(y.Z)}
}

// Turn returns the change of spin that an angular impulse makes.
func (b *Body) Turn(impulse geom.Vec3) geom.Vec3 {
	x, y, z := b.inverseInertia()
	return geom.V(x.Dot(impulse), y.Dot(impulse), z.Dot(impulse))
}

// ImpulseFor undoes Turn, by Cramer's rule.
func (b *Body) ImpulseFor(turn geom.Vec3) geom.Vec3 {
	x, y, z := b.inverseInertia()
	return geom.V(y.Cross(z).Dot(turn), z.Cross(x).Dot(turn), x.Cross(y).Dot(turn)).Scale(1 / x.Dot(y.Cross(z)))
}

func (b *Body) inverseInertia() (x, y, z geom.Vec3) {
	m := &b.Mass
	xy, xz, yz := float64(m[4]), float64(m[5]), float64(m[6])
	return geom.V(float64(m[1]), xy, xz), geom.V(xy, float64(m[2]), yz), geom.V(xz, yz, float64(m[3]))
}

// Unused is the gap of a manifold's spare points: too wide ever to close.
const Unused = 1e9

// Manifold is a contact between bodies A and B: four points round a centre, where
// friction acts. Its axes are Normal, Tangent and Normal × Tangent.
type Manifold struct {
	Normal   Vec // from A to B
	Friction float32
	Tangent  Vec
	Rolling  float32 // m: resisting torque ÷ normal force

	ArmA Vec // from A's centre of mass to the contact's centre, on A's surface
	_    float32
	ArmB Vec
	_    float32
	// A point's gap grows by Lever1 for each radian that B turns about the first
	// tangent, and by Lever2 for the second.
	Lever1, Lever2 [4]float32

	Gap [4]float32 // m; a step brings it up to date

	// The impulses on B in the last substep, which the next step starts from.
	Push [4]float32 // along the normal, at each point
	Grip [5]float32 // roll about each tangent, twist about the normal, slide along each tangent

	Total  float32 // the normal impulse of the whole last step
	Pushed float32 // over 0 if it did anything then, if only to undo an overlap
	Least  float32 // the least Gap, or NaN after an overflow
}

// lane holds one number for each of eight contacts.
type lane = [8]float32

// block is up to eight contacts that share no dynamic body.
type block struct {
	A, B, M [8]int32 // bodies and manifold; spare lanes have 0, which is inert
	Used    int32
	_       [7]int32

	Axes           [9]lane
	ArmA, ArmB     [3]lane
	Lever1, Lever2 [4]lane
	Before, Gap    [4]lane // at the start of the step, and now
	Push           [4]lane
	Grip           [5]lane
	Total, Pushed  lane

	PointMass [4]lane
	Coupling  [6]lane  // speed at one point for a unit impulse at another
	Response  [16]lane // the same between the contact's six freedoms
	GripMass  [3]lane  // roll, twist, slide
	Spread    [4]lane  // a point's lever for twist
	Friction  lane
	Rolling   lane

	MassB, MassA [7]lane
}

// params are the same in every lane.
type params struct {
	Substep, Rate lane // s, and its inverse
	// An overlap d is undone at min(Mend·d, MaxPush), by an impulse scaled by Firmness.
	Mend, MaxPush, Firmness lane
	Tally                   lane // 1 if the pass counts towards Total and Pushed, else 0
}

func every(x float64) (l lane) {
	for i := range l {
		l[i] = float32(x)
	}
	return l
}
