package newton

import (
	"math"

	"github.com/heftsim/heft/geom"
)

// block is the rows of a 6×6 matrix. Of a symmetric one, only the lower triangle is kept up.
// Its loops are written out, since the compiler does not unroll them.
type block [6]vector

// rowSums are those over a constraint's rows, at the ends of its arms.
type rowSums struct {
	stiffness block // symmetric
	impulse   vector
}

// add adds stiffness·v·vᵀ and impulse·v. Most rows have only a force or only a torque.
func (s *rowSums) add(v *vector, stiffness, impulse float64) {
	m, force := &s.stiffness, v.linear()
	hasForce := force != geom.Vec3{}
	if hasForce {
		s.impulse.addLinear(force.Scale(impulse))
		f := force.Scale(stiffness)
		m[0][0] += float64(f.X * force.X)
		m[1][0] += float64(f.Y * force.X)
		m[1][1] += float64(f.Y * force.Y)
		m[2].addLinear(force.Scale(f.Z))
		if v.angular() == (geom.Vec3{}) {
			return
		}
	}
	torque := v.angular()
	s.impulse.addAngular(torque.Scale(impulse))
	t := torque.Scale(stiffness)
	m[3][3] += float64(t.X * torque.X)
	m[4][3] += float64(t.Y * torque.X)
	m[4][4] += float64(t.Y * torque.Y)
	m[5].addAngular(torque.Scale(t.Z))
	if hasForce {
		m[3].addLinear(force.Scale(t.X))
		m[4].addLinear(force.Scale(t.Y))
		m[5].addLinear(force.Scale(t.Z))
	}
}

// mirror fills in the upper triangle of a symmetric block.
func (m *block) mirror() {
	m[0][1] = m[1][0]
	m[0][2] = m[2][0]
	m[1][2] = m[2][1]
	m[3][4] = m[4][3]
	m[3][5] = m[5][3]
	m[4][5] = m[5][4]
	m[0][3] = m[3][0]
	m[0][4] = m[4][0]
	m[0][5] = m[5][0]
	m[1][3] = m[3][1]
	m[1][4] = m[4][1]
	m[1][5] = m[5][1]
	m[2][3] = m[3][2]
	m[2][4] = m[4][2]
	m[2][5] = m[5][2]
}

// A constraint's stiffness K is about the end of an arm r. The matrix X(r), which adds r × force
// to the torque, takes it to the centre of mass.

// torqueRows is the last three rows of X(r)·K. Its first three are those of K.
type torqueRows [3]vector

func (t *torqueRows) set(k *block, arm geom.Vec3) {
	for j := range 6 {
		x := k[0][j]
		y := k[1][j]
		z := k[2][j]
		t[0][j] = k[3][j] + (float64(arm.Y*z) - float64(arm.Z*y))
		t[1][j] = k[4][j] + (float64(arm.Z*x) - float64(arm.X*z))
		t[2][j] = k[5][j] + (float64(arm.X*y) - float64(arm.Y*x))
	}
}

// addOwn adds X(arm)·K·X(arm)ᵀ to a symmetric block, and leaves the arm's torque rows in t.
func (m *block) addOwn(k *block, arm geom.Vec3, t *torqueRows) {
	t.set(k, arm)
	m[0][0] += k[0][0]
	m[1][0] += k[1][0]
	m[1][1] += k[1][1]
	m[2].addLinear(k[2].linear())
	for i := range t {
		force := t[i].linear()
		m[3+i].addLinear(force)
		m[3+i].addAngular(t[i].angular().Add(arm.Cross(force)))
	}
}

// subtractCoupling subtracts X(left arm)·K·X(right arm)ᵀ.
func (m *block) subtractCoupling(k *block, left, right *torqueRows, rightArm geom.Vec3) {
	for i := range left {
		top, bottom := &m[i], &m[3+i]
		top.set(top.linear().Sub(k[i].linear()), top.angular().Sub(geom.Vec3{X: right[0][i], Y: right[1][i], Z: right[2][i]}))
		force := left[i].linear()
		bottom.set(bottom.linear().Sub(force), bottom.angular().Sub(left[i].angular().Add(rightArm.Cross(force))))
	}
}

