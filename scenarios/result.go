package scenarios

import (
	"cmp"
	"maps"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/xrinput"
)

// Result is what a run did. As JSON, it is what `heft run --json` prints.
type Result struct {
	Name  string  `json:"name"`
	Steps uint64  `json:"steps"`
	Time  float64 `json:"time"`
	Hash  string  `json:"hash"` // of the whole final state

	Events []Event          `json:"events"`
	Bodies map[string]Body  `json:"bodies"` // all but the endless floor
	Joints map[string]Joint `json:"joints,omitempty"`
	Views  map[string]View  `json:"views"` // of the players with a net who are connected at the end

	Players map[string]Player `json:"players,omitempty"` // only the desktop players
	Usage

	Checks   []Check     `json:"expect,omitempty"`
	Logs     []LogReport `json:"logs,omitempty"`
	Room     *RoomReport `json:"recording,omitempty"`
	Warnings []string    `json:"warnings"`
}

// Passed reports whether every expectation held.
func (r *Result) Passed() bool {
	return !slices.ContainsFunc(r.Checks, func(c Check) bool { return !c.Passed })
}

// LogReport describes one player's log, with what was guessed and repaired.
type LogReport struct {
	Player string `json:"player"`
	xrinput.Report
}

// Event is an [event.Event] with names in place of ids.
type Event = event.Record

// Body is the state of a body between steps.
type Body struct {
	Position [3]float64 `json:"position"` // of the shape's origin
	Rotation [4]float64 `json:"rotation"`
	Velocity [3]float64 `json:"velocity"`
	Spin     [3]float64 `json:"spin"`
	Scale    float64    `json:"scale"`
	Mass     float64    `json:"mass"`
	Asleep   bool       `json:"asleep"`
	HeldBy   []string   `json:"held_by"` // each "player/hand"

	Value       *float64 `json:"value,omitempty"`        // of a handle, in metres or degrees
	SecondValue *float64 `json:"second_value,omitempty"` // of a joystick

	DockedTo string   `json:"docked_to,omitempty"`
	StuckIn  string   `json:"stuck_in,omitempty"`
	Draw     *float64 `json:"draw,omitempty"` // of a bow
	Health   *float64 `json:"health,omitempty"`
}

// Joint is the state of a joint between steps.
type Joint struct {
	Value  float64    `json:"value"` // in metres or degrees
	Force  [3]float64 `json:"force"`
	Torque [3]float64 `json:"torque"`
}

// Player is the state of a player between steps.
type Player struct {
	Position    [3]float64 `json:"position"` // of the feet
	Tags        []string   `json:"tags"`     // their own, and those that their state and their load give them
	Carrying    []string   `json:"carrying"`
	SpeedFactor float64    `json:"speed_factor"`
	Downed      bool       `json:"downed"`
}

type traceLine struct {
	Time   float64         `json:"t"`
	Bodies map[string]Body `json:"bodies"`
}

// describe returns an event with the run's names for its ids.
func (r *Run) describe(e *event.Event) Event {
	out := e.Record(event.Names{
		Body:   r.nameOf,
		Player: func(id claim.PlayerID) string { return r.playerNames[id] },
		IsDesktop: func(id claim.PlayerID) bool {
			a := r.actorNamed(r.playerNames[id])
			return a != nil && a.def.Interaction.Desktop
		},
		HandleValues: func(id physics.BodyID, values [2]float64) (first, second *float64) {
			return r.handleKind(id).JSONValues(values)
		},
	})
	out.Request = r.requestID(e)
	out.Release = r.releases.of(e)
	r.addSceneDetails(e, &out)
	return out
}

// addSceneDetails fills in what only the scene knows of an event about a prop or a player.
func (r *Run) addSceneDetails(e *event.Event, out *Event) {
	a := r.actorNamed(out.Player)
	switch e.Type {
	case event.InteractionRefused, event.RequestAnswered:
		if i := int(out.Request) - firstCommandID; out.Body == "" && a != nil && i >= 0 && i < len(a.commands) {
			out.Body = a.commands[i].target // The request named a body that does not exist.
		}
	case event.PlayerDowned, event.PlayerRevived:
		r.bodyNames[e.Body] = out.Player // A downed player's body goes by their name.
	case event.PropInteracted:
		out.Kind = cmp.Or(r.kinds[out.Body], out.Kind)
		if a != nil {
			out.Class = new(a.class)
		}
	}
}

// handleKind returns the kind of a handle. It asks the scene first, since the handle may have been removed by now.
func (r *Run) handleKind(id physics.BodyID) manipulation.HandleKind {
	if h := r.scenario.handles[r.bodyNames[id]]; h != nil {
		return h.def.Kind
	}
	h, _ := r.sim.Handle(id)
	return h.Kind
}

func (r *Run) bodyStates() map[string]Body {
	states := make(map[string]Body, len(r.bodies))
	for _, name := range slices.Sorted(maps.Keys(r.bodies)) {
		if name != floorName || !r.scenario.hasFloor {
			states[name], _ = r.bodyState(name)
		}
	}
	return states
}

func (r *Run) bodyState(name string) (Body, bool) {
	id := r.bodies[name]
	s, err := r.sim.World().Body(id)
	b := Body{
		Position: s.Pose.Position.Array(), Rotation: s.Pose.Rotation.Array(), Velocity: s.Velocity.Array(), Spin: s.Spin.Array(),
		Scale: s.Scale, Mass: s.Mass, HeldBy: []string{},
	}
	for _, holder := range r.sim.Holders(nil, id) {
		b.HeldBy = append(b.HeldBy, r.playerNames[holder.Player]+"/"+holder.Hand.String())
	}
	if h, is := r.sim.Handle(id); is {
		b.Value, b.SecondValue = h.Kind.JSONValues(h.Values)
	}
	if support, is := r.sim.DockedTo(id); is {
		b.DockedTo = r.nameOf(support)
	}
	if host, is := r.sim.StuckIn(id); is {
		b.StuckIn = r.nameOf(host)
	}
	if bow, is := r.sim.Bow(id); is {
		b.Draw = new(bow.Drawn)
	}
	if health, is := r.sim.Health(id); is {
		b.Health = new(health.Points)
	}
	b.Asleep = s.Asleep && len(b.HeldBy) == 0
	return b, err == nil
}

func (r *Run) jointStates() map[string]Joint {
	states := map[string]Joint{}
	for _, j := range r.scenario.joints {
		if state, present := r.jointState(j.name); present {
			states[j.name] = state
		}
	}
	return states
}

func (r *Run) jointState(name string) (Joint, bool) {
	s, err := r.sim.World().Joint(r.joints[name])
	return Joint{s.Value / jointUnit(s.Kind), s.Force.Array(), s.Torque.Array()}, err == nil
}

// playerStates returns the states of the desktop players.
func (r *Run) playerStates() map[string]Player {
	states := map[string]Player{}
	for _, a := range r.actors {
		if state, present := r.playerState(a.def.Name); present && a.def.Interaction.Desktop {
			states[a.def.Name] = state
		}
	}
	return states
}

func (r *Run) playerState(name string) (Player, bool) {
	id := r.playerID(name)
	status, present := r.sim.Interaction().Status(id)
	p := Player{
		Position:    status.Feet.Array(),
		Tags:        r.sim.Interaction().PlayerTags([]string{}, id),
		Carrying:    []string{},
		SpeedFactor: status.SpeedFactor,
		Downed:      status.Downed,
	}
	for _, body := range status.Things {
		if thing := r.nameOf(body); thing != "" {
			p.Carrying = append(p.Carrying, thing)
		}
	}
	return p, present
}
