package scenarios_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/mechanic"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica/journal"
	"github.com/heftsim/heft/scenarios"
)

// mint is a game's driver. At 0.5 s it turns each body that is named ball into two coins.
type mint struct {
	t   *testing.T
	sim *heft.Sim
}

func (g *mint) Drive(m *mechanic.Tools) {
	for _, id := range m.World().Bodies(nil) {
		if g.sim.Steps() != 45 || g.sim.BodyLabel(id).Name != "ball" {
			continue
		}
		check(0, g.sim.RemoveBody(id))(g.t)
		for i := range 2 {
			def := heft.NewBodyDef(physics.Box{Size: geom.V(0.1, 0.1, 0.1)})
			def.Name, def.Tags, def.Position = "coin", []string{"gold"}, geom.V(float64(i), 0.05, 5)
			coin := check(g.sim.AddBody(def))(g.t)
			m.Report(event.Event{Time: m.Time(0), Type: "mint.struck", Body: coin, Other: id, Reason: "luck", Values: [2]float64{float64(i)}})
		}
	}
}

func withMint(t *testing.T) scenarios.Options {
	t.Helper()
	return scenarios.Options{NewSim: func(settings heft.Settings) (sim *heft.Sim, err error) {
		g := &mint{t: t}
		settings.Drivers = append(settings.Drivers, g)
		g.sim, err = heft.New(settings)
		return g.sim, err
	}}
}

const mintScene = `duration: 1
bodies:
  - {name: ball, shape: {sphere: 0.1}, position: [0, 0.1, 0]}
  - {name: bar, shape: {sphere: 0.1}, position: [2, 0.1, 0], tags: [gold]}
`

func TestAGamesOwnBodiesAndEventsAreInTheResult(t *testing.T) {
	s := parse(t, mintScene+`expect:
  - {event: mint.struck, body: gold, other: ball, reason: luck, t: 0.5, count: 2}
  - {event: mint.struck, value: 0, speed: 0, position: [0, 0, 0], forced: false, count: 1}
  - {body: ball, present: false}
  - {event: mint.struck, value: 3}`)
	result := check(s.Run(t.Context(), withMint(t)))(t)
	for i, c := range result.Checks[:3] {
		if !c.Passed {
			t.Errorf("%d: %s", i, c.Message)
		}
	}
	if c := result.Checks[3]; c.Passed || !strings.HasSuffix(c.Message, "value is 1, not within 0.01 of 3") {
		t.Errorf("a wrong value gave %+v", c)
	}
	if names := slices.Sorted(maps.Keys(result.Bodies)); !slices.Equal(names, []string{"bar", "coin", "coin-2"}) {
		t.Errorf("the bodies are %q", names)
	}
	const want = `{"t":0.5,"type":"mint.struck","body":"coin-2","other":"ball","reason":"luck","value":1}`
	if got := check(json.Marshal(result.Events))(t); !bytes.Contains(got, []byte(want)) {
		t.Errorf("the events are %s", got)
	}
	if c := run(t, s).Checks[0]; c.Passed || !strings.Contains(c.Message, "none of the game's code") {
		t.Errorf("without the game: %+v", c)
	}
}

func TestEveryKeyOfAGamesOwnEventCanBeExpected(t *testing.T) {
	s := parse(t, `duration: 0.1
players: [{name: a, position: [0, 0, 0]}]
expect:
  - {event: game.all, player: a, hand: left, to: a, verb: v, request: 20, position: [1, 0, 0], velocity: [2, 0, 0], spin: [3, 0, 0],
     normal: [4, 0, 0], speed: 5, impulse: 6, weight: 7, distance_landed: 8, value: 9, second_value: 10, strength: 11, duration: 12,
     draw: 13, damage: 14, health: 15, charge: 16, forced: true, blocked: true, two_handed: true, local: false}`)
	r := check(s.Start(scenarios.Options{NewSim: heft.New}))(t)
	defer r.Close()
	check(0, r.Step())(t)
	a := r.Sim().Players(nil)[0]
	r.Sim().Tools().Report(event.Event{
		Type: "game.all", Player: a, To: a, Verb: "v", Request: 20, Position: geom.V(1, 0, 0), Velocity: geom.V(2, 0, 0), Spin: geom.V(3, 0, 0),
		Normal: geom.V(4, 0, 0), Speed: 5, Impulse: 6, Weight: 7, Distance: 8, Values: [2]float64{9, 10}, Strength: 11, Duration: 12,
		Draw: 13, Damage: 14, Health: 15, Charge: 16, Forced: true, Blocked: true, TwoHanded: true,
	})
	check(0, r.Step())(t)
	if c := check(r.Finish())(t).Checks[0]; !c.Passed {
		t.Error(c.Message)
	}
}

