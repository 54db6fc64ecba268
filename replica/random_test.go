package replica_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/internal/testkit"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

// brawl is a room in which three players fight over three boxes, while their links fail.
type brawl struct {
	*room
	dice   *rand.Rand
	boxes  []physics.BodyID
	wills  map[*guest]*will
	grips  int
	joined int

	keepsBoxes bool // the host replaces none
}

// will is what a player is up to.
type will struct {
	desktop, closed bool
	hand            geom.Vec3
	target          int
	link            replica.Conditions
	cutAt, backAt   float64
}

const brawlRate = 30 // steps a second, which makes the runs quick

func newBrawl(tb testing.TB, seed uint64, r *room) *brawl {
	tb.Helper()
	b := &brawl{room: r, dice: rand.New(rand.NewPCG(seed, 0)), wills: map[*guest]*will{}}
	r.seed = seed << 16
	for i := range 3 {
		b.boxes = append(b.boxes, physics.BodyID{})
		b.replace(i)
		b.join()
	}
	return b
}

func (b *brawl) between(low, high float64) float64 { return geom.Lerp(low, high, b.dice.Float64()) }
func (b *brawl) every(seconds float64) bool        { return b.dice.Float64() < 1/(seconds*brawlRate) }

func (b *brawl) replace(i int) {
	_ = b.sim.RemoveBody(b.boxes[i]) // at first there is none
	def := thing(fmt.Sprint("box-", i), geom.V(0.3*float64(i-1), 0.5, -0.3))
	def.Shape, def.LinearDamping, def.AngularDamping, def.Grab.Physical = physics.Sphere{Radius: 0.05}, 5, 20, i == 2
	b.boxes[i] = b.add(def)
}

func (b *brawl) join() {
	w := &will{desktop: b.dice.IntN(2) == 0, hand: geom.V(0, 0.5, -0.3), cutAt: never}
	w.link = replica.Conditions{Latency: b.between(0, 0.15), Jitter: b.between(0, 0.06), Loss: b.between(0, 0.3), Duplication: b.between(0, 0.2)}
	b.joined++
	g := b.connect(must(b.authority.Join(fmt.Sprint("player-", b.joined), w.desktop)), replica.ClientConfig{}, w.link)
	if b.wills[g] = w; !w.desktop {
		g.motion = func(float64) xrinput.Frame { return reaching(w.hand, w.closed) }
	}
}

func (b *brawl) act(g *guest, w *will) {
	if b.every(0.8) {
		w.target = b.dice.IntN(len(b.boxes))
	}
	box := b.boxes[w.target]
	switch shown, seen := g.Body(box); {
	case w.desktop && b.every(0.25):
		verbs := []interact.Verb{interact.PickUp, interact.PickUp, interact.Drop, interact.Throw, interact.HandOver, interact.Grab, interact.LetGo}
		g.do(interact.Look, shown.Pose.Position)
		must(g.RequestProp(interact.Request{Verb: verbs[b.dice.IntN(len(verbs))], Body: box, To: b.guests[b.dice.IntN(len(b.guests))].peer.Player()}))
	case w.desktop:
	case b.every(0.3):
		w.closed = !w.closed
	case b.every(1.5):
		must(g.Request(hands.Request{Holder: g.right(), Verb: hands.Verb(b.dice.IntN(2)), Body: box}))
	case w.closed:
		w.hand.Y = min(w.hand.Y+1.0/brawlRate, 1)
	case seen:
		w.hand = w.hand.Add(shown.Pose.Position.ClampLen(1).Sub(w.hand).ClampLen(4.0 / brawlRate))
	}
}

func (b *brawl) disturb(g *guest, w *will) {
	switch now := b.sim.Time(); {
	case b.every(8):
		g.leave()
		b.join()
	case w.cutAt == never && b.every(4):
		w.cutAt, w.backAt = now, now+b.between(0.2, 1.5)
		g.link.SetConditions(cut)
	case now > w.backAt:
		w.cutAt = never
		g.link.SetConditions(w.link)
	}
}

// checkClaims looks for a second holder, there or in any view, and for a claim of a player who is gone or cut off.
func (b *brawl) checkClaims() {
	several := func(holders []claim.Holder) bool {
		return slices.ContainsFunc(holders, func(h claim.Holder) bool { return h.Player != holders[0].Player })
	}
	for _, box := range b.boxes {
		holders := b.sim.Holders(nil, box)
		for _, holder := range holders {
			at := slices.IndexFunc(b.guests, func(g *guest) bool { return g.peer.Player() == holder.Player })
			if b.grips++; at < 0 || several(holders) || b.sim.Time() > b.wills[b.guests[at]].cutAt+hands.SilenceTime+0.45 {
				b.Fatalf("at %.2f s a box is held by %v", b.sim.Time(), holders)
			}
		}
		for _, g := range b.guests {
			if shown, _ := g.Body(box); several(shown.Holders) {
				b.Fatalf("at %.2f s a box is shown held by %v", b.sim.Time(), shown.Holders)
			}
		}
	}
}

