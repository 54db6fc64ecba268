package manipulation_test

import (
	"cmp"
	"fmt"
	"log"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// A ball is taken 0.1 m ahead of the hand, lifted, and flicked away by the wrist.
func ExampleManipulator() {
	world, err := physics.NewWorld(physics.DefaultSettings())
	if err != nil {
		log.Fatal(err)
	}
	def := physics.NewBodyDef(physics.Sphere{Radius: 0.04})
	def.Position = geom.V(0, 1, -0.1)
	ball, err := world.AddBody(def)
	if err != nil {
		log.Fatal(err)
	}

	var events event.List
	m := manipulation.New(manipulation.Config{World: world, Ledger: new(claim.Ledger), Events: &events})
	hand := manipulation.Hand{Holder: claim.Holder{Player: claim.PlayerID{Generation: 1}}, Pose: geom.At(geom.V(0, 1, 0))}
	if err := cmp.Or(m.SetGrab(ball, &manipulation.Grab{}), m.Take(ball, &manipulation.Reach{Hand: hand}, 0, 0)); err != nil {
		log.Fatal(err)
	}
	hand.Pose.Position.Y += 0.05
	m.MoveHand(ball, &hand, manipulation.Sweep, 0)
	m.Follow(ball, 0)
	m.Commit()
	world.Step()
	m.Stepped()

	m.Release(hand.Holder, event.Released, func(claim.Holder) grip.Motion { return grip.Motion{Spin: geom.V(20, 0, 0)} }, 0)
	thrown := events[len(events)-1]
	fmt.Printf("it leaves from %.2f m, rising at %.1f m/s\n", thrown.Position.Y, thrown.Velocity.Y)
	// Output: it leaves from 1.05 m, rising at 2.0 m/s
}
