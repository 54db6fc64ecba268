package strikes

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

var axes = [...]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}

// lump is a dynamic body with its inertia, which is in its own frame.
type lump struct {
	physics.BodyState
	inertia geom.Mat3
}

// weigh measures a body's inertia with three small angular impulses, each taken back.
func weigh(world *physics.World, body physics.BodyID) (lump, bool) {
	state, err := world.Body(body)
	if err != nil || state.Motion != physics.Dynamic {
		return lump{}, false
	}
	small := geom.Mul(state.Mass, 1e-12)
	var gains [3]geom.Vec3
	for i, axis := range axes { // none of these calls can fail
		_ = world.SetVelocity(body, state.Velocity, geom.Vec3{})
		_ = world.ApplyAngularImpulse(body, state.Pose.Rotation.Rotate(axis.Scale(small)))
		after, _ := world.Body(body)
		gains[i] = state.Pose.Rotation.Unrotate(after.Spin).Scale(1 / small)
	}
	_ = world.SetVelocity(body, state.Velocity, state.Spin)
	return lump{state, geom.Mat3{X: solve(gains, axes[0]), Y: solve(gains, axes[1]), Z: solve(gains, axes[2])}}, true
}

// solve returns the weights with which three columns add up to a vector.
func solve(columns [3]geom.Vec3, sum geom.Vec3) geom.Vec3 {
	x, y, z := columns[0], columns[1], columns[2]
	return geom.V(sum.Dot(y.Cross(z)), sum.Dot(z.Cross(x)), sum.Dot(x.Cross(y))).Scale(1 / x.Dot(y.Cross(z)))
}

// at returns the lump in another pose.
func (l lump) at(pose geom.Pose) lump {
	l.Pose, l.Centre = pose, pose.Apply(l.Pose.Unapply(l.Centre))
	return l
}

// angularMomentum returns that about a point, for some motion.
func (l *lump) angularMomentum(about, velocity, spin geom.Vec3) geom.Vec3 {
	own := l.Pose.Rotation.Rotate(l.inertia.Apply(l.Pose.Rotation.Unrotate(spin)))
	return own.AddScaled(l.Centre.Sub(about).Cross(velocity), l.Mass)
}

// shareMomentum gives a body the motion that it has once a spear, put in some pose, is
// one piece with it. Since both kinds of momentum are kept, it does not matter at which
// corner of a blunt tip physics has passed some on already.
func shareMomentum(world *physics.World, body physics.BodyID, spear lump, pose geom.Pose) {
	host, dynamic := weigh(world, body)
	if !dynamic {
		return
	}
	stuck, share := spear.at(pose), spear.Mass/(spear.Mass+host.Mass)
	centre, velocity := host.Centre.Lerp(stuck.Centre, share), host.Velocity.Lerp(spear.Velocity, share)
	total := host.angularMomentum(centre, host.Velocity.Sub(velocity), host.Spin).
		Add(spear.angularMomentum(centre, spear.Velocity.Sub(velocity), spear.Spin))
	var inertia [3]geom.Vec3
	for i, axis := range axes {
		inertia[i] = host.angularMomentum(centre, axis.Cross(host.Centre.Sub(centre)), axis).
			Add(stuck.angularMomentum(centre, axis.Cross(stuck.Centre.Sub(centre)), axis))
	}
	spin := solve(inertia, total)
	_ = world.SetVelocity(body, velocity.Add(spin.Cross(host.Centre.Sub(centre))), spin) // one that is not finite is refused
}
