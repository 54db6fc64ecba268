package session

import (
	"bytes"
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/view"
	"github.com/heftsim/heft/internal/view/viewtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// thrower is a player who takes the ball of viewtest.Room at once, and throws it at 2 s with (0, 2, −4) m/s.
func thrower(t float64) *xrinput.Frame {
	frame := &xrinput.Frame{Time: t, Head: xrinput.TrackedAt(geom.At(geom.V(0, 1.6, 0)))}
	hand := &frame.Hands[xrinput.Right]
	hand.Device = xrinput.TrackedAt(geom.At(geom.V(0.2, 0.94, -0.4).AddScaled(geom.V(0, 2, -4), geom.Clamp(t-1.8, 0, 0.25))))
	if t < 2 {
		hand.Grip = 1
	}
	return frame
}

// line is a spectator's end of two channels.
type line struct {
	down, up chan []byte
	closed   chan struct{}
}

func (l line) Close() { close(l.closed) }

func (l line) Send(packet []byte) error {
	select {
	case l.up <- slices.Clone(packet):
	default: // as a network may
	}
	return nil
}

func (l line) Receive() ([]byte, error) {
	select {
	case packet, open := <-l.down:
		if open {
			return packet, nil
		}
	case <-l.closed:
	}
	return nil, errors.New("the room has closed")
}

// serve runs a room with the thrower for some seconds. The spectator joins after the first of them.
func serve(t *testing.T, game replica.Game, seconds int, l line) {
	t.Helper()
	defer close(l.down)
	authority := viewtest.Must(replica.NewAuthority(game, replica.Config{}))(t)
	player := viewtest.Must(authority.Join("ada", false))(t)
	player.Plain()
	var watcher *replica.Peer
	for step := range 90 * seconds {
		if err := errors.Join(player.Feed(thrower(game.Sim().Time())), authority.Step()); err != nil {
			t.Error(err)
		}
		if step < 90 {
			continue
		} else if watcher == nil {
			watcher = authority.Watch()
		}
		for packet := range watcher.Packets() {
			l.down <- slices.Clone(packet)
		}
		for time.Sleep(time.Second / 90); len(l.up) > 0; {
			_ = watcher.Receive(<-l.up) // a dropped watcher fails the test by what it sees
		}
	}
}

func roomGame(t *testing.T) replica.Game {
	t.Helper()
	scene := viewtest.Must(scenarios.Parse(strings.NewReader(viewtest.Room), "room.yaml"))(t)
	return viewtest.Must(scene.Room(scenarios.Options{}))(t)
}

func TestALiveRoomIsWatchedAndCanBeScrubbed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		game, l := roomGame(t), line{make(chan []byte, 1000), make(chan []byte, 100), make(chan struct{})}
		go serve(t, game, 6, l)
		s := viewtest.Must(Open(t.Context(), view.Request{Watch: func(context.Context) (*view.Room, error) {
			return &view.Room{Name: "lobby", Line: l}, nil
		}}))(t)
		defer s.Close()
		s.SetArea(image.Rect(0, 0, 1000, 700), 1)
		pass := func(frames int, each time.Duration) {
			for range frames {
				time.Sleep(each)
				s.Touch()
				s.Update(time.Now())
				s.Draw()
			}
		}
		holders := func() string { return strings.Join(s.Cursor.Holders(s.Cursor.Body("ball").ID), " ") }

		if pass(5, 20*time.Millisecond); holders() != "ada/right" || len(s.Tape.Track("ada", xrinput.Right).Holds) != 1 {
			t.Errorf("a hold from before the watching shows as %q", holders())
		}
		if pass(5, 600*time.Millisecond); s.Tape.Duration()-s.Time > 0.02 || s.Tape.Duration() < 3.3 || holders() != "" {
			t.Errorf("after slow frames, the playhead is at %v s of %v s", s.Time, s.Tape.Duration())
		}
		if len(s.Tape.Throws) != 1 || !s.Tape.Throws[0].Landed || math.Abs(s.Tape.Throws[0].Speed/math.Sqrt(20)-1) > 0.01 {
			t.Fatalf("the throws are %+v", s.Tape.Throws)
		}
		throw := s.Tape.Throws[0]
		s.Visit(throw.Start()+0.3, "")
		flown := s.Time - throw.Start()
		want := throw.Path[0].Position.AddScaled(geom.V(0, 2-9.81/2*flown, -4), flown)
		if pass(1, time.Millisecond); s.Cursor.Body("ball").Pose.Position.Dist(want) > 0.02 {
			t.Errorf("scrubbed back, the ball is at %v, not %v", s.Cursor.Body("ball").Pose.Position, want)
		}
		if s.Key("h"); s.IsLoading() || s.Notice == "" {
			t.Error("the user can play in it")
		}
		pass(30, 100*time.Millisecond)
		s.Visit(0.1, "")
		if pass(1, time.Millisecond); s.Problem != "lobby: the room has closed" || !s.Tape.Finished || holders() != "ada/right" {
			t.Errorf("at the end the problem is %q, and the holder %q", s.Problem, holders())
		}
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
				viewtest.Must(recorder.Apply(&replica.Input{Kind: replica.Frame, Player: id, Frame: *thrower(sim.Time())}))(t)
			} else if step == 90 {
				viewtest.Must(recorder.Apply(&replica.Input{Kind: replica.Leave, Player: id}))(t)
			}
			viewtest.Must(0, recorder.Step())(t)
			hashes[sim.Steps()] = sim.Hash()
		}
	}
	viewtest.Must(0, recorder.Close())(t)

	r := open(t, file.String())
	if r.wantStep(45); !r.Tape.Checks[0].Passed || len(r.Tape.Tracks) != 2 || len(r.Tape.Tracks[1].Between(200, 209)) != 10 {
		t.Errorf("got %+v and %d tracks", r.Tape.Checks, len(r.Tape.Tracks))
	}
	for _, step := range []uint64{315, 46, 200, 150, 100} {
		r.Visit(float64(step)/90, "")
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
