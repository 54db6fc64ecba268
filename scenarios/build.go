package scenarios

import (
	"cmp"
	"errors"
	"maps"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/physics"
	"github.com/heftsim/heft/scenarios/internal/yamltree"
)

// build makes the scene. What the physics refuses is reported at the line that asked for it.
func (r *Run) build() (err error) {
	s, options := r.scenario, r.options
	settings := heft.Settings{Settings: s.settings}
	settings.Workers = cmp.Or(options.Workers, settings.Workers)
	if s.supply != nil {
		if err := s.supply.check(); err != nil {
			return err
		}
		settings.Supply = r.give
	}
	if err := s.checkSpawners(); err != nil {
		return err
	}
	if s.snapshot == nil {
		settings.Interaction.Spawn = r.spawn
	}
	if options.KeepReleases {
		settings.OnRelease = r.releases.note
	}
	if r.sim, err = options.newSim(settings); err != nil {
		return err
	}
	if s.snapshot != nil {
		if err := r.sim.UnmarshalBinary(s.snapshot); err != nil {
			return err
		}
		r.takeStock()
	}
	for _, add := range []func(*body) error{r.addBody, r.filterBody, r.mountBody, r.fillQuiver, r.furnish} {
		for i := range s.bodies {
			if err := add(&s.bodies[i]); err != nil {
				return err
			}
		}
	}
	r.firstIDs = maps.Clone(r.bodies)
	for _, j := range s.joints {
		if err := r.addJoint(j); err != nil {
			return j.place.Errorf("%w", named("joint", j.name, err))
		}
	}
	for _, p := range s.players {
		p.def.Throw = options.throwOf(p.def.Throw)
		a, err := newActor(&p, options.Log)
		if err != nil {
			return err
		}
		r.actors = append(r.actors, a)
	}
	if s.replay != nil {
		return r.startPlayback()
	}
	if slices.ContainsFunc(s.players, func(p player) bool { return p.net != nil }) {
		return r.startNetwork()
	}
	return nil
}

func (r *Run) addBody(b *body) error {
	name := b.def.Name
	id, err := r.sim.AddBody(b.def)
	if err != nil {
		return b.place.Errorf("%w", named("body", name, err))
	}
	r.bodies[name], r.bodyNames[id], r.labels[name] = id, name, b.labels
	r.kinds[name] = b.kind()
	return nil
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

func (r *Run) filterBody(b *body) error {
	for _, name := range b.passesThrough {
		other, present := r.bodies[name]
		if !present {
			continue
		}
		if err := r.sim.World().SetCollision(r.bodies[b.def.Name], other, false); err != nil {
			return b.place.Errorf("%w", named("body", b.def.Name, err))
		}
	}
	return nil
}

func (r *Run) removeBody(name string) error {
	id, present := r.bodies[name]
	if !present {
		return errors.New("it has been removed already")
	}
	delete(r.bodies, name)
	return r.sim.RemoveBody(id)
}

func (r *Run) addJoint(j joint) error {
	j.def.A, j.def.B = r.bodies[j.to], r.bodies[j.body]
	id, err := r.sim.World().AddJoint(j.def)
	if err == nil && j.target != nil {
		err = r.sim.World().SetDriveTarget(id, physics.DriveTarget{Pose: *j.target})
	}
	r.joints[j.name] = id
	return err
}
