package xrinput_test

import (
	"math"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// Each file says the same in its own conventions: a hand 1 m to the right, 2 up
// and 3 ahead has turned 90° to the right, turns on at 1 rad/s, and moves ahead.
func TestAxesAndUnits(t *testing.T) {
	for line, options := range map[string]xrinput.Options{
		`{"t":0.02,"right":{"position":[1,2,-3],"rotation":[0,-0.7071,0,0.7071],"velocity":[0,0,-4],"spin":[0,-1,0]}}`: {},
		`{"t":20,"right":{"position":[1000,2000,3000],"rotation":[0,0.7071,0,0.7071],"velocity":[0,0,4000],"spin":[0,1,0]}}`: {
			Axes: xrinput.Unity, LengthUnit: xrinput.Millimetres, TimeUnit: xrinput.Milliseconds,
		},
		`{"t":20000,"right":{"position":[300,100,200],"rotation":[0,0,0.7071,0.7071],"velocity":[400,0,0],"spin":[0,0,1]}}`: {
			Axes: xrinput.Unreal, LengthUnit: xrinput.Centimetres, TimeUnit: xrinput.Microseconds,
		},
	} {
		f := parse(header+`{"t":0}`+"\n"+line, options).must(t).frames[1]
		hand := f.Hands[xrinput.Right]
		samePose(t, "the hand", hand.Pose, geom.Pose{Position: geom.V(1, 2, -3), Rotation: turn(yAxis, -90)}, 1e-12)
		near(t, "velocity", hand.Velocity, geom.V(0, 0, -4), 0)
		near(t, "spin", hand.Spin, geom.V(0, -1, 0), 0)
		if f.Time != 0.02 {
			t.Errorf("with %+v the time is %v", options, f.Time)
		}
	}
}

func TestWrongUnitsAreWarnedOf(t *testing.T) {
	text := asCatalogue(script(75, 20, waving))
	mentions(t, parse(text, xrinput.Options{LengthUnit: xrinput.Metres}).Warnings, "check --length-unit")
	mentions(t, parse(text, xrinput.Options{LengthUnit: xrinput.Millimetres}).Warnings, "check --length-unit")
	mentions(t, parse(text, xrinput.Options{TimeUnit: xrinput.Seconds}).Warnings, "check --time-unit")
	mentions(t, parse(text, xrinput.Options{TimeUnit: xrinput.Microseconds}).Warnings, "check --time-unit")
}

func TestWhatAnOptionSettlesIsNoGuess(t *testing.T) {
	l := parse(asCatalogue(script(75, 20, waving)), xrinput.Options{
		Axes: xrinput.OpenXR, LengthUnit: xrinput.Centimetres, TimeUnit: xrinput.Milliseconds, Grip: xrinput.GripPeaks, Floor: new(0.0),
	})
	if len(l.must(t).Guesses) > 0 {
		t.Errorf("the guesses are %q", l.Guesses)
	}
}

func TestOptionsWithoutAMeaningAreRefused(t *testing.T) {
	for want, options := range map[string]xrinput.Options{
		"openxr, unity, unreal": {Axes: "godot"},
		"m, cm, mm":             {LengthUnit: "yd"},
		"s, ms, us, ns":         {TimeUnit: "min"},
		"grip, trigger":         {Grip: "thumb"},
		"floor":                 {Floor: new(math.NaN())},
	} {
		if err := parse(everyKey, options).err; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v gives %v, want a word of %s", options, err, want)
		}
	}
}

func TestWhatClosesAHand(t *testing.T) {
	lines := func(buttons ...string) string {
		text := header
		for i, b := range buttons {
			text += `{"t":0.0` + string(rune('0'+i)) + `,"left":{"position":[0,1,0]` + b + "}}\n"
		}
		return text
	}
	both, trigger := lines("", `,"trigger":1`, `,"grip":1`, ""), lines("", `,"trigger":1`, "", "")
	for _, c := range []struct {
		text          string
		asked, chosen xrinput.GripSource
		want          string
	}{
		{both, "", xrinput.GripButton, "0010"},
		{both, xrinput.GripTrigger, xrinput.GripTrigger, "0100"},
		{both, xrinput.GripAlways, xrinput.GripAlways, "1111"},
		{both, xrinput.GripPeaks, xrinput.GripPeaks, "0000"},
		{trigger, "", xrinput.GripTrigger, "0100"},
		{trigger, xrinput.GripButton, xrinput.GripButton, "0000"},
		{lines("", ""), "", xrinput.GripPeaks, "00"},
	} {
		l := parse(c.text, xrinput.Options{Grip: c.asked}).must(t)
		guessed := c.asked == "" && c.chosen != xrinput.GripButton
		if got := l.grips(xrinput.Left); got != c.want || l.Grip != c.chosen || (len(l.Guesses) == 1) != guessed {
			t.Errorf("%+v: got %s from %s, guessing %q", c, got, l.Grip, l.Guesses)
		}
	}
}

func TestAWobblingGripCountsOnce(t *testing.T) {
	frames := script(90, 100, waving)
	for i := 5; i < 95; i++ {
		frames[i].Hands[xrinput.Right].Grip = 0.65 + 0.2*float64(i%2)
	}
	if l := parse(asHeft(t, frames), xrinput.Options{}).must(t); l.Right.Grips != 1 {
		t.Errorf("%d grips", l.Right.Grips)
	}
}

func TestTheFloor(t *testing.T) {
	frames := script(75, 20, waving)
	for i := range frames {
		frames[i].Head.Pose.Position.Y = 0.05
	}
	for _, c := range []struct {
		text  string
		floor *float64
		want  float64
	}{
		{asCatalogue(frames), nil, 1.65},
		{asCatalogue(frames), new(-1.0), 1.05},
		{asHeft(t, frames), nil, 0.05}, // only a foreign log is guessed at
		{asHeft(t, frames), new(-1.7), 1.75},
	} {
		f := parse(c.text, xrinput.Options{Floor: c.floor}).must(t).frames[7]
		near(t, "the head", f.PlaySpace().Apply(f.Head.Pose.Position), geom.V(0, c.want, 0), 1e-12)
	}
}

func TestAlignStartsTheHeadOverTheOriginFacingForward(t *testing.T) {
	for _, pitch := range []float64{0, -40, -90, 90} {
		frames := script(75, 5, waving)
		frames[0].Head.Tracked = false
		for i := range frames {
			frames[i].Origin = geom.Pose{Position: geom.V(20, 0, -28), Rotation: turn(yAxis, 50)}
			frames[i].Head.Pose = geom.Pose{Position: geom.V(1, 1.7, 2), Rotation: turn(yAxis, 100).Mul(turn(xAxis, pitch))}
		}
		f := parse(asHeft(t, frames), xrinput.Options{Align: true, Floor: new(0.2)}).must(t).frames[1]
		samePose(t, "the head", f.PlaySpace().Mul(f.Head.Pose), geom.Pose{Position: geom.V(0, 1.5, 0), Rotation: turn(xAxis, pitch)}, 1e-12)
	}
	mentions(t, parse(header+`{"t":0}`, xrinput.Options{Align: true}).Warnings, "not aligned")
}
