package xrinput_test

import (
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

func TestButtonsAreFoundByName(t *testing.T) {
	for names, cells := range map[string]string{
		"right_grip":                           "<grip>",
		"RightTrigger":                         "<held>",
		"R_GripPressed,R_GripValue":            "false,<grip>",
		"RightIndexTrigger,RightHandTrigger":   "1,<grip>",
		"rightHandTrigger,rightTriggerTouched": "<grip>,1",
		"right.isGrabbing,left.isGrabbing":     "<held>,False",
		"RightGrabCount,RightGripForce":        "3,<grip>",
		"inputSources.right.gamepad.buttons.0.value,inputSources.right.gamepad.buttons.1.value": "1,<grip>",
		"right_squeeze,RightGripTime,GripStyles":                                                "<grip>,17,power",
	} {
		t.Run(names, func(t *testing.T) { parse(table(plainNames+","+names, plainRow+","+cells), xrinput.Options{}).holds(t) })
	}
	parse(rows(nestedRow, 0, personFrames), xrinput.Options{}).holds(t)
	parse(table(longNames+",grip", strings.ReplaceAll(longRow, "\n", ",0\n")+",<grip>"), xrinput.Options{}).holds(t)
	parse(table(plainNames+",grip", plainRow+",<grip>"), xrinput.Options{}).asked(t, `whose button "grip" is`)
}

func TestAnEmptyButtonCellIsNoRelease(t *testing.T) {
	text := table(plainNames+",right_grip,n", plainRow+",<grip>,<frame>")
	parse(strings.Replace(text, ",0.95,60\n", ",,60\n", 1), xrinput.Options{}).holds(t)
}

func TestVelocitiesAndFlagsAreConverted(t *testing.T) {
	names := "time," + each("#_x,#_y,#_z,#_pitch,#_yaw,#_roll", ",") + ",RightVelocity,RightAngularVelocity,LeftIsTracked"
	l := parse(table(names, "<s>,"+each("<@ epos>,<@ erot>", ",")+",(300 0 0),(0 0 180),<held>"), xrinput.Options{}).must(t)
	near(t, "the velocity", l.frames[5].Hands[xrinput.Right].Velocity, geom.V(0, 0, -3), 1e-12)
	near(t, "the spin", l.frames[5].Hands[xrinput.Right].Spin, geom.V(0, -math.Pi, 0), 1e-12)
	if l.Left.Tracked != 40 {
		t.Errorf("the left hand is tracked in %d frames, want 40", l.Left.Tracked)
	}
}

func TestWordsForNoValueAreALostDevice(t *testing.T) {
	for _, word := range []string{"NaN", "NA", "null", ""} {
		lost := "<s>,<head pos>,<head xyzw>," + strings.Repeat(word+",", 7) + "<right pos>,<right xyzw>"
		if l := parse(plainNames+"\n"+rows(lost, 0, 30)+rows(plainRow, 30, 90), xrinput.Options{}).must(t); l.Left.Untracked != 30 {
			t.Errorf("with %q, the left hand is lost in %d frames", word, l.Left.Untracked)
		}
	}
}

func TestWhatTheDataCannotTellIsAskedForByFlag(t *testing.T) {
	for _, c := range []struct {
		text    string
		flags   []string
		options xrinput.Options
	}{
		{table("time,x,y,z,qx,qy,qz,qw", "<s>,<right upos>,<right uquat>"), []string{"--axes"}, xrinput.Options{Axes: xrinput.Unity}},
		{table("time,hand_pos,hand_rot", "<s>,(<right pos>),(<right wxyz>)"), []string{"--quaternion"}, xrinput.Options{Axes: xrinput.OpenXR, Quaternion: xrinput.WFirst}},
		{table(plainNames[5:], plainRow[4:]), []string{"--rate"}, xrinput.Options{Rate: personRate}},
		{table(plainNames, "<frame>"+plainRow[3:]), []string{"--time-unit", "--rate"}, xrinput.Options{Rate: personRate}},
		{table(plainNames, "12:00:01"+plainRow[3:]), []string{"--rate"}, xrinput.Options{Rate: personRate}},
		{table(longNames[2:], each("#,<@ pos>,<@ xyzw>", "\n")), []string{"--rate"}, xrinput.Options{Rate: personRate}},
	} {
		asked := xrinput.Options{}
		if c.options.Quaternion != "" {
			asked.Axes = c.options.Axes
		}
		for _, flag := range c.flags {
			parse(c.text, asked).refused(t, "log", flag)
		}
		parse(c.text, c.options).isPerson(t, 1e-5, "right")
	}
	still := table("time,x,y,z", "<s>,0.01,0.02,7")
	parse(still, xrinput.Options{}).asked(t, "--axes unity", "; nor the unit of length", "--length-unit cm")
}

func TestAPlayersRigIsNotTakenForTheHead(t *testing.T) {
	text := table("time,PlayerPos,RightHandPos", "<s>,(2.3 0.2 0.9),(<right pos>)")
	parse(text, xrinput.Options{Axes: xrinput.OpenXR}).asked(t, "the player's feet")
	if l := parse(text, mapping(t, "axes: openxr\nhead.position: none")).must(t); l.Head.Tracked > 0 || l.Right.Tracked != personFrames {
		t.Errorf("the report is %+v", l.Report)
	}
}

func TestCoarsePositionsAreWarnedOf(t *testing.T) {
	text := regexp.MustCompile(`(,-?\d\.\d\d)\d+`).ReplaceAllString(table(plainNames, plainRow), "$1")
	mentions(t, parse(text, xrinput.Options{}).Warnings, "positions are rounded to 0.01 m")
}

func TestHandsBelowTheOriginShowThatItIsAtEyeLevel(t *testing.T) {
	l := parse(table("time,hand_x,hand_y,hand_z", "<s>,<s>,-0.4,-0.3"), xrinput.Options{Axes: xrinput.OpenXR, LengthUnit: xrinput.Metres}).must(t)
	near(t, "the origin", l.frames[0].Origin.Position, geom.V(0, 1.6, 0), 0)
}

func TestAWrongFlagIsObeyedAndWarnedOf(t *testing.T) {
	text := table(plainNames, plainRow)
	mentions(t, parse(text, xrinput.Options{Axes: xrinput.Unity}).Warnings, "behind the head: check --axes")
	swapped := strings.NewReplacer("left", "right", "right", "left").Replace(text)
	parse(swapped, xrinput.Options{}).asked(t, "swapped")
	mentions(t, parse(swapped, xrinput.Options{Axes: xrinput.OpenXR}).Warnings, "the left hand is mostly on the right")
}

func TestTheDataOverrulesAFamiliarHeader(t *testing.T) {
	names := "delta_time_ms," + each("#_pos_x,#_pos_y,#_pos_z,#_rot_x,#_rot_y,#_rot_z,#_rot_w", ",", "head", "left_hand", "right_hand")
	parse(table(names, "<ms>,"+each("<@ upos>,<@ uquat>", ",")), xrinput.Options{}).isPerson(t, 1e-5)
	parse(table(names, "<s>,"+each("<@ upos>,<@ uquat>", ",")), xrinput.Options{}).asked(t, "--time-unit s") // against the unit in its name
}

func TestOneOddSpellingTakesNoDeviceAway(t *testing.T) {
	text := table(longNames, longRow)
	parse(strings.Replace(text, ",left,", ",LEFT.,", 1), xrinput.Options{}).isPerson(t, 1e-5)
	l := parse(strings.Replace(text, ",left,", ",left hand,", 1), xrinput.Options{}).must(t)
	if mentions(t, l.Warnings, `log:3: the rows of "left hand" are passed over`); l.Left.Untracked != 1 {
		t.Errorf("the left hand is lost in %d frames", l.Left.Untracked)
	}
}

func TestAHandThatFirstShowsLateInJSONIsRead(t *testing.T) {
	const alone = `{"t":<s>,"head":{"p":[<head pos>],"q":[<head xyzw>]}`
	l := parse(rows(alone+"}", 0, 400)+rows(alone+`,"right":{"p":[<right pos>],"q":[<right xyzw>],"grip":1}}`, 400, 500), xrinput.Options{}).must(t)
	if l.Right.Tracked != 100 || l.Grip != xrinput.GripButton || l.Right.Grips != 1 {
		t.Errorf("the report is %+v", l.Report)
	}
}

func TestUnclearTablesAreRefusedWithTheirCause(t *testing.T) {
	plain := table(plainNames, plainRow)
	for _, c := range [][3]string{
		{rows(plainRow, 0, 9), "log:1: ", "no header: name its 22 columns"},
		{table("Zeit,Hoch,Quer,Tief", "<s>,<head pos>"), "log:1: ", `no poses among "Zeit", "Hoch"`},
		{table(longNames, each("<s>,#,<@ pos>,<@ xyzw>", "\n", "0", "1", "2")), "log:1: ", `"right.name: 2"`},
		{table("t,x,y,z", each("<s>,<@ pos>", "\n")), "log:1: ", "several devices"},
		{table(plainNames+",right_grip", plainRow+",255"), "log:2: ", "button_range"},
		{table(plainNames+",right_grip", plainRow+",firm"), "log:2: ", "the word for yes"},
		{table(plainNames, `"1,000.5"`+plainRow[3:]), "log:2: ", "thousands"},
		{table("time,"+each("#_x,#_y,#_z,#_rot_x,#_rot_y,#_rot_z", ","), "<s>,"+each("<@ pos>,0.1,0.2,0.3", ",")), "log: ", "quaternion without its w"},
		{strings.ReplaceAll(table("t;head_pos;right_pos", "<s>;(<head pos>);(<right pos>)"), ".", ","), "log:2: ", "decimal commas"},
		{strings.Replace(plain, "\n0.5,", "\n\"0.5,", 1), "log:42: ", "quote"},
		{strings.Replace(table(plainNames+",note", plainRow+","), "\n0.5,", "\n#DIV/0!,", 1), "log:42: ", "not a number"},
		{"// exported today\n" + rows(nestedRow, 0, 3), "log:2: ", "JSON starts here"},
		{rows(nestedRow, 0, 3) + "{]\n" + rows(nestedRow, 3, 6), "log:4: ", "expected"},
		{table("t,"+each("#_x,#_y,#_z", ",", "hmd", "controller1", "controller2"), "<s>,"+each("<@ pos>", ",")), "log:1: ", "do not say which hand"},
		{"PK\x03\x04", "log: ", "save it as CSV"},
		{"#ROSBAG V2.0\n", "log: ", "a rosbag: export a topic with `rostopic"},
		{"\x89MCAP0\r\n", "log: ", "rosbag"},
		{"\x99\x01\x00\x00\x02$schema\x00\x3b\x00\x00\x00https://metaguard.github.io/xror/schema/", "log: ", "XROR: the Python package"},
		{table("dt,total,x,y,z", "<dt>,0.5-0.2,1,2,"), "log:2: ", "two numbers without a separator"},
		{table("time,"+each("#_x,#_y,#_z,#_rot_x,#_rot_y,#_rot_z", ","), "<s>,"+each("<@ pos>,0.6,0,0.8", ",")), "log: ", "a direction of length 1"},
		{table(plainNames, "<s>,"+each("<@ pos>,1,2,3,4", ",")), "log: ", "no unit quaternion"},
		{table(strings.ReplaceAll(plainNames, "left_", "left_thing_"), plainRow), "log:1: ", `whether a hand is in "left_thing_z"`},
		{table("time,head_x,head_y,head_z,racket_x,racket_y,racket_z", "<s>,<head pos>,<right pos>"), "log:1: ", `whether a hand is in "racket_z"`},
		{table("time,"+each("#_x,#_y,#_z", ",", "head", "P1_right_hand", "P2_right_hand"), "<s>,"+each("<@ pos>", ",")), "log:1: ", "could each be the right"},
		{table(longNames, each("<s>,#,<@ pos>,<@ xyzw>", "\n", "HMD", "Controller 1", "Controller 2")), "log:", `among "Controller 1", "Controller 2"`},
		{longNames + "\n" + rows("<s>,a,<right upos>,<right uquat>", 0, 300) + rows("<s>,b,<left upos>,<left uquat>", 0, 9), "log:302: ", `among "a", "b"`},
		{table(strings.ReplaceAll(plainNames, "right_", "right_local_"), plainRow), "log: ", "called local"},
		{table(strings.Replace(plainNames, "_x,head_y,head_z", "_x (cm),head_y (cm),head_z (cm)", 1), plainRow), "log: ", "in the cm of the columns' names"},
		{table(plainNames, "<frame>00000"+plainRow[3:]), "log: ", "--time-unit us or --time-unit ticks"},
		{rows("<s> <s> 0.1 <s> 0 0 0 1", 0, 99), "log: ", "--axes opencv"},
	} {
		parse(c[0], xrinput.Options{}).refused(t, c[1], c[2])
	}
}

func TestTrialsPlayInTurnAndCanBePicked(t *testing.T) {
	var text strings.Builder
	text.WriteString("trial," + plainNames + "\n")
	for trial := range 3 {
		text.WriteString(rows(fmt.Sprint(trial+7, ",", plainRow), 0, personFrames))
	}
	l := parse(text.String(), xrinput.Options{}).must(t)
	if start := l.frames[personFrames]; l.Trials != 3 || len(l.Defects) > 0 || start.Event != xrinput.Recenter || !start.Head.Jumped || math.Abs(start.Time-1.5) > 1e-9 {
		t.Errorf("the second trial starts with %+v, in %+v", start, l.Report)
	}
	parse(text.String(), xrinput.Options{Trial: "08"}).isPerson(t, 1e-5)
	parse(text.String(), xrinput.Options{Trial: "2"}).refused(t, "log: ", `no trial "2"`)

	// A count that goes up as the ball leaves must not cancel the throw.
	names, row := "trial,"+plainNames+",right_grip", ","+plainRow+",<grip>"
	l = parse(names+"\n"+rows("1"+row, 0, 80)+rows("2"+row, 80, personFrames), xrinput.Options{})
	if l.holds(t); l.frames[80].Event != xrinput.NoEvent || l.Trials != 2 {
		t.Errorf("the release has the event %q", l.frames[80].Event)
	}
}

func TestGripThresholdsAndTheSpeedOfASwingCanBeSet(t *testing.T) {
	weak := strings.ReplaceAll(table(plainNames+",right_grip", plainRow+",<grip>"), ",0.95\n", ",0.5\n")
	mentions(t, parse(weak, xrinput.Options{}).Warnings, "right: the grip peaks at 0.5 and never reaches 0.8, so the hand never closes: try --grip-closes 0.4")
	parse(weak, xrinput.Options{GripCloses: 0.4}).holds(t)

	ramp := script(100, 201, waving)
	for i := range ramp {
		ramp[i].Hands[xrinput.Right].Grip = float64(min(i, 200-i)) / 100
	}
	for closes := 2; closes <= 100; closes += 7 {
		for opens := 1; opens < closes; opens += 11 {
			got := parse(asHeft(t, ramp), xrinput.Options{GripCloses: float64(closes) / 100, GripOpens: float64(opens) / 100}).must(t).releases(xrinput.Right)
			if len(got) != 1 || got[0].closed != ramp[closes].Time || got[0].opened != ramp[200-opens].Time {
				t.Fatalf("thresholds of %d%% and %d%% give %+v", closes, opens, got)
			}
		}
	}

	gentle := asCatalogue(script(90, 180, strokes([2]float64{1, 2})))
	for speed, want := range map[float64]int{0: 0, 1.5: 1} {
		if l := parse(gentle, xrinput.Options{SwingSpeed: speed}).must(t); l.Right.Grips != want {
			t.Errorf("swings from %v m/s: %d, want %d", speed, l.Right.Grips, want)
		}
	}
}