func (b *brawl) fight(seconds float64) {
	b.each = b.checkClaims
	for b.sim.Time() < seconds {
		for _, g := range slices.Clone(b.guests) {
			b.act(g, b.wills[g])
			b.disturb(g, b.wills[g])
		}
		if b.every(3) && !b.keepsBoxes {
			b.replace(b.dice.IntN(len(b.boxes)))
		}
		b.step()
	}
	for _, g := range b.guests {
		b.wills[g].cutAt = never
		g.link.SetConditions(b.wills[g].link)
	}
}

// letGo has everyone open their hands, and waits until no view has anything left to do.
func (b *brawl) letGo() {
	for slices.ContainsFunc(b.guests, func(g *guest) bool { return b.wills[g].desktop && !g.Settled() }) && b.sim.Time() < 20 {
		b.step() // something may be on its way to another's hands
	}
	for _, g := range b.guests {
		if w := b.wills[g]; w.desktop {
			must(g.RequestProp(interact.Request{Verb: interact.Drop}))
			must(g.RequestProp(interact.Request{Verb: interact.Drop}))
		} else {
			must(g.Request(hands.Request{Holder: g.right(), Verb: hands.LetGo}))
			g.motion = nil
		}
	}
	for restedAt := b.sim.Time(); slices.ContainsFunc(b.guests, func(g *guest) bool { return !g.Settled() || g.Time() < restedAt+0.1 }); {
		if b.step(); !b.sim.IsAtRest() {
			restedAt = b.sim.Time()
		}
		if b.sim.Time() > 20 {
			b.Fatalf("it never settles; awake are %v, and the first guest has %v", b.sim.World().Awake(nil), b.guests[0].peer.Claims(nil))
		}
	}
}

func brawlSim() *heft.Sim {
	settings := heft.DefaultSettings()
	settings.Rate = brawlRate
	return newSim(settings)
}

func brawlOf(tb testing.TB, seed uint64, game func(replica.Game) replica.Game) *brawl {
	tb.Helper()
	sim := brawlSim()
	return newBrawl(tb, seed, &room{TB: tb, sim: sim, authority: must(replica.NewAuthority(game(replica.NewGame(sim)), replica.Config{}))})
}

func TestRandomBrawlsConverge(t *testing.T) {
	ran, grips := 0, 0
	brawls := 200
	if testkit.IsFull() {
		brawls = 1000
	}
	for seed := range uint64(seeds(brawls, 12)) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			b := brawlOf(t, seed, func(game replica.Game) replica.Game { return game })
			b.fight(2)
			b.letGo()
			b.agree()
			for _, g := range b.guests {
				for _, hand := range []xrinput.Hand{xrinput.Left, xrinput.Right} {
					if _, holds := g.Sim().Held(claim.Holder{Player: g.Player(), Hand: hand}); holds || len(g.peer.Claims(nil)) > 0 {
						t.Error("a claim is stuck")
					}
				}
			}
			grips, ran = grips+b.grips, ran+1
		})
	}
	if mean := float64(grips) / brawlRate / float64(ran); ran > 20 && mean < 1.5 {
		t.Errorf("boxes were held for only %.1f s a run", mean)
	}
}

// recorder keeps a game's inputs as bytes, with nil for each step.
type recorder struct {
	replica.Game
	records [][]byte
}

func (r *recorder) Apply(in *replica.Input) (claim.PlayerID, error) {
	r.records = append(r.records, must(in.AppendBinary(nil)))
	return r.Game.Apply(in)
}

func (r *recorder) Step() error {
	r.records = append(r.records, nil)
	return r.Game.Step()
}

func TestRecordedInputsReplayToTheSameHash(t *testing.T) {
	for seed := range uint64(seeds(8, 1)) {
		var tape recorder
		b := brawlOf(t, seed, func(game replica.Game) replica.Game { tape.Game = game; return &tape })
		b.keepsBoxes = true
		b.fight(6)

		twin := &brawl{room: &room{TB: t, sim: brawlSim()}, boxes: make([]physics.BodyID, len(b.boxes))}
		for i := range twin.boxes {
			twin.replace(i)
		}
		for _, record := range tape.records {
			var in replica.Input
			if record == nil {
				twin.sim.Step()
				continue
			}
			check(t, in.UnmarshalBinary(record))
			must(in.ApplyTo(twin.sim))
		}
		if twin.sim.Hash() != b.sim.Hash() {
			t.Errorf("seed %d: the hashes differ", seed)
		}
	}
}
