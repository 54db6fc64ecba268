package plain

import (
	"cmp"
	"encoding/json"
	"slices"
	"sync"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/serving/rounded"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/replica"
	"github.com/heftsim/heft/xrinput"
)

// object is a JSON object that is sent to a client.
type object = map[string]any

// Text is a message that is encoded when it is first called, so that no tick pays for the encoding. It shares nothing
// that changes with the Sim, and any goroutine may call it.
type Text func() ([]byte, error)

func textOf(message any) Text {
	return sync.OnceValues(func() ([]byte, error) { return json.Marshal(message) })
}

// Draining returns the message that the server will close soon.
func Draining() Text { return textOf(object{"type": "draining"}) }

// Warning returns a message for the author of a client that is doing something wrong, but may stay.
func Warning(text string) Text { return textOf(object{"type": "warning", "text": text}) }

// View describes a room to all its JSON clients. WebSocket loses nothing, so they can share each state.
type View struct {
	sim      *heft.Sim
	classify func(event.Event) (class, kind string)
	bodies   names[physics.BodyID]
	players  names[claim.PlayerID]

	present []physics.BodyID
	sent    map[physics.BodyID]body // as of the last state
	holders []claim.Holder
}

// NewView returns a view of a Sim, which it only reads. Classify may be nil.
func NewView(sim *heft.Sim, classify func(event.Event) (class, kind string)) *View {
	v := &View{sim: sim, classify: classify, bodies: newNames[physics.BodyID](), players: newNames[claim.PlayerID](), sent: map[physics.BodyID]body{}}
	v.LearnNames()
	return v
}

// LearnNames names the bodies and players that are new. Call it after each step.
func (v *View) LearnNames() {
	v.present = v.sim.World().Bodies(v.present[:0])
	v.players.add(v.sim.Players(nil), func(id claim.PlayerID) string { return v.sim.PlayerLabel(id).Name }, v.hasPlayer)
	v.bodies.add(v.present, v.label, v.hasBody)
}

// Events returns the message for the events of one step.
func (v *View) Events(events []event.Event) Text {
	names := event.Names{
		Body:      func(id physics.BodyID) string { return v.bodies.of[id] },
		Player:    func(id claim.PlayerID) string { return v.players.of[id] },
		IsDesktop: v.sim.Interaction().IsDesktop,
		HandleValues: func(id physics.BodyID, values [2]float64) (first, second *float64) {
			h, _ := v.sim.Handle(id)
			return h.Kind.JSONValues(values)
		},
	}
	list := make([]event.Record, len(events))
	for i := range events {
		list[i] = rounded.Event(events[i].Record(names))
		if events[i].Type == event.PropInteracted && v.classify != nil {
			class, kind := v.classify(events[i])
			list[i].Class = &class
			list[i].Kind = cmp.Or(kind, list[i].Kind)
		}
	}
	return textOf(object{"type": "events", "events": list})
}

func (v *View) label(id physics.BodyID) string {
	if owner, isPart := v.sim.Owner(id); isPart {
		return v.players.of[owner]
	}
	return v.sim.BodyLabel(id).Name
}

func (v *View) hasBody(id physics.BodyID) bool { return v.sim.World().HasBody(id) }

func (v *View) hasPlayer(id claim.PlayerID) bool {
	_, found := v.sim.Interaction().Status(id)
	return found
}

// body has the fields of a body that may change.
type body struct {
	Position    [3]float64 `json:"position"`
	Rotation    [4]float64 `json:"rotation"`
	Velocity    [3]float64 `json:"velocity"`
	Spin        [3]float64 `json:"spin"`
	Scale       float64    `json:"scale"`
	Asleep      bool       `json:"asleep"`
	HeldBy      nameList   `json:"held_by"`
	Value       optional   `json:"value,omitzero"`
	SecondValue optional   `json:"second_value,omitzero"`
	Health      optional   `json:"health,omitzero"`
	Draw        optional   `json:"draw,omitzero"`
	DockedTo    string     `json:"docked_to,omitempty"`
	StuckIn     string     `json:"stuck_in,omitempty"`
}

// nameList is a list of names as JSON text, and optional a number that may be absent. Both let bodies be compared with ==.
type (
	nameList string
	optional struct {
		given  bool
		number float64
	}
)

func (l nameList) MarshalJSON() ([]byte, error) { return []byte(l), nil }
func (o optional) MarshalJSON() ([]byte, error) { return json.Marshal(rounded.Number(o.number)) }

