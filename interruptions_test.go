package heft_test

import (
	"errors"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// sweep holds on, and moves fast enough to throw.
func sweep(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
	right.Pose.Position.X, right.Grip = chest.X+2*t, 1
}

func loseFor(seconds float64) gesture {
	return func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		sweep(t, f, right)
		if closed(t, 0.5, 0.495+seconds) == 1 {
			*right = xrinput.Controller{} // the grip of a lost hand says nothing
		}
	}
}

func TestShortLossKeepsTheHold(t *testing.T) {
	r := newRig(t)
	ball := r.hovering(chest)
	r.join(loseFor(0.24))
	r.runTo(0.7)
	near(t, "the ball, during the loss,", r.state(ball).Centre, chest.Add(geom.V(0.98, 0, 0)), 1e-9)
	r.runTo(1)
	near(t, "the ball, after it,", r.state(ball).Centre, chest.Add(geom.V(2, 0, 0)), 1e-9)
	r.want(0, event.GripEnded)
}

func TestLongLossLetsGoAtRest(t *testing.T) {
	for _, rate := range []float64{7, 90} {
		for _, seconds := range []float64{0.25, 0.26, 1} {
			r := newRigAt(t, rate)
			r.hovering(chest)
			r.join(loseFor(seconds))
			r.runTo(2)
			r.wantForcedDrop(0.75, event.TrackingLost)
		}
	}
}

func TestSilentPlayerLetsGo(t *testing.T) {
	r := newRig(t)
	r.hovering(chest)
	a := r.join(sweep)
	r.runTo(0.5)
	r.actors = nil
	r.runTo(2)
	r.wantForcedDrop(0.51+hands.SilenceTime, event.TrackingLost)
	if _, tracked := r.Hand(claim.Holder{Player: a.id, Hand: xrinput.Right}); tracked {
		t.Error("the hand is still tracked")
	}
}

func TestRecenterLetsGoWhereTheBodyWas(t *testing.T) {
	r := newRig(t)
	r.hovering(chest)
	r.join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		sweep(t, f, right)
		right.Pose.Position.Z += 0.3 * closed(t, 0.5, 9)
		right.Grip = closed(t, 0, 0.5)
		if t == 0.5 {
			f.Event = xrinput.Recenter
		}
	})
	r.runTo(1)
	r.wantForcedDrop(0.5, event.Recentered)
	near(t, "the drop", r.one(event.ObjectDropped).Position, chest.Add(geom.V(0.98, 0, 0)), 1e-9)
}

func TestMenuThrowsNothingAndTheHandWorksAfterwards(t *testing.T) {
	r := newRig(t)
	r.hovering(chest)
	second := r.hovering(chest.Add(geom.V(2, 0, 0)))
	r.join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		sweep(min(t, 1), f, right)
		right.Grip -= closed(t, 2, 3) + closed(t, 6, 6.5) // the squeeze at 3 s is the menu's
		f.Event = map[float64]xrinput.Event{0.5: xrinput.FocusLost, 5.5: xrinput.FocusGained}[t]
	})
	r.runTo(7)
	r.wantForcedDrop(0.5, event.Cancelled)
	if again := r.want(2, event.GripStarted)[1]; again.Body != second || again.Time != 6.5 {
		t.Errorf("the second grab is %+v", again)
	}
}

func TestGripMustOpenBeforeItTakesAgain(t *testing.T) {
	interruptions := map[string]func(*xrinput.Frame, float64){
		"loss":     func(f *xrinput.Frame, t float64) { f.Hands[xrinput.Right].Tracked = closed(t, 0.2, 0.6) == 0 },
		"recenter": func(f *xrinput.Frame, t float64) { f.Event = map[float64]xrinput.Event{0.2: xrinput.Recenter}[t] },
	}
	for name, interrupt := range interruptions {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			at := geom.V(0, 0.05, -0.3)
			r.thing(cube(0.1), at)
			r.join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
				right.Pose.Position, right.Grip = at, 1-closed(t, 1, 1.1)
				interrupt(f, t)
			})
			r.runTo(1.5)
			about(t, "the time of the second grab", r.want(2, event.GripStarted)[1].Time, 1.1, 0)
		})
	}
}

