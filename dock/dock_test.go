package dock_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/playtest"
)

const (
	weightless = "gravity: [0, 0, 0]\nfloor: false\n"
	cell       = "shape: {box: [0.04, 0.04, 0.04]}, grab: {}, tags: [cell]"
	socket     = "shape: {box: [0.05, 0.02, 0.05]}, dock: {position: [0, 0.03, 0], accepts: [cell]}"
)

func TestOnlyAPartThatFitsSeats(t *testing.T) {
	for part, count := range map[string]int{
		cell + ", position: [0, 0.149, 0]":                                           1,
		cell + ", position: [0, 0.151, 0]":                                           0,
		cell + ", position: [0, 0.1, 0], rotation: {axis: [0, 1, 0], degrees: 34.9}": 1,
		cell + ", position: [0, 0.1, 0], rotation: {axis: [0, 1, 0], degrees: 35.1}": 0,
		"shape: {sphere: 0.01}, tags: [stone], position: [0, 0.1, 0]":                0,
	} {
		result := playtest.Play(t, weightless+"bodies: [{name: base, motion: static, %s}, {name: part, %s}]\nexpect: [{event: docked, count: %d}]", socket, part, count)
		if b := result.Bodies["part"]; count == 1 && (geom.Vec3FromArray(b.Position).Dist(geom.V(0, 0.03, 0)) > 1e-7 || !b.Asleep || b.DockedTo != "base") {
			t.Errorf("%s ends as %+v", part, b)
		}
	}
}

func TestPartGrabbedFromBetweenTwoDocksStaysInTheHand(t *testing.T) {
	docks := []string{"{name: near, motion: static, " + socket + "}", "{name: far, motion: static, position: [0.08, 0, 0], " + socket + "}"}
	for range 2 {
		slices.Reverse(docks)
		playtest.Play(t, weightless+`
duration: 2
bodies: [%s, {name: part, position: [0.02, 0.05, 0], %s}]
players:
  - name: a
    keys:
      - {t: 0, right: {position: [0, 0.03, 0]}}
      - {t: 0.5, right: {position: [0, 0.03, 0], grip: 1}}
      - {t: 1, right: {position: [0.08, 0.04, 0]}}
      - {t: 1.5, right: {grip: 0}}
expect:
  - {body: part, t: 0.4, docked_to: near}
  - {event: undocked, dock: near, t: 0.5, count: 1}
  - {body: part, t: 1.4, held_by: a/right, docked_to: null}
  - {event: preview_started, dock: far, count: 1}
  - {event: preview_ended, count: 2}
  - {event: docked, count: 2}
  - {body: part, docked_to: far}`, strings.Join(docks, ", "), cell)
	}
}

func TestChainRidesASupportThatIsHeldTeleportedAndThrown(t *testing.T) {
	for _, hold := range []string{"direct", "physics"} {
		for _, end := range []float64{0.7, 1, 1.3, 6} {
			result := playtest.Play(t, `
duration: %v
bodies:
  - {name: cap, position: [0, 1.1, 0], shape: {sphere: 0.03}, tags: [cap]}
  - {name: part, position: [0, 1.05, 0], %s, dock: {position: [0, 0.04, 0], accepts: [cap]}}
  - {name: base, position: [0, 1, 0], mass: 0.3, grab: {hold: %s}, %s}
players:
  - keys:
      - {t: 0, right: {position: [0, 0.95, 0], grip: 1}}
      - {t: 0.5, right: {position: [0, 0.95, 0]}}
      - {t: 0.695, origin: {position: [5, 0, 0]}}
      - {t: 1, right: {position: [0, 1.5, -1], rotation: {axis: [1, 2, 3], degrees: 120}, grip: 0}}
expect: [{event: docked, count: 2}, {event: undocked, count: 0}]`, end, cell, hold, socket)
			base := result.Bodies["base"]
			pose := geom.Pose{Position: geom.Vec3FromArray(base.Position), Rotation: geom.QuatFromArray(base.Rotation)}
			for name, height := range map[string]float64{"part": 0.03, "cap": 0.07} {
				b, arm := result.Bodies[name], pose.Rotation.Rotate(geom.V(0, height, 0))
				velocity := geom.Vec3FromArray(base.Velocity).Add(geom.Vec3FromArray(base.Spin).Cross(arm))
				gap, slip := 1e-6, 1e-5 // The solver works in single precision.
				if hold == "direct" && end < 1 {
					gap, slip = 1e-7, 1e-6
				}
				if geom.Vec3FromArray(b.Position).Dist(pose.Position.Add(arm)) > gap || geom.Vec3FromArray(b.Velocity).Dist(velocity) > slip || end == 6 && !b.Asleep {
					t.Errorf("%s hold, at %v s: %s is %v m and %v m/s off", hold, end, name,
						geom.Vec3FromArray(b.Position).Dist(pose.Position.Add(arm)), geom.Vec3FromArray(b.Velocity).Dist(velocity))
				}
			}
		}
	}
}

