package scenarios_test

import (
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/heftsim/heft/scenarios"
)

func TestACrowdIsRefusedCheaplyByName(t *testing.T) {
	const start, box = "heft: 1\nbodies:\n", "{shape: {box: [0.2, 0.2, 0.2]}"
	compound := "shape: {compound: [" + strings.Repeat(box+"}, ", 4000) + "]}}\n"
	for name, c := range map[string]struct {
		text  string
		words []string
	}{
		"boxes without a position": {
			start + strings.Repeat("- "+box+"}\n", 2000),
			[]string{"s.yaml:2002:", `"body-2000" meets "body-1999"`, `Set aside: "body-129", "body-130", "body-131" and 1869 more`},
		},
		"two compounds": {
			start + "- {name: left, " + compound + "- {name: right, " + compound,
			[]string{"s.yaml:4:", `"right" meets "left"`},
		},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		s := check(scenarios.Parse(strings.NewReader(c.text), "s.yaml"))(t)
		_, err := s.Run(t.Context(), scenarios.Options{})
		runtime.ReadMemStats(&after)
		for _, words := range append(c.words, "too many shapes overlap") {
			if err == nil || !strings.Contains(err.Error(), words) {
				t.Errorf("%s: got %v; want %s", name, err, words)
			}
		}
		if mebibytes := (after.TotalAlloc - before.TotalAlloc) >> 20; mebibytes > 256 && !testing.Short() {
			t.Errorf("%s: %d MiB were allocated", name, mebibytes)
		}
	}
}

func TestManyEventsAreNotCopiedAgainAndAgain(t *testing.T) {
	// Each ball passes through each sensor, one sensor in a step.
	text := "gravity: [0, 0, 0]\nfloor: false\nduration: 3\nbodies:\n"
	text += strings.Repeat("- {motion: kinematic, shape: {sphere: 0.01}, velocity: [9, 0, 0]}\n", 100)
	for i := range 250 {
		text += fmt.Sprintf("- {motion: static, sensor: true, shape: {sphere: 0.02}, position: [%g, 0, 0]}\n", float64(i+1)/10)
	}
	s := parse(t, text)
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	result := run(t, s)
	runtime.ReadMemStats(&after)
	size := float64(len(result.Events)) * float64(reflect.TypeFor[scenarios.Event]().Size())
	if times := float64(after.TotalAlloc-before.TotalAlloc) / size; len(result.Events) != 50_000 || times > 5 && !testing.Short() {
		t.Errorf("%d events, for which %.1f times their size was allocated", len(result.Events), times)
	}
}
