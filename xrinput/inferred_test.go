package xrinput_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// windUp is a frame of a hand that moves at 3 m/s. In frames 20 to 39 it is inferred, and drifts by 20 cm.
func windUp(n int) xrinput.Frame {
	f := xrinput.Frame{Time: float64(n) / 100, Head: xrinput.TrackedAt(geom.At(geom.V(0, 1.6, 0)))}
	right := &f.Hands[xrinput.Right]
	right.Device = xrinput.Device{Pose: geom.At(geom.V(0.2, 1.4, 0.5-0.03*float64(n))), Tracked: true}
	right.Grip = 1
	if 20 <= n && n < 40 {
		right.Tracked, right.Inferred = false, true
		right.Pose.Position.Y -= 0.01 * float64(n-20)
	}
	return f
}

func TestInferredPosesAreReadFromEveryKindOfLog(t *testing.T) {
	const frames = 50
	written := func(write func(*xrinput.Frame) error) {
		for n := range frames {
			if err := write(new(windUp(n))); err != nil {
				t.Fatal(err)
			}
		}
	}
	printed := func(header, row string) string {
		var text strings.Builder
		fmt.Fprintln(&text, header)
		for n := range frames {
			f := windUp(n)
			right := f.Hands[xrinput.Right]
			fmt.Fprintf(&text, row+"\n", f.Time, right.Pose.Position.X, right.Pose.Position.Y, right.Pose.Position.Z, right.Tracked, right.Inferred)
		}
		return text.String()
	}
	var lines, table bytes.Buffer
	written(xrinput.NewWriter(&lines, "").Write)
	written(xrinput.NewCSVWriter(&table, "").Write)
	const row = "%v,%v,%v,%v,%v,%v,1"
	for name, log := range map[string]struct{ text, mapping string }{
		"JSON Lines":     {text: lines.String()},
		"CSV":            {text: table.String()},
		"OpenXR's words": {text: printed(`{"heft_log":1}`, `{"t":%v,"right":{"position":[%v,%v,%v],"tracked":%v,"inferred":%v,"grip":1}}`)},
		"WebXR's word":   {text: printed("time,right_x,right_y,right_z,right_tracked,right_emulatedPosition,right_grip", row)},
		"a mapping":      {printed("time,right_x,right_y,right_z,seen,coasts,right_grip", row), "right:\n  tracked: seen\n  inferred: coasts\n"},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			save := func(name, text string) string {
				path := filepath.Join(folder, name)
				if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
					t.Fatal(err)
				}
				return path
			}
			options := xrinput.Options{Axes: "openxr", LengthUnit: "m"}
			if log.mapping != "" {
				save("log.map", log.mapping)
			}
			reader, err := xrinput.Open(save("log", log.text), options)
			if err != nil {
				t.Fatal(err)
			}
			defer reader.Close() //nolint:errcheck // it was only read
			for n := range frames {
				f, err := reader.Next()
				got, want := f.Hands[xrinput.Right], windUp(n).Hands[xrinput.Right]
				if err != nil || !got.Tracked || got.Inferred != want.Inferred || got.Jumped != (n == 20 || n == 40) || got.Pose.Position.Dist(want.Pose.Position) > 1e-9 {
					t.Fatalf("frame %d is %+v (%v)", n, got, err)
				}
			}
			if _, err := reader.Next(); !errors.Is(err, io.EOF) || len(reader.Report().Defects) > 0 {
				t.Errorf("the log ends with %v, and has the defects %+v", err, reader.Report().Defects)
			}
		})
	}
}
