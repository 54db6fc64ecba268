package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/scenes"
	"github.com/heftsim/heft/physics"
)

// apex runs until a body has come down and gone up again, and returns the greatest
// height of its parabola.
func (r rig) apex(id physics.BodyID) float64 {
	for i := 0; i < 1000 && r.state(id).Velocity.Y < 0.1; i++ {
		r.Step()
	}
	s := r.state(id)
	return s.Centre.Y + s.Velocity.Y*s.Velocity.Y/(2*g)
}

func TestAReboundKeepsTheSquareOfRestitution(t *testing.T) {
	grounds := map[string]func(rig){
		"plane": func(r rig) { r.floor() },
		"box":   func(r rig) { r.add(box(4, 1, 4), v(0, -0.5, 0), static) },
		"mesh":  func(r rig) { r.add(terrain(t, 4, 8, level), none, static) },
		"crate": func(r rig) {
			r.add(physics.Plane{}, v(0, -0.5, 0), static)
			r.add(cube(0.5), v(0, -0.25, 0))
		},
	}
	for name, ground := range grounds {
		for _, shape := range []physics.Shape{ball(0.05), cube(0.1), physics.Cylinder{Radius: 0.08, Height: 0.1}} {
			for height := 0.2; height < 30; height *= 1.17 {
				r := newRig(t)
				ground(r)
				id := r.add(shape, v(0, 0.05+height, 0), bouncy(0.8))
				near(t, fmt.Sprintf("the rebound of a %T from %.2f m onto a %s", shape, height, name), (r.apex(id)-0.05)/height, 0.64, 0.003)
			}
		}
	}
}

func TestNothingBouncesUnderOneMetreASecond(t *testing.T) {
	r := newRig(t)
	r.floor()
	id := r.add(ball(0.05), v(0, 0.05+0.95*0.95/(2*g), 0), bouncy(1))
	r.run(1, func() { atMost(t, "the upward speed", r.state(id).Velocity.Y, 0.01) })
}

func TestAGlancingHitLeavesAlongTheLineOfCentres(t *testing.T) {
	for _, speed := range []float64{2, 10, 60} {
		r := newRig(t, weightless)
		a := r.add(ball(0.03), v(-0.5, 0, 0), moving(v(speed, 0, 0)), bouncy(1), friction(0), rolling(0))
		b := r.add(ball(0.03), v(0, 0, 0.03), rolling(0))
		r.run(0.5)
		line := v(math.Sqrt(3)/2, 0, 0.5)
		given := line.Scale(speed * line.X)
		nearVec(t, "the struck ball's velocity", r.state(b).Velocity, given, 0.002*speed)
		nearVec(t, "the other's", r.state(a).Velocity, v(speed, 0, 0).Sub(given), 0.002*speed)
	}
}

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

// tiles lays flush boxes along X from 0, with their tops at y = 0.
func tiles(r rig, count int, options ...option) {
	for i := range count {
		r.add(box(1, 0.5, 4), v(float64(i)+0.5, -0.25, 0), append(options, static)...)
	}
}

func TestSeamsAndInnerEdgesGiveNoBump(t *testing.T) {
	grounds := map[string]func(rig){
		"boxes": func(r rig) { tiles(r, 13) },
		"mesh":  func(r rig) { r.add(terrain(t, 30, 70, level), none, static) },
		"compound": func(r rig) {
			var slabs physics.Compound
			for i := range 13 {
				slabs.Parts = append(slabs.Parts, physics.Part{Shape: box(1, 0.5, 4), Position: v(float64(i)+0.5, -0.25, 0)})
			}
			r.add(slabs, none, static)
		},
	}
	lying := turned(geom.AxisAngle(xAxis, math.Pi/2))
	for name, ground := range grounds {
		for _, speed := range []float64{0.3, 1.7, 5, 21} {
			roll := spinning(v(0, 0, -speed/0.05))
			for what, c := range map[string]struct {
				shape   physics.Shape
				options []option
			}{
				"ball":     {ball(0.05), []option{roll}},
				"capsule":  {physics.Capsule{Radius: 0.05, Length: 0.2}, []option{roll, lying}},
				"cylinder": {physics.Cylinder{Radius: 0.05, Height: 0.2}, []option{roll, lying}},
				"box":      {box(0.2, 0.1, 0.2), []option{friction(0)}},
				"skew box": {box(0.2, 0.1, 0.2), []option{friction(0), turned(geom.AxisAngle(up, 0.5))}},
				"puck":     {physics.Cylinder{Radius: 0.1, Height: 0.1}, []option{friction(0)}},
			} {
				r := newRig(t)
				ground(r)
				id := r.add(c.shape, v(0.5, 0.05, 0.03), append(c.options, rolling(0), moving(v(speed, 0, 0)))...)
				rise := 0.0
				r.run(min(11/speed, 7), func() { rise = max(rise, r.state(id).Velocity.Y) })
				what = fmt.Sprintf("a %s at %v m/s on %s", what, speed, name)
				atMost(t, what+": the rise", rise, max(0.01, speed/1000))
				near(t, what+": the speed", r.state(id).Velocity.X, speed, 0.01*speed)
			}
		}
	}
}

