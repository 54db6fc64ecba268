package interact_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/interact"
)

// playTurn has some rigs do the same random thing.
func playTurn(random *rand.Rand, twins ...*rig) {
	sim := twins[0].sim
	who, body := pick(random, sim.Players(nil)...), pick(random, sim.World().Bodies(nil)...)
	if random.IntN(2) == 0 {
		stir(random, who, body, twins...)
		return
	}
	q := interact.Request{Verb: pick(random, interact.Interact, interact.PickUp, interact.Stop, interact.Drop, interact.Throw), Charge: 0.3}
	if q.Verb == interact.Interact || q.Verb == interact.PickUp {
		q.Body = body
	}
	for _, r := range twins {
		r.ask(who, q)
	}
}

func TestADetourThatIsRolledBackLeavesNoTrace(t *testing.T) {
	for seed := range uint64(10) {
		r, twin, random := crowd(t, seed), crowd(t, seed), rand.New(rand.NewPCG(seed, 3))
		var savepoint heft.Savepoint
		for turn := range 150 {
			if turn%5 == 0 {
				r.must(r.sim.Save(&savepoint))
				for range random.IntN(30) {
					playTurn(random, r)
				}
				r.must(r.sim.Restore(&savepoint))
				r.asked = twin.asked
			}
			playTurn(random, r, twin)
			if r.sim.Hash() != twin.sim.Hash() || !slices.Equal(r.sim.Events(), twin.sim.Events()) {
				t.Fatalf("seed %d, turn %d: the twins differ", seed, turn)
			}
		}
	}
}
