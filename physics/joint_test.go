package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

type settings = physics.JointSettings

// period runs, and returns the mean time between a value's upward crossings of zero.
func (r rig) period(seconds float64, value func() float64) float64 {
	var times []float64
	last := value()
	r.run(seconds, func() {
		now := value()
		if last < 0 && now >= 0 {
			times = append(times, r.now()-now/(now-last)/r.Settings().Rate)
		}
		last = now
	})
	if len(times) < 2 {
		r.t.Fatal("it does not swing")
	}
	return (times[len(times)-1] - times[0]) / float64(len(times)-1)
}

func TestAPendulumKeepsItsPeriodAndEnergy(t *testing.T) {
	for _, kind := range []physics.JointKind{physics.Hinge, physics.Ball, physics.Distance} {
		for _, angle := range []float64{0.1, math.Pi / 2} {
			r, pivot := newRig(t), v(0, 1, 0)
			start := pivot.Add(v(math.Sin(angle), -math.Cos(angle), 0))
			bob := r.add(ball(0.1), start)
			r.join(physics.JointDef{Kind: kind, B: bob, Anchor: pivot, AnchorB: start, Axis: zAxis})
			length := 1 + 0.4*0.1*0.1 // of the simple pendulum with the same period
			if kind == physics.Distance {
				length = 1
			}
			a, b := 1.0, math.Cos(angle/2) // the exact period has their arithmetic-geometric mean
			for range 8 {
				a, b = (a+b)/2, math.Sqrt(a*b)
			}
			energy, what := r.energyMeter(), fmt.Sprintf("on a %v from %.1f rad: ", kind, angle)
			first, most := energy(), 0.0
			got := r.period(10, func() float64 {
				most = max(most, energy())
				return r.state(bob).Centre.X
			})
			near(t, what+"the period", got, 2*math.Pi*math.Sqrt(length/g)/a, 0.002)
			atMost(t, what+"the greatest energy", most/first, 1.001)
			near(t, what+"the last energy", energy()/first, 1, 0.01)
		}
	}
}

func TestASpringRingsAtItsFrequency(t *testing.T) {
	for _, kind := range []physics.JointKind{physics.Hinge, physics.Slider, physics.Ball, physics.Distance} {
		r := newRig(t, weightless)
		velocity, spin, rest := v(0.5, 0, 0), none, 0.0
		switch kind {
		case physics.Hinge:
			velocity, spin = v(0, 0, 0.5), v(1, 0, 0)
		case physics.Ball:
			velocity, spin = none, v(1, 0, 0)
		case physics.Distance:
			rest = 1
		default:
		}
		id := r.add(box(0.1, 0.4, 0.2), none, moving(velocity), spinning(spin))
		def := physics.JointDef{Kind: kind, B: id, Axis: xAxis, Anchor: v(-rest, 0, 0)}
		def.Spring = (physics.Spring{Hertz: 2, Rest: rest})
		if kind == physics.Hinge {
			def.Anchor = v(0, -0.5, 0)
		}
		joint := r.join(def)
		near(t, fmt.Sprint("the period of a ", kind), r.period(5, func() float64 { return r.joint(joint).Value - rest }), 0.5, 0.001)
	}
}

func TestADampedSpringSagsByItsLoad(t *testing.T) {
	for _, kind := range []physics.JointKind{physics.Slider, physics.Fixed} {
		r := newRig(t, sleepless)
		id := r.add(cube(0.1), none, mass(7))
		joint := r.join(physics.JointDef{Kind: kind, B: id, Axis: up, JointSettings: settings{Spring: physics.Spring{Hertz: 1, DampingRatio: 1}}})
		omega := 2 * math.Pi
		r.run(4, func() {
			x := omega * r.now()
			near(t, "the sag", -r.state(id).Centre.Y, g/(omega*omega)*(1-(1+x)*math.Exp(-x)), 0.002)
		})
		nearVec(t, "the force", r.joint(joint).Force, v(0, 7*g, 0), 0.01)
	}
}

func TestLimitsHold(t *testing.T) {
	for _, speed := range []float64{-40, -2, 2, 40} {
		for _, kind := range []physics.JointKind{physics.Hinge, physics.Slider, physics.Ball} {
			r := newRig(t, weightless)
			push := spinning(v(speed, 0, 0))
			if kind == physics.Slider {
				push = moving(v(speed, 0, 0))
			}
			limit := physics.Limit{Enabled: true, Low: -0.5, High: 1}
			joint := r.join(physics.JointDef{Kind: kind, B: r.add(cube(0.2), none, push), Axis: xAxis, JointSettings: settings{Limit: limit}})
			r.run(1, func() { near(t, fmt.Sprint("the value of a ", kind), r.joint(joint).Value, 0.25, 0.751) })
			near(t, "where it stopped", r.joint(joint).Value, 0.25+math.Copysign(0.75, speed), 0.001)
		}
	}
}

