package scenarios

import (
	"maps"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/physics"
)

// forgetSeconds is how long, at least, a replay keeps the name of a player or body that has gone.
// A later event may still need the name: the landing of a throw names its thrower.
const forgetSeconds = 300

// departed are the players and bodies that had gone when a replay last looked.
type departed struct {
	at      float64
	players map[claim.PlayerID]string
	bodies  map[physics.BodyID]string
}

// forgetDeparted drops the names of those that had already gone at its last look. That keeps the
// memory of a replay flat, however many players and bodies come and go.
func (r *Run) forgetDeparted() {
	gone := &r.playback.departed
	if r.playback.isForked || r.sim.Time() < gone.at+forgetSeconds {
		return
	}
	maps.DeleteFunc(r.playerNames, func(id claim.PlayerID, name string) bool { return gone.players[id] == name })
	maps.DeleteFunc(r.bodyNames, func(id physics.BodyID, name string) bool { return gone.bodies[id] == name })
	r.forgetLabels()
	r.actors = slices.DeleteFunc(r.actors, func(a *actor) bool { return a.hasLeft })

	*gone = departed{at: r.sim.Time(), players: maps.Clone(r.playerNames), bodies: maps.Clone(r.bodyNames)}
	maps.DeleteFunc(gone.players, func(id claim.PlayerID, _ string) bool { return r.actorOf(id) != nil })
	maps.DeleteFunc(gone.bodies, func(id physics.BodyID, name string) bool { return r.bodies[name] == id })
}
