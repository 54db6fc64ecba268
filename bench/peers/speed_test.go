package main

import (
	"io"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

func raceOf(pattern string, rounds int, engines ...engine) comparison {
	return comparison{engines: engines, rounds: rounds, seed: 1, filter: regexp.MustCompile(pattern), progress: io.Discard}
}

func TestEnginesTakeTurnsAndTheirLeastTimesAreCompared(t *testing.T) {
	order := ""
	// taking leaves the bodies where they were, and reports two steps in each run.
	taking := func(title string, ms ...int) engine {
		return engine{title, func(t trial) (outcome, error) {
			order += title
			o := outcome{frames: make([][]state, 1), steps: []time.Duration{time.Duration(ms[0] * 1e6), time.Duration(ms[1] * 1e6)}}
			ms = ms[2:]
			for _, def := range t.Bodies {
				o.frames[0] = append(o.frames[0], state{Pose: geom.Pose{Position: def.Position, Rotation: def.Rotation}})
			}
			return o, nil
		}}
	}
	r := raceOf("^room|net-S", 2,
		taking("a", 1, 9, 3, 1, 4, 4, 4, 4),
		taking("b", 8, 8, 9, 9, 9, 9, 9, 9),
		taking("c", 9, 9, 9, 9, 1, 1, 1, 1))
	tables, err := r.sceneTables()
	if err != nil {
		t.Fatal(err)
	}
	if order != "abcbcaabcbca" {
		t.Errorf("they ran in the order %s", order)
	}
	const want = `| CPU ms a step | a | b | c | a ÷ the best peer |
|---|--:|--:|--:|--:|
| room | 2.00 | 8.00 | 9.00 | 0.250 |
| net-S | 4.00 | 9.00 | 1.00 | 4.00 |
| geometric mean of 2 |  |  |  | 1.00 |
| CPU ms of the worst step | a | b | c | a ÷ the best peer |
|---|--:|--:|--:|--:|
| room | 1.00 | 8.00 | 9.00 | 0.125 |
| net-S | 4.00 | 9.00 | 1.00 | 4.00 |
| geometric mean of 2 |  |  |  | 0.707 |
`
	if got := tables[0].String() + tables[1].String(); got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestAFigureThatNoPeerHasGetsNoRatio(t *testing.T) {
	outcomes := [][]outcome{{{figures: map[string]float64{"save": 3}}, {figures: map[string]float64{"save": 2}}}, {{}, {}}}
	got := raceOf("", 2, heft, ghost).tableWithRatios("", []row{leastFigure("save", outcomes, "save", 10)})
	if want := "save 20.0 – –"; strings.Join(got[1], " ") != want {
		t.Errorf("got %q, want %q", got[1], want)
	}
}

func TestHeftReportsEveryFigure(t *testing.T) {
	trial := trackedTrial(0.1, weightless, newBody(physics.Sphere{Radius: 1}, physics.Dynamic, origin))
	trial.rollback = true
	trial.queries = []scenes.Query{{Start: geom.V(-5, 1.05, 0), Direction: geom.V(1, 0, 0)}}
	o, err := heft.run(trial)
	if err != nil || len(o.steps) != 9 {
		t.Fatalf("got %d steps and %v", len(o.steps), err)
	}
	for _, name := range strings.Fields("add remove save restore ray sphere-cast overlap") {
		if _, ok := o.figures[name]; !ok {
			t.Errorf("%s is missing", name)
		}
	}
	if f := o.figures; f["ray-found"] != 0 || f["sphere-cast-found"] != 1 || f["overlap-found"] != 1 {
		t.Errorf("the figures are %v", f)
	}
}

func TestWrongNamesAreRefused(t *testing.T) {
	wantError(t, raceOf("haep", 1, heft).report(io.Discard), `"haep" matches no scene`)
	_, err := choosePeers("jolt,havok")
	wantError(t, err, `no peer called "havok"`)
}
