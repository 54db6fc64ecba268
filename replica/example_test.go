package replica_test

import (
	"fmt"
	"log"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
)

// A client asks for two things over a bad link. A real server would carry the bytes of
// each side's Packets to the other's Receive, and call the client's Advance itself.
func Example() {
	sim := must(heft.New(heft.DefaultSettings()))
	add := func(name string, at geom.Vec3) physics.BodyID {
		def := heft.NewBodyDef(physics.Sphere{Radius: 0.1})
		def.Name, def.Position, def.Motion, def.Prop = name, at, physics.Kinematic, &interact.Prop{Carry: &carry.Item{}}
		return must(sim.AddBody(def))
	}
	things := []physics.BodyID{add("apple", geom.V(0, 1, -1)), add("moon", geom.V(0, 50, -50))}

	authority := must(replica.NewAuthority(replica.NewGame(sim), replica.Config{}))
	peer := must(authority.Join("ada", true))
	client := replica.NewClient(replica.ClientConfig{})
	link := replica.NewLink(peer, client, replica.Conditions{Latency: 0.1, Jitter: 0.02, Loss: 0.1}, 1)

	for sim.Time() < 3 {
		if client.Ready() && len(things) > 0 {
			must(client.RequestProp(interact.Request{Verb: interact.PickUp, Body: things[0]}))
			things = things[1:]
		}
		if err := link.Exchange(sim.Time()); err != nil {
			log.Fatal(err)
		}
		for _, e := range client.Predicted() {
			if e.Type == event.ObjectPickedUp {
				fmt.Println("at once: the", client.BodyName(e.Body), "is in hand")
			}
		}
		for _, e := range client.Events() {
			if e.Type == event.RequestAnswered {
				fmt.Printf("later: the answer about the %s is %q\n", client.BodyName(e.Body), e.Reason)
			}
		}
		if err := authority.Step(); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// at once: the apple is in hand
	// later: the answer about the apple is ""
	// later: the answer about the moon is "out_of_reach"
}