func TestAConeBoundsTheSwing(t *testing.T) {
	r := newRig(t)
	rod := r.add(box(0.05, 1, 0.05), v(0, 0.5, 0), moving(v(0.3, 0, 0.1)))
	r.join(physics.JointDef{Kind: physics.Ball, B: rod, Axis: up, JointSettings: settings{Cone: 0.6}})
	swing := func() float64 { return r.state(rod).Centre.Angle(up) }
	r.run(3, func() { atMost(t, "the swing", swing(), 0.603) })
	near(t, "the last swing", swing(), 0.6, 0.003)
}

func TestARopeIsSlackUntilItIsTaut(t *testing.T) {
	r := newRig(t)
	id := r.add(ball(0.05), v(0, 0.5, 0), mass(2))
	rope := r.join(physics.JointDef{Kind: physics.Distance, B: id, AnchorB: v(0, 0.5, 0), JointSettings: settings{Limit: physics.Limit{Enabled: true, High: 1}}})
	r.run(0.5)
	near(t, "the height in free fall", r.state(id).Centre.Y, 0.5-g/8, 1e-4)
	r.run(1)
	near(t, "the length", r.joint(rope).Value, 1, 1e-3)
	nearVec(t, "the pull", r.joint(rope).Force, v(0, 2*g, 0), 0.01)
}

func TestAMotorIsBoundedByItsTorqueAndCountsTurns(t *testing.T) {
	r := newRig(t)
	wheel := r.add(physics.Cylinder{Radius: 0.5, Height: 0.1}, none, mass(8)) // 1 kg·m²
	joint := r.join(physics.JointDef{Kind: physics.Hinge, B: wheel, Axis: up, JointSettings: settings{Motor: physics.Motor{Speed: 10, MaxForce: 5}}})
	r.run(1)
	near(t, "the spin on the way up", r.state(wheel).Spin.Y, 5, 0.02)
	r.run(3)
	near(t, "the angle", r.joint(joint).Value, 30, 0.05)
	r.ok(r.SetJointSettings(joint, settings{Motor: physics.Motor{MaxForce: 10}}))
	r.run(2)
	near(t, "the angle after braking", r.joint(joint).Value, 35, 0.1)
}

func TestASlowMotorKeepsItsBodyAwake(t *testing.T) {
	r := newRig(t)
	joint := r.join(physics.JointDef{Kind: physics.Slider, B: r.add(cube(0.1), none), Axis: up, JointSettings: settings{Motor: physics.Motor{Speed: 0.001, MaxForce: 100}}})
	r.run(5)
	near(t, "the travel", r.joint(joint).Value, 0.005, 1e-4)
}

func TestJoinedBodiesKeepTheirMomentum(t *testing.T) {
	for kind := physics.Fixed; kind <= physics.Distance; kind++ {
		r := newRig(t, weightless)
		a, b := r.add(box(0.2, 0.3, 0.1), none, moving(v(0, 1, 0)), spinning(v(1, 0, 2))), r.add(ball(0.1), v(0.5, 0, 0), moving(v(0, 0, -1)))
		r.join(physics.JointDef{Kind: kind, A: a, B: b, Anchor: v(0.25, 0, 0), AnchorB: v(0.45, 0, 0), Axis: v(1, 1, 0)})
		spins := map[physics.BodyID]func() geom.Vec3{a: r.momentumOf(a), b: r.momentumOf(b)}
		total := func() (linear, angular geom.Vec3) {
			for id, spin := range spins {
				s := r.state(id)
				linear, angular = linear.AddScaled(s.Velocity, s.Mass), angular.Add(spin()).AddScaled(s.Centre.Cross(s.Velocity), s.Mass)
			}
			return linear, angular
		}
		linear, angular := total()
		r.run(2)
		nowLinear, nowAngular := total()
		nearVec(t, fmt.Sprint("the momentum with a ", kind), nowLinear, linear, 0.003*linear.Len())
		nearVec(t, fmt.Sprint("the angular momentum with a ", kind), nowAngular, angular, 0.01*angular.Len())
	}
}

