package scenarios_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/internal/lab/arm"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios"
	"github.com/heftsim/heft/xrinput"
)

// host gives a game its inputs, as an authority would.
type host struct {
	t *testing.T
	replica.Game
}

func (h host) apply(in replica.Input) claim.PlayerID {
	h.t.Helper()
	return check(h.Apply(&in))(h.t)
}

func (h host) join(name string, desktop bool) claim.PlayerID {
	h.t.Helper()
	return h.apply(replica.Input{Kind: replica.Join, Name: name, Desktop: desktop})
}

func (h host) step() {
	h.t.Helper()
	if err := h.Step(); err != nil {
		h.t.Fatal(err)
	}
}

// playSample feeds the synthetic sample for some seconds, and returns the throws' velocities.
func (h host) playSample(id claim.PlayerID, seconds float64) (thrown [][3]float64) {
	h.t.Helper()
	log := check(arm.OpenSample(xrinput.Options{}))(h.t)
	for fed := -1.0; h.Sim().Time() < seconds; {
		for fed <= h.Sim().Time()+1.0/90 {
			frame := check(log.Next())(h.t)
			h.apply(replica.Input{Kind: replica.Frame, Player: id, Frame: frame})
			fed = frame.Time
		}
		h.step()
		for _, e := range h.Sim().Events() {
			if e.Type == event.ObjectThrown {
				thrown = append(thrown, e.Velocity.Array())
			}
		}
	}
	return thrown
}

func throwsOf(result *scenarios.Result) (thrown [][3]float64) {
	for _, e := range eventsOf(result, event.ObjectThrown) {
		thrown = append(thrown, *e.Velocity)
	}
	return thrown
}

func TestARoomThrowsAsAReplayDoes(t *testing.T) {
	scene := parse(t, "duration: 5\nthrow: {gain: 1.5}\nsupply: {shape: {sphere: 0.04}}")
	want := throwsOf(run(t, scene.WithLogs(scenarios.Log{Player: "a", Open: arm.OpenSample})))
	h := host{t, check(scene.Room(scenarios.Options{}))(t)}
	if got := h.playSample(h.join("a", false), 9); len(got) != 3 || !reflect.DeepEqual(got[:2], want) {
		t.Errorf("the throws are %v, want %v and one past the duration", got, want)
	}
}

func TestJoinersTakeTheSeatsOfTheScenesPlayers(t *testing.T) {
	h := host{t, check(parse(t, `players:
  - {name: a, position: [1, 0, 0], tags: key}
  - {name: b, position: [2, 0, 0]}
`).Room(scenarios.Options{}))(t)}
	if len(h.Sim().Players(nil)) > 0 {
		t.Error("the scene's own players are in the room")
	}
	for _, want := range []struct {
		name   string
		x      float64
		hasKey bool
	}{{"x", 1, false}, {"y", 2, false}, {"z", 1, false}, {"a", 1, true}} {
		id := h.join(want.name, true)
		status, _ := h.Sim().Interaction().Status(id)
		if tags := h.Sim().Interaction().PlayerTags(nil, id); status.Feet.X != want.x || strings.Contains(fmt.Sprint(tags), "key") != want.hasKey {
			t.Errorf("%s stands at %v, with %q", want.name, status.Feet, tags)
		}
	}
	id := h.join("b", false)
	if _, err := h.Apply(&replica.Input{Kind: replica.Join, Name: "b"}); err == nil {
		t.Error("two players have one name")
	}
	h.apply(replica.Input{Kind: replica.Leave, Player: id})
	h.join("b", false)
}

const workshop = `supply: {shape: {sphere: 0.04}, keep: 4}
bodies:
  - {name: dispenser, motion: static, shape: {sphere: 0.2}, position: [0, 1, -1], spawner: {item: {name: bolt, shape: {sphere: 0.02}}, keep: 4}}
  - {name: lamp, shape: {sphere: 0.1}, position: [5, 0.1, 0]}
script: [{t: 0.1, do: remove, body: lamp}, {t: 0.2, do: remove, body: lamp}]
`

// visit has a tracked and a desktop player join, take a new body each, and leave.
func (h host) visit(number int) {
	h.t.Helper()
	tracked, desktop := h.join(fmt.Sprint("t", number), false), h.join(fmt.Sprint("d", number), true)
	frame := xrinput.Frame{Time: h.Sim().Time()}
	frame.Hands[xrinput.Right] = xrinput.Controller{Device: xrinput.TrackedAt(geom.At(geom.V(3, 1, float64(number%8)))), Grip: 1}
	h.apply(replica.Input{Kind: replica.Frame, Player: tracked, Frame: frame})
	dispenser := h.Sim().World().Bodies(nil)[1]
	h.apply(replica.Input{Kind: replica.PropRequest, Player: desktop, Prop: interact.Request{ID: 1, Time: frame.Time, Verb: interact.Interact, Body: dispenser}})
	h.step()
	h.apply(replica.Input{Kind: replica.Leave, Player: tracked})
	h.apply(replica.Input{Kind: replica.Leave, Player: desktop})
	h.step()
}

