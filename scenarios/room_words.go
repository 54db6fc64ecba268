package scenarios

import "github.com/heftsim/heft/event"

// Classify returns the scene's words for an event of the last step: the class of its player, and the kind of its body.
func (r *Room) Classify(e event.Event) (class, kind string) {
	if a := r.run.actorOf(e.Player); a != nil {
		class = a.class
	}
	return class, r.run.kinds[r.run.bodyNames[e.Body]]
}
