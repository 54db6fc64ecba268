package xrinput_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

const (
	cafeHeader     = "\ufefftimeStampNs,gameTime,posX,posY,posZ,rotX,rotY,rotZ,\r\n"
	cafeGrabHeader = "\ufefftimeStampNs,gameTime,hand,objectName\r\n"
)

// cafe is a synthetic recording: the text of each file.
type cafe map[string]string

// newCafe has a row at each of some milliseconds. The right hand moves at 1 m/s.
func newCafe(times ...float64) cafe {
	c := cafe{"Head.csv": cafeHeader, "LeftHand.csv": cafeHeader, "RightHand.csv": cafeHeader, "EyeGaze.csv": "other,columns\n"}
	for _, ms := range times {
		c["Head.csv"] += fmt.Sprintf("%.0f,0.0000,0.0000,1.6000,%.4f,5.0000,0.0000,1.0000,\r\n", ms*1e6, ms/1e4)
		c["LeftHand.csv"] += fmt.Sprintf("%.0f,0.0000,-2.4000,0.0600,-0.4000,0.0000,90.0000,0.0000,\r\n", ms*1e6)
		c["RightHand.csv"] += fmt.Sprintf("%.0f,0.0000,%.4f,1.1000,0.3000,30.0000,90.0000,10.0000,\r\n", ms*1e6, math.Mod(ms, 1e3)/1e3)
	}
	return c
}

func (c cafe) holding(hand string, times ...float64) cafe {
	c["HandGrabLog.csv"] = cafeGrabHeader
	for _, ms := range times {
		c["HandGrabLog.csv"] += fmt.Sprintf("%.0f,0.0000,%s,Vase_1\r\n", ms*1e6, hand)
	}
	return c
}

func (c cafe) replace(file, old, changed string) cafe {
	c[file] = strings.Replace(c[file], old, changed, 1)
	return c
}