func TestAGamesVetoHoldsInABuiltInScene(t *testing.T) {
	s := check(scenarios.Builtin("table-throw"))(t)
	if plain, same := run(t, s), check(s.Run(t.Context(), scenarios.Options{NewSim: heft.New}))(t); plain.Hash != same.Hash {
		t.Errorf("heft.New changes the hash from %s to %s", plain.Hash, same.Hash)
	}
	result := check(s.Run(t.Context(), scenarios.Options{NewSim: func(settings heft.Settings) (*heft.Sim, error) {
		settings.Veto = func(claim.Holder, physics.BodyID) bool { return true }
		return heft.New(settings)
	}}))(t)
	if grips := eventsOf(result, event.GripStarted); len(grips) > 0 || result.Refusals[event.Unavailable] == 0 {
		t.Errorf("the grips are %+v, and the refusals %v", grips, result.Refusals)
	}
}

func TestARoomsRecordingPlaysThroughTheGamesOwnCode(t *testing.T) {
	var file bytes.Buffer
	room := check(parse(t, mintScene).Room(withMint(t)))(t)
	recorder := check(journal.Record(&file, room, journal.Label{}))(t)
	for range 90 {
		host{t, recorder}.step()
	}
	check(0, recorder.Close())(t)

	s := check(scenarios.Parse(&file, "mint.room"))(t)
	if result := check(s.Run(t.Context(), withMint(t)))(t); !result.Passed() || len(eventsOf(result, "mint.struck")) != 2 {
		t.Errorf("with the game: %+v, %+v", result.Checks, result.Events)
	}
	if c := run(t, s).Checks[0]; c.Passed || !strings.Contains(c.Message, "a game's own code") {
		t.Errorf("without the game: %+v", c)
	}
}

func TestAGamesPropThatGivesWhatNoSpawnerHasGivesNothing(t *testing.T) {
	r := check(parse(t, `duration: 1
bodies: [{name: crate, motion: static, shape: {box: [0.5, 2, 0.5]}, position: [0, 1, -1], actions: [{verb: take}]}]
players: [{name: a, position: [0, 0, 0], script: [{t: 0.2, do: interact, target: crate}]}]`).Start(scenarios.Options{NewSim: heft.New}))(t)
	defer r.Close()
	crate, _ := r.BodyID("crate")
	check(0, r.Sim().Interaction().SetProp(crate, interact.Prop{Actions: []interact.Action{{Verb: "take", Gives: "apple"}}}))(t)
	for !r.Done() {
		check(0, r.Step())(t)
	}
	if result := check(r.Finish())(t); len(eventsOf(result, event.RequestAnswered)) != 1 || len(result.Bodies) != 1 {
		t.Errorf("the events are %+v, and the bodies %v", result.Events, result.Bodies)
	}
}

func TestABadNewSimIsAnError(t *testing.T) {
	for want, newSim := range map[string]func(heft.Settings) (*heft.Sim, error){
		"no licence":      func(heft.Settings) (*heft.Sim, error) { return nil, errors.New("no licence") },
		"returned no Sim": func(heft.Settings) (sim *heft.Sim, err error) { return sim, err },
		"or steps": func(heft.Settings) (*heft.Sim, error) {
			sim := new(heft.Sim)
			sim.Step()
			return sim, nil
		},
		"rate of 90": func(settings heft.Settings) (*heft.Sim, error) {
			settings.Rate = 60
			return heft.New(settings)
		},
		"no bodies": func(settings heft.Settings) (*heft.Sim, error) {
			sim := check(heft.New(settings))(t)
			_, err := sim.AddBody(heft.NewBodyDef(physics.Sphere{Radius: 1}))
			return sim, err
		},
	} {
		if _, err := parse(t, mintScene).Room(scenarios.Options{NewSim: newSim}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
