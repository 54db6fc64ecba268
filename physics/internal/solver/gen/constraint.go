package main

import (
	"fmt"

	"github.com/heftsim/heft/physics/internal/lanes"
)

var (
	bodies    = lanes.Table{Name: "bodies", Type: "Body"}
	manifolds = lanes.Table{Name: "manifolds", Type: "Manifold"}
)

// A pass is one of the two iterations over the constraints in a substep.
type pass bool

const (
	positionPass pass = false // before the bodies move
	velocityPass pass = true  // after they have moved
)

// motion is a linear and an angular vector in world axes.
type motion struct{ linear, angular lanes.Vec }

// constraint builds a kernel over blocks of contacts or joints. It has what the two share.
type constraint struct{ *lanes.Kernel }

func elements(field string, count int) (names []string) {
	for i := range count {
		names = append(names, fmt.Sprintf("%s[%d]", field, i))
	}
	return names
}

func bodyRows(side string) lanes.Rows { return lanes.Rows{Table: bodies, Index: side} }

func (k constraint) loadAll(field string, count int) (values []lanes.Value) {
	for _, name := range elements(field, count) {
		values = append(values, k.Load("%s", name))
	}
	return values
}

// axes has the constraint's three directions as its rows.
func (k constraint) axes() lanes.Mat {
	v := k.loadAll("Axes", 9)
	return lanes.Mat{lanes.Vec(v[:3]), lanes.Vec(v[3:6]), lanes.Vec(v[6:])}
}

func (k constraint) storeAxes(axes lanes.Mat) {
	k.StoreAll("Axes", append(append(axes[0][:], axes[1][:]...), axes[2][:]...)...)
}

// copyMass copies a body's inverse mass and inverse inertia into the block.
func (k constraint) copyMass(side string) {
	k.StoreAll("Mass"+side, k.Gather(bodyRows(side), elements("Mass", 7)...)...)
}

func (k constraint) inverseMass(side string) (lanes.Value, lanes.Mat) {
	m := k.loadAll("Mass"+side, 7)
	return m[0], lanes.Symmetric(m[1:])
}

func (k constraint) gather(side, field string) motion {
	k.Note("%s of %s", field, side)
	v := k.Gather(bodyRows(side), elements(field, 6)...)
	return motion{lanes.Vec(v[:3]), lanes.Vec(v[3:])}
}

// atArm returns the velocity or displacement of the point where the constraint acts on a body.
func (k constraint) atArm(side string, m motion) lanes.Vec {
	return m.linear.Add(m.angular.Cross(k.LoadVec("Arm" + side)))
}

// apply stores a body's velocity after an impulse at its arm: v ± M⁻¹·Jᵀ·λ. Body B gets the
// impulse, and body A the opposite. The impulse's angular part may be the zero Vec.
func (k constraint) apply(side string, to lanes.Rows, velocity, impulse motion) {
	combine := lanes.Vec.Add
	if side == "A" {
		combine = lanes.Vec.Sub
	}
	k.Note("the impulse's effect on %s", side)
	mass, inertia := k.inverseMass(side)
	moment := k.LoadVec("Arm" + side).Cross(impulse.linear)
	if impulse.angular != (lanes.Vec{}) {
		moment = moment.Add(impulse.angular)
	}
	angular := combine(velocity.angular, inertia.Apply(moment))
	linear := combine(velocity.linear, impulse.linear.Scale(mass))
	k.Scatter(to, elements("Velocity", 6), append(linear[:], angular[:]...)...)
}

// given returns what a row has given in this substep before the pass. The velocity pass
// may take back the impulse of the position pass as well as its own warm start.
func (k constraint) given(p pass, row int) lanes.Value {
	if p == velocityPass {
		return k.Load("First[%d]", row).Add(k.Load("Half[%d]", row))
	}
	return k.Load("Half[%d]", row)
}

// keep stores what a row has given in this substep after the pass.
func (k constraint) keep(p pass, row int, impulse lanes.Value) {
	if p == velocityPass {
		k.Store(impulse.Times(0.5), "Half[%d]", row)
	} else {
		k.Store(impulse, "First[%d]", row)
	}
}

// softness has the terms of a soft constraint, which package solver explains.
type softness struct{ biasRate, massScale, impulseScale, maxBias lanes.Value }

// unilateral is a row that can only push, in one pass:
//
//	λ' = max(0, kept − mass·(speed + bias))
type unilateral struct{ kept, mass, bias lanes.Value }

// unilateral returns the terms for a row with a gap, which is negative in an overlap. The
// position pass lets an open gap close exactly, and pushes an overlap out softly. The
// velocity pass leaves a row that has not arrived alone, or it would arrive slowed.
func (k constraint) unilateral(p pass, soft softness, gap, given, first, mass lanes.Value) unilateral {
	if p == velocityPass {
		rate := first.Positive().Select(k.Param("Rate"), k.Constant(1e12))
		return unilateral{given, mass, gap.AtLeast(0).Mul(rate)}
	}
	open := gap.Positive()
	return unilateral{
		kept: open.Select(given, given.Mul(soft.impulseScale)),
		mass: open.Select(mass, mass.Mul(soft.massScale)),
		bias: gap.Mul(open.Select(k.Param("Rate"), soft.biasRate)).Max(soft.maxBias),
	}
}

// trial returns the impulse that the row would need if it could also pull.
func (u unilateral) trial(speed lanes.Value) lanes.Value {
	return u.kept.Sub(u.mass.Mul(speed.Add(u.bias)))
}

// shorten cuts a vector of any dimension to a length.
func shorten(v []lanes.Value, limit lanes.Value) (cut []lanes.Value) {
	if len(v) == 1 {
		return []lanes.Value{v[0].Within(limit)}
	}
	share := limit.Div(dot(v, v).Sqrt().Max(limit.AtLeast(lanes.Tiny)))
	for _, x := range v {
		cut = append(cut, x.Mul(share))
	}
	return cut
}

func sum(v []lanes.Value) lanes.Value {
	total := v[0]
	for _, x := range v[1:] {
		total = total.Add(x)
	}
	return total
}

// dot adds its products in pairs, which keeps the chain of dependent operations short.
func dot(v, u []lanes.Value) lanes.Value {
	if len(v) == 1 {
		return v[0].Mul(u[0])
	}
	half := (len(v) + 1) / 2
	return dot(v[:half], u[:half]).Add(dot(v[half:], u[half:]))
}
