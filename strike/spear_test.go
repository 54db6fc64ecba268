package strike_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/playtest"
)

var spears = []string{
	"shape: {box: [0.03, 0.03, 1.6]}, spear: {tip: [0, 0, -0.8]}",
	"shape: {compound: [{shape: {capsule: [0.02, 1.56]}, rotation: {axis: [1, 0, 0], degrees: 90}}]}, spear: {tip: [0, 0, -0.8]}",
	"shape: {box: [0.01, 0.01, 1.6]}, arrow: true",
}

// throw sends a spear along its own line, at a slant to a wall whose face is z = 0. Its tip is aimed at the origin.
func throw(t *testing.T, spear string, degrees, speed float64, sticks bool) {
	t.Helper()
	turn := geom.AxisAngle(geom.V(0, 1, 0), geom.Radians(degrees))
	ahead, expect := turn.Rotate(geom.V(0, 0, -1)), "{event: embedded, count: 0}"
	if sticks {
		expect = "{event: embedded, count: 1}, {body: spear, stuck_in: wall, asleep: true, within: 0.002, position: " + playtest.Vec(ahead.Scale(0.15-0.8)) + "}"
	}
	playtest.Play(t, weightless+`
duration: 0.5
bodies:
  - {name: wall, motion: static, shape: {box: [9, 9, 0.02]}, position: [0, 0, -0.01]}
  - {name: spear, %s, position: %s, rotation: %s, velocity: %s}
expect: [%s]`, spear, playtest.Vec(ahead.Scale(-1.317)), playtest.Quat(turn), playtest.Vec(ahead.Scale(speed)), expect)
}

func TestTipSticksFromItsSpeedAndWithinItsAngle(t *testing.T) {
	for _, spear := range spears {
		throw(t, spear, 0, 1.95, false)
		throw(t, spear, 0, 2.05, true)
		for _, speed := range []float64{2.1, 10, 90} {
			throw(t, spear, 0, speed, true)
			throw(t, spear, 59, speed, true)
			throw(t, spear, 61, speed, false)
		}
	}
}

func TestButtAndSideBounce(t *testing.T) {
	for _, degrees := range []int{90, 180} {
		result := playtest.Play(t, weightless+`
duration: 0.3
bodies:
  - {motion: static, shape: {box: [9, 9, 1]}, position: [0, 0, -2]}
  - {name: spear, %s, restitution: 0.5, rotation: {axis: [0, 1, 0], degrees: %d}, velocity: [0, 0, -10]}
expect: [{event: embedded, count: 0}]`, spears[0], degrees)
		if back := result.Bodies["spear"].Velocity[2]; back < 2 {
			t.Errorf("turned by %d°, it comes back at %v m/s", degrees, back)
		}
	}
}

func TestSpearHandsOverItsMomentum(t *testing.T) {
	for _, mass := range []float64{0.2, 4, 100} {
		for _, target := range []string{"", ", restitution: 0.9"} {
			playtest.Play(t, weightless+`
duration: 1
bodies:
  - {name: block, shape: {box: [0.4, 0.4, 0.4]}, mass: %v, position: [0, 0, -3]%s}
  - {name: spear, %s, mass: 1, velocity: [0, 0, -10]}
expect:
  - {body: block, velocity: [0, 0, %v], within: 0.01}
  - {body: spear, velocity: [0, 0, %[4]v], within: 0.01}`, mass, target, spears[1], -10/(1+mass))
		}
	}
}

func TestSpearRidesWhatItSpins(t *testing.T) {
	var reach []float64
	for _, end := range []float64{0.3, 2} {
		result := playtest.Play(t, weightless+`
duration: %v
bodies:
  - {name: plank, shape: {box: [2, 0.4, 0.3]}, mass: 5, position: [0, 0, -2]}
  - {name: spear, %s, mass: 1, position: [0.8, 0, 0], velocity: [0, 0, -10]}`, end, spears[0])
		plank, spear := result.Bodies["plank"], result.Bodies["spear"]
		local := geom.QuatFromArray(plank.Rotation).Unrotate(geom.Vec3FromArray(spear.Position).Sub(geom.Vec3FromArray(plank.Position)))
		if reach = append(reach, local.Len()); local.Dist(geom.V(0.8, 0, 0.8)) > 0.002 || plank.Spin[1] < 1 || len(playtest.Events(result, event.Embedded)) != 1 {
			t.Errorf("at %v s the spear is at %v on a plank that spins at %v", end, local, plank.Spin)
		}
	}
	if math.Abs(reach[0]-reach[1]) > 1e-7 {
		t.Errorf("it has crept from %v to %v", reach[0], reach[1])
	}
}

