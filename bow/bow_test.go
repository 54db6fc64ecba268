package bow_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/playtest"
)

// drawn has an arrow on the string from 0.2 s, for more keys to follow.
const drawn = `
duration: 2
bodies:
  - {name: bow, shape: {box: [0.04, 1.2, 0.04]}, position: [0, 1.5, -0.5], grab: {}, bow: {}}
  - {name: arrow, shape: {box: [0.01, 0.01, 0.7]}, mass: 0.03, position: [0.4, 1.5, -0.7], grab: {}, arrow: true}
players:
  - name: a
    keys:
      - {t: 0, head: {position: [0, 1.6, 0.2]}, left: {position: [0, 1.5, -0.5], grip: 1}, right: {position: [0.4, 1.5, -0.35], grip: 1}}
      - {t: 0.2, right: {position: [0, 1.5, -0.35]}}
      - {t: 0.5, left: {position: [0, 1.5, -0.5]}, right: {position: [0, 1.5, %v]}}
`

func TestSpeedFollowsTheDraw(t *testing.T) {
	for _, draw := range []float64{0.1, 0.5, 1, 1.4} {
		scene := drawn + `      - {t: 0.6, right: {grip: 0}}
      - {t: 2}
expect:
  - {event: nocked, body: arrow, bow: bow, count: 1}
  - {event: shot, t: 0.6, draw: %v, velocity: [0, 0, %v], within: 1e-6, count: 1}
  - {event: object_thrown, count: 0}
  - {event: object_dropped, body: arrow, count: 0}
  - {body: arrow, t: 0.8, position: [0, 1.3038, %v], within: 1e-6}`
		d := min(draw, 1)
		playtest.Play(t, scene, -0.35+0.55*draw, d, -22*d, -0.7+0.55*d-22*d*0.2)
		swapped := strings.NewReplacer("left", "right", "right", "left").Replace(scene)
		playtest.Play(t, swapped, -0.35+0.55*draw, d, -22*d, -0.7+0.55*d-22*d*0.2)
	}
}

func TestNockingReachesItsDistanceAndNoFarther(t *testing.T) {
	for aside, count := range map[float64]int{0.179: 1, 0.181: 0} {
		scene := strings.ReplaceAll(drawn, "right: {position: [0, ", fmt.Sprintf("right: {position: [%v, ", aside))
		playtest.Play(t, scene+"expect: [{event: nocked, count: %d}]", -0.35, count)
	}
}

func TestOnlyAnAimedReleaseShoots(t *testing.T) {
	for name, keys := range map[string]string{
		"too little draw":  "{t: 0.7, right: {position: [0, 1.5, -0.3], grip: 0}}",
		"pulled aside":     "{t: 0.7, right: {position: [0.36, 1.5, 0.2]}}\n      - {t: 0.8, right: {grip: 0}}",
		"pushed ahead":     "{t: 0.7, right: {position: [0, 1.5, -1.4]}}\n      - {t: 0.8, right: {grip: 0}}",
		"string hand lost": "{t: 0.6, right: {tracked: false}}",
		"bow hand lost":    "{t: 0.6, left: {tracked: false}}\n      - {t: 0.7, right: {grip: 0}}",
		"recenter":         "{t: 0.6, event: recenter}",
		"focus lost":       "{t: 0.6, event: focus_lost}",
		"bow dropped":      "{t: 0.6, left: {grip: 0}}\n      - {t: 0.8, right: {grip: 0}}",
		"both open":        "{t: 0.6, left: {grip: 0}, right: {grip: 0}}",
		"bow removed":      "{t: 0.9, right: {grip: 0}}\nscript: [{t: 0.6, do: remove, body: bow}]",
		"archer leaves":    "{t: 0.9}\n    script: [{t: 0.6, do: leave}]",
	} {
		t.Run(name, func(t *testing.T) {
			result := playtest.Play(t, drawn+"      - "+keys+`
expect:
  - {event: shot, count: 0}
  - {event: unnocked, count: 1}
  - {event: object_dropped, body: arrow, count: 1}
  - {body: arrow, held_by: []}`, 0.2)
			if height := result.Bodies["arrow"].Position[1]; height > 0.4 {
				t.Errorf("the arrow has not fallen: it is %v m up", height)
			}
		})
	}
}

func TestDroppedBowLeavesTheArrowInTheHand(t *testing.T) {
	playtest.Play(t, drawn+`      - {t: 0.6, left: {grip: 0}, right: {position: [0, 1.5, 0.2]}}
      - {t: 2, right: {position: [1, 1.5, 0.2]}}
expect: [{body: arrow, held_by: a/right, position: [1, 1.5, -0.15], within: 1e-6}]`, 0.2)
}

func TestShotIsThatOfItsFrameAtAnyRate(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	around := func(size float64) geom.Vec3 {
		return geom.V(random.Float64()-0.5, random.Float64()-0.5, random.Float64()-0.5).Scale(2 * size)
	}
	for _, rate := range []int{20, 37, 90, 144} {
		bow := geom.Pose{Position: geom.V(0, 1.5, -0.5).Add(around(0.1)), Rotation: geom.QuatFromRotationVector(around(0.15))}
		hand := bow.Apply(geom.V(0, 0, 0.5).Add(around(0.1)))
		way := bow.Position.Sub(hand)
		playtest.Play(t, "rate: %d"+drawn+`      - {t: 0.713, left: {position: %s, rotation: %s}, right: {position: %s, grip: 0}}
      - {t: 0.9, left: {position: [1, 2, 0]}, right: {position: [0, 1, 1]}}
expect: [{event: shot, t: 0.713, velocity: %s, within: 1e-6}]`, rate, 0.2,
			playtest.Vec(bow.Position), playtest.Quat(bow.Rotation), playtest.Vec(hand), playtest.Vec(way.Unit().Scale(22*(way.Len()-0.15)/0.55)))
	}
}

