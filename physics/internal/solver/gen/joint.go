package main

import "github.com/heftsim/heft/physics/internal/lanes"

// Every joint is the same six rows, each of which is locked or free. With pA and pB the
// anchors, rA and rB their arms, and e₀, e₁, e₂ the axes of A's frame:
//
//	rows 0 to 2:  C = eᵢ·(pB − pA)      Ċ = eᵢ·(vB + ωB × rB − vA − ωA × rA)
//	row 3:        C = the twist of B    Ċ = t·(ωB − ωA),  t = (e₀ + b)/(1 + e₀·b)
//	rows 4 and 5: C = eᵢ·(the swing)    Ċ = eᵢ·(ωB − ωA)
//
// b is the first axis of B's frame. The swing is the rotation vector that takes e₀ to b.
//
//	kind      locked            free: what a limit, a spring or a motor acts on
//	fixed     all
//	hinge     0, 1, 2, 4, 5     3
//	slider    1 to 5            0
//	ball      0, 1, 2           3, 4, 5, and the cone, which is the length of the swing
//	distance  0, if a rod       0, with e₀ along pB − pA
//
// The locked rows are solved together, with the inverse of their K = J·M⁻¹·Jᵀ. The free
// rows are solved in turn, each with the locks' reaction to it. So one iteration solves a
// lone joint exactly, and a spring or a motor feels the true inertia of its freedom.
const (
	twistRow = 3
	swingRow = 4 // and the next
	allRows  = 6
)

// A block's impulses are those of the six rows when locked, and then these. Springs and
// motors have three each: on the joint's value, and on the two rows of the swing.
const (
	limitImpulse  = 6
	coneImpulse   = 7
	springImpulse = 8
	motorImpulse  = 11
)

// joint builds a kernel for one kind of block.
type joint struct {
	constraint
	jointKind
}

// jointKind says which parts of the general joint a kernel needs.
type jointKind struct {
	name    string
	rows    int
	powered bool // springs and motors
	drive   bool
	chained bool // chain.go solves it
}

func jointKernels() (kernels []*lanes.Kernel) {
	for _, kind := range []jointKind{
		{name: "Point", rows: 3}, chainKind, {name: "Angular", rows: allRows},
		{name: "Powered", rows: allRows, powered: true}, {name: "Drive", rows: allRows, drive: true},
	} {
		add := func(verb, doc string) joint {
			k := &lanes.Kernel{Name: verb + kind.name, Doc: doc, Item: "jointBlock", Used: "Used", Params: "params", Tables: []lanes.Table{bodies}}
			kernels = append(kernels, k)
			return joint{constraint{k}, kind}
		}
		add("prepare", "finds the Jacobians, errors and effective masses, and gives the warm start.").prepare()
		if kind.chained {
			continue // it shares the others with Point
		}
		add("warm", "gives the warm start.").warmStart()
		add("position", "corrects the joints' errors softly.").solve(positionPass)
		add("velocity", "holds the joints rigidly.").solve(velocityPass)
		add("tally", "adds the substep's impulses to those of the step.").tally()
	}
	return kernels
}

func (k joint) prepare() {
	errors := k.measure()
	k.copyMass("A")
	k.copyMass("B")
	switch {
	case k.drive:
		k.prepareDrive(errors, k.response())
	case k.chained:
		k.prepareBiases(errors)
	default:
		k.prepareBiases(errors)
		k.prepareMasses(k.response())
	}
	k.warmStart()
}

func (k joint) solve(p pass) {
	if k.drive {
		k.solveDrive(p)
	} else {
		k.solveRows(p)
	}
}

// turnAxes has the axes of the three angular rows as its rows.
func (k joint) turnAxes() lanes.Mat {
	axes := k.axes()
	if !k.drive {
		axes[0] = k.LoadVec("TwistAxis")
	}
	return axes
}

// speeds returns the bodies' velocities, and J·v.
func (k joint) speeds() (a, b motion, speed []lanes.Value) {
	a = k.gather("A", "Velocity")
	onA := k.atArm("A", a)
	b = k.gather("B", "Velocity")
	linear := k.axes().Apply(k.atArm("B", b).Sub(onA))
	angular := k.turnAxes().Apply(b.angular.Sub(a.angular))
	return a, b, append(linear[:], angular[:]...)[:k.rows]
}

// inWorld turns an impulse along each row into world axes. With three rows it has no angular part.
func (k joint) inWorld(impulse []lanes.Value) (world motion) {
	world.linear = k.axes().Transposed().Apply(lanes.Vec(impulse[:3]))
	if k.rows == allRows {
		world.angular = k.turnAxes().Transposed().Apply(lanes.Vec(impulse[3:]))
	}
	return world
}

func (k joint) give(impulse []lanes.Value, velocity func(side string) motion) {
	k.Note("the impulse, in world axes")
	world := k.inWorld(impulse)
	for _, side := range []string{"A", "B"} {
		k.apply(side, lanes.Rows{Table: bodies, Index: "Pushed" + side, Optional: true}, velocity(side), world)
	}
}

// warmImpulses returns the impulse of half a substep along each row.
func (k joint) warmImpulses() []lanes.Value {
	half := k.loadAll("Half", motorImpulse+3)
	rows := half[:k.rows:k.rows]
	if k.drive {
		return rows
	}
	k.valueFreedom().spread(rows, half[limitImpulse])
	if k.rows == allRows {
		k.coneFreedom().spread(rows, half[coneImpulse])
	}
	if k.powered {
		for i, f := range k.poweredFreedoms() {
			f.spread(rows, half[springImpulse+i].Add(half[motorImpulse+i]))
		}
	}
	return rows
}

func (k joint) warmStart() {
	k.Note("warm start")
	k.give(k.warmImpulses(), func(side string) motion { return k.gather(side, "Velocity") })
}

func (k joint) tally() {
	if !k.drive {
		k.Note("the strain: each impulse times the error of its row")
		half := k.loadAll("Half", coneImpulse+1)
		work := []lanes.Value{half[limitImpulse].Mul(k.Load("LowGap").Min(k.Load("HighGap")).AtMost(0)).Abs()}
		if k.rows == allRows {
			work = append(work, half[coneImpulse].Mul(k.Load("ConeGap").AtMost(0)).Abs())
		}
		for i, c := range k.loadAll("Error", k.rows) {
			work = append(work, half[i].Mul(c).Abs())
		}
		strain := sum(work)
		k.Store(strain, "Strain")
		k.Store(k.Load("PeakStrain").Max(strain), "PeakStrain")
	}
	world := k.inWorld(k.warmImpulses())
	for i, half := range append(world.linear[:], world.angular[:]...)[:k.rows] {
		k.Store(k.Load("Impulse[%d]", i).Add(half.Add(half)), "Impulse[%d]", i)
	}
}
