package playback

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/internal/testkit/poselogs"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/viewer/viewtest"
	"github.com/heftsim/heft/xrinput"
)

func room(t *testing.T) (*Run, *Cursor) {
	t.Helper()
	s := viewtest.Must(scenarios.Parse(strings.NewReader(viewtest.Room), "room.yaml"))(t)
	run := viewtest.Must(New(s, scenarios.Options{}, nil))(t)
	run.Advance(time.Hour)
	return run, viewtest.Must(NewCursor(run))(t)
}

func seek(t *testing.T, c *Cursor, seconds float64) {
	t.Helper()
	if err := c.Seek(seconds); err != nil {
		t.Fatal(err)
	}
}

func TestSeekingEitherWayGivesThePlainRunsState(t *testing.T) {
	s := viewtest.Must(scenarios.Builtin("practice"))(t).WithLogs(scenarios.Log{Player: "a", Open: arm.OpenSample})
	plain := viewtest.Must(s.Start(scenarios.Options{}))(t)
	defer plain.Close()
	hashes := []uint64{plain.Sim().Hash()}
	for !plain.Done() && plain.Step() == nil {
		hashes = append(hashes, plain.Sim().Hash())
	}

	const room = 200_000 // bytes, so few that checkpoints are thinned
	run := viewtest.Must(New(s, scenarios.Options{}, nil))(t)
	run.checkpointInterval, run.bytesLeft = time.Microsecond, room
	run.Advance(time.Hour)
	used := 0
	for _, checkpoint := range run.checkpoints[1:] {
		used += checkpoint.Size
	}
	if int(run.Steps()) != len(hashes)-1 || used > room || used == 0 {
		t.Fatalf("%d steps, not %d, with %d bytes of checkpoints", run.Steps(), len(hashes)-1, used)
	}
	cursor, dice := viewtest.Must(NewCursor(run))(t), rand.New(rand.NewPCG(3, 4))
	for range 60 {
		step := dice.IntN(len(hashes))
		for _, near := range []int{step, min(step+1, len(hashes)-1), max(step-1, 0)} {
			if seek(t, cursor, float64(near)/run.Rate); cursor.Hash() != hashes[near] {
				t.Fatalf("step %d differs", near)
			}
		}
	}
}

func TestSlowMotionBlendsBetweenSteps(t *testing.T) {
	run, cursor := room(t)
	var at [3]geom.Vec3
	for i, step := range []float64{181, 180, 180.25} {
		seek(t, cursor, step/run.Rate)
		at[i] = cursor.Body("ball").Pose.Position
	}
	if at[2].Dist(at[1].Lerp(at[0], 0.25)) > 1e-9 || at[0].Dist(at[1]) < 0.05 {
		t.Errorf("the ball is at %v between %v and %v", at[2], at[1], at[0])
	}
}

func TestRequestsHaveTheirAnswersAndReasons(t *testing.T) {
	run, _ := room(t)
	var got []string
	for _, i := range run.Requests {
		e := run.Log[i]
		got = append(got, e.Who+" "+e.Request+": "+e.Answer)
	}
	want := []string{
		"a/right grab ball: granted", "b/left refused ball: occupied: another player has it",
		"a/right release ball: thrown at 6.71 m/s", "b/right grab: nothing to take within reach or on its ray",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if len(run.Checks) != 2 || !run.Checks[0].Passed || run.Checks[1].Passed {
		t.Errorf("the checks are %+v", run.Checks)
	}
}

func TestHoldsSpeedsLossesAndArcsAreRecorded(t *testing.T) {
	run, _ := room(t)
	thrower, lost := run.Track("a", xrinput.Right), run.Track("b", xrinput.Right)
	if want := []Hold{{"ball", 0.5, 1.7}}; !slices.Equal(thrower.Holds, want) {
		t.Errorf("the holds are %v", thrower.Holds)
	}
	if speed := thrower.Between(144, 144)[0].Speed; math.Abs(float64(speed)-math.Hypot(3, 6)) > 1e-3 {
		t.Errorf("the hand swings at %v m/s", speed)
	}
	if before, after := lost.Between(260, 260)[0], lost.Between(280, 280)[0]; before.Speed != 0 || after.Speed != Lost {
		t.Errorf("the lost hand has speeds %v and %v", before.Speed, after.Speed)
	}
	throw := run.Throws[0]
	for _, w := range throw.Path {
		s := w.Time - 1.7
		if want := geom.V(0.2, 1.9+3*s-9.81*s*s/2, -0.7-6*s); w.Position.Dist(want) > 2e-3 {
			t.Fatalf("at %v s the arc is at %v, not %v", w.Time, w.Position, want)
		}
	}
	if !throw.Landed || math.Abs(throw.End().Position.Y-0.04) > 2e-3 {
		t.Errorf("it ends at %v", throw.End())
	}
}

func TestPickingPrefersSomethingSmallToWhatIsBehindIt(t *testing.T) {
	_, cursor := room(t)
	eye := geom.V(0.2, 3, -0.4)
	for _, c := range []struct {
		aside, radians float64
		want           string
	}{{0, 0, "ball"}, {0.06, 0, "table"}, {0.06, 0.04, "ball"}, {0.3, 0.04, "table"}, {5, 0.04, "floor"}} {
		if body, _ := cursor.Pick(eye, geom.V(c.aside, -2, 0).Unit(), c.radians); body == nil || body.Name != c.want {
			t.Errorf("%+v: picked %+v", c, body)
		}
	}
	if body, _ := cursor.Pick(eye, geom.V(0, 1, 0), 0.04); body != nil {
		t.Errorf("the sky is %s", body.Name)
	}
}

// In these recordings tracking jumps by metres, but no hand moves faster than an arm can.
func TestJumpsOfRealTrackingAreNoHandSpeed(t *testing.T) {
	path := poselogs.Path(t, "cafe/a")
	s := viewtest.Must(scenarios.Builtin("practice"))(t).WithLogs(scenarios.Log{
		Player: "a", Open: func(o xrinput.Options) (*xrinput.Reader, error) { return xrinput.Open(path, o) },
	})
	run := viewtest.Must(New(s, scenarios.Options{}, nil))(t)
	run.Advance(time.Hour)
	for _, track := range run.Tracks {
		if i := slices.IndexFunc(track.Samples, func(s Sample) bool { return s.Speed > 6 }); i >= 0 || len(track.Holds) == 0 {
			t.Errorf("%s: too fast at step %d, with %d holds", track.Name(), i, len(track.Holds))
		}
	}
}
