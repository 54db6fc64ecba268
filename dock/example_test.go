package dock_test

import (
	"cmp"
	"fmt"
	"log"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/dock"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// A cell falls into the socket of a passing cart, and rides along.
func Example() {
	sim, err := heft.New(heft.DefaultSettings())
	if err != nil {
		log.Fatal(err)
	}
	cart, cell := heft.NewBodyDef(physics.Box{Size: geom.V(0.5, 0.1, 0.5)}), heft.NewBodyDef(physics.Sphere{Radius: 0.03})
	cart.Name, cart.Motion, cart.Velocity = "cart", physics.Kinematic, geom.V(1, 0, 0)
	cart.Dock = &dock.Dock{Position: geom.V(0, 0.08, 0), Accepts: []string{"cell"}}
	cell.Position, cell.Tags = geom.V(0.25, 0.5, 0), []string{"cell"}
	_, errCart := sim.AddBody(cart)
	part, errCell := sim.AddBody(cell)

	for range 180 {
		sim.Step()
	}
	support, _ := sim.DockedTo(part)
	state, _ := sim.World().Body(part)
	fmt.Printf("in the %s, %.2f m along, error %v\n", sim.BodyLabel(support).Name, state.Pose.Position.X, cmp.Or(errCart, errCell))
	// Output: in the cart, 2.00 m along, error <nil>
}
