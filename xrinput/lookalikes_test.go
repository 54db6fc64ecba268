package xrinput_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/xrinput"
)

// personAs writes the person's positions in some unit, with the head some metres lower, by some clock.
func personAs(perMetre, lower float64, clock func(seconds float64) string) string {
	text := "time," + each("#_x,#_y,#_z,#_qx,#_qy,#_qz,#_qw", ",") + "\n"
	for frame := range personFrames {
		text += clock(float64(frame) / personRate)
		for _, device := range []string{"head", "left", "right"} {
			pose := figureAt(device, float64(frame)/personRate).pose()
			p, q := pose.Position.Sub(geom.Vec3{Y: lower}).Scale(perMetre), pose.Rotation
			text += fmt.Sprintf(",%v,%v,%v,%v,%v,%v,%v", p.X, p.Y, p.Z, q.X, q.Y, q.Z, q.W)
		}
		text += "\n"
	}
	return text
}

func TestInchesAndFeetDoNotPassForOtherUnits(t *testing.T) {
	seconds := func(s float64) string { return fmt.Sprint(s) }
	parse(personAs(1/0.0254, 0, seconds), xrinput.Options{}).isPerson(t, 1e-9)
	mentions(t, parse(personAs(1/0.0254, 1.6, seconds), xrinput.Options{}).must(t).Guesses, "length unit: in")
	parse(personAs(1/0.3048, 0, seconds), xrinput.Options{}).isPerson(t, 1e-9)
	parse(personAs(1/0.3048, 1.6, seconds), xrinput.Options{}).asked(t, "--length-unit ft")
	parse(personAs(10, 0, seconds), xrinput.Options{}).asked(t, "If the world is scaled")
	parse(personAs(10, 0, seconds), xrinput.Options{LengthUnit: "0.1"}).isPerson(t, 1e-9)
	if l := parse(personAs(100, 0, seconds), xrinput.Options{}).must(t); len(l.Warnings) > 0 {
		t.Errorf("in centimetres, the warnings are %q", l.Warnings)
	}
}

func TestATimeOfDayInBareDigitsCarriesItsMinutesAndHours(t *testing.T) {
	for _, start := range []float64{9*3600 + 7*60 + 59, 14*3600 + 59*60 + 59} {
		for _, perSecond := range []float64{1, 1000} {
			parse(personAs(1, 0, func(s float64) string {
				s += start
				return fmt.Sprintf("%.4f", perSecond*(1e4*math.Floor(s/3600)+100*math.Mod(math.Floor(s/60), 60)+math.Mod(s, 60)))
			}), xrinput.Options{}).isPerson(t, 1e-9)
		}
	}
	paused := personAs(1, 0, func(s float64) string { return fmt.Sprint(140_320 + s + 40*math.Floor(s)) })
	if l := parse(paused, xrinput.Options{}).must(t); l.defect(xrinput.Gap).Count != 1 {
		t.Errorf("a true pause of 40 s gives %q", l.Warnings)
	}
}

func TestASwingThatLeapsAndFallsBackIsATwitch(t *testing.T) {
	speeds := []float64{0.5, 0.6, 0.7, 4.5, 3.2, 2.8, 2.4, 2, 1.5, 1, 0.5}
	twitch := func(time float64) geom.Pose {
		x := 0.0
		for _, speed := range speeds[:min(len(speeds), max(0, int(math.Round(time*72))-60))] {
			x += speed / 72
		}
		return geom.At(geom.V(x+time/10, 1.4, -0.2))
	}
	for want, path := range []func(float64) geom.Pose{strokes([2]float64{1, 4.5}), twitch} {
		l := parse(asCatalogue(script(72, 144, path)), xrinput.Options{}).must(t)
		if l.Right.Grips != 1-want || l.defect(xrinput.Twitch).Count != want {
			t.Errorf("%d grips and %q, want %d twitches", l.Right.Grips, l.Warnings, want)
		}
	}
}

func TestAHandOfNoSideDoesNotMirrorALeftHander(t *testing.T) {
	leftHander := func(hand string) string {
		return table("time,head_x,head_y,head_z,head_qx,head_qy,head_qz,head_qw,"+hand+"_x,"+hand+"_y,"+hand+"_z", "<s>,<head rpos>,<head rquat>,<left rpos>")
	}
	mentions(t, parse(leftHander("left"), xrinput.Options{}).must(t).Guesses, "axes: ros")
	parse(leftHander("controller"), xrinput.Options{}).asked(t, "--axes ros")
}

func TestTheUnitInAClocksNameIsAlwaysOffered(t *testing.T) {
	bursts := personAs(1, 0, func(s float64) string { return fmt.Sprint(math.Round(s * personRate * 90_000)) })
	parse("ns_"+bursts, xrinput.Options{}).asked(t, "give --time-unit ns or")
}
