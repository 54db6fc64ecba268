package narrate_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/narrate"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

type cast struct{}

func (cast) BodyName(id physics.BodyID) string                 { return []string{"", "a", "b"}[id.Index] }
func (cast) PlayerName(id claim.PlayerID) string               { return []string{"", "ada"}[id.Index] }
func (cast) HandleKind(physics.BodyID) manipulation.HandleKind { return manipulation.Joystick }

func TestEventsHaveTheKeysOfResults(t *testing.T) {
	a, b, ada := physics.BodyID{Index: 1}, physics.BodyID{Index: 2}, claim.PlayerID{Index: 1}
	for want, e := range map[string]event.Event{
		`{"body":"a","dock":"b","t":0,"type":"docked"}`:                          {Type: event.Docked, Body: a, Other: b},
		`{"body":"a","state":"off","t":0,"type":"action_changed","verb":"ring"}`: {Type: event.ActionChanged, Body: a, Verb: "ring", Reason: "off"},
		`{"second_value":-45,"t":0,"type":"handle_changed","value":90}`:          {Type: event.HandleChanged, Values: [2]float64{math.Pi / 2, -math.Pi / 4}},
		`{"position":[0.33333,0,0],"t":0,"type":"destroyed"}`:                    {Type: event.Destroyed, Position: geom.V(1.0/3, math.NaN(), -1e-9)},

		`{"hand":"left","player":"ada","reason":"occupied","request":7,"t":2,"type":"request_answered"}`: {
			Time: 2, Type: event.RequestAnswered, Player: ada, Request: 7, Reason: event.Occupied,
		},
	} {
		if got, err := json.Marshal(narrate.Event(&e, cast{})); string(got) != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}
