package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/physics"
)

// readSnapshot makes the scene of a room that was made in Go.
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
		shape, _ := sim.World().Shape(bodies[0]) // it has just been listed
		s.hasFloor = shape == physics.Plane{} && cmp.Or(sim.BodyLabel(bodies[0]).Name, floorName) == floorName
	}
	return s, nil
}

// takeStock learns from a snapshot's Sim what it has, since no scene says so.
// What has no name of its own gets one.
func (r *Run) takeStock() {
	if r.scenario.snapshot == nil {
		return
	}
	world := r.sim.World()
	maps.DeleteFunc(r.bodies, func(_ string, id physics.BodyID) bool {
		_, err := world.Body(id)
		return err != nil
	})
	for i, id := range world.Bodies(nil) {
		if _, isPart := r.sim.Owner(id); isPart {
			continue
		}
		label := r.sim.BodyLabel(id)
		if r.bodies[r.bodyNames[id]] != id {
			fallback := fmt.Sprint("body-", id.Index+1)
			if i == 0 && r.scenario.hasFloor {
				fallback = floorName
			}
			name := freeName(cmp.Or(label.Name, fallback), r.has)
			r.bodies[name], r.bodyNames[id] = id, name
		}
		label.Name = r.bodyNames[id]
		_ = r.sim.SetBodyLabel(id, label) // one that was added to the world alone can have none
	}

	for _, a := range r.actors {
		if _, present := r.sim.Interaction().Status(a.id); !present {
			a.ended, a.isOut = true, true
		}
	}
	for _, id := range r.sim.Players(nil) {
		if r.actorOf(id) == nil {
			p := &player{leave: never}
			p.def, _ = r.sim.PlayerDef(id) // The Sim has just listed them.
			p.def.Name = freeName(cmp.Or(p.def.Name, fmt.Sprint("player-", id.Index+1)), func(name string) bool {
				a := r.actorNamed(name)
				return a != nil && !a.isOut
			})
			r.enrol(&actor{player: p}, id)
		}
	}
}

// freeName returns a name, with a number if it is taken.
func freeName(name string, isTaken func(string) bool) string {
	free := name
	for n := 2; isTaken(free); n++ {
		free = fmt.Sprintf("%s-%d", name, n)
	}
	return free
}
