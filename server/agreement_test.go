package server_test

import (
	"slices"
	"sync"
	"testing"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/client"
	"github.com/heftsim/heft/xrinput"
)

// witness is a game whose Sim a test may look at.
type witness struct {
	replica.Game
	mu      sync.Mutex
	states  map[string]physics.BodyState
	holders map[string]string
}

func (w *witness) open(name string) (server.Room, error) {
	room, err := openYard(name)
	w.Game, room.Game = room.Game, w
	return room, err
}

func (w *witness) Step() error {
	err, sim := w.Game.Step(), w.Sim()
	w.mu.Lock()
	defer w.mu.Unlock()
	w.states, w.holders = map[string]physics.BodyState{}, map[string]string{}
	for _, id := range sim.World().Bodies(nil) {
		name := sim.BodyLabel(id).Name
		w.states[name] = must(sim.World().Body(id))
		for _, h := range sim.Holders(nil, id) {
			w.holders[name] = sim.PlayerLabel(h.Player).Name
		}
	}
	return err
}

func (w *witness) body(name string) (state physics.BodyState, holder string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.states[name], w.holders[name]
}

func (w *witness) awaitHolder(t *testing.T, body, want string, players ...*player) {
	t.Helper()
	until(t, "all to see who has the "+body, func() bool {
		_, holder := w.body(body)
		return holder == want && !slices.ContainsFunc(players, func(p *player) bool { return p.holder(body) != want })
	}, players...)
}

// agreeAtRest waits for a thrown body to stop, and compares each view of it with the server's.
func (w *witness) agreeAtRest(t *testing.T, body string, from geom.Vec3, players ...*player) {
	t.Helper()
	until(t, "the "+body+" to stop", func() bool {
		truth, _ := w.body(body)
		return truth.Asleep && !slices.ContainsFunc(players, func(p *player) bool { return !p.body(body).Asleep || !p.Settled() })
	}, players...)
	truth, _ := w.body(body)
	if flown := truth.Pose.Position.Dist(from); flown < 1 {
		t.Errorf("the %s went only %.2f m", body, flown)
	}
	for _, p := range players {
		if off := p.body(body).Pose.Position.Dist(truth.Pose.Position); off > 0.001 {
			t.Errorf("%s sees the %s %.2f mm off", p.Welcome().Player, body, off*1000)
		}
		if !slices.ContainsFunc(p.events, func(e event.Event) bool { return e.Type == event.ObjectThrown && p.BodyName(e.Body) == body }) {
			t.Errorf("%s did not hear of the throw", p.Welcome().Player)
		}
	}
}

func TestDesktopPlayersAgreeWithTheServer(t *testing.T) {
	eachTransport(t, func(c trial) {
		t, scheme := c.T, c.scheme
		var truth witness
		r := serve(t, server.Config{Open: truth.open}, nil)
		ada, bob := r.join(scheme, "a", client.Options{Player: "ada", Desktop: true}), r.join(scheme, "a", client.Options{Player: "bob", Desktop: true})
		cup := ada.body("cup")
		ask := func(p *player, request interact.Request, want event.Reason) {
			t.Helper()
			if got := p.answer(must(p.RequestProp(request)), ada, bob); got != want {
				t.Fatalf("%+v is answered %q, want %q", request, got, want)
			}
		}
		ask(bob, interact.Request{Verb: interact.PickUp, Body: bob.body("far").ID}, event.OutOfReach)
		ask(ada, interact.Request{Verb: interact.PickUp, Body: cup.ID}, "")
		ask(bob, interact.Request{Verb: interact.PickUp, Body: cup.ID}, event.Occupied)
		late := r.join(scheme, "a", client.Options{Watch: true})
		truth.awaitHolder(t, "cup", "ada", ada, bob, late)

		if _, dump := r.admin("/debug/rooms/a"); !hasAll(dump, `"body": "cup"`, `"ada/`, `"reason": "out_of_reach"`, `"reason": "occupied"`) {
			t.Errorf("the dump lacks the claim or the answers:\n%s", dump)
		}
		ask(ada, interact.Request{Verb: interact.Throw, Aim: geom.V(1, 0, 0), Charge: 0.2}, "")
		truth.awaitHolder(t, "cup", "", ada, bob, late)
		truth.agreeAtRest(t, "cup", cup.Pose.Position, ada, bob, late)
	})
}

