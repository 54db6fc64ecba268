package physics_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func TestFreeFlightIsAParabola(t *testing.T) {
	for _, rate := range []float64{1, 30, 90, 1000} {
		r := newRig(t, atRate(rate))
		r.floor()
		id := r.add(box(0.1, 0.2, 0.3), v(0, 10, 0), moving(v(3, 4, -5)), spinning(v(1, 2, 3)))
		r.run(1)
		nearVec(t, "the centre", r.state(id).Centre, v(3, 14-g/2, -5), 1e-9)
		nearVec(t, "the velocity", r.state(id).Velocity, v(3, 4-g, -5), 1e-9)
	}
}

func TestADelayedBodyFliesForTheRestOfTheStep(t *testing.T) {
	r := newRig(t)
	r.floor()
	id := r.add(ball(0.04), v(0, 0.1, 0), moving(v(2, -7, 0)))
	r.ok(r.SetDelay(id, 0.007))
	r.Step()
	flown := 1.0/90 - 0.007
	nearVec(t, "the centre", r.state(id).Centre, v(2*flown, 0.1-7*flown-g/2*flown*flown, 0), 1e-12)
	landing := r.record(0.1, physics.ContactBegin)[0]
	near(t, "the time of landing", landing.Time, 0.007+(math.Sqrt(49+2*g*0.06)-7)/g, 1e-5)
}

func TestATumblingBoxFlipsAndKeepsItsEnergy(t *testing.T) {
	r := newRig(t, weightless)
	id := r.add(box(0.3, 0.2, 0.05), none, spinning(v(0.1, 10, 0.1)))
	momentum, energy := r.momentumOf(id), r.energyMeter()
	firstMomentum, firstEnergy, flips, side := momentum(), energy(), 0, 1.0
	r.run(10, func() {
		if r.state(id).Pose.Rotation.Rotate(up).Y*side < 0 {
			flips, side = flips+1, -side
		}
		near(t, "the energy", energy()/firstEnergy, 1, 2e-4)
		nearVec(t, "the angular momentum", momentum(), firstMomentum, 1e-9)
	})
	if flips != 5 {
		t.Errorf("it flipped %d times, want 5", flips)
	}
}

// airOn returns ½·ρ·A/m for a ball.
func airOn(radius, kg float64) float64 {
	return physics.AirDensity / 2 * math.Pi * radius * radius / kg
}

func TestAFallThroughAirFollowsTanh(t *testing.T) {
	for _, kg := range []float64{0.0027, 1e-6} {
		r := newRig(t, sleepless)
		id := r.add(ball(0.02), none, mass(kg), inAir(physics.Air{Drag: 0.47}))
		r.run(2)
		terminal := math.Sqrt(g / (0.47 * airOn(0.02, kg)))
		near(t, "the speed", -r.state(id).Velocity.Y, terminal*math.Tanh(2*g/terminal), 1e-4*terminal)
		near(t, "the fall", -r.state(id).Centre.Y, terminal*terminal/g*math.Log(math.Cosh(2*g/terminal)), 2e-4)
	}
}

func TestASpinningBallCurvesInACircle(t *testing.T) {
	r := newRig(t, weightless)
	id := r.add(ball(0.1), none, mass(0.4), moving(v(20, 0, 0)), spinning(v(0, 60, 0)), inAir(physics.Air{Magnus: 1}))
	r.run(2)
	rate := airOn(0.1, 0.4) * 0.1 * 60 // rad/s of the velocity
	nearVec(t, "the centre", r.state(id).Centre, v(math.Sin(2*rate), 0, math.Cos(2*rate)-1).Scale(20/rate), 1e-4)
	near(t, "the speed", r.state(id).Velocity.Len(), 20, 1e-9)
}

