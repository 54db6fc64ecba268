package main

import "github.com/heftsim/heft/physics/internal/lanes"

// A contact keeps the gap C at each of four points from becoming negative:
//
//	C ≥ 0, λ ≥ 0, λ·C = 0;  Ċ = n·(vB + ωB × rB − vA − ωA × rA)
//
// n is the normal, and r the arm from a body's centre of mass to the point. Friction acts at
// the contact's centre against sliding, twisting and rolling, each within a bound that is
// proportional to the normal impulses (Coulomb's law).
//
// All nine rows are combinations of the six freedoms of B against A at the centre. So an
// iteration follows only those six speeds, and touches the bodies once.
const (
	normal = iota // along the normal
	roll1         // about the tangents
	roll2
	twist  // about the normal
	slide1 // along the tangents
	slide2
	freedoms
)

// points is the number of rows along the normal. The rows of friction follow them, in the
// order of their freedoms.
const points = 4

// unusedGap is package solver's Unused.
const unusedGap = 1e9

func frictionRow(freedom int) int { return points + freedom - roll1 }

// wrench is a speed, a displacement or an impulse in each freedom.
type wrench [freedoms]lanes.Value

// contact builds a kernel for one kind of contact.
type contact struct {
	constraint
	contactKind
	form
}

// form is what a kernel may assume of all the contacts in a block. It leaves out rows whose
// impulses would be zero, so its results are the general form's, but for the signs of zeros.
type form struct {
	suffix string
	used   int  // at most so many points; a single one is at the contact's centre
	rolls  bool // there may be rolling resistance
}

var (
	general = form{used: points, rolls: true}
	simpler = []form{{"Point", 1, false}, {"RollingPoint", 1, true}, {"Edge", 2, false}, {"Face", points, false}}
)

// resists reports whether friction can act in a freedom.
func (f form) resists(freedom int) bool {
	return f.rolls || freedom >= slide1 || freedom == twist && f.used > 1
}

// acts reports whether there can be any impulse in a freedom.
func (f form) acts(freedom int) bool {
	return f.rolls || f.used > 1 || freedom == normal || freedom >= slide1
}

type contactKind struct {
	name   string
	movesA bool // A has a velocity
	pushA  bool // impulses change it
	shifts bool // the contact's centre travels over one of the surfaces during the step
}

var (
	static    = contactKind{name: "Static"}
	kinematic = contactKind{name: "Kinematic", movesA: true, shifts: true}
	dynamic   = contactKind{name: "Dynamic", movesA: true, pushA: true}
	shifting  = contactKind{name: "Shifting", movesA: true, pushA: true, shifts: true}
)

var manifoldRows = lanes.Rows{Table: manifolds, Index: "M"}

func contactKernels() (kernels []*lanes.Kernel) {
	addForm := func(verb, doc string, build func(contact), kind contactKind, f form) {
		k := &lanes.Kernel{
			Name: verb + kind.name + f.suffix, Doc: doc, Item: "contactBlock", Used: "Used", Params: "params",
			Tables: []lanes.Table{bodies, manifolds},
		}
		build(contact{constraint{k}, kind, f})
		kernels = append(kernels, k)
	}
	add := func(verb, doc string, build func(contact), kinds ...contactKind) {
		for _, kind := range kinds {
			addForm(verb, doc, build, kind, general)
		}
	}
	addWithForms := func(verb, doc string, build func(contact), kinds ...contactKind) {
		add(verb, doc, build, kinds...)
		for _, f := range simpler {
			addForm(verb, doc, build, static, f)
			addForm(verb, doc, build, dynamic, f)
		}
	}
	all := []contactKind{static, kinematic, dynamic, shifting}
	shared := contactKind{name: "Contacts"}
	add("load", "fills blocks from their manifolds.", contact.load, shared)
	add("finish", "writes gaps and forces back to the manifolds.", contact.finish, shared)
	add("measure", "brings the gaps up to date.", contact.measure, static, shifting)
	addWithForms("prepare", "finds the effective masses, and gives the warm start.", func(k contact) {
		k.effectiveMasses(k.response())
		k.warmStart()
	}, static, shifting)
	add("warm", "gives the warm start.", contact.warmStart, static, shifting)
	addWithForms("position", "stops gaps from closing past zero, and pushes overlaps out softly.", func(k contact) {
		k.Paired = !k.shifts
		k.solve(positionPass)
	}, all...)
	addWithForms("velocity", "measures the gaps anew, and holds the contacts rigidly.", func(k contact) {
		k.Paired = !k.shifts
		k.measure()
		k.solve(velocityPass)
	}, all...)
	return kernels
}

