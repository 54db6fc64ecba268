package replica_test

import (
	"slices"
	"testing"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

var (
	shelf = geom.V(0, 1, -0.4)
	never = 1e9
)

// eachLink runs a test on a link without faults, and on several bad ones.
func eachLink(t *testing.T, test func(*room, replica.Conditions)) {
	t.Helper()
	for seed, conditions := range []replica.Conditions{bad, {}, slow, bad, bad}[:seeds(5, 1)] {
		r := newRoom(t, replica.Config{})
		r.seed = 100 * uint64(seed)
		if test(r, conditions); t.Failed() {
			t.Fatalf("that was with %+v and seed %d", conditions, seed)
		}
	}
}

func TestTwoPlayersTakeOneItemAtOnce(t *testing.T) {
	eachLink(t, func(r *room, link replica.Conditions) {
		box := r.add(thing("box", shelf))
		a, b := r.tracked("a", link, gripping(shelf, 2, never)), r.tracked("b", link, gripping(shelf, 2, never))
		r.runTo(2 + dt)
		if !a.body(box).Predicted || !b.body(box).Predicted {
			t.Error("each should have it in hand at once")
		}
		r.runTo(4)
		won, refused := only(t, r.events, event.GripStarted), only(t, r.events, event.InteractionRefused)
		winner, loser := a, b
		if won.Player != a.Player() {
			winner, loser = b, a
		}
		if refused.Player != loser.Player() || only(t, loser.events, event.InteractionRefused).Reason != event.Occupied {
			t.Errorf("the loser heard %+v", refused)
		}
		if _, holds := loser.Sim().Held(loser.right()); holds || len(ofType(winner.events, event.InteractionRefused)) > 0 {
			t.Error("the loser's hand is not free, or the winner heard of the refusal")
		}
		r.agree()
	})
}

func TestTwoDesktopPlayersTakeOneItemAtOnce(t *testing.T) {
	eachLink(t, func(r *room, link replica.Conditions) {
		box := r.add(thing("box", shelf))
		a, b := r.desktop("a", link), r.desktop("b", link)
		r.runTo(2)
		must(a.RequestProp(interact.Request{Verb: interact.PickUp, Body: box}))
		must(b.RequestProp(interact.Request{Verb: interact.PickUp, Body: box}))
		r.runTo(4)
		reasons := []event.Reason{only(t, a.events, event.RequestAnswered).Reason, only(t, b.events, event.RequestAnswered).Reason}
		if slices.Sort(reasons); reasons[0] != "" || reasons[1] != event.Occupied || len(r.sim.Holders(nil, box)) != 1 {
			t.Errorf("the answers are %q", reasons)
		}
		r.agree()
	})
}

func TestANewcomerSeesTheHolderAndTheOffset(t *testing.T) {
	eachLink(t, func(r *room, link replica.Conditions) {
		box, offset := r.add(thing("box", shelf)), geom.V(0.1, 0.03, 0)
		a := r.tracked("a", link, func(t float64) xrinput.Frame {
			return reaching(shelf.Sub(offset).Add(geom.V(0.3*geom.Sin(4*max(0, t-1)), 0, 0)), t > 0.5)
		})
		r.runTo(2)
		late := r.tracked("late", link, gripping(geom.V(1, 1, 0), never, never))
		for !late.Ready() {
			r.step()
		}
		for range 90 {
			shown, hand := late.body(box), late.Players(nil)[0].Hands[xrinput.Right].Pose
			if off := shown.Pose.Position.Sub(hand.Position).Dist(offset); off > 0.001 || !slices.Equal(shown.Holders, []claim.Holder{a.right()}) {
				t.Fatalf("the box is held by %v, and %.4f m from its offset", shown.Holders, off)
			}
			r.step()
		}
	})
}

func TestAHoldersLinkDies(t *testing.T) {
	for _, desktop := range []bool{false, true} {
		eachLink(t, func(r *room, link replica.Conditions) {
			box := r.add(thing("box", shelf))
			var a *guest
			if desktop {
				a = r.desktop("a", link)
				must(a.RequestProp(interact.Request{Verb: interact.PickUp, Body: box}))
			} else { // swinging, so that a release would throw
				a = r.tracked("a", link, func(t float64) xrinput.Frame {
					return reaching(shelf.Add(geom.V(0.3*geom.Sin(8*max(0, t-1)), 0, 0)), t > 0.5)
				})
			}
			b := r.desktop("b", link)
			r.runTo(2)
			a.link.SetConditions(cut)
			r.run(0.6)
			was := must(r.sim.World().Body(box)).Pose.Position
			if len(r.sim.Holders(nil, box)) != 1 {
				t.Error("it was let go too soon")
			}
			r.run(2)
			dropped := only(t, r.events, event.ObjectDropped)
			if late := dropped.Time - 2 - link.Latency; dropped.Speed != 0 || !dropped.Forced || dropped.Position.Dist(was) > 1e-9 || late > 0.75+0.15 {
				t.Errorf("it was dropped as %+v", dropped)
			}
			must(b.RequestProp(interact.Request{Verb: interact.PickUp, Body: box}))
			r.run(1)
			if holders := r.sim.Holders(nil, box); !slices.Equal(holders, []claim.Holder{b.right()}) {
				t.Errorf("it is held by %v", holders)
			}
			a.link.SetConditions(link) // and when the link is back, its player sees that too
			r.run(2)
			r.agree()
		})
	}
}

func TestASharedBarIsReplacedInItsSlot(t *testing.T) {
	eachLink(t, func(r *room, link replica.Conditions) {
		def := thing("bar", shelf)
		def.Shape, def.Grab.Shared = physics.Box{Size: geom.V(1, 0.05, 0.05)}, true
		bar := r.add(def)
		end := geom.V(0.4, 0, 0)
		a, b := r.tracked("a", link, gripping(shelf.Sub(end), 1, never)), r.tracked("b", link, gripping(shelf.Add(end), 1.5, never))
		r.runTo(3)
		if r.agree(); len(r.sim.Holders(nil, bar)) != 2 {
			t.Fatal("both should hold it")
		}
		check(t, r.sim.RemoveBody(bar))
		def.Name = "successor"
		successor := r.add(def)
		r.each = func() {
			for _, g := range r.guests {
				if shown, _ := g.Body(successor); len(shown.Holders) > 0 {
					t.Fatalf("the new body is shown held by %v", shown.Holders)
				}
			}
		}
		r.run(2)
		for _, g := range []*guest{a, b} {
			ended := ofType(g.events, event.GripEnded)
			if len(ended) != 2 || ended[0].Player == ended[1].Player || ended[0].Reason != event.TargetInvalid || g.BodyName(ended[0].Body) != "bar" {
				t.Errorf("the releases are %+v", ended)
			}
		}
		if r.agree(); successor.Index != bar.Index {
			t.Error("the new body has another slot")
		}
	})
}
