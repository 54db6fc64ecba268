package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// precession runs for 5 s, and returns the mean rate at which a body's own Y axis goes round
// the vertical, and its last spin about that axis.
func (r rig) precession(id physics.BodyID) (rate, spin float64) {
	axis := func() geom.Vec3 { return r.state(id).Pose.Rotation.Rotate(up) }
	heading := func() float64 { return math.Atan2(-axis().Z, axis().X) }
	turned := heading()
	first := turned
	r.run(5, func() { turned += math.Remainder(heading()-turned, 2*math.Pi) })
	return (turned - first) / 5, r.state(id).Spin.Dot(axis())
}

// On a level axle of length L, the steady precession is exactly m·g·L/(I·ω).
func TestAGyroscopePrecesses(t *testing.T) {
	for _, radius := range []float64{0.02, 0.1, 1} {
		for _, spin := range []float64{100, 300} {
			r, arm := newRig(t), radius/2
			want := g * arm / (radius * radius / 2 * spin)
			id := r.add(physics.Cylinder{Radius: radius, Height: radius / 4}, v(arm, 0, 0), turned(geom.AxisAngle(zAxis, -math.Pi/2)),
				spinning(v(spin, want, 0)), moving(v(0, 0, -want*arm)))
			r.join(physics.JointDef{Kind: physics.Ball, B: id})
			rate, last := r.precession(id)
			what := fmt.Sprintf("of radius %v at %v rad/s: ", radius, spin)
			near(t, what+"the precession", rate, want, want/20)
			near(t, what+"the spin", last, spin, spin/100)
		}
	}
}

func top(radius float64) physics.Shape {
	return physics.Compound{Parts: []physics.Part{
		{Shape: physics.Cylinder{Radius: radius, Height: radius / 4}},
		{Shape: physics.Capsule{Radius: radius / 15, Length: 1.4 * radius}},
	}}
}

// Without friction the centre of mass stands still. The steady precession Ω at a tilt θ is
// the lesser root of I₁·cos θ·Ω² − I₃·ω·Ω + m·g·L = 0, where L reaches the centre of the tip's ball.
func TestATopPrecessesOnAFrictionlessFloor(t *testing.T) {
	for _, radius := range []float64{0.015, 0.03, 0.3} {
		for _, spin := range []float64{150, 300} {
			const tilt = 0.3
			r, arm := newRig(t), 0.7*radius
			r.floor(friction(0))
			id := r.add(top(radius), v(0, arm*math.Cos(tilt)+radius/15, 0), spinning(v(1, 1, 0)))
			moments := r.momentumOf(id)().Scale(1 / r.state(id).Mass)
			a, b := moments.X*math.Cos(tilt), moments.Y*spin
			want := (b - math.Sqrt(b*b-4*a*g*arm)) / (2 * a)

			rotation := geom.AxisAngle(zAxis, -tilt)
			r.ok(r.SetPose(id, geom.Pose{Position: r.state(id).Centre, Rotation: rotation}))
			r.ok(r.SetVelocity(id, none, rotation.Rotate(up).Scale(spin-want*math.Cos(tilt)).Add(v(0, want, 0))))
			rate, last := r.precession(id)
			what := fmt.Sprintf("of radius %v at %v rad/s: ", radius, spin)
			near(t, what+"the precession", rate, want, want/20)
			near(t, what+"the spin", last, spin, spin/100)
		}
	}
}

// The rim of a tilted top comes at the triangles around it faster than a step can follow, and never reaches them.
func TestATopKeepsItsSpinOnAFineMesh(t *testing.T) {
	for seed := range scaled(12) {
		const radius, spin = 0.02, 300
		d, r := newDice(seed), newRig(t, atRate([]float64{60, 90}[seed%2]))
		r.add(terrain(t, 1, 34, level), none, static, friction(0))
		tilt := d.between(0.15, 0.35)
		rotation := geom.AxisAngle(zAxis, -tilt)
		at := v(d.between(-0.1, 0.1), 0.7*radius*math.Cos(tilt)+radius/15, d.between(-0.1, 0.1))
		_, last := r.precession(r.add(top(radius), at, turned(rotation), spinning(rotation.Rotate(up).Scale(spin))))
		near(t, fmt.Sprintf("seed %d: the spin", seed), last, spin, spin/100)
	}
}

func TestATopWithFrictionMovesAsAtAHighRate(t *testing.T) {
	play := func(rate float64) (precession, spin float64) {
		r, rotation := newRig(t, atRate(rate)), geom.AxisAngle(zAxis, -0.2)
		r.floor()
		return r.precession(r.add(top(0.03), v(0, 0.021*math.Cos(0.2)+0.002, 0), turned(rotation), spinning(rotation.Rotate(up).Scale(200))))
	}
	rate, spin := play(90)
	wantRate, wantSpin := play(4000)
	near(t, "the precession", rate, wantRate, wantRate/20)
	near(t, "the spin", spin, wantSpin, wantSpin/100)
}

func TestAFlywheelKeepsItsSpin(t *testing.T) {
	for _, size := range sizes {
		for _, spin := range []float64{30, 100, 300} {
			for _, arm := range []float64{0, size / 2} {
				r := newRig(t, weightless)
				id := r.add(box(size, size/15, size/15), v(arm, 0, 0), spinning(v(0, spin, 0)), moving(v(0, 0, -spin*arm)))
				r.join(physics.JointDef{Kind: physics.Hinge, B: id, Axis: up})
				r.run(5)
				nearVec(t, fmt.Sprintf("the spin of %v m, %v m off the axle", size, arm), r.state(id).Spin, v(0, spin, 0), spin/100)
			}
		}
	}
}

