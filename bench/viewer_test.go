package bench

import (
	"errors"
	"fmt"
	"image"
	"io"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"testing"
	"time"

	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/internal/output"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/viewer"
	"github.com/heftsim/heft/viewer/panels"
	"github.com/heftsim/heft/viewer/session"
	"github.com/heftsim/heft/viewer/viewtest"
	"github.com/heftsim/heft/xrinput"
)

func openViewer(b *testing.B, request viewer.Request) *session.Session {
	b.Helper()
	request.Screenshot = "unused.png" // so that all of it is simulated
	s := viewtest.Must(session.Open(b.Context(), request))(b)
	b.Cleanup(s.Close)
	return s
}

// BenchmarkViewerFrame times what the viewer does for a frame before it calls the
// graphics driver, at 60 frames a second: the steps that fall in it, the reading and
// blending of poses, the scene's list and the panels' layout. The bodies tumble
// freely, so that a step is cheap; BenchmarkScene has steps with contacts.
func BenchmarkViewerFrame(b *testing.B) {
	text := "heft: 1\nduration: 10\ngravity: [0, 0, 0]\nbodies:\n"
	shapes := []string{"box: [0.2, 0.2, 0.2]", "sphere: 0.1", "capsule: [0.05, 0.2]", "cylinder: [0.1, 0.2]"}
	for i := range 1000 {
		text += fmt.Sprintf("  - {shape: {%s}, position: [%d, %d, %d], velocity: [0.1, 0, 0], spin: [1, 2, 0]}\n", shapes[i%4], i%10, 1+i/10%10, i/100)
	}
	s := openViewer(b, viewtest.Request(viewtest.Write(b, "swarm.yaml", text)))
	p, now, batches := panels.New(s), time.Unix(1, 0), 0
	s.Playing, s.Looping = true, true
	for _, speed := range []float64{1, viewer.SlowestSpeed} { // at the slowest, few frames have a step
		b.Run(fmt.Sprint("speed-", speed), func(b *testing.B) {
			s.Speed = speed
			for b.Loop() {
				now = now.Add(time.Second / 60)
				s.Update(now)
				list, _ := p.Frame(image.Pt(1920, 1080), 1)
				batches = len(list.Opaque.Batches)
			}
			b.ReportMetric(float64(batches), "batches")
		})
	}
}

// longLog writes the synthetic sample over and over, at 90 frames a second, and asks for it in the scene practice.
func longLog(b *testing.B, length time.Duration) viewer.Request {
	b.Helper()
	path := filepath.Join(b.TempDir(), "long.jsonl")
	err := output.Replace(path, func(out io.Writer) error {
		log, sample := xrinput.NewWriter(out, arm.SampleDevice), arm.Sample()
		for n := 0; float64(n) < 90*length.Seconds(); n++ {
			frame, err := sample.Next()
			if errors.Is(err, io.EOF) {
				sample = arm.Sample()
				continue
			}
			frame.Time = float64(n) / 90
			if err := log.Write(&frame); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		b.Fatal(err)
	}
	scene := viewtest.Must(scenarios.Builtin("practice"))(b).WithLogs(scenarios.Log{
		Player: "a", Open: func(o xrinput.Options) (*xrinput.Reader, error) { return xrinput.Open(path, o) },
	})
	return viewer.Request{Paused: true, Load: func([]string) (*scenarios.Scenario, error) { return scene, nil }}
}

// BenchmarkViewerSeek goes to seeded random times in a 10-minute log.
func BenchmarkViewerSeek(b *testing.B) {
	s, dice := openViewer(b, longLog(b, 10*time.Minute)), rand.New(rand.NewPCG(1, 1))
	var times []time.Duration
	for b.Loop() {
		start := time.Now()
		s.Seek(dice.Float64() * s.Run.Duration())
		s.Sync()
		times = append(times, time.Since(start))
	}
	if s.Problem != "" {
		b.Fatal(s.Problem)
	}
	b.ReportMetric(slices.Max(times).Seconds()*1e3, "worst-ms")
}

// BenchmarkViewerHour opens an hour's log, and reports the heap that the viewer then keeps.
func BenchmarkViewerHour(b *testing.B) {
	request := longLog(b, time.Hour)
	heap := func() float64 {
		debug.FreeOSMemory()
		var stats runtime.MemStats
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / (1 << 20)
	}
	kept := 0.0
	for b.Loop() {
		before := heap()
		panels.New(openViewer(b, request)).Frame(image.Pt(1920, 1080), 1)
		kept = heap() - before
	}
	b.ReportMetric(kept, "MiB")
}
