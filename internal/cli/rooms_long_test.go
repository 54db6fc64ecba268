package cli_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/cli"
	"github.com/heftsim/heft/internal/testkit"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// fidgeting records a synthetic room in which 16 players each take and drop a ball of their own, every other step.
func fidgeting(t *testing.T, steps int) string {
	t.Helper()
	const players = 16
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	text := "heft: 1\ngravity: [0, 0, 0]\nbodies:\n"
	for i := range players {
		text += fmt.Sprintf("  - {shape: {sphere: 0.05}, position: [%d, 1, 0], grab: {}}\n", 2*i)
	}
	scene, err := scenarios.Parse(strings.NewReader(text), "balls")
	check(err)
	room, err := scene.Room(scenarios.Options{})
	check(err)
	var file bytes.Buffer
	recorder, err := journal.Record(&file, room, journal.Label{})
	check(err)
	inputs := make([]replica.Input, players)
	for i := range inputs {
		inputs[i].Kind = replica.Frame
		inputs[i].Player, err = recorder.Apply(&replica.Input{Kind: replica.Join, Name: fmt.Sprint("p", i)})
		check(err)
		inputs[i].Frame.Hands[xrinput.Right].Device = xrinput.TrackedAt(geom.At(geom.V(float64(2*i), 1, 0)))
	}
	for step := range steps {
		for i := range inputs {
			inputs[i].Frame.Time = float64(step+1) / 90
			inputs[i].Frame.Hands[xrinput.Right].Grip = float64(step % 2)
			_, err = recorder.Apply(&inputs[i])
			check(err)
		}
		check(recorder.Step())
	}
	check(recorder.Close())
	return file.String()
}

// heapWatch is an output that measures the live heap at the first write of each few megabytes.
type heapWatch struct {
	written, next int
	peak          uint64
}

func (w *heapWatch) Write(text []byte) (int, error) {
	if w.written += len(text); w.written > w.next {
		w.next += 4 << 20
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		w.peak = max(w.peak, stats.HeapAlloc)
	}
	return len(text), nil
}

func TestALongRecordingReplaysInFlatMemory(t *testing.T) {
	testkit.SkipUnlessFull(t, "it replays a hundred thousand events several times")
	if testing.Short() {
		t.Skip("it is too slow under the race detector")
	}
	inFolder(t, map[string]string{"long.room": fidgeting(t, 4000)})
	t.Setenv("TMPDIR", ".")
	var before heapWatch
	fmt.Fprintln(&before)
	for _, args := range []string{"replay long.room --trace -", "replay long.room --json", "run long.room --trace -", "run long.room --json"} {
		var out heapWatch
		if code := cli.Main(t.Context(), strings.Fields(args), &out, os.Stderr); code != 0 {
			t.Fatalf("%s exits with %d", args, code)
		}
		if grown := (int64(out.peak) - int64(before.peak)) >> 20; grown > 32 {
			t.Errorf("%s takes %d MiB", args, grown)
		}
	}
	if files, _ := os.ReadDir("."); len(files) != 1 {
		t.Errorf("%v are left", files)
	}

	contains(t, heft(t, 0, "replay", "long.room").out, "Part 2, from", ": 32000 holds, 0 throws.", "The replay did what the room did")
	room, err := scenarios.Load("long.room")
	if err != nil {
		t.Fatal(err)
	}
	result, _ := room.Run(t.Context(), scenarios.Options{}) // without one, the comparison fails
	kept, _ := json.Marshal(result)
	if streamed := heft(t, 0, "replay", "long.room", "--json").out; streamed != string(kept)+"\n" {
		t.Errorf("the JSON has %d bytes, and is not that of a run that keeps its events, with %d", len(streamed), len(kept))
	}
}
