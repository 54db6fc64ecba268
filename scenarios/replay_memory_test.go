package scenarios

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/xrinput"
)

func orPanic[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// visitors records a room to which a new player comes each second, is given a ball, and leaves.
func visitors(seconds int) *bytes.Buffer {
	const rate = 30
	scene := orPanic(Parse(strings.NewReader(fmt.Sprintf("heft: 1\nrate: %d\nsupply: {shape: {sphere: 0.04}, keep: 2}", rate)), "scene"))
	var file bytes.Buffer
	recorder := orPanic(journal.Record(&file, orPanic(scene.Room(Options{})), journal.Label{}))
	for second := range seconds {
		in := replica.Input{Kind: replica.Frame, Player: orPanic(recorder.Apply(&replica.Input{Kind: replica.Join, Name: fmt.Sprint("p", second)}))}
		for step := range rate {
			in.Frame.Time = recorder.Sim().Time() + 1.0/rate
			in.Frame.Hands[xrinput.Right] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(geom.V(0, 1, 0))), Grip: min(float64(step), 1)}
			orPanic(recorder.Apply(&in))
			orPanic(0, recorder.Step())
		}
		orPanic(recorder.Apply(&replica.Input{Kind: replica.Leave, Player: in.Player}))
	}
	orPanic(0, recorder.Close())
	return &file
}

func TestAReplayForgetsThoseWhoAreLongGone(t *testing.T) {
	const seconds = 4 * forgetSeconds
	file := visitors(seconds)
	s := orPanic(StreamRecording(file, "stream"))
	if file.Len() == 0 {
		t.Error("the whole stream has been read before it is played")
	}
	drops := 0
	r := orPanic(s.Start(Options{OnEvent: func(e Event) {
		if e.Type == event.ObjectDropped && e.Player == fmt.Sprint("p", drops) && e.Body == fmt.Sprint("ball-", drops+1) {
			drops++
		}
	}}))
	defer r.Close()
	for !r.Done() {
		orPanic(0, r.Step())
		if most := max(len(r.actors), len(r.playerNames), len(r.bodyNames), len(r.labels), len(r.events)); most > 2*forgetSeconds+10 {
			t.Fatalf("a table has %d entries at %.0f s", most, r.sim.Time())
		}
	}
	if result := orPanic(r.Finish()); !result.Passed() || drops != seconds-1 {
		t.Errorf("%d drops have their names; %+v", drops, result.Checks)
	}
	if _, err := s.Start(Options{}); err == nil || !strings.Contains(err.Error(), "only once") {
		t.Errorf("a second run gives %v", err)
	}
}
