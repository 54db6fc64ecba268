package interact_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/carry"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

var (
	v      = geom.V
	nobody physics.BodyID
	ahead  = v(0, 1.6, -1) // before the eyes of a player at the origin
)

// rig is a Sim without gravity, so that things stay where they are put.
type rig struct {
	*testing.T
	sim    *heft.Sim
	events []event.Event
	asked  uint32
}

func newRig(t *testing.T, hooks interact.Hooks) *rig {
	t.Helper()
	settings := heft.DefaultSettings()
	settings.Gravity, settings.Interaction = geom.Vec3{}, hooks
	sim, err := heft.New(settings)
	r := &rig{T: t, sim: sim}
	r.must(err)
	return r
}

func plainRig(t *testing.T) *rig {
	t.Helper()
	return newRig(t, interact.Hooks{})
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) props() heft.Interaction { return r.sim.Interaction() }

func (r *rig) add(def heft.BodyDef, at geom.Vec3) physics.BodyID {
	r.Helper()
	def.Position = at
	id, err := r.sim.AddBody(def)
	r.must(err)
	return id
}

func (r *rig) wall(size, at geom.Vec3) physics.BodyID {
	def := heft.NewBodyDef(physics.Box{Size: size})
	def.Motion = physics.Static
	return r.add(def, at)
}

func (r *rig) prop(at geom.Vec3, actions ...interact.Action) physics.BodyID {
	def := heft.NewBodyDef(physics.Sphere{Radius: 0.02})
	def.Motion, def.Prop = physics.Static, &interact.Prop{Title: "knob", Actions: actions}
	return r.add(def, at)
}

func (r *rig) item(at geom.Vec3, item carry.Item, tags ...string) physics.BodyID {
	def := heft.NewBodyDef(physics.Sphere{Radius: 0.05})
	def.Mass, def.Tags, def.Prop = 1, tags, &interact.Prop{Carry: &item}
	return r.add(def, at)
}

func (r *rig) player(settings interact.Settings) claim.PlayerID {
	r.Helper()
	settings.Desktop = true
	id, err := r.sim.AddPlayer(heft.PlayerDef{Interaction: settings})
	r.must(err)
	return id
}

func (r *rig) someone() claim.PlayerID { return r.player(interact.Settings{}) }

func (r *rig) step() {
	r.sim.Step()
	r.events = append(r.events, r.sim.Events()...)
}

func (r *rig) wait(seconds float64) {
	for range int(math.Round(seconds * 90)) {
		r.step()
	}
}

// do plays inputs in one step.
func (r *rig) do(who claim.PlayerID, inputs ...interact.Control) {
	r.Helper()
	for _, in := range inputs {
		in.Player = who
		r.must(r.props().Control(in))
	}
	r.step()
}

func (r *rig) keys(who claim.PlayerID, kinds ...interact.ControlKind) {
	r.Helper()
	for _, kind := range kinds {
		r.do(who, interact.Control{Kind: kind})
	}
}

func look(at geom.Vec3) interact.Control { return interact.Control{Kind: interact.Look, Point: at} }
func move(to geom.Vec3) interact.Control { return interact.Control{Kind: interact.Move, Point: to} }

// ask sends a bare request, takes a step, and returns the one answer.
func (r *rig) ask(who claim.PlayerID, q interact.Request) event.Reason {
	r.Helper()
	r.asked++
	q.ID, q.Player = 1000+r.asked, who
	r.must(r.props().Request(q))
	r.step()
	answers := slices.DeleteFunc(slices.Clone(r.sim.Events()), func(e event.Event) bool { return e.Type != event.RequestAnswered || e.Request != q.ID })
	if len(answers) != 1 {
		r.Fatalf("%+v got %d answers", q, len(answers))
	}
	return answers[0].Reason
}

func (r *rig) use(who claim.PlayerID, body physics.BodyID, verb string) event.Reason {
	r.Helper()
	return r.ask(who, interact.Request{Verb: interact.Interact, Body: body, Action: verb})
}

func (r *rig) pickUp(who claim.PlayerID, body physics.BodyID) event.Reason {
	r.Helper()
	return r.ask(who, interact.Request{Verb: interact.PickUp, Body: body})
}

// take returns the events of some types since the last call, and forgets all.
func (r *rig) take(types ...event.Type) []event.Event {
	taken := slices.DeleteFunc(r.events, func(e event.Event) bool { return !slices.Contains(types, e.Type) })
	r.events = nil
	return taken
}

// done returns the verbs that have been completed since the last take.
func (r *rig) done() (verbs []string) {
	for _, e := range r.take(event.PropInteracted) {
		verbs = append(verbs, e.Verb)
	}
	return verbs
}

func (r *rig) state(body physics.BodyID, verb string) interact.ActionState {
	r.Helper()
	state, err := r.props().State(body, verb)
	r.must(err)
	return state
}

// is compares by the printed form, so that a list can be given as "[a b]".
func (r *rig) is(what string, got, want any) {
	r.Helper()
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (r *rig) near(what string, got, want float64) {
	r.Helper()
	if !(math.Abs(got-want) < 1e-6) {
		r.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func right(who claim.PlayerID) claim.Holder { return claim.Holder{Player: who, Hand: xrinput.Right} }
