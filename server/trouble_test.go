package server_test

import (
	"context"
	"errors"
	"log/slog"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/client"
	"github.com/heftsim/heft/server/internal/link"
)

func (r *rig) dial(scheme, room string) *client.Conn {
	conn := must(client.Dial(r.t.Context(), r.url(scheme, room), client.Options{}))
	r.t.Cleanup(conn.Close)
	return conn
}

func ending(conn *client.Conn) (err error) {
	for err == nil {
		_, err = conn.Receive()
	}
	return err
}

func TestRoomsAndSeatsAreLimited(t *testing.T) {
	eachTransport(t, func(c trial) {
		t, scheme := c.T, c.scheme
		r := serve(t, server.Config{Limits: server.Limits{Rooms: 1, Players: 1, Watchers: 1, Linger: time.Millisecond}}, nil)
		ada, watcher := r.join(scheme, "a", client.Options{}), r.join(scheme, "a", client.Options{Watch: true})
		r.wantRefusal(scheme, "a", client.Options{}, link.Full)
		r.wantRefusal(scheme, "a", client.Options{Watch: true}, link.Full)
		r.wantRefusal(scheme, "b", client.Options{}, link.Full)
		r.awaitMetric(`heft_refusals_total{reason="full"} 3`)
		ada.playsOn()
		ada.Close()
		watcher.Close()
		r.awaitMetric("heft_rooms 0")
		r.join(scheme, "b", client.Options{})
	})
}

func TestBadPacketsDropOnlyTheirSender(t *testing.T) {
	eachTransport(t, func(c trial) {
		t, scheme := c.T, c.scheme
		r := serve(t, server.Config{Limits: server.Limits{MessageBytes: replica.MaxPacket}}, nil)
		ada := r.join(scheme, "a", client.Options{})
		for reason, packet := range map[link.Reason][]byte{link.Malformed: []byte("\xff nonsense"), link.TooLarge: make([]byte, replica.MaxPacket+1)} {
			conn := r.dial(scheme, "a")
			if err := conn.Send(packet); err != nil {
				t.Fatal(err)
			}
			wantReason(t, ending(conn), reason)
			ada.playsOn()
		}
		until(t, "the others to be gone", func() bool { return len(ada.Players(nil)) == 1 }, ada)
	})
}

func TestSilentClientsAreDropped(t *testing.T) {
	t.Parallel()
	r := serve(t, server.Config{Limits: server.Limits{Silence: 2 * time.Second}}, nil)
	var all sync.WaitGroup
	for _, scheme := range []string{"ws", "quic"} {
		conn := r.dial(scheme, "a")
		all.Go(func() { wantReason(t, ending(conn), link.Silent) })
	}
	watcher := r.text("a?as=watcher")
	all.Go(func() { watcher.await(`"t":3`, `"players":{}`) }) // who only answers pings, and stays
	r.text("a").awaitClose(link.Silent, "no message")
	all.Wait()
}

func TestAClientThatDoesNotReadIsDropped(t *testing.T) {
	t.Parallel()
	r := serve(t, server.Config{Limits: server.Limits{Silence: time.Second}}, nil)
	r.text("a?as=watcher")
	r.awaitMetric(`heft_departures_total{reason="slow"} 1`)
	r.awaitMetric(`heft_clients{transport="json"} 0`)
}

func TestRatesAreLimited(t *testing.T) {
	t.Parallel()
	r := serve(t, server.Config{Limits: server.Limits{MessageRate: 2, ByteRate: 1000}}, nil)
	chatty, wordy := r.text("a"), r.text("a")
	for range 200 {
		chatty.say("{}")
	}
	chatty.awaitClose(link.TooFast, "2 messages a second")
	for range 30 { // more than any lateness of the server's makes good
		wordy.say("{}" + strings.Repeat(" ", 3000))
	}
	r.awaitMetric(`heft_departures_total{reason="too_fast"} 2`)
}

// faulty is a game that fails when it is told to.
type faulty struct {
	replica.Game
	fault *atomic.Pointer[func() error]
}

func (f faulty) Step() error {
	if fail := f.fault.Swap(nil); fail != nil {
		return (*fail)()
	}
	return f.Game.Step()
}

// transcript is a log that may be read while it is written.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *transcript) Write(line []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *transcript) has(parts ...string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return hasAll(l.text.String(), parts...)
}

