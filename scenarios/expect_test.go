package scenarios_test

import (
	"strings"
	"testing"
)

// The right hand throws at 1, 3 and 2 m/s. The left then puts a ball down.
const threeThrows = `
supply: {shape: {sphere: 0.04}}
duration: 4
players:
  - name: a
    keys:
      - {t: 0, right: {position: [0, 1, 0], grip: 1}, left: {position: [5, 1, 0], grip: 1}}
      - {t: 0.5, right: {position: [0, 1, -0.5], grip: 0}}
      - {t: 1, right: {position: [1, 1, 0], grip: 1}}
      - {t: 1.5, right: {position: [1, 1, -1.5], grip: 0}}
      - {t: 2, right: {position: [2, 1, 0], grip: 1}}
      - {t: 2.5, right: {position: [2, 1, -1], grip: 0}}
      - {t: 3, left: {grip: 0}}
expect:
`

func TestFailedExpectationShowsItselfAndTheNearestEvent(t *testing.T) {
	cases := []struct{ wanted, message, nearest string }{
		{"event: object_thrown, speed: 2.8", "at 1.5 s, speed is 3,", "event: object_thrown, t: 1.5, player: a, hand: right, body: ball-3, position: [1, 1, -1.5]"},
		{"event: object_thrown, after: 2.8", "at 2.5 s", "event: object_thrown, t: 2.5,"},
		{"event: object_thrown, body: ball-4, t: 1.5, speed: 3", "at 2.5 s", "body: ball-4"},
		{"event: object_thrown, count: 1", "expected 1, found 3 (at 0.5, 1.5, 2.5 s)", "event: object_thrown, t: 1.5,"},
		{"event: struck, hand: left", "found 0", "event: object_dropped, t: 3,"},
		{"body: ball-1, t: 0.4, rotation: {axis: [0, 1, 0], degrees: 9}, stuck_in: null", "9° off", "event: object_picked_up, t: 0,"},
		{"body: ball-3, t: 1.6, held_by: a/right", "held_by is []", "event: object_thrown, t: 1.5,"},
	}
	text := threeThrows
	for _, c := range cases {
		text += "  - {" + c.wanted + "}\n"
	}
	for i, got := range run(t, parse(t, text)).Checks {
		if c := cases[i]; got.Wanted != c.wanted || !strings.Contains(got.Message, c.message) || !strings.Contains(got.Nearest, c.nearest) {
			t.Errorf("got %+v\nwant %+v", got, c)
		}
	}
}
