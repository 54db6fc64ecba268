package hands_test

import (
	"cmp"
	"fmt"
	"log"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// A host asks for a ball by name, and the hand is then lost from sight.
func ExampleRequest() {
	sim, err := heft.New(heft.DefaultSettings())
	if err != nil {
		log.Fatal(err)
	}
	def := heft.NewBodyDef(physics.Sphere{Radius: 0.04})
	def.Grabbable = true
	ball, errBall := sim.AddBody(def)
	player, errPlayer := sim.AddPlayer(heft.PlayerDef{Settings: hands.Settings{Grips: hands.NoGrips}})

	seen, lost := xrinput.Frame{Time: 0}, xrinput.Frame{Time: 0.1}
	seen.Hands[xrinput.Right].Device = xrinput.TrackedAt(geom.At(geom.Vec3{}))
	grab := hands.Request{ID: 1, Holder: claim.Holder{Player: player, Hand: xrinput.Right}, Verb: hands.Grab, Body: ball}
	if err := cmp.Or(errBall, errPlayer, sim.Feed(player, &seen), sim.Request(grab), sim.Feed(player, &lost)); err != nil {
		log.Fatal(err)
	}
	for range 45 {
		sim.Step()
		for _, e := range sim.Events() {
			fmt.Printf("%.2f %s %q\n", e.Time, e.Type, e.Reason)
		}
	}
	// Output:
	// 0.00 grip_started ""
	// 0.00 object_picked_up ""
	// 0.00 haptic "grab"
	// 0.00 request_answered ""
	// 0.35 grip_ended "tracking_lost"
	// 0.35 object_dropped ""
}
