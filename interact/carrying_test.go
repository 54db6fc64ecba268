package interact_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

func TestTwoHandsAndWhatALargeThingBlocks(t *testing.T) {
	r := plainRig(t)
	who, knob := r.player(interact.Settings{Strength: carry.Strength{Capacity: 10}}), r.prop(ahead, plainUse)
	a, b, c := r.item(v(1, 1, 0), carry.Item{}), r.item(v(-1, 1, 0), carry.Item{Weight: 4}), r.item(v(0, 1, 1), carry.Item{})
	crate := r.item(v(1, 1, 1), carry.Item{TwoHanded: true, Weight: 30})
	factor := func() float64 { status, _ := r.props().Status(who); return status.SpeedFactor }
	r.is("small things", []event.Reason{r.pickUp(who, a), r.pickUp(who, crate), r.pickUp(who, b), r.pickUp(who, c), r.use(who, knob, "")}, "[ hands_full  hands_full ]")
	r.near("their factor", factor(), 1/1.5)
	r.keys(who, interact.DropKey)
	r.is("the last goes first", []int{len(r.sim.Holders(nil, a)), len(r.sim.Holders(nil, b))}, "[1 0]")
	r.keys(who, interact.DropKey)
	r.is("a large one", []event.Reason{
		r.pickUp(who, crate), r.pickUp(who, c), r.use(who, knob, ""), r.props().CheckAttack(who), r.ask(who, interact.Request{Verb: interact.Throw}),
	}, "[ hands_full hands_full hands_full too_heavy]")
	r.is("with it", []any{factor(), r.props().PlayerTags(nil, who), len(r.sim.Holders(nil, crate))}, "[0.25 [carrying two_handed] 2]")
	r.keys(who, interact.DropKey)
	r.is("without", []any{factor(), r.props().PlayerTags(nil, who)}, "[1 []]")
}

func TestACarriedThingCollidesWithNothingUntilItIsDropped(t *testing.T) {
	r := plainRig(t)
	who, box, loose := r.someone(), r.item(ahead, carry.Item{}), r.item(v(0.25, 1.3, -2), carry.Item{})
	r.pickUp(who, box)
	for z := 0.0; z > -3; z -= 0.02 {
		r.do(who, move(v(0, 0, z)))
	}
	r.keys(who, interact.DropKey)
	state, _ := r.sim.World().Body(loose)
	dropped, _ := r.sim.World().Body(box)
	r.is("afterwards", []any{state.Pose.Position, dropped.Velocity.Len(), r.sim.World().Collides(box, loose)}, []any{v(0.25, 1.3, -2), 0, true})
}

func TestADropIsNeverInOrBeyondAWall(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 150 {
		r := plainRig(t)
		walls := []physics.BodyID{r.wall(v(9, 9, 0.02), v(0, 0, -0.01)), r.wall(v(0.02, 9, 9), v(-0.01, 0, 0)), r.wall(v(9, 1, 9), v(0, -0.5, 0))}
		def := heft.NewBodyDef(physics.Box{Size: v(random.Float64(), 2*random.Float64(), random.Float64()).Add(v(0.05, 0.05, 0.05))})
		def.Prop = &interact.Prop{Carry: &carry.Item{TwoHanded: random.IntN(2) == 0}}
		player := heft.PlayerDef{Interaction: interact.Settings{Desktop: true, Position: v(3, 0, 3)}}
		player.Solid = random.IntN(2) == 0
		who, err := r.sim.AddPlayer(player)
		r.must(err)
		box := r.add(def, v(3, 1.2, 4.5))
		r.pickUp(who, box)
		feet := v(0.01+0.6*random.Float64(), 0, 0.01+0.6*random.Float64())
		r.do(who, move(feet), look(spot(random)))
		r.keys(who, pick(random, interact.DropKey, interact.Down))
		state, _ := r.sim.World().Body(box)
		at := state.Pose.Position
		for _, wall := range walls {
			if gap, _ := r.sim.World().Gap(box, wall, 1); gap < 0 || min(at.X, at.Y, at.Z) < 0 || at.Dist(feet) > 2 || state.Velocity.Len() > 1e-3 {
				t.Fatalf("%v from %v: at %v, %v from a wall, moving at %v", def.Shape, feet, at, gap, state.Velocity)
			}
		}
	}
}

