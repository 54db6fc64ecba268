package heft_test

import (
	"fmt"
	"log"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func check[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A host builds a scene, feeds a player's frames and reads what happened.
func Example() {
	sim := check(heft.New(heft.DefaultSettings()))

	floor := heft.NewBodyDef(physics.Plane{})
	floor.Name, floor.Motion = "floor", physics.Static
	check(sim.AddBody(floor))

	start := geom.V(0.2, 1.2, -0.3)
	ball := heft.NewBodyDef(physics.Sphere{Radius: 0.04})
	ball.Name, ball.Position, ball.Grabbable = "ball", start, true
	check(sim.AddBody(ball))

	player := check(sim.AddPlayer(heft.PlayerDef{Label: heft.Label{Name: "Ada"}}))

	for sim.Time() < 2 {
		// A server would feed the frames that have arrived. This hand swings, and opens after 0.2 s.
		frame := xrinput.Frame{Time: sim.Time()}
		right := &frame.Hands[xrinput.Right]
		right.Device = xrinput.TrackedAt(geom.At(start.AddScaled(geom.V(0, 3, -4), min(frame.Time, 0.2))))
		if frame.Time < 0.2 {
			right.Grip = 1
		}
		if err := sim.Feed(player, &frame); err != nil {
			log.Fatal(err)
		}

		sim.Step()
		for _, e := range sim.Events() {
			who, what := sim.PlayerLabel(e.Player).Name, sim.BodyLabel(e.Body).Name
			switch e.Type {
			case event.ObjectThrown:
				fmt.Printf("%.2f s: %s throws the %s at %.1f m/s\n", e.Time, who, what, e.Speed)
			case event.ObjectLanded:
				fmt.Printf("%.2f s: it hits the %s, %.1f m away\n", e.Time, sim.BodyLabel(e.Other).Name, e.Distance)
			}
		}
	}
	// Output:
	// 0.20 s: Ada throws the ball at 5.0 m/s
	// 1.18 s: it hits the floor, 3.9 m away
}

// A saved Sim goes on exactly as the original does.
func ExampleSim_MarshalBinary() {
	sim := check(heft.New(heft.DefaultSettings()))
	box := heft.NewBodyDef(physics.Box{Size: geom.V(0.3, 0.2, 0.1)})
	box.Spin = geom.V(1, 9, 2)
	check(sim.AddBody(box))
	sim.Step()

	var restored heft.Sim
	if err := restored.UnmarshalBinary(check(sim.MarshalBinary())); err != nil {
		log.Fatal(err)
	}
	for range 100 {
		sim.Step()
		restored.Step()
	}
	fmt.Println(restored.Steps(), restored.Hash() == sim.Hash())
	// Output: 101 true
}

// A body is removed, and a rollback brings it back with its id and its label.
func ExampleSim_Restore() {
	check := func(err error) {
		if err != nil {
			log.Fatal(err)
		}
	}
	sim, err := heft.New(heft.DefaultSettings())
	check(err)
	def := heft.NewBodyDef(physics.Sphere{Radius: 0.04})
	def.Name = "ball"
	ball, err := sim.AddBody(def)
	check(err)

	var savepoint heft.Savepoint // keep it, or a ring of them, and save into it again and again
	check(sim.Save(&savepoint))
	check(sim.RemoveBody(ball))
	sim.Step()
	check(sim.Restore(&savepoint))

	fmt.Println(sim.BodyLabel(ball).Name, "is back at step", sim.Steps())
	// Output: ball is back at step 0
}
