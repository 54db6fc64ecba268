package unity_test

import (
	"errors"
	"io"
	"math"
	"path/filepath"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// logReadsBack checks what the driver's WriteLog records.
func logReadsBack(t *testing.T, driver string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "game.jsonl")
	run(t, "", "mono", driver, path)
	log, err := xrinput.Open(path, xrinput.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close() //nolint:errcheck // it was only read

	for frame := 0; ; frame++ {
		f, err := log.Next()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		time, left, right := float64(frame)/90, f.Hands[xrinput.Left], f.Hands[xrinput.Right]
		if left.Inferred != (frame == 25) || right.Inferred {
			t.Errorf("frame %d: inferred are the left hand: %t, and the right: %t", frame, left.Inferred, right.Inferred)
		}
		near := func(a, b geom.Vec3) bool { return a.Dist(b) < 1e-6 }
		for what, ok := range map[string]bool{
			"time":     math.Abs(f.Time-time) < 1e-9,
			"origin":   near(f.Origin.Position, geom.V(1, 0, -2)),
			"head":     f.Head.Tracked && near(f.Head.Pose.Position, geom.V(1e-7*float64(frame), 1.6, -0.5)),
			"position": right.Tracked && near(right.Pose.Position, geom.V(time, 1+time/2, -2*time)),
			"rotation": near(right.Pose.Forward(), geom.V(math.Sin(2*time), 0, -math.Cos(2*time))),
			"velocity": right.HasVelocity && near(right.Velocity, geom.V(1, 0.5, -2)),
			"spin":     right.HasSpin == (frame != 4) && (frame == 4 || near(right.Spin, geom.V(0, -2, 0))),
			"buttons":  right.Grip == float64(1-frame/30) && right.Trigger == 0.25,
			"throw":    right.HasThrowVelocity == (frame == 30) && (frame != 30 || near(right.ThrowVelocity, geom.V(1.5, 0.75, -3))),
			"left":     left.Tracked == (frame >= 20) && !left.HasThrowVelocity,
			"event":    f.Event == map[int]xrinput.Event{40: xrinput.FocusLost, 41: xrinput.FocusGained}[frame],
		} {
			if !ok {
				t.Fatalf("the %s of frame %d is wrong: %+v", what, frame, f)
			}
		}
	}
	if r := log.Report(); r.Frames != 45 || r.Format != "heft" || r.Device != "a \"test\" \\ head\u00e9\nset" || len(r.Warnings) > 0 {
		t.Errorf("the report is %+v", r)
	}
}
