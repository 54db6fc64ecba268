package interact_test

import (
	"fmt"
	"testing"

	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
)

// workshop has a player with a tool in hand, a target before their eyes, and a log of handlers' steps.
type workshop struct {
	*rig
	handlers     *interact.Handlers
	who          claim.PlayerID
	tool, target physics.BodyID
	log          []string
}

func newWorkshop(t *testing.T, send func(interact.Request)) *workshop {
	t.Helper()
	w := &workshop{handlers: &interact.Handlers{}}
	w.rig = newRig(t, interact.Hooks{Handlers: w.handlers, Send: send})
	w.who, w.tool, w.target = w.someone(), w.item(v(1, 1, 0), carry.Item{}), w.wall(v(0.2, 0.2, 0.2), ahead)
	w.pickUp(w.who, w.tool)
	return w
}

func logs[T interact.Usage](w *workshop, name string, declines event.Reason) interact.Handler[T] {
	h := interact.Handler[T]{Name: name, Perform: func(T) { w.log = append(w.log, name) }}
	if declines != "" {
		h.Check = func(T, event.Reason) event.Reason { return declines }
	}
	return h
}

func (w *workshop) logged(what, want string) {
	w.Helper()
	w.is(what, w.log, want)
	w.log = nil
}

func (w *workshop) click(in interact.Control) {
	in.Kind = interact.PointerDown
	w.do(w.who, in, interact.Control{Kind: interact.PointerUp})
}

func TestTheItemIsAskedFirstAndTheLastAddedFirst(t *testing.T) {
	w := newWorkshop(t, nil)
	interact.Handle(w.handlers, w.target, logs[interact.Apply](w, "older", ""))
	interact.Handle(w.handlers, w.target, logs[interact.Apply](w, "newer", ""))
	interact.Handle(w.handlers, w.tool, logs[interact.Apply](w, "blunt", "too_blunt"))
	interact.Handle(w.handlers, w.tool, interact.Handler[interact.Apply]{Name: "hint", Client: func(interact.Apply) bool { return false }})
	var trace []string
	w.handlers.Trace = func(a interact.Asked) {
		trace = append(trace, fmt.Sprint(a.OnAuthority, ":", a.Handler, ":", a.Declined))
	}
	w.click(interact.Control{})
	w.logged("performed", "[newer]")
	w.is("trace", trace, "[false:hint:passed_on false:blunt:too_blunt false:newer: true:blunt:too_blunt true:newer:]")
}

func TestNothingIsSentUnlessAHandlerAccepts(t *testing.T) {
	sent := 0
	w := newWorkshop(t, func(interact.Request) { sent++ })
	interact.Handle(w.handlers, w.target, logs[interact.Apply](w, "use", ""))
	w.do(w.who, move(v(0, 0, 2)))
	w.click(interact.Control{})
	w.do(w.who, move(v(0, 0, 0)))
	consumes := true
	interact.Handle(w.handlers, w.target, interact.Handler[interact.Apply]{Client: func(interact.Apply) bool { return consumes }})
	w.click(interact.Control{})
	w.is("out of reach, and then consumed", sent, 0)
	consumes = false
	w.click(interact.Control{})
	w.is("passed on", sent, 1)
}

func TestAWrongPredictionIsRolledBack(t *testing.T) {
	var sent interact.Request
	w := newWorkshop(t, func(q interact.Request) { sent = q })
	id := interact.Handle(w.handlers, w.target, interact.Handler[interact.Apply]{
		Predict: func(interact.Apply) { w.log = append(w.log, "predict") }, RollBack: func(interact.Apply) { w.log = append(w.log, "back") },
	})
	for performer, want := range map[interact.HandlerID]string{id: "[predict]", 0: "[predict back]", id + 1: "[predict back]"} {
		w.click(interact.Control{})
		w.props().Answered(w.who, sent.ID, performer)
		w.props().Answered(w.who, sent.ID, 0) // a duplicate
		w.logged("steps", want)
	}
}

