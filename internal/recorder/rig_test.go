package recorder_test

import (
	"context"
	"crypto/tls"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/internal/cli"
	"github.com/heftsim/heft/internal/recorder"
	"github.com/heftsim/heft/scenarios"
)

// patience is how long a test waits for what must come. Only a failure takes it.
const patience = time.Minute

// transcript is a terminal.
type transcript struct {
	mu   sync.Mutex
	text strings.Builder
}

func (s *transcript) Write(p []byte) (int, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.Write(p)
}

func (s *transcript) String() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.text.String()
}

// rig is a recorder on loopback.
type rig struct {
	*testing.T
	url, output, scene string
	terminal           transcript
	client             *http.Client
	stop               func() []recorder.Take
}

func start(t *testing.T, scene string, wifi bool) *rig {
	t.Helper()
	r := &rig{T: t, output: filepath.Join(t.TempDir(), "log.jsonl"), scene: scene}
	server, err := recorder.New(recorder.Config{
		Output: r.output, Listen: "127.0.0.1:0", WiFi: wifi, Out: &r.terminal, Errs: &r.terminal,
		Load: func() (recorder.Scene, error) {
			scenario, err := scenarios.Load(scene)
			return recorder.Scene{Scenario: scenario}, err
		},
	})
	r.must(err)
	r.url = fmt.Sprint(map[bool]string{false: "http://", true: "https://"}[wifi], server.Addr())
	// As a person does, who proceeds past the browser's warning.
	r.client = &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}, DisableKeepAlives: true}}

	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan []recorder.Take)
	go func() {
		takes, err := server.Run(ctx)
		if err != nil {
			t.Error(err)
		}
		done <- takes
	}()
	r.stop = sync.OnceValue(func() []recorder.Take { cancel(); return <-done })
	t.Cleanup(func() {
		if r.stop(); t.Failed() {
			t.Log("the terminal:\n", r.terminal.String())
		}
	})
	return r
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

// await waits for the terminal to show something, and returns the pattern's last group.
func (r *rig) await(pattern string) string {
	r.Helper()
	wanted := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if match := wanted.FindStringSubmatch(r.terminal.String()); match != nil {
			return match[len(match)-1]
		}
	}
	r.Fatalf("the terminal never showed %q", pattern)
	return ""
}

func (r *rig) pairingCode() string { return r.await(`Pairing code: +(\d{3} \d{3})`) }

// replays checks that `heft replay` gives a take's live events and final state, and returns the events.
func (r *rig) replays(take recorder.Take, flags ...string) []scenarios.Event {
	r.Helper()
	var out, errs strings.Builder
	if code := cli.Main(r.Context(), append([]string{"replay", take.Log, "--scene", r.scene, "--json"}, flags...), &out, &errs); code != 0 {
		r.Fatalf("heft replay exits with %d: %s", code, errs.String())
	}
	var replayed, live scenarios.Result
	encoded, err := json.Marshal(take.Result)
	r.must(err)
	r.must(json.Unmarshal(encoded, &live))
	r.must(json.Unmarshal([]byte(out.String()), &replayed))
	if replayed.Hash != live.Hash || !reflect.DeepEqual(replayed.Events, live.Events) {
		r.Fatalf("the replay differs from the live run:\n%s\n%s", out.String(), encoded)
	}
	return replayed.Events
}

// line is a frame of a log, as it stands in the file.
type line struct {
	T                 float64
	Event             string
	Head, Left, Right *struct {
		Position, Velocity []float64
		Inferred           bool
		Aim                *struct{}
		Grip, Trigger      float64
	}
}

func (r *rig) linesOf(path string) (header string, lines []line) {
	r.Helper()
	text, err := os.ReadFile(path)
	r.must(err)
	header, rest, _ := strings.Cut(string(text), "\n")
	for encoded := range strings.Lines(rest) {
		lines = append(lines, line{})
		r.must(json.Unmarshal([]byte(encoded), &lines[len(lines)-1]))
	}
	return header, lines
}

func only(events []scenarios.Event, kind event.Type) (found []scenarios.Event) {
	for _, e := range events {
		if e.Type == kind {
			found = append(found, e)
		}
	}
	return found
}

func endings(events []scenarios.Event) string {
	var reasons []string
	for _, e := range only(events, event.GripEnded) {
		reasons = append(reasons, string(e.Reason))
	}
	return strings.Join(reasons, " ")
}

type object = map[string]any

// page stands in for the browser.
type page struct {
	*rig
	socket *websocket.Conn
	answer message // to its hello
}

type message struct {
	FrameRate       float64
	Type, Text, Key string
	Saved           int
	Board           *struct{ Title, Warning string }
	Scene           *struct {
		T      float64
		Looks  []struct{ ID int }
		Bodies []struct {
			Hand int
			Pose [7]float64
			Lead float64
		}
	}
}

func (r *rig) connect(name string, more object) *page {
	r.Helper()
	options := &websocket.DialOptions{HTTPClient: r.client, HTTPHeader: http.Header{"Origin": {r.url}}}
	socket, _, err := websocket.Dial(r.Context(), r.url+"/live", options) //nolint:bodyclose // the socket owns it
	r.must(err)
	socket.SetReadLimit(-1)
	r.Cleanup(func() { _ = socket.CloseNow() })
	hello := object{"version": 1, "page": name, "device": "Quest 3"}
	for key, value := range more {
		hello[key] = value
	}
	p := &page{rig: r, socket: socket}
	p.send(hello)
	p.answer = p.readUntil(func(message) bool { return true })
	return p
}

func (p *page) send(messages ...object) {
	p.Helper()
	for _, m := range messages {
		p.must(wsjson.Write(p.Context(), p.socket, m))
	}
}

func (p *page) readUntil(wanted func(message) bool) message {
	p.Helper()
	ctx, cancel := context.WithTimeout(p.Context(), patience)
	defer cancel()
	for {
		var m message
		if p.must(wsjson.Read(ctx, p.socket, &m)); wanted(m) {
			return m
		}
	}
}

// save sends frames, and waits until the last is confirmed.
func (p *page) save(frames ...object) {
	p.Helper()
	p.send(frames...)
	p.readUntil(func(m message) bool { return m.Saved == frames[len(frames)-1]["n"] })
}

func (p *page) hangUp() { _ = p.socket.CloseNow() }

func (p *page) farewell() string {
	p.Helper()
	defer p.hangUp()
	return p.readUntil(func(m message) bool { return m.Type == "bye" }).Text
}

func at(x, y, z float64) object {
	return object{"position": []float64{x, y, z}, "rotation": []float64{0, 0, 0, 1}}
}

// swing returns frames at 100 Hz from 7 s. In every two seconds the right hand closes at 0.1 s,
// moves at (0, 3, −6) m/s from 0.3 s, and opens at 0.5 s.
func swing(from, to int) (frames []object) {
	for n := from; n <= to; n++ {
		phase := (n - 1) % 200
		moved := float64(min(max(phase-30, 0), 25)) / 100
		right := at(0.2, 1+3*moved, 0.5-6*moved)
		if phase >= 10 && phase < 50 {
			right["grip"] = 1
		}
		frames = append(frames, object{"n": n, "rate": 100, "t": float64(699+n) / 100, "head": at(0, 1.6, 0), "right": right})
	}
	return frames
}
