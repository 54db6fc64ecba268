package server_test

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/server"
	"github.com/heftsim/heft/server/client"
	"github.com/heftsim/heft/server/internal/link"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// patience bounds every wait. Only a failing test takes that long.
const patience = time.Minute

const yard = `heft: 1
bodies:
  - {name: table, motion: static, shape: {box: [1, 0.9, 0.6]}, position: [0, 0.45, -0.6]}
  - {name: cube, shape: {box: [0.1, 0.1, 0.1]}, mass: 0.3, position: [0.2, 0.95, -0.4], grab: {}}
  - {name: cup, shape: {box: [0.1, 0.1, 0.1]}, mass: 0.3, position: [-0.2, 0.95, -0.4], carry: {}}
  - {name: far, shape: {box: [0.1, 0.1, 0.1]}, position: [20, 0.05, 0], grab: {}, carry: {}}
  - {name: bell, motion: static, shape: {sphere: 0.05}, position: [0, 1, -0.7], kind: chime, actions: [{verb: ring}]}
players:
  - {name: ada, class: scout, position: [0, 0, 0], script: [{t: 0, do: move, position: [0, 0, 0]}]}
`

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func openYard(string) (server.Room, error) {
	game, err := must(scenarios.Parse(strings.NewReader(yard), "yard")).Room(scenarios.Options{})
	return server.Room{Game: game, Scene: "yard", Classify: game.Classify}, err
}

// rig is a server on a loopback port.
type rig struct {
	*server.Server
	t       *testing.T
	address string
}

func serve(t *testing.T, config server.Config, certificates *tls.Config) *rig {
	t.Helper()
	if config.Open == nil {
		config.Open = openYard
	}
	s := must(server.New(config))
	t.Cleanup(func() {
		if err := s.Shutdown(t.Context()); err != nil {
			t.Error(err)
		}
	})
	return &rig{s, t, must(s.Listen("127.0.0.1:0", certificates)).String()}
}

// eachTransport runs a test for both, each with a server of its own.
func eachTransport(t *testing.T, test func(c trial)) {
	t.Helper()
	t.Parallel()
	for _, scheme := range []string{"ws", "quic"} {
		t.Run(scheme, func(t *testing.T) {
			t.Parallel()
			test(trial{t, scheme})
		})
	}
}

type trial struct {
	*testing.T
	scheme string
}

func (r *rig) url(scheme, room string) string { return scheme + "://" + r.address + "/rooms/" + room }

// admin asks for a private route as this machine would.
func (r *rig) admin(path string) (status int, body string) {
	return answer(r.Admin(), request("127.0.0.1:1", "http://localhost"+path))
}

// request makes one that claims to come from an address. It never goes on a network.
func request(from, url string, headers ...string) *http.Request {
	r := httptest.NewRequest(http.MethodGet, url, nil)
	r.RemoteAddr = from
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	return r
}

func answer(h http.Handler, r *http.Request) (status int, body string) {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w.Code, w.Body.String()
}

// awaitMetric waits for a line of the metrics.
func (r *rig) awaitMetric(line string) {
	r.t.Helper()
	until(r.t, line, func() bool {
		_, text := r.admin("/metrics")
		return strings.Contains(text, "\n"+line+"\n")
	})
}

