package lab_test

import (
	"io"
	"math"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/internal/lab"
	"github.com/heftsim/heft/internal/lab/trials"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

const (
	gravity = 9.81
	radius  = 0.04 // of the ball in practice
)

// Most tests toss from here, and so fast.
var (
	from     = geom.V(0.2, 1.5, 0)
	velocity = geom.V(0.5, 3, -5)
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// studyOf returns a study in which every path opens one log. The scene and the table may be "".
func studyOf(log, scene, table string) *lab.Study {
	s := &lab.Study{Scene: must(scenarios.Builtin("practice")), Open: func(path string, options xrinput.Options) (*xrinput.Reader, error) {
		return xrinput.NewReader(strings.NewReader(log), path, options)
	}}
	if scene != "" {
		s.Scene = must(scenarios.Parse(strings.NewReader(scene), "scene.yaml"))
	}
	if table != "" {
		s.Trials = must(trials.Read(strings.NewReader(table), "trials.csv"))
	}
	return s
}

// run measures the log a.jsonl, by heft unless others are named.
func run(t *testing.T, s *lab.Study, estimators ...grip.Estimator) lab.Measured {
	t.Helper()
	if len(estimators) == 0 {
		estimators = []grip.Estimator{grip.Heft}
	}
	log := must(s.Run(t.Context(), []string{"a.jsonl"}, estimators, io.Discard)).Logs[0]
	if log.Err != nil {
		t.Fatal(log.Err)
	}
	return log
}

// after returns where a toss is after some seconds without drag.
func after(velocity geom.Vec3, seconds float64) geom.Vec3 {
	return from.AddScaled(velocity, seconds).Sub(geom.V(0, gravity*seconds*seconds/2, 0))
}

// landing returns where it meets the floor.
func landing(velocity geom.Vec3) geom.Vec3 {
	return after(velocity, (velocity.Y+math.Sqrt(velocity.Y*velocity.Y+2*gravity*(from.Y-radius)))/gravity)
}

func near(t *testing.T, what string, got, want geom.Vec3, within float64) {
	t.Helper()
	if !(got.Dist(want) <= within) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// later returns frames that start after some seconds.
func later(frames []xrinput.Frame, seconds float64) []xrinput.Frame {
	for i := range frames {
		frames[i].Time += seconds
	}
	return frames
}
