package event

import (
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/grip"
	"github.com/heftsim/heft/physics"
)

// Record is an [Event] with names in place of ids. Encoded by encoding/json, it is the one JSON form
// of an event: that of a run's results, of `heft join --json` and of a server's JSON mode.
//
// The fields that its type lacks are empty or nil. An event of a game's own has the figures that are not zero.
type Record struct {
	Time   float64 `json:"t"`
	Type   Type    `json:"type"`
	Player string  `json:"player,omitempty"`
	Hand   string  `json:"hand,omitempty"`
	Body   string  `json:"body,omitempty"`
	Other  string  `json:"other,omitempty"`
	Bow    string  `json:"bow,omitempty"`
	Dock   string  `json:"dock,omitempty"`
	Reason Reason  `json:"reason,omitempty"`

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
	Carried     bool     `json:"carried,omitempty"` // true if it is carried, and not held
	Local       bool     `json:"local,omitempty"`
	HeldSeconds *float64 `json:"held_seconds,omitempty"`
	Charge      *float64 `json:"charge,omitempty"`

	// Release is there only in a scenario's results, if its options ask to keep releases.
	// Its After fills over the next 0.1 s.
	Release *Release `json:"-"`
}

// Release is a copy of what decided a tracked hand's throw or drop.
type Release struct {
	grip.Release
	// Profile is the one that the throw was made with.
	Profile grip.Profile
}

// Names tells [Event.Record] what the ids in an event stand for. All its functions are needed.
type Names struct {
	// Body and Player return a name, or "" for an id that is zero or unknown.
	Body   func(physics.BodyID) string
	Player func(claim.PlayerID) string
	// IsDesktop reports whether a player is a desktop player, whose throws have a charge.
	IsDesktop func(claim.PlayerID) bool
	// HandleValues converts a handle's values to metres or degrees. Only a joystick has a second one.
	HandleValues func(handle physics.BodyID, values [2]float64) (first, second *float64)
}

// Record returns the event in its JSON form. A prop_interacted event gets an empty Class, and its
// prop's name as its Kind, for the host to replace.
func (e *Event) Record(names Names) Record {
	keys := e.Type.listedKeys()
	r := Record{
		Time: e.Time, Type: e.Type, Reason: e.Reason, Request: e.Request, Verb: e.Verb, Carried: e.Carried, Local: e.Local,
		Player: names.Player(e.Player), To: names.Player(e.To), Body: names.Body(e.Body), Other: names.Body(e.Other),

		Forced:      figure(keys, "forced", e.Forced),
		Blocked:     figure(keys, "blocked", e.Blocked),
		TwoHanded:   figure(keys, "two_handed", e.TwoHanded),
		Weight:      figure(keys, "weight", e.Weight),
		Position:    figure(keys, "position", e.Position.Array()),
		Velocity:    figure(keys, "velocity", e.Velocity.Array()),
		Spin:        figure(keys, "spin", e.Spin.Array()),
		Normal:      figure(keys, "normal", e.Normal.Array()),
		Speed:       figure(keys, "speed", e.Speed),
		Impulse:     figure(keys, "impulse", e.Impulse),
		Distance:    figure(keys, "distance_landed", e.Distance),
		Value:       figure(keys, "value", e.Values[0]),
		SecondValue: figure(keys, "second_value", e.Values[1]),
		Strength:    figure(keys, "strength", e.Strength),
		Duration:    figure(keys, "duration", e.Duration),
		Draw:        figure(keys, "draw", e.Draw),
		Damage:      figure(keys, "damage", e.Damage),
		Health:      figure(keys, "health", e.Health),
		Charge:      figure(keys, "charge", e.Charge),
	}
	if r.Player != "" {
		r.Hand = e.Hand.String()
	}
	// Some types have a better word for their other body.
	if slices.Contains(keys, "bow") {
		r.Bow, r.Other = r.Other, ""
	}
	if slices.Contains(keys, "dock") {
		r.Dock, r.Other = r.Other, ""
	}

	switch e.Type {
	case ObjectThrown:
		if !names.IsDesktop(e.Player) {
			r.Charge = nil
		}
	case HandleChanged:
		r.Value, r.SecondValue = names.HandleValues(e.Body, e.Values)
	case ActionChanged:
		r.State = string(e.Reason)
		r.Reason = ""
	case PlayerDowned, PlayerRevived:
		r.Body, r.Hand = "", ""
	case PropInteracted:
		r.Class = new("")
		r.Kind = r.Body
		r.HeldSeconds = new(e.Duration)
	}
	return r
}

// figure returns a value if its key is among those of its event's type, and otherwise nil.
// A type whose keys are not listed, such as a game's own, has every value that is not zero.
func figure[T comparable](keys []string, key string, value T) *T {
	var zero T
	if slices.Contains(keys, key) || keys == nil && value != zero {
		return new(value)
	}
	return nil
}
