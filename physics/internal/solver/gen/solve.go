package main

import "github.com/heftsim/heft/physics/internal/lanes"

// aim is what a pass wants of one point: speed + allowance ≥ 0, by an impulse
// that is then scaled by firmness, if it has one.
type aim struct{ allowance, firmness lanes.Value }

func push(anchored bool) *lanes.Kernel {
	k := newContact("push", "stops contacts from closing past their gaps, and undoes overlap softly.", anchored)
	k.solve("Pushed", func(point int) aim {
		gap := k.Load("Gap[%d]", point)
		apart := gap.Greater(k.Constant(0))
		return aim{
			allowance: gap.Mul(apart.Select(k.Param("Rate"), k.Param("Mend"))).Max(k.Param("MaxPush")),
			firmness:  apart.Select(k.Constant(1), k.Param("Firmness")),
		}
	})
	return k.Kernel
}

func relax(anchored bool) *lanes.Kernel {
	k := newContact("relax", "measures the gaps anew, and takes back the speed that undid overlap.", anchored)
	_, moved := k.relative("Moved")
	for point := range 4 {
		k.Store(k.Load("Before[%d]", point).Add(k.atPoint(moved[:], point)), "Gap[%d]", point)
	}
	k.solve("Total", func(point int) aim {
		// A point that has not arrived is left alone, or it would arrive slowed.
		zero := k.Constant(0)
		rate := k.Load("Push[%d]", point).Greater(zero).Select(k.Param("Rate"), k.Constant(1e12))
		return aim{allowance: k.Load("Gap[%d]", point).Max(zero).Mul(rate)}
	})
	return k.Kernel
}

// solve is one Gauss-Seidel sweep over a contact: its points, then roll, twist and
// slide. It follows the six relative speeds, and touches the bodies once at the end.
func (k contact) solve(tally string, aimOf func(point int) aim) {
	velocities, speed := k.relative("Velocity")
	pushes, changes := k.solvePoints(speed, aimOf)
	impulse := k.atCentre(changes)
	load := sum(pushes)
	k.Store(k.Load("%s", tally).Add(load.Mul(k.Param("Tally"))), "%s", tally)

	// feel adds what the impulses so far do to the speed in a freedom.
	feel := func(freedom, upTo int) lanes.Value {
		felt := speed[freedom]
		for i := range upTo {
			felt = felt.Add(impulse[i].Mul(k.Load("Response[%d]", responseIndex(i, freedom))))
		}
		return felt
	}

	k.Note("rolling resistance")
	changes = k.resist(roll1, 0, load.Mul(k.Load("Rolling")), feel(roll1, twist), feel(roll2, twist))
	impulse[roll1], impulse[roll2] = impulse[roll1].Add(changes[0]), impulse[roll2].Add(changes[1])

	k.Note("friction against twist")
	impulse[twist] = k.resist(twist, 1, weighted(pushes, k.loadAll("Spread", 4)), feel(twist, twist))[0]

	k.Note("friction against sliding")
	copy(impulse[slide1:], k.resist(slide1, 2, load.Mul(k.Load("Friction")), feel(slide1, slide1), feel(slide2, slide1)))

	k.give(impulse, func(side string) motion { return velocities[side] })
}

// pointSweeps is how often a contact's points are solved in turn. After one, the first
// has taken more than its share, and a box that lands flat is left turning.
const pointSweeps = 2

// solvePoints returns each point's new impulse, λ' = max(0, firmness·(λ − mass·(speed + allowance))),
// and its change.
func (k contact) solvePoints(speed wrench, aimOf func(point int) aim) (pushes, changes []lanes.Value) {
	old := k.loadAll("Push", 4)
	pushes, changes = make([]lanes.Value, 4), make([]lanes.Value, 4)
	var alone, mass [4]lanes.Value // λ' if the other points did nothing new
	for j := range 4 {
		k.Note("point %d alone", j)
		want, kept := aimOf(j), old[j]
		mass[j] = k.Load("PointMass[%d]", j)
		if want.firmness != (lanes.Value{}) {
			kept, mass[j] = kept.Mul(want.firmness), mass[j].Mul(want.firmness)
		}
		alone[j] = kept.Sub(mass[j].Mul(k.atPoint(speed[:], j).Add(want.allowance)))
	}
	for turn := range 4 * pointSweeps {
		j := turn % 4
		k.Note("point %d with the others", j)
		next := alone[j]
		// The latest change goes last, which keeps the chain from point to point short.
		for earlier := max(0, turn-3); earlier < turn; earlier++ {
			i := earlier % 4
			next = next.Sub(changes[i].Mul(mass[j].Mul(k.Load("Coupling[%d]", couplingIndex(min(i, j), max(i, j))))))
		}
		pushes[j] = next.Max(k.Constant(0))
		changes[j] = pushes[j].Sub(old[j])
	}
	k.StoreAll("Push", pushes...)
	return pushes, changes
}

// resist stops the speeds in one or two freedoms from first on, by an impulse no
// longer than limit. It returns the impulse's change.
func (k contact) resist(first, mass int, limit lanes.Value, speeds ...lanes.Value) (changes []lanes.Value) {
	old := k.loadAll("Grip", 5)[first-roll1:]
	var next []lanes.Value
	for i, speed := range speeds {
		next = append(next, old[i].Sub(speed.Mul(k.Load("GripMass[%d]", mass))))
	}
	if len(next) == 1 {
		next[0] = next[0].Min(limit).Max(k.Constant(0).Sub(limit))
	} else {
		share := limit.Div(length(next[0], next[1]).Max(limit.Max(k.Constant(tiny))))
		next[0], next[1] = next[0].Mul(share), next[1].Mul(share)
	}
	for i := range next {
		changes = append(changes, next[i].Sub(old[i]))
		k.Store(next[i], "Grip[%d]", first-roll1+i)
	}
	return changes
}
