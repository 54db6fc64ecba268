package main

import (
	"os"
	"testing"
	"time"
)

// The load is this same program, which in a test is the test's.
func TestMain(m *testing.M) {
	if os.Getenv(loadVariable) != "" {
		main()
		return
	}
	m.Run()
}

func TestATrialMeasuresTraffic(t *testing.T) {
	f, err := trial(t.Context(), 1, "ws", time.Second)
	if err != nil || f.dropped != 0 || !(f.down > 0 && f.up > 0 && f.tickSeconds > 0) {
		t.Errorf("%+v, %v", f, err)
	}
}

func TestSixteenBodiesStayAwake(t *testing.T) {
	var c counters
	room, err := c.open("")
	for step := 0; err == nil && step < 90*10; step++ {
		err = room.Game.Step()
		if awake := room.Game.Sim().World().AwakeCount(); step > 180 && awake != movers {
			t.Fatalf("%d are awake at step %d", awake, step)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
}
