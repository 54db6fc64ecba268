package bow

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
)

// The air's push on the fletching is a torque that grows with v², which makes an
// arrow a weathervane:
//
//	dω/dt = Ω²·(axis × heading) − 2ζΩ·ω,  Ω = k·v
//
// So it swings into line over the same distance at any speed. Its centre's path is left to physics.
const (
	vaneRate    = 1.5 // k, in rad/m: about that of 30 cm² of vanes on a 25 g shaft
	vaneDamping = 0.6 // ζ
	stallSine   = 0.3 // the sine of the angle past which the torque grows no more
	minAirspeed = 1   // m/s: a slower arrow is left alone, so that it can sleep
)

// fletchingTorque returns axis × velocity, capped at its size at the stall angle. It keeps that
// size all the way round, so an arrow that falls tail first turns over, and does not balance there.
func fletchingTorque(axis, velocity geom.Vec3) geom.Vec3 {
	const inLine = 1e-9 // the sine of an angle too small to give a side
	turn := axis.Cross(velocity)
	speed := velocity.Len()
	if axis.Dot(velocity) >= 0 {
		return turn.ClampLen(stallSine * speed)
	}
	if turn.Len() < inLine*speed {
		turn = axis.Perpendicular()
	}
	return turn.Unit().Scale(stallSine * speed)
}

// steerArrows turns the arrows in free flight towards their velocity.
func (s *System) steerArrows(m *mechanic.Tools) {
	if s.arrows.IsUnused() {
		return
	}
	for _, body := range m.Stirred() {
		if s.arrows.Get(body) == nil || m.Root(body) != body {
			continue
		}
		state, err := m.World().Body(body)
		speed := state.Velocity.Len()
		if _, held := m.Holder(body); held || err != nil || state.Motion != physics.Dynamic || speed < minAirspeed {
			continue
		}
		// A backward Euler step, which is stable at any speed.
		axis := state.Pose.Forward()
		phase := geom.Mul(vaneRate*speed, m.StepTime())
		roll := axis.Scale(state.Spin.Dot(axis))
		swing := state.Spin.Sub(roll).AddScaled(fletchingTorque(axis, state.Velocity), vaneRate*phase)
		spin := roll.AddScaled(swing, 1/(1+geom.Mul(phase, 2*vaneDamping+phase)))
		_ = m.World().SetVelocity(body, state.Velocity, spin) // A spin past the world's limits is refused, and the old one stays.
	}
}
