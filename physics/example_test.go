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

// A late input is played at the step for which it was meant, by going back to that step.
func ExampleWorld_Restore() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	settings := physics.DefaultSettings()
	settings.Gravity = geom.Vec3{}
	world, err := physics.NewWorld(settings)
	check(err)
	puck, err := world.AddBody(physics.NewBodyDef(physics.Sphere{Radius: 0.04}))
	check(err)

	var ring [16]physics.Savepoint
	runTo := func(step uint64) {
		for world.Steps() < step {
			check(world.Save(&ring[world.Steps()%16]))
			world.Step()
		}
	}
	runTo(20)

	// Word arrives that the puck was hit at step 11.
	check(world.Restore(&ring[11]))
	check(world.SetVelocity(puck, geom.V(5, 0, 0), geom.Vec3{}))
	runTo(20)

	state, err := world.Body(puck)
	check(err)
	fmt.Printf("at step %d the puck has gone %.2f m\n", world.Steps(), state.Pose.Position.X)
	// Output: at step 20 the puck has gone 0.50 m
}
