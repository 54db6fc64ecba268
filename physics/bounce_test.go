package physics_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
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

func TestBouncesComeAtTheRightTimesAndEnd(t *testing.T) {
	for _, size := range sizes {
		for _, shape := range []physics.Shape{ball(size / 2), box(2*size, size, 3*size)} {
			for _, e := range []float64{0.3, 0.8, 0.95} {
				r, height := newRig(t), 0.4
				r.floor()
				id := r.add(shape, v(0, size/2+height, 0), bouncy(e))
				speed := math.Sqrt(2 * g * height)
				when, what := speed/g, fmt.Sprintf("a %T of %v m with restitution %v: ", shape, size, e)
				impacts := r.record(when*(1+e)/(1-e)+1.5, physics.Impact)
				for i := 0; speed > 1.01*physics.ImpactSpeed && i < 10; i++ {
					near(t, fmt.Sprint(what, "the time of impact ", i), impacts[i].Time, when, 1e-3)
					near(t, fmt.Sprint(what, "its speed"), impacts[i].Speed, speed, speed/200)
					speed *= e
					when += 2 * speed / g
				}
				if !r.state(id).Asleep {
					t.Errorf("%sit is still awake: %+v", what, r.state(id))
				}
			}
		}
	}
}

func TestABlowPassesAlongARowOfElasticBalls(t *testing.T) {
	for _, size := range sizes {
		for _, speed := range []float64{0.15, 2, 20} {
			for _, gap := range []float64{0, size / 1000, size / 30} {
				for struck := 1; struck <= 2; struck++ {
					r := newRig(t, weightless)
					var ids []physics.BodyID
					for i := range 7 {
						at, velocity := float64(i)*(size+gap), 0.0
						if i < struck {
							at, velocity = at-speed/7, speed
						}
						ids = append(ids, r.add(ball(size/2), v(at, 0, 0), moving(v(velocity, 0, 0)), bouncy(1)))
					}
					r.run(0.3 + 7*gap/speed)
					for i, id := range ids {
						want := none
						if i >= len(ids)-struck {
							want = v(speed, 0, 0)
						}
						nearVec(t, fmt.Sprintf("ball %d of %v m, %v m apart, after %d at %v m/s", i, size, gap, struck, speed), r.state(id).Velocity, want, speed/100)
					}
				}
			}
		}
	}
}

func TestABreakKeepsItsEnergyAndItsSymmetry(t *testing.T) {
	const radius = 0.0286
	for _, gap := range []float64{0, 1e-4} {
		for _, speed := range []float64{0.2, 1.5, 8} {
			r, pitch := newRig(t), 2*radius+gap
			r.floor(friction(0))
			smooth := []option{bouncy(1), friction(0), rolling(0)}
			cue := r.add(ball(radius), v(-0.1-0.3*speed, radius, 0), append(smooth, moving(v(speed, 0, 0)))...)
			var corners []physics.BodyID
			for row := range 5 {
				for i := range row + 1 {
					id := r.add(ball(radius), v(float64(row)*pitch*math.Sqrt(3)/2, radius, (float64(i)-float64(row)/2)*pitch), smooth...)
					if row == 4 && i%4 == 0 {
						corners = append(corners, id)
					}
				}
			}
			r.run(0.25) // so that they have sunk into the floor
			energy := r.energyMeter()
			kinetic, first := r.state(cue).Mass*speed*speed/2, energy()
			r.run(1)
			what := fmt.Sprintf("at %v m/s with gaps of %v: ", speed, gap)
			near(t, what+"the share of energy lost", (first-energy())/kinetic, 0.014, 0.016)
			left, right := r.state(corners[0]).Velocity, r.state(corners[1]).Velocity
			nearVec(t, what+"one corner's velocity, mirrored", left.Mul(v(1, 1, -1)), right, speed/50)
			atMost(t, what+"the share of the speed that a corner lacks", 1-left.Len()/speed, 0.7)
		}
	}
}

func TestACradleOnStringsSwingsItsLastBall(t *testing.T) {
	r := newRig(t)
	var ids []physics.BodyID
	for i := range 5 {
		pivot := v(0.02*float64(i), 0, 0)
		at := pivot.Add(v(0, -0.15, 0))
		if i == 0 {
			at = geom.AxisAngle(zAxis, -0.6).Rotate(at)
		}
		ids = append(ids, r.add(ball(0.01), at, bouncy(1), friction(0)))
		r.join(physics.JointDef{Kind: physics.Distance, B: ids[i], Anchor: pivot, AnchorB: at})
	}
	highest := make([]float64, len(ids))
	r.run(0.25)
	r.run(0.3, func() {
		for i, id := range ids {
			highest[i] = max(highest[i], (r.state(id).Centre.Y+0.15)/(0.15*(1-math.Cos(0.6))))
		}
	})
	for i, want := range []float64{0, 0, 0, 0, 1} {
		near(t, fmt.Sprint("the rise of ball ", i, ", as a share of the first one's"), highest[i], want, 0.03)
	}
}
