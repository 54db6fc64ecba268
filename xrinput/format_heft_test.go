package xrinput_test

import (
	"encoding/json"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/xrinput"
)

const everyKey = `{"heft_log":1,"device":"Quest 3","game":{"level":[1,2]}}
{"t":10,"head":{"position":[0,1.6,0]},"right":{"position":[0.2,1.1,-0.3],"rotation":[0,1,0,0],"grip":0.9,"trigger":0.25,"velocity":[1,2,3],"spin":[4,5,6],"aim":{"rotation":[1,0,0,0]}}}
{"t":10.01,"origin":{"position":[5,0,0]},"left":null,"event":"focus_lost"}
{"t":10.02,"right":{"tracked":false,"grip":0}}
{ "right": { "position": [ 2e-1, 1.1, -0.3 ], "tracked": true }, "t": 10.03, "event": "focus_gained", "left": null }
`

func TestHeftLogKeysAndDefaults(t *testing.T) {
	l := parse(everyKey, xrinput.Options{}).must(t)
	if l.Format != "heft" || l.Device != "Quest 3" || l.Frames != 4 || math.Abs(l.Rate-100) > 1e-6 || len(l.Warnings)+len(l.Guesses) > 0 {
		t.Fatalf("the report is %+v", l.Report)
	}
	place := geom.V(0.2, 1.1, -0.3)
	held := xrinput.Controller{
		Device: xrinput.TrackedAt(geom.Pose{Position: place, Rotation: geom.Quat{Y: 1}}),
		Aim:    geom.Pose{Position: place, Rotation: geom.Quat{X: 1}}, HasAim: true,
		Grip: 0.9, Trigger: 0.25,
	}
	lost := held
	lost.Tracked = false
	held.Velocity, held.Spin, held.HasVelocity, held.HasSpin = geom.V(1, 2, 3), geom.V(4, 5, 6), true, true

	for i, want := range []struct {
		right  xrinput.Controller
		origin float64
		event  xrinput.Event
	}{
		{held, 0, xrinput.NoEvent},
		{lost, 5, xrinput.FocusLost},
		{lost, 5, xrinput.NoEvent},
		{xrinput.Controller{Device: xrinput.TrackedAt(geom.At(place))}, 5, xrinput.FocusGained},
	} {
		f := l.frames[i]
		if f.Hands[xrinput.Right] != want.right || f.Origin != geom.At(geom.V(want.origin, 0, 0)) || f.Event != want.event ||
			math.Abs(f.Time-float64(i)/100) > 1e-12 || f.Hands[xrinput.Left].Valid || f.Head.Tracked != (i == 0) {
			t.Errorf("frame %d is %+v", i, f)
		}
	}
}

func TestBadHeftLogsNameTheLineAndTheCause(t *testing.T) {
	const good = `{"t":0,"right":{"position":[0,1,0],"grip":1}}` + "\n"
	for line, cause := range map[string]string{
		`{"t":1,"right":{"position":[0,NaN,0]}}`:              `"NaN" is not a finite number`,
		`{"t":1e999}`:                                         "not a finite number",
		`{"t":"1"}`:                                           "expected a number",
		`{"head":{"position":[0,1,0]}}`:                       `no time "t"`,
		`{"t":1,"left":{"grip":1}}`:                           `left has no "position"`,
		`{"t":1,"left":{"position":[0,1]}}`:                   "expected 3 numbers, found 2",
		`{"t":1,"left":{"position":[0,2,1,5,0,3]}}`:           "decimal commas",
		`{"t":1,"left":{"position":[0,1,0],"grip":255}}`:      "from 0 to 1",
		`{"t":1,"left":{"position":[0,1,0],"tracked":1}}`:     "true or false",
		`{"t":1,"left":{"position":[1e300,1,0]}}`:             "beyond the limit",
		`{"t":1,"origin":{"rotation":[0,0,0,0]}}`:             "origin's rotation",
		`{"t":1,"event":"recentre"}`:                          "use recenter",
		`{"t":1}{"t":2}`:                                      "follows the line's object",
		`{"t":1,"right":{"position":[0,`:                      "ends in the middle",
		`[1,2,3]`:                                             "expected an object",
		`{"t":1e6}`:                                           "--time-unit",
		`{"t":1,"note":"` + strings.Repeat("x", 2<<20) + `"}`: "longer than the limit",
	} {
		l := parse(header+good+line+"\n"+good, xrinput.Options{})
		l.refused(t, "log:3: ", cause)
		if len(l.frames) != 1 {
			t.Errorf("%d frames came before %v, want 1", len(l.frames), l.err)
		}
	}
}

func TestFilesThatAreNoLogAreRefused(t *testing.T) {
	for _, c := range [][3]string{
		{"", "log: ", "empty"},
		{" \r\n\n", "log: ", "empty"},
		{header, "log: ", "no frames"},
		{`{"t":0}` + "\n", "log:1: ", "no header"},
		{"{\n" + `"heft_log":1}`, "log:1: ", "one JSON object a line"},
		{`{"heft_log":2}`, "log:1: ", "version 2"},
		{"Dear reader,\nthis is prose.\n", "log:1: ", "not a pose log"},
		{"\x89PNG\x00\x00IHDR", "log: ", "binary"},
		{"\x1f\x8bnot gzip at all", "log: ", "damaged gzip"},
		{zipped(t, header)[:12], "log: ", "cut off"},
		{cafeHeader, "log: ", "no frames"},
	} {
		parse(c[0], xrinput.Options{}).refused(t, c[1], c[2])
	}
}

