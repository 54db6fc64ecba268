package newton

import (
	"math"
	"math/bits"
	"slices"

	"github.com/heftsim/heft/geom"
)

// sparse is a symmetric positive definite matrix of 6×6 blocks, with a block for each body
// and for each pair of bodies that share a row. It is factored in place as L·Lᵀ. The
// bodies are eliminated in order of least degree, so a chain or a tower makes no new blocks.
type sparse struct {
	order  []int8            // the bodies, in the order of elimination
	later  [MaxBodies]uint64 // for each body, its neighbours that are eliminated after it
	first  [MaxBodies]int32  // the index of its own block, which those with these neighbours follow
	blocks []block           // the block (i, k) has the rows of the later body i
}

type block [6]Vector

// analyse chooses the order, and lays out the blocks.
func (h *sparse) analyse(bodies int, rows []Row) {
	neighbours := h.later[:bodies]
	clear(neighbours)
	for i := range rows {
		if r := &rows[i]; r.A != Fixed && r.B != Fixed {
			neighbours[r.A] |= 1 << r.B
			neighbours[r.B] |= 1 << r.A
		}
	}
	h.order = h.order[:0]
	count := 0
	for left := uint64(1)<<bodies - 1; left != 0; {
		next, degree := 0, MaxBodies
		for set := left; set != 0 && degree > 1; set &= set - 1 {
			i := bits.TrailingZeros64(set)
			if d := bits.OnesCount64(neighbours[i]); d < degree {
				next, degree = i, d
			}
		}
		left &^= 1 << next
		// Eliminating a body makes all of its neighbours each other's.
		for set := neighbours[next]; set != 0; set &= set - 1 {
			i := bits.TrailingZeros64(set)
			neighbours[i] = (neighbours[i] | neighbours[next]) & left &^ (1 << i)
		}
		h.order = append(h.order, int8(next))
		h.first[next] = int32(count)
		count += 1 + degree
	}
	h.blocks = slices.Grow(h.blocks[:0], count)[:count]
}

func (h *sparse) clear() { clear(h.blocks) }

func (h *sparse) diagonal(body int) *block { return &h.blocks[h.first[body]] }

// below returns the block (i, k), where i is a later neighbour of k.
func (h *sparse) below(i, k int) *block {
	return &h.blocks[int(h.first[k])+1+bits.OnesCount64(h.later[k]&(1<<i-1))]
}

func (h *sparse) setMass(body int, mass float64, inertia *geom.Mat3) {
	d := h.diagonal(body)
	d[0][0], d[1][1], d[2][2] = mass, mass, mass
	for i := range 3 {
		d[3+i] = VectorOf(geom.Vec3{}, inertia.Column(i))
	}
}

// addRow adds weight·Jᵀ·J.
func (h *sparse) addRow(a, b int8, ja, jb *Vector, weight float64) {
	if a != Fixed {
		h.diagonal(int(a)).addSquare(ja, weight)
	}
	if b != Fixed {
		h.diagonal(int(b)).addSquare(jb, weight)
	}
	if a == Fixed || b == Fixed {
		return
	}
	if h.later[a]&(1<<b) == 0 {
		a, b = b, a
		ja, jb = jb, ja
	}
	m := h.below(int(b), int(a))
	for i := range m {
		m[i].addScaled(ja, jb[i]*weight)
	}
}

// addSquare adds weight·v·vᵀ to the lower triangle.
func (m *block) addSquare(v *Vector, weight float64) {
	if v[0] != 0 || v[1] != 0 || v[2] != 0 {
		for i := range 3 {
			scaled := v[i] * weight
			for j := range 3 {
				m[i][j] += geom.Mul(scaled, v[j])
			}
		}
	}
	for i := 3; i < 6; i++ {
		m[i].addScaled(v, v[i]*weight)
	}
}

