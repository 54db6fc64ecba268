package main

import (
	"net/http/httptest"
	"testing"
	"time"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/client"
	"github.com/heftsim/heft/xrinput"
)

func TestAThrownBallComesBack(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	rooms, err := server.New(server.Config{Open: open})
	check(err)
	web := httptest.NewServer(routes(rooms))
	t.Cleanup(func() {
		check(rooms.Shutdown(t.Context()))
		web.Close()
	})
	session, err := client.Join(t.Context(), web.URL+"/play/rooms/range", client.Options{})
	check(err)
	defer session.Close()

	post, start := geom.V(0, 1.05, -0.5), session.Now()
	for i := range 20 {
		frame := xrinput.Frame{Time: start + float64(i)/90, Head: xrinput.TrackedAt(geom.At(geom.V(0, 1.6, 0)))}
		hand := post.Add(geom.V(0, 1, -3).Scale(float64(i) / 90))
		frame.Hands[xrinput.Right] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(hand)), Grip: float64(1 - i/19)}
		check(session.Feed(&frame))
	}
	for landed := false; session.Now() < 60; time.Sleep(10 * time.Millisecond) {
		check(session.Update())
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
