package replica_test

import (
	"math"
	"slices"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

// ahead is where a new desktop player looks.
var ahead = geom.V(0, 1.6, -1)

func (r *room) addPanel(actions ...interact.Action) physics.BodyID {
	def := heft.NewBodyDef(physics.Box{Size: geom.V(0.4, 0.4, 0.1)})
	def.Name, def.Motion, def.Position, def.Prop = "panel", physics.Static, ahead, &interact.Prop{Title: "Panel", Actions: actions}
	return r.add(def)
}

func (g *guest) widget() interact.Widget { return g.Sim().Interaction().Widget(g.Player()) }

func TestCarryingShowsAtOnce(t *testing.T) {
	eachLink(t, func(r *room, link replica.Conditions) {
		box := r.add(thing("box", ahead))
		a, b := r.desktop("a", link), r.desktop("b", link)
		r.runTo(2)
		a.press(interact.PressKey)
		r.step()
		socket := a.body(box).Pose.Position
		if !slices.Equal(a.body(box).Holders, []claim.Holder{a.right()}) {
			t.Fatal("it is not in hand at once")
		}
		a.do(interact.Move, geom.V(1, 0, 0))
		if r.step(); a.body(box).Pose.Position.Dist(socket.Add(geom.V(1, 0, 0))) > 1e-6 {
			t.Errorf("it has gone to %v", a.body(box).Pose.Position)
		}
		r.runTo(3.5)
		if prompt := b.Sim().Interaction().Prompt(b.right(), box, interact.PickUpVerb); prompt.Reason != event.Occupied {
			t.Errorf("the other is offered %+v", prompt)
		}
		r.agree()
		a.press(interact.ChargeKey)
		r.run(0.5)
		a.press(interact.ThrowKey)
		r.step()
		predicted := only(t, a.predicted, event.ObjectThrown)
		r.runTo(9)
		if thrown := only(t, r.events, event.ObjectThrown); thrown.Velocity.Dist(predicted.Velocity) > 1e-9 || !a.Settled() {
			t.Errorf("it flew at %v, and was predicted at %v; settled: %v", thrown.Velocity, predicted.Velocity, a.Settled())
		}
		r.agree()
	})
}

func TestAThingHandedOverArrivesInTheOthersOwnHands(t *testing.T) {
	eachLink(t, func(r *room, link replica.Conditions) {
		box := r.add(thing("box", ahead))
		a, b := r.desktop("a", link), r.desktop("b", link)
		must(a.RequestProp(interact.Request{Verb: interact.PickUp, Body: box}))
		must(a.RequestProp(interact.Request{Verb: interact.HandOver, To: b.peer.Player(), Time: a.epoch + 2}))
		r.runTo(4)
		if status, _ := b.Sim().Interaction().Status(b.Player()); status.Things[0] != box || a.body(box).Predicted {
			t.Errorf("the receiver carries %v", status.Things)
		}
		r.agree()
	})
}

func TestCyclingShowsAtOnceAndIsPrivate(t *testing.T) {
	eachLink(t, func(r *room, link replica.Conditions) {
		r.addPanel(interact.Action{Verb: "one", Weight: 3}, interact.Action{Verb: "two", Weight: 2}, interact.Action{Verb: "three", Weight: 1})
		a, b := r.desktop("a", link), r.desktop("b", link)
		r.runTo(2)
		for _, want := range []string{"three", "two"} {
			check(t, a.Control(interact.Control{Kind: interact.Cycle, Back: true}))
			for range 12 { // the answer to the first comes while the second is under way
				if r.step(); a.widget().Verb != want {
					t.Fatalf("at %.2f s the widget shows %q; want %q", r.sim.Time(), a.widget().Verb, want)
				}
			}
		}
		r.run(1)
		if there := r.sim.Interaction().Widget(a.Player()); there.Verb != "two" || a.widget().Verb != "two" || b.widget().Verb != "one" {
			t.Errorf("the widgets are %+v there, %+v here, and the other's %+v", there, a.widget(), b.widget())
		}
		a.press(interact.PressKey)
		r.run(1.5)
		if only(t, b.events, event.PropInteracted).Verb != "two" || slices.ContainsFunc(ofType(b.events, event.PropSelected), func(e event.Event) bool { return e.Player == a.Player() }) {
			t.Errorf("the other has heard %+v", b.events)
		}
	})
}

func TestTheAuthoritysSelectionWins(t *testing.T) {
	r := newRoom(t, replica.Config{RequestRate: 0.5})
	r.addPanel(interact.Action{Verb: "one", Weight: 3}, interact.Action{Verb: "two", Weight: 2}, interact.Action{Verb: "three", Weight: 1})
	g := r.desktop("a", slow)
	r.runTo(1)
	g.press(interact.Cycle)
	g.press(interact.Cycle) // which is over the limit
	if r.step(); g.widget().Verb != "three" {
		t.Errorf("at first the widget shows %q", g.widget().Verb)
	}
	if r.run(1); g.widget().Verb != "two" {
		t.Errorf("then it shows %q", g.widget().Verb)
	}
}

func TestProgressAndTheLockReachEveryone(t *testing.T) {
	eachLink(t, func(r *room, link replica.Conditions) {
		panel := r.addPanel(interact.Action{Verb: "wind", Kind: interact.Hold, Seconds: 4, Weight: 1, Cooldown: 2}, interact.Action{Verb: "tap"})
		a := r.desktop("a", link)
		r.runTo(2)
		a.press(interact.PressKey)
		r.runTo(3)
		late := r.desktop("late", link)
		a.press(interact.Cycle)
		r.runTo(5)
		want, _ := r.sim.Interaction().Progress(a.Player())
		if got := late.Players(nil)[0].Progress; got.Ref != want.Ref || math.Abs(got.Since-want.Since) > 0.001 || math.Abs(got.Part-(late.Time()-want.Since)/4) > 0.001 {
			t.Errorf("the newcomer sees %+v; want %+v", got, want)
		}
		if w := a.widget(); w.Verb != "wind" || math.Abs(w.Progress-want.Part) > 0.05 || late.widget().Reason != event.Occupied {
			t.Errorf("the widgets are %+v and %+v", w, late.widget())
		}
		r.runTo(7.5)
		if prompt := late.Sim().Interaction().Prompt(late.right(), panel, "wind"); prompt.Reason != event.Cooldown || a.widget().Progress != 0 {
			t.Errorf("afterwards the prompt is %+v", prompt)
		}
		if r.runTo(9.5); !late.widget().Enabled || len(ofType(a.predicted, event.PropInteracted)) > 0 {
			t.Errorf("in the end the widget is %+v", late.widget())
		}
		only(t, a.events, event.PropInteracted)
	})
}

func TestKeylessAndLocalActionsHappenOnce(t *testing.T) {
	r := newRoom(t, replica.Config{})
	r.addPanel(interact.Action{Verb: "notice", Kind: interact.Hover, Seconds: 0.2}, interact.Action{Verb: "read", Local: true})
	g := r.desktop("a", bad)
	r.runTo(2)
	g.press(interact.PressKey)
	r.runTo(4)
	if there, here := only(t, r.events, event.PropInteracted), only(t, g.predicted, event.PropInteracted); there.Verb != "notice" || here.Verb != "read" {
		t.Errorf("the authority did %q, and the client %q", there.Verb, here.Verb)
	}
	if g.peer.Stats().Requests > 0 {
		t.Error("the client asked for something")
	}
}

func TestATrackedTriggerActsOnlyOnTheAuthority(t *testing.T) {
	r := newRoom(t, replica.Config{})
	r.addPanel(interact.Action{Verb: "open", Once: true})
	g := r.tracked("a", bad, func(t float64) xrinput.Frame {
		f := reaching(ahead.Add(geom.V(0, 0, 0.1)), false)
		f.Hands[xrinput.Right].Trigger = geom.Clamp(100*(t-2), 0, 1)
		return f
	})
	r.runTo(3.5)
	if only(t, g.events, event.PropInteracted); len(ofType(g.predicted, event.PropInteracted)) > 0 {
		t.Error("the client did it too")
	}
}

func TestHandlersArePredictedAndRolledBack(t *testing.T) {
	for _, allowed := range []bool{true, false} {
		var log []string
		handlers := func(panel physics.BodyID, to *interact.Handlers, refusal event.Reason) {
			note := func(what string) func(interact.Apply) { return func(interact.Apply) { log = append(log, what) } }
			interact.Handle(to, panel, interact.Handler[interact.Apply]{
				Check:   func(interact.Apply, event.Reason) event.Reason { return refusal },
				Predict: note("predict"), Perform: note("perform"), RollBack: note("roll back"),
			})
		}
		settings, own := heft.DefaultSettings(), &interact.Handlers{}
		settings.Interaction.Handlers = &interact.Handlers{}
		r := serve(t, newSim(settings), replica.Config{})
		panel, want, refusal := r.addPanel(), "perform", event.Reason("")
		if !allowed {
			want, refusal = "roll back", "jammed"
		}
		handlers(panel, settings.Interaction.Handlers, refusal)
		handlers(panel, own, "")
		g := r.connect(must(r.authority.Join("a", true)), replica.ClientConfig{Handlers: own}, bad)
		r.runTo(2)
		g.press(interact.PointerDown)
		g.press(interact.PointerUp)
		if r.step(); !slices.Equal(log, []string{"predict"}) {
			t.Errorf("at once there is %q", log)
		}
		if r.runTo(4); !slices.Equal(log, []string{"predict", want}) || only(t, g.events, event.RequestAnswered).Reason != refusal {
			t.Errorf("in the end there is %q", log)
		}
	}
}

func TestTheHostsChangesReachTheClient(t *testing.T) {
	r := newRoom(t, replica.Config{})
	panel := r.addPanel(interact.Action{Verb: "open", Requires: []string{"staff"}})
	a, b := r.desktop("a", bad), r.desktop("b", bad)
	system := r.sim.Interaction()
	for _, c := range []struct {
		change func() error
		verb   string
		reason event.Reason
	}{
		{func() error { return nil }, "open", event.Unavailable},
		{func() error { return system.SetPlayerTags(a.peer.Player(), []string{"staff"}) }, "open", ""},
		{func() error { return system.Impose(panel, "open", interact.Suppressed) }, "open", event.Unavailable},
		{func() error { return system.SetProp(panel, interact.Prop{Actions: []interact.Action{{Verb: "shut"}}}) }, "shut", ""},
		{func() error { return system.Control(interact.Control{Player: a.Player(), Kind: interact.Down}) }, "shut", event.Downed},
	} {
		check(t, c.change())
		if r.run(2); a.widget().Verb != c.verb || a.widget().Reason != c.reason {
			t.Errorf("the widget is %+v; want %q and %q", a.widget(), c.verb, c.reason)
		}
	}
	must(b.RequestProp(interact.Request{To: a.Player()}))
	if r.run(1); !b.Players(nil)[0].Downed {
		t.Error("the other does not see them downed")
	}
	if r.run(4); !a.widget().Enabled {
		t.Errorf("revived, the widget is %+v", a.widget())
	}
	r.agree()
}

func TestInputsBeforeTheSceneKeepTheirTimes(t *testing.T) {
	eachLink(t, func(r *room, link replica.Conditions) {
		link.Latency = 0.4
		panel := r.addPanel(interact.Action{Verb: "wind", Kind: interact.Hold, Seconds: 5})
		g := r.desktop("a", link)
		r.step()
		g.do(interact.Move, geom.V(1, 0, -0.5))
		g.do(interact.Look, ahead)
		g.do(interact.Move, geom.V(1, 0, -0.55))
		r.runTo(0.1)
		g.press(interact.PressKey)
		r.runTo(2.1)
		if focus := g.widget().Body; !g.Ready() || focus != panel {
			t.Errorf("the focus is on %v; ready: %v", focus, g.Ready())
		}
		g.press(interact.ReleaseKey)
		r.runTo(3.5)
		if held := only(t, r.events, event.ActionCancelled).Time - only(t, r.events, event.ActionStarted).Time; math.Abs(held-2) > 0.1 {
			t.Errorf("the key was down for %v s; want 2", held)
		}
	})
}
