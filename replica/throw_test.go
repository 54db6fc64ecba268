package replica_test

import (
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/bow"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

const release = 2.2 // s

// overarm is a synthetic throw: the hand takes what is on the shelf, swings round the shoulder ever faster, and opens.
func overarm(t float64) xrinput.Frame {
	swing := geom.Clamp(t-2, 0, 0.3)
	turn, shoulder := geom.AxisAngle(geom.V(1, 0, 0.2), 30*swing*swing-0.6*swing), geom.V(0, 1.4, -0.1)
	f := reaching(shoulder.Add(turn.Rotate(shelf.Sub(shoulder))), 1.5 < t && t < release)
	f.Hands[xrinput.Right].Pose.Rotation = turn.Mul(f.Hands[xrinput.Right].Pose.Rotation)
	return f
}

// archery has a bow in the left hand and an arrow in the right, which draws back while both sway.
func archery(t float64) xrinput.Frame {
	sway := geom.V(0.05*geom.Sin(5*max(0, t-1.6)), 0, 0)
	f := reaching(geom.V(0, 1.4, -0.33+0.8*geom.Clamp(t-1.7, 0, 0.6)).Sub(sway), 1.55 < t && t < release)
	f.Hands[xrinput.Left] = controller(geom.V(0, 1.4, -0.5).Add(sway), t > 1.5)
	return f
}

func addBall(r *room) physics.BodyID {
	def := thing("ball", shelf.Add(geom.V(0.05, 0, 0)))
	def.Shape, def.RollingResistance = physics.Sphere{Radius: 0.04}, 0.5
	return r.add(def)
}

// addDart adds a body with its own throw profile, which a client must know to predict the throw.
func addDart(r *room) physics.BodyID {
	def := thing("dart", shelf.Add(geom.V(0.05, 0, 0)))
	def.Shape = physics.Sphere{Radius: 0.04}
	def.Grab.Throw = &grip.Profile{Gain: 1.5, GainCurve: []grip.CurvePoint{{Speed: 1, Gain: 1.1}}}
	return r.add(def)
}

func addBowAndArrow(r *room) physics.BodyID {
	def := thing("bow", geom.V(0, 1.4, -0.5))
	def.Shape, def.Bow = physics.Box{Size: geom.V(0.03, 1, 0.03)}, &bow.Bow{}
	r.add(def)
	def = thing("arrow", geom.V(0.03, 1.4, -0.63))
	def.Shape, def.Arrow = physics.Box{Size: geom.V(0.01, 0.01, 0.6)}, true
	return r.add(def)
}

// framesOf samples a motion at a rate that is out of step with the Sim's.
func framesOf(motion func(float64) xrinput.Frame, rate float64) (frames []xrinput.Frame) {
	for n := range int(3 * rate) {
		f := motion(0.003 + float64(n)/rate)
		f.Time = 0.003 + float64(n)/rate
		frames = append(frames, f)
	}
	return frames
}

func TestThrowsAndShotsSurviveABadLink(t *testing.T) {
	for _, c := range []struct {
		kind   event.Type
		add    func(*room) physics.BodyID
		motion func(float64) xrinput.Frame
	}{{event.ObjectThrown, addBall, overarm}, {event.ObjectThrown, addDart, overarm}, {event.Shot, addBowAndArrow, archery}} {
		worst := 0.0
		for _, rate := range []float64{72, 50, 120, 500}[:seeds(4, 1)] {
			frames := framesOf(c.motion, rate)
			local := newRoom(t, replica.Config{})
			c.add(local)
			player := must(local.sim.AddPlayer(heft.PlayerDef{}))
			for i := range frames {
				check(t, local.sim.Feed(player, &frames[i]))
			}
			local.runTo(3)
			want := only(t, local.events, c.kind)

			for seed := range uint64(seeds(int(1000/rate), 2)) {
				r := newRoom(t, replica.Config{})
				c.add(r)
				r.seed = seed
				g := r.tracked("a", bad, nil)
				for _, f := range frames {
					f.Time += g.epoch
					check(t, g.Feed(&f))
				}
				r.runTo(4)
				for _, events := range [][]event.Event{r.events, g.events, g.predicted} {
					got := only(t, events, c.kind)
					worst = max(worst, got.Velocity.Dist(want.Velocity)/want.Speed, got.Spin.Dist(want.Spin)/max(want.Spin.Len(), 1))
				}
			}
			if want.Speed < 3 {
				t.Errorf("%s: the speed is only %v m/s", c.kind, want.Speed)
			}
		}
		if t.Logf("%s: off by at most %.3f%%", c.kind, 100*worst); worst > 0.01 {
			t.Errorf("%s: that is over 1%%", c.kind)
		}
	}
}

// The packets round the request are lost, so it arrives amid frames from well after it.
func TestALateRequestIsJudgedOnItsOwnSamples(t *testing.T) {
	throw := func(outage bool) event.Event {
		r := newRoom(t, replica.Config{})
		addBall(r)
		g := r.tracked("a", slow, func(t float64) xrinput.Frame {
			f := overarm(t)
			f.Hands[xrinput.Right].Grip = overarm(min(t, 2)).Hands[xrinput.Right].Grip
			return f
		})
		if r.runTo(2.1); outage {
			g.link.SetConditions(cut)
		}
		r.runTo(release)
		must(g.Request(hands.Request{Holder: g.right(), Verb: hands.LetGo}))
		r.runTo(2.5)
		g.link.SetConditions(slow)
		r.runTo(3)
		return only(t, r.events, event.ObjectThrown)
	}
	if want, got := throw(false), throw(true); got.Velocity.Dist(want.Velocity) > 0.01*want.Speed || got.Time < want.Time+0.2 {
		t.Errorf("it flew at %v from %v s; on time that is %v from %v s", got.Velocity, got.Time, want.Velocity, want.Time)
	}
}

func TestAPredictedThrowBlendsWithoutAJump(t *testing.T) {
	eachLink(t, func(r *room, link replica.Conditions) {
		ball := addBall(r)
		g := r.tracked("a", link, overarm)
		r.runTo(release + 2*dt)
		thrown, last := only(t, g.predicted, event.ObjectThrown), g.body(ball)
		if len(ofType(r.events, event.ObjectThrown)) > 0 || len(last.Holders) > 0 {
			t.Fatal("the client should be first to throw")
		}
		level := geom.V(thrown.Velocity.X, 0, thrown.Velocity.Z)
		r.each = func() {
			now := g.body(ball)
			step := now.Pose.Position.Sub(last.Pose.Position).Scale(1 / dt)
			along := step.Dot(level) / level.LenSq()
			if along > 1.1 || along < 0.5 && len(ofType(r.events, event.ObjectLanded)) == 0 && r.sim.Time() < release+0.8 || along < -0.1 {
				t.Fatalf("at %.2f s it is shown at %.2f of its speed", r.sim.Time(), along)
			}
			last = now
		}
		r.runTo(9)
		if r.agree(); last.Predicted || !last.Asleep {
			t.Errorf("it ends as %+v", last)
		}
	})
}

func seeds(all, short int) int {
	if testing.Short() {
		return short
	}
	return all
}
