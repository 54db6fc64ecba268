package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func TestANearMissIsNotAHit(t *testing.T) {
	for start := 0.0; start < 0.3; start += 0.013 {
		r := newRig(t, weightless)
		r.add(cube(0.2), none, static)
		id := r.add(ball(0.02), v(-1-start, 0.122, 0), moving(v(25, 0, 0)))
		if events := r.record(0.2, physics.ContactBegin); len(events) > 0 {
			t.Errorf("it touched: %+v", events)
		}
		nearVec(t, "the velocity", r.state(id).Velocity, v(25, 0, 0), 0)
	}
}

// slope returns a rig whose floor falls along X at an angle, and the direction down it.
func slope(t *testing.T, radians float64, options ...option) (rig, geom.Quat) {
	t.Helper()
	r, tilt := newRig(t), geom.AxisAngle(zAxis, -radians)
	r.floor(append(options, turned(tilt))...)
	return r, tilt
}

func TestABoxSlidesOnlyPastTheFrictionAngle(t *testing.T) {
	for _, mu := range []float64{0.1, 0.6, 0.9} {
		for _, past := range []float64{-5, -0.5, 0.5, 5} {
			angle := math.Atan(mu) + geom.Radians(past)
			r, tilt := slope(t, angle, friction(mu))
			start := tilt.Rotate(v(0, 0.05, 0))
			id := r.add(box(0.3, 0.1, 0.3), start, friction(mu), turned(tilt.Mul(geom.AxisAngle(up, 0.4))))
			r.run(2)
			want := max(0, 2*g*(math.Sin(angle)-mu*math.Cos(angle)))
			nearVec(t, fmt.Sprintf("the slide at μ = %v, %v° past", mu, past), r.state(id).Centre.Sub(start), tilt.Rotate(v(want, 0, 0)), 3e-4+0.005*want)
		}
	}
}

func TestASlidingBoxStopsWhereCoulombSays(t *testing.T) {
	r := newRig(t)
	r.floor(friction(0.8))
	id := r.add(box(0.3, 0.1, 0.3), v(0, 0.05, 0), moving(v(3, 0, 4)), friction(0.2))
	r.run(2)
	nearVec(t, "the centre", r.state(id).Centre, v(0.6, 0, 0.8).Scale(25/(2*0.4*g)).Add(v(0, 0.05, 0)), 0.003)
}

func TestRollingDownASlope(t *testing.T) {
	lying := geom.AxisAngle(xAxis, math.Pi/2)
	for _, c := range []struct {
		shape   physics.Shape
		inertia float64 // ÷ m·r²
	}{{ball(0.1), 0.4}, {physics.Cylinder{Radius: 0.1, Height: 0.3}, 0.5}, {physics.Capsule{Radius: 0.1, Length: 0.2}, 0.46}} {
		for _, resistance := range []float64{0, 0.05, 0.3} {
			r, tilt := slope(t, 0.2)
			start := tilt.Rotate(v(0, 0.1, 0))
			id := r.add(c.shape, start, turned(tilt.Mul(lying)), rolling(resistance))
			r.run(2)
			acceleration := max(0, g*(math.Sin(0.2)-resistance*math.Cos(0.2))/(1+c.inertia))
			s, what := r.state(id), fmt.Sprintf("%T at resistance %v", c.shape, resistance)
			nearVec(t, what+": the way", s.Centre.Sub(start), tilt.Rotate(v(2*acceleration, 0, 0)), 0.003)
			near(t, what+": the spin", -s.Spin.Z, 2*acceleration/0.1, 0.03)
		}
	}
}

func TestASkiddingBallRollsOnAtFiveSevenths(t *testing.T) {
	r := newRig(t)
	r.floor()
	id := r.add(ball(0.1), v(0, 0.1, 0), moving(v(7, 0, 0)), rolling(0))
	r.run(5)
	nearVec(t, "the velocity", r.state(id).Velocity, v(5, 0, 0), 0.002)
}

func TestContactsCarryTheWeight(t *testing.T) {
	r := newRig(t)
	floor := r.floor()
	r.add(cube(0.4), v(0, 0.2, 0), mass(3))
	r.add(ball(0.1), v(0.1, 0.5, 0), mass(2))
	r.run(2)
	force, moment := 0.0, 0.0
	for _, c := range r.Contacts(nil) {
		if c.A == floor {
			force, moment = force+c.Force, moment+c.Force*c.Point.X
			nearVec(t, "the normal", c.Normal, up, 1e-6)
		}
	}
	near(t, "the force on the floor", force, 5*g, 0.01)
	near(t, "its moment", moment, 0.2*g, 0.01)
}

func TestEveryShapeComesToRest(t *testing.T) {
	for seed := range 60 {
		d, r := newDice(seed), newRig(t)
		ground := [...]physics.Shape{physics.Plane{}, terrain(t, 20, 60, level), physics.Compound{Parts: []physics.Part{{Shape: box(20, 1, 20), Position: v(0, -0.5, 0)}}}}[seed%3]
		floor := r.add(ground, none, static)
		shape := d.shape(0.2)
		id := r.add(shape, v(0, 0.5, 0), turned(d.rotation()), spinning(d.vec(5)), rolling(0.05))
		r.run(12)
		if !r.state(id).Asleep {
			t.Errorf("seed %d: a %T on a %T is still awake: %+v", seed, shape, ground, r.state(id))
		}
		near(t, fmt.Sprint("the gap for seed ", seed), must[float64](t)(r.Gap(floor, id, 1)), 0, 5e-4)
	}
}

func TestADeepOverlapIsUndoneGently(t *testing.T) {
	r := newRig(t)
	r.floor()
	for i := range 6 {
		r.add(cube(0.2), v(0.01*float64(i), 0.02*float64(i), 0))
	}
	r.run(4, func() {
		for _, id := range r.Bodies(nil) {
			atMost(t, "the speed", r.state(id).Velocity.Len(), 5)
		}
	})
	atMost(t, "the deepest overlap", r.deepestOverlap(), 0.001)
}
