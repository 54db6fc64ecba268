package main

import "github.com/heftsim/heft/physics/internal/lanes"

// The six freedoms of B against A at a contact's centre, in the order of solving.
const (
	press  = iota // along the normal
	roll1         // about the tangents
	roll2         //
	twist         // about the normal
	slide1        // along the tangents
	slide2
	freedoms
)

// wrench is a speed, a move or an impulse in each freedom.
type wrench [freedoms]lanes.Value

// motion is a linear and an angular vector in world axes.
type motion struct{ linear, angular lanes.Vec }

// contact builds a kernel over blocks. If it is anchored, nothing can push A.
type contact struct {
	*lanes.Kernel
	anchored bool
}

// tiny keeps a divisor from being 0.
const tiny = 1e-30

func newContact(name, doc string, anchored bool) contact {
	if anchored {
		name += "Anchored"
	}
	return contact{&lanes.Kernel{
		Name: name, Doc: doc, Item: "block", Used: "Used", Params: "params", Tables: []lanes.Table{bodies, manifolds},
	}, anchored}
}

// pushable lists the bodies that an impulse moves.
func (k contact) pushable() []string {
	if k.anchored {
		return []string{"B"}
	}
	return []string{"A", "B"}
}

func bodyRows(side string) lanes.Rows { return lanes.Rows{Table: bodies, Index: side} }

func (k contact) loadAll(field string, count int) (values []lanes.Value) {
	for _, name := range elements(field, count) {
		values = append(values, k.Load("%s", name))
	}
	return values
}

// axes has the normal and the two tangents as its rows.
func (k contact) axes() lanes.Mat {
	v := k.loadAll("Axes", 9)
	return lanes.Mat{lanes.Vec(v[:3]), lanes.Vec(v[3:6]), lanes.Vec(v[6:])}
}

func (k contact) inverseMass(side string) (lanes.Value, lanes.Mat) {
	m := k.loadAll("Mass"+side, 7)
	return m[0], lanes.Mat{{m[1], m[4], m[5]}, {m[4], m[2], m[6]}, {m[5], m[6], m[3]}}
}

func (k contact) gather(side, field string) motion {
	k.Note("%s of %s", field, side)
	v := k.Gather(bodyRows(side), elements(field, 6)...)
	return motion{lanes.Vec(v[:3]), lanes.Vec(v[3:])}
}

// relative gathers a field of both bodies, and also returns B's less A's at the contact.
func (k contact) relative(field string) (map[string]motion, wrench) {
	of := map[string]motion{}
	atContact := func(side string) lanes.Vec {
		of[side] = k.gather(side, field)
		return of[side].linear.Add(of[side].angular.Cross(k.LoadVec("Arm" + side)))
	}
	onA, onB := atContact("A"), atContact("B")
	k.Note("B against A, in the contact's axes")
	linear, angular := k.axes().Apply(onB.Sub(onA)), k.axes().Apply(of["B"].angular.Sub(of["A"].angular))
	return of, wrench{linear[0], angular[1], angular[2], angular[0], linear[1], linear[2]}
}

// atPoint returns the part of w that opens the gap at a point.
func (k contact) atPoint(w []lanes.Value, point int) lanes.Value {
	return w[press].Add(w[roll1].Mul(k.Load("Lever1[%d]", point)).Add(w[roll2].Mul(k.Load("Lever2[%d]", point))))
}

// atCentre returns the press and rolls that do what impulses at the points do.
func (k contact) atCentre(impulses []lanes.Value) (w wrench) {
	w[press] = sum(impulses)
	w[roll1], w[roll2] = weighted(impulses, k.loadAll("Lever1", 4)), weighted(impulses, k.loadAll("Lever2", 4))
	return w
}

// give adds an impulse to B and takes it from A.
func (k contact) give(impulse wrench, velocity func(side string) motion) {
	k.Note("the impulse, in world axes")
	back := k.axes().Transposed()
	linear := back.Apply(lanes.Vec{impulse[press], impulse[slide1], impulse[slide2]})
	angular := back.Apply(lanes.Vec{impulse[twist], impulse[roll1], impulse[roll2]})
	for _, side := range k.pushable() {
		v, apply := velocity(side), lanes.Vec.Add
		if side == "A" {
			apply = lanes.Vec.Sub
		}
		k.Note("its effect on %s", side)
		mass, inertia := k.inverseMass(side)
		v.angular = apply(v.angular, inertia.Apply(k.LoadVec("Arm"+side).Cross(linear).Add(angular)))
		v.linear = apply(v.linear, linear.Scale(mass))
		k.Scatter(bodyRows(side), elements("Velocity", 6), append(v.linear[:], v.angular[:]...)...)
	}
}

// couplingIndex numbers the pairs of points i < j.
func couplingIndex(i, j int) int { return j*(j-1)/2 + i }

// responseIndex numbers the entries of the symmetric response that solving reads:
// what an impulse in one freedom does to those solved after it. Others give −1.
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

func sum(v []lanes.Value) lanes.Value { return v[0].Add(v[1]).Add(v[2]).Add(v[3]) }

func weighted(v, weights []lanes.Value) lanes.Value {
	total := v[0].Mul(weights[0])
	for i := 1; i < len(v); i++ {
		total = total.Add(v[i].Mul(weights[i]))
	}
	return total
}