func liveBytes() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestARoomRunsInFlatMemory(t *testing.T) {
	if testing.Short() {
		t.Skip("a leak shows only over thousands of visits")
	}
	const warm, visits = 500, 4000
	recorder := check(journal.Record(io.Discard, check(parse(t, workshop).Room(scenarios.Options{}))(t), journal.Label{}))(t)
	h, before := host{t, recorder}, 0
	for number := range visits {
		if h.visit(number); number == warm {
			before = liveBytes()
		}
	}
	grown, names := liveBytes()-before, ""
	for _, id := range h.Sim().World().Bodies(nil) {
		names += h.Sim().BodyLabel(id).Name + " "
	}
	if !strings.Contains(names, fmt.Sprint("ball-", visits)) || !strings.Contains(names, fmt.Sprint("bolt-", visits)) || strings.Contains(names, "lamp") {
		t.Errorf("the bodies are %s", names)
	}
	// One name that is kept for each visit would take three times as much.
	if err := recorder.Close(); err != nil || grown > 20*visits {
		t.Errorf("the heap has grown by %d bytes (%v)", grown, err)
	}
}

func TestFragmentsOfCopiesDoNotPileUp(t *testing.T) {
	keys := ""
	for i := range 24 {
		keys += fmt.Sprintf("{t: %v, right: {position: [%d, 0.1, 0], grip: 1}}, {t: %v, right: {position: [%[2]d, 0.1, 0], grip: 0}}, ", float64(2*i)/20, i, float64(2*i+1)/20)
	}
	result := run(t, parse(t, `duration: 4
supply: {shape: {box: [0.2, 0.2, 0.2]}, health: {points: 1, fragments: 16}}
bodies: [{name: press, motion: kinematic, shape: {box: [60, 1, 1]}, position: [0, 40.5, 0], velocity: [0, -10, 0]}]
players: [{keys: [`+keys+"]}]"))
	if made := len(eventsOf(result, event.Fragmented)); made != 24*16 || len(result.Bodies) != 256+1 {
		t.Errorf("%d of %d fragments are left", len(result.Bodies), made)
	}
}

func TestAWarmRoomStepsWithoutAllocating(t *testing.T) {
	h := host{t, check(check(scenarios.Builtin("vr-lab"))(t).Room(scenarios.Options{}))(t)}
	h.playSample(h.join("a", false), 2)
	if allocations := testing.AllocsPerRun(100, func() { _ = h.Step() }); allocations > 0 {
		t.Errorf("%v allocations a step", allocations)
	}
}

// record returns the recording of a game that is played so.
func record(t *testing.T, game replica.Game, play func(host)) []byte {
	t.Helper()
	var file bytes.Buffer
	recorder := check(journal.Record(&file, game, journal.Label{Room: "lobby", Version: "v0.9"}))(t)
	play(host{t, recorder})
	if err := recorder.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// replays checks that a recording ends as its game did, and that it can be rerun.
func replays(t *testing.T, data []byte, game replica.Game) *scenarios.Result {
	t.Helper()
	s := check(scenarios.Parse(bytes.NewReader(data), "lobby.room"))(t)
	result := check(s.Run(t.Context(), scenarios.Options{Workers: 2}))(t)
	if want := fmt.Sprintf("%016x", game.Sim().Hash()); result.Hash != want || !result.Passed() || result.Room.Ending != journal.Closed {
		t.Errorf("the replay ends with %s, not %s: %+v, %+v", result.Hash, want, result.Checks, result.Room)
	}
	if err := checkReruns(t, s); err != nil {
		t.Error(err)
	}
	return result
}

func TestARecordingNeedsNoOtherFile(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"floor.obj":  "v -50 0 -50\nv -50 0 50\nv 50 0 50\nv 50 0 -50\nf 1 2 3 4\n",
		"throw.json": `{"heft_profile": 1, "gain": 0.7}`,
		"s.yaml": "heft: 1\nfloor: false\nthrow: throw.json\nsupply: {shape: {sphere: 0.04}}\nbodies: [{name: ground, shape: {mesh: floor.obj}}]\n" +
			"players: [{name: a, log: missing.csv}]",
	} {
		check(0, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))(t)
	}
	room := check(check(scenarios.Load(filepath.Join(dir, "s.yaml")))(t).Room(scenarios.Options{Estimator: grip.Estimators()[1]}))(t)
	var thrown [][3]float64
	data := record(t, room, func(h host) {
		id := h.join("a", false)
		thrown = h.playSample(id, 6)
		h.apply(replica.Input{Kind: replica.Leave, Player: id})
	})
	check(0, os.RemoveAll(dir))(t)
	result := replays(t, data, room)
	if landings := eventsOf(result, event.ObjectLanded); !reflect.DeepEqual(throwsOf(result), thrown) || len(landings) != 2 || landings[0].Other != "ground" {
		t.Errorf("the throws are %v, want %v; the landings %+v", throwsOf(result), thrown, landings)
	}
}

