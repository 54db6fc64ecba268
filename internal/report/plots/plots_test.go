package plots

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/png"
	"io"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// hour is a right hand at 2 m/s, with one jump and one fast frame.
func hour() *Timeline {
	var t Timeline
	for frame := range 36_000 {
		f := xrinput.Frame{Time: float64(frame) / 10}
		f.Hands[xrinput.Right].Device = xrinput.TrackedAt(geom.At(geom.V(2*f.Time+float64(min(frame/70, 1)), 0, 0)))
		if t.Add(&f); frame == 100 {
			t.Watch(xrinput.Defect{Kind: xrinput.Jump, Device: "right", Time: f.Time})
		}
	}
	return &t
}

func TestSingleFramesSurviveALongLog(t *testing.T) {
	timeline := hour()
	jumps, speeds := timeline.lane("right", "jump").marked[:], &timeline.speeds[xrinput.Right]
	if at := slices.Index(jumps, true); at != timeline.bin(10) || slices.Contains(jumps[at+1:], true) {
		t.Errorf("the jump is in slot %d", at)
	}
	if fast, usual := speeds[timeline.bin(7)], speeds[timeline.bin(1800)]; math.Abs(fast-12) > 1e-6 || math.Abs(usual-2) > 1e-6 {
		t.Errorf("the speeds are %v and %v, want 12 and 2", fast, usual)
	}
}

func TestATitleStaysText(t *testing.T) {
	const title = `</text><script>$x_1$ & "y"`
	var picture bytes.Buffer
	err := hour().Draw(&picture, "svg", title)
	var texts []string
	for decoder := xml.NewDecoder(&picture); err == nil; {
		var token xml.Token
		if token, err = decoder.Token(); err == nil {
			if text, ok := token.(xml.CharData); ok {
				texts = append(texts, strings.TrimSpace(string(text)))
			}
		}
	}
	if !errors.Is(err, io.EOF) || !slices.Contains(texts, title) || !slices.Contains(texts, "right: jump") {
		t.Errorf("the texts are %q (%v)", slices.Compact(texts), err)
	}
}

func TestALogOfOneFrameCanBeDrawn(t *testing.T) {
	var timeline Timeline
	timeline.Add(&xrinput.Frame{})
	var picture bytes.Buffer
	err := timeline.Draw(&picture, "png", "記録")
	if _, undecoded := png.Decode(&picture); errors.Join(err, undecoded, timeline.Draw(io.Discard, "pdf", "記録")) != nil {
		t.Error(err, undecoded)
	}
}