func TestRemovedBodyIsNotMistakenForItsSuccessor(t *testing.T) {
	for _, behindItsBack := range []bool{false, true} {
		r := newRig(t)
		ball := r.hovering(chest)
		a := r.join(squeeze)
		r.runTo(0.5)
		if behindItsBack {
			must(t, r.World().RemoveBody(ball))
		} else {
			must(t, r.RemoveBody(ball))
		}
		successor := r.hovering(chest)
		r.runTo(1)
		r.wantForcedDrop(0.5, event.TargetInvalid)
		if _, holds := r.Held(claim.Holder{Player: a.id, Hand: xrinput.Right}); holds || successor.Index != ball.Index {
			t.Errorf("holds: %v; the successor of %v is %v", holds, ball, successor)
		}
		if err := r.RemoveBody(ball); !errors.Is(err, physics.ErrNoBody) {
			t.Errorf("removing it again gives %v", err)
		}
	}
}

func TestWhatALeaverHeldDropsAndCanBeTaken(t *testing.T) {
	r := newRig(t)
	ball := r.hovering(chest)
	leaver := r.join(squeeze)
	r.runTo(0.5)
	must(t, r.RemovePlayer(leaver.id))
	r.actors = nil
	newcomer := r.join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position.Y, right.Grip = 0.1, closed(t, 2, 9)
	})
	r.runTo(2.1)
	r.wantForcedDrop(0.5, event.Cancelled)
	if holders := r.Holders(nil, ball); len(holders) != 1 || holders[0].Player != newcomer.id || newcomer.id == leaver.id {
		t.Errorf("held by %v; the leaver was %v", holders, leaver.id)
	}
	if !errors.Is(r.RemovePlayer(leaver.id), hands.ErrNoPlayer) || !errors.Is(r.Feed(leaver.id, &xrinput.Frame{Time: 9}), hands.ErrNoPlayer) {
		t.Error("the leaver's id still works")
	}
}

func TestHostCanEndAHold(t *testing.T) {
	r := newRig(t)
	ball := r.hovering(chest)
	r.join(sweep)
	r.runTo(0.5)
	r.Drop(ball)
	r.runTo(2)
	r.wantForcedDrop(0.5, event.Cancelled)
	near(t, "the ball", r.state(ball).Centre, geom.V(chest.X+1, 0.04, chest.Z), 0.002)
}

func TestSupplyMayChangeBodiesButNothingElse(t *testing.T) {
	r := &rig{t: t}
	settings := heft.DefaultSettings()
	var given []physics.BodyID
	settings.Supply = func(holder claim.Holder, hand geom.Pose) (physics.BodyID, bool) {
		_, addErr := r.AddPlayer(heft.PlayerDef{})
		_, saveErr := r.MarshalBinary()
		if r.Step(); addErr == nil || saveErr == nil || r.RemovePlayer(holder.Player) == nil || r.UnmarshalBinary(nil) == nil {
			t.Error("a call from inside a step was not refused")
		}
		if len(given) > 0 {
			must(t, r.RemoveBody(given[0]))
		}
		given = append(given, r.thing(cube(0.1), hand.Position))
		return given[len(given)-1], true
	}
	var err error
	r.Sim, err = heft.New(settings)
	must(t, err)
	r.join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		f.Hands[xrinput.Left] = *right
		right.Grip, f.Hands[xrinput.Left].Grip = 1, closed(t, 0.25, 9)
	})
	r.runTo(0.5)
	r.wantForcedDrop(0.25, event.TargetInvalid)
	if started := r.want(2, event.GripStarted); started[0].Body != given[0] || started[1].Body != given[1] || r.Steps() != 45 {
		t.Errorf("took %+v in %d steps, want %v", started, r.Steps(), given)
	}
}
