package replica_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

// rush feeds a plain peer ten frames a step, some seconds apart, by their number.
func (r *room) rush(p *replica.Peer, until, apart float64, motion func(n int) xrinput.Frame) {
	for n := 0; r.sim.Time() < until; r.step() {
		for i := range 10 {
			frame := motion(n)
			frame.Time, n = r.sim.Time()+float64(i)*apart, n+1
			check(r, p.Feed(&frame))
		}
	}
}

func TestFlutteringAGripDoesNotFloodTheOthers(t *testing.T) {
	weightless := heft.DefaultSettings()
	weightless.Gravity = geom.Vec3{}
	r := serve(t, newSim(weightless), replica.Config{})
	r.add(thing("box", shelf))
	p, watcher := r.plain(false), r.spectator(bad)
	r.rush(p, 4, dt/10, func(n int) xrinput.Frame { return reaching(shelf, n%2 == 0) })
	if grabs := len(ofType(r.events, event.GripStarted)); grabs < 100 || grabs > 60+4*30+10 || len(p.Claims(nil)) > 0 {
		t.Errorf("there were %d grabs in 4 s, and %d bytes wait for the other", grabs, watcher.peer.Stats().Backlog)
	}
}

// Moves that are lost in rounding must not count the same pause again and again.
func TestMovesThatGoNowhereEarnNoSpeed(t *testing.T) {
	r := newRoom(t, replica.Config{})
	p := r.plain(false)
	p.Place(geom.At(geom.V(1, 0, 0)))
	r.rush(p, 2, dt/10, func(n int) xrinput.Frame {
		f := reaching(shelf, false)
		f.Origin.Position = geom.V(float64(n)*1e-30, 0, float64(n/50)*8)
		return f
	})
	if way := r.authority.Players(nil)[0].Origin.Position.Z; way < 8 || way > 10+2*10 {
		t.Errorf("the player has gone %v m in 2 s", way)
	}
}

func TestManyTinyStepsAreNoFasterThanOne(t *testing.T) {
	r := newRoom(t, replica.Config{HandSpeed: 1})
	p := r.plain(false)
	r.rush(p, 0.3, 1e-6, func(n int) (f xrinput.Frame) {
		f.Head = xrinput.TrackedAt(geom.At(geom.V(0.009*float64(n), 1.6, 0)))
		return f
	})
	if way := r.authority.Players(nil)[0].Head.Pose.Position.X; way > 0.31 {
		t.Errorf("the head has gone %v m in 0.3 s", way)
	}
}

func TestABackDatedRequestWinsNothing(t *testing.T) {
	r := newRoom(t, replica.Config{})
	box := r.add(thing("box", ahead))
	cheat, honest := r.desktop("cheat", slow), r.desktop("honest", slow)
	r.runTo(2)
	must(honest.RequestProp(interact.Request{Verb: interact.PickUp, Body: box}))
	r.run(0.1)
	must(cheat.RequestProp(interact.Request{Verb: interact.PickUp, Body: box, Time: cheat.epoch + 1}))
	r.runTo(3)
	if len(honest.peer.Claims(nil)) != 1 || only(t, cheat.events, event.RequestAnswered).Reason != event.Occupied {
		t.Errorf("the holders are %v", r.sim.Holders(nil, box))
	}
}

func TestABadSampleDoesNotCostTheOtherHand(t *testing.T) {
	for name, spoil := range map[string]func(*xrinput.Controller){
		"no place":  func(c *xrinput.Controller) { c.Pose.Position.X = math.NaN() },
		"too far":   func(c *xrinput.Controller) { c.Pose.Position.X = 30 },
		"no ray":    func(c *xrinput.Controller) { c.HasAim, c.Aim.Rotation.W = true, math.Inf(1) },
		"no grip":   func(c *xrinput.Controller) { c.Grip = math.NaN() },
		"no motion": func(c *xrinput.Controller) { c.HasVelocity, c.Velocity.X = true, math.NaN() },
	} {
		var want event.Event
		for _, spoils := range []bool{false, true} {
			r := newRoom(t, replica.Config{})
			addBall(r)
			g := r.tracked("a", bad, func(t float64) xrinput.Frame {
				f := overarm(t)
				if f.Hands[xrinput.Left] = controller(geom.V(-0.5, 1, 0), false); spoils {
					spoil(&f.Hands[xrinput.Left])
				}
				return f
			})
			r.runTo(3)
			got := only(t, r.events, event.ObjectThrown)
			if !spoils {
				want = got
			}
			if predicted := only(t, g.predicted, event.ObjectThrown); got.Velocity != want.Velocity || predicted.Velocity.Dist(want.Velocity) > 0.01*want.Speed {
				t.Errorf("%s: it flew at %v, and was predicted at %v; want %v", name, got.Velocity, predicted.Velocity, want.Velocity)
			}
		}
	}
}

func TestAPlayerFarFromTheirOriginIsToldOnce(t *testing.T) {
	r := newRoom(t, replica.Config{})
	g := r.tracked("a", bad, func(float64) xrinput.Frame {
		f := reaching(shelf.Add(geom.V(35, 0, 0)), false)
		f.Head.Pose.Position.X = 35
		return f
	})
	other := r.spectator(slow)
	r.runTo(3)
	if e := only(t, g.events, event.InteractionRefused); e.Reason != event.InvalidPose || len(other.events) > 0 {
		t.Errorf("they are told %+v, and the other %+v", e, other.events)
	}
}
