package bow_test

import (
	"testing"

	"github.com/heftsim/heft/internal/testkit/playtest"
)

func TestArrowShotStraightUpComesDownTipFirst(t *testing.T) {
	for _, rate := range []int{30, 90, 240} {
		playtest.Play(t, `
rate: %d
duration: 5
bodies: [{name: arrow, shape: {box: [0.01, 0.01, 0.7]}, arrow: true, position: [0, 1.5, 0], rotation: {axis: [1, 0, 0], degrees: 90}, velocity: [0, 22, 0]}]
expect: [{body: arrow, stuck_in: floor}]`, rate)
	}
}

func TestStringMayRestAtTheOrigin(t *testing.T) {
	playtest.Play(t, `
duration: 0.6
bodies:
  - {name: bow, shape: {box: [0.04, 1.2, 0.04]}, position: [0, 1.5, 0], grab: {}, bow: {brace: 0, draw: 0.5}}
  - {name: arrow, shape: {box: [0.01, 0.01, 0.7]}, position: [0.1, 1.5, -0.35], grab: {}, arrow: true}
players:
  - keys:
      - {t: 0, left: {position: [0, 1.5, 0], grip: 1}, right: {position: [0.1, 1.5, 0], grip: 1}}
      - {t: 0.2, right: {position: [0, 1.5, 0]}}
      - {t: 0.5, right: {position: [0, 1.5, 0.25], grip: 0}}
expect: [{event: nocked, count: 1}, {event: shot, draw: 0.5, velocity: [0, 0, -11], within: 1e-6}]`)
}
