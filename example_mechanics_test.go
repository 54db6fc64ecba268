package heft_test

import (
	"cmp"
	"fmt"
	"log"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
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
func Example_customHold() {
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

// magnet is a mechanic that catches a nail which comes near, and keeps it until a hand takes it.
type magnet struct{ body, nail physics.BodyID }

func (g *magnet) Drive(m *manipulation.Manipulator) {
	end := 1 / m.World.Settings().Rate
	own, errOwn := m.PoseAt(g.body, end)
	nail, errNail := m.PoseAt(g.nail, end)
	_, held := m.Ledger.First(g.nail)
	if cmp.Or(errOwn, errNail) != nil || held || nail.Position.Dist(own.Position) > 0.2 {
		return
	}
	// The first fails once the nail is reserved, and the second if that is by another driver.
	_ = m.Reserve(g.nail, claim.Reservation{Driver: "magnet", Link: g.body, Yields: true})
	_ = m.Drive(g.nail, "magnet", own.Mul(geom.At(geom.V(0, -0.06, 0))), manipulation.Sweep)
}

// A game adds a mechanic of its own.
func Example_driver() {
	mechanic, settings := &magnet{}, heft.DefaultSettings()
	settings.Drivers = []manipulation.Driver{mechanic}
	sim, err := heft.New(settings)
	if err != nil {
		log.Fatal(err)
	}
	crane, nail := heft.NewBodyDef(physics.Sphere{Radius: 0.05}), heft.NewBodyDef(physics.Sphere{Radius: 0.01})
	crane.Motion, crane.Velocity, nail.Position = physics.Kinematic, geom.V(0, 1, 0), geom.V(0, -0.1, 0)
	var errNail error
	mechanic.body, err = sim.AddBody(crane)
	mechanic.nail, errNail = sim.AddBody(nail)

	for range 90 {
		sim.Step()
	}
	state, _ := sim.World().Body(mechanic.nail)
	fmt.Printf("the nail is %.2f m up, error %v\n", state.Pose.Position.Y, cmp.Or(err, errNail))
	// Output: the nail is 0.94 m up, error <nil>
}
