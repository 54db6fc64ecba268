package interact_test

import (
	"fmt"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
)

// A desktop player looks at a door, and holds the key until it opens.
func Example() {
	sim, _ := heft.New(heft.DefaultSettings())
	door := heft.NewBodyDef(physics.Box{Size: geom.V(1, 2, 0.1)})
	door.Motion, door.Position = physics.Static, geom.V(0, 1, -1)
	door.Prop = &interact.Prop{Title: "door", Actions: []interact.Action{{Verb: "open", Kind: interact.Hold, Seconds: 0.5}, {Verb: "knock"}}}
	_, _ = sim.AddBody(door)
	player, _ := sim.AddPlayer(heft.PlayerDef{Interaction: interact.Settings{Desktop: true}})

	sim.Step()
	w := sim.Interaction().Widget(player)
	fmt.Printf("[%s] %s %s, %s\n", w.Key, w.Verb, w.Title, w.Counter())

	_ = sim.Interaction().Control(interact.Control{Player: player, Kind: interact.PressKey, Time: 1})
	for sim.Time() < 2 {
		sim.Step()
		for _, e := range sim.Events() {
			if e.Type == event.PropInteracted {
				fmt.Printf("%s at %.1f s\n", e.Verb, e.Time)
			}
		}
	}
	// Output:
	// [E] open door, 1 of 2
	// open at 1.5 s
}

// A click with an empty hand goes to the target's handler, if the player is conscious and in reach.
func ExampleHandle() {
	settings, handlers := heft.DefaultSettings(), &interact.Handlers{}
	settings.Interaction.Handlers = handlers
	sim, _ := heft.New(settings)
	def := heft.NewBodyDef(physics.Sphere{Radius: 0.2})
	def.Motion, def.Position = physics.Static, geom.V(0, 1.6, -1)
	bell, _ := sim.AddBody(def)
	interact.Handle(handlers, bell, interact.Handler[interact.Apply]{Perform: func(interact.Apply) { fmt.Println("ding") }})

	player, _ := sim.AddPlayer(heft.PlayerDef{Interaction: interact.Settings{Desktop: true}})
	_ = sim.Interaction().Control(interact.Control{Player: player, Kind: interact.PointerDown})
	sim.Step()
	// Output: ding
}
