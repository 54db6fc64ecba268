package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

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

func TestABallBouncesTrueNearASeam(t *testing.T) {
	bad, highest := 0, 0.0
	for k := range 200 {
		r := newRig(t)
		tiles(r, 12)
		id := r.add(ball(0.03), v(0.5+float64(k)*0.005, 0.2, 0.1), moving(v(10, -2, 0)), bouncy(0.8), friction(0), rolling(0))
		r.run(0.15)
		highest = max(highest, r.state(id).Velocity.Y)
		if r.state(id).Velocity.X < 9.9 {
			bad++
		}
	}
	atMost(t, "throws of 200 that the seam turned", float64(bad), 0)
	atMost(t, "the fastest rise", highest, 2.2)
}

func TestABoxThatLandsNearASeamSlidesOn(t *testing.T) {
	bad, slowest := 0, 10.0
	for k := range 100 {
		r := newRig(t)
		tiles(r, 12)
		id := r.add(cube(0.1), v(float64(k)*0.01, 0.25, 0.1), moving(v(10, 0, 0)), friction(0))
		r.run(0.4)
		slowest = min(slowest, r.state(id).Velocity.X)
		if r.state(id).Velocity.X < 9.9 {
			bad++
		}
	}
	atMost(t, "landings of 100 that tripped", float64(bad), 0)
	near(t, "the least speed", slowest, 10, 0.1)
}

func TestALoadedSledCrossesSeams(t *testing.T) {
	r, velocity := newRig(t), v(3, 0, 0)
	tiles(r, 12, friction(0))
	sled := r.add(box(0.4, 0.1, 0.4), v(0.5, 0.05, 0), mass(1), moving(velocity))
	for i := range 6 {
		r.add(box(0.3, 0.05, 0.3), v(0.5, 0.125+0.05*float64(i), 0), mass(10), moving(velocity))
	}
	r.run(3)
	near(t, "the sled's speed", r.state(sled).Velocity.X, 3, 0.06)
}
