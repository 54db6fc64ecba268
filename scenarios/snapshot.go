package scenarios

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/physics"
)

// readSnapshot makes the scenario of a recorded room that was built in Go, and so starts with a snapshot in place of a scene's file.
func readSnapshot(snapshot []byte, steps uint64) (*Scenario, error) {
	var sim heft.Sim
	if err := sim.UnmarshalBinary(snapshot); err != nil {
		return nil, err
	}
	if sim.Steps() != steps {
		return nil, errors.New("the recording's header does not fit its snapshot")
	}
	s := &Scenario{settings: sim.World().Settings(), duration: untilRest, snapshot: snapshot}
	s.settings.Workers = 1
	if bodies := sim.World().Bodies(nil); len(bodies) > 0 {
		shape, _ := sim.World().Shape(bodies[0]) // The world has just listed it.
		s.hasFloor = shape == physics.Plane{} && cmp.Or(sim.BodyLabel(bodies[0]).Name, floorName) == floorName
	}
	return s, nil
}

// nameSnapshotContents learns the bodies and players of a Sim that a snapshot may have replaced, since no
// scene lists them. What has no name gets one. It does nothing in a scenario that has a scene's file.
func (r *Run) nameSnapshotContents() {
	if r.scenario.snapshot == nil {
		return
	}
	r.syncBodies(func(physics.BodyID, string) {})
	for _, id := range r.bodyScratch { // syncBodies has left the world's bodies there.
		if !r.isNamed(id) {
			continue
		}
		label := r.sim.BodyLabel(id)
		label.Name = r.bodyNames[id]
		_ = r.sim.SetBodyLabel(id, label) // It fails for a body that was added to the world alone, which can have no label.
	}

	for _, a := range r.actors {
		if _, present := r.sim.Interaction().Status(a.id); !present {
			a.markLeft()
		}
	}
	for _, id := range r.sim.Players(nil) {
		if r.actorOf(id) == nil {
			p := &player{leave: never}
			p.def, _ = r.sim.PlayerDef(id) // The Sim has just listed them.
			p.def.Name = freeName(cmp.Or(p.def.Name, fmt.Sprint("player-", id.Index+1)), r.isInRoom)
			r.addRemoteActor(&actor{player: p}, id)
		}
	}
}
