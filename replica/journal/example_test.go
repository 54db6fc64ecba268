package journal_test

import (
	"bytes"
	"fmt"
	"log"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/replica/journal"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A room that was made in Go is recorded, and played back from its snapshot.
func Example() {
	sim, err := heft.New(heft.DefaultSettings())
	check(err)
	_, err = sim.AddBody(heft.NewBodyDef(physics.Sphere{Radius: 0.1}))
	check(err)

	var file bytes.Buffer
	recorder, err := journal.Record(&file, replica.NewGame(sim), journal.Label{Room: "lobby"})
	check(err)
	for range 90 { // an authority would be given the recorder as its game
		check(recorder.Step())
	}
	check(recorder.Close())

	playback, err := journal.Open(&file)
	check(err)
	again := new(heft.Sim) // or one from heft.New, with the game's own code
	check(again.UnmarshalBinary(playback.Snapshot))
	check(playback.Finish(replica.NewGame(again)))
	fmt.Println(playback.Room, playback.Ending(), again.Steps(), again.Hash() == sim.Hash())
	// Output: lobby closed 90 true
}