// arm feeds a player the frames of a right hand that stays at a place, until it is told to throw.
type arm struct {
	at    geom.Vec3
	grip  float64
	swing int // frames left of the throw
	next  float64
}

func (a *arm) drive(p *player) {
	a.next = p.Now()
	p.move = func() {
		for ; a.next <= p.Now(); a.next += 1.0 / 90 {
			if a.swing > 0 {
				a.at = a.at.Add(geom.V(2.0/90, 1.0/90, 0))
				if a.swing--; a.swing == 0 {
					a.grip = 0
				}
			}
			frame := xrinput.Frame{Time: a.next, Head: xrinput.TrackedAt(geom.At(geom.V(0, 1.6, 0)))}
			frame.Hands[xrinput.Right] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(a.at)), Grip: a.grip}
			if err := p.Feed(&frame); err != nil {
				p.t.Fatal(err)
			}
		}
	}
}

func TestTrackedPlayersAgreeWithTheServer(t *testing.T) {
	eachTransport(t, func(c trial) {
		t, scheme := c.T, c.scheme
		var truth witness
		r := serve(t, server.Config{Open: truth.open}, nil)
		ada, bob := r.join(scheme, "a", client.Options{Player: "ada"}), r.join(scheme, "a", client.Options{Player: "bob"})
		start := ada.body("cube").Pose.Position
		adas, bobs := &arm{at: start}, &arm{at: start.Add(geom.V(0, 0.1, 0))}
		adas.drive(ada)
		bobs.drive(bob)
		until(t, "the hands", func() bool {
			return len(bob.Players(nil)) == 2 && !slices.ContainsFunc(append(ada.Players(nil), bob.Players(nil)...), func(p replica.Player) bool {
				return !p.Hands[xrinput.Right].Tracked
			})
		}, ada, bob)
		grab := func(body string) event.Reason {
			request := hands.Request{Holder: claim.Holder{Hand: xrinput.Right}, Verb: hands.Grab, Body: bob.body(body).ID}
			return bob.answer(must(bob.Request(request)), ada)
		}
		if got := grab("far"); got != event.OutOfReach {
			t.Errorf("a grab from 20 m is answered %q", got)
		}
		adas.grip = 1
		truth.awaitHolder(t, "cube", "ada", ada, bob)
		if got := grab("cube"); got != event.Occupied {
			t.Errorf("a grab of what another holds is answered %q", got)
		}
		adas.swing = 18
		truth.awaitHolder(t, "cube", "", ada, bob)
		ada.move, bob.move = nil, nil
		truth.agreeAtRest(t, "cube", start, ada, bob)
	})
}

func TestWhatALeaverHeldIsFreed(t *testing.T) {
	eachTransport(t, func(c trial) {
		t, scheme := c.T, c.scheme
		var truth witness
		r := serve(t, server.Config{Open: truth.open}, nil)
		ada, bob := r.join(scheme, "a", client.Options{Player: "ada", Desktop: true}), r.join(scheme, "a", client.Options{Player: "ada"})
		if got := bob.Welcome().Player; got != "ada-2" {
			t.Errorf("a second ada is called %q", got)
		}
		must(ada.RequestProp(interact.Request{Verb: interact.PickUp, Body: ada.body("cup").ID}))
		truth.awaitHolder(t, "cup", "ada", ada, bob)
		ada.Close()
		truth.awaitHolder(t, "cup", "", bob)
	})
}
