package event_test

import (
	"cmp"
	"fmt"
	"log"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
)

// A ball falls for a metre. The impact has its own time, which is not that of a step's end.
func ExampleEvent() {
	sim, err := heft.New(heft.DefaultSettings())
	if err != nil {
		log.Fatal(err)
	}
	def := heft.NewBodyDef(physics.Sphere{Radius: 0.04})
	def.Position, def.ReportContacts = geom.V(0, 1.04, 0), true
	floor := heft.NewBodyDef(physics.Plane{})
	floor.Motion = physics.Static
	_, errBall := sim.AddBody(def)
	_, errFloor := sim.AddBody(floor)

	for range 45 {
		sim.Step()
		for _, e := range sim.Events() {
			if e.Type == event.Impact {
				fmt.Printf("%s at %.2f s and %.1f m/s, error %v\n", e.Type, e.Time, e.Speed, cmp.Or(errBall, errFloor))
			}
		}
	}
	// Output: impact at 0.45 s and 4.4 m/s, error <nil>
}