func TestDampingDecaysExponentially(t *testing.T) {
	for _, c := range []float64{0.5, 3, 1e4} {
		r := newRig(t, weightless, sleepless)
		id := r.add(cube(0.1), none, moving(v(2, 0, 0)), spinning(v(0, 1, 0)), inAir(physics.Air{LinearDamping: c, AngularDamping: c}))
		r.run(1)
		s, left := r.state(id), math.Exp(-c)
		near(t, "the speed", s.Velocity.X, 2*left, 1e-9)
		near(t, "the way", s.Centre.X, 2*(1-left)/c, 1e-9)
		near(t, "the spin", s.Spin.Y, left, 1e-9)
		near(t, "the turn", s.Pose.Rotation.RotationVector().Y, (1-left)/c, 2e-4)
	}
}

func TestForcesAndImpulses(t *testing.T) {
	const inertia = 2 * 0.5 * 0.5 / 6
	r := newRig(t, weightless)
	pushed, twisted, struck := r.add(cube(0.5), none, mass(2)), r.add(cube(0.5), v(0, 5, 0), mass(2)), r.add(cube(0.5), v(0, 10, 0), mass(2))
	r.ok(r.ApplyImpulseAt(struck, v(0, 0, 1), v(0.25, 10, 0)))
	for range 90 {
		r.ok(r.ApplyForce(pushed, v(6, 0, 0)))
		r.ok(r.ApplyForceAt(twisted, v(0, 0, 1), v(-0.1, 5, 0)))
		r.ok(r.ApplyForce(twisted, v(0, 0, -1)))
		r.Step()
	}
	nearVec(t, "the pushed cube", r.state(pushed).Centre, v(1.5, 0, 0), 1e-9)
	nearVec(t, "the twisted cube's turn", r.state(twisted).Pose.Rotation.RotationVector(), v(0, 0.1/inertia/2, 0), 1e-9)
	nearVec(t, "the struck cube's velocity", r.state(struck).Velocity, v(0, 0, 0.5), 1e-12)
	nearVec(t, "the struck cube's spin", r.state(struck).Spin, v(0, -0.25/inertia, 0), 1e-12)
	r.Step()
	near(t, "the speed once the force has gone", r.state(pushed).Velocity.X, 3, 1e-9)
}

func TestMassAndInertiaOfShapes(t *testing.T) {
	var corners []geom.Vec3
	for i := range 8 {
		corners = append(corners, v(float64(i&1), float64(i&2), float64(i&4)))
	}
	halves := physics.Compound{Parts: []physics.Part{
		{Shape: box(1, 1, 4), Position: v(0, 0.5, 0)},
		{Shape: box(4, 1, 1), Position: v(0, 1.5, 0), Rotation: geom.AxisAngle(up, math.Pi/2)},
	}}
	brick := v(20, 17, 5).Scale(1.0 / 12)
	for name, c := range map[string]struct {
		shape           physics.Shape
		volume          float64
		moments, centre geom.Vec3
	}{
		"sphere":   {ball(2), 32 * math.Pi / 3, v(1.6, 1.6, 1.6), none},
		"box":      {box(1, 2, 4), 8, brick, none},
		"cylinder": {physics.Cylinder{Radius: 1, Height: 3}, 3 * math.Pi, v(1, 0.5, 1), none},
		"capsule":  {physics.Capsule{Radius: 1, Length: 2}, 10 * math.Pi / 3, v(1.21, 0.46, 1.21), none},
		"hull":     {must[*physics.Hull](t)(physics.NewHull(corners)), 8, brick, v(0.5, 1, 2)},
		"compound": {halves, 8, brick, v(0, 1, 0)},
	} {
		r := newRig(t)
		id := r.add(c.shape, none, spinning(v(1, 1, 1)))
		for _, scale := range []float64{1, 2} {
			r.ok(r.SetScale(id, scale))
			s := r.state(id)
			near(t, name+": mass", s.Mass, 500*c.volume*scale*scale*scale, 1e-6)
			nearVec(t, name+": centre", s.Centre, c.centre.Scale(scale), 1e-12)
			nearVec(t, name+": moments", r.momentumOf(id)().Scale(1/s.Mass), c.moments.Scale(scale*scale), 1e-9)
		}
	}
}