func TestCuesRiseWithTheDraw(t *testing.T) {
	last, count := 0.0, 0
	for _, e := range playtest.Events(playtest.Play(t, drawn, 0.25), event.Haptic) {
		if e.Reason == event.CueDraw {
			if count++; *e.Strength <= last {
				t.Errorf("a cue of %v follows one of %v", *e.Strength, last)
			}
			last = *e.Strength
		}
	}
	if count < 5 || last != 1 {
		t.Errorf("%d cues rose to %v", count, last)
	}
}

func TestArrowLoosedInsideASolidArcherHitsOnlyTheTarget(t *testing.T) {
	for _, hold := range []string{"direct", "physics"} {
		for _, length := range []float64{0.2, 0.7} {
			playtest.Play(t, `
duration: 1.6
bodies:
  - {name: bow, shape: {box: [0.1, 1.2, 0.1]}, mass: 0.3, position: [0, 1.2, -0.7], grab: {hold: %s}, bow: {}}
  - {name: arrow, shape: {box: [0.01, 0.01, %v]}, position: [0, 1.2, %v], grab: {hold: %[1]s}, arrow: true, contacts: true}
  - {name: target, motion: static, shape: {box: [1, 2, 0.3]}, position: [0, 1, -5]}
players:
  - solid: true
    keys:
      - {t: 0, head: {position: [0, 1.6, 0]}, left: {position: [0, 1.6, -0.7], grip: 1}, right: {position: [0, 1.2, -0.55], grip: 1}}
      - {t: 0.5, right: {position: [0, 1.2, 0]}}
      - {t: 1, right: {grip: 0}}
      - {t: 2}
expect:
  - {event: embedded, body: arrow, other: target}
  - {event: contact_begin, after: 0.5, count: 1}`, hold, length, -0.55-length/2)
		}
	}
}

func TestArrowsTurnIntoTheirFlight(t *testing.T) {
	for _, mass := range []float64{0.005, 2} {
		for _, speed := range []float64{15, 60, 900} {
			result := playtest.Play(t, `
floor: false
duration: 2
bodies: [{name: arrow, shape: {box: [0.01, 0.01, 0.7]}, mass: %v, arrow: true, rotation: {axis: [0, 1, 0], degrees: 80}, velocity: [0, 10, %v]}]
expect: [{body: arrow, position: [0, 0.38, %v], within: 1e-6}]`, mass, -speed, -2*speed)
			b := result.Bodies["arrow"]
			if off := geom.QuatFromArray(b.Rotation).Rotate(geom.V(0, 0, -1)).Angle(geom.Vec3FromArray(b.Velocity)); off > geom.Radians(2) {
				t.Errorf("at %v m/s, %v kg points %v° off its flight", speed, mass, geom.Degrees(off))
			}
		}
	}
}

func TestQuiverHandsOutItsArrowsInOrder(t *testing.T) {
	playtest.Play(t, `
duration: 1
bodies:
  - {name: quiver, motion: kinematic, velocity: [0, 0.1, 0], shape: {box: [0.1, 0.5, 0.1]}, position: [0, 1, 0], quiver: [one, two]}
  - {name: one, shape: {box: [0.01, 0.01, 0.7]}, position: [0, 1, 0], arrow: true, grab: {}, tags: [sharp]}
  - {name: two, shape: {box: [0.01, 0.01, 0.7]}, position: [0, 0.9, 0], arrow: true, grab: {}}
players:
  - {name: child, grabs_never: [sharp], keys: [{t: 0, right: {position: [0, 1.3, 0], grip: 1}}]}
  - name: a
    keys:
      - {t: 0, left: {position: [0.1, 1.2, 0]}, right: {position: [0.1, 1.3, 0]}}
      - {t: 0.2, right: {grip: 1}}
      - {t: 0.4, left: {grip: 1}}
      - {t: 1}
expect:
  - {event: interaction_refused, player: child}
  - {body: one, t: 0.1, position: [0, 1.01, 0], within: 0.002}
  - {body: one, held_by: a/right, position: [0.1, 1.3, -0.35], within: 1e-9}
  - {body: two, held_by: a/left}`)
}

func TestDrawSurvivesATeleportAndHitsNothingOnTheWay(t *testing.T) {
	scene := strings.Replace(drawn, "players:", "  - {name: pin, shape: {box: [0.1, 2, 2]}, position: [5, 1, 0]}\nplayers:", 1)
	playtest.Play(t, scene+`      - {t: 0.7, origin: {position: [10, 0, 0]}}
      - {t: 0.9, right: {grip: 0}}
expect:
  - {event: shot, position: [10, 1.5, -0.15], velocity: [0, 0, -22], within: 1e-6}
  - {body: pin, position: [5, 1, 0]}`, 0.2)
}
