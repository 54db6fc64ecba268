package interact_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// crowd is a room with every kind of prop, and three players. Equal seeds give equal rooms.
func crowd(t *testing.T, seed uint64) *rig {
	t.Helper()
	var r *rig
	r = newRig(t, interact.Hooks{Spawn: func(physics.BodyID, string) (physics.BodyID, bool) {
		return r.item(v(0, 3, 0), carry.Item{}, "part"), true
	}})
	random := rand.New(rand.NewPCG(seed, 0))
	r.wall(v(0.1, 4, 9), v(1.2, 1, 0))
	for i := range 5 {
		r.item(spot(random).Add(v(0, 1, 0)), carry.Item{TwoHanded: i == 0, Fragile: i == 1}, "part")
	}
	ball := heft.NewBodyDef(physics.Sphere{Radius: 0.3})
	ball.Grabbable, ball.Prop = true, &interact.Prop{Carry: &carry.Item{}, Actions: []interact.Action{{Verb: "a", Kind: interact.Hold, Seconds: 0.1}}}
	r.add(ball, spot(random).Add(v(0, 1, 0)))
	for range 5 {
		var actions []interact.Action
		for i, verb := range []string{"a", "b", "c"} {
			a := interact.Action{
				Verb: verb, Kind: interact.ActionKind(random.IntN(5)), Seconds: 0.3 * random.Float64(), Presses: 2, Slots: 1 + random.IntN(2),
				Cooldown: 0.4 * float64(random.IntN(2)), Once: random.IntN(6) == 0,
			}
			switch random.IntN(8) {
			case 0:
				a.Inserts = []string{"part"}
			case 1:
				a.Gives = "part"
			case 2:
				a.Excludes = []string{interact.TagCarrying}
			case 3:
				a.Local = true
			case 4:
				a.After = []interact.Ref{{Verb: "a"}}[:min(i, 1)]
			}
			if a.Kind != interact.Mash {
				a.Presses = 0
			}
			actions = append(actions, a)
		}
		r.prop(spot(random).Add(v(0, 1, 0)), actions...)
	}
	for i := range 3 {
		r.player(interact.Settings{HoldToPress: 0.1 * float64(i%2), ReviveSeconds: 0.1, Detector: interact.Detector{Kind: interact.DetectorKind(random.IntN(6))}})
	}
	return r
}

func spot(random *rand.Rand) geom.Vec3 { return v(4*random.Float64()-2, 0, 4*random.Float64()-2) }

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// stir does something of the host's, or of a player's own side, to both twins.
func stir(random *rand.Rand, who claim.PlayerID, body physics.BodyID, twins ...*rig) {
	in := interact.Control{Kind: interact.ControlKind(random.IntN(int(interact.PointerUp) + 1)), Point: spot(random), Direction: spot(random)}
	if state, err := twins[0].sim.World().Body(body); in.Kind == interact.Look && err == nil {
		in.Point = state.Pose.Position
	}
	what, state, flag := random.IntN(60), pick(random, interact.Awake, interact.Awake, interact.Paused, interact.Disabled), random.IntN(4) == 0
	for _, r := range twins {
		switch {
		case what == 0 && flag:
			_ = r.sim.RemoveBody(body) // it may be gone
		case what == 4 && flag:
			_ = r.sim.World().RemoveBody(body)
		case what == 1:
			_ = r.props().Impose(body, "a", state) // it may have none
		case what == 2:
			r.must(r.props().Suspend(who, flag))
		case what == 3 || in.Kind == interact.Quit && flag:
			r.must(r.sim.RemovePlayer(who))
			r.someone()
		case in.Kind == interact.Quit || in.Kind == interact.Down && !flag:
		default:
			r.do(who, in)
		}
	}
}

