package heft_test

import (
	"errors"
	"reflect"
	"slices"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/dock"
	"github.com/heftsim/heft/hands"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/internal/testkit/simtest"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/strike"
)

// callEach calls every method of a value with zero arguments, or with a missing id wherever it takes one.
func callEach(t *testing.T, receiver func() any, body physics.BodyID, player claim.PlayerID, check func(name string, named bool, results []reflect.Value)) {
	t.Helper()
	ids := map[reflect.Type]any{
		reflect.TypeOf(body): body, reflect.TypeOf(player): player, reflect.TypeFor[claim.Holder](): claim.Holder{Player: player},
	}
	for method := range reflect.TypeOf(receiver()).Methods() {
		args := []reflect.Value{reflect.ValueOf(receiver())}
		named := false
		for i := 1; i < method.Type.NumIn(); i++ {
			in := method.Type.In(i)
			switch id, isID := ids[in]; {
			case isID:
				named = true
				args = append(args, reflect.ValueOf(id))
			case in.Kind() == reflect.Pointer:
				args = append(args, reflect.New(in.Elem()))
			default:
				args = append(args, reflect.Zero(in))
			}
		}
		check(method.Name, named, method.Func.Call(args))
	}
}

func TestAZeroSimIsOneWithTheDefaults(t *testing.T) {
	calls := 0
	callEach(t, func() any { return new(heft.Sim) }, physics.BodyID{}, claim.PlayerID{}, func(string, bool, []reflect.Value) { calls++ })

	var zero heft.Sim
	made, err := heft.New(heft.DefaultSettings())
	simtest.Must(t, err)
	for _, sim := range []*heft.Sim{&zero, made} {
		sim.Step()
		_, err := sim.AddBody(heft.NewBodyDef(simtest.Cube(1)))
		simtest.Must(t, err)
		sim.Step()
	}
	if calls == 0 || zero.Hash() != made.Hash() {
		t.Errorf("after %d calls, the hashes are %x and %x", calls, zero.Hash(), made.Hash())
	}
}

func TestEveryCallTreatsAMissingIDAlike(t *testing.T) {
	r := simtest.New(t)
	body := r.Add(simtest.Cube(0.1), simtest.Up, func(def *heft.BodyDef) {
		def.Name, def.Grabbable = "gone", true
		def.Mechanics = heft.Mechanics{Arrow: true, Health: &strike.Health{}, Dock: &dock.Dock{Accepts: []string{"a"}}}
		def.Prop = &interact.Prop{Actions: []interact.Action{{Verb: "ring"}}}
	})
	player := r.Join(simtest.Squeeze).ID
	r.RunTo(0.1)
	simtest.Must(t, errors.Join(r.RemoveBody(body), r.RemovePlayer(player)))

	if r.Tools().IsSteady(body) {
		t.Error("a removed body has a steady path")
	}

	// These take a new id, or give a refusal or a pose that is not the zero value.
	excepted := []string{"AddBodyAs", "AddPlayerAs", "Hand", "Prompt"}
	for _, receiver := range []any{r.Sim, r.Interaction()} {
		callEach(t, func() any { return receiver }, body, player, func(name string, named bool, results []reflect.Value) {
			if !named || slices.Contains(excepted, name) {
				return
			}
			for _, result := range results {
				if result.Type() != reflect.TypeFor[error]() {
					if !result.IsZero() {
						t.Errorf("%s returns %v", name, result)
					}
				} else if err, _ := result.Interface().(error); !errors.Is(err, physics.ErrNoBody) && !errors.Is(err, hands.ErrNoPlayer) {
					t.Errorf("%s returns the error %v", name, err)
				}
			}
		})
	}
}

func TestBodiesAndPlayersAreFoundByName(t *testing.T) {
	r := simtest.New(t)
	name := func(def *heft.BodyDef) { def.Name = "cup" }
	first, second := r.Add(simtest.Cube(0.1), simtest.Up, name), r.Add(simtest.Cube(0.1), simtest.Chest, name)
	ada := r.JoinAs(heft.PlayerDef{Label: heft.Label{Name: "ada"}}, simtest.Squeeze).ID
	for _, want := range []physics.BodyID{first, second, {}} {
		if got, found := r.BodyNamed("cup"); got != want || found != (want != physics.BodyID{}) {
			t.Errorf("found %v, %v; want %v", got, found, want)
		}
		_ = r.RemoveBody(want) // The last is no body.
	}
	if got, _ := r.PlayerNamed("ada"); got != ada {
		t.Errorf("found the player %v", got)
	}
	simtest.Must(t, r.RemovePlayer(ada))
	_, hasPlayer := r.PlayerNamed("ada")
	_, hasUnnamed := r.BodyNamed("")
	if hasPlayer || hasUnnamed {
		t.Error("a player who has left, or a body without a name, was found")
	}
}

func TestASimIsCopiedWithItsIDsThroughPublicCalls(t *testing.T) {
	r := simtest.New(t)
	simtest.Must(t, r.RemoveBody(r.Thing(simtest.Cube(0.1), simtest.Up)))
	r.Add(simtest.Cube(0.1), simtest.Chest, func(def *heft.BodyDef) {
		def.Name, def.Grabbable = "sword", true
		def.Tags = []string{"blade"}
		def.Mechanics = heft.Mechanics{Edge: &strike.Edge{To: simtest.Up}, Health: &strike.Health{}, Dock: &dock.Dock{Accepts: []string{"gem"}}}
		def.Prop = &interact.Prop{Actions: []interact.Action{{Verb: "draw"}, {Verb: "swing", After: []interact.Ref{{Verb: "draw"}}}}}
	})
	left := r.Join(simtest.Squeeze).ID
	ada := r.JoinAs(heft.PlayerDef{Label: heft.Label{Name: "ada"}}, simtest.Squeeze).ID
	simtest.Must(t, r.RemovePlayer(left))

	var replica heft.Sim
	for _, id := range r.World().Bodies(nil) {
		def, errDef := r.BodyDef(id)
		got, errAdd := replica.AddBodyAs(id, def)
		copied, errCopy := replica.BodyDef(id)
		simtest.Must(t, errors.Join(errDef, errAdd, errCopy))
		if _, err := replica.AddBodyAs(id, def); got != id || err == nil || !reflect.DeepEqual(copied, def) {
			t.Errorf("%+v is copied as %+v, under %v; a second copy gives %v", def, copied, got, err)
		}
	}
	def, _ := r.PlayerDef(ada)
	got, err := replica.AddPlayerAs(ada, def)
	simtest.Must(t, err)
	copied, _ := replica.PlayerDef(ada)
	if _, err := replica.AddPlayerAs(ada, def); got != ada || err == nil || !reflect.DeepEqual(copied, def) {
		t.Errorf("%+v is copied as %+v, under %v; a second copy gives %v", def, copied, got, err)
	}
}
