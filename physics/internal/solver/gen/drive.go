package main

import "github.com/heftsim/heft/physics/internal/lanes"

// A drive is a spring on all six rows, with K⁻¹ as its mass, towards a moving target:
//
//	λ = −K⁻¹·(Stiffness·C + Damping·(Ċ − the target's velocity))
//
// C is the separation of the anchors and the rotation vector between the frames. The
// force and the torque each have a greatest length. If one is cut, the other is solved
// again to make the best of that.

func (k joint) prepareDrive(e jointErrors, response matrix) {
	k.Note("the target is where it will be at the end of the step")
	target, left := k.loadAll("Target", allRows), k.Param("TimeLeft")
	stretch := lanes.Vec(e.rows).AddScaled(lanes.Vec(target[:3]), left)
	turn := e.relative.RotationVector().AddScaled(lanes.Vec(target[3:]), left)

	k.Note("the inertia about the anchor, for a turn along the error")
	inverseMass := k.Load("MassA[0]").Add(k.Load("MassB[0]"))
	axis := turn.Scale(turn.Len().Reciprocal())
	angular := lanes.Mat{lanes.Vec(response[3][3:]), lanes.Vec(response[4][3:]), lanes.Vec(response[5][3:])}
	lever := axis.Cross(k.axes().Apply(k.LoadVec("ArmB")))
	inertia := angular.Apply(axis).Dot(axis).Reciprocal().Add(lever.Dot(lever).Mul(inverseMass.Reciprocal()))
	stretch = k.brakeable(stretch, k.Load("MaxImpulse[0]").Mul(inverseMass))
	turn = k.brakeable(turn, k.Load("MaxImpulse[1]").Div(inertia))
	k.StoreAll("Error", append(stretch[:], turn[:]...)...)

	// Eliminating three rows gives how their impulses answer a change in the other three.
	var m matrix
	for _, first := range []int{0, 3} {
		m = response
		for i := range 3 {
			k.eliminate(&m, &response, first+i, lanes.Value{})
		}
		for i := range 9 {
			k.Store(m[first+i/3][3-first+i%3], "Reaction[%d]", 3*first+i)
		}
	}
	for i := range 3 {
		k.eliminate(&m, &response, i, lanes.Value{})
	}
	k.storeInverse(&m)
}

// brakeable returns as much of an error as the spring may pull on. A weak drive that came
// at the spring's speed could not brake, and would swing about its target. From a distance
// x at an acceleration a it may come at √(a·x), which leaves half of its strength in hand.
// kick is a times half a substep, and Braking turns that into the x at which the two speeds agree.
func (k joint) brakeable(x lanes.Vec, kick lanes.Value) lanes.Vec {
	safe := kick.Mul(k.Load("Braking")).AtMost(1e15).AtLeast(lanes.Tiny)
	return x.Scale(safe.Div(x.Len().Max(safe)).Sqrt())
}

func (k joint) solveDrive(p pass) {
	a, b, speed := k.speeds()
	given := k.loadAll("Half", allRows)

	k.Note("the impulse without limits")
	var pull, ideal []lanes.Value
	for i, s := range speed {
		pull = append(pull, k.springVelocity(k.Load("Error[%d]", i), s.Sub(k.Load("Target[%d]", i))))
	}
	kept := k.Load("Damping").Div(k.Load("Damping").Plus(1))
	for i := range speed {
		ideal = append(ideal, given[i].Mul(kept).Sub(dot(k.inverseRow(i), pull)))
	}
	idealForce, idealTorque := lanes.Vec(ideal[:3]), lanes.Vec(ideal[3:])

	reaction := k.loadAll("Reaction", 18)
	react := func(from int, ideal, change lanes.Vec) lanes.Vec {
		r := reaction[from:]
		return ideal.Sub(lanes.Mat{lanes.Vec(r[:3]), lanes.Vec(r[3:6]), lanes.Vec(r[6:9])}.Apply(change))
	}
	cut := func(v lanes.Vec, half int) lanes.Vec { return lanes.Vec(shorten(v[:], k.Load("MaxImpulse[%d]", half))) }
	k.Note("the torque's limit")
	torque := cut(idealTorque, 1)
	wanted := react(0, idealForce, torque.Sub(idealTorque))
	k.Note("the force's limit")
	force := cut(wanted, 0)
	torque = lanes.Select(wanted.Len().Greater(k.Load("MaxImpulse[0]")), cut(react(9, idealTorque, force.Sub(idealForce)), 1), torque)

	var changes []lanes.Value
	for i, impulse := range append(force[:], torque[:]...) {
		changes = append(changes, k.keepForce(p, i, impulse))
	}
	k.give(changes, func(side string) motion { return map[string]motion{"A": a, "B": b}[side] })
}
