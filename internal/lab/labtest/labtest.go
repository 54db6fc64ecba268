// Package labtest makes synthetic logs of throws, for tests and benchmarks.
package labtest

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/xrinput"
)

// Rate is the frames a second of every log.
const Rate = 90

// Toss returns 2 s in which the right hand moves at a steady velocity, and lets go at a place at 1 s.
func Toss(from, velocity geom.Vec3) []xrinput.Frame {
	const moves = 0.3 // s before the release, and after it
	frames := make([]xrinput.Frame, 2*Rate)
	for i := range frames {
		f, since := &frames[i], float64(i-Rate)/Rate
		f.Time = float64(i) / Rate
		f.Head = xrinput.TrackedAt(geom.At(geom.V(from.X, 1.7, from.Z)))
		f.Hands[xrinput.Right].Device = xrinput.TrackedAt(geom.At(from.AddScaled(velocity, geom.Clamp(since, -moves, moves))))
		if -0.1 < since && since < 0 {
			f.Hands[xrinput.Right].Grip = 1
		}
	}
	return frames
}

// Swing returns 3 s with a head, two hands and one modelled throw, with a tracker's noise.
func Swing(seed uint64) []xrinput.Frame {
	const start, noise = 1.2, 0.0003 // s; m
	dice := arm.NewDice(seed)
	throw := arm.Straight(dice)
	frames := make([]xrinput.Frame, 3*Rate)
	for i := range frames {
		f := &frames[i]
		f.Time = float64(i) / Rate
		f.Head = xrinput.TrackedAt(dice.Shake(geom.At(geom.V(0, 1.68, 0)), noise))
		f.Hands[xrinput.Left].Device = xrinput.TrackedAt(dice.Shake(geom.At(geom.V(-0.2, 1.05, -0.3)), noise))
		f.Hands[xrinput.Right].Device = xrinput.TrackedAt(dice.Shake(throw.At(f.Time-start).Pose, noise))
		if f.Time > 0.2 && f.Time-start < throw.Release {
			f.Hands[xrinput.Right].Grip = 1
		}
	}
	return frames
}

// Text returns a log in heft's format. Several parts are the trials 1, 2 and so on, each with a clock of its own.
func Text(tb testing.TB, parts ...[]xrinput.Frame) string {
	tb.Helper()
	var text bytes.Buffer
	w := xrinput.NewWriter(&text, arm.SampleDevice)
	for trial, frames := range parts {
		if len(parts) > 1 {
			w.Trial = fmt.Sprint(trial + 1)
		}
		for i := range frames {
			if err := w.Write(&frames[i]); err != nil {
				tb.Fatal(err)
			}
		}
	}
	return text.String()
}

// Folder writes so many logs of a [Swing] each, named 000.jsonl and so on, and returns where.
func Folder(tb testing.TB, logs int) string {
	tb.Helper()
	folder := tb.TempDir()
	for i := range logs {
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("%03d.jsonl", i)), []byte(Text(tb, Swing(uint64(i)))), 0o600); err != nil {
			tb.Fatal(err)
		}
	}
	return folder
}
