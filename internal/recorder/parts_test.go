package recorder

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

func newTestIntake(t *testing.T, output string) *intake {
	t.Helper()
	scenario, err := scenarios.Builtin("practice")
	if err != nil {
		t.Fatal(err)
	}
	in := newIntake(output, Scene{Scenario: scenario}, newDisplay(), &terminal{out: io.Discard, errs: io.Discard})
	t.Cleanup(func() { _, _ = in.close() })
	return in
}

func TestStatusCountsDroppedAndLostFrames(t *testing.T) {
	for _, nominal := range []float64{0, 80} {
		in, now := newTestIntake(t, filepath.Join(t.TempDir(), "log.jsonl")), time.Unix(1, 0)
		number := int64(0)
		for tick := range 400 {
			s := sample{rate: nominal, Frame: xrinput.Frame{Time: float64(tick) / 80}}
			switch {
			case tick == 50, tick == 51, tick == 90, tick > 100 && tick < 150: // skipped, and then hidden
				continue
			case tick == 100:
				s.Event = xrinput.FocusLost
			case tick == 150:
				s.Event = xrinput.FocusGained
			}
			number++
			if s.number = number; tick >= 200 && tick < 204 {
				continue
			}
			if err := in.add(&hello{Page: "a"}, &s, now); err != nil {
				t.Fatal(err)
			}
		}
		if got := in.status(true, now); got != "recording at 80 Hz; 344 frames, 7 dropped, 4 of them lost in an outage" {
			t.Errorf("at a nominal %v Hz: %s", nominal, got)
		}
		if got := in.status(true, now.Add(busyTime)); !strings.HasPrefix(got, "paused") {
			t.Errorf("without frames: %s", got)
		}
	}
}

func TestLogThatCannotBeWrittenEndsTheRecording(t *testing.T) {
	in := newTestIntake(t, filepath.Join(t.TempDir(), "removed", "log.jsonl"))
	err := in.add(&hello{Page: "a"}, &sample{number: 1}, time.Unix(1, 0))
	if err == nil || !errors.Is(in.sync(), err) || in.saved("a") != 0 {
		t.Errorf("adding gives %v, syncing %v, and %d frames are confirmed", err, in.sync(), in.saved("a"))
	}
}

func TestOwnLogIsNoReasonToReload(t *testing.T) {
	t.Chdir(t.TempDir())
	r := &Recorder{watch: watch{}, config: Config{Output: "./log.jsonl", Load: func() (scene Scene, err error) {
		scene.Scenario, err = scenarios.Parse(strings.NewReader("heft: 1\nplayers: [{log: log.jsonl}]"), "test.yaml")
		scene.Files = []string{"profile.json"}
		return scene, err
	}}}
	if _, err := r.load(); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"log.jsonl", "profile.json"} {
		if err := os.WriteFile(file, []byte("{}"), 0o666); err != nil {
			t.Fatal(err)
		}
		if atOnce, later := r.watch.hasChanged(), r.watch.hasChanged(); atOnce || later != (file == "profile.json") {
			t.Errorf("%s is seen at once: %v, and later: %v", file, atOnce, later)
		}
	}
}

func TestBusyPageKeepsItsSlot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var s slot
		first := newOccupant("a", func() { t.Error("it was cut off") })
		if err := s.acquire(first, false); err != nil {
			t.Fatal(err)
		}
		if err := s.acquire(newOccupant("b", nil), true); !errors.Is(err, errBusy) || s.present() != first {
			t.Errorf("a second page gets %v", err)
		}
		time.AfterFunc(busyTime/2, func() { s.release(first) })
		if err := s.acquire(newOccupant("c", nil), true); err != nil {
			t.Errorf("a page that comes as the first goes gets %v", err)
		}
	})
}
