package xrinput_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// steady is a hand that moves at 2 m/s.
func steady(time float64) geom.Pose { return geom.At(geom.V(2*time, 1, 0)) }

func TestOneOfTwoRowsThatShareATimeIsDropped(t *testing.T) {
	frames := script(90, 30, steady)
	frames[11].Time, frames[11].Event = frames[10].Time, xrinput.FocusLost
	frames[21].Time = frames[20].Time + 1e-9
	l := parse(asHeft(t, frames), xrinput.Options{}).must(t)
	if d := l.defect(xrinput.DuplicateTime); l.Frames != 28 || d.Count != 2 || d.Line != 13 {
		t.Errorf("%d frames, with %q", l.Frames, l.Warnings)
	}
	if speed := l.fastest(xrinput.Right); math.Abs(speed-2) > 1e-9 || l.frames[11].Event != xrinput.FocusLost {
		t.Errorf("the speed is %v, and the dropped row's event became %q", speed, l.frames[11].Event)
	}
}

func TestARowOutOfOrderIsDropped(t *testing.T) {
	frames := script(90, 30, steady)
	frames[10], frames[11] = frames[11], frames[10]
	l := parse(asHeft(t, frames), xrinput.Options{}).must(t)
	if l.Frames != 29 || l.defect(xrinput.OutOfOrder).Line != 13 || math.Abs(l.fastest(xrinput.Right)-2) > 1e-9 {
		t.Errorf("%d frames, with %q", l.Frames, l.Warnings)
	}
}

func TestARestartedClockIsNamedAndNeverSorted(t *testing.T) {
	frames := script(90, 1000, steady)
	for i := 900; i < len(frames); i++ {
		frames[i].Time = float64(i-900) / 90
	}
	l := parse(asHeft(t, frames), xrinput.Options{}).must(t)
	mentions(t, l.Warnings, "log:902: 1 restart of the clock")
	for i, f := range l.frames {
		right := f.Hands[xrinput.Right]
		restart := i == 900
		if right.Pose != frames[i].Hands[xrinput.Right].Pose || math.Abs(f.Time-float64(i)/90) > 1e-9 ||
			(f.Event == xrinput.Recenter) != restart || right.Jumped != restart {
			t.Fatalf("frame %d is %+v", i, f)
		}
	}
}

func TestLogsJoinedEndToEndPlayInTurn(t *testing.T) {
	text := asHeft(t, script(90, 30, steady))
	l := parse(text+text, xrinput.Options{}).must(t)
	if l.Frames != 60 || l.defect(xrinput.ClockRestart).Line != 33 || l.fastest(xrinput.Right) > 2+1e-9 {
		t.Errorf("%d frames, with %q", l.Frames, l.Warnings)
	}
}

func TestAGapIsKeptAndLeavesTheRateAlone(t *testing.T) {
	frames := script(72, 200, steady)
	l := parse(asHeft(t, append(frames[:20], frames[150:]...)), xrinput.Options{}).must(t)
	if l.defect(xrinput.Gap).Line != 22 || l.Duration != 199.0/72 || math.Abs(l.Rate-72) > 1e-6 {
		t.Errorf("the report is %+v", l.Report)
	}
}

func TestALogOfMonthsIsRefused(t *testing.T) {
	var text strings.Builder
	for hour := range 1000 {
		fmt.Fprintf(&text, `{"t":%d}`+"\n", hour*3600)
	}
	parse(header+text.String(), xrinput.Options{}).refused(t, "log:103: ", "100 hours")
}
