package hands_test

import (
	"errors"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// sweep holds on, and moves fast enough to throw.
func sweep(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
	right.Pose.Position.X, right.Grip = simtest.Chest.X+2*t, 1
}

func loseFor(seconds float64) simtest.Gesture {
	return func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		sweep(t, f, right)
		if simtest.Closed(t, 0.5, 0.495+seconds) == 1 {
			*right = xrinput.Controller{} // the grip of a lost hand says nothing
		}
	}
}

func TestShortLossKeepsTheHold(t *testing.T) {
	r := simtest.New(t)
	ball := r.Hovering(simtest.Chest)
	r.Join(loseFor(0.24))
	r.RunTo(0.7)
	simtest.Near(t, "the ball, during the loss,", r.State(ball).Centre, simtest.Chest.Add(geom.V(0.98, 0, 0)), 1e-9)
	r.RunTo(1)
	simtest.Near(t, "the ball, after it,", r.State(ball).Centre, simtest.Chest.Add(geom.V(2, 0, 0)), 1e-9)
	r.Want(0, event.GripEnded)
}

func TestLongLossLetsGoAtRest(t *testing.T) {
	for _, rate := range []float64{7, 90} {
		for _, seconds := range []float64{0.25, 0.26, 1} {
			r := simtest.NewAt(t, rate)
			r.Hovering(simtest.Chest)
			r.Join(loseFor(seconds))
			r.RunTo(2)
			r.WantForcedDrop(0.75, event.TrackingLost)
		}
	}
}

func TestSilentPlayerLetsGo(t *testing.T) {
	r := simtest.New(t)
	r.Hovering(simtest.Chest)
	a := r.Join(sweep)
	r.RunTo(0.5)
	r.Actors = nil
	r.RunTo(2)
	r.WantForcedDrop(0.51+hands.SilenceTime, event.TrackingLost)
	if _, tracked := r.Hand(claim.Holder{Player: a.ID, Hand: xrinput.Right}); tracked {
		t.Error("the hand is still tracked")
	}
}

func TestRecenterLetsGoWhereTheBodyWas(t *testing.T) {
	r := simtest.New(t)
	r.Hovering(simtest.Chest)
	r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		sweep(t, f, right)
		right.Pose.Position.Z += 0.3 * simtest.Closed(t, 0.5, 9)
		right.Grip = simtest.Closed(t, 0, 0.5)
		if t == 0.5 {
			f.Event = xrinput.Recenter
		}
	})
	r.RunTo(1)
	r.WantForcedDrop(0.5, event.Recentered)
	simtest.Near(t, "the drop", r.One(event.ObjectDropped).Position, simtest.Chest.Add(geom.V(0.98, 0, 0)), 1e-9)
}

func TestMenuThrowsNothingAndTheHandWorksAfterwards(t *testing.T) {
	r := simtest.New(t)
	r.Hovering(simtest.Chest)
	second := r.Hovering(simtest.Chest.Add(geom.V(2, 0, 0)))
	r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		sweep(min(t, 1), f, right)
		right.Grip -= simtest.Closed(t, 2, 3) + simtest.Closed(t, 6, 6.5) // the squeeze at 3 s is the menu's
		f.Event = map[float64]xrinput.Event{0.5: xrinput.FocusLost, 5.5: xrinput.FocusGained}[t]
	})
	r.RunTo(7)
	r.WantForcedDrop(0.5, event.Cancelled)
	if again := r.Want(2, event.GripStarted)[1]; again.Body != second || again.Time != 6.5 {
		t.Errorf("the second grab is %+v", again)
	}
}

func TestGripMustOpenBeforeItTakesAgain(t *testing.T) {
	interruptions := map[string]func(*xrinput.Frame, float64){
		"loss":     func(f *xrinput.Frame, t float64) { f.Hands[xrinput.Right].Tracked = simtest.Closed(t, 0.2, 0.6) == 0 },
		"recenter": func(f *xrinput.Frame, t float64) { f.Event = map[float64]xrinput.Event{0.2: xrinput.Recenter}[t] },
	}
	for name, interrupt := range interruptions {
		t.Run(name, func(t *testing.T) {
			r := simtest.New(t)
			at := geom.V(0, 0.05, -0.3)
			r.Thing(simtest.Cube(0.1), at)
			r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
				right.Pose.Position, right.Grip = at, 1-simtest.Closed(t, 1, 1.1)
				interrupt(f, t)
			})
			r.RunTo(1.5)
			simtest.About(t, "the time of the second grab", r.Want(2, event.GripStarted)[1].Time, 1.1, 0)
		})
	}
}

