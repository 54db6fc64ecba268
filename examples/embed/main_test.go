package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/client"
	"github.com/heftsim/heft/xrinput"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// serve starts the game on loopback. Stopping it finishes the recordings in the folder.
func serve(t *testing.T, folder string) (address string, stop func()) {
	t.Helper()
	rooms, err := server.New(server.Config{Open: opener(folder)})
	check(t, err)
	web := httptest.NewServer(routes(rooms))
	stop = sync.OnceFunc(func() {
		now, cancel := context.WithCancel(t.Context())
		cancel()
		check(t, rooms.Shutdown(now))
		web.Close()
	})
	t.Cleanup(stop)
	return web.URL + "/play/rooms/range", stop
}

func join(t *testing.T, address string) *client.Session {
	t.Helper()
	session, err := client.Join(t.Context(), address, client.Options{Player: "ada"})
	check(t, err)
	t.Cleanup(session.Close)
	return session
}

func TestAThrownBallComesBack(t *testing.T) {
	address, _ := serve(t, "")
	session := join(t, address)

	post, start := geom.V(0, 1.05, -0.5), session.Now()
	for i := range 20 {
		frame := xrinput.Frame{Time: start + float64(i)/90, Head: xrinput.TrackedAt(geom.At(geom.V(0, 1.6, 0)))}
		hand := post.Add(geom.V(0, 1, -3).Scale(float64(i) / 90))
		frame.Hands[xrinput.Right] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(hand)), Grip: float64(1 - i/19)}
		check(t, session.Feed(&frame))
	}
	for landed := false; session.Now() < 60; time.Sleep(10 * time.Millisecond) {
		check(t, session.Update())
		for _, e := range session.Events() {
			landed = landed || e.Type == event.ObjectLanded
		}
		for _, body := range session.Bodies(nil) {
			if landed && body.Name == "ball" && body.Pose.Position.Dist(post) < 0.01 {
				return
			}
		}
	}
	t.Error("no ball landed and came back")
}

var palm = geom.V(1, 1.2, -0.4)

func calling(time float64) *xrinput.Frame {
	frame := &xrinput.Frame{Time: time, Head: xrinput.TrackedAt(geom.At(geom.V(1, 1.6, 0)))}
	frame.Hands[xrinput.Right] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(palm)), Trigger: 1}
	return frame
}

func TestBothKindsOfClientSeeTheGloveAndItsRecordingPlaysBack(t *testing.T) {
	folder := t.TempDir()
	address, stop := serve(t, folder)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	watcher, _, err := websocket.Dial(ctx, address+"?as=watcher", nil) //nolint:bodyclose // the connection has it
	check(t, err)
	defer watcher.CloseNow() //nolint:errcheck // the server may have closed it
	watched := make(chan error, 1)
	go func() { watched <- watchTheNut(ctx, watcher) }()

	session := join(t, address)
	for heard, arrived := false, false; !heard || !arrived || len(watched) == 0; time.Sleep(10 * time.Millisecond) {
		check(t, errors.Join(ctx.Err(), session.Feed(calling(session.Now())), session.Update()))
		for _, e := range session.Events() {
			heard = heard || e.Type == summoned && e.Player == session.Player() && session.BodyName(e.Body) == "nut"
		}
		for _, body := range session.Bodies(nil) {
			arrived = arrived || body.Name == "nut" && body.Pose.Position.Dist(palm) < 0.01
		}
	}
	check(t, <-watched)
	stop()

	paths, err := filepath.Glob(filepath.Join(folder, "range-*.room"))
	if err != nil || len(paths) != 1 {
		t.Fatalf("the recordings are %q: %v", paths, err)
	}
	check(t, playBack(paths[0]))
}

// watchTheNut reads the JSON mode until the nut has been summoned from where it lay, and has reached the palm.
func watchTheNut(ctx context.Context, conn *websocket.Conn) error {
	for heard := false; ; {
		var message struct {
			Events []scenarios.Event
			Bodies map[string]scenarios.Body
		}
		if err := wsjson.Read(ctx, conn, &message); err != nil {
			return err
		}
		for _, e := range message.Events {
			heard = heard || e.Type == summoned && e.Player == "ada" && e.Body == "nut" && e.Position != nil && e.Position[2] < -1.9
		}
		if heard && geom.Vec3FromArray(message.Bodies["nut"].Position).Dist(palm) < 0.01 {
			return nil
		}
	}
}

// playBack fails unless a fresh game does all that the room did, to the same last hash.
func playBack(path string) error {
	data, errRead := os.ReadFile(path)
	playback, errOpen := journal.Open(bytes.NewReader(data))
	g, errGame := newGame()
	if err := cmp.Or(errRead, errOpen, errGame); err != nil {
		return err
	}
	if err := playback.Finish(g); err != nil {
		return err
	}
	if playback.Ending() != journal.Closed {
		return errors.New("the recording has no last hash")
	}
	return nil
}
