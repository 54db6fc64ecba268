package newton

import (
	"math/bits"
	"slices"
)

// sparse is a symmetric positive definite matrix of 6×6 blocks, with a block for each body
// and for each pair of bodies that share a constraint. It is factored in place as L·D·Lᵀ. The
// bodies are eliminated in order of least degree, so a chain or a tower makes no new blocks.
type sparse struct {
	order  []int8            // the bodies, in the order of elimination
	later  [MaxBodies]uint64 // for each body, its neighbours that are eliminated after it
	first  [MaxBodies]int32  // the index of its own block, which those with these neighbours follow
	blocks []block           // the block (i, k) has the rows of the later body i
	saved  []block

	torques [2]torqueRows // scratch space of addConstraint
}

// analyse chooses the order, and lays out the blocks.
func (h *sparse) analyse(bodies int, constraints []constraint) {
	neighbours := h.later[:bodies]
	clear(neighbours)
	for i := range constraints {
		if c := &constraints[i]; c.a != Fixed && c.b != Fixed && c.end > c.first {
			neighbours[c.a] |= 1 << c.b
			neighbours[c.b] |= 1 << c.a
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

func (h *sparse) diagonal(body int) *block { return &h.blocks[h.first[body]] }

// below returns the block (i, k), where i is a later neighbour of k.
func (h *sparse) below(i, k int) *block {
	return &h.blocks[int(h.first[k])+1+bits.OnesCount64(h.later[k]&(1<<i-1))]
}

// setMasses makes it the mass matrix.
func (h *sparse) setMasses(bodies []body) {
	clear(h.blocks)
	for i := range bodies {
		b, d := &bodies[i], h.diagonal(i)
		d[0][0] = b.mass
		d[1][1] = b.mass
		d[2][2] = b.mass
		diagonal, off := b.inertia.diagonal, b.inertia.off
		d[3][3] = diagonal.X
		d[4][4] = diagonal.Y
		d[5][5] = diagonal.Z
		d[4][3] = off.X
		d[5][3] = off.Y
		d[5][4] = off.Z
	}
}

// save remembers the matrix, and restore brings it back.
func (h *sparse) save()    { h.saved = append(h.saved[:0], h.blocks...) }
func (h *sparse) restore() { copy(h.blocks, h.saved) }

// addConstraint adds a constraint's symmetric stiffness, which is about the ends of its arms.
func (h *sparse) addConstraint(c *constraint, stiffness *block) {
	stiffness.mirror()
	onA, onB := &h.torques[0], &h.torques[1]
	if c.a != Fixed {
		h.diagonal(int(c.a)).addOwn(stiffness, c.armA, onA)
	}
	if c.b != Fixed {
		h.diagonal(int(c.b)).addOwn(stiffness, c.armB, onB)
	}
	switch {
	case c.a == Fixed || c.b == Fixed:
	case h.later[c.a]>>uint8(c.b)&1 != 0:
		h.below(int(c.b), int(c.a)).subtractCoupling(stiffness, onB, onA, c.armA)
	default:
		h.below(int(c.a), int(c.b)).subtractCoupling(stiffness, onA, onB, c.armB)
	}
}

// factor leaves each diagonal block factored, and those of L·D below it.
func (h *sparse) factor() {
	for _, k := range h.order {
		own := h.diagonal(int(k))
		own.factor()
		column := h.blocks[h.first[k]+1:][:bits.OnesCount64(h.later[k])]
		for i := range column {
			for row := range column[i] {
				own.forward(&column[i][row])
			}
		}
		for n, set := 0, h.later[k]; set != 0; n, set = n+1, set&(set-1) {
			i := bits.TrailingZeros64(set)
			h.diagonal(i).subtractSquare(&column[n], own)
			for m, others := 0, h.later[k]; others != 0; m, others = m+1, others&(others-1) {
				if j := bits.TrailingZeros64(others); h.later[j]&(1<<i) != 0 {
					h.below(i, j).subtractProduct(&column[n], own, &column[m])
				}
			}
		}
	}
}

// solve replaces the bodies' steps with the inverse of the factored matrix times them.
func (h *sparse) solve(bodies []body) {
	for _, k := range h.order {
		x, own := &bodies[k].step, h.diagonal(int(k))
		own.forward(x)
		linear, angular := own.overPivots(x)
		for at, set := h.first[k]+1, h.later[k]; set != 0; at, set = at+1, set&(set-1) {
			rest, m := &bodies[bits.TrailingZeros64(set)].step, &h.blocks[at]
			for row := range rest {
				rest[row] -= m[row].dot(linear, angular)
			}
		}
	}
	for n := len(h.order) - 1; n >= 0; n-- {
		k := h.order[n]
		x := &bodies[k].step
		linear, angular := x.linear(), x.angular()
		for at, set := h.first[k]+1, h.later[k]; set != 0; at, set = at+1, set&(set-1) {
			known, m := &bodies[bits.TrailingZeros64(set)].step, &h.blocks[at]
			for row := range known {
				linear = linear.Sub(m[row].linear().Scale(known[row]))
				angular = angular.Sub(m[row].angular().Scale(known[row]))
			}
		}
		x.set(linear, angular)
		h.diagonal(int(k)).backward(x)
	}
}
