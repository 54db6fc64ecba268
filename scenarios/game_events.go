package scenarios

import (
	"reflect"

	"github.com/heftsim/heft/event"
)

// gameFields are the keys that can be expected of a game's own event.
var gameFields = []string{
	"player", "hand", "body", "other", "to", "reason", "verb", "request", "position", "velocity", "spin", "normal",
	"speed", "impulse", "weight", "distance_landed", "value", "second_value", "strength", "duration",
	"draw", "damage", "health", "charge", "forced", "blocked", "two_handed", "local",
}

// describeGamesOwn adds the figures that are not zero, since only the game knows which it uses.
func describeGamesOwn(e *event.Event, out *Event) {
	out.Position, out.Velocity = unlessZero(e.Position.Array()), unlessZero(e.Velocity.Array())
	out.Spin, out.Normal = unlessZero(e.Spin.Array()), unlessZero(e.Normal.Array())
	out.Speed, out.Impulse, out.Weight = unlessZero(e.Speed), unlessZero(e.Impulse), unlessZero(e.Weight)
	out.Distance, out.Value, out.SecondValue = unlessZero(e.Distance), unlessZero(e.Values[0]), unlessZero(e.Values[1])
	out.Strength, out.Duration, out.Draw = unlessZero(e.Strength), unlessZero(e.Duration), unlessZero(e.Draw)
	out.Damage, out.Health, out.Charge = unlessZero(e.Damage), unlessZero(e.Health), unlessZero(e.Charge)
	out.Forced, out.Blocked, out.TwoHanded, out.Carried = unlessZero(e.Forced), unlessZero(e.Blocked), unlessZero(e.TwoHanded), e.Carried
}

func unlessZero[T comparable](value T) *T {
	var zero T
	if value == zero {
		return nil
	}
	return &value
}

// withZeros puts back what describeGamesOwn left out, so that a zero can be expected.
func (e Event) withZeros() Event {
	for _, value := range reflect.ValueOf(&e).Elem().Fields() {
		if value.Kind() == reflect.Pointer && value.IsNil() {
			value.Set(reflect.New(value.Type().Elem()))
		}
	}
	return e
}
