package manipulation

import (
	"math"
	"slices"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// A held body's cargo is what must come along when it jumps, as it does in a teleport: the dynamic
// bodies that are joined to it, that lie in or on it, or that hang from it, and their own cargo in turn.

const (
	// cargoReach, in m, is how far above its support a body may be, as one is that rattles in a basket.
	cargoReach = 0.05
	// maxCargo bounds the search. More bodies than that are left behind.
	maxCargo = 1024
)

// cargoFinder is scratch memory for finding a cargo.
type cargoFinder struct {
	// moved has the bodies that have jumped at the time at, so that two hands do not both move one. Those
	// from first on are the present cargo, after the held body itself.
	moved []physics.BodyID
	first int
	at    float64

	// leavesHanging leaves out what only touches the cargo, and does not lie on it.
	leavesHanging bool

	near      []physics.BodyID
	candidate physics.BodyID
	// These see what the candidate could stand on. They are made once, so that asking allocates nothing.
	beneath, besidesCargo physics.Filter
}

func (f *cargoFinder) init(world *physics.World) {
	f.beneath.Accept = func(other physics.BodyID) bool { return world.Collides(f.candidate, other) }
	f.besidesCargo.Accept = func(other physics.BodyID) bool {
		return world.Collides(f.candidate, other) && !slices.Contains(f.moved[f.first:], other)
	}
}

// findCargo lists that of a held body, as things lie now, for a jump by shiftCargo at some time.
func (m *System) findCargo(body physics.BodyID, time float64) { m.findCargoBesides(body, nil, time) }

// findLoad is findCargo for a body that catches up with late frames. What only touches it may be about to be
// hit, and so is no cargo. Each such body goes its own way, so it takes its load whatever has jumped before.
func (m *System) findLoad(body physics.BodyID) {
	f := &m.cargo
	f.moved = f.moved[:0]
	f.leavesHanging = true
	m.findCargo(body, math.Inf(-1)) // No frame has this time.
	f.leavesHanging = false
}

// findCargoBesides is findCargo for a body that is inside some others, which it therefore does not carry.
func (m *System) findCargoBesides(body physics.BodyID, inside []physics.BodyID, time float64) {
	f := &m.cargo
	if f.at != time {
		f.moved, f.at = f.moved[:0], time
	}
	f.first = len(f.moved)
	f.moved = append(f.moved, body)
	for next := f.first; next < len(f.moved) && len(f.moved) < maxCargo; next++ {
		member := f.moved[next]
		for child := range m.children(member) {
			f.add(child)
		}
		f.near = m.World.Joined(f.near[:0], member)
		for _, joined := range f.near {
			if !m.isHeld(joined) {
				f.add(joined)
			}
		}
		m.findNear(member)
		for _, other := range f.near {
			if !slices.Contains(f.moved, other) && !slices.Contains(inside, other) && !m.isHeld(other) && m.isCarriedBy(other, member) {
				f.add(other)
			}
		}
	}
}

func (f *cargoFinder) add(body physics.BodyID) {
	if !slices.Contains(f.moved, body) {
		f.moved = append(f.moved, body)
	}
}

// isHeld reports whether hands move a body themselves.
func (m *System) isHeld(body physics.BodyID) bool {
	rec := m.record(body)
	return rec != nil && rec.hold != nil
}

// findNear lists the dynamic bodies in a ball that takes in a body and all within cargoReach of it.
func (m *System) findNear(body physics.BodyID) {
	f := &m.cargo
	f.near = f.near[:0]
	if m.World.HasBody(body) { // The host may have removed a rider from the world directly.
		f.near, _ = m.World.Overlap(f.near, m.boundingProbe(body, cargoReach), physics.Filter{SkipKinematic: true, SkipStatic: true}) // The probe is valid.
	}
}

// boundingProbe returns a ball that takes in a body and all within a margin of it.
func (m *System) boundingProbe(body physics.BodyID, margin float64) physics.Probe {
	shape, _ := m.World.Shape(body)
	state, _ := m.World.Body(body)
	low, high := physics.Bounds(shape)
	return physics.Probe{
		Shape: unitBall, Pose: geom.At(state.Pose.Apply(low.Lerp(high, 0.5).Scale(state.Scale))),
		Scale: geom.Mul(high.Dist(low), state.Scale/2) + margin,
	}
}

var unitBall physics.Shape = physics.Sphere{Radius: 1}

// isCarriedBy reports whether a body lies in or on a member of the cargo, or hangs from it.
func (m *System) isCarriedBy(body, member physics.BodyID) bool {
	f := &m.cargo
	gap, err := m.World.Gap(body, member, 2*cargoReach)
	if _, anchored := m.World.JoinedMass(body); err != nil || gap > cargoReach || anchored || !m.World.Collides(body, member) {
		return false
	}
	down := m.World.Settings().Gravity.Unit()
	if down == (geom.Vec3{}) {
		return gap < wallSlop && !f.leavesHanging
	}
	state, _ := m.World.Body(body) // It has a gap, so it is there.
	f.candidate = body
	if ground, found := m.World.CastRay(state.Centre, down, physics.MaxSize, f.besidesCargo); found {
		const touching = 0.001 // m
		if standing, _ := m.World.Gap(body, ground.Body, wallSlop); standing < touching {
			return false // It stands on something else, as a basket does round a held apple.
		}
	}
	below, found := m.World.CastRay(state.Centre, down, physics.MaxSize, f.beneath)
	return gap < wallSlop && !f.leavesHanging || found && slices.Contains(f.moved[f.first:], below.Body)
}

// shiftCargo makes the cargo that was last found jump by a rigid move, which turns its velocities too.
// Its kinematic riders are left to follow what they ride.
func (m *System) shiftCargo(shift geom.Pose) {
	f := &m.cargo
	for _, body := range f.moved[f.first+1:] {
		if state, err := m.World.Body(body); err == nil && state.Motion == physics.Dynamic {
			m.shiftBody(body, &state, shift)
		}
	}
	for _, body := range f.moved[f.first+1:] {
		m.keepOutOfWalls(body, shift)
	}
}

// keepOutOfWalls brings a loose part of the cargo back to the player's side, if a shift has taken it into or
// beyond a wall. A direct hold can bring its own body back through that, but nothing would bring the cargo.
func (m *System) keepOutOfWalls(body physics.BodyID, shift geom.Pose) {
	f := &m.cargo
	held := f.moved[f.first]
	state, err := m.World.Body(body)
	if _, mounted := m.World.MountOf(body); err != nil || mounted || state.Motion != physics.Dynamic || !m.isHeld(held) {
		return
	}
	eye := m.record(held).hold.grips[0].Eye
	if !m.walls.isLost(body, shift.Unapply(state.Centre), &state, eye) {
		return
	}
	if f.near = m.World.Joined(f.near[:0], held); slices.Contains(f.near, body) {
		return
	}
	back := geom.At(m.walls.nearestFromEye(body, state.Pose, state.Centre, eye).Position.Sub(state.Pose.Position))
	f.near = m.World.Joined(append(f.near[:0], body), body)
	for _, part := range f.near {
		state, _ := m.World.Body(part) // It has just been listed.
		m.shiftBody(part, &state, back)
	}
}

// shiftBody makes one dynamic body jump. Beyond the world's edge it stays behind.
func (m *System) shiftBody(body physics.BodyID, state *physics.BodyState, shift geom.Pose) {
	if m.World.SetPose(body, shift.Mul(state.Pose)) == nil {
		_ = m.World.SetVelocity(body, shift.Rotation.Rotate(state.Velocity), shift.Rotation.Rotate(state.Spin)) // The speed is unchanged.
	}
}
