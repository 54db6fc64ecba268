package event_test

import (
	"encoding/json"
	"math"
	"testing"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/manipulation"
	"github.com/heftsim/heft/physics"
)

func TestRecordsHaveTheKeysOfTheirTypes(t *testing.T) {
	a, b := physics.BodyID{Index: 1}, physics.BodyID{Index: 2}
	ada, bob := claim.PlayerID{Index: 1}, claim.PlayerID{Index: 2}
	names := event.Names{
		Body:      func(id physics.BodyID) string { return []string{"", "a", "b"}[id.Index] },
		Player:    func(id claim.PlayerID) string { return []string{"", "ada", "bob"}[id.Index] },
		IsDesktop: func(id claim.PlayerID) bool { return id == bob },
		HandleValues: func(_ physics.BodyID, values [2]float64) (first, second *float64) {
			return manipulation.Joystick.JSONValues(values)
		},
	}
	const still = `"position":[0,0,0],"velocity":[0,0,0],"spin":[0,0,0],"speed":0`
	for _, c := range []struct {
		event event.Event
		want  string
	}{
		{event.Event{Type: event.Docked, Body: a, Other: b}, `"body":"a","dock":"b"`},
		{event.Event{Type: event.ActionChanged, Body: a, Verb: "ring", Reason: "off"}, `"body":"a","verb":"ring","state":"off"`},
		{event.Event{Type: event.HandleChanged, Values: [2]float64{math.Pi / 2, -math.Pi / 4}}, `"value":90,"second_value":-45`},
		{event.Event{Type: event.ButtonPressed, Body: a, Values: [2]float64{0.01}}, `"body":"a"`},
		{event.Event{Type: event.ContactBegin, Impulse: 2}, `"position":[0,0,0],"normal":[0,0,0],"speed":0,"impulse":2`},
		{event.Event{Type: event.RequestAnswered, Player: ada, Request: 7, Reason: event.Occupied}, `"player":"ada","hand":"left","reason":"occupied","request":7`},
		{event.Event{Type: event.ObjectThrown, Player: ada}, `"player":"ada","hand":"left",` + still},
		{event.Event{Type: event.ObjectThrown, Player: bob}, `"player":"bob","hand":"left",` + still + `,"charge":0`},
		{event.Event{Type: event.PlayerDowned, Player: bob, Body: a}, `"player":"bob"`},
		{event.Event{Type: "glove.summoned", To: bob, Forced: true, Values: [2]float64{0, 3}}, `"forced":true,"second_value":3,"to":"bob"`},
	} {
		want := `{"t":0,"type":"` + string(c.event.Type) + `",` + c.want + "}"
		if got, err := json.Marshal(c.event.Record(names)); string(got) != want {
			t.Errorf("got %s, %v; want %s", got, err, want)
		}
	}
}
