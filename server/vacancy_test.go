package server_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/client"
	"github.com/heftsim/heft/server/internal/link"
)

func TestTheRoomThatHasBeenEmptyLongestGivesWay(t *testing.T) {
	t.Parallel()
	closed := make(chan string, 16)
	r := serve(t, server.Config{Limits: server.Limits{Rooms: 3, Linger: time.Hour}, Open: func(name string) (server.Room, error) {
		room, err := openYard(name)
		room.Close = func() error {
			closed <- name
			return nil
		}
		return room, err
	}}, nil)
	host := r.join("quic", "busy", client.Options{})
	visit := func(room string) {
		r.join("ws", room, client.Options{}).Close()
		r.awaitMetric(`heft_clients{transport="websocket"} 0`)
		host.playsOn()
	}
	visit("0")
	visit("1")
	for i := range 3 {
		visit(fmt.Sprint(i + 2))
		if got := <-closed; got != fmt.Sprint(i) {
			t.Fatalf("room %s gave way, and not room %d", got, i)
		}
	}
	r.awaitMetric("heft_rooms 3")

	r.join("ws", "3", client.Options{Watch: true})
	r.join("ws", "4", client.Options{})
	r.wantRefusal("ws", "5", client.Options{}, link.Full)
	if len(closed) > 0 {
		t.Errorf("room %s was closed with a client in it", <-closed)
	}
}
