package strike_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/playtest"
)

const (
	weightless = "gravity: [0, 0, 0]\nfloor: false\n"
	sword      = "name: sword, shape: {box: [0.02, 0.02, 1]}, mass: 1, strike: {from: [0, 0, 0.4], to: [0, 0, -0.5]}"
	rod        = "name: rod, shape: {cylinder: [0.01, 1]}"
)

// The hand turns 1 rad either way about its own place, so the rod, r away, is met at ω·r·cos(asin(0.03 ÷ r)).
func TestFastSwingCannotMissAThinRod(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for i := range 60 {
		rate, r, start := []int{20, 45, 90, 240}[i%4], 0.3+0.69*random.Float64(), 0.05*random.Float64()+0.01
		turned := geom.AxisAngle(geom.V(0, 1, 0), -1)
		result := playtest.Play(t, weightless+`
rate: %d
duration: 0.2
bodies: [{%s, grab: {}, position: %s, rotation: %s}, {%s, motion: static, position: [0, 0, %v]}]
players:
  - keys:
      - {t: 0, right: {position: [0, 0, 0], rotation: %[4]s, grip: 1}}
      - {t: %[7]v, right: {rotation: %[4]s}}
      - {t: %[8]v, right: {rotation: %[9]s}}
      - {t: 1}
expect: [{event: struck, count: 1}]`, rate, sword, playtest.Vec(turned.Rotate(geom.V(0, 0, -0.5))), playtest.Quat(turned), rod, -r,
			start, start+2.0/30, playtest.Quat(turned.Inverse()))
		early := math.Asin(0.03 / r)
		for _, e := range playtest.Events(result, event.Struck) {
			normal := geom.V(-math.Cos(early), 0, -math.Sin(early))
			if math.Abs(*e.Speed-30*r*math.Cos(early)) > 0.05 || math.Abs(e.Time-start-(1-early)/30) > 1e-4 ||
				geom.Vec3FromArray(*e.Normal).Dist(normal) > 0.01 || geom.Vec3FromArray(*e.Position).Dist(geom.V(0, 0, -r).AddScaled(normal, -0.01)) > 1e-3 {
				t.Errorf("rate %d, %v m out: at %v s, %v m/s, at %v along %v", rate, r, e.Time-start, *e.Speed, *e.Position, *e.Normal)
			}
		}
	}
}

// pass has the sword go sideways from x = −0.5, through a target at x = 0.
const pass = weightless + `
duration: 1.5
bodies: [{` + sword + `, position: [-0.5, 0, -0.5], grab: {hold: %s}}, {%s}]
players:
  - keys:
      - {t: 0, right: {position: [-0.5, 0, 0], grip: 1}}
      %s
      - {t: 1.5}
expect: [%s]`

func TestStrikeNeedsItsClosingSpeed(t *testing.T) {
	const still, coming = rod + ", motion: static, position: [0, 0, -0.7]", rod + ", motion: kinematic, position: [0.5, 0, -0.7], velocity: [-1, 0, 0]"
	playtest.Play(t, pass, "direct", still, "- {t: 1, right: {position: [0.69, 0, 0]}}", "{event: struck, count: 0}")
	playtest.Play(t, pass, "direct", still, "- {t: 1, right: {position: [0.71, 0, 0]}}", "{event: struck, speed: 1.21, count: 1}")
	playtest.Play(t, pass, "direct", coming, "- {t: 1, right: {position: [0.5, 0, 0]}}", "{event: struck, speed: 2, t: 0.485, within: 0.001, count: 1}")
	playtest.Play(t, pass, "direct", rod+", motion: kinematic, position: [0, 0, -0.7], velocity: [4, 0, 0]", "- {t: 1.49, right: {position: [6.95, 0, 0]}}", "{event: struck, count: 0}")
	playtest.Play(t, pass, "direct", rod+", position: [3.1, 0, -0.7], velocity: [-40, 0, 0]", "", "{event: struck, speed: 40}, {event: struck, count: 1}")
}

func TestNextStrikeNeedsTheEdgeToComeClear(t *testing.T) {
	const block = "name: block, motion: static, shape: {box: [0.6, 1, 0.4]}, position: [0.3, 0, -0.7]"
	const saw = "- {t: 0.1, right: {position: [0.2, 0, 0]}}\n      - {t: 0.2, right: {position: [%s, 0, 0]}}\n      - {t: 0.3, right: {position: [0.2, 0, 0]}}"
	for back, want := range map[string]string{"0": "1", "-0.022": "1", "-0.1": "2"} {
		playtest.Play(t, pass, "direct", block, fmt.Sprintf(saw, back), "{event: struck, count: "+want+"}")
	}
}

