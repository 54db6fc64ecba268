// Package narrate turns a live room's events into JSON objects, with the keys of results.
package narrate

import (
	"cmp"
	"maps"
	"math"
	"reflect"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

// Cast knows who and what the ids in an event are. An id that it does not know has no name.
type Cast interface {
	BodyName(physics.BodyID) string
	PlayerName(claim.PlayerID) string
	HandleKind(physics.BodyID) manipulation.HandleKind
}

// eventFields lists what each type has beside its time, names and reason, by the keys of results.
var eventFields = map[event.Type][]string{
	event.ObjectPickedUp: {"weight", "two_handed", "carried"},
	event.ObjectThrown:   {"position", "velocity", "spin", "speed", "charge"},
	event.ObjectDropped:  {"position", "velocity", "spin", "speed", "forced", "blocked"},
	event.ObjectLanded:   {"position", "distance_landed"},
	event.Haptic:         {"strength", "duration"},
	event.Shot:           {"position", "velocity", "speed", "draw"},
	event.Struck:         {"position", "normal", "speed"},
	event.Embedded:       {"position", "normal", "speed"},
	event.Damaged:        {"damage", "health"},
	event.Destroyed:      {"position"},
	event.ContactBegin:   {"position", "normal", "speed"},
	event.Impact:         {"position", "normal", "speed", "impulse"},
	event.PropInteracted: {"held_seconds"},
	event.ActionStarted:  {"duration"},
}

// otherKeys lists the types that have a better word for their other body.
var otherKeys = map[event.Type]string{
	event.Nocked: "bow", event.Unnocked: "bow", event.Shot: "bow",
	event.Docked: "dock", event.Undocked: "dock", event.PreviewStarted: "dock", event.PreviewEnded: "dock",
}

// Event returns an event with names for its ids, and only the fields of its type.
func Event(e *event.Event, cast Cast) map[string]any {
	o := map[string]any{"t": e.Time, "type": e.Type}
	word := func(key, text string) {
		if text != "" {
			o[key] = text
		}
	}
	word("body", cast.BodyName(e.Body))
	word(cmp.Or(otherKeys[e.Type], "other"), cast.BodyName(e.Other))
	word("verb", e.Verb)
	word("to", cast.PlayerName(e.To))
	if e.Type == event.ActionChanged {
		word("state", string(e.Reason))
	} else {
		word("reason", string(e.Reason))
	}
	if player := cast.PlayerName(e.Player); player != "" {
		o["player"], o["hand"] = player, e.Hand.String()
	}
	if e.Request != 0 {
		o["request"] = e.Request
	}
	if e.Type == event.HandleChanged {
		for i, value := range HandleValues(cast.HandleKind(e.Body), e.Values) {
			o[[]string{"value", "second_value"}[i]] = value
		}
	}
	if keys := eventFields[e.Type]; keys != nil {
		all := figures(e)
		for _, key := range keys {
			o[key] = all[key]
		}
	} else if e.Type.IsCustom() {
		maps.Copy(o, figuresInUse(e))
	}
	return o
}

// figuresInUse leaves out the zeros, since only a game knows which fields its own events have.
func figuresInUse(e *event.Event) map[string]any {
	all := figures(e)
	all["value"], all["second_value"] = Round(e.Values[0]), Round(e.Values[1])
	maps.DeleteFunc(all, func(key string, x any) bool { return key == "held_seconds" || reflect.ValueOf(x).IsZero() })
	return all
}

func figures(e *event.Event) map[string]any {
	return map[string]any{
		"position": Vector(e.Position), "velocity": Vector(e.Velocity), "spin": Vector(e.Spin), "normal": Vector(e.Normal),
		"speed": Round(e.Speed), "impulse": Round(e.Impulse), "weight": Round(e.Weight), "distance_landed": Round(e.Distance),
		"strength": Round(e.Strength), "duration": Round(e.Duration), "held_seconds": Round(e.Duration),
		"draw": Round(e.Draw), "damage": Round(e.Damage), "health": Round(e.Health), "charge": Round(e.Charge),
		"forced": e.Forced, "blocked": e.Blocked, "two_handed": e.TwoHanded, "carried": e.Carried,
	}
}

// HandleValues gives a handle's one value, or a joystick's two, in metres or degrees.
func HandleValues(kind manipulation.HandleKind, values [2]float64) []float64 {
	const degree = math.Pi / 180
	switch kind {
	case manipulation.Joystick:
		return []float64{Round(values[0] / degree), Round(values[1] / degree)}
	case manipulation.Hinge:
		return []float64{Round(values[0] / degree)}
	}
	return []float64{Round(values[0])}
}

// Round keeps five decimals, which is 0.01 mm or about 0.001° of a quaternion, and halves the text.
// What JSON cannot hold becomes 0, so that no number can spoil a message for a whole room.
func Round(x float64) float64 {
	x = math.Round(x*1e5) / 1e5
	if x == 0 || math.IsNaN(x) || math.IsInf(x, 0) { // −0 too
		return 0
	}
	return x
}

// Vector is a rounded [x, y, z].
func Vector(v geom.Vec3) [3]float64 { return [3]float64{Round(v.X), Round(v.Y), Round(v.Z)} }

// Rotation is a rounded [x, y, z, w].
func Rotation(q geom.Quat) [4]float64 {
	return [4]float64{Round(q.X), Round(q.Y), Round(q.Z), Round(q.W)}
}
