package main

import "github.com/heftsim/heft/physics/internal/lanes"

func prepare(anchored bool) *lanes.Kernel {
	k := newContact("prepare", "fills blocks from their manifolds, and gives the last step's impulses again.", anchored)
	k.copyManifold()
	k.effectiveMasses(k.response())

	k.Note("warm start")
	impulse, grip := k.atCentre(k.loadAll("Push", 4)), k.loadAll("Grip", 5)
	impulse[roll1], impulse[roll2] = impulse[roll1].Add(grip[0]), impulse[roll2].Add(grip[1])
	copy(impulse[twist:], grip[2:])
	k.give(impulse, func(side string) motion { return k.gather(side, "Velocity") })
	return k.Kernel
}

func (k contact) copyManifold() {
	k.Note("the manifolds")
	first := k.Gather(manifoldRows, append(elements("Normal", 3), "Friction")...)
	second := k.Gather(manifoldRows, append(elements("Tangent", 3), "Rolling")...)
	k.Store(first[3], "Friction")
	k.Store(second[3], "Rolling")
	n, t := lanes.Vec(first[:3]), lanes.Vec(second[:3])
	u := n.Cross(t)
	k.StoreAll("Axes", n[0], n[1], n[2], t[0], t[1], t[2], u[0], u[1], u[2])

	copyField := func(field string, count int) []lanes.Value {
		values := k.Gather(manifoldRows, elements(field, count)...)
		k.StoreAll(field, values...)
		return values
	}
	copyField("ArmA", 3)
	copyField("ArmB", 3)
	lever1, lever2 := copyField("Lever1", 4), copyField("Lever2", 4)
	for i := range 4 {
		k.Store(length(lever1[i], lever2[i]).Mul(k.Load("Friction")).Add(k.Load("Rolling")), "Spread[%d]", i)
	}
	k.StoreAll("Before", copyField("Gap", 4)...)
	copyField("Push", 4)
	copyField("Grip", 5)
	k.Store(k.Constant(0), "Total")
	k.Store(k.Constant(0), "Pushed")
}

// response returns K = J·M⁻¹·Jᵀ: the speed in freedom i for a unit impulse in j.
func (k contact) response() (response [freedoms]wrench) {
	add := func(i, j int, term lanes.Value) {
		if response[i][j] != (lanes.Value{}) {
			term = term.Add(response[i][j])
		}
		response[i][j], response[j][i] = term, term
	}
	for _, side := range k.pushable() {
		k.Note("how %s responds", side)
		k.StoreAll("Mass"+side, k.Gather(bodyRows(side), elements("Mass", 7)...)...)
		mass, inertia := k.inverseMass(side)
		axes, arm := k.axes(), k.LoadVec("Arm"+side)
		torques := [freedoms]lanes.Vec{arm.Cross(axes[0]), axes[1], axes[2], axes[0], arm.Cross(axes[1]), arm.Cross(axes[2])}
		for i := range freedoms {
			spin := inertia.Apply(torques[i])
			for j := i; j < freedoms; j++ {
				add(i, j, spin.Dot(torques[j]))
			}
		}
		for _, i := range []int{press, slide1, slide2} {
			add(i, i, mass)
		}
	}
	return response
}

func (k contact) effectiveMasses(response [freedoms]wrench) {
	inverse := func(x lanes.Value) lanes.Value { return k.Constant(1).Div(x.Max(k.Constant(tiny))) }
	// One mass for both directions of a pair, so that friction that is cut to its
	// circle still opposes the motion. The bound on the larger eigenvalue is Gershgorin's.
	ofPair := func(i, j int) lanes.Value {
		return inverse(response[i][i].Max(response[j][j]).Add(response[i][j].Abs()))
	}
	k.Note("effective masses")
	k.StoreAll("GripMass", ofPair(roll1, roll2), inverse(response[twist][twist]), ofPair(slide1, slide2))
	for i := range freedoms {
		for j := i; j < freedoms; j++ {
			if index := responseIndex(i, j); index >= 0 {
				k.Store(response[i][j], "Response[%d]", index)
			}
		}
	}
	for j := range 4 {
		speeds := []lanes.Value{k.atPoint(response[press][:], j), k.atPoint(response[roll1][:], j), k.atPoint(response[roll2][:], j)}
		k.Store(inverse(k.atPoint(speeds, j)), "PointMass[%d]", j)
		for i := range j {
			k.Store(k.atPoint(speeds, i), "Coupling[%d]", couplingIndex(i, j))
		}
	}
}

func length(x, y lanes.Value) lanes.Value { return x.Mul(x).Add(y.Mul(y)).Sqrt() }
