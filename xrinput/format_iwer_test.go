package xrinput_test

import (
	_ "embed"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

//go:embed testdata/iwer.json
var iwerFile string

// The values are those that testdata/iwer.mjs gave the emulator.
func TestIWERGivesWhatItsEmulatorWasTold(t *testing.T) {
	l := parse(iwerFile, xrinput.Options{}).must(t)
	if l.Format != "iwer" || l.Frames != 40 || l.Rate != 80 || l.Right.Tracked != 40 || l.Right.MostTrigger != 0.5 {
		t.Fatalf("the report is %+v", l.Report)
	}
	for _, f := range l.frames[:36] {
		near(t, "the head", f.Head.Pose.Position, geom.V(0, 1.6, 0), 0)
		near(t, "the ray", f.Hands[xrinput.Right].AimPose().Position, geom.V(0.25, 1.5, -0.2-f.Time), 0.001)
	}
	got := l.releases(xrinput.Right)
	if len(got) != 1 || got[0].closed != 8.0/80 || got[0].opened != 28.0/80 {
		t.Fatalf("the releases are %+v", got)
	}
	near(t, "the release", got[0].Velocity, geom.V(0, 0, -1), 0.1) // positions are rounded to 1 mm
}

func TestIWERReadsTheSameWhenSortedAndIndented(t *testing.T) {
	var recording map[string]any
	err := json.Unmarshal([]byte(iwerFile), &recording)
	saved, _ := json.MarshalIndent(recording, "", "  ")
	if l := parse(string(saved), xrinput.Options{}).must(t); err != nil || !slices.Equal(l.frames, parse(iwerFile, xrinput.Options{}).frames) {
		t.Errorf("the frames differ (%v)", err)
	}
}

func TestIWERMayBeLongerThanAnyLine(t *testing.T) {
	start, frames, _ := strings.Cut(strings.TrimSuffix(iwerFile, "]}"), `"frames":[`)
	if l := parse(start+`"frames":[`+strings.Repeat(frames+",", 59)+frames+"]}", xrinput.Options{}).must(t); l.Frames != 60*40 {
		t.Errorf("%d frames", l.Frames)
	}
}

func TestDamagedIWERSaysWhere(t *testing.T) {
	if l := parse(iwerFile[:len(iwerFile)/2], xrinput.Options{}).must(t); l.Frames < 20 || l.defect(xrinput.CutOff).Count != 1 {
		t.Errorf("%d frames and %q", l.Frames, l.Warnings)
	}
	parse(strings.Replace(iwerFile, `[[0,{`, `[[9,{`, 1), xrinput.Options{}).refused(t, "log:1: ", "at 1000 ms: input 0 is not in the schema")
	parse(strings.Replace(iwerFile, `"left"`, `"links"`, 1), xrinput.Options{}).refused(t, "log:1: ", "left, right or none")
}