func TestRemovedBodyIsNotMistakenForItsSuccessor(t *testing.T) {
	for _, behindItsBack := range []bool{false, true} {
		r := simtest.New(t)
		ball := r.Hovering(simtest.Chest)
		a := r.Join(simtest.Squeeze)
		r.RunTo(0.5)
		if behindItsBack {
			simtest.Must(t, r.World().RemoveBody(ball))
		} else {
			simtest.Must(t, r.RemoveBody(ball))
		}
		successor := r.Hovering(simtest.Chest)
		r.RunTo(1)
		r.WantForcedDrop(0.5, event.TargetInvalid)
		if _, holds := r.Held(claim.Holder{Player: a.ID, Hand: xrinput.Right}); holds || successor.Index != ball.Index {
			t.Errorf("holds: %v; the successor of %v is %v", holds, ball, successor)
		}
		if err := r.RemoveBody(ball); !errors.Is(err, physics.ErrNoBody) {
			t.Errorf("removing it again gives %v", err)
		}
	}
}

func TestWhatALeaverHeldDropsAndCanBeTaken(t *testing.T) {
	r := simtest.New(t)
	ball := r.Hovering(simtest.Chest)
	leaver := r.Join(simtest.Squeeze)
	r.RunTo(0.5)
	simtest.Must(t, r.RemovePlayer(leaver.ID))
	r.Actors = nil
	newcomer := r.Join(func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position.Y, right.Grip = 0.1, simtest.Closed(t, 2, 9)
	})
	r.RunTo(2.1)
	r.WantForcedDrop(0.5, event.Cancelled)
	if holders := r.Holders(nil, ball); len(holders) != 1 || holders[0].Player != newcomer.ID || newcomer.ID == leaver.ID {
		t.Errorf("held by %v; the leaver was %v", holders, leaver.ID)
	}
	if !errors.Is(r.RemovePlayer(leaver.ID), hands.ErrNoPlayer) || !errors.Is(r.Feed(leaver.ID, &xrinput.Frame{Time: 9}), hands.ErrNoPlayer) {
		t.Error("the leaver's id still works")
	}
}

func TestHostCanEndAHold(t *testing.T) {
	r := simtest.New(t)
	ball := r.Hovering(simtest.Chest)
	r.Join(sweep)
	r.RunTo(0.5)
	r.Drop(ball)
	r.RunTo(2)
	r.WantForcedDrop(0.5, event.Cancelled)
	simtest.Near(t, "the ball", r.State(ball).Centre, geom.V(simtest.Chest.X+1, 0.04, simtest.Chest.Z), 0.002)
}

func TestSupplyMayChangeBodiesButNothingElse(t *testing.T) {
	r := &simtest.Rig{T: t}
	settings := heft.DefaultSettings()
	var given []physics.BodyID
	settings.Supply = func(holder claim.Holder, hand geom.Pose) (physics.BodyID, bool) {
		_, addErr := r.AddPlayer(heft.PlayerDef{})
		_, saveErr := r.MarshalBinary()
		if r.Step(); addErr == nil || saveErr == nil || r.RemovePlayer(holder.Player) == nil || r.UnmarshalBinary(nil) == nil {
			t.Error("a call from inside a step was not refused")
		}
		if len(given) > 0 {
			simtest.Must(t, r.RemoveBody(given[0]))
		}
		given = append(given, r.Thing(simtest.Cube(0.1), hand.Position))
		return given[len(given)-1], true
	}
	var err error
	r.Sim, err = heft.New(settings)
	simtest.Must(t, err)
	r.Join(func(t float64, f *xrinput.Frame, right *xrinput.Controller) {
		f.Hands[xrinput.Left] = *right
		right.Grip, f.Hands[xrinput.Left].Grip = 1, simtest.Closed(t, 0.25, 9)
	})
	r.RunTo(0.5)
	r.WantForcedDrop(0.25, event.TargetInvalid)
	if started := r.Want(2, event.GripStarted); started[0].Body != given[0] || started[1].Body != given[1] || r.Steps() != 45 {
		t.Errorf("took %+v in %d steps, want %v", started, r.Steps(), given)
	}
}
