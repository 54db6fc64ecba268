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
