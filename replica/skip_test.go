package replica_test

import (
	"errors"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

func TestSkippedTimeIsNotAFlood(t *testing.T) {
	const rate, stall = 300, 5 // frames a second; s
	for _, isTold := range []bool{true, false} {
		sim, err := heft.New(heft.DefaultSettings())
		if err != nil {
			t.Fatal(err)
		}
		authority, err := replica.NewAuthority(replica.NewGame(sim), replica.Config{})
		if err != nil {
			t.Fatal(err)
		}
		peer, err := authority.Join("ada", false)
		if err != nil {
			t.Fatal(err)
		}
		peer.Plain()
		frames, lost := 0, 0.0
		for step := range 300 {
			if step == 90 {
				if lost = stall; isTold {
					authority.Skip(stall)
				}
			}
			for ; float64(frames)/rate <= sim.Time()+lost; frames++ {
				_ = peer.Feed(&xrinput.Frame{Time: float64(frames) / rate}) // Err keeps it
			}
			if err := authority.Step(); err != nil {
				t.Fatal(err)
			}
		}
		if errors.Is(peer.Err(), replica.ErrFlooding) == isTold {
			t.Errorf("told of the stall: %v; the peer's error: %v", isTold, peer.Err())
		}
	}
}
