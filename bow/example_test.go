package bow_test

import (
	"cmp"
	"fmt"
	"log"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/bow"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// The left hand holds a bow. The right draws it halfway in a second, and opens.
func Example() {
	sim, err := heft.New(heft.DefaultSettings())
	if err != nil {
		log.Fatal(err)
	}
	stave, arrow := heft.NewBodyDef(physics.Box{Size: geom.V(0.04, 1.2, 0.04)}), heft.NewBodyDef(physics.Box{Size: geom.V(0.01, 0.01, 0.7)})
	stave.Grabbable, stave.Bow = true, &bow.Bow{Speed: 30}
	arrow.Grabbable, arrow.Arrow, arrow.Position = true, true, geom.V(0, 0, -0.2)
	_, errStave := sim.AddBody(stave)
	_, errArrow := sim.AddBody(arrow)
	player, errPlayer := sim.AddPlayer(heft.PlayerDef{})
	err = cmp.Or(errStave, errArrow, errPlayer)

	for range 91 {
		frame := xrinput.Frame{Time: sim.Time()}
		frame.Hands[xrinput.Left] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(geom.Vec3{})), Grip: 1}
		frame.Hands[xrinput.Right].Device = xrinput.TrackedAt(geom.At(geom.V(0, 0, 0.15+0.275*frame.Time)))
		if frame.Time < 1 {
			frame.Hands[xrinput.Right].Grip = 1
		}
		err = cmp.Or(err, sim.Feed(player, &frame))
		sim.Step()
		for _, e := range sim.Events() {
			if e.Type == event.Shot {
				fmt.Printf("shot at %.0f%% draw, %.0f m/s, error %v\n", 100*e.Draw, e.Speed, err)
			}
		}
	}
	// Output: shot at 50% draw, 15 m/s, error <nil>
}
