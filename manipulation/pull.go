package manipulation

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// blendSettling is the time after a blend, in seconds, for which a heavy body in a physical hold is still on its way.
const blendSettling = 0.25

// catchUpTime returns the seconds that a physically held body may need, after a grip's blend, to cover its way.
func (g *handGrip) catchUpTime(scale float64) float64 {
	return g.from.Body(g.Pose, scale).Position.Dist(g.to.Body(g.Pose, scale).Position) / returnSpeed
}

// isFlyingIn reports whether a physically held body is on its way to one hand, in a pull or a blend to a grip point.
func (m *System) isFlyingIn(h *hold, state *physics.BodyState) bool {
	const arrived = 0.05 // m
	g := &h.grips[0]
	if len(h.grips) > 1 || !g.isBlending(m.Time(0)-blendSettling) {
		return false
	}
	end := g.to.Body(g.Pose, h.scale)
	radius := m.boundingProbe(h.body, 0).Scale
	isAway := func(pose geom.Pose) bool {
		return h.centreAt(pose).Dist(h.centreAt(end))+geom.Mul(radius, pose.Rotation.Angle(end.Rotation)) > arrived
	}
	return isAway(g.from.Body(g.Pose, h.scale)) && isAway(state.Pose)
}

// passBystanders lets a physically held body that is flying in go through the loose bodies that it could
// reach in the step ahead. Its speed is not the hand's, and so must fling nothing. It still meets what it
// carries, and what is right under it.
func (m *System) passBystanders(h *hold, state *physics.BodyState) {
	if !m.isFlyingIn(h, state) {
		return
	}
	f := &m.cargo
	m.findLoad(h.body)
	f.candidate = h.body
	ground, _ := m.World.CastRay(state.Centre, m.World.Settings().Gravity.Unit(), physics.MaxSize, f.besidesCargo)
	speed := state.Velocity.Len() + geom.Mul(maxAcceleration, m.StepTime())
	reach := m.boundingProbe(h.body, geom.Mul(speed, m.StepTime())+cargoReach)
	f.near, _ = m.World.Overlap(f.near[:0], reach, f.besidesCargo) // The probe is valid.
	for _, other := range f.near {
		if other != ground.Body && m.IsLoose(other) && !m.isHeld(m.Root(other)) {
			m.LetPass(h.body, other, 0)
		}
	}
}
