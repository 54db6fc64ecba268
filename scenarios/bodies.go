package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	"github.com/heftsim/heft/event"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

// A run knows its bodies by name. This file keeps its tables of names in step with the Sim.

// BodyID returns the id of the body that has a name now.
func (r *Run) BodyID(name string) (physics.BodyID, bool) {
	id, present := r.bodies[name]
	return id, present
}

// has reports whether a body of that name is there now.
func (r *Run) has(body string) bool {
	_, present := r.bodies[body]
	return present
}

// isNamed reports whether a body is there now, under a name.
func (r *Run) isNamed(id physics.BodyID) bool { return r.bodies[r.bodyNames[id]] == id }

func (r *Run) nameBody(id physics.BodyID, name string) {
	r.bodies[name] = id
	r.bodyNames[id] = name
}

// nameOf returns a body's name. The parts of a solid player go by the player's name.
func (r *Run) nameOf(id physics.BodyID) string {
	name, found := r.bodyNames[id]
	if owner, isPart := r.sim.Owner(id); !found && isPart {
		name = r.playerNames[owner]
		r.bodyNames[id] = name
	}
	return name
}

// placeOf returns where the scenario declares a body. For one that was made later, that is the file's start.
func (r *Run) placeOf(id physics.BodyID) yamltree.Place {
	for i := range r.scenario.bodies {
		if b := &r.scenario.bodies[i]; b.def.Name == r.bodyNames[id] {
			return b.place
		}
	}
	return r.scenario.place
}

func (r *Run) removeBody(name string) error {
	id, present := r.bodies[name]
	if !present {
		return errors.New("it has been removed already")
	}
	delete(r.bodies, name)
	return r.sim.RemoveBody(id)
}

// react does the scene's part of an event: it follows the bodies that come and go, and moves a prop whose action says so.
func (r *Run) react(e *event.Event) {
	switch e.Type {
	case event.Destroyed:
		delete(r.bodies, r.bodyNames[e.Body])
	case event.Fragmented:
		name := r.sim.BodyLabel(e.Body).Name
		r.nameBody(e.Body, name)
		r.labels[name] = []string{fragmentKind}
		if r.scenario.templateOf(r.bodyNames[e.Other]) != nil {
			r.addDebris(name)
		}
	case event.PropInteracted:
		if !r.sim.World().HasBody(e.Other) { // The action has consumed a thing that was inserted.
			delete(r.bodies, r.bodyNames[e.Other])
		}
		r.moveProp(e.Body, e.Verb)
	}
}

// moveProp does an action's "moves_to", if it has one.
func (r *Run) moveProp(id physics.BodyID, verb string) {
	world, name := r.sim.World(), r.bodyNames[id]
	for _, m := range r.scenario.moves[name] {
		state, err := world.Body(id)
		if m.verb != verb || err != nil {
			continue
		}
		to := m.to
		if state.Pose.Position.Dist(to.Position)+state.Pose.Rotation.Angle(to.Rotation) < 1e-6 {
			to = m.from
		}
		r.fail(named("body", name, world.SetPose(id, to)))
		r.sim.Interaction().Moved(id)
	}
}

// followGame learns which bodies the game's own code has removed and added, since no event says so.
func (r *Run) followGame() {
	if r.options.NewSim != nil {
		r.syncBodies(func(id physics.BodyID, name string) { r.labels[name] = r.sim.BodyTags(id) })
	}
}

// syncBodies forgets the bodies that the world no longer has, and names those that are new to the run: by their
// labels, or else by their ids. It tells onNew of each of those.
func (r *Run) syncBodies(onNew func(id physics.BodyID, name string)) {
	world := r.sim.World()
	maps.DeleteFunc(r.bodies, func(_ string, id physics.BodyID) bool { return !world.HasBody(id) })
	r.bodyScratch = world.Bodies(r.bodyScratch[:0])
	if len(r.bodyScratch) == len(r.bodies) {
		return
	}
	for i, id := range r.bodyScratch {
		if _, isPartOfPlayer := r.sim.Owner(id); isPartOfPlayer || r.isNamed(id) {
			continue
		}
		fallback := fmt.Sprint("body-", id.Index+1)
		if i == 0 && r.scenario.hasFloor && r.scenario.snapshot != nil {
			fallback = floorName
		}
		name := freeName(cmp.Or(r.sim.BodyLabel(id).Name, fallback), r.has)
		r.nameBody(id, name)
		onNew(id, name)
	}
}
