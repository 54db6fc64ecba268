package scenarios_test

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/scenarios"
)

func check[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func parse(t *testing.T, text string) *scenarios.Scenario {
	t.Helper()
	return check(scenarios.Parse(strings.NewReader("heft: 1\n"+text), "testdata/s.yaml"))(t)
}

func run(t *testing.T, s *scenarios.Scenario) *scenarios.Result {
	t.Helper()
	return check(s.Run(t.Context(), scenarios.Options{}))(t)
}

func eventsOf(result *scenarios.Result, kind event.Type) []scenarios.Event {
	return slices.DeleteFunc(slices.Clone(result.Events), func(e scenarios.Event) bool { return e.Type != kind })
}

func meetsExpectations(t *testing.T, result *scenarios.Result) {
	t.Helper()
	if len(result.Checks) == 0 {
		t.Error("it expects nothing")
	}
	for _, c := range result.Checks {
		if !c.Passed {
			t.Errorf("%s:%d: %s", c.File, c.Line, c.Message)
		}
	}
}

func TestEveryScenarioMeetsItsExpectationsWithAnyWorkers(t *testing.T) {
	for _, name := range append(scenarios.Builtins(), check(filepath.Glob("testdata/*.yaml"))(t)...) {
		t.Run(name, func(t *testing.T) {
			s := check(scenarios.Load(name))(t)
			result := run(t, s)
			if name != "practice" {
				meetsExpectations(t, result)
			}
			if again := check(s.Run(t.Context(), scenarios.Options{Workers: 2}))(t); !reflect.DeepEqual(result, again) {
				t.Errorf("a second run differs: hashes %s and %s", result.Hash, again.Hash)
			}
		})
	}
}

func TestEveryCaseOfPhysicsAndHandsMeetsItsExpectations(t *testing.T) {
	files := check(filepath.Glob("testdata/*/*.yaml"))(t)
	if len(files) == 0 {
		t.Fatal("there are no cases")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			meetsExpectations(t, run(t, check(scenarios.Load(file))(t)))
		})
	}
}

func TestTheManualsExampleHolds(t *testing.T) {
	_, rest, _ := strings.Cut(string(check(os.ReadFile("../docs/scenarios.md"))(t)), "```yaml\nheft: 1\n")
	example, _, _ := strings.Cut(rest, "```")
	if result := run(t, parse(t, example)); len(result.Checks) == 0 || !result.Passed() {
		t.Errorf("got %+v", result.Checks)
	}
}

const (
	ball   = "bodies: [{name: ball, kind: toy, shape: {sphere: 0.1}, position: [0, 0.1, 0], grab: {}}]\n"
	drift  = "bodies: [{name: ball, motion: kinematic, shape: {sphere: 0.1}, velocity: [1, 0, 0]}]\n"
	thrown = ball + `players:
  - name: a
    keys: [{t: 0, right: {position: [0, 0.1, 0], grip: 1}}, {t: 1, right: {position: [0, 1.1, 0], grip: 0}}]
`
)

func TestWhenARunEnds(t *testing.T) {
	const idle = "keys: [{t: 0, head: {position: [0, 1.6, 0]}}, {t: 2}]"
	for text, steps := range map[string]uint64{
		"":                                   1,
		"duration: 0":                        0,
		"duration: 1.004":                    90,
		"duration: 1.006":                    91,
		"duration: 2\nrate: 72":              144,
		drift:                                900,
		ball + "sleep: false":                900,
		"players: [{" + idle + "}]":          180,
		drift + "players: [{" + idle + "}]":  1080,
		"players: [{join: 1, " + idle + "}]": 270,
		"players: [{script: [{t: 1, do: leave}], " + idle + "}]": 91,
		ball + "expect: [{body: ball, t: 12, speed: 0}]":         1080,
		ball + "script: [{t: 3, do: remove, body: ball}]":        271,
	} {
		if got := run(t, parse(t, text)).Steps; got != steps {
			t.Errorf("%q takes %d steps, want %d", text, got, steps)
		}
	}
}

