package main

import (
	"math"

	"github.com/heftsim/heft/physics/internal/lanes"
)

// jointErrors is how a joint stands.
type jointErrors struct {
	separation lanes.Vec     // from A's anchor to B's, in world axes
	rows       []lanes.Value // C of each row
	relative   lanes.Quat    // B's frame in A's
}

// measure stores the arms and axes for where the bodies are now.
func (k joint) measure() (e jointErrors) {
	turn := map[string]lanes.Quat{}
	arms, moved := map[string]lanes.Vec{}, map[string]lanes.Vec{}
	for _, side := range []string{"A", "B"} {
		k.Note("the anchor on %s", side)
		turn[side] = lanes.QuatOf(k.Gather(bodyRows(side), elements("Turn", 4)...))
		swung := turn[side].Displacement(k.LoadVec("StartArm" + side))
		arms[side] = k.LoadVec("StartArm" + side).Add(swung)
		moved[side] = lanes.Vec(k.Gather(bodyRows(side), elements("Moved", 3)...)).Add(swung)
	}
	e.separation = k.LoadVec("StartSeparation").Add(moved["B"].Sub(moved["A"]))
	k.Note("both bodies get the force on one line, so that it keeps their angular momentum")
	armA := arms["A"].AddScaled(e.separation, k.Load("ReachA"))
	armB := arms["B"].Sub(e.separation.Scale(k.Load("ReachB")))
	k.StoreAll("ArmA", armA[:]...)
	k.StoreAll("ArmB", armB[:]...)

	k.Note("the axes")
	frameA := turn["A"].Mul(lanes.QuatOf(k.loadAll("FrameA", 4)))
	axes := frameA.Axes()
	if !k.drive {
		distance := e.separation.Len()
		radial := distance.Mul(k.Load("Radial")).Greater(k.Constant(1e-9))
		axes[0] = lanes.Select(radial, e.separation.Scale(distance.Reciprocal()), axes[0])
	}
	k.storeAxes(axes)
	linear := axes.Apply(e.separation)
	e.rows = linear[:]
	if k.rows < allRows {
		return e
	}

	frameB := turn["B"].Mul(lanes.QuatOf(k.loadAll("FrameB", 4)))
	e.relative = frameA.Inverse().Mul(frameB).ShortWay()
	if !k.drive {
		e.rows = append(e.rows, k.twistAndSwing(e.relative)...)
		b := frameB.Axes()[0]
		twistAxis := axes[0].Add(b).Scale(axes[0].Dot(b).Plus(1).AtLeast(0.05).Reciprocal())
		twistAxis = lanes.Select(k.Load("Twists").Positive(), twistAxis, axes[0])
		k.StoreAll("TwistAxis", twistAxis[:]...)
	}
	return e
}

// twistAndSwing splits a rotation into a twist about X and then a swing. It returns the
// errors of the three angular rows, and stores the cone's gap and direction.
func (k joint) twistAndSwing(q lanes.Quat) []lanes.Value {
	k.Note("the twist")
	x := q.V[0]
	y := q.V[1]
	z := q.V[2]
	w := q.W
	cosine := x.Mul(x).Add(w.Mul(w)).Sqrt() // of half the swing
	secant := cosine.Reciprocal()
	twistSine, twistCosine := x.Mul(secant), w.Mul(secant)
	twist := twistSine.Mul(lanes.AnglePerSine(twistSine, twistCosine))
	turns := k.Load("Angle").Sub(twist).Times(0.5 / math.Pi).Round().Mul(k.Load("CountsTurns"))
	twist = twist.Add(turns.Times(2 * math.Pi))
	k.Store(twist, "Angle")

	k.Note("the swing")
	sine := y.Mul(y).Add(z.Mul(z)).Sqrt()
	perSine := lanes.AnglePerSine(sine, cosine)
	swing := []lanes.Value{y.Mul(twistCosine).Sub(z.Mul(twistSine)), z.Mul(twistCosine).Add(y.Mul(twistSine))}
	inwards := sine.AtLeast(1e-9).Reciprocal().Neg()
	k.StoreAll("ConeAxis", swing[0].Mul(inwards), swing[1].Mul(inwards))
	k.Store(k.Load("Cone").Sub(sine.Mul(perSine)), "ConeGap")
	return []lanes.Value{twist, swing[0].Mul(perSine), swing[1].Mul(perSine)}
}