// factor replaces a symmetric block with L·D·Lᵀ: L, whose diagonal is 1, below the diagonal, and
// D⁻¹ on it. The entry uij is that of L·D.
func (m *block) factor() {
	d0 := inversePivot(m[0][0], 0)

	u10 := m[1][0]
	l10 := u10 * d0
	d1 := inversePivot(m[1][1], float64(u10*l10))

	u20 := m[2][0]
	u21 := m[2][1] - float64(u20*l10)
	l20, l21 := u20*d0, u21*d1
	d2 := inversePivot(m[2][2], float64(u20*l20)+float64(u21*l21))

	u30 := m[3][0]
	u31 := m[3][1] - float64(u30*l10)
	u32 := m[3][2] - float64(u30*l20) - float64(u31*l21)
	l30 := u30 * d0
	l31 := u31 * d1
	l32 := u32 * d2
	d3 := inversePivot(m[3][3], float64(u30*l30)+float64(u31*l31)+float64(u32*l32))

	u40 := m[4][0]
	u41 := m[4][1] - float64(u40*l10)
	u42 := m[4][2] - float64(u40*l20) - float64(u41*l21)
	u43 := m[4][3] - float64(u40*l30) - float64(u41*l31) - float64(u42*l32)
	l40 := u40 * d0
	l41 := u41 * d1
	l42 := u42 * d2
	l43 := u43 * d3
	d4 := inversePivot(m[4][4], float64(u40*l40)+float64(u41*l41)+float64(u42*l42)+float64(u43*l43))

	u50 := m[5][0]
	u51 := m[5][1] - float64(u50*l10)
	u52 := m[5][2] - float64(u50*l20) - float64(u51*l21)
	u53 := m[5][3] - float64(u50*l30) - float64(u51*l31) - float64(u52*l32)
	u54 := m[5][4] - float64(u50*l40) - float64(u51*l41) - float64(u52*l42) - float64(u53*l43)
	l50 := u50 * d0
	l51 := u51 * d1
	l52 := u52 * d2
	l53 := u53 * d3
	l54 := u54 * d4
	d5 := inversePivot(m[5][5], float64(u50*l50)+float64(u51*l51)+float64(u52*l52)+float64(u53*l53)+float64(u54*l54))

	m[0][0] = d0
	m[1][0], m[1][1] = l10, d1
	m[2][0] = l20
	m[2][1] = l21
	m[2][2] = d2
	m[3][0] = l30
	m[3][1] = l31
	m[3][2] = l32
	m[3][3] = d3
	m[4][0] = l40
	m[4][1] = l41
	m[4][2] = l42
	m[4][3] = l43
	m[4][4] = d4
	m[5][0] = l50
	m[5][1] = l51
	m[5][2] = l52
	m[5][3] = l53
	m[5][4] = l54
	m[5][5] = d5
}

// inversePivot returns 1/(diagonal − eliminated). A pivot that rounding has cancelled is
// replaced by the diagonal, which makes the step short in that direction, and not huge.
func inversePivot(diagonal, eliminated float64) float64 {
	if pivot := diagonal - eliminated; pivot > 1e-15*diagonal {
		return 1 / pivot
	}
	return 1 / math.Abs(diagonal)
}

// forward replaces v with L⁻¹·v.
func (m *block) forward(v *vector) {
	x0 := v[0]
	x1 := v[1] - float64(m[1][0]*x0)
	x2 := v[2] - float64(m[2][0]*x0) - float64(m[2][1]*x1)
	x3 := v[3] - float64(m[3][0]*x0) - float64(m[3][1]*x1) - float64(m[3][2]*x2)
	x4 := v[4] - float64(m[4][0]*x0) - float64(m[4][1]*x1) - float64(m[4][2]*x2) - float64(m[4][3]*x3)
	x5 := v[5] - float64(m[5][0]*x0) - float64(m[5][1]*x1) - float64(m[5][2]*x2) - float64(m[5][3]*x3) - float64(m[5][4]*x4)
	v[1] = x1
	v[2] = x2
	v[3] = x3
	v[4] = x4
	v[5] = x5
}