// The twin gets only the requests that are granted, and is restored from its own
// snapshot now and then. So equal hashes show that a refusal changes nothing.
func TestAnyRequestIsAnsweredAsItsPromptForetold(t *testing.T) {
	answers := map[event.Reason]int{}
	for seed := range uint64(20) {
		r, twin, random := crowd(t, seed), crowd(t, seed), rand.New(rand.NewPCG(seed, 1))
		for turn := range 250 {
			players, bodies := r.sim.Players(nil), append(r.sim.World().Bodies(nil), nobody, nobody, physics.BodyID{Index: 3, Generation: 9})
			who, body := pick(random, players...), pick(random, bodies...)
			if random.IntN(3) == 0 {
				stir(random, who, body, r, twin)
				continue
			}
			q := interact.Request{
				Verb: pick(random, interact.Interact, interact.Interact, interact.PickUp, interact.PickUp, interact.Stop, interact.Drop, interact.Throw, interact.HandOver, interact.UseThing, 99),
				Body: body, Action: pick(random, "", "", "a", "b", "c", "x"), Charge: pick(random, 0, 0.1, 0.2, 0.3, 0.1, 0.1, 0.1, 0.1, -1, math.NaN()),
			}
			if q.Verb == interact.Throw || q.Verb == interact.HandOver {
				q.To, q.Body = pick(random, players...), pick(random, nobody, nobody, body)
			}
			if q.Verb == interact.PickUp {
				q.Action = interact.PickUpVerb
			}
			prompt := r.props().Prompt(right(who), body, q.Action)
			answer := r.ask(who, q)
			if answers[answer]++; (q.Verb == interact.Interact || q.Verb == interact.PickUp) && q.Charge >= 0 && !prompt.Local && prompt.Reason != answer {
				t.Fatalf("seed %d, turn %d: %+v was foretold %q, and answered %q", seed, turn, q, prompt.Reason, answer)
			}
			if answer == "" {
				twin.ask(who, q)
			} else {
				twin.step()
			}
			if turn%10 == 0 {
				saved, err := twin.sim.MarshalBinary()
				r.must(err)
				r.must(twin.sim.UnmarshalBinary(saved))
			}
			if r.sim.Hash() != twin.sim.Hash() {
				t.Fatalf("seed %d, turn %d: the twins differ after %+v, answered %q", seed, turn, q, answer)
			}
			r.checkHands()
		}
		r.checkNothingOutlivesThePlayers()
	}
	for _, reason := range []event.Reason{"", "out_of_reach", "hands_full", "occupied", "not_yours", "too_heavy", "downed", "cooldown", "invalid_target", "invalid_pose", "unavailable"} {
		if answers[reason] == 0 {
			t.Errorf("no request was answered %q", reason)
		}
	}
}

func (r *rig) checkHands() {
	r.Helper()
	for _, body := range r.sim.World().Bodies(nil) {
		for _, holder := range r.sim.Holders(nil, body) {
			held, _ := r.sim.Held(holder)
			status, _ := r.props().Status(holder.Player)
			if held != body || status.Downed || holder.Player != r.sim.Holders(nil, body)[0].Player || holder.Hand > xrinput.Right {
				r.Fatalf("%v has %v wrongly", holder, body)
			}
		}
	}
}

func (r *rig) checkNothingOutlivesThePlayers() {
	r.Helper()
	for _, who := range r.sim.Players(nil) {
		r.must(r.sim.RemovePlayer(who))
	}
	for _, body := range r.sim.World().Bodies(nil) {
		state, _ := r.sim.World().Body(body)
		r.is("left kinematic", state.Motion == physics.Kinematic, false)
		for _, verb := range []string{"a", "b", "c"} {
			action, _ := r.props().State(body, verb)
			r.is("left active", action == interact.Active, false)
		}
	}
}

func TestADropGetsPastAFullQueue(t *testing.T) {
	r := plainRig(t)
	who, box := r.someone(), r.item(ahead, carry.Item{})
	r.pickUp(who, box)
	for range interact.MaxQueued {
		r.must(r.props().Control(interact.Control{Player: who, Kind: interact.Cycle, Time: 9}))
	}
	r.is("one more fails", r.props().Control(interact.Control{Player: who, Kind: interact.Cycle}) != nil, true)
	r.is("a drop", []any{r.ask(who, interact.Request{Verb: interact.Drop}), r.sim.Holders(nil, box)}, "[ []]")
}
