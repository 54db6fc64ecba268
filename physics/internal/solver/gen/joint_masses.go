package main

import "github.com/heftsim/heft/physics/internal/lanes"

// matrix is a symmetric matrix over a joint's rows.
type matrix [allRows][allRows]lanes.Value

func (m *matrix) set(i, j int, v lanes.Value) { m[i][j], m[j][i] = v, v }

// triangleIndex numbers the elements of a symmetric matrix.
func triangleIndex(i, j int) int { return max(i, j)*(max(i, j)+1)/2 + min(i, j) }

func (k joint) storeInverse(m *matrix) {
	for i := range k.rows {
		for j := range i + 1 {
			k.Store(m[i][j], "Inverse[%d]", triangleIndex(i, j))
		}
	}
}

// inverseRow loads a row of what storeInverse stored.
func (k joint) inverseRow(i int) (row []lanes.Value) {
	for j := range k.rows {
		row = append(row, k.Load("Inverse[%d]", triangleIndex(i, j)))
	}
	return row
}

// response returns K = J·M⁻¹·Jᵀ.
func (k joint) response() (response matrix) {
	add := func(i, j int, term lanes.Value) {
		if response[i][j] != (lanes.Value{}) {
			term = term.Add(response[i][j])
		}
		response.set(i, j, term)
	}
	for _, side := range []string{"A", "B"} {
		k.Note("how %s responds", side)
		mass, inertia := k.inverseMass(side)
		var torques []lanes.Vec
		for _, axis := range k.axes() {
			torques = append(torques, k.LoadVec("Arm"+side).Cross(axis))
		}
		turnAxes := k.turnAxes()
		torques = append(torques, turnAxes[:]...)
		for i := range 3 {
			spin := inertia.Apply(torques[i])
			for j := i; j < k.rows; j++ {
				add(i, j, spin.Dot(torques[j]))
			}
			add(i, i, mass)
		}
	}
	if k.rows == allRows {
		k.Note("the angular rows see the sum of the inverse inertias")
		var both []lanes.Value
		for i := 1; i < 7; i++ {
			both = append(both, k.Load("MassA[%d]", i).Add(k.Load("MassB[%d]", i)))
		}
		axes := k.turnAxes()
		for i := range 3 {
			spin := lanes.Symmetric(both).Apply(axes[i])
			for j := i; j < 3; j++ {
				add(3+i, 3+j, spin.Dot(axes[j]))
			}
		}
	}
	return response
}

// leastPivot is the share of its first size below which a pivot is mostly rounding error.
const leastPivot = 2e-6

// pivot returns the reciprocal of a diagonal element that elimination has reduced.
func pivot(reduced, original lanes.Value) lanes.Value {
	return reduced.Max(original.Times(leastPivot)).Reciprocal()
}

// eliminate applies the sweep operator (Goodnight 1979) to one row of m, in the lanes where
// locked is 1, or in all if it is the zero Value. Once it has been applied to a set of rows L,
// with F the others, m holds
//
//	LL: −K_LL⁻¹     LF: K_LL⁻¹·K_LF     FF: K_FF − K_FL·K_LL⁻¹·K_LF
func (k joint) eliminate(m, response *matrix, row int, locked lanes.Value) {
	k.Note("eliminate row %d", row)
	inverse := pivot(m[row][row], response[row][row])
	masked := func(yes, _ lanes.Value) lanes.Value { return yes }
	if locked != (lanes.Value{}) {
		inverse = inverse.Mul(locked)
		masked = locked.Positive().Select
	}
	var scaled [allRows]lanes.Value
	for i := range k.rows {
		scaled[i] = m[i][row].Mul(inverse)
		for j := 0; j <= i && i != row; j++ {
			if j != row {
				m.set(i, j, m[i][j].Sub(scaled[i].Mul(m[j][row])))
			}
		}
	}
	scaled[row] = inverse.Neg()
	for i := range k.rows {
		m.set(i, row, masked(scaled[i], m[i][row]))
	}
}

func (k joint) prepareMasses(response matrix) {
	m := response
	for row := range k.rows {
		k.eliminate(&m, &response, row, k.Load("Locked[%d]", row))
	}
	k.storeInverse(&m)

	k.Note("the effective masses of the freedoms")
	for _, f := range k.freedoms() {
		var column, diagonal []lanes.Value
		for i := range k.rows {
			column = append(column, f.of(m[i][:]))
			diagonal = append(diagonal, response[i][i])
		}
		if len(f.rows) > 1 {
			k.StoreAll(f.name+"Column", column...)
		}
		k.Store(pivot(f.of(column), f.size(diagonal)), "%s", f.mass)
	}
}
