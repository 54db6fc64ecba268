package scenarios_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/testkit"
	"github.com/heftsim/heft/scenarios"
)

// fault returns the first error in loading a text and taking a few steps of it.
func fault(text, path string) error {
	s, err := scenarios.Parse(strings.NewReader(text), path)
	if err != nil {
		return err
	}
	r, err := s.Start(scenarios.Options{})
	if err != nil {
		return err
	}
	defer r.Close()
	for range 3 {
		_ = r.Step() // Finish returns it too
	}
	_, err = r.Finish()
	return err
}

// wantFaults puts each case on the last line of a scenario, which its error must name.
func wantFaults(t *testing.T, format string, cases map[string]string) {
	t.Helper()
	for part, cause := range cases {
		text := fmt.Sprintf(format, part)
		place := fmt.Sprintf("testdata/s.yaml:%d:", strings.Count(text, "\n")+1)
		if err := fault(text, "testdata/s.yaml"); err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), cause) {
			t.Errorf("%.80s\n got: %v\nwant: %s … %s", part, err, place, cause)
		}
	}
}

func TestBadDocument(t *testing.T) {
	wantFaults(t, "%s", map[string]string{
		"":                                         "empty",
		"# nothing":                                "empty",
		"words":                                    "a scenario is a mapping",
		"rate: 90":                                 `needs the key "heft"`,
		"heft: 1\nrate:\u00a090":                   "no-break space",
		"heft: 2":                                  "version 2",
		"heft: 1\nbodies: [{":                      "not valid YAML",
		"heft: 1\nrate: 1\nrate: 2":                "already defined",
		"heft: 1\n\x00\x01":                        "not UTF-8",
		"heft: 1\n---\nheft: 1":                    "second document",
		"heft: 1\ngravty: [0, 0, 0]":               `did you mean "gravity"`,
		"heft: 1\nbounce_speed: 0":                 "bounce_speed",
		"heft: 1\ngravity: [0, -9,81, 0]":          "[x, y, z], not a list of 4",
		"heft: 1\ngravity: [0, .nan, 0]":           "gravity: y must be a finite number",
		"heft: 1\nrate: 0":                         "at least 1",
		"heft: 1\nduration: -1":                    "at least 0",
		"heft: 1\nduration: 1e12":                  "at most",
		"heft: 1\nduration: 2,5":                   "decimal point",
		"heft: 1\nfloor: maybe":                    "true or false",
		"heft: 1\nworkers: 1.5":                    "whole number",
		"heft: 1\nbodies: {a: 1}":                  "must be a list",
		"heft: 1\nbodies: *nothing":                "nothing",
		"heft: 1\nrate: !!float 3":                 "not supported",
		"heft: 1\na: " + strings.Repeat("[", 5000): "nested too deeply",
	})
}

func TestAliasBombIsRefused(t *testing.T) {
	text := "heft: 1\na0: &a0 [1, 1, 1, 1, 1, 1, 1, 1, 1]\n"
	for i := 1; i < 12; i++ {
		text += fmt.Sprintf("a%d: &a%[1]d [%s1]\n", i, strings.Repeat(fmt.Sprintf("*a%d, ", i-1), 9))
	}
	if err := fault(text, "s.yaml"); err == nil || !strings.Contains(err.Error(), "too large") {
		t.Errorf("got %v", err)
	}
}

func TestBadShape(t *testing.T) {
	wantFaults(t, "heft: 1\nbodies:\n  - shape: %s", map[string]string{
		"sphere":                      "such as {sphere: 0.1}",
		"{}":                          "exactly one key",
		"{sphere: 1, box: [1, 1, 1]}": "exactly one key",
		"{spere: 1}":                  `did you mean "sphere"`,
		"{sphere: 0}":                 "more than 0",
		"{sphere: 0,5}":               "decimals with a point",
		"{sphere: 1e9}":               "at most",
		"{box: [1, 0, 1]}":            "y must be more than 0",
		"{box: [1, 1e-9, 1]}":         "size from",
		"{capsule: [1, -1]}":          "length must be more than 0",
		"{cylinder: 1}":               "[radius, height]",
		"{hull: [[0, 0, 0], [1, 0, 0], [0, 0, 1], [1, 0, 1]]}": "flat",
		"{compound: []}":                          "at least one part",
		"{compound: [{position: [0, 0, 0]}]}":     `needs the key "shape"`,
		"{compound: [{shape: {mesh: step.obj}}]}": "cannot be part",
		"{mesh: .}":          "a folder",
		"{mesh: absent.obj}": "absent.obj: no such file",
		"{mesh: broken.obj}": "broken.obj:4: ",
		"{mesh: {file: step.obj, unit: furlongs}}": "one of m, cm",
	})
}

