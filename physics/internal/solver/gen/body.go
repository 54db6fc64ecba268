package main

import "github.com/heftsim/heft/physics/internal/lanes"

// bodyKernels returns the kernels that integrate bodies. All but rotate take one body at
// a time, with its six velocities in the lanes.
func bodyKernels() []*lanes.Kernel {
	var kernels []*lanes.Kernel
	add := func(name, doc string, build func(k *lanes.Kernel)) {
		k := &lanes.Kernel{Name: name, Doc: doc, Item: "Body", Params: "params"}
		build(k)
		kernels = append(kernels, k)
	}
	kick := func(k *lanes.Kernel, by lanes.Value) {
		velocity := k.Load("Velocity")
		next := velocity.Add(by)
		k.Store(velocity, "Start")
		k.Store(next, "Velocity")
	}
	newKick := func(k *lanes.Kernel, by lanes.Value) {
		k.Store(by, "Kick")
		kick(k, by)
	}
	move := func(k *lanes.Kernel) {
		k.Store(k.Load("Moved").Add(k.Load("Velocity").Mul(k.Param("Substep"))), "Moved")
	}

	add("firstKick", "turns accelerations into kicks of half a substep, and gives the first.", func(k *lanes.Kernel) {
		newKick(k, k.Load("Kick").Mul(k.Param("HalfSubstep")))
	})
	add("kick", "gives bodies their kicks.", func(k *lanes.Kernel) {
		kick(k, k.Load("Kick"))
	})
	add("noteKick", "takes the warm start into the kicks.", func(k *lanes.Kernel) {
		k.Store(k.Load("Velocity").Sub(k.Load("Start")), "Kick")
	})
	add("repeatKick", "kicks bodies with half of their change of velocity in the last substep.", func(k *lanes.Kernel) {
		newKick(k, k.Load("Velocity").Sub(k.Load("Start")).Times(0.5))
	})
	add("move", "moves bodies through a substep.", move)
	add("moveAndKick", "moves bodies through a substep, and gives them their kicks again.", func(k *lanes.Kernel) {
		move(k)
		k.Store(k.Load("Velocity").Add(k.Load("Kick")), "Velocity")
	})
	return append(kernels, rotate())
}

// rotate integrates Euler's equations by splitting, as package flight does in double
// precision. With L the angular momentum in the body's axes, the energy Σ Lᵢ²/2Iᵢ is
// |L|²/2I for the middle moment I, plus a term for each axis. Each term alone is a steady
// turn. So the angular momentum is kept exactly, and a symmetric top is exact altogether.
func rotate() *lanes.Kernel {
	k := &lanes.Kernel{
		Name: "rotate", Doc: "turns bodies freely through a substep, and their inertia with them.",
		Item: "rotorBlock", Used: "Used", Paired: true, Params: "params", Tables: []lanes.Table{bodies},
	}
	c := constraint{k}
	rows := bodyRows("Row")
	h := k.Param("Substep")
	velocity := c.gather("Row", "Velocity")
	rotation := lanes.QuatOf(c.loadAll("Rotation", 4))
	inverse, excess := k.LoadVec("InverseMoments"), k.LoadVec("Excess")

	k.Note("the spin is L/I, which is steady, plus a part that turns with the body")
	momentum := rotation.Inverse().Rotate(velocity.angular).Mul(k.LoadVec("Moments"))
	steady := velocity.angular.Sub(rotation.Rotate(momentum.Mul(excess)))

	for _, turn := range []struct {
		axis  int
		share float32
	}{{0, 0.5}, {1, 0.5}, {2, 1}, {1, 0.5}, {0, 0.5}} {
		k.Note("a turn about axis %d", turn.axis)
		halfAngle := momentum[turn.axis].Mul(excess[turn.axis]).Mul(h.Times(turn.share / 2))
		rotation, momentum = turnAbout(turn.axis, halfAngle.Mul(tanRatio(halfAngle.Mul(halfAngle))), rotation, momentum)
	}
	k.Note("the turn about L")
	halfAngle := steady.Scale(h.Times(0.5))
	tangent := halfAngle.Scale(tanRatio(halfAngle.Dot(halfAngle)))
	rotation = lanes.Quat{
		V: rotation.V.AddScaled(tangent, rotation.W).Add(tangent.Cross(rotation.V)),
		W: rotation.W.Sub(tangent.Dot(rotation.V)),
	}.Unit()

	k.StoreAll("Rotation", rotation.Values()...)

	axes := rotation.Axes()
	toWorld := axes.Transposed()
	spin := steady.Add(toWorld.Apply(momentum.Mul(excess)))
	k.Scatter(rows, elements("Velocity", 6), append(velocity.linear[:], spin[:]...)...)
	k.Scatter(rows, elements("Turn", 4), rotation.Mul(lanes.QuatOf(c.loadAll("Principal", 4)).Inverse()).Values()...)

	k.Note("the gyroscopic acceleration I⁻¹·(L × ω)")
	zero := k.Constant(0)
	gyroscopic := toWorld.Apply(momentum.Cross(momentum.Mul(excess)).Mul(inverse))
	peak := k.Load("PeakSpinSquare").Max(spin.Dot(spin))
	k.Store(peak, "PeakSpinSquare")
	k.Scatter(rows, append(elements("Gyroscopic", 3), "PeakSpinSquare"), append(gyroscopic[:], peak)...)

	k.Note("the inverse inertia in world axes")
	scaled := inverse.Scale(k.Load("InverseScale"))
	element := func(i, j int) lanes.Value { return toWorld[i].Mul(scaled).Dot(toWorld[j]) }
	k.Scatter(rows, elements("Mass", 8), k.Load("InverseMass"),
		element(0, 0), element(1, 1), element(2, 2), element(0, 1), element(0, 2), element(1, 2), zero)
	return k
}

// tanRatio returns tan(x)/x from x², by its series. Past |x| of about 1 it falls short, so
// that an absurd spin turns a body too little but keeps its energy.
func tanRatio(square lanes.Value) lanes.Value {
	return square.AtMost(4).Polynomial(1, 1.0/3, 2.0/15, 17.0/315)
}

// turnAbout turns a body about one of its own axes by the angle 2·atan(t), and its angular
// momentum the other way. The rotation that it returns is not of unit length.
func turnAbout(axis int, t lanes.Value, q lanes.Quat, momentum lanes.Vec) (lanes.Quat, lanes.Vec) {
	j, k := (axis+1)%3, (axis+2)%3
	next := lanes.Quat{W: q.W.Sub(q.V[axis].Mul(t))}
	next.V[axis] = q.V[axis].Add(q.W.Mul(t))
	next.V[j] = q.V[j].Add(q.V[k].Mul(t))
	next.V[k] = q.V[k].Sub(q.V[j].Mul(t))

	sine := t.Add(t).Div(t.Mul(t).Plus(1))
	alongJ, alongK := momentum[j], momentum[k]
	momentum[j] = alongJ.Add(alongK.Sub(alongJ.Mul(t)).Mul(sine))
	momentum[k] = alongK.Sub(alongJ.Add(alongK.Mul(t)).Mul(sine))
	return next, momentum
}
