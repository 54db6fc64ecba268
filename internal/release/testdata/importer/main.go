// Command game imports heft from outside its module.
package main

import (
	"fmt"
	"log"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
)

func main() {
	sim := must(heft.New(heft.DefaultSettings()))
	def := heft.NewBodyDef(physics.Sphere{Radius: 0.04})
	def.Position = geom.V(0, 10, 0)
	ball := must(sim.AddBody(def))

	game := replica.NewGame(sim)
	for range 90 {
		if err := game.Step(); err != nil {
			log.Fatal(err)
		}
	}
	state, _ := sim.World().Body(ball)
	fmt.Printf("after %.1f s the ball is at %.3f m\n", sim.Time(), state.Pose.Position.Y)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
