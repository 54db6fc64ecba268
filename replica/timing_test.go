package replica_test

import (
	"math"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/strike"
	"github.com/heftsim/heft/xrinput"
)

// fence has a player move a blade to and fro through a post at 2 m/s for 8 s. It returns the strikes, and
// the greatest speed that the blade has had in the room.
func fence(t *testing.T, seed uint64, conditions replica.Conditions, each func(r *room)) (strikes []event.Event, fastest float64) {
	t.Helper()
	r := newRoom(t, replica.Config{})
	r.seed = seed
	post := heft.NewBodyDef(physics.Cylinder{Radius: 0.02, Height: 3})
	post.Motion, post.Position = physics.Static, geom.V(0, 1.5, -0.8)
	r.add(post)
	start := geom.V(-0.5, 1.3, -0.5)
	def := heft.NewBodyDef(physics.Box{Size: geom.V(0.02, 0.01, 1)})
	def.Motion, def.Position, def.Grabbable = physics.Kinematic, start, true
	def.Edge = &strike.Edge{From: geom.V(0, 0, 0.5), To: geom.V(0, 0, -0.5)}
	blade := r.add(def)
	r.tracked("ada", conditions, func(t float64) xrinput.Frame {
		gone := 1 - math.Abs(math.Mod(2*max(t-1, 0), 2)-1)
		return reaching(start.Add(geom.V(gone, 0, 0)), t > 0.5)
	})
	r.each = func() {
		fastest = max(fastest, must(r.sim.World().Body(blade)).Velocity.Len())
		each(r)
	}
	r.runTo(9.1)
	return ofType(r.events, event.Struck), fastest
}

func TestALossyLinkAddsNoSpeedAndLosesNoStrike(t *testing.T) {
	for seed := range uint64(6) {
		strikes, fastest := fence(t, seed, replica.Conditions{Latency: 0.1, Jitter: 0.03, Loss: 0.25}, func(*room) {})
		if len(strikes) != 16 || fastest > 2.01 {
			t.Errorf("seed %d: %d strikes, and the blade has had %v m/s", seed, len(strikes), fastest)
		}
		for _, e := range strikes {
			if math.Abs(e.Speed-2) > 0.01 {
				t.Errorf("seed %d: a strike at %v s has %v m/s", seed, e.Time, e.Speed)
			}
		}
	}
}

// Each skip sets the client's clock back against the room's, so that two frames come nearer than they were.
func TestAHostThatSkipsTimeAddsNoSpeed(t *testing.T) {
	for _, skipped := range []float64{0.004, 0.01, 0.02, 0.05} {
		_, fastest := fence(t, 0, slow, func(r *room) {
			if r.sim.Steps()%100 == 0 {
				r.authority.Skip(skipped)
			}
		})
		if fastest > 2.01 {
			t.Errorf("with skips of %v s the blade has had %v m/s", skipped, fastest)
		}
	}
}

func TestAnInferredHandKeepsItsHoldAndIsShownAsInferred(t *testing.T) {
	r := newRoom(t, replica.Config{})
	at := geom.V(0.2, 1.2, -0.3)
	box := r.add(thing("box", at))
	g := r.tracked("ada", slow, func(t float64) xrinput.Frame {
		f := reaching(at, t > 0.5)
		right := &f.Hands[xrinput.Right]
		right.Tracked, right.Inferred = t < 1, t >= 1
		return f
	})
	watcher := r.spectator(slow)
	r.runTo(2.5)
	if held, _ := r.sim.Held(g.right()); held != box {
		t.Errorf("the hand holds %v", held)
	}
	if p := watcher.Players(nil)[0]; !p.Hands[xrinput.Right].Inferred || !p.Hands[xrinput.Right].Tracked || p.Head.Inferred {
		t.Errorf("the player is shown as %+v", p)
	}
}