func TestALoadKeepsItsPlaceOnATurningPlatform(t *testing.T) {
	for _, radius := range []float64{0.02, 0.15, 2.5} {
		for _, share := range []float64{0.02, 0.25, 0.7} { // of the friction that it has
			for _, motion := range []physics.Motion{physics.Kinematic, physics.Dynamic} {
				r, out, side := newRig(t), radius*2/3, radius/4
				spin := v(0, math.Sqrt(share*0.6*g/out), 0)
				platform := r.add(physics.Cylinder{Radius: radius, Height: side}, v(0, -side/2, 0), spinning(spin),
					func(d *physics.BodyDef) { d.Motion = motion })
				r.join(physics.JointDef{Kind: physics.Hinge, B: platform, Axis: up})
				load := r.add(cube(side), v(out, side/2, 0), spinning(spin), moving(spin.Cross(v(out, 0, 0))))
				r.run(20)
				what := fmt.Sprintf("on a %v platform of radius %v, with %v of its friction: ", motion, radius, share)
				nearVec(t, what+"the place", r.state(platform).Pose.Unapply(r.state(load).Centre), v(out, side, 0), min(0.01, radius/4))
				nearVec(t, what+"the spin", r.state(platform).Spin, spin, spin.Y/100)
			}
		}
	}
}

// A top on a flat peg rolls on the peg's rim, at a point that stands still while the rim runs through it.
func TestATopRollsOnTheRimOfAFlatPeg(t *testing.T) {
	const radius, peg, length, tilt, spin = 0.03, 0.0018, 0.024, 0.2, 150
	play := func(rate float64) (lean, lastSpin float64) {
		r, rotation := newRig(t, atRate(rate)), geom.AxisAngle(zAxis, tilt)
		r.floor(friction(0.3))
		shape := physics.Compound{Parts: []physics.Part{
			{Shape: physics.Cylinder{Radius: radius, Height: 0.3 * radius}}, {Shape: physics.Cylinder{Radius: peg, Height: 2 * length}},
		}}
		axis := rotation.Rotate(up)
		id := r.add(shape, axis.Scale(length).Add(v(0, peg*math.Sin(tilt), 0)), turned(rotation), spinning(axis.Scale(spin)), friction(0.3), rolling(0))
		r.run(0.8)
		return r.state(id).Pose.Rotation.Rotate(up).Angle(up), r.state(id).Spin.Len()
	}
	wantLean, wantSpin := play(4000)
	for _, rate := range []float64{60, 90} {
		lean, last := play(rate)
		near(t, fmt.Sprint("the lean at ", rate, " Hz"), lean, wantLean, wantLean/20)
		near(t, fmt.Sprint("the spin at ", rate, " Hz"), last, wantSpin, wantSpin/100)
	}
}

// A disc whose centre stands still wobbles at Ω = √(4g/(R·sin θ)), with a spin of Ω·sin θ about the
// diameter through its lowest point (Euler's disk). That point runs round the rim by radians in a step.
func TestAWobblingCoinStaysOnTheFloor(t *testing.T) {
	for _, radius := range []float64{0.012, 0.05, 0.3} {
		for _, tilt := range []float64{0.3, 0.8} {
			r, rotation, thickness := newRig(t), geom.AxisAngle(zAxis, tilt), radius/50
			r.floor(friction(0))
			wobble := math.Sqrt(4 * g / (radius * math.Sin(tilt)))
			height := radius*math.Sin(tilt) + thickness/2*math.Cos(tilt)
			id := r.add(physics.Cylinder{Radius: radius, Height: thickness}, v(0, height, 0), turned(rotation),
				spinning(rotation.Rotate(xAxis).Scale(wobble*math.Sin(tilt))), friction(0), rolling(0))
			what := fmt.Sprintf("of radius %v at a tilt of %v: ", radius, tilt)
			r.run(0.5, func() { atMost(t, what+"the overlap", r.deepestOverlap(), radius/100) })
			near(t, what+"the height", r.state(id).Centre.Y, height, height/10)
		}
	}
}

// As a plate settles, its lowest point runs round the rim ever faster. The steps must not keep it going.
func TestADroppedPlateStopsWobbling(t *testing.T) {
	for seed := range scaled(60) {
		d, r := newDice(seed), newRig(t, atRate([]float64{90, 60, 120}[seed%3]))
		r.floor()
		radius, tilt := d.wide(0.005, 0.3), d.between(0.1, 0.6)
		rotation := geom.AxisAngle(zAxis, tilt)
		wobble := rotation.Rotate(xAxis).Scale(math.Sqrt(4 * g * math.Sin(tilt) / radius))
		r.add(physics.Cylinder{Radius: radius, Height: radius * d.wide(0.03, 0.2)}, v(0, radius*(math.Sin(tilt)+0.2), 0), turned(rotation), spinning(wobble))
		energy := r.energyMeter()
		first := energy()
		least, gain := first, 0.0
		for r.AwakeCount() > 0 && r.now() < 30 {
			r.Step()
			least = min(least, energy())
			gain = max(gain, (energy()-least)/first)
		}
		atMost(t, fmt.Sprintf("seed %d: the number awake", seed), float64(r.AwakeCount()), 0)
		atMost(t, fmt.Sprintf("seed %d, of radius %.3f: the gain of energy", seed, radius), gain, 0.03) // It starts with very little.
	}
}
