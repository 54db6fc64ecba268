package scenes

import (
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func ballJoint(anchor geom.Vec3) physics.JointDef {
	return physics.JointDef{Kind: physics.Ball, Anchor: anchor}
}

func degrees(low, high float64) physics.Limit {
	return physics.Limit{Enabled: true, Low: geom.Radians(low), High: geom.Radians(high)}
}

// socket is a ball joint with a cone and a limit on its twist, both in degrees.
func socket(anchor, axis geom.Vec3, cone, twist float64) physics.JointDef {
	def := ballJoint(anchor)
	def.Axis = axis
	def.Cone = geom.Radians(cone)
	def.Limit = degrees(-twist, twist)
	return def
}

func hinge(anchor, axis geom.Vec3, limit physics.Limit) physics.JointDef {
	def := physics.JointDef{Kind: physics.Hinge, Anchor: anchor, Axis: axis}
	def.Limit = limit
	return def
}

// addRagdoll adds ten capsules that lie on their back, and returns the place of the trunk.
// The head follows it, and then the upper arm, forearm, thigh and shin of each side.
func (s *Scene) addRagdoll(r random, origin geom.Vec3) int {
	at := func(x, z float64) geom.Vec3 { return origin.Add(geom.V(x, 0, z)) }
	limb := func(radius, length float64, centre geom.Vec3, rotation geom.Quat) int {
		def := turned(physics.Capsule{Radius: radius, Length: length}, centre, rotation)
		def.Velocity = r.inCube(0.5)
		return s.add(def)
	}
	trunk := limb(0.13, 0.3, origin, alongZ)
	head := limb(0.09, 0.05, at(0, 0.41), alongZ)
	s.join(trunk, head, socket(at(0, 0.29), axisZ, 35, 45))
	for _, side := range []int{-1, 1} {
		out := func(x, z float64) geom.Vec3 { return at(times(side, x), z) }
		arm := limb(0.045, 0.2, out(0.29, 0.17), alongX)
		forearm := limb(0.04, 0.22, out(0.6, 0.17), alongX)
		thigh := limb(0.07, 0.28, out(0.1, -0.48), alongZ)
		shin := limb(0.055, 0.3, out(0.1, -0.91), alongZ)
		s.join(trunk, arm, socket(out(0.14, 0.17), geom.V(float64(side), 0, 0), 70, 30))
		s.join(arm, forearm, hinge(out(0.44, 0.17), geom.V(0, 0, float64(side)), degrees(-5, 130)))
		s.join(trunk, thigh, socket(out(0.1, -0.27), axisZ.Neg(), 50, 20))
		s.join(thigh, shin, hinge(out(0.1, -0.7), axisX.Neg(), degrees(-5, 130)))
	}
	return trunk
}

// ragdolls drops layers of across × across ragdolls on each other.
func ragdolls(r random, across, layers int) Scene {
	scene := onFloor("", nil)
	for layer := range layers {
		for i := range across * across {
			x := centred(i/across, across, 1.8) + r.within(0.05) + times(layer, 0.17)
			z := centred(i%across, across, 2) + times(layer, 0.23)
			scene.addRagdoll(r, geom.V(x, 0.4+times(layer, 0.35), z))
		}
	}
	return scene
}

// net is across × across balls on ball joints. It starts level, and hangs from one edge.
func net(across int) Scene {
	const spacing = 0.2
	var scene Scene
	joinHalfway := func(a, b int) {
		scene.join(a, b, ballJoint(scene.Bodies[a].Position.Lerp(scene.Bodies[b].Position, 0.5)))
	}
	for row := range across {
		for column := range across {
			knot := scene.add(body(physics.Sphere{Radius: 0.07}, physics.Dynamic, times(row, spacing), 12, times(column, spacing)))
			if row == 0 {
				scene.Bodies[knot].Motion = physics.Static
				continue
			}
			joinHalfway(knot-across, knot)
			if column > 0 {
				joinHalfway(knot-1, knot)
			}
		}
	}
	return scene
}

// chains start level and swing down. Each has 20 links.
func chains(count int) Scene {
	const spacing = 0.15
	var scene Scene
	mount := scene.add(body(box(0.1, 0.1, 0.1), physics.Static, -1, 5, -1))
	for chain := range count {
		previous := mount
		for i := range 20 {
			anchor := geom.V(times(i, spacing), 5, times(chain, 0.4))
			link := scene.add(turned(physics.Capsule{Radius: 0.025, Length: 0.1}, anchor.AddScaled(axisX, spacing/2), alongX))
			scene.join(previous, link, ballJoint(anchor))
			previous = link
		}
	}
	return scene
}