func TestBadBody(t *testing.T) {
	wantFaults(t, "heft: 1\nbodies:\n  - {name: a, shape: {sphere: 1}}\n  - {shape: {box: [1, 1, 1]}, %s}", map[string]string{
		"name: a":                 "another body",
		"name: floor":             "endless floor",
		"mass: -1":                "more than 0",
		"mass: 0":                 "more than 0",
		"mass: 1, density: 1":     "one or the other",
		"density: 1e300":          "density is",
		"scale: 1e-9":             `body "body-2"`,
		"restitution: 1.1":        "at most 1",
		"position: [0, 1e300, 0]": "too large",
		"rotation: [0, 0, 0, 0]":  "no rotation",
		"rotation: [0, 90, 0]":    "degrees",
		"rotation: {axis: [0, 0, 0], degrees: 1}": "no direction",
		"motion: fixed":                                           "dynamic, kinematic, static",
		"motion: static, spin: [1, 0, 0]":                         "make it kinematic",
		"motion: static, grab: {}":                                "cannot be grabbed",
		"ignores: [ghosts]":                                       "no body is in the layer",
		"passes_through: [b]":                                     `did you mean "a"`,
		"grab: {scale: [2, 1]}":                                   "wrong way round",
		"grab: {scale: [2, 3]}":                                   "starts at 1",
		"grab: {force: 10}":                                       "hold: physics",
		"grab: {use_points: only}":                                "has none",
		"grab: {points: [{to: [0, 0, 0]}]}":                       "needs a length",
		"grab: heavy":                                             "no profile named",
		"handle: {}":                                              "needs one of the keys",
		"handle: {slide: [0, 0, 0]}":                              "no direction",
		"handle: {slide: [1, 0, 0], turn: [1, 0, 0]}":             "moves in one way",
		"handle: {turn: [1, 0, 0], range: [0, 0]}":                "range is empty",
		"handle: {turn: [1, 0, 0], range: [9, 0]}":                "wrong way round",
		"handle: {turn: [1, 0, 0], range: [5, 9]}":                "take in 0",
		"handle: {turn: [1, 0, 0], range: [0, 9], detents: [10]}": "outside the range",
		"handle: {tilt: [[1, 0, 0], [2, 0, 0]]}":                  "30° apart",
		"name: c, handle: {turn: [1, 0, 0], parent: c}":           "loop",
		"handle: {turn: [1, 0, 0], parent: ghost}":                "no body named",
		"handle: {press: [1, 0, 0]}, grab: {}":                    "cannot be grabbed",
		"handle: {turn: [1, 0, 0]}, grab: {hold: physics}":        "cannot have a physical",
		"handel: {}":                                              `did you mean "handle"`,
	})
}

const scene = `heft: 1
duration: 1
bodies: [{name: ball, shape: {sphere: 1}}, {name: wall, motion: static, shape: {sphere: 1}}]
`

func TestBadJoint(t *testing.T) {
	wantFaults(t, scene+"joints:\n  - {%s}", map[string]string{
		"body: ball":                                               `needs the key "type"`,
		"type: fixed, body: bal":                                   `no body named "bal": did you mean "ball"`,
		"type: fixed, body: ball, to: ball":                        `joint "joint-1"`,
		"type: hinge, body: ball":                                  `needs the key "axis"`,
		"type: distance, body: ball":                               `needs the key "to_anchor"`,
		"type: drive, body: ball":                                  "max_force",
		"type: fixed, body: ball, limit: [0, 1]":                   "takes no limit",
		"type: fixed, body: ball, target: {}":                      "only for a drive",
		"type: slider, body: ball, axis: [1, 0, 0], limit: [1, 0]": "wrong way round",
	})
}

