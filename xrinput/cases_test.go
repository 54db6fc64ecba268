package xrinput_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// The files in testdata/cases are synthetic, and each has the layout of a real public log.
// Most hold the throw of reference.csv.

func openCase(name string, options xrinput.Options) log {
	return drain(xrinput.Open(filepath.Join("testdata", "cases", name), options))
}

func caseText(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", "cases", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// asked checks that reading stopped with a question that has some words.
func (l log) asked(t *testing.T, words ...string) {
	t.Helper()
	if !errors.Is(l.err, xrinput.ErrUnclear) {
		t.Fatalf("the error is %v, with the guesses %q; want a question", l.err, l.Guesses)
	}
	for _, word := range words {
		mentions(t, []string{l.err.Error()}, word)
	}
}

func TestEachLayoutGivesTheReferenceThrow(t *testing.T) {
	reference := openCase("reference.csv", xrinput.Options{}).must(t)
	for _, c := range []struct {
		name    string
		format  string
		grip    xrinput.GripSource
		options xrinput.Options
	}{
		{name: "rh_plus_z.csv", format: "table", grip: xrinput.GripButton},
		{name: "inches.csv", format: "table", grip: xrinput.GripButton},
		{name: "hhmmssfff_minute.csv", format: "table", grip: xrinput.GripButton},
		{name: "webxr_bridge.jsonl", format: "webxr", grip: xrinput.GripButton},
		{name: "left_c.csv", format: "table", grip: xrinput.GripPeaks},
		{name: "delta_columns.csv", format: "table", grip: xrinput.GripPeaks},
		{name: "motive.csv", format: "motive", grip: xrinput.GripPeaks},
		{name: "godot", format: "table", grip: xrinput.GripPeaks},
		{name: "tum.txt", format: "tum", grip: xrinput.GripPeaks},
		{name: "tum_bare.txt", format: "tum", grip: xrinput.GripPeaks},
		{name: "list_of_pairs.json", format: "json", grip: xrinput.GripPeaks},
		{"inches_eye_level.csv", "table", xrinput.GripButton, xrinput.Options{Floor: new(-1.65)}},
		{"keypoints.json", "json", xrinput.GripPeaks, xrinput.Options{Axes: xrinput.ROS}},
	} {
		t.Run(c.name, func(t *testing.T) {
			l := openCase(c.name, c.options).must(t)
			if l.Format != c.format || l.Grip != c.grip || l.Right.Grips != 1 || l.Left.Grips != 0 || l.Frames != reference.Frames || math.Abs(l.Duration-1.49) > 0.01 {
				t.Fatalf("the report is %+v", l.Report)
			}
			for i, f := range l.frames {
				want := reference.frames[i].Hands
				near(t, "the right hand", f.PlaySpace().Apply(f.Hands[xrinput.Right].Pose.Position), want[xrinput.Right].Pose.Position, 2e-4)
				if f.Hands[xrinput.Left].Tracked {
					near(t, "the left hand", f.PlaySpace().Apply(f.Hands[xrinput.Left].Pose.Position), want[xrinput.Left].Pose.Position, 2e-4)
				}
			}
			if opened := l.releases(xrinput.Right)[0].opened; math.Abs(opened-0.75) > 0.025 {
				t.Errorf("the hand opens at %v s", opened)
			}
		})
	}
}

func TestAnglesFrom0To360AreNeverOutvotedByABackhand(t *testing.T) {
	l := openCase("unity_backhand.csv", xrinput.Options{}).must(t)
	mentions(t, l.Guesses, "axes: unity, as its angles run from 0 to 360")
	if throws := l.releases(xrinput.Right); len(throws) != 1 || throws[0].Velocity.Z >= 0 {
		t.Errorf("the throws are %+v", throws)
	}
	signed := strings.NewReplacer(",355.", ",-5.", ",358.", ",-2.", ",359.", ",-1.", ",356.", ",-4.").Replace(caseText(t, "unity_backhand.csv"))
	parse(signed, xrinput.Options{}).asked(t, "--axes unity", "--axes openxr")
}

func TestWhatACaseCannotTellIsAsked(t *testing.T) {
	openCase("lone_hand_behind.csv", xrinput.Options{}).asked(t, "--axes unity (left-handed, +Y up, +Z forward)", "--axes openxr")
	openCase("keypoints.json", xrinput.Options{}).asked(t, "--axes ros")
	openCase("rig_local_hands.csv", xrinput.Options{}).asked(t, "the hands are in the rig", "rig.position")
	openCase("rig_local_hands.csv", xrinput.Options{LengthUnit: xrinput.Metres}).asked(t, "rig.position")
}

func TestHandsInARigArePlacedByAMapping(t *testing.T) {
	f := openCase("rig_local_hands.csv", mapping(t, "rig.position: [4, 0, 9]")).must(t).frames[0]
	near(t, "the head", f.Origin.Apply(f.Head.Pose.Position), geom.V(4, 1.65, -8.997), 1e-9)
	near(t, "the hand", f.Origin.Apply(f.Hands[xrinput.Right].Pose.Position), geom.V(4.25, 1.35, -8.95), 1e-9)
}

func TestMotiveGivesItsUnitAndItsBodiesMayBeNamed(t *testing.T) {
	text := caseText(t, "motive.csv")
	want := parse(text, xrinput.Options{}).must(t).frames
	renamed := strings.NewReplacer("RightHand", "Rigid Body 2", "\n,ID,", "\n,Parent\n,ID,").Replace(text)
	parse(renamed, xrinput.Options{}).asked(t, "Rigid Body 2 Position Z")
	got := parse(renamed, mapping(t, "right.position: Rigid Body 2 Position\nright.rotation: Rigid Body 2 Rotation")).must(t)
	inMillimetres := parse(strings.Replace(text, "Meters", "Millimeters", 1), xrinput.Options{}).must(t)
	if near(t, "the head", inMillimetres.frames[0].Head.Pose.Position, geom.V(0, 0.00165, 0), 1e-5); got.frames[50] != want[50] {
		t.Errorf("with a mapping, a frame is %+v", got.frames[50])
	}
}

func TestAPauseOverAMinutesEndKeepsItsLength(t *testing.T) {
	for name, want := range map[string]float64{"hhmmssfff_pause.csv": 4.49, "hhmmssfff_no_minute.csv": 1.49} {
		if l := openCase(name, xrinput.Options{}).must(t); math.Abs(l.Duration-want) > 0.01 {
			t.Errorf("%s lasts %v s", name, l.Duration)
		}
	}
	if l := openCase("hhmmssfff_pause.csv", xrinput.Options{TimeUnit: xrinput.Milliseconds}).must(t); math.Abs(l.Duration-44.49) > 0.01 {
		t.Errorf("as a count of milliseconds it lasts %v s", l.Duration)
	}
}

func TestEachTrialHasItsBestSwing(t *testing.T) {
	throws := openCase("uxf_darts", xrinput.Options{}).must(t).releases(xrinput.Right)
	if len(throws) != 3 {
		t.Fatalf("the throws are %+v", throws)
	}
	for i, want := range []float64{2.4, 3.6, 2.6} {
		if got := throws[i].Velocity.Len(); math.Abs(got-want) > 0.15 {
			t.Errorf("trial %d peaks at %v m/s, want %v", i+1, got, want)
		}
	}
	if l := openCase("uxf_darts", xrinput.Options{SwingSpeed: 3}).must(t); l.Right.Grips != 1 {
		t.Errorf("%d swings pass a given speed", l.Right.Grips)
	}
}

func TestAHandClosesWithinTheTrialThatItThrowsIn(t *testing.T) {
	text := "trial,time,right_x,right_y,right_z\n"
	for trial := range 3 {
		for frame := range 60 {
			x := strokes([2]float64{0.3, 2})(float64(frame)/90).Position.X + 0.02*float64(min(frame/8, 1)) // with one step that only seems fast
			text += fmt.Sprintf("%d,%v,%v,1.4,%v\n", trial, float64(frame)/90, x, 0.004*float64(frame))
		}
	}
	l := parse(text, xrinput.Options{Axes: xrinput.OpenXR}).must(t)
	for trial, throw := range l.releases(xrinput.Right) {
		if start := l.frames[60*trial].Time; trial > 0 && throw.closed <= start || math.Abs(throw.opened-start-0.3) > 0.02 {
			t.Errorf("trial %d starts at %v s, and has the throw %+v", trial, start, throw)
		}
	}
	if l.Right.Grips != 3 {
		t.Errorf("%d throws", l.Right.Grips)
	}
}

func TestALogMayCountAsOneTrial(t *testing.T) {
	text := caseText(t, "uxf_darts/wrist_movement_T001.csv")
	for want, isTrial := range []bool{false, true} {
		if l := parse(text, xrinput.Options{IsTrial: isTrial}).must(t); l.Right.Grips != want {
			t.Errorf("with IsTrial %v there are %d throws", isTrial, l.Right.Grips)
		}
	}
}

func TestATwitchIsNoThrow(t *testing.T) {
	if l := openCase("twitch.csv", xrinput.Options{}).must(t); l.Right.Grips != 0 || l.defect(xrinput.Twitch).Count != 1 {
		t.Errorf("%d grips, with %q", l.Right.Grips, l.Warnings)
	}
}

func TestAFrameHasAListOfPosesAndOfEventsForEachDevice(t *testing.T) {
	l := openCase("aframe.json", xrinput.Options{}).must(t)
	throws := l.releases(xrinput.Left)
	if l.Format != "aframe" || l.Frames != 108 || l.Head.Untracked+l.Left.Untracked+l.Right.Untracked > 0 || l.Right.Grips != 0 || len(throws) != 1 {
		t.Fatalf("the report is %+v", l.Report)
	}
	if math.Abs(throws[0].opened-0.75) > 1e-6 || math.Abs(throws[0].Velocity.Len()-4.27) > 0.15 {
		t.Errorf("the throw is %+v", throws[0])
	}
	resaved := strings.NewReplacer(`"id": 1,`, `"id": 1.0,`, `"buttonup"`, `"buttonup "`).Replace(caseText(t, "aframe.json"))
	var sorted map[string]any
	err := json.Unmarshal([]byte(resaved), &sorted)
	indented, _ := json.MarshalIndent(sorted, "", "\t")
	if err != nil || !slices.Equal(parse(resaved, xrinput.Options{}).frames, l.frames) || !slices.Equal(parse(string(indented), xrinput.Options{}).frames, l.frames) {
		t.Errorf("saved by another program, the frames differ (%v)", err)
	}
	// Under other keys the lists must be named, and are never played in turn as one hand.
	renamed := strings.NewReplacer(`"camera"`, `"a"`, `"lhand"`, `"b"`, `"rhand"`, `"c"`).Replace(caseText(t, "aframe.json"))
	parse(renamed, xrinput.Options{}).asked(t, `"a.poses", "c.poses"`)
	parse(strings.Replace(renamed, `"a"`, `"camera"`, 1), xrinput.Options{}).asked(t, `"c.poses", "b.poses"`)
	if got := parse(renamed, mapping(t, "head.name: a\nleft.name: b\nright.name: c")).must(t); got.frames[60] != l.frames[60] {
		t.Errorf("with a mapping, a frame is %+v", got.frames[60])
	}
}
