package replica_test

import (
	"fmt"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
)

// A transport has only to carry each side's packets to the other.
func Example_packets() {
	sim := must(heft.New(heft.DefaultSettings()))
	must(sim.AddBody(heft.NewBodyDef(physics.Sphere{Radius: 0.1})))

	authority := must(replica.NewAuthority(replica.NewGame(sim), replica.Config{}))
	peer := must(authority.Join("ada", false)) // or Watch, for a spectator
	client := replica.NewClient(replica.ClientConfig{})

	for range 90 {
		must(0, authority.Step()) // 90 times a second
		for packet := range peer.Packets() {
			must(0, client.Receive(packet))
		}

		client.Advance(sim.Time()) // for each drawn frame, on any clock
		for packet := range client.Packets() {
			must(0, peer.Receive(packet)) // after an error, Close the peer
		}
	}
	fmt.Println("bodies in view:", len(client.Bodies(nil)))
	// Output: bodies in view: 1
}