func (c cafe) read() log {
	files := fstest.MapFS{}
	for name, text := range c {
		files["visit/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	return drain(xrinput.OpenFS(files, "visit", xrinput.Options{}))
}

func (l log) grips(hand xrinput.Hand) (grips string) {
	for _, f := range l.frames {
		grips += fmt.Sprint(f.Hands[hand].Grip)
	}
	return grips
}

func TestCafeGivesOpenXRAxes(t *testing.T) {
	l := newCafe(100, 114, 128).read().must(t)
	// A mirror in Z reverses the turns about X and Y.
	want := geom.Pose{Position: geom.V(0.114, 1.1, -0.3), Rotation: turn(yAxis, -90).Mul(turn(xAxis, -30)).Mul(turn(zAxis, 10))}
	samePose(t, "the hand", l.frames[1].Hands[xrinput.Right].Pose, want, 1e-12)
	near(t, "its forward", want.Forward(), geom.V(math.Sqrt(3)/2, -0.5, 0), 1e-12) // to the right, and down
	if l.Format != "cafe" || l.frames[1].Time != 0.014 {
		t.Errorf("the format is %s, and the time %v", l.Format, l.frames[1].Time)
	}
	mentions(t, l.Guesses, "nothing is held")
}

func TestCafePlaceholdersAreLostWhereverTheRigStands(t *testing.T) {
	for angles, lost := range map[string]bool{
		"0.0000,217.3000,0.0000":   true,
		"60.0000,90.0000,0.0000":   true,
		"360.0000,0.0000,-0.0001":  true,
		"59.9999,12.0000,360.0000": true,
		"0.0000,90.0000,4.0000":    false,
		"31.0000,90.0000,0.0000":   false,
	} {
		l := newCafe(0, 14, 28).replace("RightHand.csv", "30.0000,90.0000,10.0000", angles).read().must(t)
		if l.frames[0].Hands[xrinput.Right].Tracked == lost || l.Left.Untracked != 3 {
			t.Errorf("%s: lost should be %v", angles, lost)
		}
	}
}

func TestEachGrabBelongsToItsNearestFrame(t *testing.T) {
	times := []float64{0, 14, 28, 29, 42, 56, 70, 84}
	for _, c := range []struct {
		grabs []float64
		want  string
	}{
		{[]float64{14, 28, 29, 42}, "01111000"}, // though two frames come close together
		{[]float64{29}, "00010000"},
		{[]float64{0, 56, 56, 84}, "10000101"}, // two things at once
		{[]float64{47, 61}, "00001100"},        // a late clock
		{nil, "00000000"},
	} {
		if got := newCafe(times...).holding("right", c.grabs...).read().must(t).grips(xrinput.Right); got != c.want {
			t.Errorf("grabs at %v give %s, want %s", c.grabs, got, c.want)
		}
	}
}

func TestALostCafeHandTakesNothing(t *testing.T) {
	l := newCafe(0, 14, 28).holding("Left", 14, 28).read().must(t)
	if l.grips(xrinput.Left) != "000" || l.defect(xrinput.HeldWhileLost).Count != 2 {
		t.Errorf("the grips are %s, with %q", l.grips(xrinput.Left), l.Warnings)
	}
}

func TestCafeTablesAreJoinedByTimeAndNotByLine(t *testing.T) {
	c := newCafe(0, 14, 28, 42)
	c["RightHand.csv"] = newCafe(1, 29, 43)["RightHand.csv"]
	l := c.read().must(t)
	if l.Frames != 4 || l.frames[1].Hands[xrinput.Right].Tracked || l.frames[2].Hands[xrinput.Right].Pose.Position.X != 0.029 {
		t.Errorf("the frames are %+v", l.frames)
	}
}

func TestCafeClockRestartsInEveryTable(t *testing.T) {
	l := newCafe(5000, 5014, 5028, 0, 14, 28).holding("right", 5014, 14).read().must(t)
	if got := l.grips(xrinput.Right); got != "010010" || l.defect(xrinput.ClockRestart).Line != 5 {
		t.Errorf("the grips are %s, with %q", got, l.Warnings)
	}
}

func TestAHoldThatEndsWithItsCutFileIsNoThrow(t *testing.T) {
	for cut := 1; cut < len("42000000,0.0000,right,"); cut++ {
		c := newCafe(0, 14, 28, 42, 56).holding("right", 14, 28)
		c["HandGrabLog.csv"] += "42000000,0.0000,right,"[:cut]
		l := c.read().must(t)
		if got := l.releases(xrinput.Right); len(got) != 1 || got[0].Velocity.Len() != 0 || l.defect(xrinput.CutOff).Line != 4 {
			t.Fatalf("the releases are %v, with %q", got, l.Warnings)
		}
	}
}

func TestCafeFilesMayBeRenamedZippedOrMissing(t *testing.T) {
	c := newCafe(0, 14, 28)
	want := c.read().must(t)
	c["righthand.CSV.gz"] = zipped(t, c["RightHand.csv"])
	delete(c, "RightHand.csv")
	delete(c, "LeftHand.csv")
	l := c.read().must(t)
	if mentions(t, l.Warnings, "no columns for left"); !slices.Equal(l.frames, want.frames) {
		t.Error("the frames differ")
	}
}

func TestATableOfGrabsIsNeverLostWithoutAWord(t *testing.T) {
	c := newCafe(0, 14, 28).holding("right", 14)
	if got := c.replace("HandGrabLog.csv", "\ufeff", "Hand study, day 2\nRun by Kim\n").read().must(t).grips(xrinput.Right); got != "010" {
		t.Errorf("under a title, the grips are %s", got)
	}
	folder(c, xrinput.Options{Rate: 72}).refused(t, filepath.Join("visit", "HandGrabLog.csv"), "without a clock")
	mentions(t, c.replace("HandGrabLog.csv", ",hand,", ",side,").read().Warnings, "not read as grabs")
}

func TestAnEmptyCafeTableIsWarnedOf(t *testing.T) {
	c := newCafe(0, 14, 28)
	c["RightHand.csv"] = cafeHeader
	mentions(t, c.read().must(t).Warnings, "RightHand.csv: the table has no rows")
}

func TestBadCafeFoldersNameTheFile(t *testing.T) {
	in := func(place string) string { return filepath.Join("visit", place) }
	cafe{"notes.txt": ""}.read().refused(t, "visit: ", "expected Head.csv")
	newCafe().read().refused(t, "visit: ", "no frames")
	cafe{"Head.csv": ""}.read().refused(t, in("Head.csv: "), "empty")
	newCafe(0, 14).replace("Head.csv", "rotY", "yaw").read().refused(t, in("Head.csv:1: "), "rotX, but no column for its y")
	newCafe(0, 14).replace("RightHand.csv", "0.0140", "NaN").read().refused(t, in("RightHand.csv:3: "), "posX")
	newCafe(0, 14).holding("foot", 14).read().refused(t, in("HandGrabLog.csv:2: "), "left or right")
	german := newCafe(0, 14)
	german["Head.csv"] = strings.ReplaceAll(german["Head.csv"], ".", ",")
	german.read().refused(t, in("Head.csv:2: "), "decimal commas")
}

func TestOpenReadsFoldersAndFiles(t *testing.T) {
	folder := t.TempDir()
	files := newCafe(0, 14, 28)
	files["log.jsonl"] = everyKey
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	open := func(name string) log { return drain(xrinput.Open(filepath.Join(folder, name), xrinput.Options{})) }
	if a, b := open(".").must(t), open("log.jsonl").must(t); a.Frames != 3 || b.Frames != 4 {
		t.Errorf("read %d and %d frames, want 3 and 4", a.Frames, b.Frames)
	}
	open("missing").refused(t, filepath.Join(folder, "missing: "), "")
}
