package scenarios

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/heftsim/heft"
	"github.com/heftsim/heft/interact"
	"github.com/heftsim/heft/physics"
)

// build makes the Sim, the scene and the actors. What the Sim refuses is reported at the line that asked for it.
func (r *Run) build() (err error) {
	s := r.scenario
	if err := s.checkTemplates(); err != nil {
		return err
	}
	if r.sim, err = r.options.newSim(r.simSettings()); err != nil {
		return err
	}
	if s.snapshot != nil {
		if err := r.sim.UnmarshalBinary(s.snapshot); err != nil {
			return err
		}
		r.nameSnapshotContents()
	}
	// Each pass is done for all bodies before the next, since it may refer to any of them.
	for _, pass := range []func(*body) error{r.addBody, r.addFilters, r.addHandle, r.fillQuiver, r.addProp} {
		for i := range s.bodies {
			if err := pass(&s.bodies[i]); err != nil {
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
		p.def.Throw = r.options.throwOf(p.def.Throw)
		a, err := newActor(&p, r.options.Log)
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

// simSettings returns the scenario's settings, with the run's hooks.
func (r *Run) simSettings() heft.Settings {
	settings := heft.Settings{Settings: r.scenario.settings}
	settings.Workers = cmp.Or(r.options.Workers, settings.Workers)
	if r.scenario.supply != nil {
		settings.Supply = r.supply
	}
	if r.scenario.snapshot == nil {
		settings.Interaction.Spawn = r.spawn
	}
	if r.options.KeepReleases {
		settings.OnRelease = r.releases.note
	}
	return settings
}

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

// explain gives an error the body's name and its place in the file. A nil error stays nil.
func (b *body) explain(err error) error {
	if err == nil {
		return nil
	}
	return b.place.Errorf("%w", named("body", b.def.Name, err))
}

func (r *Run) addBody(b *body) error {
	def := b.def
	def.Grab.Throw = r.options.bodyThrowOf(def.Grab.Throw)
	id, err := r.sim.AddBody(def)
	if err == nil {
		r.nameBody(id, b.def.Name)
		r.labels[b.def.Name] = b.labels
		r.kinds[b.def.Name] = b.kind()
	}
	return b.explain(err)
}

// addFilters lets a body pass through those that it names, as far as they are still there.
func (r *Run) addFilters(b *body) error {
	for _, name := range b.passesThrough {
		if !r.has(name) {
			continue
		}
		if err := r.sim.World().SetCollision(r.bodies[b.def.Name], r.bodies[name], false); err != nil {
			return b.explain(err)
		}
	}
	return nil
}

func (r *Run) addHandle(b *body) error {
	if b.handle == nil {
		return nil
	}
	def := b.handle.def
	def.Parent = r.bodies[b.handle.parent]
	if err := r.sim.AddHandle(r.bodies[b.def.Name], def); err != nil {
		return b.handle.place.Errorf("%w", named("body", b.def.Name, err))
	}
	return nil
}

func (r *Run) fillQuiver(b *body) error {
	for _, arrow := range b.quiver {
		if err := r.sim.Stow(r.bodies[arrow], r.bodies[b.def.Name]); err != nil {
			return b.place.Errorf("%w", named("body", arrow, err))
		}
	}
	return nil
}

func (r *Run) addProp(b *body) error {
	if b.prop == nil {
		return nil
	}
	def := b.prop.def
	def.Title = cmp.Or(def.Title, b.kind())
	def.Actions = slices.Clone(def.Actions)
	for i, all := range b.prop.after {
		for _, d := range all {
			def.Actions[i].After = append(def.Actions[i].After, interact.Ref{Body: r.bodies[d.body], Verb: d.verb})
		}
	}
	return b.explain(r.sim.Interaction().SetProp(r.bodies[b.def.Name], def))
}

func (r *Run) addJoint(j joint) error {
	j.def.A = r.bodies[j.to]
	j.def.B = r.bodies[j.body]
	id, err := r.sim.World().AddJoint(j.def)
	if err == nil && j.target != nil {
		err = r.sim.World().SetDriveTarget(id, physics.DriveTarget{Pose: *j.target})
	}
	r.joints[j.name] = id
	return err
}
