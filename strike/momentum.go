package strike

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

var axes = [...]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}}

// rigidBody is a dynamic body with its inertia tensor, which is in its own frame.
type rigidBody struct {
	physics.BodyState
	inertia geom.Mat3
}

// measureInertia finds a body's inertia tensor by giving it three small angular impulses, each of
// which is taken back. It reports false if the body is not dynamic.
func measureInertia(world *physics.World, body physics.BodyID) (rigidBody, bool) {
	state, err := world.Body(body)
	if err != nil || state.Motion != physics.Dynamic {
		return rigidBody{}, false
	}
	small := geom.Mul(state.Mass, 1e-12)
	var gains [3]geom.Vec3
	for i, axis := range axes { // None of these calls can fail.
		_ = world.SetVelocity(body, state.Velocity, geom.Vec3{})
		_ = world.ApplyAngularImpulse(body, state.Pose.Rotation.Rotate(axis.Scale(small)))
		after, _ := world.Body(body)
		gains[i] = state.Pose.Rotation.Unrotate(after.Spin).Scale(1 / small)
	}
	_ = world.SetVelocity(body, state.Velocity, state.Spin)
	return rigidBody{state, geom.Mat3{X: solveLinear(gains, axes[0]), Y: solveLinear(gains, axes[1]), Z: solveLinear(gains, axes[2])}}, true
}

// solveLinear returns the weights with which three columns add up to a vector, by Cramer's rule.
func solveLinear(columns [3]geom.Vec3, sum geom.Vec3) geom.Vec3 {
	x := columns[0]
	y := columns[1]
	z := columns[2]
	return geom.V(sum.Dot(y.Cross(z)), sum.Dot(z.Cross(x)), sum.Dot(x.Cross(y))).Scale(1 / x.Dot(y.Cross(z)))
}

// at returns the body in another pose.
func (l rigidBody) at(pose geom.Pose) rigidBody {
	l.Centre = pose.Apply(l.Pose.Unapply(l.Centre))
	l.Pose = pose
	return l
}

// angularMomentum returns the body's angular momentum about a point, if it had a velocity and a
// spin.
func (l *rigidBody) angularMomentum(about, velocity, spin geom.Vec3) geom.Vec3 {
	own := l.Pose.Rotation.Rotate(l.inertia.Apply(l.Pose.Rotation.Unrotate(spin)))
	return own.AddScaled(l.Centre.Sub(about).Cross(velocity), l.Mass)
}

// shareMomentum gives a body the motion that it has once a spear, at some pose, is one piece with
// it. Linear and angular momentum are both conserved, so it does not matter how much physics has
// already passed on in the impact.
func shareMomentum(world *physics.World, body physics.BodyID, spear rigidBody, pose geom.Pose) {
	target, dynamic := measureInertia(world, body)
	if !dynamic {
		return
	}
	stuck := spear.at(pose)
	share := spear.Mass / (spear.Mass + target.Mass)
	centre := target.Centre.Lerp(stuck.Centre, share)
	velocity := target.Velocity.Lerp(spear.Velocity, share)
	total := target.angularMomentum(centre, target.Velocity.Sub(velocity), target.Spin).
		Add(spear.angularMomentum(centre, spear.Velocity.Sub(velocity), spear.Spin))
	var inertia [3]geom.Vec3
	for i, axis := range axes {
		inertia[i] = target.angularMomentum(centre, axis.Cross(target.Centre.Sub(centre)), axis).
			Add(stuck.angularMomentum(centre, axis.Cross(stuck.Centre.Sub(centre)), axis))
	}
	spin := solveLinear(inertia, total)
	_ = world.SetVelocity(body, velocity.Add(spin.Cross(target.Centre.Sub(centre))), spin) // A motion that is not finite is refused.
}
