package bench

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/recorder"
	"github.com/heftsim/heft/internal/recorder/browsertest"
	"github.com/heftsim/heft/scenarios"
)

// BenchmarkRecorderPage times the page of `heft record` in Chromium, for 600 frames of an emulated headset: its
// frame callback, and its handling of the messages since the last. That includes the emulator's own answers, and
// issuing WebGL's commands, but not the drawing: each call is cut to one triangle.
// All 64 bodies tumble, so that each is in every message.
func BenchmarkRecorderPage(b *testing.B) {
	const bodies, frames = 64, 600
	browsertest.Need(b)
	text := "heft: 1\ngravity: [0, 0, 0]\nbodies:\n"
	shapes := []string{"box: [0.2, 0.2, 0.2]", "sphere: 0.1", "capsule: [0.05, 0.2]", "cylinder: [0.1, 0.2]"}
	for i := range bodies {
		text += fmt.Sprintf("  - {shape: {%s}, position: [%d, %d, %d], velocity: [0, 0.01, 0], spin: [1, 2, 0]}\n", shapes[i%4], i%4-2, 1+i/4%4, -2-i/16)
	}
	server, err := recorder.New(recorder.Config{
		Output: filepath.Join(b.TempDir(), "log.jsonl"), Listen: ":0", Out: io.Discard, Errs: io.Discard,
		Load: func() (scene recorder.Scene, err error) {
			scene.Scenario, err = scenarios.Parse(strings.NewReader(text), "swarm.yaml")
			return scene, err
		},
	})
	if err != nil {
		b.Fatal(err)
	}
	ctx, stop := context.WithCancel(b.Context())
	ended := make(chan error)
	go func() {
		_, err := server.Run(ctx)
		ended <- err
	}()
	defer func() {
		if stop(); <-ended != nil {
			b.Error("the recording failed")
		}
	}()

	var costs []float64
	var threadSeconds float64
	for b.Loop() {
		var page struct {
			Costs         []float64
			Drawn         int
			ThreadSeconds float64
		}
		if browsertest.Run(b, "cost.js", &page, "http://"+server.Addr().String(), fmt.Sprint(frames)); page.Drawn < bodies {
			b.Fatalf("the page draws only %d things", page.Drawn)
		}
		costs, threadSeconds = append(costs, page.Costs...), threadSeconds+page.ThreadSeconds
	}
	total := 0.0
	for _, cost := range costs {
		total += cost
	}
	slices.Sort(costs)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(total/float64(len(costs)), "ms/frame")
	b.ReportMetric(costs[len(costs)/2], "median-ms")
	b.ReportMetric(costs[len(costs)*99/100], "p99-ms")
	// All the processor time of the page's thread, the browser's and the test's share included. A busy machine hardly changes it.
	b.ReportMetric(1000*threadSeconds/float64(len(costs)), "thread-ms/frame")
}
