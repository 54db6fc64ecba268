package strike_test

import (
	"strings"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/playtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
)

func TestOnlyHardImpactsWearHealthDown(t *testing.T) {
	for speed, left := range map[float64]float64{2.9: 20, 3.1: 16.9, 12: 8} {
		playtest.Play(t, weightless+`
duration: 1
bodies:
  - {name: pane, motion: static, shape: {box: [1, 1, 0.1]}, health: 20}
  - {shape: {sphere: 0.05}, position: [0, 0, 1], velocity: [0, 0, %v]}
expect: [{body: pane, health: %v}]`, -speed, left)
	}
}

func TestOneBlowCountsOnce(t *testing.T) {
	for _, at := range []string{"0.3", "0.32", "0.34"} {
		playtest.Play(t, pass, "direct", "name: ball, shape: {sphere: 0.05}, health: 100, position: ["+at+", 0, -0.5]",
			"- {t: 0.2, right: {position: [0.5, 0, 0]}}", "{event: damaged, count: 1}, {body: ball, health: 95}")
	}
}

func TestHandlingHarmsNothing(t *testing.T) {
	for _, hold := range []string{"direct", "physics"} {
		for _, keys := range []string{
			"{t: 0.1, right: {position: [0, 3.5, -1], grip: 0}}",                                // thrown at the wall
			"{t: 0.2, right: {position: [0, 4.5, 0], grip: 0}}",                                 // straight up
			"{t: 0.1, right: {grip: 0}}",                                                        // dropped
			"{t: 0.2, right: {position: [0, 3, -2.2]}}, {t: 0.4, right: {position: [0, 3, 0]}}", // knocked
			"{t: 0.3, right: {position: [3, 0.3, 0]}}",                                          // against a loose crate
		} {
			playtest.Play(t, `
duration: 3
bodies:
  - {motion: static, shape: {box: [9, 9, 1]}, position: [0, 0, -2.5]}
  - {shape: {box: [0.6, 0.6, 0.6]}, position: [3, 0.3, 0]}
  - {name: vase, shape: {sphere: 0.1}, mass: 0.5, restitution: 0.7, position: [0, 3, 0], grab: {hold: %s}, health: 1, contacts: true}
players: [{keys: [{t: 0, right: {position: [0, 3, 0], grip: 1}}, %s]}]
expect: [{event: impact, speed: [3, 99]}, {event: damaged, count: 0}]`, hold, keys)
		}
	}
}

func TestDestroyedInTheHandIsLetGoOnce(t *testing.T) {
	playtest.Play(t, weightless+`
duration: 1
bodies:
  - {name: shield, shape: {box: [1, 1, 0.1]}, grab: {}, health: 4}
  - {shape: {sphere: 0.05}, position: [0.2, 0, -2], velocity: [0, 0, 10]}
  - {shape: {sphere: 0.05}, position: [-0.2, 0, -2], velocity: [0, 0, 10]}
players: [{keys: [{t: 0, left: {position: [-0.2, 0, 0], grip: 1}, right: {position: [0.2, 0, 0], grip: 1}}, {t: 0.5, right: {grip: 0}}]}]
script: [{t: 0.8, do: remove, body: shield}]
expect:
  - {event: destroyed, body: shield, count: 1}
  - {event: grip_ended, reason: target_invalid, count: 2}
  - {event: grip_ended, count: 2}
  - {event: object_thrown, count: 0}
  - {body: shield, present: false}`)
}

func TestFragmentsKeepMassAndMomentum(t *testing.T) {
	for _, shape := range []string{"{box: [0.3, 0.2, 0.5]}", "{sphere: 0.2}", "{compound: [{shape: {cylinder: [0.2, 0.3]}, position: [0.1, 0, 0]}]}"} {
		for _, count := range []int{1, 5, 64} {
			result := playtest.Play(t, weightless+`
duration: 0.25
bodies:
  - {name: pot, shape: %s, mass: 3, velocity: [0.2, 0, 0], spin: [1, 2, 0], health: {points: 1, fragments: %d}}
  - {name: stone, shape: {sphere: 0.05}, mass: 1, position: [0, 0.05, 1], velocity: [0, 0, -8]}
expect: [{event: fragmented, body: fragment, other: pot, count: %[2]d}, {body: pot-fragment-1, present: true}]`, shape, count)
			var momentum geom.Vec3
			mass := 0.0
			for name, b := range result.Bodies {
				if momentum = momentum.AddScaled(geom.Vec3FromArray(b.Velocity), b.Mass); strings.HasPrefix(name, "pot") {
					mass += b.Mass
				}
			}
			if momentum.Dist(geom.V(0.6, 0, -8)) > 1e-4 || mass < 3-1e-9 || mass > 3+1e-9 {
				t.Errorf("%s in %d: %v kg, momentum %v", shape, count, mass, momentum)
			}
		}
	}
}

func TestBlowThatIsJustEnoughDestroys(t *testing.T) {
	for _, at := range []string{"0.13", "0.21", "0.3", "0.37", "0.44"} {
		playtest.Play(t, pass, "direct", "name: ball, motion: static, shape: {sphere: 0.05}, health: 5, position: ["+at+", 0, -0.5]",
			"- {t: 0.2, right: {position: [0.5, 0, 0]}}", "{event: destroyed, count: 1}")
	}
}

func TestFragmentsOfIceAreIce(t *testing.T) {
	var sim heft.Sim
	def := heft.NewBodyDef(physics.Sphere{Radius: 0.1})
	def.Name, def.Friction = "ice", 0
	def.Health = &strike.Health{Fragments: 2}
	ice, err := sim.AddBody(def)
	playtest.Must(t, err)
	playtest.Must(t, sim.Damage(ice, physics.BodyID{}, strike.DefaultPoints))
	piece, _ := sim.BodyNamed("ice" + heft.FragmentInfix + "1")
	if got, err := sim.BodyDef(piece); err != nil || got.Friction != 0 {
		t.Errorf("a fragment has the friction %v, and the error is %v", got.Friction, err)
	}
}