// curvatures returns h/2·C̈ for each row, if the bodies moved freely. A position pass that
// allows for it ends the substep on the constraint and not on its tangent, which makes the
// scheme RATTLE (Andersen 1983): a whirling arm neither drifts outwards nor slows.
func (k joint) curvatures(e jointErrors) []lanes.Value {
	of, gyroscopic := map[string]motion{}, map[string]lanes.Vec{}
	sweep, acceleration := map[string]lanes.Vec{}, map[string]lanes.Vec{}
	for _, side := range []string{"A", "B"} {
		of[side] = k.gather(side, "Start")
		gyroscopic[side] = lanes.Vec(k.Gather(bodyRows(side), elements("Gyroscopic", 3)...))
		arm := k.LoadVec("Arm" + side)
		sweep[side] = of[side].angular.Cross(arm)
		acceleration[side] = of[side].angular.Cross(sweep[side]).Add(gyroscopic[side].Cross(arm))
	}
	a, b := of["A"], of["B"]
	velocity := b.linear.Add(sweep["B"]).Sub(a.linear.Add(sweep["A"]))
	relative := acceleration["B"].Sub(acceleration["A"])
	if k.rows == allRows {
		relative = relative.AddScaled(a.angular.Cross(velocity), k.Load("Slides").Times(-2)) // Coriolis
	}
	linear := k.axes().Apply(relative)

	k.Note("a distance also grows by motion across it")
	along := velocity.Dot(k.axes()[0])
	across := velocity.Dot(velocity).Sub(along.Mul(along))
	reach := e.rows[0].Max(across.AtLeast(0).Sqrt().Mul(k.Param("Substep"))).AtLeast(1e-9)
	linear[0] = linear[0].Add(across.Mul(k.Load("Radial")).Div(reach))

	rows := linear[:]
	if k.rows == allRows {
		angular := k.axes().Apply(gyroscopic["B"].Sub(gyroscopic["A"]).Sub(a.angular.Cross(b.angular)))
		rows = append(rows, angular[:]...)
	}

	k.Note("the series fails when a body turns by radians in a substep, so it fades out there")
	turned := a.angular.Dot(a.angular).Max(b.angular.Dot(b.angular)).Mul(k.Param("HalfSubstep").Mul(k.Param("HalfSubstep")))
	scale := k.Param("HalfSubstep").Div(turned.Mul(turned).Plus(1))
	for i := range rows {
		rows[i] = rows[i].Mul(scale)
	}
	return rows
}

// prepareBiases stores what the position pass adds to each row's speed, and the joint's value.
func (k joint) prepareBiases(e jointErrors) {
	curvatures := k.curvatures(e)
	k.Note("the biases")
	for i, c := range e.rows {
		if i == 0 {
			c = c.Sub(k.Load("Length"))
		}
		k.Store(c, "Error[%d]", i)
		k.Store(c.Mul(k.Load("BiasRate")).Within(k.Param("MaxJointBias")).Mul(k.Load("Locked[%d]", i)).Add(curvatures[i]), "Bias[%d]", i)
	}
	value := k.valueFreedom().of(e.rows)
	k.Store(value.Sub(k.Load("Low")), "LowGap")
	k.Store(k.Load("High").Sub(value), "HighGap")
	if k.powered {
		turn := e.relative.RotationVector()
		k.StoreAll("Stretch", k.Load("Locked[%d]", swingRow).Add(k.Load("Radial")).Positive().Select(value.Sub(k.Load("Rest")), turn[0]), turn[1], turn[2])
	}
}
