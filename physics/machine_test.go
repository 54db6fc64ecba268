package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func TestAHeavyCartCoasts(t *testing.T) {
	for _, wheel := range []physics.Shape{ball(0.3), physics.Cylinder{Radius: 0.3, Height: 0.2}} {
		r, velocity := newRig(t), v(2, 0, 0)
		r.floor()
		cart := r.add(box(3, 0.4, 1.4), v(0, 0.6, 0), mass(1000), moving(velocity))
		for i := range 4 {
			at := v(float64(i%2)*2.4-1.2, 0.3, float64(i/2)*1.8-0.9)
			id := r.add(wheel, at, mass(20), rolling(0), turned(geom.AxisAngle(xAxis, math.Pi/2)), moving(velocity), spinning(v(0, 0, -2/0.3)))
			r.join(physics.JointDef{Kind: physics.Hinge, A: cart, B: id, Anchor: at, Axis: zAxis})
		}
		shake := 0.0
		r.run(10, func() { shake = max(shake, math.Abs(r.state(cart).Velocity.Z)) })
		near(t, fmt.Sprintf("on a %T, the speed after 10 s", wheel), r.state(cart).Velocity.X, 2, 0.04)
		atMost(t, fmt.Sprintf("on a %T, the sideways shake", wheel), shake, 0.01)
	}
}

func TestAFreeHingeKeepsItsSpin(t *testing.T) {
	for _, spin := range []float64{3, 10, 30} {
		r := newRig(t, weightless)
		arm := r.add(box(1, 0.05, 0.05), v(0.5, 0, 0), spinning(v(0, spin, 0)), moving(v(0, 0, -spin/2)))
		r.join(physics.JointDef{Kind: physics.Hinge, B: arm, Axis: up})
		r.run(5)
		near(t, "the spin after 5 s", r.state(arm).Spin.Y, spin, spin/100)
	}
}

func TestAThrownChainStaysTogether(t *testing.T) {
	widest := 0.0
	for k := range 10 {
		r := newRig(t, weightless)
		r.add(box(0.01, 3, 3), v(2+float64(k)*0.03, 0, 0), static)
		var last physics.BodyID
		for i := range 6 {
			at := v(float64(i)*0.1, float64(i)*0.1, 0)
			link := r.add(ball(0.02), at, moving(v(20, 0, 0)))
			if i > 0 {
				r.join(physics.JointDef{Kind: physics.Ball, A: last, B: link, Anchor: at.Sub(v(0.05, 0.05, 0))})
			}
			last = link
		}
		r.run(0.6, func() {
			for _, id := range r.Joints(nil) {
				widest = max(widest, r.joint(id).AnchorA.Dist(r.joint(id).AnchorB))
			}
		})
	}
	// The links behind go on until the sweeps have carried the blow to them.
	atMost(t, "the widest gap in a joint", widest, 20*3.0/450)
}

// ragdoll adds a figure of ten capsules that lies across its way, and returns its joints.
func (r rig) ragdoll(at, velocity geom.Vec3) []physics.JointID {
	alongZ, alongY := turned(geom.AxisAngle(xAxis, math.Pi/2)), turned(geom.Identity())
	limb := func(radius, length, y, z float64, along option) physics.BodyID {
		return r.add(physics.Capsule{Radius: radius, Length: length}, at.Add(v(0, y, z)), along, moving(velocity))
	}
	join := func(kind physics.JointKind, a, b physics.BodyID, y, z float64, axis geom.Vec3) {
		def := physics.JointDef{Kind: kind, A: a, B: b, Anchor: at.Add(v(0, y, z)), Axis: axis}
		def.Limit = physics.Limit{Enabled: true, Low: -0.1, High: 2.2}
		if kind == physics.Ball {
			def.Limit, def.Cone = physics.Limit{Enabled: true, Low: -0.5, High: 0.5}, 1
		}
		r.join(def)
	}
	trunk := limb(0.13, 0.3, 0, 0, alongZ)
	join(physics.Ball, trunk, limb(0.09, 0.05, 0, 0.41, alongZ), 0, 0.29, zAxis)
	for _, side := range []float64{-1, 1} {
		arm, thigh := limb(0.045, 0.2, 0.29*side, 0.17, alongY), limb(0.07, 0.28, 0.1*side, -0.48, alongZ)
		join(physics.Ball, trunk, arm, 0.14*side, 0.17, up.Scale(side))
		join(physics.Hinge, arm, limb(0.04, 0.22, 0.6*side, 0.17, alongY), 0.44*side, 0.17, zAxis.Scale(side))
		join(physics.Ball, trunk, thigh, 0.1*side, -0.27, zAxis.Neg())
		join(physics.Hinge, thigh, limb(0.055, 0.3, 0.1*side, -0.91, alongZ), 0.1*side, -0.7, up)
	}
	return r.Joints(nil)
}

func TestARagdollThatHitsAPostStaysTogether(t *testing.T) {
	for seed := range scaled(30) {
		d, r := newDice(seed), newRig(t)
		r.floor()
		r.add(physics.Cylinder{Radius: 0.05, Height: 6}, v(d.between(1, 1.3), 2, d.between(-1, 0.4)), static, turned(geom.AxisAngle(xAxis, float64(seed%2)*d.between(0, 1))))
		joints := r.ragdoll(v(0, 1.5, 0), v([]float64{25, 25, 8}[seed%3], 0, 0))
		energy := r.energyMeter()
		first := energy()
		widest, least, gain := 0.0, first, 0.0
		r.run(1.5, func() {
			for _, id := range joints {
				widest = max(widest, r.joint(id).AnchorA.Dist(r.joint(id).AnchorB))
			}
			least = min(least, energy())
			gain = max(gain, energy()-least)
		})
		atMost(t, fmt.Sprintf("seed %d: the widest joint", seed), widest, 0.02)
		atMost(t, fmt.Sprintf("seed %d: the gain of energy", seed), gain/first, 0.005)
	}
}

func TestABlowOnAJointReadsTheSameWheneverItLands(t *testing.T) {
	for _, e := range []float64{0, 0.5} {
		for phase := 0.03; phase < 1; phase += 0.1 {
			r := newRig(t, weightless)
			joint := r.join(physics.JointDef{Kind: physics.Fixed, B: r.add(cube(0.2), none, mass(5))})
			r.add(ball(0.05), v(-0.15-10*(2+phase)/90, 0, 0), mass(2), moving(v(10, 0, 0)), bouncy(e))
			greatest := 0.0
			r.run(0.1, func() { greatest = max(greatest, -r.joint(joint).Force.X) })
			want := 2 * 10 * (1 + e) * 90
			near(t, fmt.Sprintf("the force of a blow %.2f into a step, with restitution %v", phase, e), greatest, want, want/20)
		}
	}
}