func TestAFaultEndsOnlyItsRoom(t *testing.T) {
	t.Parallel()
	var fault atomic.Pointer[func() error]
	var closed atomic.Int64
	var log transcript
	r := serve(t, server.Config{Log: slog.New(slog.NewTextHandler(&log, nil)), Open: func(name string) (server.Room, error) {
		room, err := openYard(name)
		switch name {
		case "cursed":
			room.Game, room.Close = faulty{room.Game, &fault}, func() error { closed.Add(1); return nil }
		case "unbuilt":
			panic("no such map")
		}
		return room, err
	}}, nil)
	bystander := r.join("ws", "fine", client.Options{})
	for logged, fail := range map[string]func() error{
		"faulty.Step":    func() error { panic("a bug") },
		"out of cheese":  func() error { return errors.New("out of cheese") },
		"did not return": func() error { runtime.Goexit(); return nil },
	} {
		victims := []*player{r.join("ws", "cursed", client.Options{}), r.join("quic", "cursed", client.Options{})}
		fault.Store(&fail)
		for _, victim := range victims {
			victim.awaitClose(link.RoomFailed)
		}
		if bystander.playsOn(); !log.has("room=cursed", logged) {
			t.Errorf("%q was not logged", logged)
		}
	}
	r.wantRefusal("ws", "unbuilt", client.Options{}, link.RoomFailed)
	r.awaitMetric("heft_room_failures_total 4")
	until(t, "each room's Close", func() bool { return closed.Load() == 3 }, bystander)
}

func TestAStuckRoomHoldsUpNoOther(t *testing.T) {
	t.Parallel()
	stuck, freed := make(chan struct{}), make(chan struct{})
	var fault atomic.Pointer[func() error]
	r := serve(t, server.Config{Open: func(name string) (server.Room, error) {
		room, err := openYard(name)
		if name == "stuck" {
			room.Game = faulty{room.Game, &fault}
		}
		return room, err
	}}, nil)
	defer close(freed)
	r.join("ws", "stuck", client.Options{})
	fault.Store(new(func() error { close(stuck); <-freed; return errors.New("freed") }))
	<-stuck
	r.join("ws", "fine", client.Options{}).playsOn()
}

func TestDrainingLetsRoomsPlayOn(t *testing.T) {
	eachTransport(t, func(c trial) {
		t, scheme := c.T, c.scheme
		r := serve(t, server.Config{}, nil)
		ada, texter := r.join(scheme, "a", client.Options{}), r.text("a")
		texter.await("welcome")
		status := func(path string) int { code, _ := r.admin(path); return code }
		if status("/readyz") != http.StatusOK {
			t.Error("not ready")
		}
		grace, expire := context.WithCancel(t.Context())
		defer expire()
		done := make(chan error, 1)
		go func() { done <- r.Shutdown(grace) }()
		texter.await(`"type":"draining"`)
		if status("/readyz") != http.StatusServiceUnavailable || status("/healthz") != http.StatusOK {
			t.Error("a draining server must be healthy, and not ready")
		}
		r.wantRefusal(scheme, "a", client.Options{}, link.Draining)
		ada.playsOn()
		expire()
		texter.awaitClose(link.Draining, "shutting down")
		ada.awaitClose(link.Draining)
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
}

func TestDrainingEndsWhenTheLastLeaves(t *testing.T) {
	t.Parallel()
	r := serve(t, server.Config{Limits: server.Limits{Linger: time.Hour}}, nil)
	r.join("ws", "a", client.Options{}).Close()
	grace, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	if err := r.Shutdown(grace); err != nil || grace.Err() != nil {
		t.Errorf("%v, %v", err, grace.Err())
	}
}

func TestMetricsHaveNoNames(t *testing.T) {
	t.Parallel()
	r := serve(t, server.Config{}, nil)
	r.join("quic", "secret-room", client.Options{Player: "secret-player"})
	r.awaitMetric(`heft_clients{transport="quic"} 1`)
	if _, text := r.admin("/metrics"); strings.Contains(text, "secret") || !hasAll(text, "heft_tick_seconds_bucket", "heft_ticks_late_total", "go_goroutines") {
		t.Error(text)
	}
}

func TestPathsAsPeopleTypeThem(t *testing.T) {
	eachTransport(t, func(c trial) {
		r := serve(c.T, server.Config{}, nil)
		if room := r.dial(c.scheme, "den/").Welcome().Room; room != "den" {
			c.Errorf("joined %q", room)
		}
		for _, path := range []string{"/den", "/rooms"} {
			if _, err := client.Dial(c.Context(), c.scheme+"://"+r.address+path, client.Options{}); err == nil || !strings.Contains(err.Error(), "/rooms/NAME") {
				c.Errorf("%s: %v", path, err)
			}
		}
	})
}