func TestThrowSpeedFollowsChargeAndMass(t *testing.T) {
	for _, c := range []struct{ mass, seconds, want float64 }{{2, 0, 3 / math.Sqrt2}, {2, 0.5, 7.5 / math.Sqrt2}, {2, 1, 12 / math.Sqrt2}, {2, 3, 12 / math.Sqrt2}, {6, 1, 6}} {
		r := plainRig(t)
		def := heft.NewBodyDef(physics.Sphere{Radius: 0.1})
		def.Mass, def.Prop = c.mass, &interact.Prop{Carry: &carry.Item{}}
		who, ball := r.someone(), r.add(def, ahead)
		r.keys(who, interact.PressKey)
		r.do(who, look(v(3, 5.6, 0)), interact.Control{Kind: interact.ChargeKey, Time: 1}, interact.Control{Kind: interact.ThrowKey, Time: 1 + c.seconds})
		r.wait(5)
		state, _ := r.sim.World().Body(ball)
		r.is("velocity", state.Velocity.Dist(v(0.6, 0.8, 0).Scale(c.want)) < 1e-4, true)
		r.near("charge", r.take(event.ObjectThrown)[0].Charge, min(c.seconds, 1))
	}
}

func TestAThrowKnocksNothingFromAHand(t *testing.T) {
	for _, mass := range []float64{0.1, 2, 50} {
		r := plainRig(t)
		vase, rock := heft.NewBodyDef(physics.Sphere{Radius: 0.3}), heft.NewBodyDef(physics.Sphere{Radius: 0.1})
		vase.Mass, vase.Grabbable, vase.Grab = 1, true, manipulation.Grab{Physical: true, Force: 100, BreakDistance: 0.1}
		rock.Mass, rock.Prop = mass, &interact.Prop{Carry: &carry.Item{Fragile: true}}
		holder, thrower := r.player(interact.Settings{Position: v(0.25, 0, -1)}), r.someone()
		held, thrown := r.add(vase, v(0.25, 1.4, -2)), r.add(rock, v(1, 1, 0))
		r.keys(holder, interact.PressKey)
		r.pickUp(thrower, thrown)
		r.ask(thrower, interact.Request{Verb: interact.Throw, Charge: 1})
		r.wait(4)
		r.is("what it hit, who has that, and its marks", []any{r.take(event.ObjectLanded)[0].Other, r.sim.Holders(nil, held), r.props().Marks(thrown)},
			[]any{held, []any{right(holder)}, 1})
	}
}

func TestHandOverNeedsReachAndFreeHands(t *testing.T) {
	r := plainRig(t)
	a, b := r.someone(), r.player(interact.Settings{Position: v(2.31, 0, 0)})
	crate, cup := r.item(ahead, carry.Item{TwoHanded: true}), r.item(v(2, 1, 0), carry.Item{})
	give := func() event.Reason { return r.ask(a, interact.Request{Verb: interact.HandOver, To: b}) }
	r.is("with nothing", give(), event.NotYours)
	r.pickUp(a, crate)
	r.pickUp(b, cup)
	r.is("too far", give(), event.OutOfReach)
	r.do(b, move(v(2.29, 0, 0)))
	r.is("to full hands", give(), event.HandsFull)
	r.keys(b, interact.Down)
	r.is("to a downed player", give(), event.Downed)
	r.keys(b, interact.Revive)
	r.take()
	r.is("at last", []any{give(), r.sim.Holders(nil, crate)[0].Player, r.props().PlayerTags(nil, a)}, []any{"", b, "[]"})
	r.is("events", len(r.take(event.ObjectHandedOver, event.ObjectDropped, event.ObjectPickedUp)), 1)
}

func TestARemovedThingLeavesTheHandsFree(t *testing.T) {
	r := plainRig(t)
	who := r.someone()
	for _, remove := range []func(physics.BodyID) error{r.sim.RemoveBody, r.sim.World().RemoveBody} {
		crate := r.item(ahead, carry.Item{TwoHanded: true})
		r.is("picking up", r.pickUp(who, crate), "")
		r.must(remove(crate))
		successor := r.item(geom.Vec3{}, carry.Item{})
		r.step()
		r.is("afterwards", []any{len(r.take(event.ObjectDropped)), r.sim.Holders(nil, successor), r.props().PlayerTags(nil, who)}, "[1 [] []]")
	}
}

func TestAThrowPassesItsSolidThrower(t *testing.T) {
	r := plainRig(t)
	player := heft.PlayerDef{Interaction: interact.Settings{Desktop: true}}
	player.Solid = true
	who, err := r.sim.AddPlayer(player)
	r.must(err)
	ball := r.item(ahead, carry.Item{})
	r.pickUp(who, ball)
	r.ask(who, interact.Request{Verb: interact.Throw, Aim: v(-0.25, 0, 0.55)})
	r.wait(1)
	state, _ := r.sim.World().Body(ball)
	r.is("landings, and whether it is behind", []any{len(r.take(event.ObjectLanded)), state.Pose.Position.Z > 1}, "[0 true]")
}
