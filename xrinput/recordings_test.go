package xrinput_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/poselogs"
	"github.com/heftsim/heft/xrinput"
)

var bothHands = []xrinput.Hand{xrinput.Left, xrinput.Right}

func recording(t *testing.T, name string) log {
	t.Helper()
	return drain(xrinput.Open(poselogs.Path(t, name), xrinput.Options{})).must(t)
}

func TestRecordingsMatchTheirFacts(t *testing.T) {
	for _, name := range []string{"cafe/a", "cafe/d", "catalogue/ball_throw.csv", "catalogue/archery.csv", "catalogue/beatsaber_missing_hands.csv"} {
		t.Run(name, func(t *testing.T) {
			l, facts := recording(t, name), poselogs.FactsOf(t, name)
			if l.Frames != facts.Rows || math.Abs(l.Duration-facts.Duration) > 1e-6 || math.Abs(l.Rate/facts.Rate-1) > 0.002 {
				t.Errorf("%d frames in %v s at %v Hz, want %d, %v and %v", l.Frames, l.Duration, l.Rate, facts.Rows, facts.Duration, facts.Rate)
			}
			first := facts.FirstFullyTracked
			f := l.frames[first.Row]
			for device, c := range map[string]struct {
				counts xrinput.DeviceReport
				got    geom.Pose
				want   poselogs.Pose
			}{
				"head":  {l.Head, f.Head.Pose, first.Head},
				"left":  {l.Left, f.Hands[xrinput.Left].Pose, first.Left},
				"right": {l.Right, f.Hands[xrinput.Right].Pose, first.Right},
			} {
				samePose(t, device, c.got, geom.Pose{Position: geom.VecFromArray(c.want.Position), Rotation: geom.QuatFromArray(c.want.Rotation)}, 1e-5)
				if c.counts.Untracked != facts.Untracked[device] {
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
