package manipulation

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// A direct hold makes its body kinematic, so that it follows the hands exactly. Its physics.Strength is
// the hands', which limits what it can do to other bodies.

// handMass, in kg, is what a hand and some of its forearm add to a blow.
const handMass = 1

// isPhysical reports whether a body is pulled after its hands, or would be. A body whose
// grab says otherwise has a drive only because of its joints.
func (rec *record) isPhysical() bool {
	return rec.grab.Physical || rec.hold != nil && rec.hold.drive != (physics.JointID{})
}

// isTiedDown reports whether a held body's joints tie it to the world, or to more than its hands can lift.
func (m *System) isTiedDown(rec *record) bool {
	joined, anchored := m.joinedMass(rec.id)
	force, _ := rec.hold.strength(rec.grab)
	if anchored || geom.Mul(joined, standardGravity) <= force {
		return anchored
	}
	state, _ := m.World.Body(rec.id) // It has a mass, so it is there.
	return geom.Mul(joined-state.Mass, standardGravity) > force
}

// strength returns the most force and torque of all a hold's hands. Hands that are apart can also
// turn the body as a couple, which adds to their torque.
func (h *hold) strength(grab *Grab) (force, torque float64) {
	hands, lever := float64(len(h.grips)), 0.0
	if len(h.grips) > 1 {
		middle := h.middleOfGrips()
		for i := range h.grips {
			lever += geom.Mul(h.grips[i].heldPoint(h.scale).Dist(middle), h.scale)
		}
	}
	return geom.Mul(hands, grab.Force), geom.Mul(hands, grab.Torque) + geom.Mul(lever, grab.Force)
}

// middleOfGrips returns the mean of the points that the hands hold, in the body's frame at scale 1.
func (h *hold) middleOfGrips() (middle geom.Vec3) {
	for i := range h.grips {
		middle = middle.AddScaled(h.grips[i].heldPoint(h.scale), 1/float64(len(h.grips)))
	}
	return middle
}

// holdDirectly makes a body kinematic, with the strength of the hands that it has now.
func (m *System) holdDirectly(rec *record) {
	h := rec.hold
	m.removeDrive(h)
	_ = m.World.SetMotion(rec.id, physics.Kinematic) // This fails only for a body that is gone.
	m.limitStrength(rec)
	Place(m.World, rec.id, h.pose, Sweep) // Otherwise it would keep its speed until the next frame.
}

func (m *System) limitStrength(rec *record) {
	_ = m.World.SetStrength(rec.id, rec.handStrength()) // The host may have changed its motion.
}

// handStrength returns that of all the hands on a held body.
func (rec *record) handStrength() physics.Strength {
	force, torque := rec.hold.strength(rec.grab)
	return physics.Strength{Mass: geom.Mul(handMass, float64(len(rec.hold.grips))), Force: force, Torque: torque}
}

// reviewDirectHold comes before each step, since the host may have joined the body to something.
func (m *System) reviewDirectHold(rec *record) {
	if m.isTiedDown(rec) {
		rec.hold.driveTarget = rec.hold.pose
		m.addDrive(rec)
	} else {
		m.limitStrength(rec)
	}
}

// followDirectly sends a body to its hold's pose. Of that move, only the hands' own is a motion through
// space. blend is the part that is due to a pull or to the alignment with a grip point, and is
// a jump, so that it flings nothing. What the body carries comes along with any jump.
func (m *System) followDirectly(h *hold, blend geom.Pose, how Move, into float64) {
	if how == Sweep && blend == noShift {
		Place(m.World, h.body, h.pose, Sweep)
		return
	}
	state, err := m.World.Body(h.body)
	if err != nil {
		return
	}
	start := h.pose
	if how == Sweep {
		start = blend.Mul(state.Pose)
		h.route.shift(blend)
	} else {
		h.restartRoute(into)
	}
	m.findCargo(h.body, h.frameTime())
	Place(m.World, h.body, start, Jump)
	m.shiftCargo(start.Mul(state.Pose.Inverse()))
	Place(m.World, h.body, h.pose, Sweep)
}

var noShift = geom.At(geom.Vec3{})

// blendShift returns the rigid move by which one hand's blend has shifted its body between two times.
func (h *hold) blendShift(before, now float64) geom.Pose {
	g := &h.grips[0]
	if len(h.grips) > 1 || !g.isBlending(before) || now <= before {
		return noShift
	}
	return g.attachment(now).Body(g.Pose, h.scale).Mul(g.attachment(before).Body(g.Pose, h.scale).Inverse())
}
