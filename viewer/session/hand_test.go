package session

import (
	"math"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/viewer/viewtest"
	"github.com/heftsim/heft/xrinput"
)

const shelf = `heft: 1
bodies:
  - {name: shelf, motion: static, shape: {box: [3, 1, 0.5]}, position: [0, 0.5, 0]}
  - {name: crate, shape: {box: [0.2, 0.2, 0.2]}, position: [0, 1.1, 0], grab: {}}
  - {name: rock, shape: {box: [0.2, 0.2, 0.2]}, position: [1, 1.1, 0]}
`

// fling takes the crate, and lets go of it while the pointer goes up and right at 500 pixels a second.
func (r *rig) fling() (metresPerSecond float64) {
	x, y := r.pointAt("crate")
	r.Press(LeftButton, false)
	r.pass(0.1)
	for range 20 {
		x, y = x+6, y-8
		r.Move(x, y)
		r.pass(0.02)
	}
	r.Move(x+6, y-8)
	r.Release(LeftButton, r.time)
	r.pass(0.2)
	return 500 * r.View().PixelSize(geom.V(0, 1.1, 0))
}

func TestADragThrowsAndItsSavedLogReplaysTheSame(t *testing.T) {
	t.Chdir(t.TempDir())
	r := open(t, shelf)
	r.Seek(0.3)
	r.keys("h")
	r.pass(3) // past the end of the scenario's own run
	want := r.fling()
	r.keys("s", "s", "h")
	if len(r.Run.Throws) != 1 || math.Abs(r.Run.Throws[0].Speed/want-1) > 0.15 || !r.Run.Throws[0].Landed || r.Notice != "Saved play-2.jsonl" {
		t.Fatalf("for a drag at %.2f m/s, the log is %+v, and the notice %q", want, r.Run.Log, r.Notice)
	}

	replay := viewtest.Must(r.Run.Scenario.WithLogs(scenarios.Log{
		Player: "you", Open: func(o xrinput.Options) (*xrinput.Reader, error) { return xrinput.Open("play-1.jsonl", o) },
	}).Run(t.Context(), scenarios.Options{}))(t)
	r.keys("end")
	if seen, replayed := r.Cursor.Body("crate").Pose.Position, geom.Vec3FromArray(replay.Bodies["crate"].Position); seen.Dist(replayed) > 1e-9 {
		t.Errorf("the crate came to %v in the viewer, and %v in the replay", seen, replayed)
	}
}

func TestWhatWasPlayedSurvivesAReloadUntilPlayedOver(t *testing.T) {
	r := open(t, shelf)
	r.keys("h")
	r.fling()
	if r.keys("r"); len(r.Run.Throws) != 1 || r.IsPlayingHand() {
		t.Fatalf("after a reload, %d throws", len(r.Run.Throws))
	}
	if r.keys("home", "h", "h"); len(r.Run.Throws) != 0 {
		t.Errorf("after playing over it, %d throws", len(r.Run.Throws))
	}
}

func TestTheShortestClickGrabsAndARockSaysWhyNot(t *testing.T) {
	r := open(t, shelf)
	r.keys("h")
	for _, name := range []string{"crate", "rock"} {
		r.pointAt(name)
		r.click()
		r.pass(0.2)
	}
	if holds := r.Run.Track("you", xrinput.Right).Holds; len(holds) != 1 || len(r.Run.Throws) != 0 || !strings.Contains(r.Notice, "cannot take rock") {
		t.Errorf("holds %v, notice %q", holds, r.Notice)
	}
}