func (k contact) load() {
	first := k.Gather(manifoldRows, append(elements("Normal", 3), "Friction")...)
	second := k.Gather(manifoldRows, append(elements("Tangent", 3), "Rolling")...)
	k.Store(first[3], "Friction")
	k.Store(second[3], "Rolling")
	n, t := lanes.Vec(first[:3]), lanes.Vec(second[:3])
	k.storeAxes(lanes.Mat{n, t, n.Cross(t)})

	for _, side := range []string{"A", "B"} {
		arm := k.Gather(manifoldRows, append(elements("Arm"+side, 3), "Shifts"+side)...)
		k.StoreAll("Arm"+side, arm[:3]...)
		k.Store(arm[3], "Shifts%s", side)
	}
	lever1 := k.Gather(manifoldRows, elements("Lever1", points)...)
	lever2 := k.Gather(manifoldRows, elements("Lever2", points)...)
	k.StoreAll("Lever1", lever1...)
	k.StoreAll("Lever2", lever2...)
	var twistFriction []lanes.Value
	for i := range points {
		lever := []lanes.Value{lever1[i], lever2[i]}
		twistFriction = append(twistFriction, dot(lever, lever).Sqrt().Mul(k.Load("Friction")).Add(k.Load("Rolling")))
	}
	k.StoreAll("TwistFriction", twistFriction...)
	twists := sum(twistFriction).Positive()
	zero := k.Constant(0)
	gaps := k.Gather(manifoldRows, elements("Gap", points)...)
	k.StoreAll("StartGap", gaps...)
	k.StoreAll("Gap", gaps...)
	for row, force := range k.Gather(manifoldRows, append(elements("NormalForce", points), elements("FrictionForce", 5)...)...) {
		if row == frictionRow(twist) {
			force = twists.Select(force, zero) // the contact may have shrunk to one point
		}
		k.Store(force.Mul(k.Param("HalfSubstep")), "Half[%d]", row)
	}
	k.StoreAll("Shift", zero, zero)
	k.StoreAll("StartShift", zero, zero)
	k.Store(zero, "Impulse")
	k.Store(zero, "Pushed")
}

func (k contact) finish() {
	gaps, halves := k.loadAll("Gap", points), k.loadAll("Half", points+5)
	k.Note("a block's form must leave no trace: spare gaps are reset, and adding 0 turns −0 into 0")
	for i, gap := range gaps {
		gaps[i] = gap.Greater(k.Constant(unusedGap/2)).Select(k.Constant(unusedGap), gap.Plus(0))
	}
	least := gaps[0].Min(gaps[1]).Min(gaps[2].Min(gaps[3]))
	k.Note("the least gap becomes NaN if anything has overflowed")
	rate := k.Param("Rate").Times(2)
	var forces []lanes.Value
	for _, half := range halves {
		forces = append(forces, half.Mul(rate).Plus(0))
	}
	least = least.Add(sum(gaps).Add(sum(forces)).Add(k.Load("Impulse")).Add(k.Load("Pushed")).Times(0))
	k.Scatter(manifoldRows, elements("Gap", points), gaps...)
	k.Scatter(manifoldRows, elements("NormalForce", points), forces[:points]...)
	k.Scatter(manifoldRows, append(elements("FrictionForce", 5), "Impulse", "Pushed", "LeastGap"),
		append(forces[points:], k.Load("Impulse"), k.Load("Pushed"), least)...)
}

// pushable lists the bodies that an impulse moves.
func (k contact) pushable() []string {
	if k.pushA {
		return []string{"A", "B"}
	}
	return []string{"B"}
}

