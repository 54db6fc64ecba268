package soak

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/scenarios"
)

const (
	rate                     = 90
	mostPlayers, mostRemoved = 4, 16
)

// yard is a served room and its host. It is the authority's game, so that it sees every input.
type yard struct {
	*scenarios.Room
	tb        testing.TB
	sim       *heft.Sim
	authority *replica.Authority
	dice      *rand.Rand
	players   []*player
	tally     map[string]int

	things    []heft.BodyDef
	names     []string // of all that players go for
	ids       map[string]physics.BodyID
	removed   []physics.BodyID // the latest
	fragments []physics.BodyID

	// twin was restored from a snapshot, and gets the same inputs until the host or the scene does something.
	twin      *heft.Sim
	twinUntil uint64

	bodies  []physics.BodyID // these three are scratch
	present []claim.PlayerID
	holders []claim.Holder
}

func newYard(tb testing.TB, seed uint64) *yard {
	tb.Helper()
	y := &yard{
		tb: tb, dice: rand.New(rand.NewPCG(seed, 0)), tally: map[string]int{}, things: looseThings(), ids: map[string]physics.BodyID{},
		names: []string{"drawer", "lever", "button", "flap", "locker", "dispenser"},
	}
	scene, err := scenarios.Load("testdata/yard.yaml")
	if err == nil {
		y.Room, err = scene.Room(scenarios.Options{})
	}
	if err != nil {
		tb.Fatal(err)
	}
	y.sim = y.Sim()
	y.authority, err = replica.NewAuthority(y, replica.Config{})
	y.must(err)
	for _, id := range y.sim.World().Bodies(nil) {
		y.ids[y.sim.BodyLabel(id).Name] = id
	}
	for _, def := range y.things {
		y.names = append(y.names, def.Name)
		y.replace(def)
	}
	return y
}

func (y *yard) failf(format string, args ...any) {
	y.tb.Helper()
	y.tb.Fatalf("at step %d: %s", y.sim.Steps(), fmt.Sprintf(format, args...))
}

func (y *yard) must(err error) {
	if err != nil {
		y.tb.Helper()
		y.failf("%v", err)
	}
}

func (y *yard) between(low, high float64) float64 { return geom.Lerp(low, high, y.dice.Float64()) }
func (y *yard) every(seconds float64) bool        { return y.dice.Float64() < 1/(seconds*rate) }
func (y *yard) anyName() string                   { return y.names[y.dice.IntN(len(y.names))] }

func (y *yard) around(size float64) geom.Vec3 {
	return geom.V(y.between(-size, size), y.between(0, size/2), y.between(-size, size))
}

// pose is the zero pose for what has been destroyed.
func (y *yard) pose(name string) geom.Pose {
	state, _ := y.sim.World().Body(y.ids[name])
	return state.Pose
}

func (y *yard) Apply(in *replica.Input) (claim.PlayerID, error) {
	if in.Kind == replica.Join {
		y.twin = nil // the scene seats them
	} else if y.twin != nil {
		_, _ = in.ApplyTo(y.twin) // what the one refuses so must the other, or their hashes part
	}
	return y.Room.Apply(in)
}

func (y *yard) Step() error {
	if y.twin != nil {
		y.twin.Step()
	}
	return y.Room.Step()
}

func (y *yard) apply(in *replica.Input) claim.PlayerID {
	id, err := y.Apply(in)
	y.must(err)
	return id
}

func (y *yard) remove(id physics.BodyID) {
	if y.sim.RemoveBody(id) == nil { // it may have been destroyed
		y.tally["bodies removed"]++
	}
	y.twin, y.removed = nil, append(y.removed, id)
	y.removed = slices.Delete(y.removed, 0, max(0, len(y.removed)-mostRemoved))
}

// replace takes a thing from whoever has it, and drops a new one into the yard.
func (y *yard) replace(def heft.BodyDef) {
	y.remove(y.ids[def.Name])
	def.Position = y.around(1.5).Add(geom.V(0, 0.5, 0))
	id, err := y.sim.AddBody(def)
	y.must(err)
	y.ids[def.Name] = id
}

