package main

import "github.com/heftsim/heft/physics/internal/lanes"

// A chain is ball joints in a row, each of which shares a body with the one before. Its K is
// block tridiagonal, with a 3×3 block K for each joint and a block U between neighbours. So
// the Thomas algorithm solves it exactly, in time proportional to its length:
//
//	factor:    D = K − U·D'⁻¹·Uᵀ
//	forward:   c = −U·z',  z = D⁻¹·(Ċ + c)
//	backward:  λ = −D⁻¹·(Ċ + c), once the next joint has given its impulse
//
// A prime marks the joint before. Each lane is another chain, and each block holds the joints
// at one place along them. The kernels take the block before as their parameters.

func chainKernels() (kernels []*lanes.Kernel) {
	add := func(name, doc string) joint {
		k := &lanes.Kernel{Name: name, Doc: doc, Item: "jointBlock", Used: "Used", Params: "jointBlock", Tables: []lanes.Table{bodies}}
		kernels = append(kernels, k)
		return joint{constraint{k}, chainKind}
	}
	add("factorChain", "eliminates the joints before each one.").factorChain()
	add("forwardPositionChain", "passes the position pass's residuals along chains.").forwardChain(positionPass)
	add("backwardPositionChain", "gives the position pass's impulses.").backwardChain(positionPass)
	add("forwardVelocityChain", "passes the velocity pass's residuals along chains.").forwardChain(velocityPass)
	add("backwardVelocityChain", "gives the velocity pass's impulses.").backwardChain(velocityPass)
	return kernels
}

var chainKind = jointKind{name: "Chain", rows: 3, chained: true}

// before returns the elements of a field of the block before.
func (k joint) before(field string, count int) (values []lanes.Value) {
	for _, name := range elements(field, count) {
		values = append(values, k.Param(name))
	}
	return values
}

func matrixOf(v []lanes.Value) lanes.Mat {
	return lanes.Mat{lanes.Vec(v[:3]), lanes.Vec(v[3:6]), lanes.Vec(v[6:9])}
}

// triangle returns the symmetric matrix whose elements triangleIndex numbers.
func triangle(v []lanes.Value) (m lanes.Mat) {
	for i := range 3 {
		for j := range 3 {
			m[i][j] = v[triangleIndex(i, j)]
		}
	}
	return m
}

func (k joint) factorChain() {
	k.Note("the body that the joint shares with the one before")
	onwards, onwardsBefore := k.Load("Onwards"), k.Param("Onwards")
	isA := onwards.Positive()
	var mass []lanes.Value
	for i := range 7 {
		mass = append(mass, isA.Select(k.Load("MassA[%d]", i), k.Load("MassB[%d]", i)))
	}
	arm := lanes.Select(isA, k.LoadVec("ArmA"), k.LoadVec("ArmB"))
	armBefore := lanes.Select(onwardsBefore.Positive(), lanes.Vec(k.before("ArmB", 3)), lanes.Vec(k.before("ArmA", 3)))

	k.Note("U, from what an impulse along each row does to the anchor before")
	sign, axesBefore := onwards.Mul(onwardsBefore).Neg(), matrixOf(k.before("Axes", 9))
	var coupling lanes.Mat
	for i, axis := range k.axes() {
		moved := lanes.Symmetric(mass[1:]).Apply(arm.Cross(axis)).Cross(armBefore).AddScaled(axis, mass[0])
		coupling[i] = axesBefore.Apply(moved).Scale(sign)
	}
	k.StoreAll("Coupling", append(append(coupling[0][:], coupling[1][:]...), coupling[2][:]...)...)

	k.Note("D; Inverse holds −D⁻¹")
	response := k.response()
	m, inverseBefore := response, triangle(k.before("Inverse", 6))
	for i := range 3 {
		passed := inverseBefore.Apply(coupling[i])
		for j := i; j < 3; j++ {
			m.set(i, j, m[i][j].Add(passed.Dot(coupling[j])))
		}
	}
	for row := range 3 {
		k.eliminate(&m, &response, row, lanes.Value{})
	}
	k.storeInverse(&m)
}

// chainImpulse returns the bodies' velocities, and −D⁻¹·(Ċ + c).
func (k joint) chainImpulse(p pass, carried lanes.Vec) (a, b motion, impulse lanes.Vec) {
	a, b, speed := k.speeds()
	residual := lanes.Vec(speed).Add(carried)
	if p == positionPass {
		residual = residual.Add(k.LoadVec("Bias"))
	}
	return a, b, triangle(k.loadAll("Inverse", 6)).Apply(residual)
}

func (k joint) forwardChain(p pass) {
	carried := matrixOf(k.loadAll("Coupling", 9)).Apply(lanes.Vec(k.before("Passed", 3)))
	k.StoreAll("Carried", carried[:]...)
	_, _, impulse := k.chainImpulse(p, carried)
	k.StoreAll("Passed", impulse[:]...)
}

func (k joint) backwardChain(p pass) {
	a, b, change := k.chainImpulse(p, k.LoadVec("Carried"))
	for i := range change {
		k.keep(p, i, k.given(p, i).Add(change[i]))
	}
	k.give(change[:], func(side string) motion { return map[string]motion{"A": a, "B": b}[side] })
}
