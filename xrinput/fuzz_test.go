package xrinput_test

import (
	"errors"
	"maps"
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
	return slices.Concat(
		[]string{everyKey, asHeft(tb, frames), asCatalogue(frames), zipped(tb, everyKey), asCSV(tb, frames[:3], "=a"), asBSOR(4, 4), shortIWER()},
		shortLayouts(false), shortLayouts(true))
}

func shortIWER() string {
	start, _, _ := strings.Cut(iwerFile, ",[1037.5,")
	return start + "]}"
}

// shortLayouts returns the start of each table, or of each layout in JSON.
func shortLayouts(inJSON bool) (texts []string) {
	all := layouts()
	for _, name := range slices.Sorted(maps.Keys(all)) {
		if text := all[name]; strings.ContainsAny(text[:1], "{[") == inJSON {
			texts = append(texts, text[:1500])
		}
	}
	return texts
}

func TestDamagedFilesGiveSoundFramesOrAnError(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, seed := range seeds(t) {
		for trial := range 120 {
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

// fuzzFile fuzzes what follows a start that keeps the input with one parser.
func fuzzFile(f *testing.F, start string, seeds ...string) {
	f.Helper()
	for _, seed := range seeds {
		f.Add(strings.TrimPrefix(seed, start), uint8(0))
	}
	settings := []xrinput.Options{
		{Align: true}, {Axes: xrinput.Unity, LengthUnit: xrinput.Metres, Rate: 90},
		{Axes: xrinput.Unreal, LengthUnit: xrinput.Centimetres, TimeUnit: xrinput.Seconds, AngleUnit: xrinput.Radians, Quaternion: xrinput.WFirst, GripCloses: 1},
	}
	f.Fuzz(func(t *testing.T, text string, setting uint8) {
		parse(start+text, settings[int(setting)%len(settings)]).sound(t, text)
	})
}

func FuzzFile(f *testing.F)  { fuzzFile(f, "", seeds(f)...) }
func FuzzHeft(f *testing.F)  { fuzzFile(f, `{"heft_log":1`, everyKey) }
func FuzzTable(f *testing.F) { fuzzFile(f, "\n", shortLayouts(false)...) }
func FuzzJSON(f *testing.F)  { fuzzFile(f, "{", shortLayouts(true)...) }
func FuzzBSOR(f *testing.F)  { fuzzFile(f, asBSOR(0, 0)[:4], asBSOR(4, 4)) }
func FuzzIWER(f *testing.F)  { fuzzFile(f, `{"schema":[[`, shortIWER()) }

func FuzzMapping(f *testing.F) {
	f.Add(racketMapping, racketTable[:400])
	f.Add("header: [t, who, x, y, z, g]\ndevice: who\nright.name: 2\ngrip: g[0]\naxes: ros\nlength_unit: m", rows("<s>,2,<right pos>,[1]", 0, 4))
	f.Add("header_rows: [1, -1]\nrig.position: [1, 0, x]\ngrip: e=a and x=1 until e=b\naxes: lub", ",p,,,\nt,x,y,z,e\n0,1,2,3,a\n0.01,1,2,3,b\n")
	f.Fuzz(func(t *testing.T, text, table string) {
		m, err := xrinput.ReadMapping(strings.NewReader(text), "map")
		if err != nil {
			log{err: err}.sound(t, text)
			return
		}
		parse(table, xrinput.Options{Mapping: m}).sound(t, text+table)
	})
}

func FuzzFolder(f *testing.F) {
	c := newCafe(0, 14, 28, 42).holding("right", 14, 28)
	f.Add(c["Head.csv"], c["RightHand.csv"], c["HandGrabLog.csv"])
	f.Fuzz(func(t *testing.T, head, right, grabs string) {
		c := cafe{"Head.csv": head, "RightHand.csv": right, "HandGrabLog.csv": grabs}
		c.read().sound(t, c)
	})
}
