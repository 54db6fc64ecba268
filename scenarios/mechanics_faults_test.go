package scenarios_test

import (
	"strings"
	"testing"

	"github.com/heftsim/heft/scenarios"
)

func TestBadMechanicsAreRefusedByNameAndLine(t *testing.T) {
	for keys, want := range map[string]string{
		"bow: {}":                                            `"thing" has "bow", but no "grab"`,
		"grab: {}, bow: {speed: 0}":                          "more than 0",
		"grab: {}, bow: {drow: 1}":                           `did you mean "draw"`,
		"grab: {}, bow: {}, arrow: true":                     "is a bow",
		"motion: static, arrow: true":                        "cannot fly",
		"strike: {from: [0, 0, 0], to: [0, 1, 0]}":           `no "grab"`,
		"grab: {}, strike: {from: [0, 1, 0], to: [0, 1, 0]}": `an edge needs a length`,
		"grab: {}, strike: {from: [0, 1, 0]}":                `"to"`,
		"spear: {}":                                          `"tip"`,
		"spear: {tip: [0, 0, 0]}":                            "points nowhere",
		"spear: {tip: [0, 1, 0], depth: -1}":                 "depth",
		"dock: {}":                                           `"accepts"`,
		"dock: {accepts: []}":                                "at least one tag",
		"dock: {accepts: [a], degrees: 181}":                 "degrees",
		"health: 0":                                          "more than 0",
		"health: .nan":                                       "health",
		"health: {fragments: 65}":                            "fragments",
		"quiver: [thing]":                                    "to go in a quiver",
		"quiver: [thing], arrow: true, grab: {}":             "itself",
	} {
		s, err := scenarios.Parse(strings.NewReader("heft: 1\nbodies:\n  - {name: thing, shape: {sphere: 1}, "+keys+"}"), "bad.yaml")
		if err == nil {
			_, err = s.Run(t.Context(), scenarios.Options{})
		}
		if err == nil || !strings.HasPrefix(err.Error(), "bad.yaml:3:") || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), `"thing"`) {
			t.Errorf("%s: got %v, want line 3, the body's name and %q", keys, err, want)
		}
	}
}

func TestASpawnersItemIsNoProp(t *testing.T) {
	wantFaults(t, "heft: 1\nbodies: [{shape: {sphere: 1}, spawner: {item: {shape: {sphere: 1}, %s}}}]", map[string]string{
		"actions: [{}]": `unknown key "actions"`,
		"spawner: 1":    `unknown key "spawner"`,
	})
}
