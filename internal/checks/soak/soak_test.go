package soak

import (
	"flag"
	"maps"
	"runtime"
	"slices"
	"testing"

	"github.com/heftsim/heft/event"
)

var (
	hours = flag.Float64("hours", 0.2, "simulated hours of play")
	seed  = flag.Uint64("seed", 1, "settles all that happens")
)

func liveHeap() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestRandomPlayKeepsTheRulesInFlatMemory(t *testing.T) {
	const samples, slack = 24, 128 << 10
	const perPlayer = 2 << 20 // the buffers at both ends of a bad link come to 1.4 MiB in seven hours
	steps := int(*hours * 3600 * rate)
	if testing.Short() {
		steps /= 12
	}
	y := newYard(t, *seed)
	heap := make([]int, 0, samples)
	for range samples {
		for range steps / samples {
			y.step()
		}
		// Each client has a Sim of its own, so only the empty room's heaps can be compared closely.
		players, inPlay := len(y.players), liveHeap()
		y.empty()
		empty := liveHeap()
		t.Logf("%5.2f h: %d KiB live with %d players, %d KiB without; %d bodies", y.sim.Time()/3600, inPlay>>10, players, empty>>10, len(y.bodies))
		if heap = append(heap, empty); inPlay > empty+players*perPlayer {
			t.Error("the players take too much memory")
		}
	}
	for _, what := range slices.Sorted(maps.Keys(y.tally)) {
		t.Logf("%8d %s", y.tally[what], what)
	}
	if testing.Short() {
		return
	}

	if early, late := slices.Max(heap[:samples/2]), slices.Max(heap[samples/2:]); late > early+slack {
		t.Errorf("the heap has grown from %d to %d KiB", early>>10, late>>10)
	}
	for _, what := range []event.Type{
		event.ObjectThrown, event.Shot, event.Docked, event.Struck, event.Embedded, event.Destroyed, event.HandleChanged,
		event.PropInteracted, event.SensorEnter, "joins behind a link", "twins compared",
	} {
		if y.tally[string(what)] == 0 {
			t.Errorf("the play had no %s", what)
		}
	}
}
