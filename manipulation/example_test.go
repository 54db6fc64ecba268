package manipulation_test

import (
	"cmp"
	"fmt"
	"log"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// upright is a kind of hold that keeps a body level, like a lantern on its ring.
type upright struct{}

func (upright) Pose(_ physics.BodyID, wanted, _ geom.Pose, _ float64) geom.Pose {
	return geom.At(wanted.Position)
}

func (upright) Launch(_ physics.BodyID, _ geom.Pose, wanted grip.Motion) grip.Motion {
	return grip.Motion{Velocity: wanted.Velocity}
}

// A game supplies its own kind of hold: the wrist rolls, and the lantern does not.
func ExampleHold() {
	settings := heft.DefaultSettings()
	settings.Holds = map[string]manipulation.Hold{"upright": upright{}}
	sim, err := heft.New(settings)
	if err != nil {
		log.Fatal(err)
	}
	def := heft.NewBodyDef(physics.Cylinder{Radius: 0.05, Height: 0.2})
	def.Grabbable, def.Grab.Custom = true, "upright"
	lantern, errBody := sim.AddBody(def)
	player, errPlayer := sim.AddPlayer(heft.PlayerDef{})
	err = cmp.Or(errBody, errPlayer)

	for range 91 {
		t := sim.Time()
		frame := xrinput.Frame{Time: t}
		hand := geom.Pose{Position: geom.V(0, t, 0), Rotation: geom.AxisAngle(geom.V(0, 0, 1), t)}
		frame.Hands[xrinput.Right] = xrinput.Controller{Device: xrinput.TrackedAt(hand), Grip: 1}
		err = cmp.Or(err, sim.Feed(player, &frame))
		sim.Step()
	}
	state, _ := sim.World().Body(lantern)
	fmt.Printf("%.2f m up, tilted by %.0f°, error %v\n", state.Pose.Position.Y, state.Pose.Rotation.Angle(geom.Identity()), err)
	// Output: 1.00 m up, tilted by 0°, error <nil>
}
