package scenarios

import (
	"maps"
	"slices"

	"github.com/heftsim/heft/claim"
	"github.com/heftsim/heft/physics"
)

// forgetSeconds is how long, at least, a replay keeps the name of a player or body that has gone.
// A later event may still have it, as the landing of a throw has its thrower's.
const forgetSeconds = 300

// departed are the players and bodies that had gone when a replay last looked.
type departed struct {
	at      float64
	players []claim.PlayerID
	bodies  []physics.BodyID
}

// forgetDeparted keeps the memory of a replay flat, however many players and bodies come and go.
func (r *Run) forgetDeparted() {
	gone := &r.playback.departed
	if r.playback.isForked || r.sim.Time() < gone.at+forgetSeconds {
		return
	}
	for _, id := range gone.players {
		delete(r.playerNames, id)
	}
	for _, id := range gone.bodies {
		if name := r.bodyNames[id]; !r.has(name) {
			delete(r.labels, name)
			delete(r.kinds, name)
		}
		delete(r.bodyNames, id)
	}
	r.actors = slices.DeleteFunc(r.actors, func(a *actor) bool { return a.isOut })
	*gone = departed{
		at:      r.sim.Time(),
		players: slices.DeleteFunc(slices.Collect(maps.Keys(r.playerNames)), func(id claim.PlayerID) bool { return r.actorOf(id) != nil }),
		bodies:  slices.DeleteFunc(slices.Collect(maps.Keys(r.bodyNames)), func(id physics.BodyID) bool { return r.bodies[r.bodyNames[id]] == id }),
	}
}