func TestAnUnknownKeyIsWarnedOfOnce(t *testing.T) {
	l := parse(header+`{"t":0,"right":{"position":[0,1,0],"gripp":1}}
{"t":0.01,"right":{"position":[0,1,0],"gripp":{"a":["}",[]]}}}`, xrinput.Options{}).must(t)
	if want := []string{`log:2: unknown key "gripp": ignored`}; !slices.Equal(l.Warnings, want) {
		t.Errorf("the warnings are %q", l.Warnings)
	}
}

func TestALastLineCutAnywhereIsOnlyAWarning(t *testing.T) {
	lines := strings.SplitAfter(everyKey, "\n")
	for whole := 2; whole < 5; whole++ {
		for cut := 1; cut < len(lines[whole])-1; cut++ {
			l := parse(strings.Join(lines[:whole], "")+lines[whole][:cut], xrinput.Options{}).must(t)
			if l.Frames != whole-1 || l.defect(xrinput.CutOff).Line != whole+1 {
				t.Fatalf("after %q: %d frames and %q", lines[whole][:cut], l.Frames, l.Warnings)
			}
		}
	}
	if l := parse(strings.TrimSpace(everyKey), xrinput.Options{}).must(t); l.Frames != 4 || len(l.Warnings) > 0 {
		t.Errorf("with no last line end: %d frames and %q", l.Frames, l.Warnings)
	}
}

func TestGzipThatIsCutReadsUpToThere(t *testing.T) {
	text := sampleText(t)
	whole, packed := parse(text, xrinput.Options{}).must(t), zipped(t, text)
	l := parse(packed[:len(packed)/2], xrinput.Options{}).must(t)
	if l.Frames < whole.Frames/3 || !slices.Equal(l.frames, whole.frames[:l.Frames]) || l.defect(xrinput.CutOff).Count != 1 {
		t.Errorf("%d of %d frames, and %q", l.Frames, whole.Frames, l.Warnings)
	}
	damaged := []byte(packed)
	damaged[len(damaged)-5]++ // the checksum
	parse(string(damaged), xrinput.Options{}).refused(t, "log:", "damaged gzip")
}

func sampleText(tb testing.TB) string {
	tb.Helper()
	var text strings.Builder
	if err := xrinput.NewWriter(&text, `a "synthetic" arm`).WriteAll(arm.Sample()); err != nil {
		tb.Fatal(err)
	}
	return text.String()
}

func TestWrittenFramesComeBackBitForBit(t *testing.T) {
	dice := arm.NewDice(1)
	vector := func() geom.Vec3 { return geom.V(dice.Normal(1), dice.Normal(1e-9), dice.Normal(1e3)) }
	frames := script(90, 200, func(time float64) geom.Pose { return dice.Shake(geom.At(geom.V(time, 1, 0)), 0.001) })
	for i := range frames {
		f := &frames[i]
		f.Origin = geom.Pose{Position: geom.V(float64(i/50), 0, 0), Rotation: turn(yAxis, float64(i/70))}
		c := &f.Hands[xrinput.Right]
		c.Grip, c.Trigger, c.Jumped = dice.Between(0, 1), float64(i%2), i%40 == 7
		if i%3 == 0 {
			c.Velocity, c.Spin, c.HasVelocity, c.HasSpin = vector(), vector(), true, true
			c.Aim, c.HasAim = dice.Shake(c.Pose, 0.01), true
		}
	}
	frames[20].Event, frames[30].Event = xrinput.FocusLost, xrinput.FocusGained

	text := asHeft(t, frames)
	for line := range strings.Lines(text) {
		if !json.Valid([]byte(line)) {
			t.Fatalf("not JSON: %s", line)
		}
	}
	stream := iotest.OneByteReader(strings.NewReader(zipped(t, text))) // which cannot seek
	for _, l := range []log{
		parse(text, xrinput.Options{}), drain(xrinput.NewReader(stream, "log", xrinput.Options{})), parse(asCSV(t, frames, ""), xrinput.Options{}),
	} {
		if !slices.Equal(l.must(t).frames, frames) {
			t.Error("the frames differ")
		}
	}
}

func TestACopyWithoutGripsHasTheSamePeaks(t *testing.T) {
	original := parse(asCatalogue(script(90, 180, strokes([2]float64{1, 8}))), xrinput.Options{}).must(t)
	var err error
	var text strings.Builder
	w := xrinput.NewWriter(&text, "")
	w.OmitGrip = true
	for i := range original.frames {
		err = errors.Join(err, w.Write(&original.frames[i]))
	}
	l := parse(text.String(), xrinput.Options{}).must(t)
	if err != nil || l.Grip != xrinput.GripPeaks || l.Right.Grips != 1 || !slices.Equal(l.frames, original.frames) {
		t.Errorf("the copy differs: %+v (%v)", l.Report, err)
	}
}

func TestWriterRefusesNaNAndGoesOn(t *testing.T) {
	var text strings.Builder
	w := xrinput.NewWriter(&text, "")
	if w.Write(&xrinput.Frame{Head: xrinput.TrackedAt(geom.At(geom.V(math.NaN(), 0, 0)))}) == nil || text.Len() > 0 {
		t.Errorf("wrote %q", text.String())
	}
	if err := w.Write(&xrinput.Frame{Time: 2}); err != nil || text.String() != header+`{"t":2}`+"\n" {
		t.Errorf("wrote %q (%v)", text.String(), err)
	}
}

func TestAFailingStreamIsAnErrorAndNoCutLine(t *testing.T) {
	failure := errors.New("the disk is gone")
	stream := io.MultiReader(strings.NewReader(everyKey[:len(everyKey)-20]), iotest.ErrReader(failure))
	l := drain(xrinput.NewReader(stream, "log", xrinput.Options{}))
	if l.refused(t, "log:5: ", "disk"); !errors.Is(l.err, failure) {
		t.Errorf("%v does not wrap its cause", l.err)
	}
}
