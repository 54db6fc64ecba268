package cli_test

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// practiceRecording records the sample's first throw in a room. A game's own change is left out of it.
func practiceRecording(t *testing.T, meddle func(*scenarios.Room)) (data, hash string) {
	t.Helper()
	orFail := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	var file bytes.Buffer
	scene, err := scenarios.Builtin("practice")
	orFail(err)
	room, err := scene.Room(scenarios.Options{})
	orFail(err)
	recorder, err := journal.Record(&file, room, journal.Label{Room: "lob\x1bby", Started: 86400})
	orFail(err)
	log, err := arm.OpenSample(xrinput.Options{})
	orFail(err)
	in := replica.Input{Kind: replica.Frame}
	in.Player, err = recorder.Apply(&replica.Input{Kind: replica.Join, Name: "ada"})
	orFail(err)
	for step := range 270 {
		for in.Frame.Time <= room.Sim().Time() {
			in.Frame, err = log.Next()
			orFail(err)
			_, err = recorder.Apply(&in)
			orFail(err)
		}
		if step == 199 {
			meddle(room)
		}
		orFail(recorder.Step())
	}
	orFail(recorder.Close())
	return file.String(), fmt.Sprintf("%016x", room.Sim().Hash())
}

func TestARoomsRecordingIsKnownByItsContent(t *testing.T) {
	whole, hash := practiceRecording(t, func(*scenarios.Room) {})
	meddled, _ := practiceRecording(t, func(room *scenarios.Room) {
		_ = room.Sim().RemoveBody(room.Sim().World().Bodies(nil)[1]) // or the test fails below
	})
	half := len(whole) / 2
	inFolder(t, map[string]string{"rooms/a.csv": whole, "rooms/cut": whole[:half], "bad": whole[:half] + "!!" + whole[half+2:], "meddled": meddled})

	contains(t, heft(t, 0, "replay", "rooms/a.csv").out, `the room lob\x1bby, from 1970-01-02 00:00:00 UTC`, "scene practice: 270 steps", "thrown, hit floor", hash)
	result := decode[scenarios.Result](t, heft(t, 0, "replay", "rooms/a.csv", "--json", "--trace", "trace").out)
	if trace, _ := os.ReadFile("trace"); result.Hash != hash || result.Room.Ending != journal.Closed || strings.Count(string(trace), "\n") != 270 {
		t.Errorf("got %+v", result)
	}
	facts := decode[map[string]any](t, heft(t, 0, "inspect", "rooms/a.csv", "--json").out)
	contains(t, fmt.Sprint(facts), "format:heft room", "duration:3 ", "rate:90", "players:[ada]", "warnings:[]", "hash:"+hash)
	contains(t, heft(t, 0, "inspect", "rooms").out, "a.csv", "cut short")

	contains(t, heft(t, 0, "replay", "rooms/cut").errs, "warning: rooms/cut: the recording is cut short after step")
	contains(t, heft(t, 1, "replay", "meddled").errs, "failed: meddled: the replay differs from the recording at step 200")
	for _, command := range []string{"replay", "inspect", "run"} {
		contains(t, heft(t, 2, command, "bad").errs, "bad: the recording is corrupt in the record at byte")
	}
	contains(t, heft(t, 2, "replay", "meddled", "--scene", "air").errs, "--scene does not apply")
	contains(t, heft(t, 2, "replay", "meddled", "trace").errs, "give it alone")
	contains(t, heft(t, 2, "replay", "meddled", "--trace", "meddled").errs, "this is an input")
}

func TestWholePlaysALogPastTheScenesDuration(t *testing.T) {
	inFolder(t, map[string]string{"short.yaml": "heft: 1\nduration: 3\nsupply: {shape: {sphere: 0.04}}"})
	contains(t, heft(t, 0, "replay", "--scene=short.yaml").out, "1 hold: 1 throw")
	contains(t, heft(t, 0, "replay", "--scene=short.yaml", "--whole").out, "6 holds: 5 throws")
}