func TestGrabPullsItOutAndItSticksAgain(t *testing.T) {
	for _, motion := range []string{"static", "dynamic", "kinematic"} {
		for _, hold := range []string{"direct", "physics"} {
			playtest.Play(t, weightless+`
duration: 2
bodies:
  - {name: wall, motion: %s, mass: 1e6, shape: {box: [2, 2, 1]}, position: [0, 0, -2]}
  - {name: spear, %s, mass: 1, velocity: [0, 0, -10], grab: {hold: %s}}
players:
  - keys:
      - {t: 0.5, head: {position: [0, 0.4, 1]}, right: {position: [0, 0, -0.85], grip: 1}}
      - {t: 1, right: {position: [0, 0, 1]}}
      - {t: 1.2, right: {position: [0, 0, 1]}}
      - {t: 1.4, right: {position: [0, 0, 0], grip: 0}}
expect:
  - {body: spear, t: 1.2, stuck_in: null, position: [0, 0, 1]}
  - {event: embedded, count: 2}
  - {body: spear, position: [0, 0, -0.85]}`, motion, spears[0], hold)
		}
	}
}

func TestAnyShapeSticksInAnyTarget(t *testing.T) {
	for _, spear := range []string{
		"shape: {capsule: [0.03, 1]}, spear: {tip: [0, -0.5, 0]}",
		"shape: {cylinder: [0.02, 1]}, spear: {tip: [0, -0.55, 0], depth: 0.1}",
		"shape: {box: [0.1, 0.3, 0.1]}, spear: {tip: [0, -0.15, 0]}",
		"shape: {hull: [[0, -0.3, 0], [0.05, 0.3, 0], [-0.03, 0.3, 0.04], [-0.03, 0.3, -0.04]]}, scale: 2, spear: {tip: [0, -0.3, 0]}",
	} {
		for _, target := range []string{
			"motion: static, shape: {mesh: {file: ../scenarios/builtin/ramp.obj, unit: cm, axes: z_up}}, position: [0, 0, 1]",
			"shape: {sphere: 0.4}, position: [0, 0.4, 0]",
			"shape: {box: [1, 0.2, 1]}, position: [-0.5, 0.5, 0], motion: kinematic, velocity: [1, 0, 0]",
			"shape: {box: [1, 0.2, 1]}, position: [0, 0.5, 0], handle: {slide: [1, 0, 0]}",
		} {
			playtest.Play(t, `
duration: 0.8
bodies: [{name: target, %s}, {name: spear, %s, position: [0, 2.5, 0], velocity: [0, -1, 0]}]
expect: [{body: spear, stuck_in: target}]`, target, spear)
		}
	}
}

func TestSpearInADockedPartPushesItsSupport(t *testing.T) {
	playtest.Play(t, weightless+`
duration: 1
bodies:
  - {name: block, shape: {box: [0.4, 0.4, 0.4]}, mass: 4, position: [0, 0, -3], dock: {position: [0, 0, 0.3], accepts: [shield]}}
  - {name: shield, shape: {box: [0.5, 0.5, 0.2]}, mass: 5, tags: [shield], position: [0, 0, -2.65]}
  - {name: spear, %s, mass: 1, velocity: [0, 0, -10]}
expect: [{body: spear, stuck_in: shield, velocity: [0, 0, -1]}, {body: block, velocity: [0, 0, -1]}]`, spears[1])
}

func TestCentredHitTurnsNothingWhateverTheTip(t *testing.T) {
	for _, spear := range spears {
		for _, mass := range []float64{0.2, 4} {
			playtest.Play(t, weightless+`
duration: 1
bodies:
  - {name: block, shape: {box: [0.4, 0.4, 0.4]}, mass: %v, position: [0, 0, -3]}
  - {name: spear, %s, mass: 1, velocity: [0, 0, -10]}
expect:
  - {event: embedded, position: [0, 0, -2.8], speed: 10, within: 0.001}
  - {body: block, velocity: [0, 0, %v], spin: [0, 0, 0], within: 0.005}`, mass, spear, -10/(1+mass))
		}
	}
}

func TestOffCentreHitKeepsAngularMomentum(t *testing.T) {
	// The centres end 0.8 m apart both across and along the flight.
	const reduced = 5.0 / 6
	const inertia = 5*(2*2+0.3*0.3)/12 + (1.6*1.6+0.03*0.03)/12 + reduced*2*0.8*0.8
	playtest.Play(t, weightless+`
duration: 0.12
bodies:
  - {name: plank, shape: {box: [2, 0.4, 0.3]}, mass: 5, position: [0, 0, -2]}
  - {name: spear, %s, mass: 1, position: [0.8, 0, 0], velocity: [0, 0, -10]}
expect:
  - {event: embedded, speed: 10, within: 0.001}
  - {body: plank, spin: [0, %v, 0], within: 0.05}`, spears[0], reduced*0.8*10/inertia)
}

func TestTargetsMotionBeforeTheHitDecides(t *testing.T) {
	for across, count := range map[float64]int{8: 1, 9.5: 0} { // 58° and 62°
		playtest.Play(t, weightless+`
duration: 0.2
bodies:
  - {name: board, shape: {box: [3, 1, 0.1]}, mass: 0.3, position: [%v, 0, -1.35], velocity: [%v, 0, 0]}
  - {name: spear, %s, mass: 1, velocity: [0, 0, -5]}
expect: [{event: embedded, before: 0.11, count: %d}]`, -across/10, across, spears[1], count)
	}
}