func (h *sparse) factor() {
	for _, k := range h.order {
		own := h.diagonal(int(k))
		own.cholesky()
		column := h.blocks[h.first[k]+1:][:bits.OnesCount64(h.later[k])]
		for i := range column {
			for row := range column[i] {
				own.forward(&column[i][row])
			}
		}
		for n, set := 0, h.later[k]; set != 0; n, set = n+1, set&(set-1) {
			i := bits.TrailingZeros64(set)
			h.diagonal(i).subtractSquare(&column[n])
			for m, others := 0, h.later[k]; others != 0; m, others = m+1, others&(others-1) {
				if j := bits.TrailingZeros64(others); h.later[j]&(1<<i) != 0 {
					h.below(i, j).subtractProduct(&column[n], &column[m])
				}
			}
		}
	}
}

// cholesky replaces the lower triangle with its factor, and keeps the reciprocals of the
// factor's diagonal in its place. A pivot that rounding has all but cancelled is raised.
func (m *block) cholesky() {
	for i := range m {
		row := &m[i]
		for j := range i {
			sum := row[j]
			for k := range j {
				sum -= geom.Mul(row[k], m[j][k])
			}
			row[j] = geom.Mul(sum, m[j][j])
		}
		pivot := row[i]
		for k := range i {
			pivot -= geom.Mul(row[k], row[k])
		}
		row[i] = 1 / math.Sqrt(max(pivot, 1e-14*math.Abs(row[i])))
	}
}

// forward replaces v with L⁻¹·v.
func (m *block) forward(v *Vector) {
	x0 := geom.Mul(v[0], m[0][0])
	x1 := geom.Mul(v[1]-geom.Mul(m[1][0], x0), m[1][1])
	x2 := geom.Mul(v[2]-geom.Mul(m[2][0], x0)-geom.Mul(m[2][1], x1), m[2][2])
	x3 := geom.Mul(v[3]-geom.Mul(m[3][0], x0)-geom.Mul(m[3][1], x1)-geom.Mul(m[3][2], x2), m[3][3])
	x4 := geom.Mul(v[4]-geom.Mul(m[4][0], x0)-geom.Mul(m[4][1], x1)-geom.Mul(m[4][2], x2)-geom.Mul(m[4][3], x3), m[4][4])
	x5 := geom.Mul(v[5]-geom.Mul(m[5][0], x0)-geom.Mul(m[5][1], x1)-geom.Mul(m[5][2], x2)-geom.Mul(m[5][3], x3)-geom.Mul(m[5][4], x4), m[5][5])
	*v = Vector{x0, x1, x2, x3, x4, x5}
}

// backward replaces v with L⁻ᵀ·v.
func (m *block) backward(v *Vector) {
	for i := 5; i >= 0; i-- {
		v[i] = geom.Mul(v[i], m[i][i])
		for j := range i {
			v[j] -= geom.Mul(m[i][j], v[i])
		}
	}
}

// subtractProduct subtracts a·bᵀ.
func (m *block) subtractProduct(a, b *block) {
	for i := range m {
		for j := range m {
			m[i][j] -= a[i].dot(&b[j])
		}
	}
}

// subtractSquare subtracts a·aᵀ from the lower triangle.
func (m *block) subtractSquare(a *block) {
	for i := range m {
		for j := range i + 1 {
			m[i][j] -= a[i].dot(&a[j])
		}
	}
}

// solve replaces the bodies' steps with the inverse of the factored matrix times them.
func (h *sparse) solve(bodies []body) {
	for _, k := range h.order {
		x := &bodies[k].step
		h.diagonal(int(k)).forward(x)
		for at, set := h.first[k]+1, h.later[k]; set != 0; at, set = at+1, set&(set-1) {
			rest := &bodies[bits.TrailingZeros64(set)].step
			for row := range rest {
				rest[row] -= h.blocks[at][row].dot(x)
			}
		}
	}
	for _, k := range slices.Backward(h.order) {
		x := &bodies[k].step
		for at, set := h.first[k]+1, h.later[k]; set != 0; at, set = at+1, set&(set-1) {
			for row, known := range &bodies[bits.TrailingZeros64(set)].step {
				x.addScaled(&h.blocks[at][row], -known)
			}
		}
		h.diagonal(int(k)).backward(x)
	}
}
