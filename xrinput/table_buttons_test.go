package xrinput_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/heftsim/heft/xrinput"
)

// withCells writes the person with some further columns. Their cells are those for before the hold, its first
// frame, its other frames, the frame of its release, and after it.
func withCells(names string, cells ...string) string {
	text := plainNames + "," + names + "\n"
	bounds := []int{0, 40, 41, 80, 81, personFrames}
	for i, cell := range cells {
		text += rows(plainRow+","+cell, bounds[i], bounds[i+1])
	}
	return text
}

func TestTheButtonThatIsUsedClosesTheHand(t *testing.T) {
	for name, text := range map[string]string{
		"an idle grip":       withCells("RightGrip,RightTrigger", "0,0", "0.02,1", "0,1", "0,0", "0,0"),
		"an earlier trigger": withCells("RightGrip,RightTrigger", "0,1", "1,0", "1,0", "0,0", "0,0"),
		"an idle release":    withCells("RightRelease,RightTrigger", "0,0", "0,1", "0,1", "0,0", "0,0"),
		"down and up":        withCells("RightGripDown,RightGripUp", "0,0", "1,0", "0,0", "0,1", "0,0"),
		"a level, and up":    withCells("RightTrigger,RightTriggerUp", "0,1", "1,0", "1,0", "0,1", "0,1"),
		"grab and release":   withCells("RightGrabbed,RightReleased", "0,0", "1,0", "0,0", "0,1", "0,0"),
	} {
		t.Run(name, func(t *testing.T) {
			l := parse(text, xrinput.Options{})
			if l.holds(t); len(l.Warnings) > 0 || name == "a level, and up" && l.Grip != xrinput.GripTrigger {
				t.Errorf("it is closed by %s, with the warnings %q", l.Grip, l.Warnings)
			}
		})
	}
}

func TestWordsForHoldsAreNotPassedOver(t *testing.T) {
	for advice, text := range map[string]string{
		"release: Event=Release":     withCells("Event", "", "Grab", "", "Release", ""),
		"right.grip: BallState=Held": withCells("BallState", "Free", "Held", "Held", "Flying", "Free"),
	} {
		parse(text, xrinput.Options{}).asked(t, advice)
		l := parse(text, mapping(t, advice)).must(t)
		if got := append(l.releases(xrinput.Left), l.releases(xrinput.Right)...); len(got) != 1 || got[0].opened != 1 {
			t.Errorf("with %q, the releases are %+v", advice, got)
		}
	}
	parse(withCells("Technique", "Grab", "Grab", "Grab", "Grab", "Grab"), xrinput.Options{}).isPerson(t, 1e-5)
}

func TestHandsOfNoSideAreNamedByTheirPositionsAlone(t *testing.T) {
	names := "time," + each("#PosX (m),#PosY (m),#PosZ (m),#RotX,#RotY,#RotZ,#RotW", ",", "Kopf", "NonDominantHand", "DominantHand")
	text := table(names, plainRow)
	parse(text, xrinput.Options{}).refused(t, "log:1:", "do not say which hand")
	parse(text, mapping(t, each("@.position: [#PosX, #PosY, #PosZ]", "\n", "Kopf", "NonDominantHand", "DominantHand"))).isPerson(t, 1e-5)
}

func TestAWindUpIsNotATrialsBestSwing(t *testing.T) {
	text := strings.Replace(plainNames, "time", "trial,time", 1) + "\n"
	path := strokes([2]float64{0.5, -3}, [2]float64{1.2, 2})
	for i := range 180 { // The head faces +X.
		time := float64(i) / 90
		text += fmt.Sprintf("1,%v,0,1.6,0,0,-0.7071068,0,0.7071068,,,,,,,,%v,1.4,0.2,0,0,0,1\n", time, 0.3+path(time).Position.X)
	}
	got := parse(text, mapping(t, "axes: openxr\nlength_unit: m\nlost: empty")).must(t).releases(xrinput.Right)
	if len(got) != 1 || math.Abs(got[0].opened-1.2) > 0.012 {
		t.Errorf("the releases are %+v, want one at 1.2 s", got)
	}
}
