package scenarios

import (
	"maps"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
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

	Players map[string]Player `json:"players,omitempty"` // those on a desktop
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

// Event is an [event.Event] with names for ids. Fields that its type lacks are empty or nil,
// and so are the zeros of a game's own.
type Event struct {
	Time   float64      `json:"t"`
	Type   event.Type   `json:"type"`
	Player string       `json:"player,omitempty"`
	Hand   string       `json:"hand,omitempty"`
	Body   string       `json:"body,omitempty"`
	Other  string       `json:"other,omitempty"`
	Bow    string       `json:"bow,omitempty"`
	Dock   string       `json:"dock,omitempty"`
	Reason event.Reason `json:"reason,omitempty"`

	Forced      *bool       `json:"forced,omitempty"`
	Blocked     *bool       `json:"blocked,omitempty"`
	TwoHanded   *bool       `json:"two_handed,omitempty"`
	Weight      *float64    `json:"weight,omitempty"`
	Position    *[3]float64 `json:"position,omitempty"`
	Velocity    *[3]float64 `json:"velocity,omitempty"`
	Spin        *[3]float64 `json:"spin,omitempty"`
	Normal      *[3]float64 `json:"normal,omitempty"`
	Speed       *float64    `json:"speed,omitempty"`
	Impulse     *float64    `json:"impulse,omitempty"`
	Distance    *float64    `json:"distance_landed,omitempty"`
	Value       *float64    `json:"value,omitempty"` // in metres or degrees
	SecondValue *float64    `json:"second_value,omitempty"`
	Strength    *float64    `json:"strength,omitempty"`
	Duration    *float64    `json:"duration,omitempty"`
	Draw        *float64    `json:"draw,omitempty"`
	Damage      *float64    `json:"damage,omitempty"`
	Health      *float64    `json:"health,omitempty"`
	Request     uint32      `json:"request,omitempty"`

	To          string   `json:"to,omitempty"`
	Class       *string  `json:"class,omitempty"`
	Kind        string   `json:"kind,omitempty"`
	Verb        string   `json:"verb,omitempty"`
	State       string   `json:"state,omitempty"`
	Carried     bool     `json:"carried,omitempty"` // and not held
	Local       bool     `json:"local,omitempty"`
	HeldSeconds *float64 `json:"held_seconds,omitempty"`
	Charge      *float64 `json:"charge,omitempty"`

	// Release is there if [Options.KeepReleases] asks for it. Its After fills over the next 0.1 s.
	Release *Release `json:"-"`
}

// Body is a body between steps.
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

// Joint is a joint between steps.
type Joint struct {
	Value  float64    `json:"value"` // in metres or degrees
	Force  [3]float64 `json:"force"`
	Torque [3]float64 `json:"torque"`
}

type traceLine struct {
	Time   float64         `json:"t"`
	Bodies map[string]Body `json:"bodies"`
}

func (r *Run) describe(e *event.Event) Event {
	out := describe(e, r.nameOf, func(id claim.PlayerID) string { return r.playerNames[id] }, r.handleKind(e.Body))
	out.Request, out.Release = r.requestID(e), r.releases.of(e)
	r.describeInteraction(e, &out)
	return out
}

// describe takes the kind of handle that the event's body is, if it is one.
func describe(e *event.Event, body func(physics.BodyID) string, player func(claim.PlayerID) string, handle manipulation.HandleKind) Event {
	out := Event{Time: e.Time, Type: e.Type, Body: body(e.Body), Other: body(e.Other), Reason: e.Reason, Request: e.Request, Verb: e.Verb, Local: e.Local}
	if out.Player = player(e.Player); out.Player != "" {
		out.Hand = e.Hand.String()
	}
	switch e.Type {
	case event.ObjectPickedUp:
		out.Weight, out.TwoHanded, out.Carried = new(e.Weight), new(e.TwoHanded), e.Carried
	case event.ObjectHandedOver:
		out.To = player(e.To)
	case event.ActionChanged:
		out.State, out.Reason = string(e.Reason), ""
	case event.PlayerDowned, event.PlayerRevived:
		out.Body, out.Hand = "", ""
	case event.PropInteracted:
		out.Class, out.Kind, out.HeldSeconds = new(""), out.Body, new(e.Duration)
	case event.ObjectThrown, event.ObjectDropped:
		out.Position, out.Velocity, out.Spin, out.Speed = array(e.Position), array(e.Velocity), array(e.Spin), new(e.Speed)
		if e.Type == event.ObjectDropped {
			out.Forced, out.Blocked = new(e.Forced), new(e.Blocked)
		}
	case event.HandleChanged:
		out.Value, out.SecondValue = handleValues(handle, e.Values)
	case event.Haptic:
		out.Strength, out.Duration = new(e.Strength), new(e.Duration)
	case event.Nocked, event.Unnocked:
		out.Bow, out.Other = out.Other, ""
	case event.Shot:
		out.Bow, out.Other = out.Other, ""
		out.Position, out.Velocity, out.Speed, out.Draw = array(e.Position), array(e.Velocity), new(e.Speed), new(e.Draw)
	case event.Docked, event.Undocked, event.PreviewStarted, event.PreviewEnded:
		out.Dock, out.Other = out.Other, ""
	case event.Struck, event.Embedded:
		out.Position, out.Normal, out.Speed = array(e.Position), array(e.Normal), new(e.Speed)
	case event.Damaged:
		out.Damage, out.Health = new(e.Damage), new(e.Health)
	case event.Destroyed:
		out.Position = array(e.Position)
	case event.ObjectLanded:
		out.Position, out.Distance = array(e.Position), new(e.Distance)
	case event.ContactBegin, event.Impact:
		out.Position, out.Normal, out.Speed, out.Impulse = array(e.Position), array(e.Normal), new(e.Speed), new(e.Impulse)
	}
	if e.Type.IsCustom() {
		out.To = player(e.To)
		describeGamesOwn(e, &out)
	}
	return out
}

// handleKind asks the scene first, since the handle may have been removed by now.
func (r *Run) handleKind(id physics.BodyID) manipulation.HandleKind {
	if h := r.scenario.handles[r.bodyNames[id]]; h != nil {
		return h.def.Kind
	}
	h, _ := r.sim.Handle(id)
	return h.Kind
}

func array(v geom.Vec3) *[3]float64 { return new(v.Array()) }

// nameOf names a body. The parts of a solid player go by the player's name.
func (r *Run) nameOf(id physics.BodyID) string {
	name, found := r.bodyNames[id]
	if owner, isPart := r.sim.Owner(id); !found && isPart {
		name = r.playerNames[owner]
		r.bodyNames[id] = name
	}
	return name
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
		b.Value, b.SecondValue = handleValues(h.Kind, h.Values)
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
