package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"maps"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/physics"
)

// newSim makes the Sim, through the game's own code if there is any.
func (o *Options) newSim(settings heft.Settings) (*heft.Sim, error) {
	if o.NewSim == nil {
		return heft.New(settings)
	}
	sim, err := o.NewSim(settings)
	switch {
	case err != nil:
	case sim == nil:
		err = errors.New("it returned no Sim")
	case sim.Steps() > 0 || len(sim.Players(nil)) > 0 || len(sim.World().Bodies(nil)) > 0:
		err = errors.New("the Sim must be fresh from heft.New, with no bodies, players or steps")
	case sim.World().Settings().Rate != settings.Rate:
		err = fmt.Errorf("the Sim must keep the scenario's rate of %v", settings.Rate)
	default:
		return sim, nil
	}
	return nil, fmt.Errorf("in Options.NewSim: %w", err)
}

// followGame learns which bodies the game's own code has removed and added, since no event says so.
func (r *Run) followGame() {
	if r.options.NewSim == nil {
		return
	}
	world := r.sim.World()
	maps.DeleteFunc(r.bodies, func(_ string, id physics.BodyID) bool {
		_, err := world.Body(id)
		return err != nil
	})
	r.present = world.Bodies(r.present[:0])
	if len(r.present) == len(r.bodies) {
		return
	}
	for _, id := range r.present {
		if _, isPart := r.sim.Owner(id); isPart || r.bodies[r.bodyNames[id]] == id {
			continue
		}
		name := freeName(cmp.Or(r.sim.BodyLabel(id).Name, fmt.Sprint("body-", id.Index+1)), r.has)
		r.bodies[name], r.bodyNames[id], r.labels[name] = id, name, r.sim.BodyTags(id)
	}
}
