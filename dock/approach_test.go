package dock_test

import (
	"testing"

	"github.com/heftsim/heft/internal/testkit/playtest"
)

var rates = []int{60, 90, 120}

func TestOnlyTheSpeedRelativeToTheDockCounts(t *testing.T) {
	for _, rate := range rates {
		for _, c := range []struct {
			limit         string
			support, part float64
			count         int
		}{{"", 0, 1.9, 1}, {"", 0, 2.1, 0}, {"", 10, 11.9, 1}, {"", -2.1, 0, 0}, {", speed: 5", 0, 4.9, 1}, {", speed: 0.5", 0, 1, 0}} {
			playtest.Play(t, weightless+`
rate: %d
duration: 1
bodies:
  - {shape: {sphere: 0.01}, motion: kinematic, velocity: [%v, 0, 0], dock: {position: [0, 0.1, 0], accepts: [cell]%s}}
  - {%s, position: [-0.5, 0.1, 0], velocity: [%v, 0, 0]}
expect: [{event: docked, count: %d}]`, rate, c.support, c.limit, cell, c.part, c.count)
		}
	}
}

func TestHeavyPartThatSeatsTakesALightSupportAlong(t *testing.T) {
	for _, rate := range rates {
		playtest.Play(t, weightless+`
rate: %d
duration: 1
bodies:
  - {name: sled, shape: {sphere: 0.01}, mass: 1, dock: {position: [-0.1, 0, 0], accepts: [cell]}}
  - {name: part, %s, mass: 19, position: [-0.5, 0, 0], velocity: [1, 0, 0]}
expect: [{body: sled, velocity: [0.95, 0, 0], within: 0.001}, {body: part, docked_to: sled, velocity: [0.95, 0, 0], within: 0.001}]`, rate, cell)
	}
}

func TestNoPartSeatsThroughAWallOfAnyKind(t *testing.T) {
	const (
		pane = "shape: {box: [1, 0.01, 1]}, position: [0, 0.07, 0]"
		base = "{motion: static, " + socket + "}"
	)
	for bodies, count := range map[string]int{
		base + ", {motion: static, " + pane + "}":                                                   0,
		base + ", {motion: kinematic, " + pane + "}":                                                0,
		base + ", {" + pane + "}":                                                                   0,
		base + ", {sensor: true, " + pane + "}":                                                     1,
		"{motion: static, " + pane + ", dock: {position: [0, -0.04, 0], accepts: [cell]}}":          0,
		"{motion: static, shape: {box: [1, 0.1, 1]}, dock: {position: [0, 0, 0], accepts: [cell]}}": 1,
	} {
		playtest.Play(t, weightless+"duration: 0.3\nbodies: [%s, {%s, position: [0, 0.11, 0]}]\nexpect: [{event: docked, count: %d}]", bodies, cell, count)
	}
}

func TestPartLetGoInsideItsSupportSeatsWithoutAThrow(t *testing.T) {
	for _, rate := range rates {
		for _, motion := range []string{"motion: static", "motion: kinematic", "mass: 1"} {
			for _, hold := range []string{"direct", "physics"} {
				end := map[string]float64{"direct": -0.04, "physics": -0.09}[hold]
				playtest.Play(t, weightless+`
rate: %d
duration: 1
bodies:
  - {name: gun, %s, shape: {box: [0.1, 0.1, 0.1]}, dock: {position: [0, -0.02, 0], accepts: [cell]}}
  - {name: part, shape: {box: [0.04, 0.04, 0.04]}, tags: [cell], grab: {hold: %s}, position: [0, -0.8, 0]}
players: [{keys: [{t: 0, right: {position: [0, -0.8, 0], grip: 1}}, {t: 0.5, right: {position: [0, %v, 0], grip: 0}}]}]
expect:
  - {event: object_thrown, count: 0}
  - {event: object_dropped, speed: 0, count: 1}
  - {body: part, docked_to: gun}`, rate, motion, hold, end)
			}
		}
	}
}

func TestPartThrownPastADockIsThrown(t *testing.T) {
	playtest.Play(t, weightless+`
duration: 1
bodies: [{motion: static, %s}, {%s, position: [-2, 0.08, 0]}]
players: [{keys: [{t: 0, right: {position: [-2, 0.08, 0], grip: 1}}, {t: 0.4, right: {position: [0, 0.08, 0], grip: 0}}]}]
expect: [{event: object_thrown, count: 1}, {event: preview_started, count: 0}, {event: docked, count: 0}]`, socket, cell)
}