func TestAChainHoldsAHeavyWeight(t *testing.T) {
	r := newRig(t)
	var last physics.BodyID
	for i := range 10 {
		kg := 0.2
		if i == 9 {
			kg = 10
		}
		link := r.add(physics.Capsule{Radius: 0.02, Length: 0.06}, v(0.1*float64(i)+0.05, 0, 0), turned(geom.AxisAngle(zAxis, math.Pi/2)), mass(kg))
		r.join(physics.JointDef{Kind: physics.Ball, A: last, B: link, Anchor: v(0.1*float64(i), 0, 0)})
		last = link
	}
	longest := 0.0
	r.run(5, func() { longest = max(longest, r.state(last).Centre.Len()) })
	near(t, "the greatest length", longest, 0.95, 0.03)
}

func TestAFixedJointCarriesItsLoad(t *testing.T) {
	r := newRig(t)
	base := r.add(cube(0.2), none, kinematic)
	beam := r.add(box(1, 0.05, 0.05), v(0.5, 0, 0), mass(4))
	joint := r.join(physics.JointDef{Kind: physics.Fixed, A: base, B: beam})
	r.run(2)
	nearVec(t, "the beam", r.state(beam).Centre, v(0.5, 0, 0), 1e-4)
	nearVec(t, "the torque", r.joint(joint).Torque, v(0, 0, 2*g), 0.01)
	r.ok(r.SetVelocity(base, none, v(0, math.Pi/2, 0)))
	r.run(1)
	nearVec(t, "the beam, once the base has turned", r.state(beam).Centre, v(0, 0, -0.5), 1e-3)
	r.ok(r.RemoveBody(base))
	if _, err := r.Joint(joint); err == nil {
		t.Error("the joint outlived its body")
	}
}

func TestADriveFollowsItsTargetWithinItsStrength(t *testing.T) {
	r := newRig(t)
	sword := r.add(box(1, 0.05, 0.02), v(0.5, 0, 0), mass(1.5))
	joint := r.join(physics.JointDef{Kind: physics.Drive, B: sword, JointSettings: settings{MaxForce: 200, MaxTorque: 50}})
	for step := 1; step <= 180; step++ {
		x := float64(step) / 30
		target := geom.Pose{Position: v(0, 0.3*(1-math.Cos(x)), 0), Rotation: geom.AxisAngle(up, 1-math.Cos(x))}
		r.ok(r.SetDriveTarget(joint, physics.DriveTarget{Pose: target, Velocity: v(0, 0.9*math.Sin(x), 0), Spin: v(0, 3*math.Sin(x), 0)}))
		r.Step()
		nearVec(t, "the grip", r.state(sword).Pose.Apply(v(-0.5, 0, 0)), target.Position, 0.002)
		atMost(t, "the angle", r.state(sword).Pose.Rotation.Angle(target.Rotation), 0.003)
	}
	r.ok(r.SetJointSettings(joint, settings{MaxForce: 200, MaxTorque: 0.5 * 1.5 * g / 2}))
	r.run(8, func() { atMost(t, "the torque", r.joint(joint).Torque.Len(), 0.5*1.5*g/2+1e-6) })
	if droop := -r.state(sword).Pose.Rotation.Rotate(xAxis).Y; droop < math.Sin(math.Pi/3)-0.01 {
		t.Errorf("a wrist of half the strength holds the sword at a sine of %.3f", droop)
	}
}

func TestAWeakDriveNeitherLiftsNorOvershoots(t *testing.T) {
	r := newRig(t)
	heavy, light := r.add(cube(0.2), none, mass(20)), r.add(cube(0.2), v(0, 0, 5), mass(4))
	r.join(physics.JointDef{Kind: physics.Drive, B: heavy, JointSettings: settings{MaxForce: 100}})
	pull := r.join(physics.JointDef{Kind: physics.Drive, B: light, Anchor: v(0, 0, 5), JointSettings: settings{MaxForce: 100, MaxTorque: 5}})
	r.ok(r.SetDriveTarget(pull, physics.DriveTarget{Pose: geom.At(v(1, 0, 5))}))
	r.run(2, func() { atMost(t, "the light cube's way", r.state(light).Centre.X, 1.01) })
	near(t, "the heavy cube's fall", r.state(heavy).Centre.Y, -2*(g-5), 0.05)
	nearVec(t, "the light cube", r.state(light).Centre, v(1, 0, 5), 0.002)
}