func TestARecordingNamesThoseWhoComeAndGo(t *testing.T) {
	room := check(parse(t, workshop).Room(scenarios.Options{}))(t)
	result := replays(t, record(t, room, func(h host) {
		for number := range 120 {
			h.visit(number % 7)
		}
	}), room)
	if used := eventsOf(result, event.PropInteracted); len(used) != 120 || used[119].Player != "d0" || used[119].Other != "bolt-120" {
		t.Errorf("got %d actions", len(used))
	}
}

// staged is a room that claims another scene.
type staged struct {
	replica.Game
	text string
}

func (s staged) Scene() (journal.Scene, error) {
	return journal.Scene{Files: []journal.File{{Name: "testdata/s.yaml", Data: []byte("heft: 1\n" + s.text)}}}, nil
}

func TestARecordingCannotNameAFileOnDisk(t *testing.T) {
	mesh := check(filepath.Abs("testdata/step.obj"))(t)
	for _, text := range []string{
		"bodies: [{shape: {mesh: step.obj}}]", "bodies: [{shape: {mesh: testdata/step.obj}}]", fmt.Sprintf("bodies: [{shape: {mesh: %q}}]", mesh),
		"throw: testdata/toss.jsonl", "players: [{log: testdata/toss.jsonl, mapping: testdata/toss.jsonl}]",
	} {
		data := record(t, staged{check(parse(t, "").Room(scenarios.Options{}))(t), text}, host.step)
		if _, err := scenarios.Parse(bytes.NewReader(data), "testdata/r"); err == nil || !strings.Contains(err.Error(), "the recording has no such file") {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestAReplayThatDiffersSaysWhereAndPlaysOn(t *testing.T) {
	const push = "script: [{t: 1.5, do: impulse, body: ball, impulse: [1, 0, 0]}]"
	data := record(t, staged{check(parse(t, ball+push).Room(scenarios.Options{}))(t), ball}, func(h host) {
		for range 300 {
			h.step()
		}
	})
	result := run(t, check(scenarios.Parse(bytes.NewReader(data), "r"))(t))
	if result.Passed() || result.Steps != 300 || *result.Room.DiffersAt != 136 || result.Room.Ending != journal.Closed ||
		!strings.Contains(result.Checks[0].Message, "at step 136") || !strings.Contains(result.Checks[0].Message, `by heft "v0.9", and this is "`) {
		t.Errorf("after %d steps: %+v", result.Steps, result.Checks)
	}
}

// strongGame gives its players settings of its own.
type strongGame struct{ replica.Game }

func (g strongGame) Apply(in *replica.Input) (claim.PlayerID, error) {
	if in.Kind != replica.Join {
		return g.Game.Apply(in)
	}
	var def heft.PlayerDef
	def.Name, def.Throw.Gain = in.Name, 2
	return g.Sim().AddPlayer(def)
}

func TestARoomMadeInGoPlaysFromItsSnapshot(t *testing.T) {
	sim := check(heft.New(heft.DefaultSettings()))(t)
	floor, box := heft.NewBodyDef(physics.Plane{}), heft.NewBodyDef(physics.Box{Size: geom.V(0.1, 0.1, 0.1)})
	floor.Motion, box.Grabbable, box.Position = physics.Static, true, geom.V(0, 0.05, 0)
	_, noFloor := sim.AddBody(floor)
	_, noBox := sim.AddBody(box)
	check(0, errors.Join(noFloor, noBox))(t)
	for range 10 {
		sim.Step()
	}
	game := strongGame{replica.NewGame(sim)}
	result := replays(t, record(t, game, func(h host) {
		id := h.join("", false)
		for step := range 200 {
			frame := xrinput.Frame{Time: sim.Time()}
			frame.Hands[xrinput.Left].Device = xrinput.TrackedAt(geom.At(geom.V(0, 0.05+float64(step)/90, 0)))
			if step < 45 {
				frame.Hands[xrinput.Left].Grip = 1
			}
			h.apply(replica.Input{Kind: replica.Frame, Player: id, Frame: frame})
			h.step()
		}
	}), game)
	thrown := eventsOf(result, event.ObjectThrown)
	if len(result.Bodies) != 1 || len(thrown) != 1 || thrown[0].Player != "player-1" || thrown[0].Body != "body-2" || *thrown[0].Speed < 1.99 {
		t.Errorf("got %+v and %+v", result.Bodies, thrown)
	}
}

// The sample is synthetic: its snapshot was given a step count that a room reaches after 13 days.
func TestARecordingMayStartAfterMoreStepsThanAScenarioMayTake(t *testing.T) {
	result := run(t, check(scenarios.Load("testdata/late.room"))(t))
	if result.Room.Ending != journal.Closed || result.Steps <= 100_000_000 {
		t.Errorf("after %d steps: %+v", result.Steps, result.Room)
	}
}