func TestAHeavyBodyRestsOnALightOne(t *testing.T) {
	for _, kg := range []float64{5, 30, 100, 1e3} {
		r := newRig(t)
		r.floor()
		light, heavy := r.add(cube(0.5), v(0, 0.25, 0), mass(1)), r.add(cube(0.5), v(0, 0.85, 0), mass(kg))
		r.run(2)
		nearVec(t, fmt.Sprint("the light cube under ", kg), r.state(light).Centre, v(0, 0.25, 0), 0.005)
		nearVec(t, fmt.Sprint("the heavy cube of ", kg), r.state(heavy).Centre, v(0, 0.75, 0), 0.015)
		atMost(t, "its speed", r.state(heavy).Velocity.Len(), 0.005)
	}
}

func TestAVastLoadNeitherSinksNorIsThrown(t *testing.T) {
	for kg := 1e4; kg < 1e6; kg *= 2 {
		r := newRig(t)
		r.floor()
		light, heavy := r.add(cube(0.5), v(0, 0.25, 0), mass(1)), r.add(cube(0.5), v(0.02, 0.85, 0), mass(kg))
		r.run(3, func() { near(t, fmt.Sprint("the height of ", kg), r.state(heavy).Centre.Y, 0.775, 0.076) })
		near(t, fmt.Sprint("the height of the cube under ", kg), r.state(light).Centre.Y, 0.25, 0.002)
		near(t, fmt.Sprint("the last height of ", kg), r.state(heavy).Centre.Y, 0.75, 0.015)
	}
}

func TestThePyramidStands(t *testing.T) {
	for _, at := range []geom.Vec3{none, v(1e4, 0, -1e4)} {
		scene := scenes.Pyramid().Moved(at)
		r := sceneRig(t, scene, scenes.Awake())
		r.run(5)
		for i, id := range r.Bodies(nil) {
			nearVec(t, "a cube", r.state(id).Centre, scene.Bodies[i].Position, 0.012)
		}
	}
}

func TestATowerStands(t *testing.T) {
	for substeps, height := range map[int]int{0: 14, 8: 20} {
		d, r := newDice(height), newRig(t, sleepless, func(s *physics.Settings) { s.Substeps = substeps })
		top := r.floor()
		for i := range height {
			top = r.add(cube(0.2), v(d.between(-0.004, 0.004), 0.1+0.2*float64(i), d.between(-0.004, 0.004)))
		}
		start := r.state(top).Centre
		r.run(10)
		nearVec(t, fmt.Sprint("the top of ", height), r.state(top).Centre, start, 0.03)
	}
}

func TestScenesEndWithLittleOverlap(t *testing.T) {
	for _, scene := range scenes.All() {
		t.Run(scene.Name, func(t *testing.T) {
			t.Parallel()
			skipUnderRace(t)
			r := sceneRig(t, scene, scenes.Awake())
			r.run(5)
			atMost(t, "the deepest overlap", r.deepestOverlap(), 0.005)
			for i, id := range r.Bodies(nil) {
				if moved := r.state(id).Centre.Sub(scene.Bodies[i].Position); scene.Name == "columns" {
					atMost(t, "a cube's move out of its column", math.Hypot(moved.X, moved.Z), 0.03)
				}
			}
		})
	}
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