func TestFailedExpectationSaysWhatWasFound(t *testing.T) {
	for expectation, message := range map[string]string{
		"{body: ball, t: 0, position: [0, 1, 0]}":                     "position is [0.0000, 0.1000, 0.0000], which is 0.9 from [0, 1, 0], not within 0.01",
		"{body: ball, t: 0.5, held_by: a/left}":                       `held_by is ["a/right"], not ["a/left"]`,
		"{body: ball, t: 0.5, asleep: true, speed: [2, 3]}":           "speed is 1, not from 2 to 3; asleep is false",
		"{body: ball, t: 0, rotation: {axis: [1, 0, 0], degrees: 2}}": "rotation is [0.0000, 0.0000, 0.0000, 1.0000], which is 2° off, not within 0.5°",
		"{body: ball, present: false}":                                "it is still there",
		"{event: object_dropped}":                                     "expected at least 1, found 0",
		"{event: object_thrown, body: toy, count: 0}":                 "expected 0, found 1",
		"{event: object_thrown, count: [2, 3]}":                       "expected 2 to 3, found 1",
		"{event: object_thrown, hand: left}":                          `in the nearest, at 1 s, hand is "right", not "left"`,
		"{event: object_thrown, before: 0.5}":                         "t is not before 0.5",
		"{event: object_thrown, after: 1.5}":                          "t is not after 1.5",
		"{event: object_landed, other: ball}":                         `other is "floor", not "ball"`,
		"{event: grip_ended, reason: cancelled}":                      `reason is "released"`,
	} {
		result := run(t, parse(t, thrown+"expect:\n  - "+expectation))
		if c := result.Checks[0]; result.Passed() || c.Line != 7 || !strings.Contains(c.Message, message) {
			t.Errorf("%s gives %+v, want %q", expectation, c, message)
		}
	}
}

func TestTraceHasEveryStepAndEndsAsTheResult(t *testing.T) {
	var trace bytes.Buffer
	result := check(parse(t, thrown).Run(t.Context(), scenarios.Options{Trace: &trace}))(t)
	var line struct {
		T      float64
		Bodies map[string]scenarios.Body
	}
	steps := uint64(0)
	for text := range bytes.Lines(trace.Bytes()) {
		steps++
		if err := json.Unmarshal(text, &line); err != nil || line.T != float64(steps)/90 {
			t.Fatalf("line %d is %s: %v", steps, text, err)
		}
	}
	if steps != result.Steps || !reflect.DeepEqual(line.Bodies, result.Bodies) {
		t.Errorf("%d lines end with %+v; the result has %d steps and %+v", steps, line.Bodies, result.Steps, result.Bodies)
	}
}

func TestKeysGiveTheSameEventsAtAnyRate(t *testing.T) {
	want := eventsOf(run(t, parse(t, thrown)), event.ObjectThrown)
	for _, rate := range []int{17, 500} {
		got := eventsOf(run(t, parse(t, fmt.Sprintf("%srate: %d", thrown, rate))), event.ObjectThrown)
		if len(got) != 1 || !reflect.DeepEqual(got, want) || math.Abs(*got[0].Speed-1) > 1e-9 {
			t.Errorf("at %d steps a second the throws are %+v, want %+v", rate, got, want)
		}
	}
}

func TestPracticeKeepsTheNewestBallsAndWhatIsHeld(t *testing.T) {
	keys := "      - {t: 0, left: {position: [-1, 1, 0], grip: 1}, right: {position: [0, 1, 0]}}\n"
	for i := 1; i <= 80; i++ {
		keys += fmt.Sprintf("      - {t: %v, right: {grip: %d}}\n", float64(i)/10, i%2)
	}
	result := run(t, parse(t, "duration: 8\nsupply: {shape: {sphere: 0.04}}\nplayers:\n  - keys:\n"+keys))
	for number := 1; number <= 41; number++ {
		if _, kept := result.Bodies[fmt.Sprint("ball-", number)]; kept != (number == 1 || number > 10) {
			t.Errorf("ball-%d is kept: %v", number, kept)
		}
	}
	if drops := len(eventsOf(result, event.ObjectDropped)); drops != 40 {
		t.Errorf("%d drops, want 40", drops)
	}
}

func TestCancelledRunStops(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := parse(t, "duration: 300000").Run(ctx, scenarios.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
