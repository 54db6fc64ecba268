package plain

import (
	"strings"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/geom"
	"github.com/heftsim/heft/internal/narrate"
)

// isGamesOwn reports whether a type of event is a game's. None of heft's has a dot.
func isGamesOwn(kind event.Type) bool { return strings.Contains(string(kind), ".") }

// addFigures adds those of an event that are not zero, since only the game knows which it uses.
func addFigures(o object, e *event.Event) {
	for key, v := range map[string]geom.Vec3{"position": e.Position, "velocity": e.Velocity, "spin": e.Spin, "normal": e.Normal} {
		if v != (geom.Vec3{}) {
			o[key] = narrate.Vector(v)
		}
	}
	for key, x := range map[string]float64{
		"speed": e.Speed, "impulse": e.Impulse, "weight": e.Weight, "distance_landed": e.Distance, "value": e.Values[0], "second_value": e.Values[1],
		"strength": e.Strength, "duration": e.Duration, "draw": e.Draw, "damage": e.Damage, "health": e.Health, "charge": e.Charge,
	} {
		if x != 0 {
			o[key] = narrate.Round(x)
		}
	}
	for key, isSet := range map[string]bool{"forced": e.Forced, "blocked": e.Blocked, "two_handed": e.TwoHanded, "carried": e.Carried} {
		if isSet {
			o[key] = true
		}
	}
}
