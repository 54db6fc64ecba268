package xrinput_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/testkit/poselogs"
	"github.com/heftsim/heft/xrinput"
)

var bothHands = []xrinput.Hand{xrinput.Left, xrinput.Right}

func recording(t *testing.T, name string) log {
	t.Helper()
	return drain(xrinput.Open(poselogs.Path(t, name), xrinput.Options{})).must(t)
}

var recordings = []string{
	"cafe/a", "cafe/d", "catalogue/ball_throw.csv", "catalogue/archery.csv", "catalogue/beatsaber_missing_hands.csv",
	"queue/b", "questset/calibration_moves.csv", "gestures/clap.csv", "gestures/wave.csv", "beatleader/vivepro2_short.bsor",
}

func TestRecordingsMatchTheirFacts(t *testing.T) {
	for _, name := range recordings {
		t.Run(name, func(t *testing.T) {
			l, facts := recording(t, name), poselogs.FactsOf(t, name)
			rows := l.Frames + l.defect(xrinput.DuplicateTime).Count
			if rows != facts.Rows || math.Abs(l.Duration-facts.Duration) > 1e-6 || math.Abs(l.Rate/facts.Rate-1) > 0.002 {
				t.Errorf("%d rows in %v s at %v Hz, want %d, %v and %v", rows, l.Duration, l.Rate, facts.Rows, facts.Duration, facts.Rate)
			}
			first := facts.FirstFullyTracked
			f := l.frames[slices.IndexFunc(l.frames, func(f xrinput.Frame) bool { return f.Time > first.T-1e-6 })]
			for device, c := range map[string]struct {
				counts xrinput.DeviceReport
				got    geom.Pose
				want   poselogs.Pose
			}{
				"head":  {l.Head, f.Head.Pose, first.Head},
				"left":  {l.Left, f.Hands[xrinput.Left].Pose, first.Left},
				"right": {l.Right, f.Hands[xrinput.Right].Pose, first.Right},
			} {
				samePose(t, device, c.got, geom.Pose{Position: geom.Vec3FromArray(c.want.Position), Rotation: geom.QuatFromArray(c.want.Rotation)}, 1e-5)
				if lost := c.counts.Untracked; lost != facts.Untracked[device] && (lost > 0 || rows == l.Frames) { // a lost row may be a dropped one
					t.Errorf("%s is untracked in %d frames, want %d", device, c.counts.Untracked, facts.Untracked[device])
				}
			}
		})
	}
}

// People only carry things here. So whenever a hand had opened, it must have been gently.
func TestCafeHoldsAreFoundAndNoFrameCouldThrow(t *testing.T) {
	for _, name := range []string{"cafe/a", "cafe/d"} {
		l := recording(t, name)
		for _, hand := range bothHands {
			releases, holds := l.releases(hand), poselogs.FactsOf(t, name).Holds[hand.String()]
			if len(releases) != len(holds.Starts) {
				t.Fatalf("%s, %s: %d holds, want %d", name, hand, len(releases), len(holds.Starts))
			}
			for i, r := range releases {
				if math.Abs(r.closed-holds.Starts[i]) > 1e-4 || math.Abs(r.opened-holds.Ends[i]) > 1e-4 || r.Velocity.Len() > 3 {
					t.Errorf("%s, %s: got %+v, want %v to %v", name, hand, r, holds.Starts[i], holds.Ends[i])
				}
			}
			if speed := l.fastest(hand); speed > 6 {
				t.Errorf("%s, %s: some frame would throw at %.1f m/s", name, hand, speed)
			}
		}
	}
}

func TestPeopleInAQueueThrowNothing(t *testing.T) {
	if l := recording(t, "queue/b"); l.Left.Grips+l.Right.Grips > 0 {
		t.Errorf("the throws are %+v and %+v", l.releases(xrinput.Left), l.releases(xrinput.Right))
	}
}

func TestAFramesRecordingHasItsThrowsAtItsTriggersEvents(t *testing.T) {
	l := recording(t, "aframe/vive_throws.json")
	near(t, "the right hand", l.frames[0].Hands[xrinput.Right].Pose.Position, geom.V(-0.094, 1.077, -0.216), 1e-3)
	var times []float64
	for _, r := range l.releases(xrinput.Left) {
		if r.Velocity.Len() > 3 {
			times = append(times, math.Round(r.opened*100)/100)
		}
	}
	if math.Abs(l.Duration-38.97) > 0.01 || !slices.Equal(times, []float64{12.05, 28.33, 35.73}) {
		t.Errorf("the left hand throws at %v, in %+v", times, l.Report)
	}
}

func TestTheCataloguesThrowIsFoundAndNothingElse(t *testing.T) {
	l := recording(t, "catalogue/ball_throw.csv")
	throws := l.releases(xrinput.Right)
	if len(throws) != 1 || l.Left.Grips != 0 || len(l.Warnings) > 0 {
		t.Fatalf("the throws are %+v, with %q", throws, l.Warnings)
	}
	if v := throws[0].Velocity; math.Abs(throws[0].opened-0.92) > 1e-9 || v.Len() < 15 || v.Len() > 20.5 || v.Unit().X > -0.7 {
		t.Errorf("the throw is %+v", throws[0])
	}
	// These have jumps of up to 44 m/s, and no swing.
	for _, name := range []string{"catalogue/archery.csv", "catalogue/beatsaber_missing_hands.csv"} {
		if l := recording(t, name); l.Left.Grips+l.Right.Grips > 0 {
			t.Errorf("%s throws %+v and %+v", name, l.releases(xrinput.Left), l.releases(xrinput.Right))
		}
	}
}

// Under other names no profile applies, so every convention must come from the data.
func TestRecordingsReadTheSameInDisguise(t *testing.T) {
	disguise := strings.NewReplacer("delta_time_ms", "Clock", "delta_time_s", "other", "_hand_", "Controller.", "head_", "HMD ",
		"t,object", "Time,Tracker", "timeStampNs", "stamp", "Timestamp(ns)", "Systime", "TouchPos", "Location")
	for _, name := range recordings[:len(recordings)-1] {
		t.Run(name, func(t *testing.T) {
			path, files := poselogs.Path(t, name), map[string]string{}
			parts, _ := filepath.Glob(filepath.Join(path, "*"))
			for _, part := range append(parts, path) {
				if text, err := os.ReadFile(part); err == nil {
					files[filepath.Base(part)] = disguise.Replace(string(text))
				}
			}
			got := folder(files, xrinput.Options{})
			if len(parts) == 0 {
				got = parse(files[filepath.Base(path)], xrinput.Options{})
			}
			if strings.HasPrefix(name, "questset") { // one controller lies on a table, and the other hangs at the hip
				got.refused(t, "log: ", "--axes")
				got = parse(strings.ReplaceAll(files[filepath.Base(path)], "TouchOri", "Ori"), xrinput.Options{Axes: xrinput.OpenXR})
			}
			if got.must(t).Format != "table" || !slices.Equal(got.frames, recording(t, name).frames) {
				t.Errorf("the frames differ, as %s with %q", got.Format, got.Guesses)
			}
		})
	}
}

func TestRecordingsSurviveBothWritersBitForBit(t *testing.T) {
	for _, name := range recordings {
		want := recording(t, name).frames
		for _, text := range []string{asHeft(t, want), asCSV(t, want, "")} {
			if got := parse(text, xrinput.Options{}).must(t); !slices.Equal(got.frames, want) {
				t.Errorf("%s differs as %s, with %q", name, got.Format, got.Warnings)
			}
		}
	}
}