func TestEitherHoldStrikesALooseThingOnce(t *testing.T) {
	// A physical hold is catching up with its hand, and so is faster.
	for _, hold := range []string{"direct", "physics"} {
		for i := range 12 {
			ball := fmt.Sprintf("name: ball, shape: {sphere: 0.05}, mass: 0.05, restitution: 0.5, position: [%v, 0, -0.5]", 0.3+0.005*float64(i))
			playtest.Play(t, pass, hold, ball, "- {t: 0.2, right: {position: [0.5, 0, 0]}}", "{event: struck, count: 1}, {event: struck, speed: [4.99, 7]}")
		}
	}
}

func TestOnlyATrueMotionInAHandStrikes(t *testing.T) {
	for name, keys := range map[string]string{
		"found beyond it":    "- {t: 0.1, right: {position: [-0.5, 0, 0], tracked: false}}\n      - {t: 0.2, right: {position: [0.5, 0, 0], tracked: true}}",
		"just come back":     "- {t: 0.1, right: {tracked: false}}\n      - {t: 0.2, right: {position: [-0.5, 0, 0], tracked: true}}\n      - {t: 0.28, right: {position: [0.5, 0, 0]}}",
		"teleported":         "- {t: 0.2, origin: {position: [1, 0, 0]}}",
		"teleported into it": "- {t: 0.2, origin: {position: [0.51, 0, 0]}}",
		"thrown":             "- {t: 0.05, right: {position: [-0.3, 0, 0], grip: 0}}",
	} {
		t.Run(name, func(t *testing.T) {
			playtest.Play(t, pass, "direct", rod+", motion: static, position: [0, 0, -0.7]", keys, "{event: struck, count: 0}")
		})
	}
}

func TestEdgeStrikesAMeshAndAnotherBlade(t *testing.T) {
	playtest.Play(t, pass, "direct", "name: hull, motion: static, position: [0, -0.05, -0.5], shape: {mesh: ../scenarios/builtin/ramp.obj}, scale: 0.001",
		"- {t: 0.1, right: {position: [1.5, 0, 0]}}", "{event: struck, count: 1}")
	playtest.Play(t, weightless+`
duration: 0.5
bodies:
  - {%s, position: [-0.5, 0, -0.5], grab: {}}
  - {name: staff, shape: {cylinder: [0.01, 1]}, position: [0.5, 0, -0.6], grab: {}, strike: {from: [0, -0.5, 0], to: [0, 0.5, 0]}}
players:
  - keys:
      - {t: 0, left: {position: [-0.5, 0, 0], grip: 1}, right: {position: [0.5, 0.4, -0.6], grip: 1}}
      - {t: 0.1, left: {position: [1.5, 0, 0]}, right: {position: [-1.5, 0.4, -0.6]}}
expect:
  - {event: struck, body: sword, other: staff, speed: 40, count: 1}
  - {event: struck, body: staff, other: sword, speed: 40, count: 1}`, sword)
}

func TestBusyWorldHidesNoMovingTarget(t *testing.T) {
	bodies := rod + ", position: [3.1, 0, -0.7], velocity: [-40, 0, 0]"
	for i := range 70 {
		bodies += fmt.Sprintf("}, {shape: {sphere: 0.1}, position: [%d, 5, 0], velocity: [0, 1, 0]", i)
	}
	playtest.Play(t, pass, "direct", bodies, "", "{event: struck, speed: 40}, {event: struck, count: 1}")
}

func TestEdgeOfNoRadiusStrikes(t *testing.T) {
	playtest.Play(t, weightless+`
duration: 0.2
bodies:
  - {name: wire, shape: {box: [0.002, 0.002, 1]}, grab: {}, strike: {from: [0, 0, 0.5], to: [0, 0, -0.5], radius: 0}}
  - {name: rod, motion: static, shape: {cylinder: [0.01, 1]}, position: [1, 0, -0.3]}
players: [{keys: [{t: 0, right: {position: [0, 0, 0], grip: 1}}, {t: 0.1, right: {position: [3, 0, 0]}}]}]
expect: [{event: struck, speed: 30, count: 1}]`)
}