// newBody is a body that the client has not seen.
type newBody struct {
	body
	Shape     shapeJSON `json:"shape"`
	Grabbable bool      `json:"grabbable"`
}

type state struct {
	Type    string   `json:"type"`
	Time    float64  `json:"t"`
	Removed []string `json:"removed"`
	Bodies  object   `json:"bodies"`
	Players object   `json:"players"`
}

// Changes returns a state with what differs from the one before.
func (v *View) Changes(players []replica.Player) Text {
	s := v.newState(players)
	for id := range v.sent {
		if !v.hasBody(id) {
			s.Removed = append(s.Removed, v.bodies.of[id])
			delete(v.sent, id)
		}
	}
	slices.Sort(s.Removed)
	for _, id := range v.present {
		now := v.describe(id)
		if before, seen := v.sent[id]; !seen {
			s.Bodies[v.bodies.of[id]] = v.introduce(id, now)
		} else if now != before {
			s.Bodies[v.bodies.of[id]] = now
		}
		v.sent[id] = now
	}
	v.bodies.prune(v.hasBody)
	v.players.prune(v.hasPlayer)
	return textOf(s)
}

// Full returns the state that a new client starts from: all that the calls of Changes have said so far.
func (v *View) Full(players []replica.Player) Text {
	s := v.newState(players)
	for id, b := range v.sent {
		s.Bodies[v.bodies.of[id]] = v.introduce(id, b)
	}
	return textOf(s)
}

func (v *View) newState(players []replica.Player) state {
	s := state{Type: "state", Time: v.sim.Time(), Removed: []string{}, Bodies: object{}, Players: object{}}
	for _, p := range players {
		o := object{"desktop": p.Desktop, "downed": p.Downed, "origin": poseJSON(p.Origin)}
		for key, d := range map[string]xrinput.Device{"head": p.Head, "left": p.Hands[xrinput.Left], "right": p.Hands[xrinput.Right]} {
			if !d.Tracked {
				continue
			}
			device := poseJSON(d.Pose)
			if d.Inferred {
				device["inferred"] = true
			}
			o[key] = device
		}
		if p.Progress.Verb != "" {
			o["progress"] = object{"body": v.bodies.of[p.Progress.Body], "verb": p.Progress.Verb, "since": p.Progress.Since, "part": rounded.Number(p.Progress.Part)}
		}
		s.Players[v.players.of[p.ID]] = o
	}
	return s
}

func (v *View) describe(id physics.BodyID) body {
	s, _ := v.sim.World().Body(id) // This cannot fail, since the body exists.
	b := body{
		Position: rounded.Vector(s.Pose.Position), Rotation: rounded.Rotation(s.Pose.Rotation), Velocity: rounded.Vector(s.Velocity), Spin: rounded.Vector(s.Spin),
		Scale: rounded.Number(s.Scale), Asleep: s.Asleep, HeldBy: "[]",
	}
	v.holders = v.sim.Holders(v.holders[:0], id)
	if len(v.holders) > 0 {
		var hands []string
		for _, h := range v.holders {
			hands = append(hands, v.players.of[h.Player]+"/"+h.Hand.String())
		}
		text, _ := json.Marshal(hands) // Strings cannot fail.
		b.HeldBy = nameList(text)
		b.Asleep = false
	}
	if h, is := v.sim.Handle(id); is {
		first, second := h.Kind.JSONValues(h.Values)
		b.Value = optional{true, rounded.Number(*first)}
		if second != nil {
			b.SecondValue = optional{true, rounded.Number(*second)}
		}
	}
	if health, is := v.sim.Health(id); is {
		b.Health = optional{true, health.Points}
	}
	if bow, is := v.sim.Bow(id); is {
		b.Draw = optional{true, bow.Drawn}
	}
	dock, _ := v.sim.DockedTo(id)
	host, _ := v.sim.StuckIn(id)
	b.DockedTo = v.bodies.of[dock]
	b.StuckIn = v.bodies.of[host]
	return b
}

func (v *View) introduce(id physics.BodyID, b body) newBody {
	shape, _ := v.sim.World().Shape(id) // This cannot fail, since the body exists.
	return newBody{b, shapeJSON{shape}, v.sim.Grab(id) != nil}
}

func poseJSON(p geom.Pose) object {
	return object{"position": rounded.Vector(p.Position), "rotation": rounded.Rotation(p.Rotation)}
}