func TestTheAuthorityChecksAUseItself(t *testing.T) {
	w := newWorkshop(t, nil)
	far, loose := w.wall(v(1, 1, 1), v(9, 1, 0)), w.item(v(0, 1, 1), carry.Item{})
	interact.Handle(w.handlers, w.tool, logs[interact.Apply](w, "apply", ""))
	interact.Handle(w.handlers, w.tool, logs[interact.ApplyAt](w, "at", ""))
	interact.Handle(w.handlers, nobody, logs[interact.ApplyToSlot](w, "slot", ""))
	ask := func(u interact.Use) event.Reason {
		return w.ask(w.who, interact.Request{Verb: interact.UseThing, Use: u})
	}
	w.is("answers", []event.Reason{
		ask(interact.Use{Item: w.tool, Target: far}), ask(interact.Use{Item: loose, Target: w.target}),
		ask(interact.Use{Kind: interact.ToPoint, Item: w.tool, Target: far, Point: ahead}), ask(interact.Use{Kind: interact.ToActivate, Item: w.tool}),
	}, "[out_of_reach not_yours out_of_reach invalid_target]")
	w.is("by code", w.props().Use(interact.Use{Kind: interact.ToSlot, Player: w.who, Slot: 3}), true)
	w.keys(w.who, interact.Down)
	w.is("downed", ask(interact.Use{Kind: interact.ToSlot}), event.Downed)
	w.logged("performed", "[slot]")
}

func TestThePointersOrder(t *testing.T) {
	w := newWorkshop(t, nil)
	const harm = 7
	w.handlers.IsLoadedGun, w.handlers.IsHarmful = func(b physics.BodyID) bool { return b == w.tool }, func(intent uint32) bool { return intent == harm }
	w.handlers.TileAt = func(physics.Hit) (uint64, bool) { return 0, true }
	interact.Handle(w.handlers, w.tool, logs[interact.Aim](w, "aim", ""))
	w.click(interact.Control{})
	w.handlers.HandleTile(0, logs[interact.ApplyToTile](w, "tile", ""))
	w.handlers.HandleTile(0, logs[interact.ApplyToTile](w, "later tile", ""))
	w.click(interact.Control{})
	interact.Handle(w.handlers, w.target, logs[interact.Apply](w, "apply", ""))
	w.click(interact.Control{Alt: true})
	interact.Handle(w.handlers, w.target, logs[interact.ApplyAt](w, "point", ""))
	w.click(interact.Control{})
	w.click(interact.Control{Intent: harm})
	interact.Handle(w.handlers, w.target, logs[interact.AltClick](w, "alt", ""))
	w.click(interact.Control{Alt: true, Throwing: true})
	interact.Handle(w.handlers, w.tool, logs[interact.Activate](w, "activate", ""))
	w.keys(w.who, interact.ActivateKey)
	w.click(interact.Control{Throwing: true})
	w.logged("performed", "[aim tile apply point aim alt activate]")
	w.is("throws", len(w.take(event.ObjectThrown)), 1)
}

func TestAimRepeatsWhileHeld(t *testing.T) {
	w := newWorkshop(t, nil)
	interact.Handle(w.handlers, w.tool, interact.Handler[interact.Aim]{Perform: func(a interact.Aim) { w.log = append(w.log, fmt.Sprint(a.Repeat)) }})
	w.keys(w.who, interact.PointerDown)
	w.wait(0.35)
	w.keys(w.who, interact.PointerUp)
	w.wait(1)
	w.logged("repeats", "[0 1 2 3]")
	w.pickUp(w.who, w.item(v(0, 1, 1), carry.Item{BlocksAttack: true}))
	w.is("with a shield", []any{w.props().CheckAttack(w.who), w.props().Use(interact.Use{Kind: interact.ToAim, Player: w.who, Item: w.tool, Direction: ahead})}, "[hands_full false]")
}

func TestAPressBecomesADragOrAClick(t *testing.T) {
	w := newWorkshop(t, nil)
	bin := w.prop(v(1, 1.6, -1), plainUse)
	interact.Handle(w.handlers, w.target, logs[interact.Apply](w, "click", ""))
	interact.Handle(w.handlers, w.target, interact.Handler[interact.DragDrop]{Perform: func(d interact.DragDrop) { w.log = append(w.log, fmt.Sprint(d.Target == bin)) }})
	for seconds, want := range map[float64]string{0.2: "[click]", 0.4: "[]"} {
		w.do(w.who, look(ahead), interact.Control{Kind: interact.PointerDown}, look(v(0.03, 1.6, -1)))
		w.wait(seconds)
		w.keys(w.who, interact.PointerUp)
		w.logged("inside the dead zone", want)
	}
	w.do(w.who, look(ahead), interact.Control{Kind: interact.PointerDown}, look(v(1, 1.6, -1)))
	status, _ := w.props().Status(w.who)
	w.keys(w.who, interact.PressKey, interact.PointerDown, interact.PointerUp)
	w.is("meanwhile", []any{status.Dragging, w.done()}, []any{w.target, "[]"})
	w.logged("past it", "[true]")
}
