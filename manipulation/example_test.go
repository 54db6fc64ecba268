package manipulation_test

import (
	"fmt"
	"log"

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

	m := manipulation.New(world)
	if err := m.Attach(ball, geom.At(geom.V(0, 1, 0)), 0); err != nil {
		log.Fatal(err)
	}
	m.Follow(ball, geom.At(geom.V(0, 1.05, 0)), manipulation.Sweep)
	world.Step()
	m.Stepped(func(physics.BodyID) manipulation.Eye { return manipulation.Eye{} })

	launch := m.Release(ball, grip.Motion{Spin: geom.V(20, 0, 0)}, manipulation.Eye{}, 0)
	fmt.Printf("it leaves from %.2f m, rising at %.1f m/s\n", launch.Pose.Position.Y, launch.Velocity.Y)
	// Output: it leaves from 1.05 m, rising at 2.0 m/s
}