// until keeps some players going until a condition holds.
func until(t *testing.T, what string, holds func() bool, players ...*player) {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		for _, p := range players {
			if err := p.update(); err != nil {
				t.Fatalf("waiting for %s, %s: %v", what, p.Welcome().Player, err)
			}
		}
		if holds() {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// player is a Go client that remembers its events.
type player struct {
	*client.Session
	t      *testing.T
	events []event.Event
	move   func() // feeds its frames, if it has any
}

func (r *rig) join(scheme, room string, options client.Options) *player {
	r.t.Helper()
	session, err := client.Join(r.t.Context(), r.url(scheme, room), options)
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(session.Close)
	p := &player{Session: session, t: r.t}
	until(r.t, "the scene", p.Ready, p)
	return p
}

func (p *player) update() error {
	if p.move != nil {
		p.move()
	}
	err := p.Update()
	p.events = append(p.events, p.Events()...)
	return err
}

func (p *player) body(name string) replica.Body {
	for _, b := range p.Bodies(nil) {
		if b.Name == name {
			return b
		}
	}
	p.t.Fatalf("%s sees no %s", p.Welcome().Player, name)
	return replica.Body{}
}

func (p *player) holder(body string) string {
	if holders := p.body(body).Holders; len(holders) > 0 {
		return p.PlayerName(holders[0].Player)
	}
	return ""
}

// answer waits for that to a request.
func (p *player) answer(id uint32, others ...*player) (reason event.Reason) {
	p.t.Helper()
	until(p.t, "an answer", func() bool {
		for _, e := range p.events {
			if e.Type == event.RequestAnswered && e.Player == p.Player() && e.Request == id {
				reason = e.Reason
				return true
			}
		}
		return false
	}, append(others, p)...)
	return reason
}

// playsOn fails unless time passes in the player's room.
func (p *player) playsOn() {
	p.t.Helper()
	from := p.Time()
	until(p.t, "the room to go on", func() bool { return p.Time() > from+0.3 }, p)
}

func (p *player) awaitClose(reason link.Reason) {
	p.t.Helper()
	var err error
	until(p.t, "the end", func() bool { err = p.update(); return err != nil })
	wantReason(p.t, err, reason)
}

func wantReason(t *testing.T, err error, reason link.Reason) {
	t.Helper()
	if closed, ok := errors.AsType[*client.ClosedError](err); !ok || closed.Reason != string(reason) {
		t.Errorf("got %v, want %s", err, reason)
	}
}

func (r *rig) wantRefusal(scheme, room string, options client.Options, reason link.Reason) {
	r.t.Helper()
	conn, err := client.Dial(r.t.Context(), r.url(scheme, room), options)
	if err == nil {
		conn.Close()
	}
	wantReason(r.t, err, reason)
}

// texter is a client of the JSON mode.
type texter struct {
	*websocket.Conn
	t   *testing.T
	ctx context.Context
}

func (r *rig) text(room string, protocols ...string) *texter {
	r.t.Helper()
	ctx, cancel := context.WithTimeout(r.t.Context(), patience)
	r.t.Cleanup(cancel)
	conn, _, err := websocket.Dial(ctx, r.url("ws", room), &websocket.DialOptions{Subprotocols: protocols}) //nolint:bodyclose // the library does
	if err != nil {
		r.t.Fatal(err)
	}
	r.t.Cleanup(func() { _ = conn.CloseNow() })
	return &texter{conn, r.t, ctx}
}

// say ignores a failure: the next read has the reason.
func (c *texter) say(messages ...string) {
	for _, message := range messages {
		_ = c.Write(c.ctx, websocket.MessageText, []byte(message))
	}
}

// await returns the first message that has all the parts.
func (c *texter) await(parts ...string) (message string) {
	c.t.Helper()
	for !hasAll(message, parts...) {
		_, text, err := c.Read(c.ctx)
		if err != nil || !json.Valid(text) {
			c.t.Fatalf("waiting for %q: %v %s", parts, err, text)
		}
		message = string(text)
	}
	return message
}

func (c *texter) awaitClose(reason link.Reason, detail string) {
	c.t.Helper()
	for {
		_, r, err := c.Reader(c.ctx)
		if err == nil {
			_, _ = io.Copy(io.Discard, r)
			continue
		}
		frame, _ := errors.AsType[websocket.CloseError](err)
		if int(frame.Code) != link.Codes[reason] || !hasAll(frame.Reason, string(reason), detail) {
			c.t.Errorf("got %v, want %s with %q", err, reason, detail)
		}
		return
	}
}

func hasAll(text string, parts ...string) bool {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			return false
		}
	}
	return true
}

// shutDownNow gives the rooms no time to play on.
func (r *rig) shutDownNow() {
	r.t.Helper()
	ctx, cancel := context.WithCancel(r.t.Context())
	cancel()
	if err := r.Shutdown(ctx); err != nil {
		r.t.Error(err)
	}
}