// overPivots returns D⁻¹·v.
func (m *block) overPivots(v *vector) (linear, angular geom.Vec3) {
	return geom.Vec3{X: v[0] * m[0][0], Y: v[1] * m[1][1], Z: v[2] * m[2][2]},
		geom.Vec3{X: v[3] * m[3][3], Y: v[4] * m[4][4], Z: v[5] * m[5][5]}
}

// backward replaces v with L⁻ᵀ·D⁻¹·v.
func (m *block) backward(v *vector) {
	x5 := float64(v[5] * m[5][5])
	x4 := float64(v[4]*m[4][4]) - float64(m[5][4]*x5)
	x3 := float64(v[3]*m[3][3]) - float64(m[5][3]*x5) - float64(m[4][3]*x4)
	x2 := float64(v[2]*m[2][2]) - float64(m[5][2]*x5) - float64(m[4][2]*x4) - float64(m[3][2]*x3)
	x1 := float64(v[1]*m[1][1]) - float64(m[5][1]*x5) - float64(m[4][1]*x4) - float64(m[3][1]*x3) - float64(m[2][1]*x2)
	x0 := float64(v[0]*m[0][0]) - float64(m[5][0]*x5) - float64(m[4][0]*x4) - float64(m[3][0]*x3) - float64(m[2][0]*x2) - float64(m[1][0]*x1)
	v[0] = x0
	v[1] = x1
	v[2] = x2
	v[3] = x3
	v[4] = x4
	v[5] = x5
}

// subtractProduct subtracts a·D⁻¹·bᵀ, where D is that of a factored block.
func (m *block) subtractProduct(a, factored, b *block) {
	for i := range m {
		linear, angular := factored.overPivots(&a[i])
		row := &m[i]
		row[0] -= b[0].dot(linear, angular)
		row[1] -= b[1].dot(linear, angular)
		row[2] -= b[2].dot(linear, angular)
		row[3] -= b[3].dot(linear, angular)
		row[4] -= b[4].dot(linear, angular)
		row[5] -= b[5].dot(linear, angular)
	}
}

// subtractSquare subtracts a·D⁻¹·aᵀ from a symmetric block.
func (m *block) subtractSquare(a, factored *block) {
	linear, angular := factored.overPivots(&a[0])
	m[0][0] -= a[0].dot(linear, angular)

	linear, angular = factored.overPivots(&a[1])
	m[1][0] -= a[0].dot(linear, angular)
	m[1][1] -= a[1].dot(linear, angular)

	linear, angular = factored.overPivots(&a[2])
	m[2][0] -= a[0].dot(linear, angular)
	m[2][1] -= a[1].dot(linear, angular)
	m[2][2] -= a[2].dot(linear, angular)

	linear, angular = factored.overPivots(&a[3])
	m[3][0] -= a[0].dot(linear, angular)
	m[3][1] -= a[1].dot(linear, angular)
	m[3][2] -= a[2].dot(linear, angular)
	m[3][3] -= a[3].dot(linear, angular)

	linear, angular = factored.overPivots(&a[4])
	m[4][0] -= a[0].dot(linear, angular)
	m[4][1] -= a[1].dot(linear, angular)
	m[4][2] -= a[2].dot(linear, angular)
	m[4][3] -= a[3].dot(linear, angular)
	m[4][4] -= a[4].dot(linear, angular)

	linear, angular = factored.overPivots(&a[5])
	m[5][0] -= a[0].dot(linear, angular)
	m[5][1] -= a[1].dot(linear, angular)
	m[5][2] -= a[2].dot(linear, angular)
	m[5][3] -= a[3].dot(linear, angular)
	m[5][4] -= a[4].dot(linear, angular)
	m[5][5] -= a[5].dot(linear, angular)
}
