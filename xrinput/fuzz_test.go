package xrinput_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// sound checks what a reader promises of any input at all.
func (l log) sound(t *testing.T, input any) {
	t.Helper()
	if e, ok := errors.AsType[*xrinput.Error](l.err); l.err != nil && (!ok || e.File == "") {
		t.Fatalf("%v names no file, for %q", l.err, input)
	}
	if l.err == nil && (l.Frames == 0 || l.Frames != len(l.frames) || !geom.IsFinite(l.Rate)) {
		t.Fatalf("the report is %+v, for %q", l.Report, input)
	}
	isPose := func(p geom.Pose) bool { return p.IsFinite() && math.Abs(p.Rotation.Dot(p.Rotation)-1) < 1e-9 }
	for i, f := range l.frames {
		ok := isPose(f.Origin) && isPose(f.Head.Pose) && (i == 0 && f.Time == 0 || i > 0 && f.Time > l.frames[i-1].Time)
		for _, c := range f.Hands {
			ok = ok && isPose(c.Pose) && isPose(c.AimPose()) && c.Velocity.IsFinite() && c.Spin.IsFinite() &&
				min(c.Grip, c.Trigger) >= 0 && max(c.Grip, c.Trigger) <= 1
		}
		if !ok {
			t.Fatalf("frame %d is %+v, for %q", i, f, input)
		}
	}
}

// mutate makes a few edits of the kinds that damage a log.
func mutate(random *rand.Rand, text string) string {
	pieces := strings.Split(`,|;|.|-|"|{|}|[|]|:|null|NaN|e308|e-320|9999999|0|\|`+"\n|\r|\x00|\xff|", "|")
	for range 1 + random.IntN(4) {
		at := random.IntN(len(text) + 1)
		switch lines := strings.SplitAfter(text, "\n"); random.IntN(6) {
		case 0:
			text = text[:at]
		case 1:
			text = strings.Join(slices.Insert(lines, random.IntN(len(lines)), lines[random.IntN(len(lines))]), "")
		default:
			text = text[:at] + pieces[random.IntN(len(pieces))] + text[min(len(text), at+random.IntN(3)):]
		}
	}
	return text
}

func seeds(tb testing.TB) []string {
	tb.Helper()
	frames := script(50, 12, strokes([2]float64{0.1, 6}))
	return []string{everyKey, asHeft(tb, frames), asCatalogue(frames), zipped(tb, everyKey)}
}

func TestDamagedFilesGiveSoundFramesOrAnError(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, seed := range seeds(t) {
		for trial := range 1000 {
			text := mutate(random, seed)
			parse(text, xrinput.Options{Align: trial%2 == 0}).sound(t, text)
		}
	}
}

func TestDamagedFoldersGiveSoundFramesOrAnError(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 600 {
		c := newCafe(0, 14, 28, 42, 56, 70).holding("right", 14, 28)
		name := []string{"Head.csv", "RightHand.csv", "HandGrabLog.csv"}[trial%3]
		c[name] = mutate(random, c[name])
		c.read().sound(t, c)
	}
}

func FuzzFile(f *testing.F) {
	for _, seed := range seeds(f) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) { parse(text, xrinput.Options{Align: true}).sound(t, text) })
}

func FuzzFolder(f *testing.F) {
	c := newCafe(0, 14, 28, 42).holding("right", 14, 28)
	f.Add(c["Head.csv"], c["RightHand.csv"], c["HandGrabLog.csv"])
	f.Fuzz(func(t *testing.T, head, right, grabs string) {
		c := cafe{"Head.csv": head, "RightHand.csv": right, "HandGrabLog.csv": grabs}
		c.read().sound(t, c)
	})
}
