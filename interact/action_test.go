package interact_test

import (
	"strings"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

var holdOpen = interact.Action{Verb: "open", Kind: interact.Hold}

func TestReachEndsAtItsTolerance(t *testing.T) {
	for distance, want := range map[float64]event.Reason{1.79: "", 1.81: "", 2.299: "", 2.3: "", 2.301: event.OutOfReach} {
		for _, way := range []geom.Vec3{v(1, 0, 0), v(0, 1, 0), v(-2, -1, 2).Unit()} {
			r := plainRig(t)
			who, at := r.someone(), v(0, 1, 0).AddScaled(way, distance)
			r.is("an action", r.use(who, r.prop(at, interact.Action{Verb: "use"}), ""), want)
			r.is("a pick-up", r.pickUp(who, r.item(v(0, 1, 0).AddScaled(way, -distance), carry.Item{})), want)
		}
	}
}

func TestReachIsMeasuredToTheReachPoint(t *testing.T) {
	r := plainRig(t)
	def := heft.NewBodyDef(physics.Box{Size: v(8, 2, 0.1)})
	def.Motion, def.Rotation = physics.Static, geom.AxisAngle(v(0, 1, 0), geom.Radians(-90))
	def.Prop = &interact.Prop{ReachPoint: v(4, 0, 0), Actions: []interact.Action{{Verb: "use"}}}
	gate := r.add(def, v(0, 1, -5))
	r.is("at its end", r.use(r.someone(), gate, ""), "")
	r.is("at its origin", r.use(r.player(interact.Settings{Position: v(1, 0, -5)}), gate, ""), event.OutOfReach)
}

func TestAHoldCompletesOnTimeOrCancelsSilently(t *testing.T) {
	for name, in := range map[string]interact.Control{"release": {Kind: interact.ReleaseKey}, "look away": look(v(5, 0, 5)), "walk off": move(v(0, 0, 1.5)), "down": {Kind: interact.Down}} {
		r := plainRig(t)
		who, door := r.someone(), r.prop(ahead, holdOpen)
		r.keys(who, interact.PressKey)
		r.wait(0.9)
		r.do(who, in)
		r.wait(1)
		r.is(name, len(r.take(event.PropInteracted, event.InteractionRefused)), 0)
		r.is(name, r.state(door, "open"), interact.Awake)
	}
	r := plainRig(t)
	who := r.someone()
	r.prop(ahead, interact.Action{Verb: "open", Kind: interact.Hold, Seconds: 0.777})
	r.do(who, interact.Control{Kind: interact.PressKey, Time: 0.004}, interact.Control{Kind: interact.ReleaseKey, Time: 0.781})
	r.wait(1)
	done := r.take(event.PropInteracted)
	r.near("time", done[0].Time, 0.781)
	r.near("held", done[0].Duration, 0.777)
}

func TestAMashNeedsEachPressWithinTheGap(t *testing.T) {
	for want, times := range map[string][]float64{"[pry]": {0, 0.3, 0.6}, "[]": {0, 0.3, 0.601, 0.7}, "[pry pry]": {0, 0.5, 0.6, 0.7, 0.8, 0.9, 1}} {
		r := plainRig(t)
		who := r.someone()
		r.prop(ahead, interact.Action{Verb: "pry", Kind: interact.Mash, Presses: 3, Gap: 0.3})
		for _, at := range times {
			r.must(r.props().Control(interact.Control{Player: who, Kind: interact.PressKey, Time: at}))
			r.must(r.props().Control(interact.Control{Player: who, Kind: interact.ReleaseKey, Time: at + 0.01}))
		}
		r.wait(2)
		r.is("done", r.done(), want)
	}
}

func TestHoverAndAutoNeedNoKey(t *testing.T) {
	r := plainRig(t)
	who := r.player(interact.Settings{Position: v(0, 0, 5)})
	r.prop(ahead, interact.Action{Verb: "read", Kind: interact.Hover, Seconds: 0.5})
	r.prop(v(0, 1, 1), interact.Action{Verb: "chime", Kind: interact.Auto})
	r.wait(1)
	r.is("from afar", r.done(), "[]")
	r.do(who, move(geom.Vec3{}))
	r.wait(0.4)
	r.do(who, look(v(5, 1, 0)))
	r.wait(1)
	r.is("after a glance", r.done(), "[chime]")
	r.do(who, look(ahead))
	r.wait(3)
	r.is("once a visit", r.done(), "[read]")
	r.prop(v(1, 1, 0), interact.Action{Verb: "heal", Kind: interact.Auto, Cooldown: 1})
	r.wait(2.9)
	r.is("with a cooldown", r.done(), "[heal heal heal]")
}

func TestHoldToPressIsForThatPlayerAlone(t *testing.T) {
	r := plainRig(t)
	slow, quick := r.player(interact.Settings{HoldToPress: 0.4}), r.someone()
	knob := r.prop(ahead, interact.Action{Verb: "use"})
	prompt := r.props().Prompt(right(slow), knob, "use")
	r.is("the prompt", []any{prompt.Kind, prompt.Seconds}, []any{interact.Hold, 0.4})
	r.keys(slow, interact.PressKey, interact.ReleaseKey)
	r.keys(quick, interact.PressKey)
	r.keys(slow, interact.PressKey)
	r.wait(1)
	done := r.take(event.PropInteracted)
	r.is("who", []any{len(done), done[0].Player, done[1].Player}, []any{2, quick, slow})
	r.near("held", done[1].Duration, 0.4)
}

func TestSlotsSiblingsAndCooldown(t *testing.T) {
	r := plainRig(t)
	a, b, c := r.someone(), r.someone(), r.someone()
	winch := r.prop(ahead, interact.Action{Verb: "wind", Kind: interact.Hold, Slots: 2, Cooldown: 2}, interact.Action{Verb: "kick"})
	r.is("answers", []event.Reason{r.use(a, winch, "wind"), r.use(b, winch, "wind"), r.use(c, winch, "wind"), r.use(c, winch, "kick")}, "[  occupied occupied]")
	r.wait(1)
	_, isAtIt := r.props().Progress(b)
	r.is("the second is still at it", isAtIt, false)
	r.is("afterwards", []event.Reason{r.use(c, winch, "wind"), r.use(c, winch, "kick")}, "[cooldown ]")
	r.wait(2)
	var changes []string
	for _, e := range r.take(event.ActionChanged) {
		changes = append(changes, e.Verb+":"+string(e.Reason))
	}
	r.is("changes", changes, "[wind:active kick:suppressed wind:cooling_down kick:awake wind:awake]")
}

func TestImposedStates(t *testing.T) {
	r := plainRig(t)
	a, b, door := r.someone(), r.someone(), r.prop(ahead, interact.Action{Verb: "open", Kind: interact.Hold, Slots: 2})
	r.use(a, door, "")
	r.wait(0.5 - 1.0/90)
	r.must(r.props().Impose(door, "open", interact.Paused))
	r.is("joining a paused one", r.use(b, door, ""), event.Unavailable)
	r.wait(2 - 1.0/90)
	progress, _ := r.props().Progress(a)
	r.near("progress", progress.Part, 0.5)
	r.must(r.props().Impose(door, "open", interact.Awake))
	r.wait(1)
	r.near("completion", r.take(event.PropInteracted)[0].Time, 3)
	for _, state := range []interact.ActionState{interact.Disabled, interact.Suppressed} {
		r.is("starting", r.use(a, door, ""), "")
		r.must(r.props().Impose(door, "open", state))
		r.wait(2)
		r.is("when imposed", []any{r.state(door, "open"), r.use(a, door, "open"), r.done()}, []any{state, event.Unavailable, "[]"})
		r.must(r.props().Impose(door, "open", interact.Awake))
	}
	r.is("imposing completion fails", r.props().Impose(door, "open", interact.Completed) != nil, true)
}

func TestNoSlotOutlivesEitherSide(t *testing.T) {
	r := plainRig(t)
	a, b, door := r.someone(), r.someone(), r.prop(ahead, holdOpen)
	r.keys(a, interact.PressKey)
	r.must(r.sim.RemovePlayer(a))
	r.is("after a player has left", r.use(b, door, ""), "")
	for _, remove := range []func(physics.BodyID) error{r.sim.RemoveBody, r.sim.World().RemoveBody} {
		r.must(remove(door))
		r.step()
		door = r.prop(ahead, holdOpen)
		r.wait(2)
		r.is("its successor", []any{r.state(door, "open"), r.done()}, "[awake []]")
		r.keys(b, interact.PressKey)
	}
}

func TestTagsAndDependencies(t *testing.T) {
	r := plainRig(t)
	medic, guest := r.player(interact.Settings{Tags: []string{"medic"}}), r.someone()
	fuse := r.prop(v(1, 1, 0), interact.Action{Verb: "fix", Once: true, Requires: []string{"medic", "tool"}})
	lamp := r.prop(ahead, interact.Action{Verb: "light", After: []interact.Ref{{Body: fuse, Verb: "fix"}}, Excludes: []string{interact.TagCarrying}})
	r.is("at first", []any{r.state(lamp, "light"), r.use(guest, lamp, ""), r.use(medic, fuse, "")}, "[suppressed unavailable unavailable]")
	r.pickUp(medic, r.item(v(0, 1, 1), carry.Item{}, "tool"))
	r.is("with the tool", []any{r.use(medic, fuse, ""), r.use(medic, fuse, ""), r.state(fuse, "fix")}, "[ unavailable completed]")
	r.must(r.sim.RemoveBody(fuse))
	r.is("the lamp", []event.Reason{r.use(medic, lamp, ""), r.use(guest, lamp, "")}, "[unavailable ]")
}

func TestDependencyLoopsAreRefused(t *testing.T) {
	r := plainRig(t)
	a, b := r.wall(v(1, 1, 1), v(0, 0, 0)), r.wall(v(1, 1, 1), v(2, 0, 0))
	after := func(verb string, body physics.BodyID, other string) interact.Prop {
		return interact.Prop{Actions: []interact.Action{{Verb: verb, After: []interact.Ref{{Body: body, Verb: other}}}}}
	}
	r.must(r.props().SetProp(a, after("one", b, "two")))
	for want, def := range map[string]interact.Prop{"two after one after two": after("two", a, "one"), "two after two": after("two", nobody, "two"), "no such action": after("two", a, "three")} {
		if err := r.props().SetProp(b, def); err == nil || !strings.Contains(err.Error(), want) || r.props().IsProp(b) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSuspensionFollowsTheLeader(t *testing.T) {
	r := plainRig(t)
	pilot, drone := r.someone(), r.someone()
	door, bell, box := r.prop(ahead, holdOpen), r.prop(v(1, 1, 0), interact.Action{Verb: "ring"}), r.item(v(0, 1, 1), carry.Item{})
	r.must(r.props().Depend(drone, pilot))
	r.is("a loop is refused", r.props().Depend(pilot, drone) != nil, true)
	r.pickUp(drone, box)
	r.use(pilot, door, "")
	r.is("while the leader acts", r.use(drone, bell, ""), event.Unavailable)
	r.must(r.props().Suspend(pilot, true))
	r.is("while it is suspended", []any{r.state(door, "open"), r.use(drone, bell, ""), r.props().Refocus(drone)}, []any{"awake", "unavailable", nobody})
	r.is("a drop", []any{r.ask(drone, interact.Request{Verb: interact.Drop}), r.sim.Holders(nil, box)}, "[ []]")
	r.must(r.sim.RemovePlayer(pilot))
	r.is("once it has left", r.use(drone, bell, ""), "")
}

func TestALocalActionNeverLeavesTheClient(t *testing.T) {
	var sent []interact.Verb
	r := newRig(t, interact.Hooks{Send: func(q interact.Request) { sent = append(sent, q.Verb) }})
	who := r.someone()
	sign := r.prop(ahead, interact.Action{Verb: "read", Kind: interact.Hold, Local: true})
	r.keys(who, interact.PressKey, interact.ReleaseKey, interact.PressKey)
	r.wait(1)
	r.keys(who, interact.ReleaseKey)
	r.is("done and sent", []any{r.done(), sent}, "[[read] []]")
	r.is("asked of the authority", r.use(who, sign, "read"), event.InvalidTarget)

	r.prop(v(1, 1.6, 0), holdOpen)
	r.do(who, look(v(1, 1.6, 0)))
	r.keys(who, interact.PressKey, interact.ReleaseKey)
	r.is("a shared one", []any{r.done(), sent}, []any{"[]", []interact.Verb{interact.Interact, interact.Stop}})
}

func TestATrackedHandPointsAndPullsTheTrigger(t *testing.T) {
	for pulled, want := range map[float64]string{0.5: "[]", 1.2: "[open]"} {
		r := plainRig(t)
		who, err := r.sim.AddPlayer(heft.PlayerDef{})
		r.must(err)
		r.prop(v(0, 1.2, -2), holdOpen)
		for at := 0.0; at < 2; at += 1.0 / 72 {
			f := xrinput.Frame{Time: at, Head: xrinput.TrackedAt(geom.At(v(0, 1.6, 0)))}
			if f.Hands[xrinput.Left].Device = xrinput.TrackedAt(geom.At(v(0, 1.2, -0.3))); at > 0.1 && at < 0.1+pulled {
				f.Hands[xrinput.Left].Trigger = 1
			}
			r.must(r.sim.Feed(who, &f))
		}
		r.wait(2)
		r.is("done", r.done(), want)
	}
}

func TestLeavingInTheLastStepStillCancels(t *testing.T) {
	for _, kind := range []interact.ActionKind{interact.Hold, interact.Hover, interact.Auto} {
		for at, want := range map[float64]string{-0.002: "[]", 0.002: "[open]"} {
			r := plainRig(t)
			who := r.someone()
			r.prop(ahead, interact.Action{Verb: "open", Kind: kind, Seconds: 0.505})
			r.keys(who, interact.PressKey)
			progress, _ := r.props().Progress(who)
			in := move(v(1.7, 0, 0)) // out of sight and of an auto action's reach, but within the tolerance
			in.Time = progress.Since + 0.505 + at
			r.do(who, in)
			r.wait(1)
			r.is("done", r.done(), want)
		}
	}
}

func TestAHoldLastsOnAPropThatHasJustAppeared(t *testing.T) {
	r := plainRig(t)
	who := r.someone()
	r.step()
	r.prop(ahead, holdOpen)
	r.keys(who, interact.PressKey)
	r.wait(1.1)
	r.is("done", r.done(), "[open]")
}

func TestOnlyItsCarrierActsOnACarriedProp(t *testing.T) {
	r := plainRig(t)
	def := heft.NewBodyDef(physics.Sphere{Radius: 0.05})
	def.Prop = &interact.Prop{Carry: &carry.Item{}, Actions: []interact.Action{holdOpen}}
	a, b, tin := r.someone(), r.someone(), r.add(def, ahead)
	r.is("before", r.use(b, tin, "open"), "")
	r.is("a pick-up", r.pickUp(a, tin), "")
	r.wait(1.1)
	r.is("done", r.done(), "[]")
	r.is("the prompt", r.props().Prompt(right(b), tin, "open").Reason, event.Occupied)
	r.is("another", r.use(b, tin, "open"), event.Occupied)
	r.is("the carrier", r.use(a, tin, "open"), "")
}