// relative gathers a field of the bodies, and also returns B's less A's at the contact.
func (k contact) relative(field string) (map[string]motion, wrench) {
	of := map[string]motion{}
	var onA lanes.Vec
	if k.movesA {
		of["A"] = k.gather("A", field)
		onA = k.atArm("A", of["A"])
	}
	of["B"] = k.gather("B", field)
	linear, angular := k.atArm("B", of["B"]), of["B"].angular
	if k.movesA {
		linear, angular = linear.Sub(onA), angular.Sub(of["A"].angular)
	}
	k.Note("B against A, in the contact's axes")
	linear, angular = k.axes().Apply(linear), k.axes().Apply(angular)
	return of, wrench{linear[0], angular[1], angular[2], angular[0], linear[1], linear[2]}
}

// measure follows the gaps, to first order in how far the bodies have moved. It also finds
// how far the contact's centre has shifted, now and by the middle of the next substep.
func (k contact) measure() {
	of, moved := k.relative("Moved")
	for i := range k.used {
		k.Store(k.Load("StartGap[%d]", i).Add(k.atPoint(moved[:], i)), "Gap[%d]", i)
	}
	if !k.shifts {
		return
	}
	shift := of["B"].linear.Sub(of["A"].linear)
	next := shift.AddScaled(k.gather("B", "Start").linear.Sub(k.gather("A", "Start").linear), k.Param("HalfSubstep"))
	for i := range 2 {
		tangent, start := k.axes()[i+1], k.Load("StartShift[%d]", i)
		k.Store(start.Add(shift.Dot(tangent)), "Shift[%d]", i)
		k.Store(start.Add(next.Dot(tangent)), "NextShift[%d]", i)
	}
}

// atPoint returns the part of w that opens the gap at a point.
func (k contact) atPoint(w []lanes.Value, point int) lanes.Value {
	if k.used == 1 {
		return w[normal]
	}
	return w[normal].Add(w[roll1].Mul(k.Load("Lever1[%d]", point)).Add(w[roll2].Mul(k.Load("Lever2[%d]", point))))
}

// atCentre returns the wrench that does what impulses at the points do.
func (k contact) atCentre(impulses []lanes.Value) (w wrench) {
	w[normal] = sum(impulses)
	if k.used > 1 {
		w[roll1] = dot(impulses, k.loadAll("Lever1", k.used))
		w[roll2] = dot(impulses, k.loadAll("Lever2", k.used))
	}
	return w
}

// add adds to a freedom, which may have had no value.
func (w *wrench) add(freedom int, term lanes.Value) {
	if w[freedom] != (lanes.Value{}) {
		term = w[freedom].Add(term)
	}
	w[freedom] = term
}

func (k contact) warmStart() {
	k.Note("warm start")
	half := k.loadAll("Half", points+5)
	impulse := k.atCentre(half[:k.used])
	for freedom := roll1; freedom < freedoms; freedom++ {
		if k.resists(freedom) {
			impulse.add(freedom, half[frictionRow(freedom)])
		}
	}
	k.give(impulse, "Shift", func(side string) motion { return k.gather(side, "Velocity") })
}

// give adds an impulse to B and takes it from A. Sliding friction at a centre that has
// shifted also twists the body over whose surface it did.
func (k contact) give(impulse wrench, shift string, velocity func(side string) motion) {
	k.Note("the impulse, in world axes")
	back := k.axes().Transposed()
	world := motion{linear: back.Apply(lanes.Vec{impulse[normal], impulse[slide1], impulse[slide2]})}
	if k.acts(twist) {
		world.angular = back.Apply(lanes.Vec{impulse[twist], impulse[roll1], impulse[roll2]})
	}
	for _, side := range k.pushable() {
		own := world
		if k.shifts && k.pushA {
			d := k.loadAll(shift, 2)
			torque := d[1].Mul(impulse[slide1]).Sub(d[0].Mul(impulse[slide2])).Mul(k.Load("Shifts%s", side))
			if side == "A" {
				torque = torque.Neg()
			}
			own.angular = own.angular.AddScaled(k.axes()[0], torque)
		}
		k.apply(side, bodyRows(side), velocity(side), own)
	}
}
