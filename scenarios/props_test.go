package scenarios_test

import (
	"strings"
	"testing"

	"github.com/heftsim/heft/scenarios"
)

func TestBadPropsAndDesktopPlayersAreRefusedAtTheirLine(t *testing.T) {
	const ball = "bodies:\n  - {name: b, shape: {sphere: 0.1}, "
	const player = "players:\n  - {name: a, "
	for text, want := range map[string]string{
		ball + "actions: [{verb: a, after: b}, {verb: b, after: a}]}": "in a loop: a after b after a",
		ball + "actions: [{verb: a, after: a}]}":                      "in a loop",
		"bodies:\n  - {name: x, shape: {sphere: 1}, actions: [{verb: a, after: y/b}]}\n  - {name: y, shape: {sphere: 1}, actions: [{verb: b, after: a}]}": "in a loop",
		ball + "actions: [{verb: open}, {verb: a, after: opne}]}":    `did you mean "open"`,
		ball + "actions: [{verb: a}, {verb: a}]}":                    "another action with the verb",
		ball + "actions: [{verb: a, kind: hould}]}":                  "hold, mash",
		ball + "actions: [{verb: a, kind: hold, seconds: 0}]}":       "more than 0",
		ball + "actions: [{verb: a, kind: press, seconds: 2}]}":      "only for a hold",
		ball + "actions: [{verb: a, slots: 0}]}":                     "slots",
		ball + "actions: [{verb: a, requires: k, excludes: k}]}":     "both requires and excludes",
		ball + "actions: [{verb: a, inserts: cell}]}":                `no tag named "cell"`,
		ball + "carry: {weight: -1}}":                                "more than 0",
		ball + "carry: {two_hand: true}}":                            `"two_handed"`,
		ball + "motion: static, carry: {}}":                          "cannot be carried",
		ball + "spawner: {cooldown: 1}}":                             `"item"`,
		player + "capacity: 0, position: [0, 0, 0]}":                 "more than 0",
		player + "script: [{t: 1, do: pick_up}]}":                    `"target"`,
		player + "script: [{t: 1, do: hand_over, to: c}]}":           `no player named "c"`,
		player + "script: [{t: 1, do: cycle, by: 0}]}":               "1 or -1",
		player + "script: [{t: 1, do: throw, aim: [0, 0, 0]}]}":      "no direction",
		player + "script: [{t: 1, do: look}]}":                       `"at"`,
		player + "script: [{t: 1, do: pres}]}":                       "press, release",
		player + "position: [0, 0, 0], detector: {size: [1, 0, 1]}}": "three sides",
		player + "keys: [{t: 0}], script: [{t: 1, do: press}]}":      "only for a desktop player",
	} {
		s, err := scenarios.Parse(strings.NewReader("heft: 1\n"+text), "s.yaml")
		if err == nil {
			_, err = s.Run(t.Context(), scenarios.Options{})
		}
		place := "s.yaml:" + string(rune('2'+strings.Count(text, "\n")))
		if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s\n got: %v\nwant: %s … %s", text, err, place, want)
		}
	}
}

func TestARequestForWhatIsNoPropIsRefusedUnderThatName(t *testing.T) {
	const text = `heft: 1
bodies: [{name: crate, shape: {sphere: 0.1}, carry: {}}]
players:
  - {name: a, script: [{t: 0, do: pick_up, target: crat}, {t: 0, do: interact, target: crat}, {t: 0, do: interact, target: b}]}
  - {name: b, position: [1, 0, 0]}
expect:
  - {event: interaction_refused, body: crat, reason: invalid_target, count: 2}
  - {event: interaction_refused, body: b, reason: invalid_target, count: 1}
  - {event: object_picked_up, count: 0}
`
	result := run(t, check(scenarios.Parse(strings.NewReader(text), "s.yaml"))(t))
	for _, c := range result.Checks {
		if !c.Passed {
			t.Errorf("%+v", c)
		}
	}
	if w := result.Warnings; len(w) != 2 || !strings.HasPrefix(w[0], "s.yaml:4:") || !strings.Contains(w[0], `did you mean "crate"`) {
		t.Errorf("warnings: %q", w)
	}
}

func TestADownedTrackedPlayerLetsTheRunEnd(t *testing.T) {
	const text = `heft: 1
players:
  - {name: a, keys: [{t: 0, head: {position: [0, 1.6, 0]}}, {t: 1, head: {position: [1, 1.6, 0]}}], script: [{t: 0.5, do: down}]}
`
	if result := run(t, check(scenarios.Parse(strings.NewReader(text), "s.yaml"))(t)); result.Time > 2 {
		t.Errorf("the run ends at %v s", result.Time)
	}
}
