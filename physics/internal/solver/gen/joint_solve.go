package main

import (
	"fmt"

	"github.com/heftsim/heft/physics/internal/lanes"
)

// freedom is a direction that a joint leaves free, as a combination of its rows.
type freedom struct {
	name, mass string // of the block's fields
	rows       []int
	weights    []lanes.Value // nil for a single row
}

// valueFreedom is that of the joint's value, which is along row 0 or about row 3.
func (k joint) valueFreedom() freedom {
	if k.rows < allRows {
		return freedom{mass: "ValueMass", rows: []int{0}}
	}
	return freedom{"Value", "ValueMass", []int{0, twistRow}, k.loadAll("ValueAxis", 2)}
}

// coneFreedom points away from the cone's wall.
func (k joint) coneFreedom() freedom {
	return freedom{"Cone", "ConeMass", []int{swingRow, swingRow + 1}, k.loadAll("ConeAxis", 2)}
}

// poweredFreedoms are those that springs and motors act on.
func (k joint) poweredFreedoms() []freedom {
	list := []freedom{k.valueFreedom()}
	for i := range 2 {
		list = append(list, freedom{mass: fmt.Sprintf("SwingMass[%d]", i), rows: []int{swingRow + i}})
	}
	return list
}

// freedoms lists all that the kernel has.
func (k joint) freedoms() []freedom {
	switch {
	case k.powered:
		return append(k.poweredFreedoms(), k.coneFreedom())
	case k.rows == allRows:
		return []freedom{k.valueFreedom(), k.coneFreedom()}
	default:
		return []freedom{k.valueFreedom()}
	}
}

// of returns the freedom's part of a value for each row.
func (f freedom) of(rows []lanes.Value) lanes.Value {
	if f.weights == nil {
		return rows[f.rows[0]]
	}
	return dot(f.weights, []lanes.Value{rows[f.rows[0]], rows[f.rows[1]]})
}

// size is of with the squares of the weights.
func (f freedom) size(diagonal []lanes.Value) lanes.Value {
	if f.weights != nil {
		f.weights = []lanes.Value{f.weights[0].Mul(f.weights[0]), f.weights[1].Mul(f.weights[1])}
	}
	return f.of(diagonal)
}

// spread adds an impulse along the freedom to the impulses along the rows. A zero Value among them is none.
func (f freedom) spread(rows []lanes.Value, impulse lanes.Value) {
	for i, row := range f.rows {
		part := impulse
		if f.weights != nil {
			part = part.Mul(f.weights[i])
		}
		if rows[row] != (lanes.Value{}) {
			part = part.Add(rows[row])
		}
		rows[row] = part
	}
}

// iteration is one Gauss-Seidel iteration over a joint.
type iteration struct {
	joint
	pass pass
	// state has, for a locked row, the change of its impulse. For a free row it has minus its speed.
	state []lanes.Value
	free  []lanes.Value // the change of the impulses along the free rows
}

func (it *iteration) speed(f freedom) lanes.Value { return f.of(it.state).Neg() }

// push changes the impulse along a freedom, and lets the locks react.
func (it *iteration) push(f freedom, change lanes.Value) {
	column := it.inverseRow(f.rows[0])
	if len(f.rows) > 1 {
		column = it.loadAll(f.name+"Column", it.rows)
	}
	for i := range it.state {
		it.state[i] = it.state[i].Sub(column[i].Mul(change))
	}
	f.spread(it.free, change)
}

func (k joint) solveRows(p pass) {
	a, b, speed := k.speeds()
	locked := k.loadAll("Locked", k.rows)
	it := iteration{joint: k, pass: p, free: make([]lanes.Value, k.rows)}

	k.Note("the locked rows")
	var residual []lanes.Value
	for i, s := range speed {
		if p == positionPass {
			s = s.Add(k.Load("Bias[%d]", i)).Mul(k.Load("MassScale"))
		}
		residual = append(residual, s.Mul(locked[i]))
	}
	for i, s := range speed {
		it.state = append(it.state, dot(k.inverseRow(i), residual).Sub(s.Sub(s.Mul(locked[i]))))
	}

	if k.powered {
		for i, f := range k.poweredFreedoms() {
			it.spring(i, f)
			it.motor(i, f)
		}
	}
	if k.rows == allRows {
		it.cone()
	}
	it.limit()

	k.Note("the impulses of the locked rows")
	for i := range k.rows {
		given, change := k.given(p, i), it.state[i].Mul(locked[i])
		if p == positionPass {
			change = change.Add(given.Mul(k.Load("ImpulseScale")).Sub(given))
		}
		k.keep(p, i, given.Add(change))
		freedom{rows: []int{i}}.spread(it.free, change)
	}
	k.give(it.free, func(side string) motion { return map[string]motion{"A": a, "B": b}[side] })
}

