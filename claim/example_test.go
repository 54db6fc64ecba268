package claim_test

import (
	"cmp"
	"fmt"
	"log"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Two players close a hand on one ball in the same instant. The one who joined first gets it.
func ExampleHolder() {
	sim, err := heft.New(heft.DefaultSettings())
	if err != nil {
		log.Fatal(err)
	}
	def := heft.NewBodyDef(physics.Sphere{Radius: 0.04})
	def.Grabbable = true
	ball, err := sim.AddBody(def)

	var closed xrinput.Frame
	closed.Hands[xrinput.Left] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(geom.Vec3{})), Grip: 1}
	var left [2]claim.Holder
	for i := range left {
		player, errPlayer := sim.AddPlayer(heft.PlayerDef{})
		left[i], err = claim.Holder{Player: player, Hand: xrinput.Left}, cmp.Or(err, errPlayer, sim.Feed(player, &closed))
	}
	sim.Step()

	_, second := sim.Held(left[1])
	fmt.Println(sim.Holders(nil, ball)[0] == left[0], second, err)
	// Output: true false <nil>
}