func TestBadPlayer(t *testing.T) {
	wantFaults(t, scene+"players:\n  - {%s}", map[string]string{
		"name: a":                                               `"log" or "keys"`,
		"log: absent.jsonl":                                     "absent.jsonl",
		"log: step.obj":                                         "step.obj",
		"log: toss.jsonl, keys: []":                             "one or the other",
		"log: toss.jsonl, axes: maya":                           "openxr",
		"log: toss.jsonl, euler: abc":                           "Euler angles",
		"log: toss.jsonl, grip_opens: 0.9":                      "less than grip_closes",
		"log: toss.jsonl, net: {latency: 100}":                  "in seconds",
		"log: toss.jsonl, net: {loss: 10}":                      "a fraction",
		"log: toss.jsonl, net: {lag: 0.1}":                      "lag",
		"log: toss.jsonl, net: 0.1":                             "a mapping such as",
		"log: toss.jsonl, script: [{t: 1, do: net}]":            "only for a player who has",
		"log: toss.jsonl, join: 2, script: [{t: 1, do: leave}]": "before joining",
		"keys: []":                         "at least one",
		"keys: [{t: 1}, {t: 1}]":           "times must rise",
		"keys: [{t: 0, right: {grip: 1}}]": `needs the key "position"`,
		"keys: [{t: 0, rihgt: {}}]":        `did you mean "right"`,
		"keys: [{t: 0, event: nap}]":       "one of recenter",
	})
}

func TestBadScript(t *testing.T) {
	wantFaults(t, scene+"script:\n  - {%s}", map[string]string{
		"do: remove, body: ball":       `needs the key "t"`,
		"t: 2, do: remove, body: ball": "the duration is 1",
		"t: 0, do: remove":             `either the key "body" or "joint"`,
		"t: 0, do: remove, body: ball}\n  - {t: 0, do: remove, body: ball": "removed already",
		"t: 0, do: dance":                                   "one of force",
		"t: 0, do: impulse, body: ball":                     `"impulse" or "angular_impulse"`,
		"t: 0, do: impulse, body: wall, impulse: [1, 0, 0]": "not dynamic",
		"t: 0, do: force, body: ball, force: [1, 0, 0]":     `needs the key "seconds"`,
		"t: 0, do: set, joint: hinge":                       "no joint named",
	})
}

func TestBadExpectation(t *testing.T) {
	wantFaults(t, scene+"expect:\n  - {%s}", map[string]string{
		"t: 1":                               `"event", "body", "joint" or "player"`,
		"evnt: impact":                       `did you mean "event"`,
		"body: ball":                         "expects nothing",
		"body: bal, speed: 0":                `did you mean "ball"`,
		"body: ball, t: 2, speed: 0":         "the duration is 1",
		"body: ball, held_by: [a/left]":      "no hand named",
		"event: object_throw":                `did you mean "object_thrown"`,
		"event: object_thrown, forced: true": "unknown key",
		"event: object_thrown, count: -1":    "at least 0",
		"event: object_thrown, player: a":    "no player named",
		"event: object_thrown, body: bal":    `did you mean "ball"`,
		"event: grip_ended, reason: tired":   "one of released",
		"event: impact, count: 0":            "contacts: true",
	})
}

func TestMangledScenarioRunsOrNamesItsLine(t *testing.T) {
	token := regexp.MustCompile(`[\w.-]+|\[[^\[\]]*\]|\{[^{}]*\}|[:,\n]`)
	strays := append(strings.Fields(`~ [] {} 0 -1 1e308 1e-308 .inf x ball floor true [[1]] {a:1} *can &a << ? | > " ! - : [0,0,0]`), "", "\n", "\t")
	placed := regexp.MustCompile(`^[\w/.-]+:\d+`)
	dice, tries := rand.New(rand.NewPCG(1, 2)), 150
	if testing.Short() || !testkit.IsFull() {
		tries = 15
	}
	for _, path := range check(filepath.Glob("*/*.yaml"))(t) {
		text := string(check(os.ReadFile(path))(t))
		spans := append(token.FindAllStringIndex(text, -1), regexp.MustCompile(`[\w.-]+`).FindAllStringIndex(text, -1)...)
		for range tries {
			span := spans[dice.IntN(len(spans))]
			mangled := text[:span[0]] + strays[dice.IntN(len(strays))] + text[span[1]:]
			if err := fault(mangled, path); err != nil && !placed.MatchString(err.Error()) {
				t.Errorf("%v, for\n%s", err, mangled)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	paths, _ := filepath.Glob("*/*.yaml")
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		f.Add(string(text))
	}
	f.Fuzz(func(t *testing.T, text string) {
		// In an empty folder, with no way out of it, so that no real file is read.
		text = strings.NewReplacer("/", "_", `\`, "_").Replace(text)
		if err := fault(text, "absent/s.yaml"); err != nil && !strings.HasPrefix(err.Error(), "absent/s.yaml:") {
			t.Errorf("the error has no place: %v", err)
		}
	})
}
