package main

import "github.com/heftsim/heft/physics/internal/lanes"

// solve is one Gauss-Seidel iteration over a contact: its points, then roll, twist and slide.
func (k contact) solve(p pass) {
	velocities, speed := k.relative("Velocity")
	shift, tally := "NextShift", "Pushed"
	if p == velocityPass {
		shift, tally = "Shift", "Impulse"
	}
	if k.shifts {
		k.Note("a turning surface has another velocity where the centre has shifted to")
		spin := velocities["A"].angular.Scale(k.Load("ShiftsA"))
		if k.pushA {
			spin = spin.AddScaled(velocities["B"].angular, k.Load("ShiftsB"))
		}
		turning, d := spin.Dot(k.axes()[0]), k.loadAll(shift, 2)
		speed[slide1] = speed[slide1].Add(turning.Mul(d[1]))
		speed[slide2] = speed[slide2].Sub(turning.Mul(d[0]))
	}

	normals, changes := k.solvePoints(p, speed)
	impulse := k.atCentre(changes)
	load := sum(normals)
	k.Store(k.Load("%s", tally).Add(load), "%s", tally)

	// current returns the speed in a freedom after the impulses in those before another.
	current := func(freedom, before int) lanes.Value {
		total := speed[freedom]
		for i := range before {
			if impulse[i] != (lanes.Value{}) {
				total = total.Add(impulse[i].Mul(k.Load("Response[%d]", responseIndex(i, freedom))))
			}
		}
		return total
	}

	if k.resists(roll1) {
		k.Note("rolling resistance")
		changes = k.friction(p, roll1, 0, load.Mul(k.Load("Rolling")), current(roll1, twist), current(roll2, twist))
		impulse.add(roll1, changes[0])
		impulse.add(roll2, changes[1])
	}
	if k.resists(twist) {
		k.Note("friction against twist")
		impulse[twist] = k.friction(p, twist, 1, dot(normals, k.loadAll("TwistFriction", k.used)), current(twist, twist))[0]
	}

	k.Note("friction against sliding")
	copy(impulse[slide1:], k.friction(p, slide1, 2, load.Mul(k.Load("Friction")), current(slide1, slide1), current(slide2, slide1)))

	k.give(impulse, shift, func(side string) motion { return velocities[side] })
}

// pointIterations is how often a contact's points are solved in turn. After one iteration
// the first point has taken more than its share, and a box that lands flat is left turning.
const pointIterations = 2

// solvePoints returns each point's new normal impulse, and its change.
func (k contact) solvePoints(p pass, speed wrench) (normals, changes []lanes.Value) {
	soft := softness{k.Param("BiasRate"), k.Param("MassScale"), k.Param("ImpulseScale"), k.Param("MaxBias")}
	normals, changes = make([]lanes.Value, k.used), make([]lanes.Value, k.used)
	var given, alone, mass [points]lanes.Value // alone is the impulse if the other points did nothing new
	for j := range k.used {
		k.Note("point %d alone", j)
		given[j] = k.given(p, j)
		row := k.unilateral(p, soft, k.Load("Gap[%d]", j), given[j], k.Load("First[%d]", j), k.Load("PointMass[%d]", j))
		alone[j], mass[j] = row.trial(k.atPoint(speed[:], j)), row.mass
	}
	for turn := range k.used * pointIterations {
		j := turn % k.used
		k.Note("point %d with the others", j)
		next := alone[j]
		// The latest change goes last, which keeps the chain from point to point short.
		for earlier := max(0, turn-k.used+1); earlier < turn; earlier++ {
			i := earlier % k.used
			next = next.Sub(changes[i].Mul(mass[j].Mul(k.Load("Coupling[%d]", couplingIndex(min(i, j), max(i, j))))))
		}
		normals[j] = next.AtLeast(0)
		changes[j] = normals[j].Sub(given[j])
	}
	for j, impulse := range normals {
		k.keep(p, j, impulse)
	}
	return normals, changes
}

// friction stops the speeds in one or two freedoms from first on, by an impulse no longer
// than limit. It returns the impulse's change.
func (k contact) friction(p pass, first, mass int, limit lanes.Value, speeds ...lanes.Value) (changes []lanes.Value) {
	var given, trial []lanes.Value
	for i, speed := range speeds {
		given = append(given, k.given(p, frictionRow(first+i)))
		trial = append(trial, given[i].Sub(speed.Mul(k.Load("FrictionMass[%d]", mass))))
	}
	for i, impulse := range shorten(trial, limit) {
		changes = append(changes, impulse.Sub(given[i]))
		k.keep(p, frictionRow(first+i), impulse)
	}
	return changes
}
