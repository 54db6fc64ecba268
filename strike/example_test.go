package strike_test

import (
	"cmp"
	"fmt"
	"log"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
)

// A spear sticks in a crate and harms it. The game then finishes it off by a rule of its own.
func Example() {
	settings := heft.DefaultSettings()
	settings.Gravity = geom.Vec3{}
	sim, err := heft.New(settings)
	if err != nil {
		log.Fatal(err)
	}
	box, spear := heft.NewBodyDef(physics.Box{Size: geom.V(0.5, 0.5, 0.5)}), heft.NewBodyDef(physics.Box{Size: geom.V(0.03, 0.03, 1.6)})
	box.Position, box.Health = geom.V(0, 0, -3), &strike.Health{Points: 25, Fragments: 2}
	spear.Velocity, spear.Spear = geom.V(0, 0, -10), &strike.Spear{Tip: geom.V(0, 0, -0.8)}
	crate, errBox := sim.AddBody(box)
	_, errSpear := sim.AddBody(spear)
	err = cmp.Or(errBox, errSpear)

	for range 45 {
		sim.Step()
		for _, e := range sim.Events() {
			switch e.Type {
			case event.Embedded:
				err = cmp.Or(err, sim.Damage(crate, e.Body, 100))
			case event.Damaged:
				fmt.Printf("%.0f points left\n", e.Health)
			case event.Destroyed, event.Fragmented:
				fmt.Println(e.Type)
			}
		}
	}
	fmt.Println("error", err)
	// Output:
	// 15 points left
	// 0 points left
	// destroyed
	// fragmented
	// fragmented
	// error <nil>
}