func TestDocksFormNoLoop(t *testing.T) {
	playtest.Play(t, weightless+`
bodies:
  - {shape: {sphere: 0.01}, tags: [cell], dock: {position: [0.05, 0, 0], accepts: [cell]}}
  - {shape: {sphere: 0.01}, tags: [cell], position: [0.05, 0, 0], dock: {position: [-0.05, 0, 0], accepts: [cell]}}
expect: [{event: docked, count: 1}]`)
}

func TestRemovalFreesThePartOrTheDock(t *testing.T) {
	const scene = `
duration: 3
bodies:
  - {name: base, motion: static, position: [0, 1, 0], shape: {box: [0.4, 0.02, 0.4]}, dock: {position: [0, 0.03, 0], accepts: [cell]}}
  - {name: first, position: [0, 1.04, 0], %s}
  - {name: second, position: [0.08, 1.03, 0], %[1]s}
script: [{t: 2, do: remove, body: %s}]
expect: [{event: docked, before: 2, count: 1}, {event: undocked, body: first, count: 1}, %s]`
	playtest.Play(t, scene, cell, "base", "{body: first, docked_to: null, position: [0, 0.02, 0]}")
	playtest.Play(t, scene, cell, "first", "{body: second, docked_to: base}")
}

func TestUndockedPartCollidesWithItsSupportAgain(t *testing.T) {
	playtest.Play(t, `
duration: 3
bodies:
  - {name: table, position: [0, 0.25, 0], shape: {box: [1, 0.5, 1]}, dock: {position: [0, 0.25, 0], accepts: [cell]}}
  - {name: part, position: [0, 0.55, 0], %s}
players:
  - keys:
      - {t: 0.5, right: {position: [0, 0.5, 0], grip: 1}}
      - {t: 1, right: {position: [0.3, 0.6, 0]}}
      - {t: 1.5, right: {grip: 0}}
expect: [{event: undocked, count: 1}, {body: part, position: [0.3, 0.52, 0]}]`, cell)
}

func TestMovingDockPicksUpASleepingPart(t *testing.T) {
	playtest.Play(t, `
duration: 2
bodies:
  - {name: crane, motion: kinematic, position: [-1.5, 0.5, 0], velocity: [1, 0, 0], shape: {sphere: 0.1}, dock: {position: [0, -0.4, 0], accepts: [cell]}}
  - {name: part, position: [0, 0.02, 0], %s}
expect: [{body: part, t: 1.2, asleep: true}, {event: docked, t: 1.41, within: 0.012}, {body: part, position: [0.5, 0.1, 0], within: 1e-7}]`, cell)
}

func TestCrowdSeatsAsAPlainSearchWould(t *testing.T) {
	const count = 60
	random := rand.New(rand.NewPCG(3, 4))
	var docks, parts [count]geom.Vec3
	var bodies []string
	for i := range count {
		docks[i], parts[i] = geom.V(random.Float64(), random.Float64(), random.Float64()).Scale(0.6), geom.V(random.Float64(), random.Float64(), random.Float64()).Scale(0.6)
		bodies = append(bodies,
			fmt.Sprintf("{name: d%d, motion: static, shape: {sphere: 0.001}, position: %s, dock: {accepts: [cell]}}", i, playtest.Vec(docks[i])),
			fmt.Sprintf("{name: p%d, shape: {sphere: 0.001}, position: %s, tags: [cell]}", i, playtest.Vec(parts[i])))
	}
	var got, want []string
	for _, e := range playtest.Events(playtest.Play(t, weightless+"duration: 0.2\nbodies: [%s]", strings.Join(bodies, ", ")), event.Docked) {
		got = append(got, e.Body+e.Dock)
	}
	for {
		least, part, dock := 0.12, -1, -1
		for p := range count {
			for d := range count {
				if distance := parts[p].Dist(docks[d]); distance < least {
					least, part, dock = distance, p, d
				}
			}
		}
		if part < 0 {
			break
		}
		want, parts[part].X, docks[dock].X = append(want, fmt.Sprintf("p%dd%d", part, dock)), 9, -9
	}
	if len(want) < 20 || !slices.Equal(got, want) {
		t.Errorf("seated %v, want %v", got, want)
	}
}
