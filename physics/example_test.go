package physics_test

import (
	"fmt"
	"log"

	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// A ball is thrown, and its landing is read from the events.
func Example() {
	world, err := physics.NewWorld(physics.DefaultSettings())
	if err != nil {
		log.Fatal(err)
	}
	floor := physics.NewBodyDef(physics.Plane{})
	floor.Motion = physics.Static
	ball := physics.NewBodyDef(physics.Sphere{Radius: 0.04})
	ball.Position, ball.Velocity = geom.V(0, 1.5, 0), geom.V(0, 3, -6)
	for _, def := range []physics.BodyDef{floor, ball} {
		if _, err := world.AddBody(def); err != nil {
			log.Fatal(err)
		}
	}

	for range 90 {
		world.Step()
		for _, event := range world.Events() {
			if event.Kind == physics.Impact {
				fmt.Printf("landed %.2f m away at %.2f m/s\n", -event.Point.Z, event.Speed)
			}
		}
	}
	// Output: landed 5.59 m away at 6.14 m/s
}
