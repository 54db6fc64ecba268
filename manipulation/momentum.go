package manipulation

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// momentum is the sum of the linear and the angular momentum of some bodies.
type momentum struct {
	linear geom.Vec3
	// angular is about the bodies' common centre of mass, so it does not depend on the observer's speed.
	angular geom.Vec3
	mass    float64
	centre  geom.Vec3
}

// addPiece adds the momentum of a body and its riders.
func (p *momentum) addPiece(m *System, root physics.BodyID) {
	for member := range m.Piece(root) {
		state, err := m.World.Body(member)
		if err != nil {
			continue
		}
		inertia, _ := m.World.Inertia(member)
		p.angular = p.angular.Add(inertia.Apply(state.Spin))
		share := state.Mass / (p.mass + state.Mass)
		if p.mass > 0 { // Two masses that pass each other add r × v times their reduced mass.
			velocity := state.Velocity.AddScaled(p.linear, -1/p.mass)
			p.angular = p.angular.AddScaled(state.Centre.Sub(p.centre).Cross(velocity), geom.Mul(p.mass, share))
		}
		p.linear = p.linear.AddScaled(state.Velocity, state.Mass)
		p.centre = p.centre.Lerp(state.Centre, share)
		p.mass += state.Mass
	}
}

// setMomentum gives a piece the rigid motion at which it has a momentum.
func (m *System) setMomentum(root physics.BodyID, p *momentum) {
	state, _ := m.World.Body(root) // If it is gone, the motion is refused.
	centre := state.Pose.Apply(m.pieceCentre(root))
	// These are the columns of the piece's inertia tensor, by the parallel axis theorem.
	var columns [3]geom.Vec3
	for member := range m.Piece(root) {
		own, _ := m.World.Body(member)
		inertia, _ := m.World.Inertia(member)
		arm := own.Centre.Sub(centre)
		for i, axis := range [...]geom.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
			columns[i] = columns[i].Add(inertia.Apply(axis)).AddScaled(arm.Cross(axis.Cross(arm)), own.Mass)
		}
	}
	m.setPieceMotion(root, centre, grip.Motion{Velocity: p.linear.Scale(1 / p.mass), Spin: solveLinear(columns, p.angular)})
}

// solveLinear returns the weights with which three columns add up to a vector, by Cramer's rule.
func solveLinear(columns [3]geom.Vec3, sum geom.Vec3) geom.Vec3 {
	x := columns[0]
	y := columns[1]
	z := columns[2]
	return geom.V(sum.Dot(y.Cross(z)), sum.Dot(z.Cross(x)), sum.Dot(x.Cross(y))).Scale(1 / x.Dot(y.Cross(z)))
}
