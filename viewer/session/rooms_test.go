package session

import (
	"bytes"
	"context"
	"image"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/viewer"
	"github.com/heftsim/heft/viewer/viewtest"
	"github.com/heftsim/heft/xrinput"
)

func TestALiveRoomIsWatchedAndCanBeScrubbed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := viewtest.Must(Open(t.Context(), viewer.Request{Watch: func(context.Context) (*viewer.Room, error) {
			return viewtest.Live(t, 6), nil
		}}))(t)
		defer s.Close()
		s.SetArea(image.Rect(0, 0, 1000, 700), 1)
		pass := func(frames int, each time.Duration) {
			for range frames {
				time.Sleep(each)
				s.Invalidate()
				s.Update(time.Now())
				s.Draw()
			}
		}
		holders := func() string { return strings.Join(s.Cursor.Holders(s.Cursor.Body("ball").ID), " ") }

		if pass(5, 20*time.Millisecond); holders() != "ada/right" || len(s.Run.Track("ada", xrinput.Right).Holds) != 1 {
			t.Errorf("a hold from before the watching shows as %q", holders())
		}
		if pass(5, 600*time.Millisecond); s.Run.Duration()-s.Time > 0.02 || s.Run.Duration() < 3.3 || holders() != "" {
			t.Errorf("after slow frames, the playhead is at %v s of %v s", s.Time, s.Run.Duration())
		}
		if len(s.Run.Throws) != 1 || !s.Run.Throws[0].Landed || math.Abs(s.Run.Throws[0].Speed/math.Sqrt(20)-1) > 0.01 {
			t.Fatalf("the throws are %+v", s.Run.Throws)
		}
		throw := s.Run.Throws[0]
		s.PauseAt(throw.Start()+0.3, "")
		flown := s.Time - throw.Start()
		want := throw.Path[0].Position.AddScaled(geom.V(0, 2-9.81/2*flown, -4), flown)
		if pass(1, time.Millisecond); s.Cursor.Body("ball").Pose.Position.Dist(want) > 0.02 {
			t.Errorf("scrubbed back, the ball is at %v, not %v", s.Cursor.Body("ball").Pose.Position, want)
		}
		if s.Key("h"); s.IsLoading() || s.Notice == "" {
			t.Error("the user can play in it")
		}
		pass(30, 100*time.Millisecond)
		s.PauseAt(0.1, "")
		if pass(1, time.Millisecond); s.Problem != "lobby: the connection has ended: the room has closed" || !s.Run.Finished || holders() != "ada/right" {
			t.Errorf("at the end the problem is %q, and the holder %q", s.Problem, holders())
		}
		s.Key("r")
		if pass(50, 20*time.Millisecond); s.Problem != "" || !s.Playing || !s.Run.IsBusy() || s.Run.Duration()-s.Time > 0.02 {
			t.Errorf("joined again, the playhead is at %v s of %v s: %s", s.Time, s.Run.Duration(), s.Problem)
		}
		time.Sleep(time.Minute) // for that server to end
	})
}

func TestARecordingThatStartsLateAndHasARejoinCanBeScrubbed(t *testing.T) {
	sim := viewtest.Must(heft.New(heft.DefaultSettings()))(t)
	ball := heft.NewBodyDef(physics.Sphere{Radius: 0.04})
	ball.Name, ball.Position, ball.Motion, ball.Grabbable = "ball", geom.V(0.2, 0.94, -0.4), physics.Kinematic, true
	viewtest.Must(sim.AddBody(ball))(t)
	for range 45 {
		sim.Step()
	}
	var file bytes.Buffer
	recorder := viewtest.Must(journal.Record(&file, replica.NewGame(sim), journal.Label{}))(t)
	hashes := map[uint64]uint64{}
	for range 2 { // 1 s in the room, and 0.5 s out of it
		id := viewtest.Must(recorder.Apply(&replica.Input{Kind: replica.Join, Name: "ada"}))(t)
		for step := range 135 {
			if step < 90 {
				viewtest.Must(recorder.Apply(&replica.Input{Kind: replica.Frame, Player: id, Frame: *viewtest.Thrower(sim.Time())}))(t)
			} else if step == 90 {
				viewtest.Must(recorder.Apply(&replica.Input{Kind: replica.Leave, Player: id}))(t)
			}
			viewtest.Must(0, recorder.Step())(t)
			hashes[sim.Steps()] = sim.Hash()
		}
	}
	viewtest.Must(0, recorder.Close())(t)

	r := open(t, file.String())
	if r.wantStep(45); !r.Run.Checks[0].Passed || len(r.Run.Tracks) != 2 || len(r.Run.Tracks[1].Between(200, 209)) != 10 {
		t.Errorf("got %+v and %d tracks", r.Run.Checks, len(r.Run.Tracks))
	}
	if costs := r.Run.Costs(0, 315); len(costs) != 270 {
		t.Errorf("the run keeps the costs of %d steps, and the recording has 270", len(costs))
	}
	for _, step := range []uint64{315, 46, 200, 150, 100} {
		r.PauseAt(float64(step)/90, "")
		r.Sync()
		if r.Draw(); r.Cursor.Hash() != hashes[step] || (r.Cursor.Player("ada") == nil) != (step == 315 || step == 150) {
			t.Errorf("step %d differs", step)
		}
	}
	if hand := r.Cursor.Player("ada").Hands[xrinput.Right]; hand.Held != r.Cursor.Body("ball").ID || hand.Pose.Position != ball.Position {
		t.Errorf("the hand is %+v", hand)
	}
	r.keys("home", "v")
	r.wantStep(45)
}
