package mechanic_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
)

func TestAReportAlwaysHasAFiniteTime(t *testing.T) {
	sim, err := heft.New(heft.DefaultSettings())
	if err != nil {
		t.Fatal(err)
	}
	for _, time := range []float64{math.NaN(), math.Inf(1), math.Inf(-1)} {
		start := sim.Time()
		sim.Tools().Report(event.Event{Time: time, Type: "game.scored"})
		sim.Step()
		if events := sim.Events(); len(events) != 1 || events[0].Time != start {
			t.Errorf("a report at %v gave %+v, and the step began at %v", time, events, start)
		}
	}
}
