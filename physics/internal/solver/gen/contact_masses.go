package main

import "github.com/heftsim/heft/physics/internal/lanes"

// response returns K = J·M⁻¹·Jᵀ: the speed in freedom i for a unit impulse in freedom j.
func (k contact) response() (response [freedoms]wrench) {
	add := func(i, j int, term lanes.Value) {
		response[i].add(j, term)
		response[j][i] = response[i][j]
	}
	for _, side := range k.pushable() {
		k.Note("how %s responds", side)
		k.copyMass(side)
		mass, inertia := k.inverseMass(side)
		axes, arm := k.axes(), k.LoadVec("Arm"+side)
		torques := [freedoms]lanes.Vec{arm.Cross(axes[0]), axes[1], axes[2], axes[0], arm.Cross(axes[1]), arm.Cross(axes[2])}
		for i := range freedoms {
			spin := inertia.Apply(torques[i])
			for j := i; j < freedoms; j++ {
				add(i, j, spin.Dot(torques[j]))
			}
		}
		for _, i := range []int{normal, slide1, slide2} {
			add(i, i, mass)
		}
	}
	return response
}

func (k contact) effectiveMasses(response [freedoms]wrench) {
	// Both directions of a pair have one mass, so that friction that is cut to its circle
	// still opposes the motion. The bound on the larger eigenvalue is Gershgorin's.
	ofPair := func(i, j int) lanes.Value {
		return response[i][i].Max(response[j][j]).Add(response[i][j].Abs()).Reciprocal()
	}
	k.Note("effective masses")
	if k.resists(roll1) {
		k.Store(ofPair(roll1, roll2), "FrictionMass[0]")
	}
	if k.resists(twist) {
		k.Store(response[twist][twist].Reciprocal(), "FrictionMass[1]")
	}
	k.Store(ofPair(slide1, slide2), "FrictionMass[2]")
	for i := range freedoms {
		for j := i; j < freedoms; j++ {
			if index := responseIndex(i, j); index >= 0 && k.acts(i) && k.resists(j) {
				k.Store(response[i][j], "Response[%d]", index)
			}
		}
	}
	for j := range k.used {
		speeds := []lanes.Value{k.atPoint(response[normal][:], j), k.atPoint(response[roll1][:], j), k.atPoint(response[roll2][:], j)}
		k.Store(k.atPoint(speeds, j).Reciprocal(), "PointMass[%d]", j)
		for i := range j {
			k.Store(k.atPoint(speeds, i), "Coupling[%d]", couplingIndex(i, j))
		}
	}
}

// couplingIndex numbers the pairs i < j.
func couplingIndex(i, j int) int { return j*(j-1)/2 + i }

// responseIndex numbers the entries of the symmetric response that an iteration reads, which
// are what an impulse in one freedom does to those solved after it. Others give −1.
func responseIndex(i, j int) int {
	switch i, j = min(i, j), max(i, j); {
	case i == j && (i == roll1 || i == roll2):
		return 14 + i - roll1
	case i == j || i == slide1:
		return -1
	default:
		return couplingIndex(i, j)
	}
}
