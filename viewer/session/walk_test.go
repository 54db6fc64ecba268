package session

import (
	"math"
	"testing"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/viewer/playback"
)

const walkRoom = `heft: 1
bodies:
  - {name: door, motion: static, shape: {box: [4, 3, 0.2]}, position: [0, 1.5, -4], actions: [{verb: knock}, {verb: open, seconds: 0.5}]}
  - {name: cup, motion: kinematic, shape: {sphere: 0.1}, mass: 2, position: [0, 1.6, -1], carry: {weight: 30}}
players:
  - {name: a, position: [0, 0, 0], script: [{t: 0.1, do: down}]}
expect: [{event: player_downed}]
`

func (r *rig) hold(c Control, seconds float64) {
	r.Control(c, true)
	r.pass(seconds)
	r.Control(c, false)
	r.pass(0.1)
}

func TestAWalkerCarriesActsAndThrows(t *testing.T) {
	r := open(t, walkRoom)
	r.keys("v")
	r.pass(0.2)
	me := func() *playback.Player { return r.Cursor.Player("a") }
	if w := me().Widget; !r.IsWalking() || w.Verb != interact.PickUpVerb || r.Cursor.Body("cup").Highlight != playback.Targeted {
		t.Fatalf("at the start the widget is %+v", w)
	}
	r.hold(Use, 0.1)
	r.hold(Forward, 1)
	if z := me().Status.Feet.Z; math.Abs(z+walkSpeed/2) > 0.05 {
		t.Errorf("a second at half speed ends at z = %v", z)
	}
	r.hold(Forward, 4)
	if z := me().Status.Feet.Z; math.Abs(z+3.65) > 0.02 {
		t.Errorf("the door stops the walker at z = %v", z)
	}
	r.hold(Cycle, 0.1)
	r.hold(Use, 0.6)
	r.Move(0, 0)
	r.Move(math.Pi/0.0025, 0)
	r.hold(Throw, 0.5)
	r.keys("escape")
	var did []string
	for _, entry := range r.Run.Log {
		if entry.Request != "" {
			did = append(did, entry.Request)
		}
	}
	if len(did) != 3 || did[1] != "open door" || r.IsWalking() || len(r.Run.Checks) > 0 {
		t.Errorf("the walker did %q", did)
	}
	if throw := r.Run.Throws[0]; throw.End().Position.Z < -1.5 {
		t.Errorf("the %s ended at %v", event.ObjectThrown, throw.End().Position)
	}
}
