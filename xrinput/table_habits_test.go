package xrinput_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/heftsim/heft/xrinput"
)

func TestAClockIsReadHoweverItsDigitsAreParted(t *testing.T) {
	for _, c := range [][2]string{
		{"Timestamp", "20240501%02[1]d%02[2]d%02[3]d%04[4]d"},
		{"Timestamp", "20240501_%02[1]d%02[2]d%02[3]d.%04[4]d"},
		{"Timestamp", "2024.05.01-%02[1]d.%02[2]d.%02[3]d:%04[4]d"},
		{"Hour,Minute,Second,Microsecond", "%[1]d,%[2]d,%[3]d,%[4]d00"},
		{"stamp.sec,stamp.nanosec", "17145%[5]d,%[4]d00000"},
	} {
		t.Run(c[1], func(t *testing.T) {
			var text strings.Builder
			text.WriteString(c[0] + plainNames[4:] + "\n")
			for frame := range personFrames {
				ticks := 46799_5000 + 125*frame // of 0.1 ms, from half a second before 13:00
				second := ticks / 10000
				text.WriteString(rows(fmt.Sprintf(c[1], second/3600, second/60%60, second%60, ticks%10000, second)+plainRow[3:], frame, frame+1))
			}
			parse(text.String(), xrinput.Options{}).isPerson(t, 1e-5)
		})
	}
}

func TestAThousandRowsASecondNeedNoFlag(t *testing.T) {
	var text strings.Builder
	text.WriteString(plainNames + "\n")
	for frame := range personFrames {
		text.WriteString(rows(fmt.Sprint(float64(frame)/1000, plainRow[3:]), frame, frame+1))
	}
	if l := parse(text.String(), xrinput.Options{}).must(t); math.Abs(l.Rate-1000) > 1 {
		t.Errorf("the rate is %v", l.Rate)
	}
}

func TestARowThatLogsAnEventLosesNoDevice(t *testing.T) {
	for _, time := range []string{"0.99", "1"} {
		event := time + strings.Repeat(",NULL", 21) + ",Released\n"
		text := plainNames + ",State\n" + rows(plainRow+",", 0, 80) + event + rows(plainRow+",", 80, personFrames)
		l := parse(text, mapping(t, "right.release: State=Released"))
		l.isPerson(t, 1e-5)
		l.holds(t)
	}
	lost := plainNames + "\n" + rows(plainRow, 0, 80) + rows("<s>"+strings.Repeat(",", 21), 80, 81) + rows(plainRow, 81, personFrames)
	if l := parse(lost, xrinput.Options{}).must(t); l.Right.Untracked != 1 {
		t.Errorf("a frame without poses leaves the hand lost in %d", l.Right.Untracked)
	}
}

func TestTwoPeopleInOneTableAreNeverReadAsOne(t *testing.T) {
	text := table("PlayerID,"+plainNames, "7,<s>,"+each("<@ upos>,<@ uquat>", ",")+"\n8,"+plainRow)
	parse(text, xrinput.Options{}).refused(t, "log:1: ", `"rows: PlayerID=7"`)
	parse(text, mapping(t, "rows: PlayerID=8")).isPerson(t, 1e-5)
	parse(text, mapping(t, "rows: PlayerID=9")).refused(t, "log:1: ", `no row has "9"`)
	parse(text, mapping(t, "rows: Playr=8")).refused(t, "log:1: ", "no such column")
}

func TestOfAHandsJointsTheWristIsRead(t *testing.T) {
	row := "<s>,head,,<head pos>,<head xyzw>"
	for _, hand := range []string{"left", "right"} {
		row += strings.ReplaceAll("\n<s>,@,ThumbTip,<@ upos>,<@ xyzw>\n<s>,@,Wrist,<@ pos>,<@ xyzw>", "@", hand)
	}
	parse(table("t,hand,joint,x,y,z,qx,qy,qz,qw", row), xrinput.Options{}).isPerson(t, 1e-5)
}

func TestTextIsAFooterOnlyBelowTheLastRow(t *testing.T) {
	l := parse(table(plainNames, plainRow)+"Finished\nScore,12\n", xrinput.Options{})
	l.isPerson(t, 1e-5)
	mentions(t, l.Warnings, "log:122: the text below")
	parse(table(plainNames, plainRow)+"Paused\n"+rows(plainRow, 120, 130), xrinput.Options{}).refused(t, "log:122: ", "the row has 1")
}

func TestAnExtraCellAmongDecimalPointsIsNotBlamedOnCommas(t *testing.T) {
	parse(table(plainNames, "<frame>,"+plainRow), xrinput.Options{}).refused(t, "log:2: ", `"header: [`)
}

func TestAHeadAtEyeHeightShowsWhichAxisIsUp(t *testing.T) {
	var text strings.Builder
	text.WriteString("t," + each("#_x,#_y,#_z", ",") + "\n")
	for frame := range personFrames {
		time, sway := float64(frame)/personRate, 0.02*math.Sin(float64(frame)/9)
		fmt.Fprintf(&text, "%v,0,1.6,%v,-0.25,1.1,%v,0.25,1.1,%[3]v\n", time, sway, sway-0.35)
	}
	mentions(t, parse(text.String(), xrinput.Options{}).must(t).Guesses, "axes: openxr")
}

func TestAColumnAboutHoldingIsAskedAbout(t *testing.T) {
	for _, name := range []string{"BallHeld", "ballInHand", "RightGrabbedObject", "ButtonA"} {
		text := table(plainNames+","+name, plainRow+",<held>")
		parse(text, xrinput.Options{}).asked(t, name, "right.grip", "--grip peaks")
		parse(text, xrinput.Options{Grip: xrinput.GripPeaks}).isPerson(t, 1e-5)
		parse(text, mapping(t, "right.grip: "+name)).holds(t)
	}
}

func TestAListNamedAfterThePlayerMakesNoHeadOfAHand(t *testing.T) {
	text := `{"name":"Player 1","frames":[` + list(`{"t":<s>,"hand":{"p":[<right pos>],"q":[<right xyzw>]}}`, 0, personFrames) + "]}"
	parse(text, xrinput.Options{Axes: xrinput.OpenXR, Quaternion: xrinput.WLast}).isPerson(t, 1e-5, "right")
}