// springVelocity returns the change of velocity that a spring makes in half a substep. It
// is implicit in the speed: Δv = −(Stiffness·stretch + Damping·(free + Δv)), where free is
// the speed without the spring.
func (k joint) springVelocity(stretch, free lanes.Value) lanes.Value {
	return k.Load("Stiffness").Mul(stretch).Add(k.Load("Damping").Mul(free)).Div(k.Load("Damping").Plus(1)).Neg()
}

// keepForce stores the impulse of a spring or a motor in one pass. Neither pass takes back
// that of the other, since both are real forces. It returns the change.
func (k joint) keepForce(p pass, row int, impulse lanes.Value) lanes.Value {
	change := impulse.Sub(k.Load("Half[%d]", row))
	if p == velocityPass {
		impulse = impulse.Add(k.Load("First[%d]", row))
	}
	k.keep(p, row, impulse)
	return change
}

// powers returns v if springs and motors act on a freedom, and else 0. Only a ball has them on its swing.
func (it *iteration) powers(index int, v lanes.Value) lanes.Value {
	if index == 0 {
		return v
	}
	return v.Mul(it.Load("Swings"))
}

func (it *iteration) spring(index int, f freedom) {
	it.Note("spring %d", index)
	mass, given := it.Load("%s", f.mass), it.Load("Half[%d]", springImpulse+index)
	impulse := it.springVelocity(it.Load("Stretch[%d]", index).Mul(mass), it.speed(f).Mul(mass).Sub(given))
	it.push(f, it.keepForce(it.pass, springImpulse+index, it.powers(index, impulse)))
}

func (it *iteration) motor(index int, f freedom) {
	it.Note("motor %d", index)
	slip := it.speed(f)
	if index == 0 {
		slip = slip.Sub(it.Load("MotorSpeed"))
	}
	impulse := it.Load("Half[%d]", motorImpulse+index).Sub(slip.Mul(it.Load("%s", f.mass)))
	it.push(f, it.keepForce(it.pass, motorImpulse+index, impulse.Within(it.powers(index, it.Load("MaxMotor")))))
}

func (it *iteration) softness() softness {
	return softness{it.Load("BiasRate"), it.Load("MassScale"), it.Load("ImpulseScale"), it.Param("MaxJointBias").Neg()}
}

func (it *iteration) cone() {
	it.Note("the cone")
	f, given := it.coneFreedom(), it.given(it.pass, coneImpulse)
	row := it.unilateral(it.pass, it.softness(), it.Load("ConeGap"), given, it.Load("First[%d]", coneImpulse), it.Load("ConeMass"))
	impulse := row.trial(it.speed(f)).AtLeast(0)
	change := impulse.Sub(given)
	it.keep(it.pass, coneImpulse, impulse)
	it.push(f, change)
}

// limit solves both ends of the range, which share one impulse. It is positive at the low end.
func (it *iteration) limit() {
	it.Note("the limit")
	f, given := it.valueFreedom(), it.given(it.pass, limitImpulse)
	first, mass := it.Load("First[%d]", limitImpulse), it.Load("ValueMass")
	speed := it.speed(f)
	if it.pass == positionPass {
		speed = speed.Add(f.of(it.loadAll("Bias", it.rows)))
	}
	low := it.unilateral(it.pass, it.softness(), it.Load("LowGap"), given, first, mass)
	high := it.unilateral(it.pass, it.softness(), it.Load("HighGap"), given.Neg(), first.Neg(), mass)
	impulse := low.trial(speed).AtLeast(0).Sub(high.trial(speed.Neg()).AtLeast(0))
	change := impulse.Sub(given)
	it.keep(it.pass, limitImpulse, impulse)
	it.push(f, change)
}
