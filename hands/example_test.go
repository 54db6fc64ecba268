package hands_test

import (
	"cmp"
	"fmt"
	"log"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// A hand closes on a ball, and is then lost from sight.
func ExampleSystem() {
	world, err := physics.NewWorld(physics.DefaultSettings())
	if err != nil {
		log.Fatal(err)
	}
	ball, err := world.AddBody(physics.NewBodyDef(physics.Sphere{Radius: 0.04}))
	if err != nil {
		log.Fatal(err)
	}
	var events event.List
	var ledger claim.Ledger
	m := manipulation.New(manipulation.Config{World: world, Ledger: &ledger, Events: &events})
	system := hands.New(hands.Config{
		World: world, Ledger: &ledger, Manipulator: m, Events: &events,
		Traits: func(physics.BodyID) hands.Traits { return hands.Traits{} },
	})

	player := claim.PlayerID{Generation: 1}
	closed, lost := xrinput.Frame{Time: 0}, xrinput.Frame{Time: 0.1}
	closed.Hands[xrinput.Right] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(geom.Vec3{})), Grip: 1}
	if err := cmp.Or(m.SetGrab(ball, &manipulation.Grab{}), system.Add(player, hands.Settings{}), system.Feed(player, &closed), system.Feed(player, &lost)); err != nil {
		log.Fatal(err)
	}
	for range 45 {
		system.Advance()
		m.Commit()
		world.Step()
		m.Stepped()
		system.Stepped()
	}
	for _, e := range events {
		fmt.Printf("%.2f %s %q\n", e.Time, e.Type, e.Reason)
	}
	// Output:
	// 0.00 grip_started ""
	// 0.00 object_picked_up ""
	// 0.00 haptic "grab"
	// 0.35 grip_ended "tracking_lost"
	// 0.35 object_dropped ""
}
