package physics_test

import (
	"fmt"
	"math"
	"testing"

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
	pair := physics.Compound{Parts: []physics.Part{{Shape: cube(0.1), Position: v(-0.1, 0, 0)}, {Shape: cube(0.1), Position: v(0.1, 0, 0)}}}
	shapes := []physics.Shape{ball(0.05), cube(0.1), physics.Cylinder{Radius: 0.08, Height: 0.1}, box(0.45, 0.1, 0.3), pair}
	for name, ground := range grounds {
		for _, shape := range shapes {
			for height := 0.2; height < 30; height *= 1.17 {
				r := newRig(t)
				ground(r)
				id := r.add(shape, v(0, 0.05+height, 0), bouncy(0.8))
				near(t, fmt.Sprintf("the rebound of a %T from %.2f m onto a %s", shape, height, name), (r.apex(id)-0.05)/height, 0.64, 0.01)
			}
		}
	}
}

func TestNothingBouncesUnderTheBounceSpeed(t *testing.T) {
	for setting, least := range map[float64]float64{0: 0.1, 0.03: 0.03, 1: 1} {
		for share, want := range map[float64]float64{0.95: 0, 1.05: 1} {
			r := newRig(t, weightless, func(s *physics.Settings) { s.BounceSpeed = setting })
			r.floor()
			id := r.add(ball(0.05), v(0, 0.05+least/7, 0), bouncy(1), moving(v(0, -share*least, 0)))
			r.run(0.5)
			near(t, fmt.Sprint("the rebound at ", share, " of ", least), r.state(id).Velocity.Y/(share*least), want, 0.001)
		}
	}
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

func TestAHitAtTheEndOfAStepStillBounces(t *testing.T) {
	for height := 0.3486; height < 0.349; height += 0.00002 { // 24 steps
		r := newRig(t)
		r.floor()
		near(t, fmt.Sprint("rebound from ", height), (r.apex(r.add(ball(0.05), v(0, 0.05+height, 0), bouncy(0.8)))-0.05)/height, 0.64, 0.01)
	}
	for _, speed := range []float64{2, 3, 5, 9, 10} {
		r := newRig(t, weightless)
		r.add(box(1, 4, 4), v(1.6, 0, 0), static)
		id := r.add(ball(0.1), none, moving(v(speed, 0, 0)), bouncy(0.8))
		impacts := r.record(1, physics.Impact)
		near(t, fmt.Sprint("speed off a wall 1 m away at ", speed), -r.state(id).Velocity.X, 0.8*speed, 0.01)
		near(t, "the number of impacts", float64(len(impacts)), 1, 0)
	}
}