// sweep clears away the fragments.
func (y *yard) sweep() {
	for _, id := range y.fragments {
		y.remove(id)
	}
	y.fragments = y.fragments[:0]
}

func (y *yard) join() {
	p := &player{desktop: y.dice.IntN(3) == 0, hands: [2]geom.Vec3{{Y: 1}, {Y: 1}}}
	name := fmt.Sprint("player-", y.sim.Steps())
	if !slices.ContainsFunc(y.sim.Players(nil), func(id claim.PlayerID) bool { return y.sim.PlayerLabel(id).Name == "solid" }) {
		name = "solid"
	}
	if y.dice.IntN(4) > 0 {
		p.id = y.apply(&replica.Input{Kind: replica.Join, Name: name, Desktop: p.desktop})
	} else {
		var err error
		p.peer, err = y.authority.Join(name, p.desktop)
		y.must(err)
		p.id, p.client = p.peer.Player(), replica.NewClient(replica.ClientConfig{})
		p.conditions = replica.Conditions{Latency: y.between(0.02, 0.15), Jitter: y.between(0, 0.05), Loss: y.between(0, 0.2), Duplication: 0.05}
		p.link = replica.NewLink(p.peer, p.client, p.conditions, y.dice.Uint64())
		y.tally["joins behind a link"]++
	}
	y.players = append(y.players, p)
	y.tally["joins"]++
}

func (y *yard) leave(i int) {
	if p := y.players[i]; p.peer != nil {
		p.peer.Close()
	} else {
		y.apply(&replica.Input{Kind: replica.Leave, Player: p.id})
	}
	y.players = slices.Delete(y.players, i, i+1)
}

// empty has everyone leave.
func (y *yard) empty() {
	for len(y.players) > 0 {
		y.leave(0)
	}
	y.twin = nil
	y.must(y.authority.Step())
	y.noteEvents()
}

// restore either puts the room's own Sim through a snapshot, or starts a twin from one.
func (y *yard) restore() {
	saved, err := y.sim.MarshalBinary()
	y.must(err)
	hash, into := y.sim.Hash(), y.sim
	if len(y.authority.Peers()) > 0 || y.dice.IntN(2) == 0 { // a Sim with peers must not be restored
		settings := heft.DefaultSettings()
		settings.Interaction.Spawn = func(physics.BodyID, string) (physics.BodyID, bool) { return physics.BodyID{}, false }
		into, err = heft.New(settings)
		y.must(err)
		y.twin, y.twinUntil = into, y.sim.Steps()+rate
	}
	if y.must(into.UnmarshalBinary(saved)); into.Hash() != hash {
		y.failf("a restore has changed the hash")
	}
	y.tally["restores"]++
}

func (y *yard) host() {
	switch {
	case len(y.players) < 2 || len(y.players) < mostPlayers && y.every(60):
		y.join()
	case y.every(30):
		// The first stays for long, since a long stay is what would show a leak.
		if i := y.dice.IntN(len(y.players)); i > 0 || y.dice.IntN(50) == 0 {
			y.leave(i)
		}
	case y.every(5):
		y.replace(y.things[y.dice.IntN(len(y.things))])
	case y.every(10):
		y.sweep()
	case y.every(20):
		y.restore()
	}
}

func (y *yard) step() {
	y.host()
	for _, p := range y.players {
		if p.desktop {
			y.useDesk(p)
		} else {
			y.moveHands(p)
		}
		if p.link != nil {
			y.exchange(p)
		}
	}
	y.must(y.authority.Step())
	y.noteEvents()
	y.checkRules()
}

func (y *yard) noteEvents() {
	for _, e := range y.sim.Events() {
		y.tally[string(e.Type)]++
		switch e.Type {
		case event.Fragmented:
			y.fragments = append(y.fragments, e.Body)
		case event.PropInteracted: // the scene may have given an item
			y.twin = nil
		}
	}
}
