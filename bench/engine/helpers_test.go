package engine

import (
	"flag"
	"runtime"
	"testing"
	"time"

	"github.com/heftsim/heft/bench/internal/usage"
	"github.com/heftsim/heft/bench/scenes"
	"github.com/heftsim/heft/physics"
)

var (
	seed     = flag.Uint64("seed", 1, "the seed of the scenes")
	portable = flag.Bool("portable", false, "turn the assembly kernels off")
)

func check(b *testing.B, err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func settingsOf(scene scenes.Scene) physics.Settings {
	settings := scene.Settings()
	settings.Portable = *portable
	return settings
}

// start returns a run that has taken the scene's warm-up steps.
func start(b *testing.B, scene scenes.Scene, settings physics.Settings) *scenes.Run {
	b.Helper()
	run, err := scene.Start(settings)
	check(b, err)
	play(b, run, scene.WarmUp)
	return run
}

func play(b *testing.B, run *scenes.Run, steps int) {
	b.Helper()
	for range steps {
		if err := run.Step(); err != nil {
			b.Fatal(err)
		}
	}
}

// least keeps the least CPU time of a piece of work over a benchmark's iterations.
type least struct{ time.Duration }

// time collects earlier garbage first, so that the work pays only for its own.
func (l *least) time(b *testing.B, work func() error) {
	b.Helper()
	runtime.GC()
	spent, err := usage.CPUOf(work)
	check(b, err)
	if l.Duration == 0 || spent < l.Duration {
		l.Duration = spent
	}
}

func (l *least) ms() float64 { return 1000 * l.Seconds() }

// report adds a figure to the benchmark's line, and takes the wall time of an iteration off it.
func report(b *testing.B, value float64, unit string) {
	b.Helper()
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(value, unit)
}
