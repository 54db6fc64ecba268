package hands_test

import (
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

func TestHostCanVetoAndAnOldRequestCannotUndoANewOne(t *testing.T) {
	var forbidden physics.BodyID
	r := simtest.NewWith(t, func(s *heft.Settings) {
		s.Veto = func(_ claim.Holder, body physics.BodyID) bool { return body == forbidden }
	})
	forbidden = r.Hovering(simtest.Chest)
	ball := r.Hovering(simtest.Chest.AddScaled(simtest.Up, 0.1))
	a := r.JoinAs(heft.PlayerDef{Settings: hands.Settings{Grips: hands.NoGrips}}, simtest.Squeeze)
	right := claim.Holder{Player: a.ID, Hand: xrinput.Right}
	for _, q := range []hands.Request{{ID: 1, Body: forbidden}, {ID: 3, Body: ball}, {ID: 2, Verb: hands.LetGo}} {
		q.Holder = right
		simtest.Must(t, r.Request(q))
	}
	r.Advance()
	for i, e := range r.Want(3, event.RequestAnswered) {
		if want := []event.Reason{event.Unavailable, "", event.Superseded}[i]; e.Reason != want {
			t.Errorf("request %d was answered %q, want %q", e.Request, e.Reason, want)
		}
	}
	if held, _ := r.Held(right); held != ball {
		t.Errorf("the hand holds %v", held)
	}
}

func TestFocusChangesAtItsRate(t *testing.T) {
	r := simtest.New(t)
	r.Hovering(simtest.Chest)
	r.JoinAs(heft.PlayerDef{Settings: hands.Settings{FocusRate: 2}}, func(t float64, _ *xrinput.Frame, right *xrinput.Controller) {
		right.Pose.Position.X += 1 - simtest.Closed(t, 0.3, 0.7)
	})
	r.RunTo(1.2)
	simtest.About(t, "its start", r.One(event.FocusStarted).Time, 0.5, 1e-9)
	simtest.About(t, "its end", r.One(event.FocusEnded).Time, 1, 1e-9)
}
